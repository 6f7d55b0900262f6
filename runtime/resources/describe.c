// Describing resources and their uses to the application.
#include "runtime/resources/describe.h"

#include "runtime/resources/plan_resources.h"
#include "runtime/resources/sizes.h"
#include "runtime/resources/turning.h"
#include "runtime/resources/views.h"

static bool is_restarted(const tw_graph *graph, uint32_t resource) {
    const tw_packed_resource *packed = graph->plan->resources[resource].packed;
    const bool is_history = packed->role == TW_PACKED_ROLE_HISTORY;
    return packed->role != TW_PACKED_ROLE_CONSTANT &&
           graph->placements[is_history ? packed->partner : resource].needs_fill;
}

static VkDeviceAddress address_of(const tw_graph *graph, uint32_t resource) {
    const tw_rt_device *device = &graph->device;
    const tw_rt_backing *backing = graph->placements[resource].backing;
    if (!backing || !backing->buffer || !tw_rt_has_address(&graph->plan->resources[resource]))
        return 0;
    const VkBufferDeviceAddressInfo info = {VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                            .buffer = backing->buffer};
    return device->GetBufferDeviceAddress(device->handle, &info) + backing->offset;
}

static tw_resource_info describe_part(const tw_graph *graph, const tw_part *part) {
    static const tw_resource_origin origins[] = {
        [TW_PACKED_ROLE_TEMPORARY] = TW_ORIGIN_TEMPORARY,
        [TW_PACKED_ROLE_PRESENT] = TW_ORIGIN_PRESENT,
        [TW_PACKED_ROLE_IMPORTED] = TW_ORIGIN_IMPORTED,
        [TW_PACKED_ROLE_EXPORTED] = TW_ORIGIN_EXPORTED,
        [TW_PACKED_ROLE_PERSISTENT] = TW_ORIGIN_PERSISTENT,
        [TW_PACKED_ROLE_HISTORY] = TW_ORIGIN_HISTORY,
        [TW_PACKED_ROLE_PREVIOUS] = TW_ORIGIN_HISTORY,
        [TW_PACKED_ROLE_CONSTANT] = TW_ORIGIN_FALLBACK,
    };
    const tw_rt_resource *resource = &graph->plan->resources[part->resource];
    const tw_packed_resource *packed = resource->packed;
    const tw_rt_placement *placement = &graph->placements[part->resource];
    tw_resource_info info = {
        .name = resource->name,
        .id = graph->plan->tables->resource_names.items[packed->declared].id,
        .origin = origins[packed->role],
        .read_back = packed->exported == TW_PACKED_EXPORT_HOST,
        .restarted = is_restarted(graph, part->resource),
        .usage = resource->usage,
        .buffer_bytes =
            tw_rt_is_buffer(packed) ? tw_rt_buffer_bytes(resource, placement->extent) : 0,
        .resizable = tw_rt_is_resizable(resource),
        .concurrent = graph->build->bounds[packed->declared].is_async,
    };
    if (placement->backing) {
        info.image = placement->backing->image;
        info.buffer = placement->backing->buffer;
        info.buffer_offset = placement->backing->offset;
        info.acceleration_structure = placement->backing->structure;
    }
    if (resource->is_map)
        info.rate_tile = graph->device.rate_maps.tile;
    if (packed->level) {
        info.structure_level =
            packed->level == TW_PACKED_LEVEL_TOP ? TW_STRUCTURE_TOP : TW_STRUCTURE_BOTTOM;
        info.buffer_bytes = 0;
    }
    if (!tw_rt_is_buffer(packed)) {
        info.format = (VkFormat)resource->format.format;
        info.view_type = tw_rt_view_type(packed, part);
        info.samples = (VkSampleCountFlagBits)packed->samples;
        const VkExtent3D extent = placement->backing && tw_rt_is_lasting(packed)
                                      ? placement->backing->extent
                                      : placement->extent;
        info.range = tw_rt_range(resource, extent, part);
        info.extent = tw_rt_mip_extent(extent, part->mip);
        info.used_extent = (VkExtent2D){info.extent.width, info.extent.height};
        info.quarter_turns = tw_rt_quarter_turns(graph->targets, resource);
    } else if (resource->rule && !info.resizable) {
        info.extent = placement->extent;
    }
    return info;
}

// A guest is a temporary of its own name, in its host's image.
static tw_resource_info describe_used(const tw_graph *graph, const tw_packed_use *use) {
    tw_resource_info info = describe_part(graph, &use->part);
    if (use->guest) {
        info.name = tw_rt_resource_name(graph->build->pack, use->guest - 1);
        info.id = graph->build->pack->resource_names.items[use->guest - 1].id;
        info.origin = TW_ORIGIN_TEMPORARY;
        info.read_back = info.restarted = false;
    }
    return info;
}

