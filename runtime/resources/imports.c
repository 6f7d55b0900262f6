// The application's images and buffers: the present image and `import: keep` resources.
#include "runtime/resources/imports.h"

#include "runtime/resources/sizes.h"
#include "runtime/resources/views.h"

// Points a resource of the current plan at an image, making its views the first time.
static tw_result bind_image(tw_graph *graph, uint32_t resource, VkImage image) {
    tw_rt_placement *placement = &graph->placements[resource];
    tw_rt_backing *backing = placement->bound;
    while (backing && backing->image != image)
        backing = backing->next;
    if (!backing) {
        tw_rt_arena *arena = graph->targets->bindings_arena;
        if (!TW_RT_NEW(arena, backing, 1))
            return TW_RESULT_OUT_OF_HOST_MEMORY;
        *backing = (tw_rt_backing){.arena = arena, .image = image, .next = placement->bound};
        TW_RT_TRY(tw_rt_create_views(graph->build, graph->plan, resource, backing));
        placement->bound = backing;
    }
    backing->extent = placement->extent;
    placement->backing = backing;
    return TW_RESULT_OK;
}

static tw_result bind_import(tw_graph *graph, uint32_t resource, const tw_import_desc *desc) {
    tw_rt_placement *placement = &graph->placements[resource];
    const bool is_buffer = tw_rt_is_buffer(graph->plan->resources[resource].packed);
    if (is_buffer ? !desc->buffer : !desc->image) {
        placement->backing = NULL;
        return TW_RESULT_OK;
    }
    if (!is_buffer)
        return bind_image(graph, resource, desc->image);
    if (!placement->bound && !TW_RT_NEW(graph->targets->bindings_arena, placement->bound, 1))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    placement->backing = placement->bound;
    placement->backing->buffer = desc->buffer;
    placement->backing->offset = desc->offset;
    return TW_RESULT_OK;
}

tw_result tw_rt_bind_imports(tw_graph *graph) {
    tw_rt_targets *targets = graph->targets;
    if (!targets->bindings_arena)
        targets->bindings_arena = tw_rt_arena_create(&graph->device, graph->submitted);
    if (!targets->bindings_arena)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    graph->imports_bound = true;
    const tw_rt_plan *plan = graph->plan;
    graph->screen = VK_NULL_HANDLE;
    if (plan->present != TW_PACKED_NONE && !graph->frame.has_intermediate)
        graph->placements[plan->present].backing = NULL;
    for (uint32_t i = 0; plan->has_imports && i < plan->packed->resources.count; i++) {
        const tw_packed_resource *packed = plan->resources[i].packed;
        if (packed->role != TW_PACKED_ROLE_IMPORTED)
            continue;
        TW_RT_TRY(bind_import(graph, i, &graph->build->imports[packed->name]));
        graph->imports_bound &= graph->placements[i].backing != NULL;
    }
    return TW_RESULT_OK;
}

tw_result tw_graph_bind_present(tw_graph *graph, VkImage image) {
    TW_RT_NEED(graph);
    if (!graph->in_frame)
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_NO_FRAME, "tw_graph_bind_present");
    if (graph->plan->present == TW_PACKED_NONE)
        return TW_RESULT_OK;
    if (!image)
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_BAD_ARGUMENT, "the present image is null");
    if (!graph->frame.has_intermediate)
        return bind_image(graph, graph->plan->present, image);
    graph->screen = image;
    return TW_RESULT_OK;
}

static tw_result check_import(const tw_graph *graph, uint32_t name, const tw_import_desc *desc) {
    const tw_rt_host *host = tw_rt_host_of(graph);
    const tw_packed *pack = graph->build->pack;
    const char *text = tw_rt_resource_name(pack, name);
    for (uint32_t i = 0; i < pack->resources.count; i++) {
        const tw_packed_resource *packed = &pack->resources.items[i];
        if (packed->name != name)
            continue;
        if (packed->role != TW_PACKED_ROLE_IMPORTED)
            return tw_rt_fail(host, TW_RT_NOT_IMPORTED, text);
        if (tw_rt_is_buffer(packed))
            return desc->buffer ? TW_RESULT_OK
                                : tw_rt_fail(host, TW_RT_BAD_IMPORT, text, "a buffer");
        if (!desc->image || desc->final_layout == VK_IMAGE_LAYOUT_UNDEFINED)
            return tw_rt_fail(host, TW_RT_BAD_IMPORT, text, "an image and its layout");
        break;
    }
    return TW_RESULT_OK;
}

