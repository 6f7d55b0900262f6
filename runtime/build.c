#include "runtime/build.h"

#include "runtime/commands.h"
#include "runtime/pipelines.h"
#include "runtime/screen.h"
#include "runtime/targets.h"

#include <string.h>

static void set_format(const tw_rt_build *build, tw_rt_resource *resource,
                       tw_packed_format format) {
    resource->format = format;
    resource->features =
        tw_rt_format_features(&build->graph->device.adapter, (VkFormat)format.format);
}

// Shaders name a storage image's format, so they get the planned one whatever the screen has.
static bool keeps_its_format(const tw_rt_build *build, const tw_packed_resource *present) {
    return present->usage & VK_IMAGE_USAGE_STORAGE_BIT &&
           TW_PACKED_AT(build->pack, formats, present->formats)->format !=
               (uint32_t)build->output_format;
}

static tw_result take_output_format(const tw_rt_build *build, tw_rt_resource *resource) {
    const tw_rt_device *device = &build->graph->device;
    const VkFormatFeatureFlags lacking =
        resource->packed->features & ~VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT &
        ~tw_rt_format_features(&device->adapter, build->output_format);
    if (lacking)
        return tw_rt_fail(&device->host, TW_RT_NO_OUTPUT_FORMAT, (int)build->output_format, lacking,
                          resource->name);
    tw_packed_format format = *TW_PACKED_AT(build->pack, formats, resource->packed->formats);
    format.format = (uint32_t)build->output_format;
    set_format(build, resource, format);
    return TW_RESULT_OK;
}

static VkFlags usage_of(const tw_graph *graph, const tw_packed_resource *packed) {
    // These two bits are the same for buffers.
    VkFlags added = 0;
    // A callback may clear or copy storage, and storage has no compression left to lose.
    const VkFlags storage = tw_rt_is_buffer(packed) ? (VkFlags)VK_BUFFER_USAGE_STORAGE_BUFFER_BIT
                                                    : (VkFlags)VK_IMAGE_USAGE_STORAGE_BIT;
    if (packed->usage & storage && packed->role != TW_PACKED_ROLE_PRESENT &&
        packed->role != TW_PACKED_ROLE_IMPORTED)
        added |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if (graph->desc.flags & TW_GRAPH_POISON)
        added |= VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if (graph->desc.flags & TW_GRAPH_INSPECT || packed->exported != TW_PACKED_EXPORT_NONE ||
        packed->role == TW_PACKED_ROLE_PERSISTENT)
        added |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    if (added && !tw_rt_is_buffer(packed))
        return (packed->usage | added) & ~(VkFlags)VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT;
    return packed->usage | added;
}

static tw_result prepare_resource(const tw_rt_build *build, const tw_packed_resource *packed,
                                  tw_rt_resource *resource) {
    const tw_rt_device *device = &build->graph->device;
    resource->packed = packed;
    resource->name = tw_rt_resource_name(build->pack, packed->name);
    resource->usage = usage_of(build->graph, packed);
    if (tw_rt_is_buffer(packed))
        return TW_RESULT_OK;
    if (packed->role == TW_PACKED_ROLE_PRESENT && !keeps_its_format(build, packed))
        return take_output_format(build, resource);
    tw_packed_format format;
    TW_RT_TRY(tw_rt_choose_format(&device->host, build->pack, &device->adapter, packed, &format));
    set_format(build, resource, format);
    return TW_RESULT_OK;
}

// A resolve keeps the format, so a multisampled image takes that of an image that it resolves into
// (the swapchain's, say), and passes it on to its other targets.
static void match_resolve(const tw_rt_build *build, tw_rt_resource *source, tw_rt_resource *target,
                          bool toward_source) {
    const bool target_is_given = target->packed->role != TW_PACKED_ROLE_TEMPORARY;
    if (source->format.format == target->format.format || toward_source != target_is_given)
        return;
    if (toward_source)
        set_format(build, source, target->format);
    else
        set_format(build, target, source->format);
}

