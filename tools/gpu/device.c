// Opens the instance and the device.
#include "support/names.h"
#include "tools/gpu/extensions.h"
#include "tools/gpu/features.h"
#include "tools/gpu/messages.h"

#include <stdlib.h>
#include <string.h>

static const char *const validation_layer = "VK_LAYER_KHRONOS_validation";
static const char *const driver_hint =
    TW_ON_WINDOWS ? "install the driver from the GPU's maker"
                  : "without a GPU, install Mesa's lavapipe (Debian: mesa-vulkan-drivers)";

#ifdef TW_SANITIZE
// A driver's one-time allocations look like leaks once the loader unloads it, so it stays.
int dlclose(void *library);
int dlclose(void *library) {
    (void)library;
    return 0;
}

// The validation layer has a few cycles of shared pointers, and lavapipe loses some compiled
// shaders. The layer reports our own leaked objects.
// NOLINTBEGIN(bugprone-reserved-identifier)
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:libVkLayer_khronos_validation\nleak:libvulkan_lvp\n";
}

const char *__lsan_default_options(void);
const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}
// NOLINTEND(bugprone-reserved-identifier)
#endif

// Older layers enforce two rules that Vulkan has since withdrawn: that a density map has one layer
// even under multiview, and that the shading-rate stage needs NVIDIA's feature. Layer 1.4.341
// overlooks the input attachment indices that every pipeline has under local read.
static bool is_false_alarm(const tw_gpu *gpu, const char *id) {
    return (gpu->options.local_read && strstr(id, "renderPass-09652")) ||
           strstr(id, "DensityMapAttachmentInfoEXT-imageView-06160") ||
           ((strstr(id, "StageMask-04097") || strstr(id, "StageMask-04956")) &&
            tw_gpu_has_extension(gpu, VK_KHR_FRAGMENT_SHADING_RATE_EXTENSION_NAME));
}

static VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                 VkDebugUtilsMessageTypeFlagsEXT type,
                                                 const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                 void *context) {
    // The loader comments on every driver and layer that is installed, used or not, and Mesa's
    // compiler on valid SPIR-V, such as `invariant gl_Position`.
    const char *id = data->pMessageIdName ? data->pMessageIdName : "";
    bool is_remark = severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT &&
                     type == VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT &&
                     strstr(data->pMessage, "SPIR-V WARNING");
    // The layer remarks on an output that only the other invocations of a control stage read.
    is_remark |= severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT &&
                 strstr(id, "OutputNotConsumed") &&
                 (strstr(data->pMessage, "tessellation control shader writes") ||
                  strstr(data->pMessage, "TESSELLATION_CONTROL_BIT has an Output"));
    // It also remarks on an extension that is newer than itself.
    is_remark |= severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT &&
                 strstr(data->pMessage, "VK_KHR_load_store_op_none is not supported by this layer");
    tw_gpu *gpu = context;
    if (is_remark || is_false_alarm(gpu, id) || strcmp(id, "Loader Message") == 0)
        return VK_FALSE;
    static tw_lock lock = TW_LOCK_INIT;
    tw_acquire(&lock);
    gpu->messages++;
    tw_release(&lock);
    tw_report(gpu->diagnostics, (tw_location){0}, TW_MESSAGE_VALIDATION, data->pMessage);
    return VK_FALSE;
}

static bool contains(const tw_strings *names, const char *name) {
    return tw_strings_find(*names, name) != TW_NONE;
}

static tw_strings choose_instance_extensions(tw_gpu *gpu, const tw_gpu_options *options) {
    uint32_t count = 0;
    vkEnumerateInstanceExtensionProperties(NULL, &count, NULL);
    VkExtensionProperties *offered = TW_NEW(&gpu->arena, VkExtensionProperties, count);
    vkEnumerateInstanceExtensionProperties(NULL, &count, offered);

    tw_strings names = {0};
    for (uint32_t i = 0; i < options->instance_extension_count; i++)
        *TW_PUSH(&gpu->arena, &names) = options->instance_extensions[i];
    static const char *const wanted[] = {"VK_EXT_debug_utils", "VK_KHR_surface",
                                         "VK_KHR_portability_enumeration"};
    for (size_t i = 0; i < TW_COUNT(wanted); i++)
        if (tw_gpu_lists_extension(offered, count, wanted[i]) && !contains(&names, wanted[i]))
            *TW_PUSH(&gpu->arena, &names) = wanted[i];
    if (options->validate)
        *TW_PUSH(&gpu->arena, &names) = "VK_EXT_validation_features";
    return names;
}