tw_result tw_graph_import(tw_graph *graph, tw_resource_id resource, const tw_import_desc *desc) {
    TW_RT_NEED(graph);
    const tw_rt_host *host = tw_rt_host_of(graph);
    tw_import_desc ours;
    uint32_t name;
    TW_RT_TRY(tw_rt_read_struct(host, &ours, sizeof ours, desc, "tw_import_desc"));
    TW_RT_TRY(tw_rt_require_id(host, graph->build->public_pack, TW_ID_RESOURCE, resource, &name));
    if (ours.final_layout == VK_IMAGE_LAYOUT_UNDEFINED)
        ours.final_layout = ours.layout;
    TW_RT_TRY(check_import(graph, name, &ours));
    for (uint32_t i = 0; graph->in_frame && i < graph->plan->packed->resources.count; i++) {
        const tw_packed_resource *packed = graph->plan->resources[i].packed;
        if (packed->name == name && packed->role == TW_PACKED_ROLE_IMPORTED)
            TW_RT_TRY(bind_import(graph, i, &ours));
    }
    graph->build->imports[name] = ours;
    graph->build->changes_import_layouts |= ours.final_layout != ours.layout;
    return TW_RESULT_OK;
}

VkFlags tw_rt_import_usage(const tw_rt_build *build, uint32_t name) {
    VkFlags usage = 0;
    for (uint32_t i = 0; i < build->pack->resources.count; i++) {
        if (build->pack->resources.items[i].name == name)
            usage |= build->resources[i].usage;
    }
    return usage;
}

static const tw_rt_resource *find_import(const tw_rt_build *build, uint32_t name) {
    for (uint32_t i = 0; i < build->pack->resources.count; i++) {
        const tw_packed_resource *packed = &build->pack->resources.items[i];
        if (packed->name == name && packed->role == TW_PACKED_ROLE_IMPORTED)
            return &build->resources[i];
    }
    return NULL;
}

static VkExtent3D current_extent(const tw_rt_build *build, const tw_packed_size *size) {
    return tw_rt_extent_of(build, size, build->graph->targets->upright,
                           size->scale == TW_PACKED_NONE ? 1 : build->scales[size->scale].current);
}

static bool same_shape(const tw_rt_build *old, const tw_rt_resource *was, const tw_rt_build *build,
                       const tw_rt_resource *is) {
    const tw_packed_resource *a = was->packed, *b = is->packed;
    if (tw_rt_is_buffer(a) || tw_rt_is_buffer(b))
        return tw_packed_number(a->buffer_bytes) == tw_packed_number(b->buffer_bytes);
    return was->format.format == is->format.format && a->type == b->type &&
           a->samples == b->samples && a->mips == b->mips && a->layers == b->layers &&
           tw_rt_same_extent(current_extent(old, &a->size), current_extent(build, &b->size));
}

void tw_rt_carry_imports(tw_rt_build *build, const tw_rt_build *old) {
    build->changes_import_layouts = old->changes_import_layouts;
    for (uint32_t i = 0; i < old->pack->resource_names.count; i++) {
        const uint32_t name =
            tw_packed_find_resource_name(build->pack, old->pack->resource_names.items[i].id);
        const tw_rt_resource *was = find_import(old, i), *is = find_import(build, name);
        if (was && is && same_shape(old, was, build, is) &&
            !(tw_rt_import_usage(build, name) & ~tw_rt_import_usage(old, i)))
            build->imports[name] = old->imports[i];
    }
}
