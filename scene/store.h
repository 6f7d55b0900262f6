// An array that lives on the host and is mirrored on the device, as a buffer or as the layers of
// an image. It grows, and uploads only the items that were touched.
#ifndef TW_SCENE_STORE_H
#define TW_SCENE_STORE_H

#include "scene/device.h"

// An image store's item is one layer, with its mips from the largest down.
typedef struct tw_store_image {
    VkFormat format;
    VkImageViewType view_type; // 2D makes the items rows of one image
    uint32_t width, height, mips, texel_bytes;
} tw_store_image;

typedef struct tw_store {
    const char *noun; // for messages
    uint32_t item_bytes, limit;
    VkBufferUsageFlags usage; // or 0, for an image
    tw_store_image image;

    uint8_t *bytes;
    uint32_t count, capacity;
    TW_ARRAY(uint64_t) touched; // a bit for each item
    uint32_t touched_count, first_touched, last_touched;

    tw_scene_resource resource;
    uint32_t device_capacity;
    bool fresh; // the resource has never been written

    // The last frame's upload, in case it has to be made again.
    uint32_t first_uploaded, end_uploaded;
    bool was_fresh;
} tw_store;

// The memory that a frame in flight stages through, and what must outlive the frames before it.
typedef struct tw_uploader {
    tw_scene_resource staging;
    TW_ARRAY(tw_scene_resource) retired;
} tw_uploader;

tw_store tw_buffer_store(const char *noun, uint32_t item_bytes, uint32_t limit,
                         VkBufferUsageFlags usage);
tw_store tw_image_store(const char *noun, tw_store_image image, uint32_t limit);
void tw_store_free(const tw_scene_device *device, tw_store *store);

tw_result tw_store_reserve(const tw_scene_host *host, tw_store *store, uint32_t more);

// These give an item that will be uploaded. Appending needs room to have been reserved.
void *tw_store_touch(tw_store *store, uint32_t index);
void *tw_store_append(tw_store *store);

// For when the last upload's commands may not have run: the next one covers the same items.
void tw_stores_repeat_upload(tw_store *stores, uint32_t count);

// The uploader's last frame, and all before it, must have finished.
void tw_uploader_release_retired(const tw_scene_device *device, tw_uploader *uploader);

// Makes room on the device for all that is to be uploaded. `replaced` is set if a store's
// resource changed. The uploader's last frame must have finished.
tw_result tw_stores_prepare(const tw_scene_device *device, tw_store *stores, uint32_t count,
                            tw_uploader *uploader, bool *replaced);

// Records the copies, and gives their size.
uint64_t tw_stores_upload(const tw_scene_device *device, tw_store *stores, uint32_t count,
                          const tw_uploader *uploader, VkCommandBuffer commands);

void tw_uploader_free(const tw_scene_device *device, tw_uploader *uploader);

#endif
