// Outlines a plan for pack/queues/, whose planner the runtime has too.
#include "compiler/plan/queues.h"

typedef TW_LIST(tw_lane_touch) touches;

static void *allocate(void *arena, size_t count, size_t size) {
    return TW_NEW(arena, uint64_t, (count * size + 7) / 8);
}

static tw_lane_resource outline_resource(const tw_plan_resource *resource) {
    const bool is_given = resource->role == TW_ROLE_IMPORTED;
    return (tw_lane_resource){resource->mips,
                              resource->layers,
                              is_given ? TW_LAYOUT_OF_APPLICATION : resource->resting_layout,
                              .is_image = resource->format != NULL,
                              .is_depth = tw_is_depth(resource->format),
                              .is_screen = resource->role == TW_ROLE_PRESENT,
                              .is_temporary = resource->role == TW_ROLE_TEMPORARY,
                              .is_constant = resource->role == TW_ROLE_CONSTANT};
}

static void outline_commands(const tw_draft *draft, const tw_commands *commands, uint32_t step,
                             touches *all) {
    static const tw_lane_touch_kind kinds[] = {[TW_COMMAND_BARRIER] = TW_TOUCH_BARRIER,
                                               [TW_COMMAND_FILL] = TW_TOUCH_WRITE,
                                               [TW_COMMAND_READ_BACK] = TW_TOUCH_READ};
    TW_EACH (const tw_command, command, *commands)
        *TW_PUSH(draft->arena, all) = (tw_lane_touch){
            kinds[command->kind],
            step,
            command->part,
            .is_command = true,
            .discards = command->acquires || (!command->old_layout && command->new_layout),
            command->old_layout,
            command->new_layout};
}

static void outline_step(const tw_draft *draft, uint32_t s, touches *all) {
    const tw_step *step = &draft->plan.steps.items[s];
    TW_EACH (const tw_attachment, attachment, step->attachments)
        *TW_PUSH(draft->arena, all) = (tw_lane_touch){TW_TOUCH_ATTACH, s, attachment->part,
                                                      .new_layout = attachment->last_layout};
    TW_EACH (const tw_plan_pass, pass, step->passes)
        TW_EACH (const tw_plan_use, use, pass->uses)
            *TW_PUSH(draft->arena, all) = (tw_lane_touch){
                tw_use_is_written(use->kind) ? TW_TOUCH_WRITE : TW_TOUCH_READ, s, use->part};
}

static bool wants_async(const tw_step *step) {
    return step->kind == TW_PASS_COMPUTE && step->passes.items->declared->async;
}

static tw_lane_outline outline_plan(const tw_draft *draft, tw_store_support support) {
    const tw_plan *plan = &draft->plan;
    tw_lane_outline outline = {allocate,
                               draft->arena,
                               TW_NEW(draft->arena, tw_lane_resource, plan->resources.count),
                               TW_NEW(draft->arena, bool, plan->steps.count),
                               .resource_count = plan->resources.count,
                               .step_count = plan->steps.count};
    for (uint32_t r = 0; r < plan->resources.count; r++)
        outline.resources[r] = outline_resource(&plan->resources.items[r]);
    touches all = {0};
    for (uint32_t s = 0; s < plan->steps.count; s++) {
        outline.wants_async[s] = wants_async(&plan->steps.items[s]);
        outline_commands(draft, &plan->steps.items[s].synchronization[support].commands, s, &all);
        outline_step(draft, s, &all);
    }
    outline_commands(draft, &plan->end[support], plan->steps.count, &all);
    outline.touches = all.items;
    outline.touch_count = all.count;
    return outline;
}

bool tw_asks_for_async(const tw_plan *plan) {
    TW_EACH (const tw_step, step, plan->steps)
        if (wants_async(step))
            return true;
    return false;
}

tw_partition tw_overlapping_order(const tw_draft *draft) {
    if (!tw_asks_for_async(&draft->plan))
        return draft->partition;
    const tw_lane_outline outline = outline_plan(draft, TW_AS_PLANNED);
    const uint32_t *order = tw_order_for_overlap(&outline);
    tw_partition partition = {0};
    for (uint32_t s = 0; s < draft->partition.count; s++)
        *TW_PUSH(draft->arena, &partition) = draft->partition.items[order[s]];
    return partition;
}

static void lengthen_lives(tw_plan *plan, const tw_lanes *lanes) {
    for (uint32_t r = 0; r < plan->resources.count; r++) {
        tw_plan_resource *resource = &plan->resources.items[r];
        const tw_lane_sharing *sharing = &lanes->resources[r];
        if (sharing->first_step < resource->first_step)
            resource->first_step = sharing->first_step;
        if (sharing->last_step > resource->last_step)
            resource->last_step = sharing->last_step;
    }
}

void tw_plan_queues(tw_draft *draft) {
    tw_plan *plan = &draft->plan;
    if (!tw_asks_for_async(plan))
        return;
    for (tw_store_support support = TW_AS_PLANNED; support <= TW_WITHOUT_STORE_NONE; support++) {
        const tw_lane_outline outline = outline_plan(draft, support);
        tw_plan_lanes(&outline, &plan->lanes[support]);
        lengthen_lives(plan, &plan->lanes[support]);
    }
    // It may count a stand-in's memory already.
    const uint64_t least = plan->memory_bytes;
    tw_place_memory(draft);
    plan->memory_bytes = least > plan->memory_bytes ? least : plan->memory_bytes;
}
