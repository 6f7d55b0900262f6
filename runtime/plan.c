// Preparing a plan's resources, steps and passes, in the order that they need each other.
#include "runtime/plan.h"

#include "runtime/base/options.h"
#include "runtime/device/support.h"
#include "runtime/pipelines/forms.h"
#include "runtime/pipelines/one_rendering.h"
#include "runtime/pipelines/pass_sets.h"
#include "runtime/pipelines/passes.h"
#include "runtime/pipelines/prepare_blits.h"
#include "runtime/pipelines/rate_state.h"
#include "runtime/pipelines/render_pass.h"
#include "runtime/pipelines/serve.h"
#include "runtime/record/clears.h"
#include "runtime/record/commands.h"
#include "runtime/record/poison.h"
#include "runtime/record/rendering.h"
#include "runtime/record/secondaries.h"
#include "runtime/record/timestamps.h"
#include "runtime/resources/gates.h"
#include "runtime/resources/lanes.h"
#include "runtime/resources/plan_resources.h"
#include "runtime/resources/stand_ins.h"

// The stages that the first barrier on the present image among `commands` holds back; or 0.
static VkPipelineStageFlags present_stages(const tw_rt_plan *plan, tw_packed_range commands) {
    for (uint32_t i = 0; i < commands.count; i++) {
        const tw_packed_command *command = TW_PACKED_AT(plan->tables, commands, commands) + i;
        if (command->part.resource == plan->present)
            return command->after.stages | VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    }
    return 0;
}

static void find_present_step(const tw_rt_build *build, tw_rt_plan *plan) {
    const uint32_t count = plan->packed->steps.count;
    plan->first_present_step = count ? count - 1 : 0;
    plan->present_wait_stages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    for (uint32_t i = 0; i < count; i++) {
        const tw_packed_synchronization *synchronization =
            &plan->steps[i].packed->synchronization[build->graph->store_support];
        const VkPipelineStageFlags stages = present_stages(plan, synchronization->commands);
        if (stages) {
            plan->first_present_step = i;
            plan->present_wait_stages = stages;
            return;
        }
    }
}

static tw_result prepare_attachments(const tw_rt_plan *plan, tw_rt_step *step) {
    const tw_packed_range range = step->packed->attachments;
    if (!TW_RT_NEW(plan->arena, step->clears, range.count) ||
        !TW_RT_NEW(plan->arena, step->views, tw_rt_view_count(step)))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; i < range.count; i++) {
        const tw_packed_attachment *attachment = TW_PACKED_AT(plan->tables, attachments, range) + i;
        const tw_rt_resource *resource = &plan->resources[attachment->part.resource];
        const bool poisoned =
            (attachment->replaced_by ? attachment->area_load : attachment->load) ==
            TW_PACKED_LOAD_DONT_CARE;
        step->clears[i] = tw_rt_clear_value(poisoned ? tw_rt_garbage(resource) : attachment->clear);
        step->attaches_changing |= tw_rt_is_changing(resource->packed);
    }
    return TW_RESULT_OK;
}

static tw_result prepare_step(tw_rt_build *build, tw_rt_plan *plan, uint32_t index) {
    const tw_packed *pack = plan->tables;
    tw_rt_step *step = &plan->steps[index];
    step->packed = TW_PACKED_AT(pack, steps, plan->packed->steps) + index;
    step->passes = plan->passes + plan->pass_count;
    plan->pass_count += step->packed->passes.count;
    step->info.name = tw_rt_pass_name(pack, TW_PACKED_AT(pack, passes, step->packed->passes)->name);
    step->is_switchable = tw_rt_is_switchable(pack, step->packed);
    step->clears_storage = tw_rt_clears_storage(pack, step->packed);
    VkRenderPass render_pass_class = VK_NULL_HANDLE;
    if (step->packed->kind == TW_PACKED_STEP_RASTER) {
        tw_rt_find_rate_map(plan, step);
        TW_RT_TRY(prepare_attachments(plan, step));
        TW_RT_TRY(tw_rt_join_subpasses(build->graph, plan, step));
        if (!step->whole && tw_rt_needs_render_pass(build->graph, pack, step->packed))
            TW_RT_TRY(tw_rt_create_render_pass(build, plan, step, &render_pass_class));
    }
    TW_RT_TRY(tw_rt_prepare_passes(build, plan, index, render_pass_class));
    if (step->packed->kind == TW_PACKED_STEP_RASTER && !step->render_pass)
        TW_RT_TRY(tw_rt_prepare_renderings(plan, step));
    return tw_rt_prepare_kept_barriers(
        build, plan, step->packed->synchronization[build->graph->store_support].commands,
        &step->opening);
}

