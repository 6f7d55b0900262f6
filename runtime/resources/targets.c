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
    TW_RT_TRY(tw_rt_create_allocation(graph, needs, type, resource, &(*backing)->allocation));
    return tw_rt_bind_backing(*backing, &(*backing)->allocation->memory, resource->name);
}

tw_result tw_rt_create_object(tw_graph *graph, const tw_rt_resource *resource, VkExtent3D extent,
                              tw_rt_backing **made) {
    *made = NULL;
    tw_rt_arena *arena = tw_rt_arena_create(&graph->device, graph->submitted);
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
tw_result tw_rt_create_object_views(const tw_rt_build *build, const tw_packed_resource *resource,
                                    tw_rt_backing *backing) {
    for (uint32_t p = 0; p < build->pack->plans.count; p++) {
        const tw_rt_plan *plan = &build->plans[p];
        for (uint32_t n = 0; plan->prepared && n < plan->lasting_count; n++) {
            const uint32_t i = plan->lasting[n], partner = plan->resources[i].packed->partner;
            if (plan->resources[i].packed->object != resource->object)
                continue;
            TW_RT_TRY(tw_rt_create_views(build, plan, i, backing));
            if (partner != TW_PACKED_NONE)
                TW_RT_TRY(tw_rt_create_views(build, plan, partner, backing));
        }
    }
    return TW_RESULT_OK;
}

static tw_result create_lasting(tw_rt_targets *targets, const tw_rt_plan *plan) {
    const tw_packed_range range = plan->packed->resources;
    for (uint32_t n = 0; n < plan->lasting_count; n++) {
        const uint32_t i = plan->lasting[n];
        const VkExtent3D extent = targets->resources[range.first + i].extent;
        tw_rt_backing **object = &targets->objects[plan->resources[i].packed->object];
        if (!*object)
            TW_RT_TRY(
                tw_rt_create_object(targets->build->graph, &plan->resources[i], extent, object));
        TW_RT_TRY(tw_rt_create_read_back(targets, &plan->resources[i], extent));
    }
    for (uint32_t n = 0; n < plan->lasting_count; n++) {
        const uint32_t i = plan->lasting[n];
        const tw_packed_resource *packed = plan->resources[i].packed;
        TW_RT_TRY(tw_rt_create_views(targets->build, plan, i, targets->objects[packed->object]));
        if (packed->partner == TW_PACKED_NONE)
            continue;
        const uint32_t other = plan->resources[packed->partner].packed->object;
        TW_RT_TRY(tw_rt_create_views(targets->build, plan, i, targets->objects[other]));
    }
    return TW_RESULT_OK;
}

// `old` is for the same pack.
static void share_object(tw_rt_targets *targets, const tw_rt_targets *old, uint32_t index) {
    const tw_rt_resource *resource = &targets->build->resources[index];
    if (!tw_rt_is_lasting(resource->packed))
        return;
    tw_rt_backing *object = old->objects[resource->packed->object];
    const tw_rt_resource *was = &old->build->resources[index];
    if (object && was->format.format == resource->format.format && was->usage == resource->usage &&
        tw_rt_same_extent(tw_rt_full_extent(old, was), tw_rt_full_extent(targets, resource)))
        targets->objects[resource->packed->object] = object;
}

static tw_result fill_targets(tw_rt_targets *targets, const tw_rt_targets *old) {
    const tw_rt_build *build = targets->build;
    const tw_packed *pack = build->pack;
    const uint32_t object_count = pack->summary.items->object_count;
    if (!TW_RT_NEW(targets->arena, targets->resources, pack->resources.count) ||
        !TW_RT_NEW(targets->arena, targets->framebuffers, pack->steps.count) ||
        !TW_RT_NEW(targets->arena, targets->objects, object_count) ||
        !TW_RT_NEW(targets->arena, targets->spares, object_count) ||
        !TW_RT_NEW(targets->arena, targets->read_backs, object_count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    targets->object_count = object_count;

    for (uint32_t i = 0; i < pack->resources.count; i++) {
        targets->resources[i].extent = tw_rt_full_extent(targets, &build->resources[i]);
        if (old)
            share_object(targets, old, i);
    }
    for (uint32_t i = 0; i < pack->plans.count; i++) {
        if (build->plans[i].prepared)
            TW_RT_TRY(create_lasting(targets, &build->plans[i]));
    }
    return tw_rt_create_temporaries(targets);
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

void tw_rt_forget_framebuffers(tw_rt_targets *targets) {
    const tw_rt_build *build = targets->build;
    memset(targets->framebuffers, 0, build->pack->steps.count * sizeof *targets->framebuffers);
    targets->blit_bindings = (tw_rt_table){0};
    tw_rt_retire(build->graph, targets->framebuffers_arena);
    targets->framebuffers_arena = NULL;
}

void tw_rt_note_new_backings(tw_graph *graph) {
    tw_rt_forget_framebuffers(graph->targets);
    graph->continues = false;
    graph->stamp++;
    graph->frame.generation++;
}

void tw_rt_retire_targets(tw_rt_targets *targets, const tw_rt_targets *kept) {
    tw_graph *graph = targets->build->graph;
    tw_rt_retire(graph, targets->framebuffers_arena);
    tw_rt_retire(graph, targets->bindings_arena);
    tw_rt_retire(graph, targets->scaled_arena);
    for (uint32_t i = 0; i < targets->object_count; i++) {
        const tw_rt_backing *object = targets->objects[i];
        if (object && !(kept && kept->objects[i] == object))
            tw_rt_retire_object(graph, object);
        if (targets->spares[i])
            tw_rt_retire(graph, targets->spares[i]->arena);
    }
    tw_rt_retire(graph, targets->arena);
}
