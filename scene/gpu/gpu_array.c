// Tracking the touched items of GPU arrays, and uploading them.
#include "scene/gpu/gpu_array.h"

#include <string.h>

#define STAGING_ALIGNMENT 16
#define LASTING_STAGING_BYTES (1u << 20)
#define REGIONS_A_CALL 64

tw_gpu_array tw_gpu_array_in_buffer(const char *noun, uint32_t item_bytes, uint32_t limit,
                                    VkBufferUsageFlags usage) {
    return (tw_gpu_array){noun, item_bytes, limit, usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
}

static uint32_t mip_bytes(const tw_gpu_array_image *image, uint32_t mip) {
    return (image->width >> mip) * (image->height >> mip) * image->texel_bytes;
}

tw_gpu_array tw_gpu_array_in_image(const char *noun, tw_gpu_array_image image, uint32_t limit) {
    tw_gpu_array array = {noun, .limit = limit, .image = image};
    for (uint32_t mip = 0; mip < image.mips; mip++)
        array.item_bytes += mip_bytes(&image, mip);
    return array;
}

void tw_gpu_array_free(const tw_rt_host *host, tw_gpu_array *array) {
    tw_rt_free(host, array->bytes);
    tw_rt_free(host, array->touched.items);
    tw_rt_free(host, array->gaps.list.items);
    tw_scene_release(&array->resource);
}

tw_result tw_gpu_array_reserve(const tw_rt_host *host, tw_gpu_array *array, uint32_t more) {
    uint64_t wanted = (uint64_t)array->count + more;
    if (wanted > array->limit)
        return tw_rt_fail(host, TW_RESULT_OVER_DEVICE_LIMIT,
                          "a scene on this device can have at most %u %s", array->limit,
                          array->noun);
    TW_RT_TRY(TW_RESERVE(host, &array->touched, wanted / 64 + 1));
    if (wanted <= array->capacity)
        return TW_RESULT_OK;
    return tw_scene_grow(host, &array->bytes, &array->capacity, array->item_bytes, wanted);
}

static bool is_touched(const tw_gpu_array *array, uint32_t index) {
    return array->touched.items[index / 64] >> index % 64 & 1;
}

void *tw_gpu_array_touch(tw_gpu_array *array, uint32_t index) {
    if (!is_touched(array, index)) {
        array->touched.items[index / 64] |= UINT64_C(1) << index % 64;
        if (!array->touched_count || index < array->first_touched)
            array->first_touched = index;
        if (!array->touched_count || index > array->last_touched)
            array->last_touched = index;
        array->touched_count++;
    }
    return array->bytes + (size_t)index * array->item_bytes;
}

void *tw_gpu_array_append(tw_gpu_array *array) {
    return tw_gpu_array_touch(array, array->count++);
}

tw_result tw_gpu_array_make_room(const tw_rt_host *host, tw_gpu_array *array, uint32_t count) {
    TW_RT_TRY(tw_gaps_reserve(host, &array->gaps));
    return tw_gpu_array_reserve(host, array, tw_gaps_shortfall(&array->gaps, array->count, count));
}

uint32_t tw_gpu_array_put(tw_gpu_array *array, const void *items, uint32_t count) {
    uint32_t first = tw_gaps_take(&array->gaps, &array->count, count);
    void *run = tw_gpu_array_touch(array, first);
    for (uint32_t i = 1; i < count; i++)
        tw_gpu_array_touch(array, first + i);
    if (items)
        memcpy(run, items, (size_t)count * array->item_bytes);
    return first;
}

// Finds the next run of touched items at or after `*first`, and gives its length.
static uint32_t next_run(const tw_gpu_array *array, uint32_t *first) {
    while (*first <= array->last_touched && !is_touched(array, *first))
        *first = array->touched.items[*first / 64] >> *first % 64 ? *first + 1 : (*first | 63) + 1;
    uint32_t end = *first;
    while (end <= array->last_touched && is_touched(array, end))
        end++;
    return end - *first;
}

static tw_result create_resource(tw_scene_device *device, const tw_gpu_array *array,
                                 uint32_t capacity, tw_scene_resource *resource) {
    if (array->usage)
        return tw_scene_create_buffer(device, (VkDeviceSize)capacity * array->item_bytes,
                                      array->usage, false, resource);
    const tw_gpu_array_image *image = &array->image;
    bool rows = image->view_type == VK_IMAGE_VIEW_TYPE_2D;
    bool cube = image->view_type == VK_IMAGE_VIEW_TYPE_CUBE;
    VkImageCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .flags = cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
                              .imageType = VK_IMAGE_TYPE_2D,
                              .format = image->format,
                              .extent = {image->width, rows ? capacity : image->height, 1},
                              .mipLevels = image->mips,
                              .arrayLayers = rows ? 1 : capacity,
                              .samples = VK_SAMPLE_COUNT_1_BIT,
                              .usage =
                                  VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    return tw_scene_create_image(device, &info, image->view_type, resource);
}

static tw_result replace_resource(tw_scene_device *device, tw_gpu_array *array,
                                  tw_uploader *uploader) {
    uint32_t capacity = array->capacity < array->limit ? array->capacity : array->limit;
    capacity += !capacity;
    tw_scene_resource resource;
    TW_RT_TRY(TW_RESERVE_MORE(&device->core.host, &uploader->retired, 1));
    TW_RT_TRY(create_resource(device, array, capacity, &resource));
    uploader->retired.items[uploader->retired.count++] = array->resource;
    array->resource = resource;
    array->device_capacity = capacity;
    array->fresh = true;
    for (uint32_t i = 0; i < array->count; i++)
        tw_gpu_array_touch(array, i);
    return TW_RESULT_OK;
}

void tw_uploader_release_retired(tw_uploader *uploader) {
    while (uploader->retired.count)
        tw_scene_release(&uploader->retired.items[--uploader->retired.count]);
}

void tw_gpu_arrays_repeat_upload(tw_gpu_array *arrays, uint32_t count) {
    for (tw_gpu_array *array = arrays; array < arrays + count; array++) {
        for (uint32_t i = array->first_uploaded; i < array->end_uploaded; i++)
            tw_gpu_array_touch(array, i);
        array->fresh |= array->was_fresh;
    }
}

tw_result tw_gpu_arrays_prepare(tw_scene_device *device, tw_gpu_array *arrays, uint32_t count,
                                tw_uploader *uploader, bool *replaced) {
    VkDeviceSize bytes = 0;
    for (tw_gpu_array *array = arrays; array < arrays + count; array++) {
        if (!array->device_capacity ||
            tw_rt_max(array->count, array->least_capacity) > array->device_capacity) {
            TW_RT_TRY(replace_resource(device, array, uploader));
            *replaced = true;
        }
        bytes += (VkDeviceSize)array->touched_count * array->item_bytes + STAGING_ALIGNMENT;
    }
    // What loading needed is given back once frames upload far less.
    VkDeviceSize size = uploader->staging.size;
    if (bytes <= size && (size <= LASTING_STAGING_BYTES || size / 8 <= bytes))
        return TW_RESULT_OK;
    tw_scene_release(&uploader->staging);
    size = bytes < LASTING_STAGING_BYTES / 2 ? LASTING_STAGING_BYTES : bytes + bytes / 4;
    return tw_scene_create_buffer(device, size, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, true,
                                  &uploader->staging);
}

typedef struct upload {
    const tw_scene_device *device;
    VkCommandBuffer commands;
    const tw_scene_resource *staging;
    VkDeviceSize offset, bytes;
} upload;

static VkDeviceSize stage(upload *job, const tw_gpu_array *array, uint32_t first, uint32_t count) {
    size_t size = (size_t)count * array->item_bytes;
    memcpy((uint8_t *)job->staging->memory.mapped + job->offset,
           array->bytes + (size_t)first * array->item_bytes, size);
    job->offset += size;
    job->bytes += size;
    return job->offset - size;
}

static void upload_buffer(upload *job, const tw_gpu_array *array) {
    VkBufferCopy regions[REGIONS_A_CALL];
    uint32_t region_count = 0;
    for (uint32_t first = array->first_touched, count; (count = next_run(array, &first)) != 0;) {
        regions[region_count++] =
            (VkBufferCopy){stage(job, array, first, count), (VkDeviceSize)first * array->item_bytes,
                           (VkDeviceSize)count * array->item_bytes};
        first += count;
        if (region_count == REGIONS_A_CALL || first > array->last_touched) {
            job->device->core.CmdCopyBuffer(job->commands, job->staging->buffer,
                                            array->resource.buffer, region_count, regions);
            region_count = 0;
        }
    }
}

static void upload_layer(upload *job, const tw_gpu_array *array, uint32_t index) {
    const tw_gpu_array_image *image = &array->image;
    bool rows = image->view_type == VK_IMAGE_VIEW_TYPE_2D;
    VkDeviceSize offset = stage(job, array, index, 1);
    for (uint32_t mip = 0; mip < image->mips; mip++) {
        VkBufferImageCopy region = {
            offset, .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, mip, rows ? 0 : index, 1},
            .imageOffset = {0, rows ? (int32_t)index : 0, 0},
            .imageExtent = {image->width >> mip, image->height >> mip, 1}};
        job->device->CmdCopyBufferToImage(job->commands, job->staging->buffer,
                                          array->resource.image,
                                          VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
        offset += mip_bytes(image, mip);
    }
}

static void upload_image(upload *job, const tw_gpu_array *array) {
    VkImageMemoryBarrier barrier = {
        VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .oldLayout =
            array->fresh ? VK_IMAGE_LAYOUT_UNDEFINED : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
        .newLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = array->resource.image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS, 0,
                             VK_REMAINING_ARRAY_LAYERS}};
    job->device->core.CmdPipelineBarrier(job->commands, job->device->reading_stages,
                                         VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0, NULL, 1,
                                         &barrier);
    for (uint32_t i = array->first_touched; i <= array->last_touched; i++)
        if (is_touched(array, i))
            upload_layer(job, array, i);
    barrier.srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT;
    barrier.dstAccessMask = VK_ACCESS_SHADER_READ_BIT;
    barrier.oldLayout = barrier.newLayout;
    barrier.newLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    job->device->core.CmdPipelineBarrier(job->commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                                         job->device->reading_stages, 0, 0, NULL, 0, NULL, 1,
                                         &barrier);
}

