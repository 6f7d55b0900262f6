// Temporary resources. There is one heap for each memory type that they need. Within a plan they
// are placed by lifetime; and as only one plan runs at a time, every plan starts at offset 0.
#include "runtime/resources/heap.h"

#include "runtime/resources/backings.h"
#include "runtime/resources/place.h"
#include "runtime/resources/turning.h"
#include "runtime/resources/views.h"

typedef struct temporary {
    VkMemoryRequirements requirements; // `size` is 0 for any other resource
    uint32_t type;
    VkDeviceSize offset;
} temporary;

typedef struct heaps {
    tw_rt_targets *targets;
    temporary *temporaries; // by resource
    tw_rt_block *blocks;
    tw_rt_place_scratch *scratch;
    VkMemoryRequirements needs[VK_MAX_MEMORY_TYPES];
    tw_device_memory memories[VK_MAX_MEMORY_TYPES];
    bool addressed[VK_MAX_MEMORY_TYPES];
} heaps;

// The screen's intermediate image is one too, until it has been blitted to the screen.
static bool is_temporary(const heaps *h, const tw_rt_plan *plan, uint32_t index) {
    return index == plan->present ? tw_rt_has_intermediate(h->targets->turn, plan)
                                  : plan->resources[index].packed->role == TW_PACKED_ROLE_TEMPORARY;
}

static tw_result create_temporary(heaps *h, uint32_t index, tw_rt_resource resource) {
    tw_rt_targets *targets = h->targets;
    const tw_rt_device *device = targets->arena->device;
    tw_rt_placement *placement = &targets->resources[index];
    temporary *made = &h->temporaries[index];
    VkMemoryRequirements *needs = &made->requirements;
    if (resource.packed->role == TW_PACKED_ROLE_PRESENT)
        resource.usage |= VK_IMAGE_USAGE_SAMPLED_BIT;
    TW_RT_TRY(tw_rt_create_backing(targets->arena, &resource, placement->extent, &placement->full,
                                   needs));
    placement->backing = placement->full;
    const bool is_buffer = tw_rt_is_buffer(resource.packed);
    if (is_buffer) { // it may not share a page with an image
        const VkDeviceSize page = device->adapter.properties.limits.bufferImageGranularity;
        needs->alignment = tw_rt_round_up(needs->alignment, page);
        needs->size = tw_rt_round_up(needs->size, page);
    }
    const bool transient = !is_buffer && resource.usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT;
    return tw_rt_choose_memory(device, needs->memoryTypeBits,
                               transient ? TW_RT_ON_TILE : TW_RT_ON_DEVICE, resource.name,
                               &made->type);
}

static void place_in_heap(heaps *h, const tw_rt_plan *plan, uint32_t type) {
    const tw_packed_range range = plan->packed->resources;
    temporary *temporaries = h->temporaries + range.first;
    const bool share = h->targets->build->pack->summary.items->share_memory;
    VkMemoryRequirements *heap = &h->needs[type];
    uint32_t count = 0;
    for (uint32_t i = 0; i < range.count; i++) {
        const VkMemoryRequirements *needs = &temporaries[i].requirements;
        const tw_packed_resource *packed = plan->resources[i].packed;
        if (needs->size == 0 || temporaries[i].type != type)
            continue;
        h->blocks[count++] =
            (tw_rt_block){needs->size, needs->alignment, share ? packed->first_step : 0,
                          i == plan->present ? plan->packed->steps.count : packed->last_step};
        h->addressed[type] |= tw_rt_has_address(&plan->resources[i]);
        heap->alignment = needs->alignment > heap->alignment ? needs->alignment : heap->alignment;
    }
    const VkDeviceSize size = tw_rt_place(h->blocks, h->scratch, count);
    heap->size = size > heap->size ? size : heap->size;
    for (uint32_t i = 0, block = 0; i < range.count; i++) {
        if (temporaries[i].requirements.size && temporaries[i].type == type)
            temporaries[i].offset = h->blocks[block++].offset;
    }
}

static bool overlap(const temporary *a, const temporary *b) {
    return a->requirements.size && b->requirements.size && a->type == b->type &&
           a->offset < b->offset + b->requirements.size &&
           b->offset < a->offset + a->requirements.size;
}