// As far as their forms.
static tw_result prepare_steps(tw_rt_build *build, tw_rt_plan *plan) {
    const tw_packed_range steps = plan->packed->steps;
    size_t pass_count = 0;
    for (uint32_t i = 0; i < steps.count; i++)
        pass_count += TW_PACKED_AT(plan->tables, steps, steps)[i].passes.count;
    if (!TW_RT_NEW(plan->arena, plan->steps, steps.count) ||
        !TW_RT_NEW(plan->arena, plan->passes, pass_count) ||
        !TW_RT_NEW(plan->arena, plan->pass_by_name, build->pack->pass_names.count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; i < steps.count; i++)
        TW_RT_TRY(prepare_step(build, plan, i));
    TW_RT_TRY(tw_rt_lay_out_pass_sets(build, plan));
    return tw_rt_find_forms(build, plan);
}

tw_result tw_rt_keep_forms_of(tw_rt_build *build, const tw_rt_plan *stored) {
    tw_rt_plan plan = *stored;
    plan.arena = tw_rt_arena_create(&build->graph->device, 0);
    if (!plan.arena)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    const tw_result result = prepare_steps(build, &plan);
    tw_rt_arena_destroy(plan.arena);
    return result;
}

static tw_result find_plan(const tw_rt_build *build, const uint32_t *values, tw_rt_plan *plan) {
    const tw_rt_device *device = &build->graph->device;
    tw_packed_found_plan *found;
    if (!TW_RT_NEW(plan->arena, plan->key, build->pack->selectors.count) ||
        !TW_RT_NEW(plan->arena, found, 1))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    tw_rt_write_plan_key(build->pack, values, plan->key);
    TW_RT_TRY(tw_rt_find_plan(build, values, plan->full != plan, found));
    plan->found = found;
    plan->tables = &found->tables;
    plan->packed = found->plan;
    // Some limits are on what only a joined plan has, such as its subpasses.
    if (tw_packed_has_pieces(build->pack))
        return tw_rt_check_resources(&device->host, plan->tables, &device->adapter, plan->packed);
    return TW_RESULT_OK;
}

static tw_result fill_plan(tw_rt_build *build, const uint32_t *values, tw_rt_plan *plan) {
    const tw_graph *graph = build->graph;
    TW_RT_TRY(find_plan(build, values, plan));
    if (!TW_RT_NEW(plan->arena, plan->resources, plan->packed->resources.count) ||
        !TW_RT_NEW(plan->arena, plan->recordings, (size_t)plan->packed->steps.count + 1) ||
        !TW_RT_NEW(plan->arena, plan->heap_needs, VK_MAX_MEMORY_TYPES))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    TW_RT_TRY(tw_rt_prepare_resources(build, plan));
    tw_rt_add_transfer_usage(build, plan);
    TW_RT_TRY(prepare_steps(build, plan));
    find_present_step(build, plan);
    TW_RT_TRY(tw_rt_prepare_lanes(build, plan));
    tw_rt_find_used_resources(build, plan);
    TW_RT_TRY(tw_rt_prepare_kept_barriers(build, plan, plan->packed->end[graph->store_support],
                                          &plan->closing));
    TW_RT_TRY(tw_rt_allocate_pass_sets(graph, plan));
    TW_RT_TRY(tw_rt_create_timestamps(graph, plan));
    TW_RT_TRY(tw_rt_allocate_secondaries(graph, plan));
    return tw_rt_serve_plan(build, plan);
}

// With `full`, it makes that one's `lowered`.
static tw_result create_one(tw_rt_build *build, const uint32_t *values, bool in_background,
                            tw_rt_plan *full, tw_rt_plan **made) {
    tw_graph *graph = build->graph;
    tw_rt_arena *arena = tw_rt_arena_create(&graph->device, tw_rt_birth(graph, in_background));
    tw_rt_plan *plan = NULL;
    if (!arena || !TW_RT_NEW(arena, plan, 1)) {
        tw_rt_arena_destroy(arena);
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    }
    plan->arena = arena;
    plan->full = full ? full : plan;
    const tw_result result = fill_plan(build, values, plan);
    if (result == TW_RESULT_OK)
        *made = plan;
    else
        tw_rt_arena_destroy(tw_rt_close_plan(build, plan));
    return result;
}

tw_result tw_rt_create_plan(tw_rt_build *build, const uint32_t *values, bool in_background,
                            tw_rt_plan **made) {
    tw_rt_plan *plan = NULL;
    tw_result result = create_one(build, values, in_background, NULL, &plan);
    if (plan && plan->packed->full_scales &&
        (plan->packed->stand_in || tw_packed_has_pieces(build->pack)))
        result = create_one(build, values, in_background, plan, &plan->lowered);
    if (result == TW_RESULT_OK)
        *made = plan;
    else if (plan)
        tw_rt_destroy_plan(build, plan);
    return result;
}

void tw_rt_destroy_plan(tw_rt_build *build, tw_rt_plan *plan) {
    if (plan->lowered)
        tw_rt_arena_destroy(tw_rt_close_plan(build, plan->lowered));
    tw_rt_arena_destroy(tw_rt_close_plan(build, plan));
}

tw_rt_arena *tw_rt_close_plan(tw_rt_build *build, tw_rt_plan *plan) {
    tw_rt_leave_forms(build, plan);
    if (plan->found)
        tw_packed_found_plan_free(plan->found);
    return plan->arena;
}
