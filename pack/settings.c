#include "pack/settings.h"

#include "pack/allocator.h"

#include <stdio.h>

uint32_t tw_packed_decide(const tw_packed *pack, tw_packed_diagram diagram,
                          const uint32_t *values) {
    while (diagram != TW_PACKED_NONE && diagram & TW_PACKED_BRANCH) {
        const tw_packed_branch *branch = &pack->branches.items[diagram & ~TW_PACKED_BRANCH];
        diagram = TW_PACKED_AT(pack, outcomes, branch->outcomes)[values[branch->option]].next;
    }
    return diagram;
}

uint32_t tw_packed_broken_rule(const tw_packed *pack, const uint32_t *values) {
    for (uint32_t i = 0; i < pack->rules.count; i++)
        if (tw_packed_decide(pack, pack->rules.items[i].holds, values) == TW_PACKED_NONE)
            return i;
    return TW_PACKED_NONE;
}

tw_packed_status tw_packed_find_plan(const tw_packed *pack, const uint32_t *values,
                                     tw_packed_found_plan *found,
                                     char message[TW_PACKED_MESSAGE_SIZE]) {
    *found = (tw_packed_found_plan){*pack};
    found->tables.memory = found->tables.converted = NULL;
    const uint32_t plan = tw_packed_decide(pack, pack->selectors.items->plan, values);
    if (plan == TW_PACKED_NONE) {
        snprintf(message, TW_PACKED_MESSAGE_SIZE, "the pack is damaged: a setting has no plan");
        return TW_PACKED_DAMAGED;
    }
    found->plan = &pack->plans.items[plan];
    return TW_PACKED_OK;
}

void tw_packed_found_plan_free(tw_packed_found_plan *found) {
    tw_packed_release(&found->tables.allocator, found->memory);
    found->memory = NULL;
}
