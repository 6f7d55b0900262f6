// Choosing the format and usage of each of a plan's resources.
#include "runtime/resources/plan_resources.h"

#include "runtime/device/formats.h"
#include "runtime/resources/turning.h"
#include "runtime/state/graph.h"

static void set_format(const tw_rt_build *build, tw_rt_resource *resource,
                       tw_packed_format format) {
    resource->format = format;
    resource->features =
        tw_rt_format_features(&build->graph->device.adapter, (VkFormat)format.format);
}

// Shaders name a storage image's format, so they get the planned one whatever the screen has.
static bool keeps_its_format(const tw_rt_build *build, const tw_packed_resource *present) {
    return present->features & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT &&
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
    // A buffer that lasts across settings has the usage of all, even of those that are refused.
    VkFlags lacking = graph->device.GetBufferDeviceAddress ? 0 : TW_PACKED_ADDRESS_USAGE;
    if (!graph->device.acceleration_structures)
        lacking |= VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR;
    const VkFlags usage = (packed->usage | added) & ~lacking;
    return usage ? usage : storage;
}

static void settle_rate_map(const tw_rt_device *device, tw_rt_resource *image) {
    const tw_packed_resource *packed = image->packed;
    image->is_map = tw_rt_uses_rate_map(&device->rate_maps, packed);
    if (image->is_map || !(packed->usage & TW_PACKED_RATE_MAP_USAGE))
        return;
    image->usage = (image->usage & ~TW_PACKED_RATE_MAP_USAGE) | tw_rt_least_usage(packed);
    image->is_optional =
        packed->role == TW_PACKED_ROLE_IMPORTED && !(packed->usage & ~TW_PACKED_RATE_MAP_USAGE);
}

static tw_result prepare_resource(const tw_rt_build *build, const tw_rt_plan *plan,
                                  const tw_packed_resource *packed, tw_rt_resource *resource) {
    const tw_rt_device *device = &build->graph->device;
    resource->packed = packed;
    resource->name = tw_rt_resource_name(build->pack, packed->name);
    resource->usage = usage_of(build->graph, packed);
    resource->rule = tw_packed_rule_of(build->pack, &packed->size);
    if (resource->rule && tw_rt_is_buffer(packed))
        resource->bounds = &build->bounds[packed->declared];
    // Its contents move to a larger buffer.
    if (tw_rt_is_buffer(packed) && tw_rt_is_lasting(packed) && tw_rt_is_resizable(resource))
        resource->usage |= VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    if (tw_rt_is_buffer(packed))
        return TW_RESULT_OK;
    settle_rate_map(device, resource);
    if (plan->refused) {
        set_format(build, resource, *TW_PACKED_AT(build->pack, formats, packed->formats));
        return TW_RESULT_OK;
    }
    if ((packed->role == TW_PACKED_ROLE_PRESENT || packed->like_screen) &&
        !keeps_its_format(build, packed))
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
        TW_PACKED_AT(plan->tables, attachments, step->attachments);
    for (uint32_t s = 0; s < step->subpasses.count; s++) {
        const tw_packed_subpass *subpass =
            TW_PACKED_AT(plan->tables, subpasses, step->subpasses) + s;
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

tw_result tw_rt_prepare_resources(const tw_rt_build *build, tw_rt_plan *plan) {
    const tw_packed_plan *packed = plan->packed;
    plan->present = TW_PACKED_NONE;
    if (!TW_RT_NEW(plan->arena, plan->lasting, packed->resources.count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; i < packed->resources.count; i++) {
        const tw_packed_resource *resource =
            TW_PACKED_AT(plan->tables, resources, packed->resources) + i;
        TW_RT_TRY(prepare_resource(build, plan, resource, &plan->resources[i]));
        if (resource->role == TW_PACKED_ROLE_PRESENT) {
            plan->present = i;
            plan->converts = keeps_its_format(build, resource);
        }
        if (tw_rt_is_lasting(resource))
            plan->lasting[plan->lasting_count++] = i;
        plan->has_imports |= resource->role == TW_PACKED_ROLE_IMPORTED;
    }
    const tw_packed_step *steps = TW_PACKED_AT(plan->tables, steps, packed->steps);
    for (uint32_t i = 0; i < packed->steps.count; i++)
        match_resolves(build, plan, &steps[i], true);
    for (uint32_t i = 0; i < packed->steps.count; i++)
        match_resolves(build, plan, &steps[i], false);
    tw_rt_find_what_turns(build, plan);
    return TW_RESULT_OK;
}

VkFlags tw_rt_import_usage(const tw_rt_build *build, uint32_t name) {
    VkFlags usage = 0;
    for (uint32_t i = 0; i < build->resource_count; i++) {
        if (build->resources[i].packed->name == name)
            usage |= build->resources[i].usage;
    }
    return usage;
}

// A barrier between the application's own layouts is left out while the import is unbound.
static void mark_commands(const tw_packed *pack, const tw_rt_plan *plan, tw_packed_range commands) {
    for (uint32_t i = 0; i < commands.count; i++) {
        const tw_packed_command *command = TW_PACKED_AT(pack, commands, commands) + i;
        plan->resources[command->part.resource].is_used |=
            command->kind != TW_PACKED_BARRIER ||
            command->old_layout != TW_PACKED_LAYOUT_OF_APPLICATION ||
            command->new_layout != TW_PACKED_LAYOUT_OF_APPLICATION;
    }
}

void tw_rt_find_used_resources(const tw_rt_build *build, const tw_rt_plan *plan) {
    const tw_packed *pack = plan->tables;
    for (uint32_t s = 0; s < plan->packed->steps.count; s++) {
        const tw_packed_step *step = plan->steps[s].packed;
        mark_commands(pack, plan, step->synchronization[build->graph->store_support].commands);
        for (uint32_t i = 0; i < step->attachments.count; i++)
            plan->resources[TW_PACKED_AT(pack, attachments, step->attachments)[i].part.resource]
                .is_used = true;
        for (uint32_t p = 0; p < step->passes.count; p++) {
            const tw_packed_range uses = TW_PACKED_AT(pack, passes, step->passes)[p].uses;
            for (uint32_t i = 0; i < uses.count; i++) {
                const uint32_t resource = TW_PACKED_AT(pack, uses, uses)[i].part.resource;
                if (resource != TW_PACKED_NONE)
                    plan->resources[resource].is_used = true;
            }
        }
    }
    mark_commands(pack, plan, plan->packed->end[build->graph->store_support]);
    for (uint32_t i = 0; i < plan->packed->resources.count; i++)
        plan->resources[i].is_used &= !plan->resources[i].is_optional;
}
