// Image views. Each image keeps a short list of its own.
#include "runtime/resources/views.h"

#include <string.h>

typedef struct view_key {
    VkImageViewType type;
    VkImageSubresourceRange range;
} view_key;

typedef struct tw_rt_view {
    struct tw_rt_view *next;
    view_key key;
    VkImageView handle;
} tw_rt_view;

static VkImageView find(const tw_rt_backing *backing, view_key key) {
    for (const tw_rt_view *view = backing->views; view; view = view->next) {
        if (memcmp(&view->key, &key, sizeof key) == 0)
            return view->handle;
    }
    return VK_NULL_HANDLE;
}

static tw_result add(tw_rt_backing *backing, const tw_rt_resource *resource, view_key key) {
    if (find(backing, key))
        return TW_RESULT_OK;
    tw_rt_view *view;
    if (!TW_RT_NEW(backing->arena, view, 1))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    const tw_rt_rate_maps *maps = &backing->arena->device->rate_maps;
    const bool is_dynamic =
        resource->is_map && maps->kind == TW_PACKED_DENSITY_MAP && maps->on_device;
    const VkImageViewCreateInfo info = {
        VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .flags = is_dynamic ? VK_IMAGE_VIEW_CREATE_FRAGMENT_DENSITY_MAP_DYNAMIC_BIT_EXT : 0,
        .image = backing->image,
        .viewType = key.type,
        .format = (VkFormat)resource->format.format,
        .subresourceRange = key.range,
    };
    TW_RT_TRY(tw_rt_create(backing->arena, &info, resource->name, &view->handle));
    view->key = key;
    view->next = backing->views;
    backing->views = view;
    return TW_RESULT_OK;
}

VkImageViewType tw_rt_view_type(const tw_packed_resource *resource, const tw_part *part) {
    if (resource->type == TW_PACKED_IMAGE_3D)
        return VK_IMAGE_VIEW_TYPE_3D;
    if (resource->type == TW_PACKED_IMAGE_CUBE && part->layer_count == 6)
        return VK_IMAGE_VIEW_TYPE_CUBE;
    return part->layer_count > 1 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
}

static view_key attachment_key(const tw_rt_resource *resource, const tw_rt_backing *backing,
                               const tw_part *part) {
    return (view_key){part->layer_count > 1 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
                      tw_rt_range(resource, backing->extent, part)};
}

static view_key shader_key(const tw_rt_resource *resource, const tw_rt_backing *backing,
                           VkImageViewType type, const tw_part *part) {
    view_key key = {type, tw_rt_range(resource, backing->extent, part)};
    key.range.aspectMask = tw_rt_main_aspect(&resource->format);
    return key;
}

static view_key export_key(const tw_rt_plan *plan, uint32_t index, const tw_rt_backing *backing) {
    const tw_rt_resource *resource = &plan->resources[index];
    const tw_part whole = tw_rt_whole(plan, index);
    return shader_key(resource, backing, tw_rt_view_type(resource->packed, &whole), &whole);
}

static tw_result add_for_step(const tw_packed *pack, const tw_rt_plan *plan,
                              const tw_packed_step *step, uint32_t index, tw_rt_backing *backing) {
    const tw_rt_resource *resource = &plan->resources[index];
    for (uint32_t i = 0; i < step->attachments.count; i++) {
        const tw_part *part = &TW_PACKED_AT(pack, attachments, step->attachments)[i].part;
        if (part->resource == index)
            TW_RT_TRY(add(backing, resource, attachment_key(resource, backing, part)));
    }
    for (uint32_t p = 0; p < step->passes.count; p++) {
        const tw_packed_pass *pass = TW_PACKED_AT(pack, passes, step->passes) + p;
        for (uint32_t i = 0; i < pass->bindings.count; i++) {
            const tw_packed_binding *binding = TW_PACKED_AT(pack, bindings, pass->bindings) + i;
            if (binding->kind == TW_PACKED_BINDING_CONSTANT)
                continue;
            const tw_part *part = &TW_PACKED_AT(pack, uses, pass->uses)[binding->use].part;
            if (part->resource == index)
                TW_RT_TRY(
                    add(backing, resource,
                        shader_key(resource, backing, (VkImageViewType)binding->view_type, part)));
        }
    }
    return TW_RESULT_OK;
}

tw_result tw_rt_create_views(const tw_rt_plan *plan, uint32_t index, tw_rt_backing *backing) {
    const tw_rt_resource *resource = &plan->resources[index];
    if (tw_rt_is_buffer(resource->packed))
        return TW_RESULT_OK;
    for (uint32_t i = 0; i < plan->packed->steps.count; i++)
        TW_RT_TRY(add_for_step(plan->tables, plan, plan->steps[i].packed, index, backing));
    for (uint32_t i = 0; resource->is_map && i < plan->packed->steps.count; i++) {
        const tw_packed_use *map = plan->steps[i].map;
        if (map && map->part.resource == index)
            TW_RT_TRY(add(backing, resource, attachment_key(resource, backing, &map->part)));
    }
    if (tw_rt_is_lasting(resource->packed) &&
        resource->usage & (VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT))
        TW_RT_TRY(add(backing, resource, export_key(plan, index, backing)));
    return TW_RESULT_OK;
}

VkImageView tw_rt_attachment_view(const tw_graph *graph, const tw_part *part) {
    const tw_rt_backing *backing = graph->placements[part->resource].backing;
    const tw_rt_resource *resource = &graph->plan->resources[part->resource];
    return backing ? find(backing, attachment_key(resource, backing, part)) : VK_NULL_HANDLE;
}

VkImageView tw_rt_binding_view(const tw_graph *graph, const tw_packed_binding *binding,
                               const tw_part *part) {
    const tw_rt_backing *backing = graph->placements[part->resource].backing;
    const tw_rt_resource *resource = &graph->plan->resources[part->resource];
    return backing ? find(backing,
                          shader_key(resource, backing, (VkImageViewType)binding->view_type, part))
                   : VK_NULL_HANDLE;
}

VkImageView tw_rt_export_view(const tw_graph *graph, uint32_t resource) {
    const tw_rt_backing *backing = graph->placements[resource].backing;
    return backing ? find(backing, export_key(graph->plan, resource, backing)) : VK_NULL_HANDLE;
}
