// The application's images and buffers: the present image and `import: keep` resources.
#include "runtime/resources/imports.h"

#include "runtime/resources/backings.h"
#include "runtime/resources/given_sizes.h"
#include "runtime/resources/lasting.h"
#include "runtime/resources/plan_resources.h"
#include "runtime/resources/scales.h"
#include "runtime/resources/sizes.h"
#include "runtime/resources/views.h"
#include "runtime/state/calls.h"

// Points a resource of the current plan at an image, making its views the first time.
static tw_result bind_image(tw_graph *graph, uint32_t resource, VkImage image) {
    tw_rt_placement *placement = &graph->placements[resource];
    tw_rt_backing *backing = placement->bound;
    while (backing &&
           (backing->image != image || !tw_rt_same_extent(backing->extent, placement->extent)))
        backing = backing->next;
    if (!backing) {
        tw_rt_arena *arena = graph->plan->targets->bindings_arena;
        if (!TW_RT_NEW(arena, backing, 1))
            return TW_RESULT_OUT_OF_HOST_MEMORY;
        *backing = (tw_rt_backing){
            .arena = arena, .image = image, .next = placement->bound, .extent = placement->extent};
        TW_RT_TRY(tw_rt_create_views(graph->plan, resource, backing));
        placement->bound = backing;
    }
    placement->backing = backing;
    return TW_RESULT_OK;
}

// Barriers on acceleration structures name none, and only a top-level one has a descriptor.
static bool is_given(const tw_packed_resource *packed, const tw_import_desc *desc) {
    if (packed->level)
        return packed->level == TW_PACKED_LEVEL_BOTTOM || desc->acceleration_structure;
    return tw_rt_is_buffer(packed) ? desc->buffer != VK_NULL_HANDLE : desc->image != VK_NULL_HANDLE;
}

static tw_result bind_import(tw_graph *graph, uint32_t resource, const tw_import_desc *desc) {
    tw_rt_placement *placement = &graph->placements[resource];
    const tw_packed_resource *packed = graph->plan->resources[resource].packed;
    const bool is_buffer = tw_rt_is_buffer(packed);
    if (!is_given(packed, desc)) {
        placement->backing = NULL;
        return TW_RESULT_OK;
    }
    if (!is_buffer)
        return bind_image(graph, resource, desc->image);
    if (!placement->bound && !TW_RT_NEW(graph->plan->targets->bindings_arena, placement->bound, 1))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    const tw_rt_resource *buffer = &graph->plan->resources[resource];
    const VkDeviceSize bytes = tw_rt_buffer_bytes(buffer, placement->extent);
    TW_RT_TRY(
        tw_rt_check_buffer_bytes(tw_rt_host_of(graph), &graph->device.adapter, buffer, bytes));
    placement->backing = placement->bound;
    placement->backing->bytes = bytes;
    if (packed->level) {
        placement->backing->structure = desc->acceleration_structure;
        return TW_RESULT_OK;
    }
    placement->backing->buffer = desc->buffer;
    placement->backing->offset = desc->offset;
    return TW_RESULT_OK;
}

