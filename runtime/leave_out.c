// Skipped passes and turns, as the application sets them.
#include "runtime/resources/gates.h"

#include "runtime/resources/lasting.h"
#include "runtime/resources/viewports.h"

// The open frame takes up a change only if all that depends on it is still to be recorded.
static bool waits(tw_graph *graph, tw_packed_gate_kind kind, uint32_t index) {
    const bool late = !graph->in_frame || tw_rt_is_too_late(graph, kind, index);
    graph->build->gates_wait |= late;
    return late;
}

static tw_result take_up(tw_graph *graph) {
    tw_rt_lay_out_steps(graph);
    return tw_rt_release_held_steps(graph);
}

// A name that no plan runs may be a group's, or that of a pass which is skippable elsewhere.
static bool may_skip(const tw_packed *pack, uint32_t name) {
    bool runs = false;
    for (uint32_t i = 0; i < pack->skip_names.count; i++) {
        if (pack->skip_names.items[i].name == name)
            return true;
    }
    for (uint32_t i = 0; i < pack->passes.count; i++) {
        if (pack->passes.items[i].name == name && pack->passes.items[i].skippable)
            return true;
        runs |= pack->passes.items[i].name == name;
    }
    return !runs;
}

tw_result tw_graph_skip_pass(tw_graph *graph, tw_pass_id pass, bool skip) {
    TW_RT_NEED(graph);
    const tw_rt_host *host = tw_rt_host_of(graph);
    const tw_rt_build *build = graph->build;
    uint32_t name;
    TW_RT_TRY(tw_rt_require_id(host, build->public_pack, TW_ID_PASS, pass, &name));
    if (!may_skip(build->pack, name))
        return tw_rt_fail(host, TW_RT_NOT_SKIPPABLE, tw_rt_pass_name(build->pack, name));
    tw_rt_pass_control *control = &build->controls[name];
    control->skip = skip;
    if (control->skipped == skip || waits(graph, TW_PACKED_GATE_SKIP, name))
        return TW_RESULT_OK;
    control->skipped = skip;
    return take_up(graph);
}

tw_result tw_graph_set_turns(tw_graph *graph, tw_repeat_id repeat, uint32_t count) {
    TW_RT_NEED(graph);
    const tw_rt_host *host = tw_rt_host_of(graph);
    const tw_rt_build *build = graph->build;
    uint32_t index;
    TW_RT_TRY(tw_rt_require_id(host, build->public_pack, TW_ID_REPEAT, repeat, &index));
    const tw_packed_repeat *packed = &build->pack->repeats.items[index];
    if (count > packed->most_turns)
        return tw_rt_fail(host, TW_RT_TOO_MANY_TURNS, tw_packed_text(build->pack, packed->name),
                          packed->most_turns, count);
    tw_rt_repeat *turns = &build->repeats[index];
    turns->wanted = count;
    if (turns->current == count || waits(graph, TW_PACKED_GATE_TURN, index))
        return TW_RESULT_OK;
    turns->current = count;
    return take_up(graph);
}
