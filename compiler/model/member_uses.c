#include "compiler/model/member_uses.h"

uint32_t tw_use_for_member(const tw_plan_pass *fused, uint32_t member, uint32_t use) {
    const tw_fusion_member *links = &fused->fusion->recipe.members.items[member];
    const tw_plan_use *own = &fused->fusion->passes[member].uses.items[use];
    if (own->binding == TW_NONE) // an attachment; the depth is the last member's, and hasn't moved
        return own->kind == TW_USE_COLOR ? links->locations[use] : use;
    const uint32_t binding = links->bindings[own->binding].binding;
    for (uint32_t i = 0; binding != TW_NONE && i < fused->uses.count; i++)
        if (fused->uses.items[i].binding == binding && fused->uses.items[i].kind == own->kind)
            return i;
    return TW_NONE;
}

tw_plan_pass tw_member_as_planned(tw_arena *arena, const tw_plan_pass *fused, uint32_t member) {
    tw_plan_pass pass = fused->fusion->passes[member];
    uint32_t output = 0;
    while (!tw_use_is_written(fused->uses.items[output].kind))
        output++;
    pass.uses.items = tw_copy(arena, pass.uses.items, pass.uses.count * sizeof *pass.uses.items);
    for (uint32_t i = 0; i < pass.uses.count; i++) {
        const uint32_t serving = tw_use_for_member(fused, member, i);
        pass.uses.items[i].part = fused->uses.items[serving == TW_NONE ? output : serving].part;
    }
    return pass;
}
