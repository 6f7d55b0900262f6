#include "tests/runtime/fake.h"

#include "runtime/device/newer_vulkan.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define TYPE(name) VK_OBJECT_TYPE_##name
#define MAX_MAPPED_BYTES (16 << 20)

fake_driver fake;

// A handle points to one of these. None is used twice, so a stale handle always shows.
typedef struct object {
    VkObjectType type; // unknown once it is destroyed
    bool transient;
    VkDeviceSize size;
    void *mapped;
    bool loads; // a render pass, its first attachment
} object;
static object objects[1 << 16];
static size_t object_count;

__attribute__((format(printf, 1, 2))) static void note(const char *format, ...) {
    const size_t length = strlen(fake.log);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fake.log + length, sizeof fake.log - length, format, arguments);
    va_end(arguments);
}

uint32_t fake_logged(const char *text) {
    uint32_t count = 0;
    for (const char *at = strstr(fake.log, text); at; at = strstr(at + 1, text))
        count++;
    return count;
}

void *fake_handle(VkObjectType type) {
    objects[object_count] = (object){type};
    return &objects[object_count++];
}

static object *use(const void *handle, VkObjectType type) {
    static object placeholder;
    if (handle && ((const object *)handle)->type == type)
        return (object *)handle;
    fake.misuses++;
    return &placeholder;
}

static VkResult attempt(void) {
    const bool fails = ++fake.creations == fake.failing || object_count > COUNT(objects) - 64;
    return fails ? VK_ERROR_OUT_OF_DEVICE_MEMORY : VK_SUCCESS;
}

static VkResult create(VkObjectType type, void *handle) {
    const VkResult result = attempt();
    // Vulkan leaves the handle undefined on failure.
    void *made = result ? &fake : fake_handle(type);
    memcpy(handle, &made, sizeof made);
    fake.live_objects += !result;
    return result;
}

static void destroy(const void *handle, VkObjectType type) {
    if (!handle)
        return;
    object *gone = use(handle, type);
    free(gone->mapped);
    *gone = (object){0};
    fake.live_objects--;
}

// ---- The physical device ----

static VkResult EnumerateDeviceExtensionProperties(VkPhysicalDevice device, const char *layer,
                                                   uint32_t *count, VkExtensionProperties *list) {
    for (*count = 0; fake.extensions[*count]; ++*count) {
        if (list)
            snprintf(list[*count].extensionName, VK_MAX_EXTENSION_NAME_SIZE, "%s",
                     fake.extensions[*count]);
    }
    return VK_SUCCESS;
}

// Of a struct in the chain, it has the first feature.
static void GetPhysicalDeviceFeatures2(VkPhysicalDevice device, VkPhysicalDeviceFeatures2 *all) {
    VkBool32 *basic = (VkBool32 *)&all->features;
    for (size_t i = 0; i < sizeof all->features / sizeof *basic; i++)
        basic[i] = all->sType != fake.lacking_features;
    for (VkBaseOutStructure *link = all->pNext; link; link = link->pNext)
        *(VkBool32 *)(link + 1) = link->sType != fake.lacking_features;
}

static void GetPhysicalDeviceFormatProperties(VkPhysicalDevice device, VkFormat format,
                                              VkFormatProperties *properties) {
    *properties = (VkFormatProperties){.optimalTilingFeatures = ~fake.lacking_format_features};
    for (size_t i = 0; i < COUNT(fake.lacking_formats); i++) {
        if (fake.lacking_formats[i] == format)
            properties->optimalTilingFeatures = 0;
    }
}

static VkResult GetPhysicalDeviceImageFormatProperties(VkPhysicalDevice device, VkFormat format,
                                                       VkImageType type, VkImageTiling tiling,
                                                       VkImageUsageFlags usage,
                                                       VkImageCreateFlags flags,
                                                       VkImageFormatProperties *limits) {
    *limits = (VkImageFormatProperties){.maxArrayLayers = 256, .sampleCounts = 1 | 4};
    return VK_SUCCESS;
}

