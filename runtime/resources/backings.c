// Images and buffers, and the memory that they are bound to.
#include "runtime/resources/backings.h"

#include "runtime/device/formats.h"

// The most that Vulkan lets a device ask of the scratch memory for a build.
#define ADDRESS_ALIGNMENT 256

tw_result tw_rt_check_buffer_bytes(const tw_rt_host *listener, const tw_rt_adapter *adapter,
                                   const tw_rt_resource *resource, VkDeviceSize bytes) {
    const char *name = resource->name;
    if (resource->bounds && resource->bounds->is_uniform)
        TW_RT_TRY(TW_RT_CHECK_LIMIT(listener, adapter, name, bytes, maxUniformBufferRange));
    if (resource->bounds && resource->bounds->is_storage)
        TW_RT_TRY(TW_RT_CHECK_LIMIT(listener, adapter, name, bytes, maxStorageBufferRange));
    return TW_RESULT_OK;
}

tw_result tw_rt_create_backing(tw_rt_arena *arena, const tw_rt_resource *resource,
                               VkExtent3D extent, tw_rt_backing **made,
                               VkMemoryRequirements *requirements) {
    const tw_rt_device *device = arena->device;
    tw_rt_backing *backing;
    if (!TW_RT_NEW(arena, backing, 1))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    backing->arena = arena;
    backing->extent = extent;
    if (tw_rt_is_buffer(resource->packed)) {
        const VkDeviceSize bytes = tw_rt_buffer_bytes(resource, extent);
        TW_RT_TRY(tw_rt_check_buffer_bytes(&device->host, &device->adapter, resource, bytes));
        backing->bytes = tw_rt_round_up(bytes, 4); // whole words, so that a fill reaches every byte
        VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = backing->bytes,
                                   .usage = resource->usage};
        TW_RT_SHARE(device, info);
        TW_RT_TRY(tw_rt_create(arena, &info, resource->name, &backing->buffer));
        device->GetBufferMemoryRequirements(device->handle, backing->buffer, requirements);
        if (tw_rt_has_address(resource))
            requirements->alignment = tw_rt_round_up(requirements->alignment, ADDRESS_ALIGNMENT);
    } else {
        TW_RT_TRY(tw_rt_check_extent(&device->host, &device->adapter, resource->name,
                                     resource->packed, extent));
        VkImageCreateInfo info =
            tw_rt_image_info(resource->packed, (VkFormat)resource->format.format, resource->usage);
        info.extent = extent;
        info.mipLevels = tw_rt_mip_count(resource->packed, extent);
        if (resource->is_concurrent || resource->packed->role == TW_PACKED_ROLE_CONSTANT)
            TW_RT_SHARE(device, info);
        TW_RT_TRY(tw_rt_create(arena, &info, resource->name, &backing->image));
        device->GetImageMemoryRequirements(device->handle, backing->image, requirements);
    }
    *made = backing;
    return TW_RESULT_OK;
}

tw_result tw_rt_bind_backing(const tw_rt_backing *backing, const tw_device_memory *memory,
                             const char *name) {
    return tw_rt_bind_memory(backing->arena->device, backing->image, backing->buffer, memory, name);
}

tw_result tw_rt_create_allocation(tw_graph *graph, uint64_t created, VkMemoryRequirements needs,
                                  uint32_t type, const tw_rt_resource *resource,
                                  tw_rt_allocation **made) {
    tw_rt_arena *arena = tw_rt_arena_create(&graph->device, created);
    tw_rt_allocation *allocation = NULL;
    tw_result result = TW_RESULT_OUT_OF_HOST_MEMORY;
    if (arena && TW_RT_NEW(arena, allocation, 1)) {
        *allocation = (tw_rt_allocation){arena, needs, type};
        result = tw_rt_allocate_memory(arena, needs, type, tw_rt_has_address(resource),
                                       resource->name, &allocation->memory);
    }
    if (result == TW_RESULT_OK)
        *made = allocation;
    else
        tw_rt_arena_destroy(arena);
    return result;
}

// Without maintenance4, Vulkan doesn't promise that a smaller image needs less.
static bool fits(const tw_rt_allocation *allocation, VkMemoryRequirements needs) {
    return allocation && needs.size <= allocation->needs.size &&
           needs.memoryTypeBits >> allocation->type & 1 &&
           allocation->memory.offset % needs.alignment == 0;
}

tw_result tw_rt_create_in_allocation(tw_rt_arena *arena, const tw_rt_resource *resource,
                                     VkExtent3D extent, tw_rt_allocation *allocation,
                                     tw_rt_backing **made) {
    VkMemoryRequirements needs;
    TW_RT_TRY(tw_rt_create_backing(arena, resource, extent, made, &needs));
    (*made)->allocation = allocation;
    if (fits(allocation, needs))
        return tw_rt_bind_backing(*made, &allocation->memory, resource->name);
    uint32_t type;
    tw_device_memory memory;
    TW_RT_TRY(tw_rt_choose_memory(arena->device, needs.memoryTypeBits, TW_RT_ON_DEVICE,
                                  resource->name, &type));
    TW_RT_TRY(tw_rt_allocate_memory(arena, needs, type, tw_rt_has_address(resource), resource->name,
                                    &memory));
    return tw_rt_bind_backing(*made, &memory, resource->name);
}
