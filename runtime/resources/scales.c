// Lowered scales. An image on a scale really has the size that the scale gives, so that wrapping,
// filtering, mips and textureSize need no care from a shader. It is made anew for each size, in the
// memory that it has at the full one.
#include "runtime/resources/scales.h"

#include "runtime/resources/backings.h"
#include "runtime/resources/blit_support.h"
#include "runtime/resources/refit.h"
#include "runtime/resources/targets.h"
#include "runtime/resources/viewports.h"
#include "runtime/resources/views.h"
#include "runtime/state/retire.h"

static tw_result fit_temporary(tw_graph *graph, uint32_t index) {
    tw_rt_plan_targets *targets = graph->plan->targets;
    tw_rt_placement *placement = &graph->placements[index];
    if (!targets->scaled_arena)
        targets->scaled_arena = tw_rt_arena_create(&graph->device, graph->submitted);
    if (!targets->scaled_arena)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    tw_rt_backing *made;
    TW_RT_TRY(tw_rt_create_in_allocation(targets->scaled_arena, &graph->plan->resources[index],
                                         placement->extent, placement->full->allocation, &made));
    TW_RT_TRY(tw_rt_create_views(graph->plan, index, made));
    placement->backing = made;
    return TW_RESULT_OK;
}

// They do after a switch back to a plan, if no scale has changed since it last ran.
static bool temporaries_fit(const tw_graph *graph) {
    for (uint32_t i = 0; i < graph->plan->packed->resources.count; i++) {
        const tw_rt_resource *resource = &graph->plan->resources[i];
        const tw_rt_placement *placement = &graph->placements[i];
        if (!placement->full)
            continue;
        if (tw_rt_backing_serves(resource, placement->full, placement->extent)
                ? placement->backing != placement->full
                : !tw_rt_same_extent(placement->backing->extent, placement->extent))
            return false;
    }
    return true;
}

static tw_result fit_temporaries(tw_graph *graph) {
    if (temporaries_fit(graph))
        return TW_RESULT_OK;
    const uint32_t count = graph->plan->packed->resources.count;
    for (uint32_t i = 0; i < count; i++) {
        if (graph->placements[i].full)
            graph->placements[i].backing = graph->placements[i].full;
    }
    if (graph->plan->targets->scaled_arena)
        tw_rt_note_new_backings(graph);
    tw_rt_retire(graph, graph->plan->targets->scaled_arena);
    graph->plan->targets->scaled_arena = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const tw_rt_placement *placement = &graph->placements[i];
        if (placement->full &&
            !tw_rt_backing_serves(&graph->plan->resources[i], placement->full, placement->extent))
            TW_RT_TRY(fit_temporary(graph, i));
    }
    if (graph->plan->targets->scaled_arena)
        tw_rt_note_new_backings(graph);
    return TW_RESULT_OK;
}

// Holds back the steps that write the resource, if they are all skipped anyway.
static bool hold_writers(const tw_graph *graph, uint32_t resource, bool apply) {
    const tw_packed *pack = graph->plan->tables;
    for (uint32_t s = 0; s < graph->plan->packed->steps.count; s++) {
        tw_rt_step *step = &graph->plan->steps[s];
        for (uint32_t p = 0; p < step->packed->passes.count; p++) {
            const tw_packed_pass *pass = TW_PACKED_AT(pack, passes, step->packed->passes) + p;
            for (uint32_t i = 0; i < pass->uses.count; i++) {
                const tw_packed_use *use = TW_PACKED_AT(pack, uses, pass->uses) + i;
                if (use->part.resource != resource || use->kind == TW_PACKED_USE_SAMPLE)
                    continue;
                if (!step->is_left_out)
                    return false;
                step->held |= apply;
            }
        }
    }
    return true;
}

static bool has_contents(const tw_graph *graph, const tw_packed_resource *packed,
                         const tw_rt_backing *backing) {
    return (packed->role == TW_PACKED_ROLE_PERSISTENT && backing->filled) ||
           (packed->role == TW_PACKED_ROLE_PREVIOUS &&
            backing->history_for == graph->submitted + 1);
}

// Depth, stencil and samples may have neither a blit nor a draw. Copies reach every image, so the
// nearest columns are copied into an image in between, and then the nearest rows of that.
static tw_result prepare_resample(const tw_rt_resource *resource, const tw_rt_backing *from,
                                  tw_rt_backing *to) {
    if (tw_rt_can_blit(resource, resource) || tw_rt_can_shader_blit(resource, resource))
        return TW_RESULT_OK;
    tw_rt_arena *arena = tw_rt_arena_create(to->arena->device, to->arena->created);
    if (!arena)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    const VkExtent3D extent = {to->extent.width, from->extent.height, to->extent.depth};
    const tw_result result =
        tw_rt_create_in_allocation(arena, resource, extent, NULL, &to->resample_scratch);
    if (result != TW_RESULT_OK)
        tw_rt_arena_destroy(arena);
    return result;
}

