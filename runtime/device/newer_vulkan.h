// What the runtime needs of Vulkan 1.4, which the oldest headers that it builds with lack. Where
// the headers do have it, these declarations are checked against them.
#ifndef TW_RUNTIME_DEVICE_NEWER_VULKAN_H
#define TW_RUNTIME_DEVICE_NEWER_VULKAN_H

#include <stddef.h>
#include <vulkan/vulkan_core.h>

#define TW_VK_VERSION_1_4 VK_MAKE_API_VERSION(0, 1, 4, 0)
#define TW_VK_LOCAL_READ_EXTENSION "VK_KHR_dynamic_rendering_local_read"

#define TW_VK_1_4_FEATURES ((VkStructureType)55)
#define TW_VK_1_4_PROPERTIES ((VkStructureType)56)
#define TW_VK_LOCAL_READ_FEATURES ((VkStructureType)1000232000)
#define TW_VK_LOCATION_INFO ((VkStructureType)1000232001)
#define TW_VK_INPUT_INDEX_INFO ((VkStructureType)1000232002)
#define TW_VK_LAYOUT_LOCAL_READ ((VkImageLayout)1000232000)

// The place of dynamicRenderingLocalRead among the members of VkPhysicalDeviceVulkan14Features.
#define TW_VK_1_4_LOCAL_READ 14

// VkPhysicalDeviceVulkan14Properties.
typedef struct tw_vk_1_4_properties {
    VkStructureType type;
    void *next;
    uint32_t before[4];
    VkBool32 reads_depth_stencil, reads_multisampled;
    uint32_t after[13];
    uint32_t source_layout_count;
    VkImageLayout *source_layouts;
    uint32_t target_layout_count;
    VkImageLayout *target_layouts;
    uint32_t last[5];
} tw_vk_1_4_properties;

// VkRenderingAttachmentLocationInfo.
typedef struct tw_vk_location_info {
    VkStructureType type;
    const void *next;
    uint32_t count;
    const uint32_t *locations;
} tw_vk_location_info;

// VkRenderingInputAttachmentIndexInfo.
typedef struct tw_vk_input_index_info {
    VkStructureType type;
    const void *next;
    uint32_t count;
    const uint32_t *colors, *depth, *stencil;
} tw_vk_input_index_info;

typedef void(VKAPI_PTR *tw_vk_set_locations)(VkCommandBuffer, const tw_vk_location_info *);
typedef void(VKAPI_PTR *tw_vk_set_input_indices)(VkCommandBuffer, const tw_vk_input_index_info *);

#ifdef VK_VERSION_1_4
#define TW_VK_SAME(ours, theirs) _Static_assert((ours) == (theirs), #ours)
TW_VK_SAME(TW_VK_1_4_FEATURES, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_4_FEATURES);
TW_VK_SAME(TW_VK_1_4_PROPERTIES, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_4_PROPERTIES);
TW_VK_SAME(TW_VK_LOCAL_READ_FEATURES,
           VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_LOCAL_READ_FEATURES);
TW_VK_SAME(TW_VK_LOCATION_INFO, VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_LOCATION_INFO);
TW_VK_SAME(TW_VK_INPUT_INDEX_INFO, VK_STRUCTURE_TYPE_RENDERING_INPUT_ATTACHMENT_INDEX_INFO);
TW_VK_SAME(TW_VK_LAYOUT_LOCAL_READ, VK_IMAGE_LAYOUT_RENDERING_LOCAL_READ);
TW_VK_SAME(sizeof(VkBaseInStructure) + TW_VK_1_4_LOCAL_READ * sizeof(VkBool32),
           offsetof(VkPhysicalDeviceVulkan14Features, dynamicRenderingLocalRead));
TW_VK_SAME(sizeof(tw_vk_1_4_properties), sizeof(VkPhysicalDeviceVulkan14Properties));
TW_VK_SAME(offsetof(tw_vk_1_4_properties, reads_multisampled),
           offsetof(VkPhysicalDeviceVulkan14Properties,
                    dynamicRenderingLocalReadMultisampledAttachments));
TW_VK_SAME(sizeof(tw_vk_location_info), sizeof(VkRenderingAttachmentLocationInfo));
TW_VK_SAME(sizeof(tw_vk_input_index_info), sizeof(VkRenderingInputAttachmentIndexInfo));
#endif

#endif
