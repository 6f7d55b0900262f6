// Packs repeats, skip groups, gates and watchers.
#include "pack/write/gates.h"

#include "pack/write/members.h"

tw_strings tw_put_repeats(tw_tables *tables, const tw_frame *const *frames, uint32_t count) {
    tw_strings names = {0};
    for (uint32_t f = 0; f < count; f++)
        for (uint32_t i = 0; i < frames[f]->repeats.count; i++)
            *TW_PUSH(tables->arena, &names) = frames[f]->repeats.items[i].name;
    names = tw_sort_by_id(tables, names);
    uint32_t *most = TW_NEW(tables->arena, uint32_t, names.count);
    for (uint32_t f = 0; f < count; f++) {
        for (uint32_t i = 0; i < frames[f]->repeats.count; i++) {
            const tw_named_repeat *repeat = &frames[f]->repeats.items[i];
            uint32_t *turns = &most[tw_index_by_id(names, repeat->name)];
            *turns = repeat->most_turns > *turns ? repeat->most_turns : *turns;
        }
    }
    for (uint32_t i = 0; i < names.count; i++) {
        tw_packed_name name = tw_put_name(tables, names.items[i]);
        tw_put(tables, TW_PACKED_REPEATS, &(tw_packed_repeat){name.id, name.name, most[i]});
    }
    return names;
}

typedef struct skip_group {
    uint32_t index;
    TW_LIST(tw_packed_skip_name) names;
} skip_group;

static void add_name(tw_arena *arena, skip_group *group, uint32_t name) {
    TW_EACH (const tw_packed_skip_name, known, group->names)
        if (known->name == name)
            return;
    TW_PUSH(arena, &group->names)->name = name;
}

tw_table tw_put_skip_groups(tw_tables *tables, const tw_frame *const *frames, uint32_t count,
                            tw_strings pass_names) {
    tw_arena *arena = tables->arena;
    tw_table by_key = {0};
    TW_LIST(skip_group *) groups = {0};
    for (uint32_t f = 0; f < count; f++) {
        TW_EACH (const tw_skip_group, each, frames[f]->skip_groups) {
            skip_group *group = tw_table_find(&by_key, each->key);
            if (!group) {
                group = tw_copy(arena, &(skip_group){groups.count}, sizeof *group);
                tw_table_add(arena, &by_key, each->key, *TW_PUSH(arena, &groups) = group);
            }
            for (uint32_t i = 0; i < each->names.count; i++)
                add_name(arena, group, tw_index_by_id(pass_names, each->names.items[i]));
        }
    }
    for (uint32_t i = 0; i < groups.count; i++) {
        const skip_group *group = groups.items[i];
        tw_put(tables, TW_PACKED_SKIP_GROUPS,
               &(tw_packed_skip_group){tw_put_shared(tables, TW_PACKED_SKIP_NAMES,
                                                     group->names.items, group->names.count)});
    }
    return by_key;
}

// Any of the plan's images that come from one declaration will do, as they all have its size.
static uint32_t image_with_mips(const tw_plan *plan, uint32_t declared) {
    uint32_t index = 0;
    while (plan->resources.items[index].declared != declared ||
           !plan->resources.items[index].least_mips)
        index++;
    return index;
}

void tw_put_gates(tw_tables *tables, const tw_plan *plan, const tw_pass *pass,
                  const tw_table *skip_groups, tw_strings repeat_names, tw_packed_pass *record) {
    record->gates = tw_next_range(tables, TW_PACKED_GATES, pass->gates.count);
    for (uint32_t i = 0; i < pass->gates.count; i++) {
        tw_gate gate = pass->gates.items[i];
        tw_packed_gate packed = {TW_PACKED_GATE_SKIP, .number = gate.number};
        if (gate.kind == TW_GATE_SKIP) {
            const skip_group *group =
                tw_table_find(skip_groups, plan->frame->skip_groups.items[gate.index].key);
            packed.index = group->index;
        } else if (gate.kind == TW_GATE_TURN) {
            packed.kind = TW_PACKED_GATE_TURN;
            packed.index =
                tw_index_by_id(repeat_names, plan->frame->repeats.items[gate.index].name);
        } else {
            packed.kind = TW_PACKED_GATE_MIP;
            packed.index = image_with_mips(plan, gate.index);
        }
        tw_put(tables, TW_PACKED_GATES, &packed);
    }
    tables->features |= pass->gates.count ? TW_PACKED_GATED : 0;
    record->turn = pass->turn;
    record->counters = tw_next_range(tables, TW_PACKED_COUNTERS, pass->counters.count);
    for (uint32_t i = 0; i < pass->counters.count; i++) {
        tw_counter counter = pass->counters.items[i];
        tw_put(tables, TW_PACKED_COUNTERS,
               &(tw_packed_counter){tw_put_string(tables, counter.name), counter.value});
    }
}

tw_packed_range tw_put_watchers(tw_tables *tables, const tw_plan *plan, const tw_fixup *fixup) {
    tw_packed_range range = tw_next_range(tables, TW_PACKED_WATCHERS, fixup->watchers.count);
    for (uint32_t i = 0; i < range.count; i++) {
        tw_pass_place place = fixup->watchers.items[i];
        tw_put(tables, TW_PACKED_WATCHERS,
               &(tw_packed_watcher){place.step,
                                    tw_pass_records(&plan->steps.items[place.step], place.pass)});
    }
    return range;
}
