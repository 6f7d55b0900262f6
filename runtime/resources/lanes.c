// Outlines a plan for pack/queues/, as the compiler does for the plans that it proves.
#include "runtime/resources/lanes.h"

static void *allocate(void *arena, size_t count, size_t size) {
    return tw_rt_new(arena, count, size);
}

// Without `touches` it only counts.
static void add_touch(tw_lane_outline *outline, tw_part part, tw_lane_touch touch) {
    if (part.resource == TW_PACKED_NONE)
        return;
    touch.part = part;
    if (outline->touches)
        outline->touches[outline->touch_count] = touch;
    outline->touch_count++;
}

static void outline_commands(tw_lane_outline *outline, const tw_packed *pack,
                             tw_packed_range commands, uint32_t step) {
    static const uint8_t kinds[] = {[TW_PACKED_BARRIER] = TW_TOUCH_BARRIER,
                                    [TW_PACKED_FILL] = TW_TOUCH_WRITE,
                                    [TW_PACKED_READ_BACK] = TW_TOUCH_READ};
    for (uint32_t i = 0; i < commands.count; i++) {
        const tw_packed_command *command = TW_PACKED_AT(pack, commands, commands) + i;
        const bool discards = command->acquires || (!command->old_layout && command->new_layout);
        add_touch(outline, command->part,
                  (tw_lane_touch){(tw_lane_touch_kind)kinds[command->kind], step,
                                  .is_command = true, discards, command->old_layout,
                                  command->new_layout});
    }
}

// Attachments are touched as such.
static bool writes(const tw_packed_use *use) {
    return use->kind == TW_PACKED_USE_STORAGE_WRITE || use->kind == TW_PACKED_USE_COPY_TO ||
           use->kind == TW_PACKED_USE_SCRATCH || use->kind == TW_PACKED_USE_BUILD;
}

static void outline_step(tw_lane_outline *outline, const tw_packed *pack,
                         const tw_packed_step *step, uint32_t s) {
    for (uint32_t i = 0; i < step->attachments.count; i++) {
        const tw_packed_attachment *each = TW_PACKED_AT(pack, attachments, step->attachments) + i;
        add_touch(outline, each->part,
                  (tw_lane_touch){TW_TOUCH_ATTACH, s, .new_layout = each->last_layout});
    }
    for (uint32_t p = 0; p < step->passes.count; p++) {
        const tw_packed_range uses = TW_PACKED_AT(pack, passes, step->passes)[p].uses;
        for (uint32_t i = 0; i < uses.count; i++) {
            const tw_packed_use *use = TW_PACKED_AT(pack, uses, uses) + i;
            add_touch(outline, use->part,
                      (tw_lane_touch){writes(use) ? TW_TOUCH_WRITE : TW_TOUCH_READ, s});
        }
    }
}

static void outline_touches(tw_lane_outline *outline, const tw_rt_plan *plan,
                            tw_packed_store_support support) {
    outline->touch_count = 0;
    for (uint32_t s = 0; s < outline->step_count; s++) {
        const tw_packed_step *step = plan->steps[s].packed;
        outline_commands(outline, plan->tables, step->synchronization[support].commands, s);
        outline_step(outline, plan->tables, step, s);
    }
    outline_commands(outline, plan->tables, plan->packed->end[support], outline->step_count);
}

static tw_lane_resource outline_resource(const tw_rt_resource *resource) {
    const tw_packed_resource *packed = resource->packed;
    const bool is_given = packed->role == TW_PACKED_ROLE_IMPORTED;
    return (tw_lane_resource){packed->mips,
                              packed->layers,
                              is_given ? TW_PACKED_LAYOUT_OF_APPLICATION : packed->resting_layout,
                              .is_image = !tw_rt_is_buffer(packed),
                              .is_depth = resource->format.aspects & ~VK_IMAGE_ASPECT_COLOR_BIT,
                              .is_screen = packed->role == TW_PACKED_ROLE_PRESENT,
                              .is_temporary = packed->role == TW_PACKED_ROLE_TEMPORARY,
                              .is_constant = packed->role == TW_PACKED_ROLE_CONSTANT};
}

static bool wants_async(const tw_packed *pack, const tw_packed_step *step) {
    return step->kind == TW_PACKED_STEP_COMPUTE && TW_PACKED_AT(pack, passes, step->passes)->async;
}