// Later neighbours count too: they used the memory in the frame before.
static void find_neighbours(heaps *h, const tw_rt_plan *plan) {
    const tw_packed_range range = plan->packed->resources;
    const temporary *temporaries = h->temporaries + range.first;
    for (uint32_t i = 0; i < range.count; i++) {
        tw_packed_scope *neighbours = &h->targets->resources[range.first + i].neighbours;
        for (uint32_t j = 0; j < range.count; j++) {
            if (i == j || !overlap(&temporaries[i], &temporaries[j]))
                continue;
            const tw_packed_scope release =
                j == plan->present ? (tw_packed_scope){VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, 0}
                                   : plan->resources[j].packed->release;
            neighbours->stages |= release.stages;
            neighbours->access |= release.access;
        }
    }
}

static tw_result place_plan(heaps *h, const tw_rt_plan *plan) {
    const tw_packed_range range = plan->packed->resources;
    for (uint32_t i = 0; i < range.count; i++) {
        if (is_temporary(h, plan, i))
            TW_RT_TRY(create_temporary(h, range.first + i, plan->resources[i]));
    }
    for (uint32_t type = 0; type < h->targets->arena->device->adapter.memory.memoryTypeCount;
         type++)
        place_in_heap(h, plan, type);
    find_neighbours(h, plan);
    return TW_RESULT_OK;
}

static tw_result allocate_heaps(heaps *h) {
    tw_rt_targets *targets = h->targets;
    const VkPhysicalDeviceMemoryProperties *memory = &targets->arena->device->adapter.memory;
    for (uint32_t type = 0; type < memory->memoryTypeCount; type++) {
        if (h->needs[type].size == 0)
            continue;
        TW_RT_TRY(tw_rt_allocate_memory(targets->arena, h->needs[type], type, h->addressed[type],
                                        "temporaries", &h->memories[type]));
        if (memory->memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT)
            targets->lazy_bytes += h->needs[type].size;
        else
            targets->shared_bytes += h->needs[type].size;
    }
    return TW_RESULT_OK;
}

static tw_result bind_plan(const heaps *h, const tw_rt_plan *plan) {
    const tw_packed_range range = plan->packed->resources;
    for (uint32_t i = 0; i < range.count; i++) {
        if (!is_temporary(h, plan, i))
            continue;
        const temporary *placed = &h->temporaries[range.first + i];
        tw_rt_backing *backing = h->targets->resources[range.first + i].backing;
        if (!TW_RT_NEW(h->targets->arena, backing->allocation, 1))
            return TW_RESULT_OUT_OF_HOST_MEMORY;
        *backing->allocation =
            (tw_rt_allocation){NULL, placed->requirements, placed->type, h->memories[placed->type]};
        backing->allocation->memory.offset += placed->offset;
        TW_RT_TRY(
            tw_rt_bind_backing(backing, &backing->allocation->memory, plan->resources[i].name));
        TW_RT_TRY(tw_rt_create_views(h->targets->build, plan, i, backing));
    }
    return TW_RESULT_OK;
}

static tw_result create_all(heaps *h, tw_rt_arena *scratch) {
    const tw_rt_build *build = h->targets->build;
    const uint32_t count = build->pack->resources.count;
    if (!TW_RT_NEW(scratch, h->temporaries, count) || !TW_RT_NEW(scratch, h->blocks, count) ||
        !TW_RT_NEW(scratch, h->scratch, count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; i < build->pack->plans.count; i++) {
        if (build->plans[i].prepared)
            TW_RT_TRY(place_plan(h, &build->plans[i]));
    }
    TW_RT_TRY(allocate_heaps(h));
    for (uint32_t i = 0; i < build->pack->plans.count; i++) {
        if (build->plans[i].prepared)
            TW_RT_TRY(bind_plan(h, &build->plans[i]));
    }
    return TW_RESULT_OK;
}

tw_result tw_rt_create_temporaries(tw_rt_targets *targets) {
    tw_rt_arena *scratch = tw_rt_arena_create(targets->arena->device, 0);
    if (!scratch)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    heaps h = {targets};
    const tw_result result = create_all(&h, scratch);
    tw_rt_arena_destroy(scratch);
    return result;
}
