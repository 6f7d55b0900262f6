// Settings of a pack's options. A setting is an array with a value's index for each option.
#ifndef TW_RUNTIME_BASE_OPTIONS_H
#define TW_RUNTIME_BASE_OPTIONS_H

#include "runtime/base/pack.h"

uint32_t tw_rt_plan_of_setting(const tw_packed *pack, const uint32_t *values);

// Changes the options that `text` names, as in "ssao=false msaa=4", and marks them in `named`,
// which may be NULL. After a failure some may have changed.
tw_result tw_rt_read_options(const tw_rt_host *listener, const tw_pack *pack, const char *text,
                             uint32_t *values, bool *named);

// Moves to the nearest setting whose plan has no refusal, changing no option that is `fixed`. If
// there is none, it changes nothing and gives false.
bool tw_rt_find_nearest_setting(const tw_packed *pack, const tw_result *refusals, const bool *fixed,
                                uint32_t *values);

typedef struct tw_rt_setting_text {
    char text[256];
} tw_rt_setting_text;

// "shadows=traced msaa=8": the options in which `values` differs from `other`.
tw_rt_setting_text tw_rt_name_changes(const tw_packed *pack, const uint32_t *values,
                                      const uint32_t *other);

#endif
