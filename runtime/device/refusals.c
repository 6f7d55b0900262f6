#include "runtime/device/refusals.h"

#include "runtime/base/nearest.h"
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

static tw_result check_alone(const tw_rt_host *listener, const tw_rt_fit *fit, uint32_t index) {
    const tw_packed_plan *plan = &fit->pack->tables.plans.items[index];
    const tw_result needs = check_needs(listener, fit, plan);
    if (tw_rt_is_piece_of_pass(&fit->pack->tables, plan))
        return needs;
    const tw_result rest = tw_rt_check_resources(listener, &fit->pack->tables, fit->adapter, plan);
    return needs ? needs : rest;
}

// A resize or a scale may call for its stand-in at any time.
static tw_result check_plan(const tw_rt_host *listener, const tw_rt_fit *fit, uint32_t index) {
    const uint32_t stand_in = fit->pack->tables.plans.items[index].stand_in;
    TW_RT_TRY(check_alone(listener, fit, index));
    return stand_in ? check_alone(listener, fit, stand_in) : TW_RESULT_OK;
}

void tw_rt_find_refusals(const tw_rt_fit *fit) {
    for (uint32_t i = 0; i < fit->pack->tables.plans.count; i++)
        fit->refusals[i] = check_plan(NULL, fit, i);
}

// A listener hears of all that the device lacks for the setting.
static tw_result check_setting(const tw_rt_host *listener, const tw_rt_fit *fit,
                               const uint32_t *values) {
    const tw_packed *pack = &fit->pack->tables;
    TW_RT_TRY(tw_rt_check_rules(listener, pack, values));
    tw_result first = TW_RESULT_OK;
    for (uint32_t i = 0; i < pack->selectors.count; i++) {
        const uint32_t plan = tw_packed_decide(pack, pack->selectors.items[i].plan, values);
        if (plan == TW_PACKED_NONE || !fit->refusals[plan])
            continue;
        first = first ? first : fit->refusals[plan];
        if (listener)
            check_plan(listener, fit, plan);
    }
    return first;
}

tw_result tw_rt_refusal_of(const tw_rt_fit *fit, const uint32_t *values) {
    return check_setting(NULL, fit, values);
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
    check_setting(&(tw_rt_host){.on_message = keep_first, .user = cause}, fit, values);
}

// Room for a search. It is one allocation, which `values` is the start of.
typedef struct workspace {
    uint32_t *values, *trial, *nearest;
    bool *fixed;
} workspace;

// All zeros. False after a report.
static bool create_workspace(const tw_pack *pack, workspace *w) {
    const size_t count = pack->tables.options.count;
    uint32_t *all = tw_rt_allocate(&pack->host, count, 3 * sizeof(uint32_t) + sizeof(bool));
    if (all)
        *w = (workspace){all, all + count, all + 2 * count, (bool *)(all + 3 * count)};
    return all != NULL;
}

static bool find_nearest(const tw_rt_fit *fit, const bool *fixed, const uint32_t *values,
                         const workspace *w) {
    return tw_rt_find_nearest_setting(&fit->pack->tables, fit->refusals, fixed, values, w->trial,
                                      w->nearest);
}

tw_result tw_rt_refuse_setting(const tw_rt_host *host, const tw_rt_fit *fit,
                               const uint32_t *values) {
    const tw_packed *pack = &fit->pack->tables;
    TW_RT_TRY(tw_rt_check_rules(host, pack, values));
    workspace w;
    if (!create_workspace(fit->pack, &w))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    const tw_result refusal = tw_rt_refusal_of(fit, values);
    if (find_nearest(fit, w.fixed, values, &w)) {
        char cause[CAUSE_SIZE];
        const tw_rt_setting_text refused = tw_rt_name_changes(pack, values, w.nearest);
        find_cause(fit, values, cause);
        tw_rt_fail(host, refusal, TW_RT_REFUSED_SETTING_TEXT, refused.text, cause);
    } else {
        check_setting(host, fit, values);
    }
    tw_rt_free(&fit->pack->host, w.values);
    return refusal;
}

// Refuses the `fixed` values alone. The others give way, so what they need is not the reason.
static tw_result refuse_fixed(const tw_rt_host *host, const tw_rt_fit *fit, const bool *fixed,
                              const uint32_t *values) {
    workspace w;
    if (!create_workspace(fit->pack, &w))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    const bool found = find_nearest(fit, w.fixed, values, &w);
    for (uint32_t i = 0; i < fit->pack->tables.options.count; i++)
        w.values[i] = fixed[i] || !found ? values[i] : w.nearest[i];
    // What a rule ties to a fixed value can't give way.
    const bool lawful =
        tw_rt_find_nearest_setting(&fit->pack->tables, NULL, fixed, w.values, w.trial, w.nearest);
    // The search isn't exact, so it may have missed a setting that runs.
    const uint32_t *blamed = lawful ? w.nearest : w.values;
    const tw_result result =
        tw_rt_refuse_setting(host, fit, tw_rt_refusal_of(fit, blamed) ? blamed : values);
    tw_rt_free(&fit->pack->host, w.values);
    return result;
}

tw_result tw_rt_settle_setting(const tw_rt_host *host, const tw_rt_fit *fit, const bool *fixed,
                               uint32_t *values) {
    const tw_packed *pack = &fit->pack->tables;
    if (!tw_rt_refusal_of(fit, values))
        return TW_RESULT_OK;
    workspace w;
    if (!create_workspace(fit->pack, &w))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    tw_result result = TW_RESULT_OK;
    if (find_nearest(fit, fixed, values, &w)) {
        char cause[CAUSE_SIZE];
        const tw_rt_setting_text taken = tw_rt_name_changes(pack, w.nearest, values);
        const tw_rt_setting_text refused = tw_rt_name_changes(pack, values, w.nearest);
        find_cause(fit, values, cause);
        tw_rt_fail(host, TW_RT_OTHER_SETTING, taken.text, refused.text, cause);
        memcpy(values, w.nearest, pack->options.count * sizeof *values);
    } else {
        result = refuse_fixed(host, fit, fixed, values);
    }
    tw_rt_free(&fit->pack->host, w.values);
    return result;
}

static tw_result check_options(const tw_rt_host *listener, const tw_rt_fit *fit,
                               const char *options) {
    workspace w;
    if (!create_workspace(fit->pack, &w))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    tw_result result = tw_rt_read_options(listener, fit->pack, options, w.values, w.fixed);
    if (!result)
        result = tw_rt_check_rules(listener, &fit->pack->tables, w.values);
    if (!result && !find_nearest(fit, w.fixed, w.values, &w))
        result = refuse_fixed(listener, fit, w.fixed, w.values);
    tw_rt_free(&fit->pack->host, w.values);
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