static bool create_instance(tw_gpu *gpu, const tw_gpu_options *options,
                            const tw_strings *extensions) {
    VkValidationFeatureEnableEXT synchronization =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    VkValidationFeaturesEXT validation = {VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                          .enabledValidationFeatureCount = 1,
                                          .pEnabledValidationFeatures = &synchronization};
    VkDebugUtilsMessengerCreateInfoEXT messenger = {
        VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = on_message, .pUserData = gpu};
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .pApplicationName = "tilewright",
                                     .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pNext = options->validate ? &validation : NULL,
                                 .pApplicationInfo = &application,
                                 .enabledLayerCount = options->validate,
                                 .ppEnabledLayerNames = &validation_layer,
                                 .enabledExtensionCount = extensions->count,
                                 .ppEnabledExtensionNames = extensions->items};
    if (contains(extensions, "VK_KHR_portability_enumeration"))
        info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;

    VkResult result = vkCreateInstance(&info, NULL, &gpu->instance);
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        tw_report_hint(gpu->diagnostics, (tw_location){0},
                       "install the Vulkan SDK (Debian: vulkan-validationlayers)",
                       TW_MESSAGE_NO_VALIDATION_LAYER);
    else if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        tw_report_hint(gpu->diagnostics, (tw_location){0}, driver_hint, TW_MESSAGE_NO_DEVICE);
    else
        tw_gpu_check(gpu, result, "vkCreateInstance");
    if (result != VK_SUCCESS) {
        gpu->instance = VK_NULL_HANDLE;
        return false;
    }
    gpu->debug_utils = contains(extensions, "VK_EXT_debug_utils");
    if (!options->validate)
        return true;
    PFN_vkCreateDebugUtilsMessengerEXT create_messenger =
        (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(gpu->instance,
                                                                  "vkCreateDebugUtilsMessengerEXT");
    return TW_GPU_CALL(gpu, create_messenger, gpu->instance, &messenger, NULL, &gpu->messenger);
}

static uint32_t find_queue_family(tw_gpu *gpu, VkPhysicalDevice device) {
    uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, NULL);
    VkQueueFamilyProperties *families = TW_NEW(&gpu->arena, VkQueueFamilyProperties, count);
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families);
    VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    for (uint32_t i = 0; i < count; i++)
        if ((families[i].queueFlags & needed) == needed)
            return i;
    return TW_NONE;
}

static int rank_of(VkPhysicalDeviceType type) {
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return 3;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return 2;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return 0;
    default:
        return 1;
    }
}

static bool choose_device(tw_gpu *gpu, const char *name) {
    uint32_t count = 0;
    vkEnumeratePhysicalDevices(gpu->instance, &count, NULL);
    VkPhysicalDevice *devices = TW_NEW(&gpu->arena, VkPhysicalDevice, count);
    vkEnumeratePhysicalDevices(gpu->instance, &count, devices);

    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(devices[i], &properties);
        uint32_t family = find_queue_family(gpu, devices[i]);
        if (family == TW_NONE || properties.apiVersion < VK_API_VERSION_1_1 ||
            (name && !strstr(properties.deviceName, name)))
            continue;
        if (!gpu->physical_device ||
            rank_of(properties.deviceType) > rank_of(gpu->properties.deviceType)) {
            gpu->physical_device = devices[i];
            gpu->properties = properties;
            gpu->queue_family = family;
        }
    }
    if (!gpu->physical_device && name)
        tw_report(gpu->diagnostics, (tw_location){0}, TW_MESSAGE_NO_SUCH_DEVICE, name);
    else if (!gpu->physical_device)
        tw_report_hint(gpu->diagnostics, (tw_location){0}, driver_hint, TW_MESSAGE_NO_DEVICE);
    return gpu->physical_device != VK_NULL_HANDLE;
}