static void GetPhysicalDeviceMemoryProperties(VkPhysicalDevice device,
                                              VkPhysicalDeviceMemoryProperties *memory) {
    const VkMemoryPropertyFlags local = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    *memory = (VkPhysicalDeviceMemoryProperties){
        fake.lazy_memory ? 3 : 2,
        {[FAKE_LOCAL_MEMORY] = {local},
         [FAKE_HOST_MEMORY] = {VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                               VK_MEMORY_PROPERTY_HOST_COHERENT_BIT},
         [FAKE_LAZY_MEMORY] = {local | VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT}}};
    if (fake.mappable_local_memory) {
        memory->memoryTypeCount = FAKE_MAPPABLE_LOCAL_MEMORY + 1;
        memory->memoryTypes[FAKE_MAPPABLE_LOCAL_MEMORY] =
            (VkMemoryType){local | memory->memoryTypes[FAKE_HOST_MEMORY].propertyFlags, 1};
    }
}

static void GetPhysicalDeviceProperties2(VkPhysicalDevice device,
                                         VkPhysicalDeviceProperties2 *properties) {
    properties->properties = fake.properties;
    tw_vk_1_4_properties *core = properties->pNext;
    if (core && core->type == TW_VK_1_4_PROPERTIES) {
        core->reads_depth_stencil = !fake.lacks_local_depth;
        core->reads_multisampled = !fake.lacks_local_samples;
    }
}

// The first can't draw.
static void GetPhysicalDeviceQueueFamilyProperties(VkPhysicalDevice device, uint32_t *count,
                                                   VkQueueFamilyProperties *families) {
    *count = 3;
    for (uint32_t i = 0; families && i < *count; i++)
        families[i] =
            (VkQueueFamilyProperties){i ? VK_QUEUE_GRAPHICS_BIT : VK_QUEUE_COMPUTE_BIT, 1};
}

// ---- Objects ----

#define OBJECTS(X)                                \
    X(Buffer, BUFFER)                             \
    X(CommandPool, COMMAND_POOL)                  \
    X(DescriptorPool, DESCRIPTOR_POOL)            \
    X(DescriptorSetLayout, DESCRIPTOR_SET_LAYOUT) \
    X(Framebuffer, FRAMEBUFFER)                   \
    X(Image, IMAGE)                               \
    X(ImageView, IMAGE_VIEW)                      \
    X(Pipeline, PIPELINE)                         \
    X(PipelineLayout, PIPELINE_LAYOUT)            \
    X(QueryPool, QUERY_POOL)                      \
    X(RenderPass, RENDER_PASS)                    \
    X(Sampler, SAMPLER)                           \
    X(ShaderModule, SHADER_MODULE)
#define ALLOCATOR const VkAllocationCallbacks *allocator
#define DESTROYER(name, type)                                                \
    static void Destroy##name(VkDevice device, Vk##name handle, ALLOCATOR) { \
        destroy(handle, TYPE(type));                                         \
    }
OBJECTS(DESTROYER)

#define CREATOR(name)                                                                          \
    static VkResult Create##name(VkDevice device, const Vk##name##CreateInfo *info, ALLOCATOR, \
                                 Vk##name *made)
#define PLAIN_CREATOR(name, type)        \
    CREATOR(name) {                      \
        return create(TYPE(type), made); \
    }
PLAIN_CREATOR(DescriptorPool, DESCRIPTOR_POOL)
PLAIN_CREATOR(QueryPool, QUERY_POOL)
PLAIN_CREATOR(ShaderModule, SHADER_MODULE)

CREATOR(CommandPool) {
    note("pool for family %u\n", info->queueFamilyIndex);
    return create(TYPE(COMMAND_POOL), made);
}

static VkResult AllocateCommandBuffers(VkDevice device, const VkCommandBufferAllocateInfo *info,
                                       VkCommandBuffer *made) {
    const VkResult result = attempt();
    for (uint32_t i = 0; !result && i < info->commandBufferCount; i++)
        made[i] = fake_handle(TYPE(COMMAND_BUFFER));
    return result;
}

static VkResult BeginCommandBuffer(VkCommandBuffer commands, const VkCommandBufferBeginInfo *info) {
    use(commands, TYPE(COMMAND_BUFFER));
    fake.open_secondaries += !fake.fails_to_begin;
    return fake.fails_to_begin ? VK_ERROR_OUT_OF_DEVICE_MEMORY : VK_SUCCESS;
}

