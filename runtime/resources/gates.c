// Gates are looked at only when something changes, so a steady frame pays nothing for them.
#include "runtime/resources/gates.h"

static const tw_packed_skip_name *names_of(const tw_packed *pack, const tw_packed_gate *gate,
                                           uint32_t *count) {
    const tw_packed_range names = pack->skip_groups.items[gate->index].names;
    *count = names.count;
    return TW_PACKED_AT(pack, skip_names, names);
}

static bool is_open(const tw_graph *graph, const tw_packed_gate *gate) {
    const tw_rt_build *build = graph->build;
    if (gate->kind == TW_PACKED_GATE_TURN)
        return build->repeats[gate->index].current > gate->number;
    if (gate->kind == TW_PACKED_GATE_MIP)
        return tw_rt_mip_count(graph->plan->resources[gate->index].packed,
                               graph->placements[gate->index].extent) > gate->number;
    uint32_t count;
    const tw_packed_skip_name *names = names_of(build->pack, gate, &count);
    while (count && !build->controls[names[count - 1].name].skipped)
        count--;
    return count == 0;
}

// In a pack from before gates, a skippable pass has none.
static bool runs(const tw_graph *graph, const tw_packed_pass *pass) {
    for (uint32_t i = 0; i < pass->gates.count; i++) {
        if (!is_open(graph, TW_PACKED_AT(graph->plan->tables, gates, pass->gates) + i))
            return false;
    }
    return !pass->skippable || !graph->build->controls[pass->name].skipped;
}

static const tw_rt_pass *watcher_at(const tw_graph *graph, const tw_packed_fixup *fixup,
                                    uint32_t index) {
    const tw_packed_watcher *watcher =
        TW_PACKED_AT(graph->plan->tables, watchers, fixup->watchers) + index;
    return &graph->plan->steps[watcher->step].passes[watcher->pass];
}

bool tw_rt_fixup_is_due(const tw_graph *graph, const tw_rt_step *step,
                        const tw_packed_fixup *fixup) {
    bool watched = fixup->watchers.count == 0;
    for (uint32_t i = 0; i < fixup->watchers.count && !watched; i++)
        watched = watcher_at(graph, fixup, i)->info.runs;
    return watched && !step->passes[fixup->pass].info.runs;
}

static void follow_passes(const tw_graph *graph, tw_rt_step *step) {
    const tw_packed *pack = graph->plan->tables;
    const tw_packed_step *packed = step->packed;
    uint32_t running = 0;
    for (uint32_t i = 0; i < packed->passes.count; i++)
        running += step->passes[i].info.runs;
    step->lacks_passes = running < packed->passes.count;
    step->is_left_out = running == 0;
    for (uint32_t i = 0; i < packed->fixups.count; i++) {
        const tw_packed_fixup *fixup = TW_PACKED_AT(pack, fixups, packed->fixups) + i;
        if (fixup->kind == TW_PACKED_FIXUP_RESOLVE && tw_rt_fixup_is_due(graph, step, fixup))
            step->is_left_out = false;
    }
}

bool tw_rt_is_switchable(const tw_packed *pack, const tw_packed_step *step) {
    bool found = false;
    for (uint32_t p = 0; p < step->passes.count; p++) {
        const tw_packed_pass *pass = TW_PACKED_AT(pack, passes, step->passes) + p;
        found |= pass->skippable != 0;
        for (uint32_t i = 0; i < pass->gates.count; i++)
            found |= TW_PACKED_AT(pack, gates, pass->gates)[i].kind != TW_PACKED_GATE_MIP;
    }
    return found;
}

void tw_rt_follow_gates(const tw_graph *graph) {
    const tw_rt_plan *plan = graph->plan;
    for (uint32_t s = 0; s < plan->packed->steps.count; s++) {
        if (!plan->steps[s].needs_layout && !plan->steps[s].is_switchable)
            continue;
        for (uint32_t i = 0; i < plan->steps[s].packed->passes.count; i++) {
            tw_rt_pass *pass = &plan->steps[s].passes[i];
            const bool is_running = runs(graph, pass->packed);
            plan->steps[s].needs_layout |= pass->info.runs != is_running;
            pass->info.runs = is_running;
        }
    }
    for (uint32_t s = 0; s < plan->packed->steps.count; s++) {
        if (tw_rt_may_have_changed(&plan->steps[s]))
            follow_passes(graph, &plan->steps[s]);
    }
}

void tw_rt_take_up_gates(tw_rt_build *build) {
    for (uint32_t i = 0; i < build->pack->pass_names.count; i++)
        build->controls[i].skipped = build->controls[i].skip;
    for (uint32_t i = 0; i < build->pack->repeats.count; i++)
        build->repeats[i].current = build->repeats[i].wanted;
    build->gates_wait = false;
}

static bool depends_on(const tw_packed *pack, const tw_packed_pass *pass, tw_packed_gate_kind kind,
                       uint32_t index) {
    bool depends = kind == TW_PACKED_GATE_SKIP && pass->name == index;
    for (uint32_t i = 0; i < pass->gates.count; i++) {
        const tw_packed_gate *gate = TW_PACKED_AT(pack, gates, pass->gates) + i;
        if (gate->kind != (uint32_t)kind)
            continue;
        uint32_t count = 0;
        const tw_packed_skip_name *names =
            kind == TW_PACKED_GATE_SKIP ? names_of(pack, gate, &count) : NULL;
        depends |= kind == TW_PACKED_GATE_TURN && gate->index == index;
        while (count && !depends)
            depends = names[--count].name == index;
    }
    return depends;
}

static bool step_depends_on(const tw_graph *graph, const tw_rt_step *step, tw_packed_gate_kind kind,
                            uint32_t index) {
    const tw_packed *pack = graph->plan->tables;
    bool depends = false;
    for (uint32_t i = 0; i < step->packed->passes.count && !depends; i++)
        depends = depends_on(pack, step->passes[i].packed, kind, index);
    for (uint32_t i = 0; i < step->packed->fixups.count; i++) {
        const tw_packed_fixup *fixup = TW_PACKED_AT(pack, fixups, step->packed->fixups) + i;
        for (uint32_t k = 0; k < fixup->watchers.count && !depends; k++)
            depends = depends_on(pack, watcher_at(graph, fixup, k)->packed, kind, index);
    }
    return depends;
}

bool tw_rt_is_too_late(const tw_graph *graph, tw_packed_gate_kind kind, uint32_t index) {
    const tw_rt_plan *plan = graph->plan;
    uint32_t touched = 0;
    for (uint32_t s = 0; s < plan->packed->steps.count; s++)
        touched += plan->recordings[s] != TW_RT_UNRECORDED;
    if (touched == plan->packed->steps.count)
        return true;
    for (uint32_t s = 0; touched && s < plan->packed->steps.count; s++) {
        if ((plan->recordings[s] != TW_RT_UNRECORDED || plan->steps[s].held) &&
            step_depends_on(graph, &plan->steps[s], kind, index))
            return true;
    }
    return false;
}
