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

#define TW_RT_DYNAMIC_FUNCTIONS(X) X(CmdBeginRendering) X(CmdEndRendering) X(CmdPipelineBarrier2)
#define TW_RT_LABEL_FUNCTIONS(X) \
    X(CmdBeginDebugUtilsLabelEXT) X(CmdEndDebugUtilsLabelEXT) X(SetDebugUtilsObjectNameEXT)

#define TW_RT_FUNCTION(name) PFN_vk##name name;
#define TW_RT_OBJECT_FUNCTIONS(name, type) \
    TW_RT_FUNCTION(Create##name) TW_RT_FUNCTION(Destroy##name)

// A physical device.
typedef struct tw_rt_adapter {
    VkPhysicalDevice handle;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceSubgroupProperties subgroups;
    VkPhysicalDeviceMemoryProperties memory;
    uint32_t version; // that both the instance and the device have
    VkExtensionProperties *extensions;
    uint32_t extension_count;
    TW_RT_INSTANCE_FUNCTIONS(TW_RT_FUNCTION)
} tw_rt_adapter;

#define TW_RT_MAX_FEATURE_MEMBERS 64
#define TW_RT_DYNAMIC_RENDERING VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES
#define TW_RT_SYNCHRONIZATION_2 VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SYNCHRONIZATION_2_FEATURES
#define TW_RT_INDEPENDENT_BLEND \
    ((uint32_t)(offsetof(VkPhysicalDeviceFeatures, independentBlend) / sizeof(VkBool32)))

// What a device was created with, kept for the packs of later reloads.
typedef struct tw_rt_enabled {
    uint32_t *extensions; // their ids; NULL if the application didn't say
    uint32_t extension_count;
    uint64_t features[5]; // a bit for each member of each known struct
} tw_rt_enabled;

typedef struct tw_rt_device {
    tw_rt_host host;
    tw_rt_adapter adapter;
    VkDevice handle;
    const VkAllocationCallbacks *allocator; // for Vulkan; may be NULL
    VkPipelineCache pipeline_cache;
    tw_allocate_callback *allocate_memory;
    tw_free_callback *free_memory;
    void *user;

    tw_rt_enabled enabled;
    bool dynamic_rendering, store_op_none, independent_blend;
    tw_rt_lock lock; // for lists and counters that recording threads share; never held for long

    TW_RT_PLAIN_OBJECTS(TW_RT_OBJECT_FUNCTIONS)
    TW_RT_DEVICE_FUNCTIONS(TW_RT_FUNCTION)
    // NULL unless they are wanted and enabled.
    TW_RT_DYNAMIC_FUNCTIONS(TW_RT_FUNCTION)
    TW_RT_LABEL_FUNCTIONS(TW_RT_FUNCTION)
    TW_RT_FUNCTION(CreateRenderPass2)
} tw_rt_device;

// Close each whether or not it opens.
tw_result tw_rt_open_adapter(const tw_rt_host *host, const tw_adapter_desc *given,
                             tw_rt_adapter *adapter);
void tw_rt_close_adapter(const tw_rt_host *host, tw_rt_adapter *adapter);
// Fills in all but `host` and `lock`, and checks that what the pack needs is switched on.
tw_result tw_rt_open_device(tw_rt_device *device, const tw_graph_desc *desc);
void tw_rt_close_device(tw_rt_device *device);

bool tw_rt_offers_extension(const tw_rt_adapter *adapter, const char *name);
bool tw_rt_offers_feature(const tw_rt_adapter *adapter, uint32_t structure, uint32_t member);

// requirements.c. NULL if Vulkan `version` needs no extension for it.
const char *tw_rt_needed_extension(const tw_packed *pack, const tw_packed_requirement *needed,
                                   uint32_t version);
// Whether the device supports all that the pack needs. Messages go to `listener`, which may be
// NULL.
tw_result tw_rt_check_support(const tw_rt_host *listener, const tw_pack *pack,
                              const tw_rt_adapter *adapter);

// Reports to `listener` if what is called `name` needs more than one of a device's limits allows.
tw_result tw_rt_check_limit(const tw_rt_host *listener, const char *name, uint64_t needed,
                            const char *limit, uint32_t most);
#define TW_RT_CHECK_LIMIT(listener, adapter, name, needed, limit) \
    tw_rt_check_limit(listener, name, needed, #limit, (adapter)->properties.limits.limit)

VkFormatFeatureFlags tw_rt_format_features(const tw_rt_adapter *adapter, VkFormat format);

// The best of the resource's formats that the device supports.
tw_result tw_rt_choose_format(const tw_rt_host *listener, const tw_packed *pack,
                              const tw_rt_adapter *adapter, const tw_packed_resource *resource,
                              tw_packed_format *format);

// The image that a resource needs, all but its extent.
VkImageCreateInfo tw_rt_image_info(const tw_packed_resource *resource, VkFormat format,
                                   VkImageUsageFlags usage);

// features.c. `info` may be NULL. A feature that this release has never heard of counts as on.
tw_result tw_rt_note_enabled(const tw_rt_host *host, const VkDeviceCreateInfo *info,
                             tw_rt_enabled *enabled);
bool tw_rt_has_feature(const tw_rt_enabled *enabled, uint32_t structure, uint32_t member);
bool tw_rt_has_extension(const tw_rt_enabled *enabled, const char *name);
tw_result tw_rt_check_enabled(const tw_rt_device *device, const tw_packed *pack);

#endif
