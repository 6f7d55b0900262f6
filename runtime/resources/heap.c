// Temporary resources. There is one heap for each memory type that they need. Within a plan they
// are placed by lifetime; and as only one plan runs at a time, every plan starts at offset 0.
#include "runtime/resources/heap.h"

#include "runtime/resources/backings.h"
#include "runtime/resources/lanes.h"
#include "runtime/resources/place.h"
#include "runtime/resources/turning.h"
#include "runtime/resources/views.h"

// The screen's intermediate image is one too, until it has been blitted to the screen.
static bool is_temporary(const tw_rt_targets *targets, const tw_rt_plan *plan, uint32_t index) {
    return index == plan->present ? tw_rt_has_intermediate(targets->turn, plan)
                                  : plan->resources[index].packed->role == TW_PACKED_ROLE_TEMPORARY;
}

static tw_result create_temporary(tw_rt_arena *arena, tw_rt_resource resource,
                                  tw_rt_placement *placement) {
    const tw_rt_device *device = arena->device;
    tw_rt_allocation *allocation;
    if (!TW_RT_NEW(arena, allocation, 1))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    VkMemoryRequirements *needs = &allocation->needs;
    if (resource.packed->role == TW_PACKED_ROLE_PRESENT)
        resource.usage |= VK_IMAGE_USAGE_SAMPLED_BIT;
    TW_RT_TRY(tw_rt_create_backing(arena, &resource, placement->extent, &placement->full, needs));
    placement->backing = placement->full;
    placement->full->allocation = allocation;
    const bool is_buffer = tw_rt_is_buffer(resource.packed);
    if (is_buffer) { // it may not share a page with an image
        const VkDeviceSize page = device->adapter.properties.limits.bufferImageGranularity;
        needs->alignment = tw_rt_round_up(needs->alignment, page);
        needs->size = tw_rt_round_up(needs->size, page);
    }
    const bool transient = !is_buffer && resource.usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT;
    return tw_rt_choose_memory(device, needs->memoryTypeBits,
                               transient ? TW_RT_ON_TILE : TW_RT_ON_DEVICE, resource.name,
                               &allocation->type);
}

// NULL unless the resource is a temporary in this type of memory.
static tw_rt_allocation *allocation_in(const tw_rt_placement *placement, uint32_t type) {
    return placement->full && placement->full->allocation->type == type
               ? placement->full->allocation
               : NULL;
}

// The compiler has done this for a whole plan, but not the joiner.
static void lengthen_life(tw_rt_block *block, const tw_lane_sharing *sharing) {
    block->first_step = tw_rt_min(block->first_step, sharing->first_step);
    block->last_step = tw_rt_max(block->last_step, sharing->last_step);
}

static void place_in_heap(const tw_rt_plan *plan, tw_rt_plan_targets *own, uint32_t type,
                          tw_rt_block *blocks, tw_rt_place_scratch *scratch) {
    const bool share = plan->tables->summary.items->share_memory;
    tw_rt_heap_needs *heap = &own->needs[type];
    uint32_t count = 0;
    for (uint32_t i = 0; i < plan->packed->resources.count; i++) {
        const tw_rt_allocation *allocation = allocation_in(&own->placements[i], type);
        if (!allocation)
            continue;
        const VkMemoryRequirements *needs = &allocation->needs;
        const tw_packed_resource *packed = plan->resources[i].packed;
        blocks[count++] =
            (tw_rt_block){needs->size, needs->alignment, share ? packed->first_step : 0,
                          i == plan->present ? plan->packed->steps.count : packed->last_step};
        if (plan->lanes)
            lengthen_life(&blocks[count - 1], &plan->lanes->planned.resources[i]);
        heap->addressed |= tw_rt_has_address(&plan->resources[i]);
        heap->alignment = needs->alignment > heap->alignment ? needs->alignment : heap->alignment;
    }
    heap->size = tw_rt_place(blocks, scratch, count);
    for (uint32_t i = 0, block = 0; block < count; i++) {
        tw_rt_allocation *allocation = allocation_in(&own->placements[i], type);
        if (allocation)
            allocation->memory.offset = blocks[block++].offset;
    }
}