static const tw_packed_use *find_guest(const tw_rt_plan *plan, uint32_t name) {
    for (uint32_t p = 0; p < plan->pass_count; p++) {
        const tw_packed_range range = plan->passes[p].packed->uses;
        for (uint32_t i = 0; i < range.count; i++) {
            const tw_packed_use *use = TW_PACKED_AT(plan->tables, uses, range) + i;
            if (use->guest == name + 1 && use->part.resource != TW_PACKED_NONE)
                return use;
        }
    }
    return NULL;
}

tw_result tw_rt_write_resource_info(const tw_graph *graph, tw_resource_info *theirs,
                                    const tw_resource_info *info) {
    return tw_rt_write_struct(tw_rt_host_of(graph), theirs, info, sizeof *info, "tw_resource_info");
}

uint32_t tw_rt_find_resource(const tw_rt_plan *plan, uint32_t name) {
    uint32_t found = TW_PACKED_NONE;
    for (uint32_t i = 0; i < plan->packed->resources.count; i++) {
        const tw_packed_resource *packed = plan->resources[i].packed;
        if (packed->declared == name && packed->resolved && packed->exported)
            return i;
        if (packed->name == name)
            found = i;
    }
    return found;
}

// The application's image, whether or not the plan draws an intermediate image for it.
static void describe_screen(const tw_graph *graph, tw_resource_info *info) {
    const tw_output_desc *output = &graph->targets->output;
    info->format = output->format;
    info->extent = (VkExtent3D){output->extent.width, output->extent.height, 1};
    info->used_extent = output->extent;
    info->quarter_turns = graph->targets->turn.quarters;
    info->layout = output->final_layout;
    info->usage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    if (graph->plan->converts)
        info->usage &= ~(VkFlags)VK_IMAGE_USAGE_STORAGE_BIT;
    if (graph->frame.has_intermediate)
        info->image = graph->screen;
}

tw_result tw_graph_resource(const tw_graph *graph, tw_resource_id resource,
                            tw_resource_info *info) {
    TW_RT_NEED(graph);
    const tw_rt_build *build = graph->build;
    uint32_t name;
    TW_RT_TRY(tw_rt_require_id(tw_rt_host_of(graph), build->public_pack, TW_ID_RESOURCE, resource,
                               &name));
    const uint32_t index = tw_rt_find_resource(graph->plan, name);
    if (index == TW_PACKED_NONE) {
        const tw_packed_use *guest = find_guest(graph->plan, name);
        if (!guest)
            return TW_RESULT_NOT_IN_PLAN;
        const tw_resource_info ours = describe_used(graph, guest);
        return tw_rt_write_resource_info(graph, info, &ours);
    }
    const tw_part whole = tw_rt_whole(graph->plan, index);
    tw_resource_info ours = describe_part(graph, &whole);
    ours.layout = (VkImageLayout)graph->plan->resources[index].packed->resting_layout;
    // An import that is about to be bound anew may have been destroyed.
    ours.address = ours.origin == TW_ORIGIN_IMPORTED ? 0 : address_of(graph, index);
    if (ours.origin == TW_ORIGIN_PRESENT || ours.origin == TW_ORIGIN_IMPORTED) {
        ours.layout = build->imports[name].final_layout;
        ours.usage = tw_rt_import_usage(build, name);
        if (ours.origin == TW_ORIGIN_PRESENT)
            describe_screen(graph, &ours);
    } else if (ours.origin != TW_ORIGIN_TEMPORARY) {
        ours.view = tw_rt_export_view(graph, index);
    }
    return tw_rt_write_resource_info(graph, info, &ours);
}

static tw_resource_list list_of(uint32_t kind) {
    static const tw_resource_list lists[] = {
        [TW_PACKED_USE_COLOR] = TW_LISTED_COLOR,
        [TW_PACKED_USE_DEPTH] = TW_LISTED_DEPTH,
        [TW_PACKED_USE_DEPTH_TEST] = TW_LISTED_DEPTH_TEST,
        [TW_PACKED_USE_READ] = TW_LISTED_READ,
        [TW_PACKED_USE_SAMPLE] = TW_LISTED_SAMPLE,
        [TW_PACKED_USE_STORAGE_READ] = TW_LISTED_STORAGE_READ,
        [TW_PACKED_USE_STORAGE_WRITE] = TW_LISTED_STORAGE_WRITE,
        [TW_PACKED_USE_INDIRECT] = TW_LISTED_INDIRECT,
        [TW_PACKED_USE_VERTICES] = TW_LISTED_VERTICES,
        [TW_PACKED_USE_INDICES] = TW_LISTED_INDICES,
        [TW_PACKED_USE_UNIFORMS] = TW_LISTED_UNIFORMS,
        [TW_PACKED_USE_COPY_FROM] = TW_LISTED_COPY_FROM,
        [TW_PACKED_USE_COPY_TO] = TW_LISTED_COPY_TO,
        [TW_PACKED_USE_RESOLVE] = TW_LISTED_RESOLVE,
        [TW_PACKED_USE_BUILD_FROM] = TW_LISTED_BUILD_FROM,
        [TW_PACKED_USE_SCRATCH] = TW_LISTED_SCRATCH,
        [TW_PACKED_USE_BUILD] = TW_LISTED_BUILD,
        [TW_PACKED_USE_TRACE] = TW_LISTED_TRACE,
        [TW_PACKED_USE_SHADING_RATE] = TW_LISTED_SHADING_RATE,
        [TW_PACKED_USE_DENSITY_MAP] = TW_LISTED_DENSITY_MAP,
    };
    return lists[kind];
}

