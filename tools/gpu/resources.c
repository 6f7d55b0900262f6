// Buffers and images with memory of their own, and the few commands that tools need on them.
#include "tools/gpu/gpu.h"
#include "tools/gpu/messages.h"

#include <string.h>

// The first memory type with all of `wanted`, or else with all of `needed`.
static bool allocate(tw_gpu *gpu, VkMemoryRequirements requirements, VkMemoryPropertyFlags needed,
                     VkMemoryPropertyFlags wanted, const void *next, VkDeviceMemory *memory) {
    VkPhysicalDeviceMemoryProperties properties;
    vkGetPhysicalDeviceMemoryProperties(gpu->physical_device, &properties);
    VkMemoryPropertyFlags choices[] = {needed | wanted, needed};
    for (size_t choice = 0; choice < TW_COUNT(choices); choice++) {
        for (uint32_t type = 0; type < properties.memoryTypeCount; type++) {
            if (!(requirements.memoryTypeBits >> type & 1) ||
                (choices[choice] & ~properties.memoryTypes[type].propertyFlags))
                continue;
            VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, next,
                                         .allocationSize = requirements.size,
                                         .memoryTypeIndex = type};
            return TW_GPU_CALL(gpu, vkAllocateMemory, gpu->device, &info, NULL, memory);
        }
    }
    return tw_gpu_check(gpu, VK_ERROR_OUT_OF_DEVICE_MEMORY, "vkAllocateMemory");
}

static VkDeviceAddress address_of(const tw_gpu *gpu, VkBuffer buffer) {
    PFN_vkGetBufferDeviceAddress get = (PFN_vkGetBufferDeviceAddress)vkGetDeviceProcAddr(
        gpu->device, gpu->api_version >= VK_API_VERSION_1_2 ? "vkGetBufferDeviceAddress"
                                                            : "vkGetBufferDeviceAddressKHR");
    VkBufferDeviceAddressInfo info = {VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                      .buffer = buffer};
    return get(gpu->device, &info);
}

bool tw_gpu_create_buffer(tw_gpu *gpu, VkDeviceSize size, VkBufferUsageFlags usage,
                          tw_gpu_buffer *buffer) {
    *buffer = (tw_gpu_buffer){.size = size};
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size,
                               .usage = usage | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                        VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    if (!TW_GPU_CALL(gpu, vkCreateBuffer, gpu->device, &info, NULL, &buffer->buffer))
        return false;
    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(gpu->device, buffer->buffer, &requirements);
    bool addressed = usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    VkMemoryAllocateFlagsInfo flags = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                       .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    if (!allocate(gpu, requirements,
                  VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                  VK_MEMORY_PROPERTY_HOST_CACHED_BIT, addressed ? &flags : NULL, &buffer->memory) ||
        !TW_GPU_CALL(gpu, vkBindBufferMemory, gpu->device, buffer->buffer, buffer->memory, 0) ||
        !TW_GPU_CALL(gpu, vkMapMemory, gpu->device, buffer->memory, 0, size, 0, &buffer->bytes))
        return false;
    memset(buffer->bytes, 0, size);
    buffer->address = addressed ? address_of(gpu, buffer->buffer) : 0;
    return true;
}

void tw_gpu_destroy_buffer(tw_gpu *gpu, tw_gpu_buffer *buffer) {
    if (buffer->buffer) {
        vkDestroyBuffer(gpu->device, buffer->buffer, NULL);
        vkFreeMemory(gpu->device, buffer->memory, NULL);
    }
    *buffer = (tw_gpu_buffer){0};
}

VkImageAspectFlags tw_gpu_aspects(VkFormat format) {
    if (format < VK_FORMAT_D16_UNORM || format > VK_FORMAT_D32_SFLOAT_S8_UINT)
        return VK_IMAGE_ASPECT_COLOR_BIT;
    if (format < VK_FORMAT_S8_UINT)
        return VK_IMAGE_ASPECT_DEPTH_BIT;
    if (format == VK_FORMAT_S8_UINT)
        return VK_IMAGE_ASPECT_STENCIL_BIT;
    return VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
}

static VkImageSubresourceRange whole(const tw_gpu_image *image) {
    return (VkImageSubresourceRange){tw_gpu_aspects(image->info.format), 0, image->info.mips, 0,
                                     image->info.layers};
}

static tw_gpu_image_info with_defaults(tw_gpu_image_info info) {
    info.depth += !info.depth;
    info.mips += !info.mips;
    info.layers += !info.layers;
    info.samples += !info.samples;
    if (!info.height)
        info.height = 1;
    else if (!info.type)
        info.type = info.layers > 1 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
    return info;
}

static VkImageType image_type(VkImageViewType view) {
    if (view == VK_IMAGE_VIEW_TYPE_1D || view == VK_IMAGE_VIEW_TYPE_1D_ARRAY)
        return VK_IMAGE_TYPE_1D;
    return view == VK_IMAGE_VIEW_TYPE_3D ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D;
}

static bool is_supported(tw_gpu *gpu, const VkImageCreateInfo *info) {
    VkImageFormatProperties limits;
    if (vkGetPhysicalDeviceImageFormatProperties(gpu->physical_device, info->format,
                                                 info->imageType, info->tiling, info->usage,
                                                 info->flags, &limits) == VK_SUCCESS &&
        info->extent.width <= limits.maxExtent.width &&
        info->extent.height <= limits.maxExtent.height && (info->samples & limits.sampleCounts))
        return true;
    tw_report(gpu->diagnostics, (tw_location){0}, TW_MESSAGE_UNSUPPORTED_IMAGE,
              gpu->properties.deviceName, info->extent.width, info->extent.height, info->format,
              info->usage);
    return false;
}

