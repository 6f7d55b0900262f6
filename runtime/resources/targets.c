// Creating and retiring targets, and their lasting objects.
#include "runtime/resources/targets.h"

#include "runtime/resources/backings.h"
#include "runtime/resources/heap.h"
#include "runtime/resources/read_backs.h"
#include "runtime/resources/sizes.h"
#include "runtime/resources/turning.h"
#include "runtime/resources/views.h"
#include "runtime/state/retire.h"

#include <string.h>

static tw_result fill_object(tw_graph *graph, tw_rt_arena *arena, const tw_rt_resource *resource,
                             VkExtent3D extent, tw_rt_backing **backing) {
    VkMemoryRequirements needs;
    uint32_t type;
    TW_RT_TRY(tw_rt_create_backing(arena, resource, extent, backing, &needs));
    TW_RT_TRY(tw_rt_choose_memory(arena->device, needs.memoryTypeBits, TW_RT_ON_DEVICE,
                                  resource->name, &type));
    TW_RT_TRY(tw_rt_create_allocation(graph, arena->created, needs, type, resource,
                                      &(*backing)->allocation));
    return tw_rt_bind_backing(*backing, &(*backing)->allocation->memory, resource->name);
}

tw_result tw_rt_create_object(tw_graph *graph, uint64_t created, const tw_rt_resource *resource,
                              VkExtent3D extent, tw_rt_backing **made) {
    *made = NULL;
    tw_rt_arena *arena = tw_rt_arena_create(&graph->device, created);
    if (!arena)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    const tw_result result = fill_object(graph, arena, resource, extent, made);
    if (result != TW_RESULT_OK) {
        const tw_rt_allocation *allocation = *made ? (*made)->allocation : NULL;
        tw_rt_arena_destroy(arena);
        tw_rt_arena_destroy(allocation ? allocation->arena : NULL);
        *made = NULL;
    }
    return result;
}

void tw_rt_retire_object(tw_graph *graph, const tw_rt_backing *object) {
    tw_rt_arena *allocation_arena = object->allocation->arena;
    tw_rt_retire(graph, object->arena);
    tw_rt_retire(graph, allocation_arena);
}

// History and previous take turns in their two objects.
tw_result tw_rt_create_object_views(const tw_rt_plan *plan, const tw_packed_resource *resource,
                                    tw_rt_backing *backing) {
    for (uint32_t n = 0; n < plan->lasting_count; n++) {
        const uint32_t i = plan->lasting[n], partner = plan->resources[i].packed->partner;
        if (plan->resources[i].packed->object != resource->object)
            continue;
        TW_RT_TRY(tw_rt_create_views(plan, i, backing));
        if (partner != TW_PACKED_NONE)
            TW_RT_TRY(tw_rt_create_views(plan, partner, backing));
    }
    return TW_RESULT_OK;
}

static tw_result add_object(tw_rt_targets *targets, const tw_rt_resource *resource,
                            bool in_background) {
    tw_graph *graph = targets->build->graph;
    tw_rt_backing *made;
    TW_RT_TRY(tw_rt_create_object(graph, tw_rt_birth(graph, in_background), resource,
                                  tw_rt_full_extent(targets, resource), &made));
    tw_rt_acquire(&graph->plans_lock);
    targets->objects[resource->packed->object] = made;
    tw_rt_release(&graph->plans_lock);
    targets->object_states[resource->packed->object].exists = true;
    return TW_RESULT_OK;
}

tw_result tw_rt_add_objects(tw_rt_targets *targets, const tw_rt_plan *plan, bool in_background) {
    for (uint32_t n = 0; n < plan->lasting_count; n++) {
        const tw_rt_resource *resource = &plan->resources[plan->lasting[n]];
        tw_rt_object_state *state = &targets->object_states[resource->packed->object];
        const bool is_new = !state->exists;
        state->is_persistent |= resource->packed->role == TW_PACKED_ROLE_PERSISTENT;
        if (is_new)
            TW_RT_TRY(add_object(targets, resource, in_background));
        if (is_new || !in_background) // or else frames may be using it
            TW_RT_TRY(
                tw_rt_create_read_back(targets, resource, tw_rt_full_extent(targets, resource)));
    }
    return TW_RESULT_OK;
}

tw_result tw_rt_connect_objects(tw_rt_targets *targets, const tw_rt_plan *plan,
                                tw_rt_plan_targets *own) {
    if (own->objects_stamp == targets->objects_stamp)
        return TW_RESULT_OK;
    tw_rt_forget_framebuffers(targets->build->graph, plan, own);
    for (uint32_t n = 0; n < plan->lasting_count; n++) {
        const tw_rt_resource *resource = &plan->resources[plan->lasting[n]];
        TW_RT_TRY(tw_rt_create_read_back(targets, resource, tw_rt_full_extent(targets, resource)));
        TW_RT_TRY(tw_rt_create_object_views(plan, resource->packed,
                                            targets->objects[resource->packed->object]));
    }
    own->objects_stamp = targets->objects_stamp;
    return TW_RESULT_OK;
}

