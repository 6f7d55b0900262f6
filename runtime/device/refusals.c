#include "runtime/device/refusals.h"

#include "runtime/base/options.h"
#include "runtime/device/features.h"
#include "runtime/device/support.h"

#include <stdio.h>
#include <string.h>

static tw_result check_needs(const tw_rt_host *listener, const tw_rt_fit *fit,
                             const tw_packed_plan *plan) {
    const tw_rt_needs needs = tw_rt_needs_of(&fit->pack->tables, plan);
    TW_RT_TRY(tw_rt_check_needs(listener, &fit->pack->tables, fit->adapter, &needs));
    return fit->enabled ? tw_rt_check_enabled(listener, &fit->pack->tables, fit->adapter,
                                              fit->enabled, &needs)
                        : TW_RESULT_OK;
}

static tw_result check_plan(const tw_rt_host *listener, const tw_rt_fit *fit, uint32_t index) {
    const tw_packed_plan *plan = &fit->pack->tables.plans.items[index];
    const tw_result needs = check_needs(listener, fit, plan);
    const tw_result rest = tw_rt_check_resources(listener, &fit->pack->tables, fit->adapter, plan);
    return needs ? needs : rest;
}

void tw_rt_find_refusals(const tw_rt_fit *fit) {
    for (uint32_t i = 0; i < fit->pack->tables.plans.count; i++)
        fit->refusals[i] = check_plan(NULL, fit, i);
}

#define CAUSE_SIZE 512

static void keep_first(void *user, tw_result result, const char *text) {
    (void)result;
    char *kept = user;
    if (!*kept)
        snprintf(kept, CAUSE_SIZE, "%s", text);
}

static void find_cause(const tw_rt_fit *fit, const uint32_t *values, char cause[CAUSE_SIZE]) {
    *cause = 0;
    check_plan(&(tw_rt_host){.on_message = keep_first, .user = cause}, fit,
               tw_rt_plan_of_setting(&fit->pack->tables, values));
}

// A setting, with room for a flag for each option. NULL after a report.
static uint32_t *copy_setting(const tw_pack *pack, const uint32_t *values, bool **flags) {
    const uint32_t count = pack->tables.options.count;
    uint32_t *copy = tw_rt_allocate(&pack->host, count, sizeof(uint32_t) + sizeof(bool));
    if (copy && values)
        memcpy(copy, values, count * sizeof *copy);
    *flags = copy ? (bool *)(copy + count) : NULL;
    return copy;
}

tw_result tw_rt_refuse_setting(const tw_rt_host *host, const tw_rt_fit *fit,
                               const uint32_t *values) {
    const tw_packed *pack = &fit->pack->tables;
    const uint32_t plan = tw_rt_plan_of_setting(pack, values);
    bool *none;
    uint32_t *nearest = copy_setting(fit->pack, values, &none);
    if (!nearest)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    if (tw_rt_find_nearest_setting(pack, fit->refusals, none, nearest)) {
        char cause[CAUSE_SIZE];
        const tw_rt_setting_text refused = tw_rt_name_changes(pack, values, nearest);
        find_cause(fit, values, cause);
        tw_rt_fail(host, fit->refusals[plan], TW_RT_REFUSED_SETTING_TEXT, refused.text, cause);
    } else {
        check_plan(host, fit, plan);
    }
    tw_rt_free(&fit->pack->host, nearest);
    return fit->refusals[plan];
}

// Refuses the `fixed` values alone. The others give way, so what they need is not the reason.
static tw_result refuse_fixed(const tw_rt_host *host, const tw_rt_fit *fit, const bool *fixed,
                              const uint32_t *values) {
    const tw_packed *pack = &fit->pack->tables;
    bool *none;
    uint32_t *blamed = copy_setting(fit->pack, values, &none);
    if (!blamed)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    tw_rt_find_nearest_setting(pack, fit->refusals, none, blamed);
    for (uint32_t i = 0; i < pack->options.count; i++)
        blamed[i] = fixed[i] ? values[i] : blamed[i];
    const tw_result result = tw_rt_refuse_setting(host, fit, blamed);
    tw_rt_free(&fit->pack->host, blamed);
    return result;
}

tw_result tw_rt_settle_setting(const tw_rt_host *host, const tw_rt_fit *fit, const bool *fixed,
                               uint32_t *values) {
    const tw_packed *pack = &fit->pack->tables;
    if (!fit->refusals[tw_rt_plan_of_setting(pack, values)])
        return TW_RESULT_OK;
    bool *unused;
    uint32_t *wanted = copy_setting(fit->pack, values, &unused);
    if (!wanted)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    tw_result result = TW_RESULT_OK;
    if (tw_rt_find_nearest_setting(pack, fit->refusals, fixed, values)) {
        char cause[CAUSE_SIZE];
        const tw_rt_setting_text taken = tw_rt_name_changes(pack, values, wanted);
        const tw_rt_setting_text refused = tw_rt_name_changes(pack, wanted, values);
        find_cause(fit, wanted, cause);
        tw_rt_fail(host, TW_RT_OTHER_SETTING, taken.text, refused.text, cause);
    } else {
        result = refuse_fixed(host, fit, fixed, wanted);
    }
    tw_rt_free(&fit->pack->host, wanted);
    return result;
}

static tw_result check_options(const tw_rt_host *listener, const tw_rt_fit *fit,
                               const char *options) {
    bool *named;
    uint32_t *values = copy_setting(fit->pack, NULL, &named);
    if (!values)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    tw_result result = tw_rt_read_options(listener, fit->pack, options, values, named);
    if (!result && !tw_rt_find_nearest_setting(&fit->pack->tables, fit->refusals, named, values))
        result = refuse_fixed(listener, fit, named, values);
    tw_rt_free(&fit->pack->host, values);
    return result;
}

tw_result tw_rt_check_pack(const tw_rt_host *listener, const tw_pack *pack,
                           const tw_rt_adapter *adapter, const char *options, bool *runs_all) {
    TW_RT_TRY(tw_rt_check_version(listener, pack, adapter));
    const uint32_t count = pack->tables.plans.count;
    const tw_rt_fit fit = {pack, adapter, NULL,
                           tw_rt_allocate(&pack->host, count, sizeof(tw_result))};
    if (!fit.refusals)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    tw_rt_find_refusals(&fit);
    uint32_t running = 0;
    while (running < count && !fit.refusals[running])
        running++;
    if (runs_all)
        *runs_all = running == count;
    const tw_result result = check_options(listener, &fit, options);
    tw_rt_free(&pack->host, fit.refusals);
    return result;
}

tw_result tw_pack_check_options(const tw_pack *pack, const tw_adapter_desc *adapter,
                                const char *settings) {
    TW_RT_NEED(pack);
    tw_rt_adapter opened;
    tw_result result = tw_rt_open_adapter(&pack->host, adapter, &opened);
    if (result == TW_RESULT_OK)
        result = tw_rt_check_pack(&pack->host, pack, &opened, settings, NULL);
    tw_rt_close_adapter(&pack->host, &opened);
    return result;
}

tw_result tw_pack_check_device(const tw_pack *pack, const tw_adapter_desc *adapter) {
    return tw_pack_check_options(pack, adapter, NULL);
}