bool tw_gpu_create_image(tw_gpu *gpu, const tw_gpu_image_info *info, tw_gpu_image *image) {
    *image = (tw_gpu_image){.info = with_defaults(*info)};
    info = &image->info;
    VkImageUsageFlags transfers = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    bool cube =
        info->type == VK_IMAGE_VIEW_TYPE_CUBE || info->type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
    VkImageCreateInfo create = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                .flags = cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
                                .imageType = image_type(info->type),
                                .format = info->format,
                                .extent = {info->width, info->height, info->depth},
                                .mipLevels = info->mips,
                                .arrayLayers = info->layers,
                                .samples = (VkSampleCountFlagBits)info->samples,
                                .usage = info->usage | transfers};
    if (!is_supported(gpu, &create) ||
        !TW_GPU_CALL(gpu, vkCreateImage, gpu->device, &create, NULL, &image->image))
        return false;
    VkMemoryRequirements requirements;
    vkGetImageMemoryRequirements(gpu->device, image->image, &requirements);
    if (!allocate(gpu, requirements, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, NULL,
                  &image->memory) ||
        !TW_GPU_CALL(gpu, vkBindImageMemory, gpu->device, image->image, image->memory, 0))
        return false;
    VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = image->image,
                                  .viewType = info->type, .format = info->format,
                                  .subresourceRange = whole(image)};
    return !(info->usage & ~transfers) ||
           TW_GPU_CALL(gpu, vkCreateImageView, gpu->device, &view, NULL, &image->view);
}

void tw_gpu_destroy_image(tw_gpu *gpu, tw_gpu_image *image) {
    if (image->image) {
        vkDestroyImageView(gpu->device, image->view, NULL);
        vkDestroyImage(gpu->device, image->image, NULL);
        vkFreeMemory(gpu->device, image->memory, NULL);
    }
    *image = (tw_gpu_image){0};
}

void tw_gpu_barrier(VkCommandBuffer commands) {
    VkMemoryBarrier barrier = {
        VK_STRUCTURE_TYPE_MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &barrier, 0, NULL, 0, NULL);
}

void tw_gpu_transition(VkCommandBuffer commands, VkImage image, VkImageSubresourceRange range,
                       VkImageLayout from, VkImageLayout to) {
    VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                    .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                    .dstAccessMask =
                                        VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                    .oldLayout = from,
                                    .newLayout = to,
                                    .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                    .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                    .image = image,
                                    .subresourceRange = range};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
}

void tw_gpu_clear_image(VkCommandBuffer commands, const tw_gpu_image *image, VkImageLayout layout) {
    VkImageSubresourceRange range = whole(image);
    VkImageLayout target = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    tw_gpu_transition(commands, image->image, range, VK_IMAGE_LAYOUT_UNDEFINED, target);
    if (range.aspectMask == VK_IMAGE_ASPECT_COLOR_BIT)
        vkCmdClearColorImage(commands, image->image, target, &(VkClearColorValue){{0}}, 1, &range);
    else
        vkCmdClearDepthStencilImage(commands, image->image, target, &(VkClearDepthStencilValue){0},
                                    1, &range);
    tw_gpu_transition(commands, image->image, range, target, layout);
}

bool tw_gpu_whiten_image(tw_gpu *gpu, const tw_gpu_image *image, VkImageLayout layout) {
    const VkImageLayout target = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    const VkImageSubresourceRange range = whole(image);
    VkCommandBuffer usual = gpu->commands, own;
    VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandPool = gpu->command_pool, .commandBufferCount = 1};
    if (!TW_GPU_CALL(gpu, vkAllocateCommandBuffers, gpu->device, &info, &own))
        return false;
    gpu->commands = own;
    bool done = tw_gpu_begin(gpu);
    if (done) {
        tw_gpu_transition(own, image->image, range, VK_IMAGE_LAYOUT_UNDEFINED, target);
        vkCmdClearColorImage(own, image->image, target, &(VkClearColorValue){{1, 1, 1, 1}}, 1,
                             &range);
        tw_gpu_transition(own, image->image, range, target, layout);
        done = tw_gpu_submit(gpu);
    }
    gpu->commands = usual;
    vkFreeCommandBuffers(gpu->device, gpu->command_pool, 1, &own);
    return done;
}

void tw_gpu_read_part(VkCommandBuffer commands, VkImage image, VkImageSubresourceRange range,
                      VkExtent3D extent, VkImageLayout layout, const tw_gpu_buffer *buffer) {
    VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    VkImageAspectFlags first_aspect = range.aspectMask & (0u - range.aspectMask);
    VkBufferImageCopy copy = {.imageSubresource = {first_aspect, range.baseMipLevel,
                                                   range.baseArrayLayer, range.layerCount},
                              .imageExtent = extent};
    tw_gpu_transition(commands, image, range, layout, source);
    vkCmdCopyImageToBuffer(commands, image, source, buffer->buffer, 1, &copy);
    tw_gpu_transition(commands, image, range, source, layout);
}

void tw_gpu_read_image(VkCommandBuffer commands, const tw_gpu_image *image, VkImageLayout layout,
                       const tw_gpu_buffer *buffer) {
    VkExtent3D extent = {image->info.width, image->info.height, image->info.depth};
    tw_gpu_read_part(commands, image->image, whole(image), extent, layout, buffer);
}
