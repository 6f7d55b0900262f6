// The shortest ways through the selectors' diagrams, where a step counts if it leaves a default.
#include "tools/report/options.h"

#include "support/text.h"
#include "tools/common/pack_file.h"

#include <string.h>

// The last step of the best way to a branch or a stored plan.
typedef struct way {
    bool exists;
    uint32_t changes;
    const tw_packed_branch *from; // NULL at a selector
    uint32_t value;
} way;

typedef struct ways {
    const tw_packed *pack;
    way *to_branch, *to_plan;
} ways;

static void offer(const ways *all, tw_packed_diagram to, way found) {
    if (to == TW_PACKED_NONE)
        return;
    way *best = to & TW_PACKED_BRANCH ? &all->to_branch[to & ~TW_PACKED_BRANCH] : &all->to_plan[to];
    if (!best->exists || found.changes < best->changes)
        *best = found;
}

static ways find_ways(tw_arena *arena, const tw_packed *pack) {
    ways all = {pack, TW_NEW(arena, way, pack->branches.count),
                TW_NEW(arena, way, pack->plans.count)};
    for (uint32_t i = 0; i < pack->selectors.count; i++)
        offer(&all, pack->selectors.items[i].plan, (way){true});
    for (uint32_t i = pack->branches.count; i-- > 0;) {
        const tw_packed_branch *branch = &pack->branches.items[i];
        for (uint32_t value = 0; all.to_branch[i].exists && value < branch->outcomes.count; value++)
            offer(&all, TW_PACKED_AT(pack, outcomes, branch->outcomes)[value].next,
                  (way){true, all.to_branch[i].changes + (value != 0), branch, value});
    }
    for (uint32_t i = 0; i < pack->plans.count; i++)
        if (pack->plans.items[i].stand_in)
            all.to_plan[pack->plans.items[i].stand_in] = all.to_plan[i];
    return all;
}

static const char *describe_way(tw_arena *arena, const ways *all, way last) {
    const tw_packed *pack = all->pack;
    uint32_t *values = TW_NEW(arena, uint32_t, pack->options.count);
    for (; last.from; last = all->to_branch[last.from - pack->branches.items])
        values[last.from->option] = last.value;
    tw_text changed = {arena};
    for (uint32_t i = 0; i < pack->options.count; i++) {
        const tw_packed_option *option = &pack->options.items[i];
        if (values[i])
            tw_append(
                &changed, "%s%s=%s", changed.size ? " " : "", tw_packed_text(pack, option->name),
                tw_packed_text(pack, TW_PACKED_AT(pack, values, option->values)[values[i]].name));
    }
    return tw_text_string(&changed);
}

const char **tw_find_program_options(tw_arena *arena, const tw_packed *pack) {
    const ways all = find_ways(arena, pack);
    const way **best = TW_NEW(arena, const way *, pack->programs.count);
    bool *runs = TW_NEW(arena, bool, pack->programs.count);
    for (uint32_t i = 0; i < pack->plans.count; i++) {
        const way *found = &all.to_plan[i];
        memset(runs, 0, pack->programs.count * sizeof *runs);
        tw_mark_programs(pack, &pack->plans.items[i], runs);
        for (uint32_t p = 0; found->exists && p < pack->programs.count; p++)
            if (runs[p] && (!best[p] || found->changes < best[p]->changes))
                best[p] = found;
    }
    const char **options = TW_NEW(arena, const char *, pack->programs.count);
    for (uint32_t p = 0; p < pack->programs.count; p++)
        options[p] = best[p] ? describe_way(arena, &all, *best[p]) : NULL;
    return options;
}