static VkResult EndCommandBuffer(VkCommandBuffer commands) {
    use(commands, TYPE(COMMAND_BUFFER));
    fake.open_secondaries--;
    return VK_SUCCESS;
}

CREATOR(DescriptorSetLayout) {
    for (uint32_t i = 0; i < info->bindingCount; i++) {
        if (info->pBindings[i].descriptorType == VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR)
            note("structure binding\n");
    }
    return create(TYPE(DESCRIPTOR_SET_LAYOUT), made);
}

static VkDeviceAddress GetBufferDeviceAddress(VkDevice device,
                                              const VkBufferDeviceAddressInfo *info) {
    return (uintptr_t)use(info->buffer, TYPE(BUFFER));
}

CREATOR(Buffer) {
    const VkResult result = create(TYPE(BUFFER), made);
    if (!result)
        use(*made, TYPE(BUFFER))->size = info->size;
    return result;
}

CREATOR(Image) {
    const VkResult result = create(TYPE(IMAGE), made);
    if (!result)
        *use(*made, TYPE(IMAGE)) =
            (object){TYPE(IMAGE), info->usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT,
                     (VkDeviceSize)4 * info->extent.width * info->extent.height};
    return result;
}

CREATOR(ImageView) {
    use(info->image, TYPE(IMAGE));
    return create(TYPE(IMAGE_VIEW), made);
}

CREATOR(Framebuffer) {
    for (uint32_t i = 0; i < info->attachmentCount; i++)
        use(info->pAttachments[i], TYPE(IMAGE_VIEW));
    return create(TYPE(FRAMEBUFFER), made);
}

CREATOR(PipelineLayout) {
    for (uint32_t i = 0; i < info->setLayoutCount; i++)
        use(info->pSetLayouts[i], TYPE(DESCRIPTOR_SET_LAYOUT));
    return create(TYPE(PIPELINE_LAYOUT), made);
}

CREATOR(Sampler) {
    const VkSamplerReductionModeCreateInfo *reduction = info->pNext;
    note("sampler %s%s\n", info->magFilter == VK_FILTER_LINEAR ? "linear" : "nearest",
         reduction && reduction->reductionMode == VK_SAMPLER_REDUCTION_MODE_MIN ? " min" : "");
    return create(TYPE(SAMPLER), made);
}

static void note_store(VkAttachmentStoreOp store) {
    if (store == VK_ATTACHMENT_STORE_OP_NONE)
        note("store none\n");
}

CREATOR(RenderPass) {
    for (uint32_t i = 0; i < info->attachmentCount; i++)
        note_store(info->pAttachments[i].storeOp);
    const VkResult result = create(TYPE(RENDER_PASS), made);
    if (result == VK_SUCCESS && info->attachmentCount)
        use(*made, TYPE(RENDER_PASS))->loads =
            info->pAttachments->loadOp == VK_ATTACHMENT_LOAD_OP_LOAD;
    return result;
}

static VkResult CreateRenderPass2(VkDevice device, const VkRenderPassCreateInfo2 *info, ALLOCATOR,
                                  VkRenderPass *made) {
    for (uint32_t i = 0; i < info->attachmentCount; i++)
        note_store(info->pAttachments[i].storeOp);
    return create(TYPE(RENDER_PASS), made);
}

#define PIPELINE_CREATOR(kind)                                                                   \
    static VkResult Create##kind##Pipelines(VkDevice device, VkPipelineCache cache, uint32_t n,  \
                                            const Vk##kind##PipelineCreateInfo *info, ALLOCATOR, \
                                            VkPipeline *made) {                                  \
        use(info->layout, TYPE(PIPELINE_LAYOUT));                                                \
        note("pipeline%s%s\n", cache ? " cached" : "", allocator ? " with allocator" : "");      \
        return create(TYPE(PIPELINE), made);                                                     \
    }
PIPELINE_CREATOR(Graphics)
PIPELINE_CREATOR(Compute)

static VkResult AllocateDescriptorSets(VkDevice device, const VkDescriptorSetAllocateInfo *info,
                                       VkDescriptorSet *sets) {
    for (uint32_t i = 0; i < info->descriptorSetCount; i++)
        sets[i] = (VkDescriptorSet)info->descriptorPool; // so that they die with it
    return attempt();
}

