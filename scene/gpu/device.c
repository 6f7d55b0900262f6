// Opening the device, and making buffers and images with the runtime's code.
#include "scene/gpu/device.h"

#include "runtime/base/lock.h"
#include "runtime/device/adapter.h"
#include "runtime/device/memory.h"

tw_result tw_scene_open_device(tw_scene_device *device, const tw_rt_host *host,
                               const tw_scene_desc *desc) {
    tw_rt_device *core = &device->core;
    *core = (tw_rt_device){.host = *host,
                           .handle = desc->device,
                           .allocator = desc->allocator,
                           .allocate_memory = desc->allocate_memory,
                           .free_memory = desc->free_memory,
                           .user = desc->memory_user ? desc->memory_user : desc->user};
    tw_rt_lock_create(&core->lock);
    if (!desc->device) { // see without_device.h
        core->adapter.properties.limits.maxStorageBufferRange = UINT32_MAX;
        core->adapter.properties.limits.maxImageArrayLayers = UINT16_MAX;
        return TW_RESULT_OK;
    }

    const tw_adapter_desc adapter = {sizeof adapter, desc->loader, desc->instance,
                                     desc->physical_device};
    TW_RT_TRY(tw_rt_open_adapter(host, &adapter, &core->adapter));
    TW_RT_TRY(tw_rt_load_device_functions(core, &adapter, false));
    return tw_rt_load_functions(
        host, (char *)device + offsetof(tw_scene_device, CmdBindIndexBuffer),
        TW_SCENE_FUNCTIONS(TW_RT_FUNCTION_NAME), tw_rt_find_on_device, core);
}

void tw_scene_close_device(tw_scene_device *device) {
    tw_rt_close_device(&device->core);
    tw_rt_lock_destroy(&device->core.lock);
}

static tw_result give_memory(tw_scene_resource *resource, VkMemoryRequirements requirements,
                             bool mapped) {
    const tw_rt_device *device = resource->arena->device;
    VkMemoryPropertyFlags needed =
        mapped ? VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
               : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    uint32_t type;
    if (!tw_rt_find_memory_type(device, requirements.memoryTypeBits, needed, &type))
        return tw_rt_fail(&device->host, TW_RESULT_MISSING_FEATURE,
                          "the device has no %s memory type among those (0x%x) that one of the "
                          "scene's buffers or images allows",
                          mapped ? "host-visible, coherent" : "device-local",
                          requirements.memoryTypeBits);
    TW_RT_TRY(tw_rt_allocate_from_heap(resource->arena, requirements, type, mapped, false, false,
                                       TW_SCENE_NAME, &resource->memory));
    return tw_rt_bind_memory(device, resource->image, resource->buffer, &resource->memory,
                             TW_SCENE_NAME);
}

static tw_result fill_buffer(tw_scene_resource *resource, VkBufferUsageFlags usage, bool mapped) {
    const tw_rt_device *device = resource->arena->device;
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = resource->size,
                               .usage = usage};
    TW_RT_TRY(tw_rt_create(resource->arena, &info, TW_SCENE_NAME, &resource->buffer));
    VkMemoryRequirements requirements;
    device->GetBufferMemoryRequirements(device->handle, resource->buffer, &requirements);
    return give_memory(resource, requirements, mapped);
}

tw_result tw_scene_create_buffer(tw_scene_device *device, VkDeviceSize size,
                                 VkBufferUsageFlags usage, bool mapped,
                                 tw_scene_resource *resource) {
    *resource = (tw_scene_resource){tw_rt_arena_create(&device->core, 0), .size = size};
    tw_result result =
        resource->arena ? fill_buffer(resource, usage, mapped) : TW_RESULT_OUT_OF_HOST_MEMORY;
    if (result != TW_RESULT_OK)
        tw_scene_release(resource);
    return result;
}

static tw_result fill_image(tw_scene_resource *resource, const VkImageCreateInfo *info,
                            VkImageViewType view_type) {
    const tw_rt_device *device = resource->arena->device;
    TW_RT_TRY(tw_rt_create(resource->arena, info, TW_SCENE_NAME, &resource->image));
    VkMemoryRequirements requirements;
    device->GetImageMemoryRequirements(device->handle, resource->image, &requirements);
    TW_RT_TRY(give_memory(resource, requirements, false));

    VkImageViewCreateInfo view_info = {
        VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = resource->image, .viewType = view_type,
        .format = info->format,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, info->mipLevels, 0, info->arrayLayers}};
    return tw_rt_create(resource->arena, &view_info, TW_SCENE_NAME, &resource->view);
}

tw_result tw_scene_create_image(tw_scene_device *device, const VkImageCreateInfo *info,
                                VkImageViewType view_type, tw_scene_resource *resource) {
    *resource = (tw_scene_resource){tw_rt_arena_create(&device->core, 0)};
    tw_result result =
        resource->arena ? fill_image(resource, info, view_type) : TW_RESULT_OUT_OF_HOST_MEMORY;
    if (result != TW_RESULT_OK)
        tw_scene_release(resource);
    return result;
}

void tw_scene_release(tw_scene_resource *resource) {
    tw_rt_arena_destroy(resource->arena);
    *resource = (tw_scene_resource){0};
}