static bool create_device(tw_gpu *gpu, const tw_pack *pack) {
    if (!tw_gpu_describe_device(gpu, pack) ||
        !TW_GPU_CALL(gpu, vkCreateDevice, gpu->physical_device, &gpu->device_info, NULL,
                     &gpu->device))
        return false;
    vkGetDeviceQueue(gpu->device, gpu->queue_family, 0, &gpu->queue);
    vkGetDeviceQueue(gpu->device, gpu->queue_family,
                     gpu->device_info.pQueueCreateInfos->queueCount - 1, &gpu->async_queue);
    return true;
}

static bool create_commands(tw_gpu *gpu) {
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                    .queueFamilyIndex = gpu->queue_family};
    if (!TW_GPU_CALL(gpu, vkCreateCommandPool, gpu->device, &pool, NULL, &gpu->command_pool))
        return false;
    VkCommandBufferAllocateInfo buffer = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                          .commandPool = gpu->command_pool,
                                          .commandBufferCount = 1};
    VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    return TW_GPU_CALL(gpu, vkAllocateCommandBuffers, gpu->device, &buffer, &gpu->commands) &&
           TW_GPU_CALL(gpu, vkCreateFence, gpu->device, &fence, NULL, &gpu->fence);
}

bool tw_gpu_open(tw_gpu *gpu, const tw_gpu_options *options, tw_diagnostics *diagnostics) {
    *gpu = (tw_gpu){.diagnostics = diagnostics, .options = *options};
    if (!tw_has_vulkan_loader()) {
        tw_report_hint(diagnostics, (tw_location){0}, driver_hint, TW_MESSAGE_NO_DEVICE);
        return false;
    }
    tw_strings instance_extensions = choose_instance_extensions(gpu, options);
    const char *name = options->device_name ? options->device_name
                                            : tw_get_variable(&gpu->arena, "TILEWRIGHT_DEVICE");
    if (!create_instance(gpu, options, &instance_extensions) || !choose_device(gpu, name))
        return false;
    uint32_t minor = VK_API_VERSION_MINOR(gpu->properties.apiVersion);
    gpu->api_version = VK_MAKE_API_VERSION(0, 1, minor < 3 ? minor : 3, 0);
    gpu->has_surface = contains(&instance_extensions, "VK_KHR_surface");
    return create_device(gpu, options->pack) && (options->statistics || create_commands(gpu));
}

static void destroy_device(tw_gpu *gpu) {
    if (!gpu->device)
        return;
    if (gpu->command_pool) // a driver that only compiles crashes here
        vkDeviceWaitIdle(gpu->device);
    vkDestroyFence(gpu->device, gpu->fence, NULL);
    vkDestroyCommandPool(gpu->device, gpu->command_pool, NULL);
    vkDestroyDevice(gpu->device, NULL);
    gpu->fence = VK_NULL_HANDLE;
    gpu->command_pool = VK_NULL_HANDLE;
    gpu->device = VK_NULL_HANDLE;
}

bool tw_gpu_reopen(tw_gpu *gpu, const tw_pack *pack) {
    destroy_device(gpu);
    return create_device(gpu, pack) && create_commands(gpu);
}

bool tw_gpu_close(tw_gpu *gpu) {
    destroy_device(gpu);
    if (gpu->messenger) {
        PFN_vkDestroyDebugUtilsMessengerEXT destroy_messenger =
            (PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
                gpu->instance, "vkDestroyDebugUtilsMessengerEXT");
        destroy_messenger(gpu->instance, gpu->messenger, NULL);
    }
    if (gpu->instance)
        vkDestroyInstance(gpu->instance, NULL);
    bool quiet = gpu->messages == 0;
    tw_arena_free(&gpu->arena);
    *gpu = (tw_gpu){0};
    return quiet;
}
