// Preparing a pack's plans, passes and pipelines, in the order that they need each other.
#include "runtime/build.h"

#include "runtime/pipelines/forms.h"
#include "runtime/pipelines/layouts.h"
#include "runtime/pipelines/pass_sets.h"
#include "runtime/pipelines/passes.h"
#include "runtime/pipelines/pipelines.h"
#include "runtime/pipelines/prepare_blits.h"
#include "runtime/pipelines/render_pass.h"
#include "runtime/record/clears.h"
#include "runtime/record/commands.h"
#include "runtime/record/poison.h"
#include "runtime/record/rendering.h"
#include "runtime/record/timestamps.h"
#include "runtime/resources/gates.h"
#include "runtime/resources/given_sizes.h"
#include "runtime/resources/imports.h"
#include "runtime/resources/plan_resources.h"
#include "runtime/resources/sizes.h"
#include "runtime/resources/turning.h"
#include "runtime/settings.h"
#include "runtime/values.h"

// The stages that the first barrier on the present image among `commands` holds back; or 0.
static VkPipelineStageFlags present_stages(const tw_rt_build *build, const tw_rt_plan *plan,
                                           tw_packed_range commands) {
    for (uint32_t i = 0; i < commands.count; i++) {
        const tw_packed_command *command = TW_PACKED_AT(build->pack, commands, commands) + i;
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
        const VkPipelineStageFlags stages = present_stages(build, plan, synchronization->commands);
        if (stages) {
            plan->first_present_step = i;
            plan->present_wait_stages = stages;
            return;
        }
    }
}

static tw_result prepare_attachments(tw_rt_build *build, const tw_rt_plan *plan, tw_rt_step *step) {
    const tw_packed_range range = step->packed->attachments;
    if (!TW_RT_NEW(build->arena, step->clears, range.count) ||
        !TW_RT_NEW(build->arena, step->views, range.count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; i < range.count; i++) {
        const tw_packed_attachment *attachment = TW_PACKED_AT(build->pack, attachments, range) + i;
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
    const tw_packed *pack = build->pack;
    tw_rt_step *step = &plan->steps[index];
    step->packed = TW_PACKED_AT(pack, steps, plan->packed->steps) + index;
    step->info.name = tw_rt_pass_name(pack, TW_PACKED_AT(pack, passes, step->packed->passes)->name);
    step->is_switchable = tw_rt_is_switchable(pack, step->packed);
    step->clears_storage = tw_rt_clears_storage(pack, step->packed);
    VkRenderPass render_pass_class = VK_NULL_HANDLE;
    if (step->packed->kind == TW_PACKED_STEP_RASTER) {
        TW_RT_TRY(prepare_attachments(build, plan, step));
        if (tw_rt_needs_render_pass(build, step->packed))
            TW_RT_TRY(tw_rt_create_render_pass(build, plan, step, &render_pass_class));
    }
    TW_RT_TRY(tw_rt_prepare_passes(build, plan, index, render_pass_class));
    if (step->packed->kind == TW_PACKED_STEP_RASTER && !step->render_pass)
        TW_RT_TRY(tw_rt_prepare_renderings(build, step));
    return tw_rt_prepare_kept_barriers(
        build, plan, step->packed->synchronization[build->graph->store_support].commands,
        &step->opening);
}

static tw_result prepare_plan(tw_rt_build *build, uint32_t index) {
    tw_rt_plan *plan = &build->plans[index];
    plan->packed = &build->pack->plans.items[index];
    plan->resources = build->resources + plan->packed->resources.first;
    plan->steps = build->steps + plan->packed->steps.first;
    plan->refused = build->fit.refusals[index] != TW_RESULT_OK;
    TW_RT_TRY(tw_rt_prepare_resources(build, plan));
    if (plan->refused ||
        (build->graph->desc.flags & TW_GRAPH_ONE_PLAN && plan != tw_rt_wanted_plan(build)))
        return TW_RESULT_OK;

    plan->prepared = true;
    if (!TW_RT_NEW(build->arena, plan->pass_by_name, build->pack->pass_names.count) ||
        !TW_RT_NEW(build->arena, plan->recordings, (size_t)plan->packed->steps.count + 1))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; i < plan->packed->steps.count; i++)
        TW_RT_TRY(prepare_step(build, plan, i));
    find_present_step(build, plan);
    tw_rt_find_used_resources(build, plan);
    build->most_steps = tw_rt_max(build->most_steps, plan->packed->steps.count);
    return tw_rt_prepare_kept_barriers(build, plan, plan->packed->end[build->graph->store_support],
                                       &plan->closing);
}

static tw_result fill_build(tw_rt_build *build, const tw_rt_build *old, const char *options) {
    const tw_packed *pack = build->pack;
    if (!TW_RT_NEW(build->arena, build->plans, pack->plans.count) ||
        !TW_RT_NEW(build->arena, build->resources, pack->resources.count) ||
        !TW_RT_NEW(build->arena, build->steps, pack->steps.count) ||
        !TW_RT_NEW(build->arena, build->passes, pack->passes.count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    TW_RT_TRY(tw_rt_start_settings(build, old, options));
    TW_RT_TRY(tw_rt_start_values(build, old));
    for (uint32_t i = 0; i < pack->plans.count; i++)
        TW_RT_TRY(prepare_plan(build, i));
    TW_RT_TRY(tw_rt_prepare_transfers(build));
    TW_RT_TRY(tw_rt_start_given_sizes(build, old));
    if (old)
        tw_rt_carry_imports(build, old);
    TW_RT_TRY(tw_rt_create_pass_sets(build));
    TW_RT_TRY(tw_rt_find_forms(build));
    TW_RT_TRY(tw_rt_create_timestamps(build));
    TW_RT_TRY(tw_rt_prepare_shaders(build));
    return tw_rt_start_pipelines(build, old);
}

tw_result tw_rt_create_build(tw_graph *graph, const tw_pack *pack, const tw_output_desc *output,
                             const tw_rt_build *old, const char *options, tw_rt_build **made) {
    tw_rt_arena *arena = tw_rt_arena_create(&graph->device, graph->submitted);
    tw_rt_build *build = NULL;
    if (!arena || !TW_RT_NEW(arena, build, 1)) {
        tw_rt_arena_destroy(arena);
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    }
    build->graph = graph;
    build->arena = arena;
    build->public_pack = pack;
    build->pack = build->decoder.pack = &pack->tables;
    build->output_format = output->format;
    build->turn = tw_rt_turn_of(output);
    build->side_for_mips = tw_rt_side_for_mips(build->pack, NULL);

    const tw_result result = fill_build(build, old, options);
    if (result == TW_RESULT_OK)
        *made = build;
    else
        tw_rt_arena_destroy(tw_rt_close_build(build));
    return result;
}

tw_rt_arena *tw_rt_close_build(tw_rt_build *build) {
    tw_packed_decoder_free(&build->decoder);
    return build->arena;
}