static bool plan_lanes(const tw_graph *graph, const tw_rt_plan *plan, tw_lanes *lanes) {
    tw_lane_outline outline = {allocate, plan->arena,
                               .resource_count = plan->packed->resources.count,
                               .step_count = plan->packed->steps.count};
    outline_touches(&outline, plan, graph->store_support);
    if (!TW_RT_NEW(plan->arena, outline.resources, outline.resource_count) ||
        !TW_RT_NEW(plan->arena, outline.wants_async, outline.step_count) ||
        !TW_RT_NEW(plan->arena, outline.touches, outline.touch_count))
        return false;
    outline_touches(&outline, plan, graph->store_support);
    for (uint32_t r = 0; r < outline.resource_count; r++)
        outline.resources[r] = outline_resource(&plan->resources[r]);
    for (uint32_t s = 0; s < outline.step_count; s++)
        outline.wants_async[s] = wants_async(plan->tables, plan->steps[s].packed);
    return tw_plan_lanes(&outline, lanes);
}

static void list_steps(tw_rt_plan *plan, tw_rt_lanes *lanes, uint32_t *steps) {
    lanes->present_submission = lanes->planned.submission_count - 1;
    for (uint32_t i = 0; i < lanes->planned.submission_count; i++) {
        const tw_lane_submission *planned = &lanes->planned.submissions[i];
        lanes->submissions[i].steps = steps;
        for (const tw_lane_job *job = planned->jobs; job < planned->jobs + planned->job_count;
             job++) {
            if (job->kind != TW_JOB_STEP)
                continue;
            *steps++ = job->step;
            lanes->submissions[i].step_count++;
            if (planned->lane == TW_ASYNC_LANE)
                plan->steps[job->step].passes->info.queue = TW_QUEUE_ASYNC;
            else if (job->step == plan->first_present_step)
                lanes->present_submission = i;
        }
    }
}

tw_result tw_rt_prepare_lanes(const tw_rt_build *build, tw_rt_plan *plan) {
    const uint32_t count = plan->packed->steps.count;
    bool is_wanted = false;
    if (!TW_RT_NEW(plan->arena, plan->step_numbers, (size_t)count + 1))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    for (uint32_t s = 0; s < count; s++) {
        plan->step_numbers[s] = s;
        is_wanted |= wants_async(plan->tables, plan->steps[s].packed);
    }
    if (!is_wanted || !build->graph->device.has_async_queue)
        return TW_RESULT_OK;
    tw_rt_lanes *lanes;
    if (!TW_RT_NEW(plan->arena, lanes, 1) || !plan_lanes(build->graph, plan, &lanes->planned))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    if (lanes->planned.submission_count == 0)
        return TW_RESULT_OK;
    if (!TW_RT_NEW(plan->arena, lanes->submissions, lanes->planned.submission_count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    list_steps(plan, lanes, plan->step_numbers);
    for (uint32_t r = 0; r < plan->packed->resources.count; r++)
        plan->resources[r].is_concurrent = lanes->planned.resources[r].concurrent;
    plan->lanes = lanes;
    return TW_RESULT_OK;
}

static void share_buffers(const tw_rt_build *build, const tw_packed_plan *plan,
                          const tw_packed_step *step) {
    const tw_packed *pack = build->pack;
    const tw_packed_range uses = TW_PACKED_AT(pack, passes, step->passes)->uses;
    for (uint32_t i = 0; i < uses.count; i++) {
        const uint32_t index = TW_PACKED_AT(pack, uses, uses)[i].part.resource;
        const tw_packed_resource *all = TW_PACKED_AT(pack, resources, plan->resources);
        if (index != TW_PACKED_NONE && tw_rt_is_buffer(&all[index]))
            build->bounds[all[index].declared].is_async = true;
    }
}

void tw_rt_find_async_buffers(const tw_rt_build *build) {
    const tw_packed *pack = build->pack;
    for (uint32_t p = 0; tw_rt_has_two_families(&build->graph->device) && p < pack->plans.count;
         p++) {
        const tw_packed_plan *plan = &pack->plans.items[p];
        for (uint32_t s = 0; s < plan->steps.count; s++)
            if (wants_async(pack, TW_PACKED_AT(pack, steps, plan->steps) + s))
                share_buffers(build, plan, TW_PACKED_AT(pack, steps, plan->steps) + s);
    }
}