static void UpdateDescriptorSets(VkDevice device, uint32_t count,
                                 const VkWriteDescriptorSet *writes, uint32_t copy_count,
                                 const VkCopyDescriptorSet *copies) {
    for (uint32_t i = 0; i < count; i++) {
        use(writes[i].dstSet, TYPE(DESCRIPTOR_POOL));
        const VkWriteDescriptorSetAccelerationStructureKHR *structure = writes[i].pNext;
        if (structure) {
            use(structure->pAccelerationStructures[0], TYPE(ACCELERATION_STRUCTURE_KHR));
            note("structure written\n");
        } else if (writes[i].pImageInfo)
            use(writes[i].pImageInfo->imageView, TYPE(IMAGE_VIEW));
        else
            use(writes[i].pBufferInfo->buffer, TYPE(BUFFER));
    }
}

static VkResult SetDebugUtilsObjectNameEXT(VkDevice device,
                                           const VkDebugUtilsObjectNameInfoEXT *info) {
    note("name %d %s\n", (int)info->objectType, info->pObjectName);
    return VK_SUCCESS;
}

static VkResult GetQueryPoolResults(VkDevice device, VkQueryPool pool, uint32_t first,
                                    uint32_t count, size_t size, void *data, VkDeviceSize stride,
                                    VkQueryResultFlags flags) {
    for (uint32_t i = 0; i < count; i++)
        ((uint64_t *)data)[i] = (uint64_t)1000 * (first + i);
    return VK_SUCCESS;
}

// ---- Memory ----

static VkResult AllocateMemory(VkDevice device, const VkMemoryAllocateInfo *info, ALLOCATOR,
                               VkDeviceMemory *made) {
    note("memory %u\n", info->memoryTypeIndex);
    if (info->pNext)
        note("addressed\n");
    if (fake.full_memory_types >> info->memoryTypeIndex & 1)
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    const VkResult result = create(TYPE(DEVICE_MEMORY), made);
    if (!result)
        use(*made, TYPE(DEVICE_MEMORY))->size = info->allocationSize;
    return result;
}

static void FreeMemory(VkDevice device, VkDeviceMemory memory, ALLOCATOR) {
    destroy(memory, TYPE(DEVICE_MEMORY));
}

static VkResult MapMemory(VkDevice device, VkDeviceMemory handle, VkDeviceSize offset,
                          VkDeviceSize size, VkMemoryMapFlags flags, void **bytes) {
    object *memory = use(handle, TYPE(DEVICE_MEMORY));
    if (memory->size > MAX_MAPPED_BYTES)
        return VK_ERROR_MEMORY_MAP_FAILED;
    *bytes = memory->mapped = malloc(memory->size);
    return attempt();
}

#define MEMORY_FUNCTIONS(name, type)                                                            \
    static void Get##name##MemoryRequirements(VkDevice device, Vk##name handle,                 \
                                              VkMemoryRequirements *needs) {                    \
        const object *it = use(handle, TYPE(type));                                             \
        *needs = (VkMemoryRequirements){it->size, 256, it->transient ? 15 : 11};                \
    }                                                                                           \
    static VkResult Bind##name##Memory(VkDevice device, Vk##name handle, VkDeviceMemory memory, \
                                       VkDeviceSize offset) {                                   \
        fake.misuses += offset % 256 != 0 || offset + use(handle, TYPE(type))->size >           \
                                                 use(memory, TYPE(DEVICE_MEMORY))->size;        \
        return attempt();                                                                       \
    }
MEMORY_FUNCTIONS(Buffer, BUFFER)
MEMORY_FUNCTIONS(Image, IMAGE)

// ---- Commands ----

#define COMMAND(name, ...) static void Cmd##name(VkCommandBuffer commands, __VA_ARGS__)

COMMAND(BeginRenderPass, const VkRenderPassBeginInfo *info, VkSubpassContents contents) {
    fake.loads = use(info->renderPass, TYPE(RENDER_PASS))->loads;
    fake.render_area = info->renderArea;
    fake.clear = info->clearValueCount ? info->pClearValues[0] : (VkClearValue){0};
    use(info->framebuffer, TYPE(FRAMEBUFFER));
    fake.misuses += contents > VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS;
    note("begin render pass\n");
}

