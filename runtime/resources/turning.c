// Finding which of a plan's images can be drawn pre-rotated.
#include "runtime/resources/turning.h"

#include "runtime/resources/blit_support.h"
#include "runtime/state/graph.h"

_Static_assert(
    VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR == VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR << 1 &&
        VK_SURFACE_TRANSFORM_ROTATE_180_BIT_KHR == VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR << 2 &&
        VK_SURFACE_TRANSFORM_ROTATE_270_BIT_KHR == VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR << 3,
    "");

tw_rt_turn tw_rt_turn_of(const tw_output_desc *output) {
    uint32_t quarters = 0;
    while ((uint32_t)VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR << quarters < output->transform)
        quarters++;
    return quarters ? (tw_rt_turn){quarters, output->extent} : (tw_rt_turn){0};
}

bool tw_rt_step_turns(const tw_packed *pack, const tw_rt_plan *plan, const tw_packed_step *step) {
    for (uint32_t i = 0; i < step->attachments.count; i++) {
        const uint32_t index = TW_PACKED_AT(pack, attachments, step->attachments)[i].part.resource;
        if (plan->resources[index].turns)
            return true;
    }
    return false;
}

// What is attached beside a turned image must turn too. False if nothing more does.
static bool spread(const tw_packed *pack, const tw_rt_plan *plan) {
    bool spreads = false;
    for (uint32_t s = 0; s < plan->packed->steps.count; s++) {
        const tw_packed_step *step = TW_PACKED_AT(pack, steps, plan->packed->steps) + s;
        if (!tw_rt_step_turns(pack, plan, step))
            continue;
        const tw_packed_attachment *attachments =
            TW_PACKED_AT(pack, attachments, step->attachments);
        for (uint32_t i = 0; i < step->attachments.count; i++) {
            tw_rt_resource *resource = &plan->resources[attachments[i].part.resource];
            spreads |= !resource->turns;
            resource->turns = true;
        }
    }
    return spreads;
}

// A copy onto the screen turns the picture in a shader blit.
static bool can_turn_copy(const tw_packed *pack, const tw_rt_plan *plan,
                          const tw_packed_pass *pass) {
    const tw_packed_use *uses = TW_PACKED_AT(pack, uses, pass->uses);
    const tw_rt_resource *from = &plan->resources[uses[0].part.resource];
    return uses[1].part.resource == plan->present && !from->turns &&
           from->packed->role != TW_PACKED_ROLE_IMPORTED &&
           tw_rt_can_shader_blit(from, &plan->resources[plan->present]);
}

static bool use_allows_turning(const tw_packed *pack, const tw_rt_plan *plan,
                               const tw_packed_pass *pass, const tw_packed_use *use, bool turned) {
    if (use->part.resource == TW_PACKED_NONE)
        return true;
    const tw_rt_resource *resource = &plan->resources[use->part.resource];
    if (turned && resource->is_map && use->kind >= TW_PACKED_USE_SHADING_RATE)
        return false;     // its tiles are those of the upright picture
    if (!resource->turns) // a turn gives a pixel's samples other numbers
        return !turned || resource->packed->samples == 1;
    if (pass->action == TW_PACKED_ACTION_COPY)
        return can_turn_copy(pack, plan, pass);
    if (resource->packed->mips > 1 || !resource->packed->size.relative ||
        (resource->packed->role != TW_PACKED_ROLE_TEMPORARY && use->part.resource != plan->present))
        return false;
    if (use->binding == TW_PACKED_NONE)
        return use->attachment != TW_PACKED_NONE;
    const tw_packed_binding *binding = TW_PACKED_AT(pack, bindings, pass->bindings) + use->binding;
    return binding->kind == TW_PACKED_BINDING_INPUT && !binding->stays_upright;
}

static bool step_allows_turning(const tw_rt_build *build, const tw_rt_plan *plan,
                                const tw_packed_step *step) {
    const tw_packed *pack = plan->tables;
    const bool turned = tw_rt_step_turns(pack, plan, step);
    // Quad operations name their neighbours by the framebuffer's axes.
    if (turned && pack->summary.items->subgroup_operations & VK_SUBGROUP_FEATURE_QUAD_BIT)
        return false;
    for (uint32_t p = 0; p < step->passes.count; p++) {
        const tw_packed_pass *pass = TW_PACKED_AT(pack, passes, step->passes) + p;
        // A callback may bind shaders and set scissors that we never see.
        if (turned && pass->action != TW_PACKED_ACTION_FULLSCREEN &&
            !(build->graph->desc.flags & TW_GRAPH_TURN_CALLBACKS))
            return false;
        for (uint32_t i = 0; i < pass->uses.count; i++) {
            if (!use_allows_turning(pack, plan, pass, TW_PACKED_AT(pack, uses, pass->uses) + i,
                                    turned))
                return false;
        }
    }
    return true;
}

void tw_rt_find_what_turns(const tw_rt_build *build, tw_rt_plan *plan) {
    if (plan->present == TW_PACKED_NONE || plan->converts)
        return;
    plan->resources[plan->present].turns = true;
    while (spread(plan->tables, plan))
        continue;
    plan->can_turn = true;
    for (uint32_t i = 0; i < plan->packed->steps.count && plan->can_turn; i++)
        plan->can_turn = step_allows_turning(
            build, plan, TW_PACKED_AT(plan->tables, steps, plan->packed->steps) + i);
    for (uint32_t i = 0; i < plan->packed->resources.count; i++)
        plan->resources[i].turns &= plan->can_turn;
}
