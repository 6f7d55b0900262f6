#include "scene/store.h"

#include <string.h>

#define STAGING_ALIGNMENT 16
#define LASTING_STAGING_BYTES (1u << 20)
#define REGIONS_A_CALL 64

static const VkPipelineStageFlags reading_stages =
    VK_PIPELINE_STAGE_VERTEX_INPUT_BIT | VK_PIPELINE_STAGE_VERTEX_SHADER_BIT |
    VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT | VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;

tw_store tw_buffer_store(const char *noun, uint32_t item_bytes, uint32_t limit,
                         VkBufferUsageFlags usage) {
    return (tw_store){noun, item_bytes, limit, usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
}

static uint32_t mip_bytes(const tw_store_image *image, uint32_t mip) {
    return (image->width >> mip) * (image->height >> mip) * image->texel_bytes;
}

tw_store tw_image_store(const char *noun, tw_store_image image, uint32_t limit) {
    tw_store store = {noun, .limit = limit, .image = image};
    for (uint32_t mip = 0; mip < image.mips; mip++)
        store.item_bytes += mip_bytes(&image, mip);
    return store;
}

void tw_store_free(const tw_scene_device *device, tw_store *store) {
    tw_scene_free(device->host, store->bytes);
    tw_scene_free(device->host, store->touched.items);
    tw_scene_release(device, &store->resource);
}

tw_result tw_store_reserve(const tw_scene_host *host, tw_store *store, uint32_t more) {
    uint64_t wanted = (uint64_t)store->count + more;
    if (wanted > store->limit)
        return tw_scene_fail(host, TW_RESULT_OVER_DEVICE_LIMIT,
                             "a scene on this device can have at most %u %s", store->limit,
                             store->noun);
    TW_TRY(TW_RESERVE(host, &store->touched, wanted / 64 + 1));
    if (wanted <= store->capacity)
        return TW_RESULT_OK;
    return tw_scene_grow(host, &store->bytes, &store->capacity, store->item_bytes, wanted);
}

static bool is_touched(const tw_store *store, uint32_t index) {
    return store->touched.items[index / 64] >> index % 64 & 1;
}

void *tw_store_touch(tw_store *store, uint32_t index) {
    if (!is_touched(store, index)) {
        store->touched.items[index / 64] |= UINT64_C(1) << index % 64;
        if (!store->touched_count || index < store->first_touched)
            store->first_touched = index;
        if (!store->touched_count || index > store->last_touched)
            store->last_touched = index;
        store->touched_count++;
    }
    return store->bytes + (size_t)index * store->item_bytes;
}

void *tw_store_append(tw_store *store) {
    return tw_store_touch(store, store->count++);
}

// Finds the next run of touched items at or after `*first`, and gives its length.
static uint32_t next_run(const tw_store *store, uint32_t *first) {
    while (*first <= store->last_touched && !is_touched(store, *first))
        *first = store->touched.items[*first / 64] >> *first % 64 ? *first + 1 : (*first | 63) + 1;
    uint32_t end = *first;
    while (end <= store->last_touched && is_touched(store, end))
        end++;
    return end - *first;
}

static tw_result create_resource(const tw_scene_device *device, const tw_store *store,
                                 uint32_t capacity, tw_scene_resource *resource) {
    if (store->usage)
        return tw_scene_create_buffer(device, (VkDeviceSize)capacity * store->item_bytes,
                                      store->usage, false, resource);
    const tw_store_image *image = &store->image;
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

static tw_result replace_resource(const tw_scene_device *device, tw_store *store,
                                  tw_uploader *uploader) {
    uint32_t capacity = store->capacity < store->limit ? store->capacity : store->limit;
    capacity += !capacity;
    tw_scene_resource resource;
    TW_TRY(TW_RESERVE_MORE(device->host, &uploader->retired, 1));
    TW_TRY(create_resource(device, store, capacity, &resource));
    uploader->retired.items[uploader->retired.count++] = store->resource;
    store->resource = resource;
    store->device_capacity = capacity;
    store->fresh = true;
    for (uint32_t i = 0; i < store->count; i++)
        tw_store_touch(store, i);
    return TW_RESULT_OK;
}

void tw_uploader_release_retired(const tw_scene_device *device, tw_uploader *uploader) {
    while (uploader->retired.count)
        tw_scene_release(device, &uploader->retired.items[--uploader->retired.count]);
}

void tw_stores_repeat_upload(tw_store *stores, uint32_t count) {
    for (tw_store *store = stores; store < stores + count; store++) {
        for (uint32_t i = store->first_uploaded; i < store->end_uploaded; i++)
            tw_store_touch(store, i);
        store->fresh |= store->was_fresh;
    }
}

tw_result tw_stores_prepare(const tw_scene_device *device, tw_store *stores, uint32_t count,
                            tw_uploader *uploader, bool *replaced) {
    VkDeviceSize bytes = 0;
    for (tw_store *store = stores; store < stores + count; store++) {
        if (!store->device_capacity || store->count > store->device_capacity) {
            TW_TRY(replace_resource(device, store, uploader));
            *replaced = true;
        }
        bytes += (VkDeviceSize)store->touched_count * store->item_bytes + STAGING_ALIGNMENT;
    }
    // What loading needed is given back once frames upload far less.
    VkDeviceSize size = uploader->staging.size;
    if (bytes <= size && (size <= LASTING_STAGING_BYTES || size / 8 <= bytes))
        return TW_RESULT_OK;
    tw_scene_release(device, &uploader->staging);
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

static VkDeviceSize stage(upload *job, const tw_store *store, uint32_t first, uint32_t count) {
    size_t size = (size_t)count * store->item_bytes;
    memcpy((uint8_t *)job->staging->memory.mapped + job->offset,
           store->bytes + (size_t)first * store->item_bytes, size);
    job->offset += size;
    job->bytes += size;
    return job->offset - size;
}

static void upload_buffer(upload *job, const tw_store *store) {
    VkBufferCopy regions[REGIONS_A_CALL];
    uint32_t region_count = 0;
    for (uint32_t first = store->first_touched, count; (count = next_run(store, &first)) != 0;) {
        regions[region_count++] =
            (VkBufferCopy){stage(job, store, first, count), (VkDeviceSize)first * store->item_bytes,
                           (VkDeviceSize)count * store->item_bytes};
        first += count;
        if (region_count == REGIONS_A_CALL || first > store->last_touched) {
            job->device->CmdCopyBuffer(job->commands, job->staging->buffer, store->resource.buffer,
                                       region_count, regions);
            region_count = 0;
        }
    }
}

static void upload_layer(upload *job, const tw_store *store, uint32_t index) {
    const tw_store_image *image = &store->image;
    bool rows = image->view_type == VK_IMAGE_VIEW_TYPE_2D;
    VkDeviceSize offset = stage(job, store, index, 1);
    for (uint32_t mip = 0; mip < image->mips; mip++) {
        VkBufferImageCopy region = {
            offset, .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, mip, rows ? 0 : index, 1},
            .imageOffset = {0, rows ? (int32_t)index : 0, 0},
            .imageExtent = {image->width >> mip, image->height >> mip, 1}};
        job->device->CmdCopyBufferToImage(job->commands, job->staging->buffer,
                                          store->resource.image,
                                          VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
        offset += mip_bytes(image, mip);
    }
}

static void upload_image(upload *job, const tw_store *store) {
    VkImageMemoryBarrier barrier = {
        VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .oldLayout =
            store->fresh ? VK_IMAGE_LAYOUT_UNDEFINED : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
        .newLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = store->resource.image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS, 0,
                             VK_REMAINING_ARRAY_LAYERS}};
    job->device->CmdPipelineBarrier(job->commands, reading_stages, VK_PIPELINE_STAGE_TRANSFER_BIT,
                                    0, 0, NULL, 0, NULL, 1, &barrier);
    for (uint32_t i = store->first_touched; i <= store->last_touched; i++)
        if (is_touched(store, i))
            upload_layer(job, store, i);
    barrier.srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT;
    barrier.dstAccessMask = VK_ACCESS_SHADER_READ_BIT;
    barrier.oldLayout = barrier.newLayout;
    barrier.newLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    job->device->CmdPipelineBarrier(job->commands, VK_PIPELINE_STAGE_TRANSFER_BIT, reading_stages,
                                    0, 0, NULL, 0, NULL, 1, &barrier);
}

static void upload_store(upload *job, tw_store *store) {
    job->offset = (job->offset + STAGING_ALIGNMENT - 1) / STAGING_ALIGNMENT * STAGING_ALIGNMENT;
    if (store->usage)
        upload_buffer(job, store);
    else
        upload_image(job, store);
    uint32_t first = store->first_touched / 64, last = store->last_touched / 64;
    memset(store->touched.items + first, 0, (last - first + 1) * sizeof(uint64_t));
    store->touched_count = 0;
    store->fresh = false;
}

uint64_t tw_stores_upload(const tw_scene_device *device, tw_store *stores, uint32_t count,
                          const tw_uploader *uploader, VkCommandBuffer commands) {
    bool touched = false;
    for (tw_store *store = stores; store < stores + count; store++) {
        touched |= store->touched_count != 0;
        store->first_uploaded = store->first_touched;
        store->end_uploaded = store->touched_count ? store->last_touched + 1 : 0;
        store->was_fresh = store->fresh;
    }
    if (!touched)
        return 0;

    // Earlier frames may still be reading, or uploading, what is about to be overwritten.
    VkPipelineStageFlags transfer = VK_PIPELINE_STAGE_TRANSFER_BIT;
    VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT};
    device->CmdPipelineBarrier(commands, reading_stages | transfer, transfer, 0, 1, &barrier, 0,
                               NULL, 0, NULL);
    upload job = {device, commands, &uploader->staging};
    for (uint32_t i = 0; i < count; i++)
        if (stores[i].touched_count)
            upload_store(&job, &stores[i]);
    barrier.dstAccessMask =
        VK_ACCESS_INDEX_READ_BIT | VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_SHADER_READ_BIT;
    device->CmdPipelineBarrier(commands, transfer, reading_stages, 0, 1, &barrier, 0, NULL, 0,
                               NULL);
    return job.bytes;
}

void tw_uploader_free(const tw_scene_device *device, tw_uploader *uploader) {
    tw_uploader_release_retired(device, uploader);
    tw_scene_free(device->host, uploader->retired.items);
    tw_scene_release(device, &uploader->staging);
}