// `old` keeps its contents in its own allocation until the frame has resampled them.
static tw_result make_successor(tw_graph *graph, uint32_t index, tw_rt_arena *arena, bool carries,
                                tw_rt_backing **made) {
    const tw_rt_resource *resource = &graph->plan->resources[index];
    const tw_rt_placement *placement = &graph->placements[index];
    tw_rt_backing *old = placement->backing;
    tw_rt_allocation **spare = &graph->targets->spares[resource->packed->object];
    if (carries && !*spare)
        TW_RT_TRY(tw_rt_create_allocation(graph, graph->submitted, old->allocation->needs,
                                          old->allocation->type, resource, spare));
    TW_RT_TRY(tw_rt_create_in_allocation(arena, resource, placement->extent,
                                         carries ? *spare : old->allocation, made));
    TW_RT_TRY(tw_rt_create_object_views(graph->plan, resource->packed, *made));
    if (!carries)
        return TW_RESULT_OK;
    TW_RT_TRY(prepare_resample(resource, old, *made));
    (*made)->resample_source = old;
    (*made)->filled = old->filled;
    (*made)->history_for = old->history_for;
    *spare = NULL;
    return TW_RESULT_OK;
}

static tw_result replace_object(tw_graph *graph, uint32_t index, bool carries) {
    tw_rt_placement *placement = &graph->placements[index];
    tw_rt_arena *arena = tw_rt_arena_create(&graph->device, graph->submitted);
    if (!arena)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    tw_rt_backing *made;
    const tw_result result = make_successor(graph, index, arena, carries, &made);
    if (result != TW_RESULT_OK) {
        tw_rt_arena_destroy(arena);
        return result;
    }
    if (!carries)
        tw_rt_retire(graph, placement->backing->arena);
    placement->backing = made;
    graph->targets->objects[graph->plan->resources[index].packed->object] = made;
    tw_rt_note_new_backings(graph);
    return TW_RESULT_OK;
}

tw_result tw_rt_fit_objects(tw_graph *graph) {
    const tw_rt_plan *plan = graph->plan;
    bool needs_resize = false;
    for (uint32_t i = 0; i < plan->packed->steps.count; i++)
        plan->steps[i].held = false;
    for (uint32_t n = 0; n < plan->lasting_count; n++) {
        const uint32_t i = plan->lasting[n];
        const tw_packed_resource *packed = plan->resources[i].packed;
        const tw_rt_placement *placement = &graph->placements[i];
        if (tw_rt_same_extent(placement->backing->extent, placement->extent))
            continue;
        // What is only sampled by uv in this frame is best read as it was drawn.
        const bool carries = has_contents(graph, packed, placement->backing);
        if (tw_rt_is_buffer(packed) || tw_rt_size_source(&plan->resources[i]) != TW_PACKED_NONE)
            TW_RT_TRY(tw_rt_refit_object(graph, i, carries));
        else if (carries && packed->by_uv && !packed->least_mips && hold_writers(graph, i, false))
            needs_resize = hold_writers(graph, i, true);
        else
            TW_RT_TRY(replace_object(graph, i, carries));
    }
    graph->objects_need_resize = needs_resize;
    return TW_RESULT_OK;
}

void tw_rt_settle_objects(tw_graph *graph, bool recorded) {
    tw_rt_targets *targets = graph->targets;
    for (uint32_t n = 0; n < graph->plan->lasting_count; n++) {
        const uint32_t i = graph->plan->lasting[n];
        const uint32_t object = graph->plan->resources[i].packed->object;
        tw_rt_backing *successor = targets->objects[object],
                      *resample_source = successor->resample_source;
        if (successor->buffer && recorded)
            successor->extent = graph->placements[i].extent;
        if (!resample_source)
            continue;
        successor->resample_source = NULL;
        tw_rt_retire(graph,
                     successor->resample_scratch ? successor->resample_scratch->arena : NULL);
        successor->resample_scratch = NULL;
        const tw_rt_backing *dropped = recorded ? resample_source : successor;
        graph->placements[i].backing = targets->objects[object] =
            recorded ? successor : resample_source;
        if (dropped->buffer) {
            tw_rt_retire_object(graph, dropped);
        } else {
            targets->spares[object] = dropped->allocation;
            tw_rt_retire(graph, dropped->arena);
        }
        if (!recorded) {
            graph->objects_need_resize = true;
            tw_rt_note_new_backings(graph);
        }
    }
}

// One whose size has changed no longer fits.
static void unbind_imports(const tw_rt_build *build, uint32_t scale) {
    for (uint32_t i = 0; i < build->resource_count; i++) {
        const tw_packed_resource *resource = build->resources[i].packed;
        if (resource->role == TW_PACKED_ROLE_IMPORTED && resource->size.scale == scale)
            tw_rt_unbind_import(build, resource->name);
    }
}

tw_result tw_rt_apply_scales(tw_graph *graph) {
    tw_rt_build *build = graph->build;
    for (uint32_t i = 0; i < build->pack->scales.count; i++) {
        if (build->scales[i].current == build->scales[i].wanted)
            continue;
        build->scales[i].current = build->scales[i].wanted;
        graph->temporaries_need_resize = graph->objects_need_resize = true;
        unbind_imports(build, i);
        tw_rt_note_new_backings(graph);
    }
    return graph->temporaries_need_resize ? tw_rt_fit_temporaries(graph) : TW_RESULT_OK;
}

tw_result tw_rt_fit_temporaries(tw_graph *graph) {
    if (!graph->temporaries_need_resize)
        return TW_RESULT_OK;
    tw_rt_lay_out_plan(graph);
    TW_RT_TRY(fit_temporaries(graph));
    graph->temporaries_need_resize = false;
    return TW_RESULT_OK;
}