static bool overlap(const tw_rt_allocation *a, const tw_rt_allocation *b) {
    return b && a != b && a->memory.offset < b->memory.offset + b->needs.size &&
           b->memory.offset < a->memory.offset + a->needs.size;
}

// Later neighbours count too: they used the memory in the frame before.
static void find_neighbours(const tw_rt_plan *plan, const tw_rt_placement *placements,
                            tw_rt_placement *placement) {
    const tw_rt_allocation *allocation = placement->full->allocation;
    for (uint32_t i = 0; i < plan->packed->resources.count; i++) {
        if (!overlap(allocation, allocation_in(&placements[i], allocation->type)))
            continue;
        const tw_packed_scope release =
            i == plan->present ? (tw_packed_scope){VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, 0}
                               : plan->resources[i].packed->release;
        placement->neighbours.stages |= release.stages;
        placement->neighbours.access |= release.access;
    }
}

tw_result tw_rt_create_temporaries(const tw_rt_targets *targets, const tw_rt_plan *plan,
                                   tw_rt_plan_targets *own) {
    const tw_rt_device *device = own->arena->device;
    const uint32_t count = plan->packed->resources.count;
    for (uint32_t i = 0; i < count; i++) {
        if (is_temporary(targets, plan, i))
            TW_RT_TRY(create_temporary(own->arena, plan->resources[i], &own->placements[i]));
    }
    tw_rt_block *blocks =
        tw_rt_allocate(&device->host, count, sizeof *blocks + sizeof(tw_rt_place_scratch));
    if (!blocks)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    for (uint32_t type = 0; type < device->adapter.memory.memoryTypeCount; type++)
        place_in_heap(plan, own, type, blocks, (tw_rt_place_scratch *)(blocks + count));
    tw_rt_free(&device->host, blocks);
    for (uint32_t i = 0; i < count; i++) {
        if (own->placements[i].full)
            find_neighbours(plan, own->placements, &own->placements[i]);
    }
    return TW_RESULT_OK;
}

static tw_result allocate_heaps(tw_rt_heaps *heaps) {
    const VkPhysicalDeviceMemoryProperties *memory = &heaps->arena->device->adapter.memory;
    for (uint32_t type = 0; type < memory->memoryTypeCount; type++) {
        const tw_rt_heap_needs *needs = &heaps->needs[type];
        if (needs->size == 0)
            continue;
        TW_RT_TRY(tw_rt_allocate_memory(heaps->arena,
                                        (VkMemoryRequirements){needs->size, needs->alignment}, type,
                                        needs->addressed, "temporaries", &heaps->memories[type]));
        if (memory->memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT)
            heaps->lazy_bytes += needs->size;
        else
            heaps->shared_bytes += needs->size;
    }
    return TW_RESULT_OK;
}

tw_result tw_rt_create_heaps(tw_rt_device *device, uint64_t created, const tw_rt_heap_needs *needs,
                             tw_rt_heaps **made) {
    tw_rt_arena *arena = tw_rt_arena_create(device, created);
    tw_rt_heaps *heaps = NULL;
    tw_result result = TW_RESULT_OUT_OF_HOST_MEMORY;
    if (arena && TW_RT_NEW(arena, heaps, 1)) {
        heaps->arena = arena;
        heaps->users = 1;
        memcpy(heaps->needs, needs, sizeof heaps->needs);
        result = allocate_heaps(heaps);
    }
    if (result == TW_RESULT_OK)
        *made = heaps;
    else
        tw_rt_arena_destroy(arena);
    return result;
}

tw_result tw_rt_bind_temporaries(const tw_rt_plan *plan, const tw_rt_plan_targets *own) {
    for (uint32_t i = 0; i < plan->packed->resources.count; i++) {
        tw_rt_backing *backing = own->placements[i].full;
        if (!backing)
            continue;
        tw_device_memory *memory = &backing->allocation->memory;
        const VkDeviceSize offset = memory->offset;
        *memory = own->heaps->memories[backing->allocation->type];
        memory->offset += offset;
        TW_RT_TRY(tw_rt_bind_backing(backing, memory, plan->resources[i].name));
        TW_RT_TRY(tw_rt_create_views(plan, i, backing));
    }
    return TW_RESULT_OK;
}
