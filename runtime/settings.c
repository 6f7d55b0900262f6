// What the application says between frames: options, scales, callbacks and skipped passes.
#include "runtime/settings.h"

#include "runtime/base/setting_list.h"
#include "runtime/resources/lasting.h"

tw_rt_plan *tw_rt_wanted_plan(const tw_rt_build *build) {
    const tw_packed *pack = build->pack;
    uint32_t setting = 0;
    for (uint32_t i = 0; i < pack->options.count; i++)
        setting += build->option_values[i] * pack->options.items[i].stride;
    return &build->plans[pack->settings.items[setting].plan];
}

static tw_result read_options(tw_rt_build *build, const char *settings, bool apply) {
    const tw_rt_host *host = tw_rt_host_of(build->graph);
    tw_rt_setting setting;
    for (const char *text = settings; tw_rt_next_setting(&text, &setting);) {
        const uint32_t option =
            tw_rt_index_of(build->public_pack, TW_ID_OPTION, tw_id(setting.name));
        if (option == TW_PACKED_NONE)
            return tw_rt_fail(host, TW_RT_UNKNOWN_NAME, "option", setting.name);
        const uint32_t value = tw_packed_find_value(
            build->pack, build->pack->options.items[option].values, tw_value_id(setting.value));
        if (value == TW_PACKED_NONE)
            return tw_rt_fail(host, TW_RT_UNKNOWN_VALUE, setting.name, setting.value);
        if (apply)
            build->option_values[option] = value;
    }
    return setting.malformed ? tw_rt_fail(host, TW_RT_BAD_SETTING, settings) : TW_RESULT_OK;
}

static void carry_options(tw_rt_build *build, const tw_rt_build *old) {
    for (uint32_t i = 0; i < old->pack->options.count; i++) {
        const tw_packed_option *was = &old->pack->options.items[i];
        const uint32_t option = tw_rt_index_of(build->public_pack, TW_ID_OPTION, was->id);
        if (option == TW_PACKED_NONE)
            continue;
        const uint32_t id = TW_PACKED_AT(old->pack, values, was->values)[old->option_values[i]].id;
        const uint32_t value =
            tw_packed_find_value(build->pack, build->pack->options.items[option].values, id);
        build->option_values[option] = value == TW_PACKED_NONE ? 0 : value;
    }
}

// Where the old build's item of a kind is in the new one, or none.
static uint32_t new_index(const tw_rt_build *build, const tw_rt_build *old, tw_id_kind kind,
                          uint32_t index) {
    return tw_rt_index_of(build->public_pack, kind, tw_pack_id(old->public_pack, kind, index));
}

static void carry_over(tw_rt_build *build, const tw_rt_build *old) {
    carry_options(build, old);
    for (uint32_t i = 0; i < old->pack->scales.count; i++) {
        const uint32_t scale = new_index(build, old, TW_ID_SCALE, i);
        if (scale != TW_PACKED_NONE)
            build->scales[scale] = old->scales[i];
    }
    for (uint32_t i = 0; i < old->pack->pass_names.count; i++) {
        const uint32_t pass = new_index(build, old, TW_ID_PASS, i);
        if (pass != TW_PACKED_NONE)
            build->controls[pass] = old->controls[i];
    }
}

tw_result tw_rt_start_settings(tw_rt_build *build, const tw_rt_build *old, const char *options) {
    const tw_packed *pack = build->pack;
    if (!TW_RT_NEW(build->arena, build->option_values, pack->options.count) ||
        !TW_RT_NEW(build->arena, build->scales, pack->scales.count) ||
        !TW_RT_NEW(build->arena, build->controls, pack->pass_names.count) ||
        !TW_RT_NEW(build->arena, build->imports, pack->resource_names.count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; i < pack->scales.count; i++)
        build->scales[i] = (tw_rt_scale){1, 1};
    if (old)
        carry_over(build, old);
    return read_options(build, options, true);
}

tw_result tw_graph_set_options(tw_graph *graph, const char *settings) {
    TW_RT_NEED(graph);
    TW_RT_TRY(read_options(graph->build, settings, false));
    return read_options(graph->build, settings, true);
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
    graph->build->option_values[index] = value;
    return TW_RESULT_OK;
}

tw_result tw_graph_set_scale(tw_graph *graph, tw_scale_id scale, float value) {
    uint32_t index;
    TW_RT_TRY(find(graph, TW_ID_SCALE, scale, &index));
    const tw_scale_info *chosen = &graph->build->public_pack->scales[index];
    if (!(value > 0 && value <= chosen->value))
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_BAD_SCALE, chosen->name,
                          (double)chosen->value, (double)value);
    graph->build->scales[index].wanted = value / chosen->value;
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

tw_result tw_graph_skip_pass(tw_graph *graph, tw_pass_id pass, bool skip) {
    uint32_t index;
    TW_RT_TRY(find(graph, TW_ID_PASS, pass, &index));
    const tw_packed *pack = graph->build->pack;
    bool runs = false, skippable = false;
    for (uint32_t i = 0; i < pack->passes.count && !skippable; i++) {
        if (pack->passes.items[i].name == index) {
            runs = true;
            skippable = pack->passes.items[i].skippable;
        }
    }
    if (runs && !skippable)
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_NOT_SKIPPABLE, tw_rt_pass_name(pack, index));
    graph->build->controls[index].skip = skip;
    return skip ? TW_RESULT_OK : tw_rt_release_held_steps(graph);
}
