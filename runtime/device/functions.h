// The Vulkan functions that the runtime calls.
#ifndef TW_RUNTIME_DEVICE_FUNCTIONS_H
#define TW_RUNTIME_DEVICE_FUNCTIONS_H

#include "runtime/base/host.h"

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
#define TW_RT_SECONDARY_FUNCTIONS(X) \
    X(CreateCommandPool)             \
    X(DestroyCommandPool)            \
    X(AllocateCommandBuffers)        \
    X(BeginCommandBuffer)            \
    X(EndCommandBuffer)              \
    X(CmdExecuteCommands)
#define TW_RT_LABEL_FUNCTIONS(X) \
    X(CmdBeginDebugUtilsLabelEXT) X(CmdEndDebugUtilsLabelEXT) X(SetDebugUtilsObjectNameEXT)

#define TW_RT_FUNCTION(name) PFN_vk##name name;
#define TW_RT_OBJECT_FUNCTIONS(name, type) \
    TW_RT_FUNCTION(Create##name) TW_RT_FUNCTION(Destroy##name)

// Functions are loaded in runs: members that follow each other, and their names in one string.
// A table of pointers to the names would cost the library 3 KiB in relocations.
#define TW_RT_FUNCTION_NAME(name) "vk" #name "\0"

typedef PFN_vkVoidFunction tw_rt_function_finder(const void *source, const char *name);

tw_result tw_rt_load_functions(const tw_rt_host *host, void *first_member, const char *names,
                               tw_rt_function_finder *find, const void *source);

// `source` is a tw_adapter_desc.
PFN_vkVoidFunction tw_rt_find_on_instance(const void *source, const char *name);

#endif
