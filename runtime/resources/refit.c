// Lasting objects whose size has changed. A buffer stays as long as it has room. One that keeps its
// contents also keeps their extent until a frame is recorded, whose prologue makes up the
// difference.
#include "runtime/resources/refit.h"

#include "runtime/resources/read_backs.h"
#include "runtime/resources/targets.h"

// A resizable buffer that needs less than this share of its room gives the memory back.
#define LEAST_SHARE 4

bool tw_rt_backing_serves(const tw_rt_resource *resource, const tw_rt_backing *backing,
                          VkExtent3D extent) {
    return backing->buffer ? tw_rt_buffer_bytes(resource, extent) <= backing->bytes
                           : tw_rt_same_extent(backing->extent, extent);
}

static bool can_stay(const tw_rt_resource *resource, const tw_rt_backing *object,
                     VkExtent3D extent) {
    return tw_rt_backing_serves(resource, object, extent) &&
           !(tw_rt_is_resizable(resource) &&
             tw_rt_buffer_bytes(resource, extent) < object->bytes / LEAST_SHARE);
}

static tw_result replace_object(tw_graph *graph, uint32_t index, bool carries) {
    const tw_rt_resource *resource = &graph->plan->resources[index];
    tw_rt_placement *placement = &graph->placements[index];
    tw_rt_backing *old = placement->backing, *made;
    TW_RT_TRY(tw_rt_create_object(graph, graph->submitted, resource, placement->extent, &made));
    const tw_result result = tw_rt_create_object_views(graph->plan, resource->packed, made);
    if (result != TW_RESULT_OK) {
        tw_rt_retire_object(graph, made);
        return result;
    }
    if (carries) {
        made->resample_source = old;
        made->extent = old->extent;
        made->filled = old->filled;
        made->history_for = old->history_for;
    } else {
        tw_rt_retire_object(graph, old);
    }
    placement->backing = graph->targets->objects[resource->packed->object] = made;
    tw_rt_note_new_backings(graph);
    return TW_RESULT_OK;
}

tw_result tw_rt_refit_object(tw_graph *graph, uint32_t index, bool has_contents) {
    const tw_rt_resource *resource = &graph->plan->resources[index];
    const tw_rt_placement *placement = &graph->placements[index];
    tw_rt_backing *object = placement->backing;
    const bool carries = has_contents && tw_rt_is_resizable(resource);
    TW_RT_TRY(tw_rt_create_read_back(graph->targets, resource, placement->extent));
    if (!can_stay(resource, object, placement->extent))
        return replace_object(graph, index, carries);
    graph->continues = false;
    if (!carries) {
        object->extent = placement->extent;
        object->filled = false;
        object->history_for = 0;
    }
    return TW_RESULT_OK;
}
