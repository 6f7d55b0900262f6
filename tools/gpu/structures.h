// Acceleration structures of one geometry, for a device that has their extension on.
#ifndef TW_TOOLS_GPU_STRUCTURES_H
#define TW_TOOLS_GPU_STRUCTURES_H

#include "tools/gpu/gpu.h"

typedef struct tw_gpu_structure {
    VkAccelerationStructureKHR handle;
    VkDeviceAddress address;
    VkDeviceSize scratch_bytes; // that a build or an update needs
    tw_gpu_buffer storage, scratch;
} tw_gpu_structure;

static inline bool tw_gpu_has_structures(const tw_gpu *gpu) {
    return tw_gpu_has_extension(gpu, VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME);
}

// With room for `count` primitives. It is a top-level one if those are instances. Destroy it
// whether or not this succeeds; a zeroed one may be destroyed too.
bool tw_gpu_create_structure(tw_gpu *gpu, const VkAccelerationStructureGeometryKHR *geometry,
                             uint32_t count, tw_gpu_structure *structure);
void tw_gpu_destroy_structure(tw_gpu *gpu, tw_gpu_structure *structure);

// It records no barrier.
void tw_gpu_build_structure(const tw_gpu *gpu, VkCommandBuffer commands,
                            VkAccelerationStructureKHR structure,
                            const VkAccelerationStructureGeometryKHR *geometry, uint32_t count,
                            VkDeviceAddress scratch, bool update);

// A top-level one that every ray misses, ready for any command after these.
bool tw_gpu_create_empty_structure(tw_gpu *gpu, VkCommandBuffer commands,
                                   tw_gpu_structure *structure);

#endif