COMMAND(BeginRendering, const VkRenderingInfo *info) {
    const VkRenderingAttachmentInfo *first =
        info->colorAttachmentCount ? info->pColorAttachments : info->pDepthAttachment;
    fake.loads = first && first->loadOp == VK_ATTACHMENT_LOAD_OP_LOAD;
    fake.render_area = info->renderArea;
    fake.clear = first ? first->clearValue : (VkClearValue){0};
    if (info->pDepthAttachment)
        note_store(info->pDepthAttachment->storeOp);
    note("begin rendering\n");
}

COMMAND(ClearAttachments, uint32_t count, const VkClearAttachment *clears, uint32_t rect_count,
        const VkClearRect *rects) {
    fake.inner_clears++;
}

COMMAND(Dispatch, uint32_t x, uint32_t y, uint32_t z) {
    memcpy(fake.groups, (uint32_t[]){x, y, z}, sizeof fake.groups);
}

COMMAND(BindPipeline, VkPipelineBindPoint point, VkPipeline pipeline) {
    use(pipeline, TYPE(PIPELINE));
}

COMMAND(BeginDebugUtilsLabelEXT, const VkDebugUtilsLabelEXT *label) {
    note("label %s\n", label->pLabelName);
}

static void CmdEndDebugUtilsLabelEXT(VkCommandBuffer commands) {
    note("end label\n");
}

COMMAND(PipelineBarrier2, const VkDependencyInfo *info) {
    for (uint32_t i = 0; i < info->imageMemoryBarrierCount; i++)
        use(info->pImageMemoryBarriers[i].image, TYPE(IMAGE));
    note("barrier 2\n");
    const VkMemoryBarrier2 *all = info->pMemoryBarriers;
    if (info->memoryBarrierCount &&
        all->srcAccessMask & VK_ACCESS_ACCELERATION_STRUCTURE_WRITE_BIT_KHR)
        note("after a build: %x %x\n", (unsigned)all->dstStageMask, (unsigned)all->dstAccessMask);
}

COMMAND(CopyBuffer, VkBuffer from, VkBuffer to, uint32_t count, const VkBufferCopy *regions) {
    note("copy buffer\n");
}

// The caller cleans up the arguments, so this stands in for any other command.
static void ignore(void) {}

// ---- Loading ----

static PFN_vkVoidFunction find(const char *name);

static PFN_vkVoidFunction GetDeviceProcAddr(VkDevice device, const char *name) {
    return find(name);
}

static PFN_vkVoidFunction GetInstanceProcAddr(VkInstance instance, const char *name) {
    return find(name);
}

#define ENTRY(name) {"vk" #name, (PFN_vkVoidFunction)(name)},
#define DESTROY_ENTRY(name, type) ENTRY(Destroy##name)
// clang-format off
static const struct {
    const char *name;
    PFN_vkVoidFunction function;
} entries[] = {
    OBJECTS(DESTROY_ENTRY)
    ENTRY(CmdClearAttachments) ENTRY(CmdDispatch)
    ENTRY(AllocateCommandBuffers) ENTRY(BeginCommandBuffer) ENTRY(CreateCommandPool)
    ENTRY(EndCommandBuffer) ENTRY(GetPhysicalDeviceQueueFamilyProperties)
    ENTRY(AllocateDescriptorSets) ENTRY(AllocateMemory) ENTRY(BindBufferMemory)
    ENTRY(BindImageMemory) ENTRY(CmdBeginDebugUtilsLabelEXT) ENTRY(CmdBeginRenderPass)
    ENTRY(CmdBeginRendering) ENTRY(CmdBindPipeline) ENTRY(CmdCopyBuffer)
    ENTRY(CmdEndDebugUtilsLabelEXT) ENTRY(CmdPipelineBarrier2) ENTRY(CreateBuffer)
    ENTRY(CreateComputePipelines) ENTRY(CreateDescriptorPool) ENTRY(CreateDescriptorSetLayout)
    ENTRY(CreateFramebuffer) ENTRY(CreateGraphicsPipelines) ENTRY(CreateImage)
    ENTRY(CreateImageView) ENTRY(CreatePipelineLayout) ENTRY(CreateQueryPool)
    ENTRY(CreateRenderPass) ENTRY(CreateRenderPass2) ENTRY(CreateSampler) ENTRY(CreateShaderModule)
    ENTRY(EnumerateDeviceExtensionProperties) ENTRY(FreeMemory) ENTRY(GetBufferMemoryRequirements)
    ENTRY(GetBufferDeviceAddress)
    ENTRY(GetDeviceProcAddr) ENTRY(GetImageMemoryRequirements) ENTRY(GetPhysicalDeviceFeatures2)
    ENTRY(GetPhysicalDeviceFormatProperties) ENTRY(GetPhysicalDeviceImageFormatProperties)
    ENTRY(GetPhysicalDeviceMemoryProperties) ENTRY(GetPhysicalDeviceProperties2)
    ENTRY(GetQueryPoolResults) ENTRY(MapMemory) ENTRY(SetDebugUtilsObjectNameEXT)
    ENTRY(UpdateDescriptorSets)
};
// clang-format on

