// The application's device: its functions, and what it can do.
#ifndef TW_RUNTIME_DEVICE_H
#define TW_RUNTIME_DEVICE_H

#include "runtime/pack.h"

#define TW_RT_INSTANCE_FUNCTIONS(X)           \
    X(EnumerateDeviceExtensionProperties)     \
    X(GetDeviceProcAddr)                      \
    X(GetPhysicalDeviceFeatures2)             \
    X(GetPhysicalDeviceFormatProperties)      \
    X(GetPhysicalDeviceImageFormatProperties) \
    X(GetPhysicalDeviceMemoryProperties)      \
    X(GetPhysicalDeviceProperties2)

// Objects that vkCreateNAME makes from one struct, as X(NAME, object type).
#define TW_RT_PLAIN_OBJECTS(X)                    \
    X(Buffer, BUFFER)                             \
    X(DescriptorPool, DESCRIPTOR_POOL)            \
    X(DescriptorSetLayout, DESCRIPTOR_SET_LAYOUT) \
    X(Framebuffer, FRAMEBUFFER)                   \
    X(Image, IMAGE)                               \
    X(ImageView, IMAGE_VIEW)                      \
    X(PipelineLayout, PIPELINE_LAYOUT)            \
    X(QueryPool, QUERY_POOL)                      \
    X(RenderPass, RENDER_PASS)                    \
    X(Sampler, SAMPLER)

#define TW_RT_DEVICE_FUNCTIONS(X)  \
    X(AllocateDescriptorSets)      \
    X(AllocateMemory)              \
    X(BindBufferMemory)            \
    X(BindImageMemory)             \
    X(CmdBeginRenderPass)          \
    X(CmdBindDescriptorSets)       \
    X(CmdBindPipeline)             \
    X(CmdBlitImage)                \
    X(CmdClearAttachments)         \
    X(CmdClearColorImage)          \
    X(CmdClearDepthStencilImage)   \
    X(CmdCopyBuffer)               \
    X(CmdCopyImage)                \
    X(CmdCopyImageToBuffer)        \
    X(CmdDispatch)                 \
    X(CmdDispatchIndirect)         \
    X(CmdDraw)                     \
    X(CmdEndRenderPass)            \
    X(CmdFillBuffer)               \
    X(CmdNextSubpass)              \
    X(CmdPipelineBarrier)          \
    X(CmdResetQueryPool)           \
    X(CmdSetScissor)               \
    X(CmdSetViewport)              \
    X(CmdWriteTimestamp)           \
    X(CreateComputePipelines)      \
    X(CreateGraphicsPipelines)     \
    X(CreateShaderModule)          \
    X(DestroyPipeline)             \
    X(DestroyShaderModule)         \
    X(FreeMemory)                  \
    X(GetBufferMemoryRequirements) \
    X(GetImageMemoryRequirements)  \
    X(GetQueryPoolResults)         \
    X(MapMemory)                   \
    X(UpdateDescriptorSets)

// NULL unless they are wanted and enabled.
#define TW_RT_OPTIONAL_FUNCTIONS(X) \
    X(CreateRenderPass2)            \
    X(CmdBeginRendering)            \
    X(CmdEndRendering)              \
    X(CmdPipelineBarrier2)          \
    X(CmdBeginDebugUtilsLabelEXT)   \
    X(CmdEndDebugUtilsLabelEXT)     \
    X(SetDebugUtilsObjectNameEXT)

#define TW_RT_FUNCTION(name) PFN_vk##name name;
#define TW_RT_OBJECT_FUNCTIONS(name, type) \
    TW_RT_FUNCTION(Create##name) TW_RT_FUNCTION(Destroy##name)

// A physical device.
typedef struct tw_rt_adapter {
    VkPhysicalDevice handle;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceSubgroupProperties subgroups;
    VkPhysicalDeviceMemoryProperties memory;
    TW_RT_INSTANCE_FUNCTIONS(TW_RT_FUNCTION)
} tw_rt_adapter;

typedef struct tw_rt_device {
    tw_rt_host host;
    tw_rt_adapter adapter;
    VkDevice handle;
    const VkAllocationCallbacks *allocator; // for Vulkan; may be NULL
    VkPipelineCache pipeline_cache;
    tw_allocate_callback *allocate_memory;
    tw_free_callback *free_memory;
    void *user;

    uint32_t version; // that both the instance and the device have
    bool dynamic_rendering, store_op_none, independent_blend;
    tw_rt_lock lock; // for lists and counters that recording threads share; never held for long

    TW_RT_PLAIN_OBJECTS(TW_RT_OBJECT_FUNCTIONS)
    TW_RT_DEVICE_FUNCTIONS(TW_RT_FUNCTION)
    TW_RT_OPTIONAL_FUNCTIONS(TW_RT_FUNCTION)
} tw_rt_device;

tw_result tw_rt_open_adapter(const tw_rt_host *host, PFN_vkGetInstanceProcAddr loader,
                             VkInstance instance, VkPhysicalDevice handle, tw_rt_adapter *adapter);

// Fills in all but `host` and `lock`, and checks that what the pack needs is switched on.
tw_result tw_rt_open_device(tw_rt_device *device, const tw_graph_desc *desc);

// Whether the device supports all that the pack needs, at Vulkan `version`. Messages go to
// `listener`, which may be NULL.
tw_result tw_rt_check_support(const tw_rt_host *listener, const tw_pack *pack,
                              const tw_rt_adapter *adapter, uint32_t version);

VkFormatFeatureFlags tw_rt_format_features(const tw_rt_adapter *adapter, VkFormat format);

// The best of the resource's formats that the device supports.
tw_result tw_rt_choose_format(const tw_rt_host *listener, const tw_packed *pack,
                              const tw_rt_adapter *adapter, const tw_packed_resource *resource,
                              tw_packed_format *format);

// The image that a resource needs, all but its extent.
VkImageCreateInfo tw_rt_image_info(const tw_packed_resource *resource, VkFormat format,
                                   VkImageUsageFlags usage);

// Finds a feature in a pNext chain, in its own struct or in the core struct that took it in.
VkBool32 *tw_rt_find_feature(const void *chain, VkStructureType structure, uint32_t member);

#endif