tw_result tw_rt_bind_imports(tw_graph *graph) {
    tw_rt_plan_targets *targets = graph->plan->targets;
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
        graph->imports_bound &= graph->placements[i].backing || !plan->resources[i].is_used;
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

// A size that the application gives needlessly is checked, if the description has a fixed one.
static bool lacks_size(const tw_packed_resource *packed, const tw_import_desc *desc) {
    if (packed->size.relative)
        return false;
    if (tw_rt_is_buffer(packed))
        return desc->bytes && desc->bytes < tw_packed_number(packed->buffer_bytes);
    return desc->extent.width && (desc->extent.width != packed->size.pixels[0] ||
                                  desc->extent.height != packed->size.pixels[1]);
}

static tw_result check_fixed_size(const tw_graph *graph, uint32_t name,
                                  const tw_import_desc *desc) {
    const tw_rt_build *build = graph->build;
    bool suits = false, found = false;
    // Options may give it several sizes.
    for (uint32_t i = 0; (desc->bytes || desc->extent.width) && !suits && i < build->resource_count;
         i++) {
        const tw_packed_resource *packed = build->resources[i].packed;
        found |= packed->name == name;
        suits = packed->name == name && !lacks_size(packed, desc);
    }
    return found && !suits ? tw_rt_fail(tw_rt_host_of(graph), TW_RT_WRONG_SIZE,
                                        tw_rt_resource_name(build->pack, name))
                           : TW_RESULT_OK;
}

static tw_result check_import(const tw_graph *graph, uint32_t name, const tw_import_desc *desc) {
    const tw_rt_host *host = tw_rt_host_of(graph);
    const tw_packed *pack = graph->build->pack;
    const char *text = tw_rt_resource_name(pack, name);
    for (uint32_t i = 0; i < graph->build->resource_count; i++) {
        const tw_packed_resource *packed = graph->build->resources[i].packed;
        if (packed->name != name)
            continue;
        if (packed->role != TW_PACKED_ROLE_IMPORTED)
            return tw_rt_fail(host, TW_RT_NOT_IMPORTED, text);
        if (tw_rt_is_buffer(packed))
            return is_given(packed, desc)
                       ? TW_RESULT_OK
                       : tw_rt_fail(host, TW_RT_BAD_IMPORT, text,
                                    packed->level ? "an acceleration structure" : "a buffer");
        if (!desc->image || desc->final_layout == VK_IMAGE_LAYOUT_UNDEFINED)
            return tw_rt_fail(host, TW_RT_BAD_IMPORT, text, "an image and its layout");
        const VkImageLayout ready = VK_IMAGE_LAYOUT_FRAGMENT_DENSITY_MAP_OPTIMAL_EXT;
        if (graph->build->resources[i].is_map && !graph->device.rate_maps.on_device &&
            (desc->layout != ready || desc->final_layout != ready))
            return tw_rt_fail(host, TW_RT_BAD_IMPORT, text,
                              "to stay in FRAGMENT_DENSITY_MAP_OPTIMAL, as this device reads it "
                              "while commands are recorded");
        break;
    }
    return TW_RESULT_OK;
}

static VkExtent3D current_extent(const tw_rt_build *build, const tw_packed_size *size) {
    return tw_rt_extent_of(build, size, build->graph->targets->upright,
                           size->scale == TW_PACKED_NONE ? 1 : build->scales[size->scale].current);
}

static bool is_import_that_follows(const tw_rt_resource *resource, uint32_t source) {
    return resource->packed->role == TW_PACKED_ROLE_IMPORTED &&
           tw_rt_size_source(resource) == source && !tw_rt_is_resizable(resource);
}

// Imports whose size follows that of `source` no longer fit.
static void unbind_followers(tw_graph *graph, uint32_t source) {
    const tw_rt_build *build = graph->build;
    for (uint32_t i = 0; i < build->resource_count; i++) {
        if (is_import_that_follows(&build->resources[i], source))
            tw_rt_unbind_import(build, build->resources[i].packed->name);
    }
    for (uint32_t i = 0; i < graph->plan->packed->resources.count; i++) {
        if (!is_import_that_follows(&graph->plan->resources[i], source))
            continue;
        graph->placements[i].backing = NULL;
        graph->imports_bound = false;
    }
}

// A failure gives up the frame, of which nothing is recorded.
static tw_result refit_open_frame(tw_graph *graph) {
    const tw_result result = tw_rt_fit_temporaries(graph);
    if (result == TW_RESULT_OK)
        return tw_rt_prepare_lasting(graph);
    tw_rt_settle_objects(graph, false);
    graph->in_frame = false;
    return result;
}

static uint32_t count_touched_steps(const tw_graph *graph) {
    uint32_t touched = 0;
    for (uint32_t i = 0; i < graph->frame.step_count; i++)
        touched += graph->plan->recordings[i] != TW_RT_UNRECORDED;
    return touched;
}

// A new size waits for the next frame, unless the open one has steps left to record.
static tw_result take_size(tw_graph *graph, uint32_t name, const tw_import_desc *desc) {
    tw_rt_build *build = graph->build;
    tw_rt_given_size *given = &build->given[name];
    VkExtent3D extent = desc->extent;
    TW_RT_TRY(
        tw_rt_check_given_size(tw_rt_host_of(graph), build, given->resource, desc->bytes, &extent));
    const bool same =
        tw_rt_same_extent(extent, current_extent(build, &given->resource->packed->size));
    const uint32_t touched = graph->in_frame && !same ? count_touched_steps(graph) : 0;
    const bool at_once = graph->in_frame && touched < graph->frame.step_count;
    if (at_once && touched && given->has_followers)
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_SIZE_TOO_LATE, given->resource->name);
    const bool refits = at_once && !same && given->has_followers;
    if (refits)
        TW_RT_TRY(tw_rt_enter(graph, TW_RT_CHANGING, "tw_graph_import"));
    if (given->sizes_imports && given->wanted.width && !tw_rt_same_extent(extent, given->wanted))
        unbind_followers(graph, name);
    given->wanted = extent;
    if (same)
        tw_rt_note_current_size(graph, given);
    else if (at_once)
        tw_rt_apply_given_size(graph, name);
    else
        build->sizes_pending = true;
    return refits ? tw_rt_leave(graph, TW_RT_CHANGING, refit_open_frame(graph)) : TW_RESULT_OK;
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
    const tw_rt_given_size *given = &graph->build->given[name];
    TW_RT_TRY(given->resource ? take_size(graph, name, &ours)
                              : check_fixed_size(graph, name, &ours));
    const bool binds = graph->in_frame && tw_rt_same_extent(given->wanted, given->current);
    for (uint32_t i = 0; binds && i < graph->plan->packed->resources.count; i++) {
        const tw_packed_resource *packed = graph->plan->resources[i].packed;
        if (packed->name == name && packed->role == TW_PACKED_ROLE_IMPORTED)
            TW_RT_TRY(bind_import(graph, i, &ours));
    }
    graph->build->imports[name] = ours;
    graph->import_stamp++;
    graph->build->changes_import_layouts |= ours.final_layout != ours.layout;
    return TW_RESULT_OK;
}