static void upload_array(upload *job, tw_gpu_array *array) {
    job->offset = tw_rt_round_up(job->offset, STAGING_ALIGNMENT);
    if (array->usage)
        upload_buffer(job, array);
    else
        upload_image(job, array);
    uint32_t first = array->first_touched / 64, last = array->last_touched / 64;
    memset(array->touched.items + first, 0, (last - first + 1) * sizeof(uint64_t));
    array->touched_count = 0;
    array->fresh = false;
}

uint64_t tw_gpu_arrays_upload(const tw_scene_device *device, tw_gpu_array *arrays, uint32_t count,
                              const tw_uploader *uploader, VkCommandBuffer commands) {
    bool touched = false;
    for (tw_gpu_array *array = arrays; array < arrays + count; array++) {
        touched |= array->touched_count != 0;
        array->first_uploaded = array->first_touched;
        array->end_uploaded = array->touched_count ? array->last_touched + 1 : 0;
        array->was_fresh = array->fresh;
    }
    if (!touched)
        return 0;

    // Earlier frames may still be reading, or uploading, what is about to be overwritten.
    VkPipelineStageFlags transfer = VK_PIPELINE_STAGE_TRANSFER_BIT;
    VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT};
    device->core.CmdPipelineBarrier(commands, device->reading_stages | transfer, transfer, 0, 1,
                                    &barrier, 0, NULL, 0, NULL);
    upload job = {device, commands, &uploader->staging};
    for (uint32_t i = 0; i < count; i++)
        if (arrays[i].touched_count)
            upload_array(&job, &arrays[i]);
    barrier.dstAccessMask =
        VK_ACCESS_INDEX_READ_BIT | VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_SHADER_READ_BIT;
    device->core.CmdPipelineBarrier(commands, transfer, device->reading_stages, 0, 1, &barrier, 0,
                                    NULL, 0, NULL);
    return job.bytes;
}

void tw_uploader_free(const tw_rt_host *host, tw_uploader *uploader) {
    tw_uploader_release_retired(uploader);
    tw_rt_free(host, uploader->retired.items);
    tw_scene_release(&uploader->staging);
}