// As a real loader does, it knows a promoted function's core name only from that version on.
static PFN_vkVoidFunction find(const char *name) {
    const uint32_t version = fake.properties.apiVersion;
    const bool suffixed = strstr(name, "KHR");
    const bool from_1_3 = strstr(name, "Rendering") || strstr(name, "Barrier2");
    if ((fake.lacking_function && strcmp(name, fake.lacking_function) == 0) ||
        (!suffixed && from_1_3 && version < VK_API_VERSION_1_3) ||
        (strstr(name, "SetRendering") && suffixed == (version >= TW_VK_VERSION_1_4)) ||
        (!suffixed && strstr(name, "RenderPass2") && version < VK_API_VERSION_1_2))
        return NULL;
    const size_t length = strlen(name) - (suffixed ? 3 : 0);
    for (size_t i = 0; i < COUNT(entries); i++) {
        if (strncmp(entries[i].name, name, length) == 0 && !entries[i].name[length])
            return entries[i].function;
    }
    return strncmp(name, "vkCmd", 5) == 0 ? ignore : NULL;
}

// NOLINTEND(misc-unused-parameters)

void fake_reset(void) {
    object_count = 0;
    fake =
        (fake_driver){.properties = {VK_API_VERSION_1_3, .deviceName = "Fake",
                                     .limits = {.maxImageDimension2D = 4096,
                                                .maxImageDimension3D = 256,
                                                .maxImageDimensionCube = 4096,
                                                .maxUniformBufferRange = 1 << 14,
                                                .maxStorageBufferRange = 1 << 27,
                                                .maxPushConstantsSize = 128,
                                                .bufferImageGranularity = 1024,
                                                .maxBoundDescriptorSets = 4,
                                                .maxPerStageDescriptorInputAttachments = 8,
                                                .maxComputeWorkGroupInvocations = 128,
                                                .maxComputeWorkGroupSize = {128, 128, 64},
                                                .maxComputeWorkGroupCount = {65535, 65535, 65535},
                                                .minUniformBufferOffsetAlignment = 256,
                                                .minStorageBufferOffsetAlignment = 64,
                                                .maxFramebufferWidth = 4096,
                                                .maxFramebufferHeight = 4096,
                                                .maxColorAttachments = 8,
                                                .timestampComputeAndGraphics = VK_TRUE,
                                                .timestampPeriod = 2}}};
}

tw_adapter_desc fake_adapter(void) {
    return (tw_adapter_desc){sizeof(tw_adapter_desc), GetInstanceProcAddr, (VkInstance)&fake,
                             (VkPhysicalDevice)&fake, VK_API_VERSION_1_3};
}

tw_graph_desc fake_graph_desc(const tw_pack *pack) {
    static const tw_output_desc output = {sizeof output, {64, 32}};
    const tw_adapter_desc adapter = fake_adapter();
    return (tw_graph_desc){sizeof(tw_graph_desc),   pack,
                           adapter.loader,          adapter.instance,
                           adapter.physical_device, (VkDevice)&fake,
                           adapter.api_version,     .output = &output,
                           .constant_bytes = 4096};
}