static void match_resolves(const tw_rt_build *build, const tw_rt_plan *plan,
                           const tw_packed_step *step, bool toward_source) {
    const tw_packed_attachment *attachments =
        TW_PACKED_AT(build->pack, attachments, step->attachments);
    for (uint32_t s = 0; s < step->subpasses.count; s++) {
        const tw_packed_subpass *subpass =
            TW_PACKED_AT(build->pack, subpasses, step->subpasses) + s;
        for (uint32_t i = 0; i <= subpass->color_count; i++) {
            const bool depth = i == subpass->color_count;
            const uint32_t from = (depth ? subpass->depth : subpass->colors[i]).attachment;
            const uint32_t to = (depth ? subpass->depth_resolve : subpass->resolves[i]).attachment;
            if (from != TW_PACKED_NONE && to != TW_PACKED_NONE)
                match_resolve(build, &plan->resources[attachments[from].part.resource],
                              &plan->resources[attachments[to].part.resource], toward_source);
        }
    }
}

static tw_result prepare_resources(const tw_rt_build *build, tw_rt_plan *plan) {
    const tw_packed_plan *packed = plan->packed;
    plan->present = TW_PACKED_NONE;
    if (!TW_RT_NEW(build->owner, plan->lasting, packed->resources.count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; i < packed->resources.count; i++) {
        const tw_packed_resource *resource =
            TW_PACKED_AT(build->pack, resources, packed->resources) + i;
        TW_RT_TRY(prepare_resource(build, resource, &plan->resources[i]));
        if (resource->role == TW_PACKED_ROLE_PRESENT) {
            plan->present = i;
            plan->converts = keeps_its_format(build, resource);
        }
        if (tw_rt_is_lasting(resource))
            plan->lasting[plan->lasting_count++] = i;
        plan->has_imports |= resource->role == TW_PACKED_ROLE_IMPORTED;
    }
    const tw_packed_step *steps = TW_PACKED_AT(build->pack, steps, packed->steps);
    for (uint32_t i = 0; i < packed->steps.count; i++)
        match_resolves(build, plan, &steps[i], true);
    for (uint32_t i = 0; i < packed->steps.count; i++)
        match_resolves(build, plan, &steps[i], false);
    tw_rt_find_what_turns(build, plan);
    return TW_RESULT_OK;
}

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
    if (!TW_RT_NEW(build->owner, step->clears, range.count) ||
        !TW_RT_NEW(build->owner, step->views, range.count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; i < range.count; i++) {
        const tw_packed_attachment *attachment = TW_PACKED_AT(build->pack, attachments, range) + i;
        const tw_rt_resource *resource = &plan->resources[attachment->part.resource];
        const bool poisoned = attachment->load == TW_PACKED_LOAD_DONT_CARE;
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
    VkRenderPass render_pass_class = VK_NULL_HANDLE;
    if (step->packed->kind == TW_PACKED_STEP_RASTER) {
        TW_RT_TRY(prepare_attachments(build, plan, step));
        if (tw_rt_needs_render_pass(build, step->packed))
            TW_RT_TRY(tw_rt_create_render_pass(build, plan, step, &render_pass_class));
    }
    TW_RT_TRY(tw_rt_prepare_passes(build, plan, index, render_pass_class));
    if (step->packed->kind == TW_PACKED_STEP_RASTER && !step->render_pass)
        TW_RT_TRY(tw_rt_prepare_renderings(build, plan, step));
    return tw_rt_prepare_kept_barriers(
        build, plan, step->packed->synchronization[build->graph->store_support].commands,
        &step->opening);
}

static tw_result prepare_plan(tw_rt_build *build, uint32_t index) {
    tw_rt_plan *plan = &build->plans[index];
    plan->packed = &build->pack->plans.items[index];
    plan->resources = build->resources + plan->packed->resources.first;
    plan->steps = build->steps + plan->packed->steps.first;
    TW_RT_TRY(prepare_resources(build, plan));
    if (build->graph->desc.flags & TW_GRAPH_ONE_PLAN && plan != tw_rt_wanted_plan(build))
        return TW_RESULT_OK;

    plan->prepared = true;
    if (!TW_RT_NEW(build->owner, plan->pass_by_name, build->pack->pass_names.count) ||
        !TW_RT_NEW(build->owner, plan->recordings, (size_t)plan->packed->steps.count + 1))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; i < plan->packed->steps.count; i++)
        TW_RT_TRY(prepare_step(build, plan, i));
    find_present_step(build, plan);
    build->most_steps = tw_rt_max(build->most_steps, plan->packed->steps.count);
    return tw_rt_prepare_kept_barriers(build, plan, plan->packed->end[build->graph->store_support],
                                       &plan->closing);
}

static tw_result create_timestamps(tw_rt_build *build) {
    const tw_graph *graph = build->graph;
    if (!(graph->desc.flags & TW_GRAPH_TIMESTAMPS) || build->most_steps == 0)
        return TW_RESULT_OK;
    const VkPhysicalDeviceProperties *properties = &graph->device.adapter.properties;
    if (!properties->limits.timestampComputeAndGraphics)
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_NO_FEATURE, properties->deviceName,
                          "timestampComputeAndGraphics");
    const VkQueryPoolCreateInfo info = {
        VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType = VK_QUERY_TYPE_TIMESTAMP,
        .queryCount = 2 * build->most_steps * (graph->desc.frames_in_flight + 1),
    };
    return tw_rt_create(build->owner, &info, "timestamps", &build->timestamps);
}

