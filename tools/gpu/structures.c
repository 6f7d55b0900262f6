#include "tools/gpu/structures.h"

// The most that Vulkan lets a device ask of scratch memory.
#define SCRATCH_ALIGNMENT 256u

#define FUNCTION(gpu, name) ((PFN_##name)vkGetDeviceProcAddr((gpu)->device, #name))

static VkAccelerationStructureBuildGeometryInfoKHR
build_of(const VkAccelerationStructureGeometryKHR *geometry) {
    return (VkAccelerationStructureBuildGeometryInfoKHR){
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
        .type = geometry->geometryType == VK_GEOMETRY_TYPE_INSTANCES_KHR
                    ? VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR
                    : VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR,
        .flags = VK_BUILD_ACCELERATION_STRUCTURE_ALLOW_UPDATE_BIT_KHR, .geometryCount = 1,
        .pGeometries = geometry};
}

bool tw_gpu_create_structure(tw_gpu *gpu, const VkAccelerationStructureGeometryKHR *geometry,
                             uint32_t count, tw_gpu_structure *structure) {
    *structure = (tw_gpu_structure){0};
    VkAccelerationStructureBuildGeometryInfoKHR build = build_of(geometry);
    VkAccelerationStructureBuildSizesInfoKHR sizes = {
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
    FUNCTION(gpu, vkGetAccelerationStructureBuildSizesKHR)
    (gpu->device, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &build, &count, &sizes);
    structure->scratch_bytes = sizes.buildScratchSize > sizes.updateScratchSize
                                   ? sizes.buildScratchSize
                                   : sizes.updateScratchSize;
    if (!tw_gpu_create_buffer(gpu, sizes.accelerationStructureSize,
                              VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
                                  VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT,
                              &structure->storage))
        return false;
    VkAccelerationStructureCreateInfoKHR info = {
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
        .buffer = structure->storage.buffer, .size = sizes.accelerationStructureSize,
        .type = build.type};
    VkResult result = FUNCTION(gpu, vkCreateAccelerationStructureKHR)(gpu->device, &info, NULL,
                                                                      &structure->handle);
    if (!tw_gpu_check(gpu, result, "vkCreateAccelerationStructureKHR"))
        return false;
    VkAccelerationStructureDeviceAddressInfoKHR address = {
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR, NULL, structure->handle};
    structure->address =
        FUNCTION(gpu, vkGetAccelerationStructureDeviceAddressKHR)(gpu->device, &address);
    return true;
}

void tw_gpu_destroy_structure(tw_gpu *gpu, tw_gpu_structure *structure) {
    if (structure->handle)
        FUNCTION(gpu, vkDestroyAccelerationStructureKHR)(gpu->device, structure->handle, NULL);
    tw_gpu_destroy_buffer(gpu, &structure->storage);
    tw_gpu_destroy_buffer(gpu, &structure->scratch);
    *structure = (tw_gpu_structure){0};
}

void tw_gpu_build_structure(const tw_gpu *gpu, VkCommandBuffer commands,
                            VkAccelerationStructureKHR structure,
                            const VkAccelerationStructureGeometryKHR *geometry, uint32_t count,
                            VkDeviceAddress scratch, bool update) {
    VkAccelerationStructureBuildGeometryInfoKHR build = build_of(geometry);
    build.mode = update ? VK_BUILD_ACCELERATION_STRUCTURE_MODE_UPDATE_KHR
                        : VK_BUILD_ACCELERATION_STRUCTURE_MODE_BUILD_KHR;
    build.srcAccelerationStructure = update ? structure : VK_NULL_HANDLE;
    build.dstAccelerationStructure = structure;
    build.scratchData.deviceAddress = scratch;
    const VkAccelerationStructureBuildRangeInfoKHR *range =
        &(VkAccelerationStructureBuildRangeInfoKHR){count};
    FUNCTION(gpu, vkCmdBuildAccelerationStructuresKHR)(commands, 1, &build, &range);
}

bool tw_gpu_create_empty_structure(tw_gpu *gpu, VkCommandBuffer commands,
                                   tw_gpu_structure *structure) {
    VkAccelerationStructureGeometryKHR nothing = {
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
        .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR,
        .geometry.instances.sType =
            VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR};
    if (!tw_gpu_create_structure(gpu, &nothing, 0, structure) ||
        !tw_gpu_create_buffer(gpu, structure->scratch_bytes + SCRATCH_ALIGNMENT,
                              VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                  VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT,
                              &structure->scratch))
        return false;
    VkDeviceAddress scratch = structure->scratch.address + SCRATCH_ALIGNMENT - 1;
    tw_gpu_build_structure(gpu, commands, structure->handle, &nothing, 0,
                           scratch - scratch % SCRATCH_ALIGNMENT, false);
    tw_gpu_barrier(commands);
    return true;
}
