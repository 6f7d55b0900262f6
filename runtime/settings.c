// What the application says between frames: options, scales and callbacks.
#include "runtime/settings.h"

#include "runtime/base/options.h"
#include "runtime/state/graph.h"
#include "runtime/values.h"

#include <string.h>

// Where the old build's item of a kind is in the new one, or none.
static uint32_t new_index(const tw_rt_build *build, const tw_rt_build *old, tw_id_kind kind,
                          uint32_t index) {
    return tw_rt_index_of(build->public_pack, kind, tw_pack_id(old->public_pack, kind, index));
}

static void carry_over(tw_rt_build *build, const tw_rt_build *old) {
    tw_rt_carry_setting(build->public_pack, build->option_values, old->pack, old->option_values);
    for (uint32_t i = 0; i < old->pack->scales.count; i++) {
        const uint32_t scale = new_index(build, old, TW_ID_SCALE, i);
        if (scale != TW_PACKED_NONE)
            build->scales[scale] = old->scales[i];
    }
    for (uint32_t i = 0; i < old->pack->repeats.count; i++) {
        const uint32_t repeat = new_index(build, old, TW_ID_REPEAT, i);
        if (repeat != TW_PACKED_NONE)
            build->repeats[repeat] = old->repeats[i];
    }
    build->gates_wait = old->gates_wait;
    for (uint32_t i = 0; i < old->pack->pass_names.count; i++) {
        const uint32_t pass = new_index(build, old, TW_ID_PASS, i);
        if (pass != TW_PACKED_NONE)
            build->controls[pass] = old->controls[i];
    }
}

// Defaults give way if the device can't run them, and values that carry over also to a new rule.
// Those named don't.
static tw_result start_options(tw_rt_build *build, bool are_carried, const char *options) {
    const tw_rt_device *device = &build->graph->device;
    bool *named;
    build->fit = (tw_rt_fit){build->public_pack, &device->adapter, &device->enabled};
    if (!TW_RT_NEW(build->arena, build->fit.refusals, build->pack->plans.count) ||
        !TW_RT_NEW(build->arena, named, build->pack->options.count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    tw_rt_find_refusals(&build->fit);
    TW_RT_TRY(tw_rt_read_options(&device->host, build->public_pack, options, build->option_values,
                                 named));
    if (!are_carried)
        TW_RT_TRY(tw_rt_check_rules(&device->host, build->pack, build->option_values));
    return tw_rt_settle_setting(&device->host, &build->fit, named, build->option_values);
}

tw_result tw_rt_start_settings(tw_rt_build *build, const tw_rt_build *old, const char *options) {
    const tw_packed *pack = build->pack;
    if (!TW_RT_NEW(build->arena, build->option_values, pack->options.count) ||
        !TW_RT_NEW(build->arena, build->asked_values, pack->options.count) ||
        !TW_RT_NEW(build->arena, build->wanted_key, pack->selectors.count) ||
        !TW_RT_NEW(build->arena, build->scales, pack->scales.count) ||
        !TW_RT_NEW(build->arena, build->repeats, pack->repeats.count) ||
        !TW_RT_NEW(build->arena, build->controls, pack->pass_names.count) ||
        !TW_RT_NEW(build->arena, build->imports, pack->resource_names.count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; i < pack->scales.count; i++)
        build->scales[i] = (tw_rt_scale){1, 1};
    for (uint32_t i = 0; i < pack->repeats.count; i++)
        build->repeats[i] = (tw_rt_repeat){UINT32_MAX, UINT32_MAX};
    if (old)
        carry_over(build, old);
    return start_options(build, old != NULL, options);
}

// Leaves in `asked_values` the current options, changed as `settings` says.
static tw_result ask(const tw_rt_build *build, const char *settings) {
    memcpy(build->asked_values, build->option_values,
           build->pack->options.count * sizeof(uint32_t));
    return tw_rt_read_options(tw_rt_host_of(build->graph), build->public_pack, settings,
                              build->asked_values, NULL);
}

static tw_result take_asked(tw_rt_build *build) {
    const size_t size = build->pack->options.count * sizeof(uint32_t);
    if (memcmp(build->option_values, build->asked_values, size) == 0)
        return TW_RESULT_OK;
    if (tw_rt_refusal_of(&build->fit, build->asked_values))
        return tw_rt_refuse_setting(tw_rt_host_of(build->graph), &build->fit, build->asked_values);
    TW_RT_TRY(tw_rt_check_areas(build->graph, build->asked_values, true));
    tw_rt_acquire(&build->graph->plans_lock);
    memcpy(build->option_values, build->asked_values, size);
    tw_rt_release(&build->graph->plans_lock);
    build->switch_waits = true;
    return TW_RESULT_OK;
}

tw_result tw_graph_set_options(tw_graph *graph, const char *settings) {
    TW_RT_NEED(graph);
    TW_RT_TRY(ask(graph->build, settings));
    return take_asked(graph->build);
}

tw_result tw_graph_check_options(tw_graph *graph, const char *settings) {
    TW_RT_NEED(graph);
    TW_RT_TRY(ask(graph->build, settings));
    TW_RT_TRY(tw_rt_refusal_of(&graph->build->fit, graph->build->asked_values));
    return tw_rt_check_areas(graph, graph->build->asked_values, false);
}

const char *tw_graph_option(const tw_graph *graph, tw_option_id option) {
    const tw_option_info *info = graph ? tw_pack_option(graph->build->public_pack, option) : NULL;
    if (!info)
        return NULL;
    const tw_rt_build *build = graph->build;
    return info
        ->values[build->option_values[tw_rt_index_of(build->public_pack, TW_ID_OPTION, option)]];
}

static tw_result find(const tw_graph *graph, tw_id_kind kind, uint32_t id, uint32_t *index) {
    TW_RT_NEED(graph);
    return tw_rt_require_id(tw_rt_host_of(graph), graph->build->public_pack, kind, id, index);
}

tw_result tw_graph_set_option(tw_graph *graph, tw_option_id option, uint32_t value_id) {
    uint32_t index;
    TW_RT_TRY(find(graph, TW_ID_OPTION, option, &index));
    const tw_packed *pack = graph->build->pack;
    const uint32_t value = tw_packed_find_value(pack, pack->options.items[index].values, value_id);
    if (value == TW_PACKED_NONE)
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_UNKNOWN_VALUE_ID,
                          tw_packed_text(pack, pack->options.items[index].name), value_id);
    TW_RT_TRY(ask(graph->build, NULL));
    graph->build->asked_values[index] = value;
    return take_asked(graph->build);
}

tw_result tw_graph_set_scale(tw_graph *graph, tw_scale_id scale, float value) {
    uint32_t index;
    TW_RT_TRY(find(graph, TW_ID_SCALE, scale, &index));
    const tw_scale_info *chosen = &graph->build->public_pack->scales[index];
    if (!(value > 0 && value <= chosen->value))
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_BAD_SCALE, chosen->name,
                          (double)chosen->value, (double)value);
    graph->build->scales[index].wanted = value / chosen->value;
    graph->build->switch_waits |= graph->plan->full->lowered != NULL;
    return TW_RESULT_OK;
}

tw_result tw_graph_set_callback(tw_graph *graph, tw_pass_id pass, tw_pass_callback *callback,
                                void *user) {
    uint32_t index;
    TW_RT_TRY(find(graph, TW_ID_PASS, pass, &index));
    graph->build->controls[index].callback = callback;
    graph->build->controls[index].user = user;
    return TW_RESULT_OK;
}