tw_resource_info tw_rt_describe_use(const tw_graph *graph, const tw_packed_pass *pass,
                                    const tw_packed_use *use) {
    const tw_packed *pack = graph->plan->tables;
    tw_resource_info info = {.origin = TW_ORIGIN_FALLBACK};
    if (use->part.resource != TW_PACKED_NONE) {
        info = describe_used(graph, use);
        info.address = address_of(graph, use->part.resource);
    }
    if (use->name || !info.name)
        info.name = tw_packed_text(pack, use->name);
    info.listed = use->was_sampled ? TW_LISTED_SAMPLE : list_of(use->kind);
    if (!info.image)
        return info;
    const uint32_t step = graph->plan->pass_by_name[pass->name]->info.step;
    info.layout = tw_rt_layout_of(&graph->plan->resources[use->part.resource],
                                  tw_rt_layout_of_use(graph->plan->steps[step].whole, use));
    if (use->binding != TW_PACKED_NONE) {
        const tw_packed_binding *binding =
            TW_PACKED_AT(pack, bindings, pass->bindings) + use->binding;
        info.view = tw_rt_binding_view(graph, binding, &use->part);
        info.view_type = (VkImageViewType)binding->view_type;
    } else if (use->attachment != TW_PACKED_NONE) {
        info.view = tw_rt_attachment_view(graph, &use->part);
        info.view_type =
            use->part.layer_count > 1 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
    }
    return info;
}

// An image that is handed on within a fused shader has no handles.
static tw_resource_info describe_member_use(const tw_graph *graph, const tw_rt_pass *member,
                                            uint32_t index) {
    const tw_packed *pack = graph->plan->tables;
    const tw_packed_member_use *use =
        TW_PACKED_AT(pack, member_uses, member->packed->member_uses) + index;
    const tw_packed_pass *carrier = tw_rt_drawing_pass(member)->packed;
    if (use->use != TW_PACKED_NONE)
        return tw_rt_describe_use(graph, carrier,
                                  TW_PACKED_AT(pack, uses, carrier->uses) + use->use);
    const VkExtent2D extent = member->subpass
                                  ? member->info.extent
                                  : (VkExtent2D){member->covered.width, member->covered.height};
    const uint32_t layers = member->subpass ? member->info.view_count : 1;
    return (tw_resource_info){
        .name = tw_packed_text(pack, use->name),
        .id = pack->resource_names.items[use->resource_name].id,
        .origin = TW_ORIGIN_TEMPORARY,
        .listed = list_of(use->kind),
        .format = (VkFormat)use->format,
        .view_type = layers > 1 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .range = {VK_IMAGE_ASPECT_COLOR_BIT, use->mip, 1, use->layer, layers},
        .extent = {extent.width, extent.height, 1},
        .used_extent = extent,
    };
}

tw_result tw_pass_use(const tw_pass_context *context, uint32_t index, tw_resource_info *info) {
    TW_RT_NEED(context);
    const tw_graph *graph = context->graph;
    const tw_packed_pass *pass = ((const tw_rt_pass *)context->pass)->packed;
    if (index >= context->pass->use_count)
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_NO_SUCH_USE, context->pass->name, index);
    tw_resource_info ours =
        pass->fusion
            ? describe_member_use(graph, (const tw_rt_pass *)context->pass, index)
            : tw_rt_describe_use(graph, pass,
                                 TW_PACKED_AT(graph->plan->tables, uses, pass->uses) + index);
    if (ours.quarter_turns && pass->action == TW_PACKED_ACTION_FULLSCREEN) {
        ours.used_extent = context->pass->extent;
        ours.extent = (VkExtent3D){ours.used_extent.width, ours.used_extent.height, 1};
        ours.quarter_turns = 0;
    }
    return tw_rt_write_resource_info(graph, info, &ours);
}

tw_result tw_pass_find_use(const tw_pass_context *context, const char *name,
                           tw_resource_info *info) {
    TW_RT_NEED(context);
    const tw_packed *pack = context->graph->plan->tables;
    const tw_packed_pass *pass = ((const tw_rt_pass *)context->pass)->packed;
    const uint32_t id = tw_id(name);
    for (uint32_t i = 0; i < context->pass->use_count; i++) {
        if (id == (pass->fusion ? TW_PACKED_AT(pack, member_uses, pass->member_uses)[i].id
                                : TW_PACKED_AT(pack, uses, pass->uses)[i].id))
            return tw_pass_use(context, i, info);
    }
    return tw_rt_fail(tw_rt_host_of(context->graph), TW_RT_UNKNOWN_USE, context->pass->name,
                      name ? name : "");
}
