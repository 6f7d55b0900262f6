#include "tools/gpu/features.h"

#include "tools/gpu/extensions.h"

#include <string.h>

static bool want_extension(tw_gpu *gpu, const char *name) {
    bool offered = tw_gpu_offers_extension(gpu, name);
    if (offered)
        *TW_PUSH(&gpu->arena, &gpu->extensions) = name;
    return offered;
}

// Links a struct into the chain, with every one of its features that the device has.
static void want_features(tw_gpu *gpu, VkStructureType type, void *features) {
    VkBaseOutStructure *link = features;
    *link = (VkBaseOutStructure){type};
    VkPhysicalDeviceFeatures2 query = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, link};
    vkGetPhysicalDeviceFeatures2(gpu->physical_device, &query);
    link->pNext = gpu->features.pNext;
    gpu->features.pNext = link;
}

#define WANT_FEATURES(gpu, name, type)                           \
    want_features(gpu, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name, \
                  TW_NEW(&(gpu)->arena, VkPhysicalDevice##type, 1))

static void want_every_feature(tw_gpu *gpu) {
    vkGetPhysicalDeviceFeatures(gpu->physical_device, &gpu->features.features);
    if (gpu->api_version < VK_API_VERSION_1_2) {
        WANT_FEATURES(gpu, MULTIVIEW_FEATURES, MultiviewFeatures);
    } else {
        WANT_FEATURES(gpu, VULKAN_1_1_FEATURES, Vulkan11Features);
        want_features(gpu, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                      &gpu->features_12);
    }
    if (gpu->api_version >= VK_API_VERSION_1_3)
        want_features(gpu, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                      &gpu->features_13);
    gpu->features.features.robustBufferAccess &= gpu->options.robust;
    gpu->features_13.robustImageAccess &= gpu->options.robust;
    gpu->dynamic_rendering = gpu->features_13.dynamicRendering;
    want_extension(gpu, "VK_EXT_load_store_op_none");
    want_extension(gpu, "VK_KHR_create_renderpass2");
    want_extension(gpu, "VK_KHR_depth_stencil_resolve");
}

// Every device has robustBufferAccess, but for some under MoltenVK, and Vulkan 1.3 has the rest.
static void want_asked_features(tw_gpu *gpu) {
    VkPhysicalDeviceFeatures offered;
    vkGetPhysicalDeviceFeatures(gpu->physical_device, &offered);
    gpu->features.features.robustBufferAccess = gpu->options.robust && offered.robustBufferAccess;
    if (gpu->options.async_queue && gpu->api_version >= VK_API_VERSION_1_2)
        WANT_FEATURES(gpu, TIMELINE_SEMAPHORE_FEATURES, TimelineSemaphoreFeatures);
    if (gpu->api_version < VK_API_VERSION_1_3)
        return;
    if (gpu->options.shading_rates &&
        want_extension(gpu, VK_KHR_FRAGMENT_SHADING_RATE_EXTENSION_NAME))
        WANT_FEATURES(gpu, FRAGMENT_SHADING_RATE_FEATURES_KHR, FragmentShadingRateFeaturesKHR);
    if (gpu->options.robust)
        WANT_FEATURES(gpu, IMAGE_ROBUSTNESS_FEATURES, ImageRobustnessFeatures);
    gpu->dynamic_rendering = gpu->options.dynamic_rendering;
    if (gpu->dynamic_rendering) {
        WANT_FEATURES(gpu, DYNAMIC_RENDERING_FEATURES, DynamicRenderingFeatures);
        WANT_FEATURES(gpu, SYNCHRONIZATION_2_FEATURES, Synchronization2Features);
    }
}

// The names are copied, as the pack may be closed before the device is.
static bool add_for_pack(tw_gpu *gpu, const tw_pack *pack) {
    tw_adapter_desc adapter = {sizeof adapter, vkGetInstanceProcAddr, gpu->instance,
                               gpu->physical_device, gpu->api_version};
    if (gpu->options.local_read)
        adapter.backend = TW_BACKEND_LOCAL_READ;
    VkDeviceCreateInfo *info = &gpu->device_info;
    if (tw_pack_prepare_device(pack, &adapter, info, TW_NEW(&gpu->arena, tw_device_additions, 1)))
        return false;
    gpu->extensions = (tw_strings){0};
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++) {
        const char *name = info->ppEnabledExtensionNames[i];
        *TW_PUSH(&gpu->arena, &gpu->extensions) = tw_copy(&gpu->arena, name, strlen(name));
    }
    info->ppEnabledExtensionNames = gpu->extensions.items;
    return true;
}

// One family has both, so that the tools' own buffers and images need no transfers.
static uint32_t count_queues(tw_gpu *gpu) {
    if (!gpu->options.async_queue)
        return 1;
    uint32_t count = gpu->queue_family + 1;
    VkQueueFamilyProperties *families = TW_NEW(&gpu->arena, VkQueueFamilyProperties, count);
    vkGetPhysicalDeviceQueueFamilyProperties(gpu->physical_device, &count, families);
    return families[gpu->queue_family].queueCount > 1 ? 2 : 1;
}

bool tw_gpu_describe_device(tw_gpu *gpu, const tw_pack *pack) {
    gpu->features = (VkPhysicalDeviceFeatures2){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
    gpu->extensions = (tw_strings){0};
    if (gpu->options.every_feature || gpu->options.statistics)
        want_every_feature(gpu);
    else
        want_asked_features(gpu);
    if (gpu->options.statistics &&
        want_extension(gpu, VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME))
        WANT_FEATURES(gpu, PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR,
                      PipelineExecutablePropertiesFeaturesKHR);
    if (gpu->options.statistics && want_extension(gpu, VK_EXT_MESH_SHADER_EXTENSION_NAME)) {
        VkPhysicalDeviceMeshShaderFeaturesEXT *mesh =
            TW_NEW(&gpu->arena, VkPhysicalDeviceMeshShaderFeaturesEXT, 1);
        want_features(gpu, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT, mesh);
        mesh->primitiveFragmentShadingRateMeshShader = VK_FALSE; // it needs another extension
    }
    // The layout that a presented image ends in needs this even without a window.
    if (gpu->has_surface)
        want_extension(gpu, "VK_KHR_swapchain");
    if (!pack)
        want_extension(gpu, "VK_KHR_portability_subset");

    static const float priorities[] = {1, 1};
    VkDeviceQueueCreateInfo *queue = TW_NEW(&gpu->arena, VkDeviceQueueCreateInfo, 1);
    *queue = (VkDeviceQueueCreateInfo){
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueFamilyIndex = gpu->queue_family,
        .queueCount = count_queues(gpu), .pQueuePriorities = priorities};
    gpu->device_info = (VkDeviceCreateInfo){VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                            .pNext = &gpu->features,
                                            .queueCreateInfoCount = 1,
                                            .pQueueCreateInfos = queue,
                                            .enabledExtensionCount = gpu->extensions.count,
                                            .ppEnabledExtensionNames = gpu->extensions.items};
    return !pack || add_for_pack(gpu, pack);
}

bool tw_gpu_has_addresses(const tw_gpu *gpu) {
    for (const VkBaseInStructure *link = gpu->device_info.pNext; link; link = link->pNext) {
        if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES)
            return ((const VkPhysicalDeviceVulkan12Features *)link)->bufferDeviceAddress;
        if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES)
            return ((const VkPhysicalDeviceBufferDeviceAddressFeatures *)link)->bufferDeviceAddress;
    }
    return false;
}