static const tw_rt_resource *find_import(const tw_rt_build *build, uint32_t name) {
    for (uint32_t i = 0; i < build->resource_count; i++) {
        const tw_packed_resource *packed = build->resources[i].packed;
        if (packed->name == name && packed->role == TW_PACKED_ROLE_IMPORTED)
            return &build->resources[i];
    }
    return NULL;
}

static bool same_shape(const tw_rt_build *old, const tw_rt_resource *was, const tw_rt_build *build,
                       const tw_rt_resource *is) {
    const tw_packed_resource *a = was->packed, *b = is->packed;
    if (a->level || b->level)
        return a->level == b->level;
    const VkExtent3D before = current_extent(old, &a->size),
                     after = current_extent(build, &b->size);
    const bool keeps_given = tw_rt_is_resizable(was) && tw_rt_is_resizable(is);
    if (keeps_given && !build->given[b->declared].wanted.width)
        return false;
    if (tw_rt_is_buffer(a) || tw_rt_is_buffer(b))
        return keeps_given || tw_rt_buffer_bytes(was, before) == tw_rt_buffer_bytes(is, after);
    return was->format.format == is->format.format && a->type == b->type &&
           a->samples == b->samples && a->mips == b->mips && a->layers == b->layers &&
           (keeps_given || tw_rt_same_extent(before, after));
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