static tw_result fill_build(tw_rt_build *build, const tw_rt_build *old, const char *options) {
    const tw_packed *pack = build->pack;
    if (!TW_RT_NEW(build->owner, build->plans, pack->plans.count) ||
        !TW_RT_NEW(build->owner, build->resources, pack->resources.count) ||
        !TW_RT_NEW(build->owner, build->steps, pack->steps.count) ||
        !TW_RT_NEW(build->owner, build->passes, pack->passes.count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    TW_RT_TRY(tw_rt_start_settings(build, old, options));
    for (uint32_t i = 0; i < pack->plans.count; i++)
        TW_RT_TRY(prepare_plan(build, i));
    TW_RT_TRY(tw_rt_prepare_transfers(build));
    if (old)
        tw_rt_carry_imports(build, old);
    TW_RT_TRY(tw_rt_create_pass_sets(build));
    TW_RT_TRY(tw_rt_find_forms(build));
    TW_RT_TRY(create_timestamps(build));
    TW_RT_TRY(tw_rt_prepare_shaders(build));
    return tw_rt_start_pipelines(build, old);
}

tw_result tw_rt_create_build(tw_graph *graph, const tw_pack *pack, const tw_output_desc *output,
                             const tw_rt_build *old, const char *options, tw_rt_build **made) {
    tw_rt_owner *owner = tw_rt_owner_create(&graph->device, graph->submitted);
    tw_rt_build *build = NULL;
    if (!owner || !TW_RT_NEW(owner, build, 1)) {
        tw_rt_owner_destroy(owner);
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    }
    build->graph = graph;
    build->owner = owner;
    build->public_pack = pack;
    build->pack = build->decoder.pack = &pack->tables;
    build->output_format = output->format;
    build->turn = tw_rt_turn_of(output);
    build->side_for_mips = tw_rt_side_for_mips(build->pack, NULL);

    const tw_result result = fill_build(build, old, options);
    if (result == TW_RESULT_OK)
        *made = build;
    else
        tw_rt_owner_destroy(tw_rt_close_build(build));
    return result;
}

tw_rt_owner *tw_rt_close_build(tw_rt_build *build) {
    tw_packed_decoder_free(&build->decoder);
    return build->owner;
}
