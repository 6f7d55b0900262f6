// Reorders the steps of a plan that has async passes, as the compiler does.
#include "pack/join/stages.h"
#include "pack/queues/queues.h"

static void *allocate(void *joiner, size_t count, size_t size) {
    return tw_join_allocate(joiner, count, size);
}

static tw_lane_touch touch_of(const tw_joined_use *use, uint32_t step) {
    const tw_part part = use->record.part;
    const bool writes = tw_use_attaches(use) || tw_use_has(use, TW_PACKED_WRITES);
    return (tw_lane_touch){writes ? TW_TOUCH_WRITE : TW_TOUCH_READ,
                           step,
                           {part.resource, part.mip, part.mip_count, part.layer, part.layer_count}};
}

static tw_lane_outline outline_steps(tw_joiner *joiner) {
    tw_lane_outline outline = {allocate,
                               joiner,
                               TW_JOIN_NEW(joiner, tw_lane_resource, joiner->resources.count),
                               TW_JOIN_NEW(joiner, bool, joiner->steps.count),
                               .resource_count = joiner->resources.count,
                               .step_count = joiner->steps.count};
    for (uint32_t r = 0; r < joiner->resources.count; r++) {
        const tw_packed_resource *record = &joiner->resources.items[r].record;
        outline.resources[r] =
            (tw_lane_resource){.is_image = record->formats.count,
                               .is_screen = record->role == TW_PACKED_ROLE_PRESENT,
                               .is_temporary = record->role == TW_PACKED_ROLE_TEMPORARY,
                               .is_constant = record->role == TW_PACKED_ROLE_CONSTANT};
    }
    TW_JOIN_LIST(tw_lane_touch) touches = {0};
    TW_JOIN_EACH (const tw_joined_step, step, joiner->steps) {
        outline.wants_async[step->index] = tw_pass_in(joiner, step, 0)->record.async;
        for (uint32_t p = 0; p < step->passes.count; p++)
            TW_JOIN_EACH (const tw_joined_use, use, tw_pass_in(joiner, step, p)->uses)
                *TW_JOIN_PUSH(joiner, &touches) = touch_of(use, step->index);
    }
    outline.touches = touches.items;
    outline.touch_count = touches.count;
    return outline;
}

void tw_join_order_for_overlap(tw_joiner *joiner) {
    bool has_async = false;
    TW_JOIN_EACH (const tw_joined_pass, pass, joiner->passes)
        has_async |= pass->record.async;
    if (!has_async || joiner->rules->schedule != TW_PACKED_SCHEDULE_BEST)
        return;
    const tw_lane_outline outline = outline_steps(joiner);
    tw_join_spend(joiner, (uint64_t)outline.touch_count * outline.touch_count / 8);
    const uint32_t *order = tw_order_for_overlap(&outline);
    tw_joined_step *steps = TW_JOIN_NEW(joiner, tw_joined_step, joiner->steps.capacity);
    for (uint32_t s = 0; s < joiner->steps.count; s++) {
        steps[s] = joiner->steps.items[order[s]];
        steps[s].index = s;
        for (uint32_t p = 0; p < steps[s].passes.count; p++)
            tw_pass_in(joiner, &steps[s], p)->step = s;
    }
    joiner->steps.items = steps;
}
