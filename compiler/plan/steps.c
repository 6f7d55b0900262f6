// Makes a step of each part of the schedule, with its passes and attachments.
#include "compiler/model/interface.h"
#include "compiler/model/size.h"
#include "compiler/plan/draft.h"

static uint32_t find_attachment(const tw_step *step, tw_part part) {
    for (uint32_t i = 0; i < step->attachments.count; i++)
        if (tw_same_part(step->attachments.items[i].part, part))
            return i;
    return TW_NONE;
}

static void settle_stages(const tw_pass_node *node, tw_pass_interface *interface) {
    bool compute = node->pass->kind == TW_PASS_COMPUTE;
    for (uint32_t i = 0; i < interface->bindings.count; i++) {
        tw_binding *binding = &interface->bindings.items[i];
        binding->stages |= node->facts ? node->facts->bindings[i].stages : 0;
        if (!binding->stages)
            binding->stages = tw_stages[compute ? TW_COMPUTE : TW_FRAGMENT].shader_bit;
    }
}

// The members get their `takes_area` later, so each draft has its own.
static const tw_fusion *copy_fusion(tw_arena *arena, const tw_fusion *fusion) {
    tw_fusion *copy = tw_copy(arena, fusion, sizeof *fusion);
    copy->passes =
        tw_copy(arena, fusion->passes, fusion->recipe.members.count * sizeof *copy->passes);
    return copy;
}

static void add_pass(tw_draft *draft, tw_step *step, const tw_pass_node *node) {
    const tw_work *work = draft->work;
    uint32_t count = node->accesses.count;
    tw_plan_pass *pass = TW_PUSH(draft->arena, &step->passes);
    *pass = (tw_plan_pass){
        .declared = node->pass,
        .index = node->index,
        .covers = node->covers,
        .uses = {TW_NEW(draft->arena, tw_plan_use, count), count, count},
        .facts = node->facts,
        .fusion = node->fusion ? copy_fusion(draft->arena, node->fusion) : NULL,
        .dispatch_size = tw_scaled_size(node->dispatch_size, draft->sizing),
        .dispatch_mip = node->pass->dispatch.mip == TW_NONE ? 0 : node->pass->dispatch.mip,
    };
    pass->interface = tw_describe_interface(draft->arena, work, node, pass->uses.items);
    settle_stages(node, &pass->interface);
    for (uint32_t i = 0; i < count; i++) {
        tw_plan_use *use = &pass->uses.items[i];
        if (!tw_is_attachment(use->kind) && use->kind != TW_USE_RESOLVE &&
            !(draft->attaches_reads && node->accesses.items[i].on_tile))
            continue;
        use->attachment = find_attachment(step, use->part);
        if (use->attachment != TW_NONE)
            continue;
        use->attachment = step->attachments.count;
        *TW_PUSH(draft->arena, &step->attachments) =
            (tw_attachment){.part = use->part, .resolve_target = use->kind == TW_USE_RESOLVE};
        step->tile_bits += tw_tile_bits(work, &node->accesses.items[i]);
    }
}

static void bind_inputs(const tw_step *step, tw_plan_pass *pass, const tw_pass_node *node) {
    uint32_t inputs = 0;
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        tw_plan_use *use = &pass->uses.items[i];
        if (use->kind != TW_USE_READ || !node->accesses.items[i].on_tile)
            continue;
        use->attachment = find_attachment(step, use->part);
        if (use->attachment == TW_NONE)
            continue;
        tw_binding *binding = &pass->interface.bindings.items[use->binding];
        binding->kind = TW_BINDING_INPUT;
        binding->stages = VK_SHADER_STAGE_FRAGMENT_BIT;
        binding->may_be_texel = false;
        binding->input_index = inputs++;
    }
}

void tw_build_steps(tw_draft *draft) {
    const tw_work *work = draft->work;
    draft->plan = (tw_plan){.written = work->written,
                            .frame = work->frame,
                            .culled = {work->culled.items, work->culled.count, work->culled.count},
                            .screen_formats = {work->screen_formats[0], work->screen_formats[1]},
                            .full_scales = work->full_scales,
                            .widens_callbacks = work->widens_callbacks};
    draft->step_of = TW_NEW(draft->arena, uint32_t, work->nodes.count);
    for (uint32_t s = 0; s < draft->partition.count; s++) {
        const tw_indices *nodes = &draft->partition.items[s];
        tw_step *step = TW_PUSH(draft->arena, &draft->plan.steps);
        for (uint32_t p = 0; p < nodes->count; p++) {
            draft->step_of[nodes->items[p]] = s;
            add_pass(draft, step, tw_node_at(draft, s, p));
        }
        for (uint32_t p = 0; p < nodes->count; p++)
            bind_inputs(step, &step->passes.items[p], tw_node_at(draft, s, p));
        step->kind = step->passes.items[0].declared->kind;
        step->samples = step->passes.items[0].interface.samples;
        step->views = step->passes.items[0].interface.views;
    }
}
