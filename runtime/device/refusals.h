// Which settings of a pack's options a device can run, and why it can't run the others.
#ifndef TW_RUNTIME_DEVICE_REFUSALS_H
#define TW_RUNTIME_DEVICE_REFUSALS_H

#include "runtime/base/pack.h"
#include "runtime/device/device.h"

// A pack on a physical device or, with `enabled`, on a logical one.
typedef struct tw_rt_fit {
    const tw_pack *pack;
    const tw_rt_adapter *adapter;
    const tw_rt_enabled *enabled;
    tw_result *refusals; // by stored plan: TW_RESULT_OK if the device can run it
} tw_rt_fit;

// Fills in `refusals`, with no message.
void tw_rt_find_refusals(const tw_rt_fit *fit);

// Why the setting can't run: a rule, or the first of its stored plans that is refused. No message.
tw_result tw_rt_refusal_of(const tw_rt_fit *fit, const uint32_t *values);

// Refuses the setting `values`, quoting its rule or naming the options in which it differs from the
// nearest that runs. If none runs, it reports all that the device lacks for this one.
tw_result tw_rt_refuse_setting(const tw_rt_host *host, const tw_rt_fit *fit,
                               const uint32_t *values);

// Moves `values` to the nearest setting that runs, says so, and leaves `fixed` options alone.
tw_result tw_rt_settle_setting(const tw_rt_host *host, const tw_rt_fit *fit, const bool *fixed,
                               uint32_t *values);

// Whether the device can run some setting that has the values of `options`, which may be NULL.
// `runs_all` says whether it can run every setting. It and `listener` may be NULL.
tw_result tw_rt_check_pack(const tw_rt_host *listener, const tw_pack *pack,
                           const tw_rt_adapter *adapter, const char *options, bool *runs_all);

#endif
