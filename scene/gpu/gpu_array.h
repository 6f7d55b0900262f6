// An array that lives on the host and is mirrored on the device, as a buffer or as the layers of
// an image. It grows, and uploads only the items that were touched.
#ifndef TW_SCENE_GPU_GPU_ARRAY_H
#define TW_SCENE_GPU_GPU_ARRAY_H

#include "scene/base/gaps.h"
#include "scene/gpu/device.h"

// In an image, an item is one layer, with its mips from the largest down.
typedef struct tw_gpu_array_image {
    VkFormat format;
    VkImageViewType view_type; // 2D makes the items rows of one image
    uint32_t width, height, mips, texel_bytes;
} tw_gpu_array_image;

typedef struct tw_gpu_array {
    const char *noun; // for messages
    uint32_t item_bytes, limit;
    VkBufferUsageFlags usage; // or 0, for an image
    tw_gpu_array_image image;

    uint8_t *bytes;
    uint32_t count, capacity;
    tw_gaps gaps;
    TW_ARRAY(uint64_t) touched; // a bit for each item
    uint32_t touched_count, first_touched, last_touched;

    tw_scene_resource resource;
    uint32_t device_capacity, least_capacity;
    bool fresh; // the resource has never been written

    // The last frame's upload, in case it has to be made again.
    uint32_t first_uploaded, end_uploaded;
    bool was_fresh;
} tw_gpu_array;

// The memory that a frame in flight stages through, and what must outlive the frames before it.
typedef struct tw_uploader {
    tw_scene_resource staging;
    TW_ARRAY(tw_scene_resource) retired;
} tw_uploader;

tw_gpu_array tw_gpu_array_in_buffer(const char *noun, uint32_t item_bytes, uint32_t limit,
                                    VkBufferUsageFlags usage);
tw_gpu_array tw_gpu_array_in_image(const char *noun, tw_gpu_array_image image, uint32_t limit);
void tw_gpu_array_free(const tw_rt_host *host, tw_gpu_array *array);
tw_result tw_gpu_array_reserve(const tw_rt_host *host, tw_gpu_array *array, uint32_t more);

// These give an item that will be uploaded. Appending needs room to have been reserved.
void *tw_gpu_array_touch(tw_gpu_array *array, uint32_t index);

void *tw_gpu_array_append(tw_gpu_array *array);

// For an array whose items come and go in runs. Once there is room, tw_gpu_array_put takes a run,
// copies `items` into it unless that is NULL, and gives its first. It is given back through `gaps`.
tw_result tw_gpu_array_make_room(const tw_rt_host *host, tw_gpu_array *array, uint32_t count);
uint32_t tw_gpu_array_put(tw_gpu_array *array, const void *items, uint32_t count);

static inline bool tw_gpu_array_has(const tw_gpu_array *array, uint32_t index) {
    return tw_gaps_is_taken(&array->gaps, array->count, index);
}

static inline const void *tw_gpu_array_at(const tw_gpu_array *array, uint32_t index) {
    return array->bytes + (size_t)index * array->item_bytes;
}

// The uploader's last frame, and all before it, must have finished.
void tw_uploader_release_retired(tw_uploader *uploader);

// For when the last upload's commands may not have run: the next one covers the same items.
void tw_gpu_arrays_repeat_upload(tw_gpu_array *arrays, uint32_t count);

// Makes room on the device for all that is to be uploaded. `replaced` is set if an array's
// resource changed. The uploader's last frame must have finished.
tw_result tw_gpu_arrays_prepare(tw_scene_device *device, tw_gpu_array *arrays, uint32_t count,
                                tw_uploader *uploader, bool *replaced);

// Records the copies, and gives their size.
uint64_t tw_gpu_arrays_upload(const tw_scene_device *device, tw_gpu_array *arrays, uint32_t count,
                              const tw_uploader *uploader, VkCommandBuffer commands);

void tw_uploader_free(const tw_rt_host *host, tw_uploader *uploader);

#endif