void tw_rt_retire_unheld_objects(tw_rt_targets *targets) {
    tw_graph *graph = targets->build->graph;
    for (const tw_rt_plan *plan = targets->build->plans; plan; plan = plan->next) {
        for (uint32_t n = 0; n < plan->lasting_count; n++)
            targets->object_states[plan->resources[plan->lasting[n]].packed->object].is_held = true;
    }
    for (uint32_t i = 0; i < targets->object_count; i++) {
        tw_rt_object_state *state = &targets->object_states[i];
        if (state->exists && !state->is_held &&
            !(state->is_persistent && targets->objects[i]->filled)) {
            tw_rt_retire_object(graph, targets->objects[i]);
            tw_rt_retire(graph, targets->spares[i] ? targets->spares[i]->arena : NULL);
            targets->objects[i] = NULL;
            targets->spares[i] = NULL;
            state->exists = false;
        }
        state->is_held = false;
    }
}

// `old` is for the same pack.
static void share_object(tw_rt_targets *targets, const tw_rt_targets *old, uint32_t index) {
    const tw_rt_build *build = targets->build;
    const tw_rt_resource *resource = &build->resources[index], *was = &old->build->resources[index];
    if (!tw_rt_is_lasting(resource->packed))
        return;
    // A piece doesn't show whether it resolves to the screen, and so has the screen's format.
    if (tw_packed_has_pieces(build->pack) && resource->packed->samples > 1 && build != old->build)
        return;
    const uint32_t object = resource->packed->object;
    if (was->format.format == resource->format.format && was->usage == resource->usage &&
        tw_rt_same_extent(tw_rt_full_extent(old, was), tw_rt_full_extent(targets, resource))) {
        targets->objects[object] = old->objects[object];
        targets->object_states[object] = old->object_states[object];
    }
}

static tw_result fill_targets(tw_rt_targets *targets, const tw_rt_targets *old) {
    const uint32_t object_count = targets->build->pack->summary.items->object_count;
    if (!TW_RT_NEW(targets->arena, targets->objects, object_count) ||
        !TW_RT_NEW(targets->arena, targets->object_states, object_count) ||
        !TW_RT_NEW(targets->arena, targets->spares, object_count) ||
        !TW_RT_NEW(targets->arena, targets->read_backs, object_count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    targets->object_count = object_count;
    targets->objects_stamp = 1;
    for (uint32_t i = 0; old && i < targets->build->resource_count; i++)
        share_object(targets, old, i);
    return TW_RESULT_OK;
}

tw_result tw_rt_create_targets(tw_rt_build *build, const tw_output_desc *output,
                               const tw_rt_targets *old, tw_rt_targets **made) {
    tw_rt_arena *arena = tw_rt_arena_create(&build->graph->device, build->graph->submitted);
    tw_rt_targets *targets = NULL;
    if (!arena || !TW_RT_NEW(arena, targets, 1)) {
        tw_rt_arena_destroy(arena);
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    }
    targets->build = build;
    targets->arena = arena;
    targets->output = *output;
    targets->turn = tw_rt_turn_of(output);
    targets->upright = targets->turn.quarters % 2
                           ? (VkExtent2D){output->extent.height, output->extent.width}
                           : output->extent;
    const tw_result result = fill_targets(targets, old);
    if (result == TW_RESULT_OK)
        *made = targets;
    else
        tw_rt_retire_targets(targets, old);
    return result;
}

void tw_rt_forget_framebuffers(tw_graph *graph, const tw_rt_plan *plan, tw_rt_plan_targets *own) {
    memset(own->framebuffers, 0, plan->packed->steps.count * sizeof *own->framebuffers);
    own->blit_bindings = (tw_rt_table){0};
    tw_rt_retire(graph, own->framebuffers_arena);
    own->framebuffers_arena = NULL;
}

void tw_rt_note_new_backings(tw_graph *graph) {
    tw_rt_forget_framebuffers(graph, graph->plan, graph->plan->targets);
    graph->plan->targets->objects_stamp = ++graph->targets->objects_stamp;
    graph->continues = false;
    graph->stamp++;
    graph->frame.generation++;
}

void tw_rt_retire_targets(tw_rt_targets *targets, const tw_rt_targets *kept) {
    tw_graph *graph = targets->build->graph;
    tw_rt_acquire(&graph->plans_lock);
    tw_rt_retire(graph, tw_rt_leave_heaps(targets->heaps));
    tw_rt_release(&graph->plans_lock);
    for (uint32_t i = 0; i < targets->object_count; i++) {
        const tw_rt_backing *object = targets->objects[i];
        if (object && !(kept && kept->objects[i] == object))
            tw_rt_retire_object(graph, object);
        if (targets->spares[i])
            tw_rt_retire(graph, targets->spares[i]->arena);
    }
    tw_rt_retire(graph, targets->arena);
}
