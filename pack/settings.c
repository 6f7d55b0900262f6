#include "pack/settings.h"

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
