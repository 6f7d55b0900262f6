#include "scene/device.h"

tw_result tw_scene_load_device(tw_scene_device *device, const tw_scene_host *host,
                               const tw_scene_desc *desc) {
    *device = (tw_scene_device){host, desc->device, .allocate_memory = desc->allocate_memory,
                                .free_memory = desc->free_memory};
#define FROM_INSTANCE(name) (PFN_##name) desc->loader(desc->instance, #name)
    PFN_vkGetDeviceProcAddr find = FROM_INSTANCE(vkGetDeviceProcAddr);
    PFN_vkGetPhysicalDeviceProperties get_properties = FROM_INSTANCE(vkGetPhysicalDeviceProperties);
    PFN_vkGetPhysicalDeviceMemoryProperties get_memory =
        FROM_INSTANCE(vkGetPhysicalDeviceMemoryProperties);
    bool complete = find && get_properties && get_memory;
#define FROM_DEVICE(name) \
    complete = complete && (device->name = (PFN_vk##name)find(desc->device, "vk" #name)) != NULL;
    TW_SCENE_FUNCTIONS(FROM_DEVICE)
    if (!complete)
        return tw_scene_fail(host, TW_RESULT_MISSING_FEATURE,
                             "the loader lacks a function of Vulkan 1.0");
    VkPhysicalDeviceProperties properties;
    get_properties(desc->physical_device, &properties);
    get_memory(desc->physical_device, &device->memory);
    device->limits = properties.limits;
    return TW_RESULT_OK;
}

tw_result tw_scene_check(const tw_scene_device *device, VkResult result, const char *call) {
    if (result >= 0)
        return TW_RESULT_OK;
    tw_result cause = result == VK_ERROR_OUT_OF_HOST_MEMORY     ? TW_RESULT_OUT_OF_HOST_MEMORY
                      : result == VK_ERROR_OUT_OF_DEVICE_MEMORY ? TW_RESULT_OUT_OF_DEVICE_MEMORY
                                                                : TW_RESULT_VULKAN_FAILED;
    return tw_scene_fail(device->host, cause, "%s failed with VkResult %d", call, result);
}

static tw_result choose_type(const tw_scene_device *device, uint32_t allowed, bool mapped,
                             uint32_t *type) {
    VkMemoryPropertyFlags needed =
        mapped ? VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
               : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    for (*type = 0; *type < device->memory.memoryTypeCount; ++*type)
        if (allowed >> *type & 1 && !(needed & ~device->memory.memoryTypes[*type].propertyFlags))
            return TW_RESULT_OK;
    return tw_scene_fail(device->host, TW_RESULT_MISSING_FEATURE,
                         "the device has no %s memory type among those (0x%x) that one of the "
                         "scene's buffers or images allows",
                         mapped ? "host-visible, coherent" : "device-local", allowed);
}

static VkDeviceSize round_up(VkDeviceSize size, VkDeviceSize step) {
    return (size + step - 1) / step * step;
}

static tw_result allocate(const tw_scene_device *device, VkMemoryRequirements requirements,
                          bool mapped, tw_device_memory *memory) {
    uint32_t type;
    TW_TRY(choose_type(device, requirements.memoryTypeBits, mapped, &type));
    tw_device_memory made = {0};
    if (device->allocate_memory) {
        VkDeviceSize granularity = device->limits.bufferImageGranularity;
        requirements.size = round_up(requirements.size, granularity);
        requirements.alignment = round_up(requirements.alignment, granularity);
        VkResult result =
            device->allocate_memory(device->host->user, &requirements, type, mapped, &made);
        TW_TRY(tw_scene_check(device, result, "allocate_memory"));
        *memory = made;
        return TW_RESULT_OK;
    }
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .allocationSize = requirements.size, .memoryTypeIndex = type};
    TW_TRY(TW_VULKAN(device, AllocateMemory, &info, device->host->allocator, &made.memory));
    *memory = made;
    return mapped ? TW_VULKAN(device, MapMemory, made.memory, 0, VK_WHOLE_SIZE, 0, &memory->mapped)
                  : TW_RESULT_OK;
}

static tw_result back_buffer(const tw_scene_device *device, bool mapped,
                             tw_scene_resource *resource) {
    VkMemoryRequirements requirements;
    device->GetBufferMemoryRequirements(device->handle, resource->buffer, &requirements);
    TW_TRY(allocate(device, requirements, mapped, &resource->memory));
    return TW_VULKAN(device, BindBufferMemory, resource->buffer, resource->memory.memory,
                     resource->memory.offset);
}

tw_result tw_scene_create_buffer(const tw_scene_device *device, VkDeviceSize size,
                                 VkBufferUsageFlags usage, bool mapped,
                                 tw_scene_resource *resource) {
    *resource = (tw_scene_resource){0};
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    VkBuffer buffer;
    TW_TRY(TW_VULKAN(device, CreateBuffer, &info, device->host->allocator, &buffer));
    *resource = (tw_scene_resource){buffer, size};
    tw_result result = back_buffer(device, mapped, resource);
    if (result != TW_RESULT_OK)
        tw_scene_release(device, resource);
    return result;
}

static tw_result back_image(const tw_scene_device *device, const VkImageCreateInfo *info,
                            VkImageViewType view_type, tw_scene_resource *resource) {
    VkMemoryRequirements requirements;
    device->GetImageMemoryRequirements(device->handle, resource->image, &requirements);
    TW_TRY(allocate(device, requirements, false, &resource->memory));
    TW_TRY(TW_VULKAN(device, BindImageMemory, resource->image, resource->memory.memory,
                     resource->memory.offset));
    VkImageViewCreateInfo view_info = {
        VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = resource->image, .viewType = view_type,
        .format = info->format,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, info->mipLevels, 0, info->arrayLayers}};
    VkImageView view;
    TW_TRY(TW_VULKAN(device, CreateImageView, &view_info, device->host->allocator, &view));
    resource->view = view;
    return TW_RESULT_OK;
}

tw_result tw_scene_create_image(const tw_scene_device *device, const VkImageCreateInfo *info,
                                VkImageViewType view_type, tw_scene_resource *resource) {
    *resource = (tw_scene_resource){0};
    VkImage image;
    TW_TRY(TW_VULKAN(device, CreateImage, info, device->host->allocator, &image));
    resource->image = image;
    tw_result result = back_image(device, info, view_type, resource);
    if (result != TW_RESULT_OK)
        tw_scene_release(device, resource);
    return result;
}

void tw_scene_release(const tw_scene_device *device, tw_scene_resource *resource) {
    const VkAllocationCallbacks *allocator = device->host->allocator;
    if (resource->buffer)
        device->DestroyBuffer(device->handle, resource->buffer, allocator);
    if (resource->view)
        device->DestroyImageView(device->handle, resource->view, allocator);
    if (resource->image)
        device->DestroyImage(device->handle, resource->image, allocator);
    if (resource->memory.memory && device->free_memory)
        device->free_memory(device->host->user, &resource->memory);
    else if (resource->memory.memory)
        device->FreeMemory(device->handle, resource->memory.memory, allocator);
    *resource = (tw_scene_resource){0};
}
