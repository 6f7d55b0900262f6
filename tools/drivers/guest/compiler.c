// The program that runs on one of Mesa's drivers: it reads trials, and writes their transcripts.
#include "trial.h"

#include <stdlib.h>

static void require(bool condition, const char *complaint) {
    if (!condition) {
        fprintf(stderr, "%s\n", complaint);
        exit(EXIT_FAILURE);
    }
}

static VkPhysicalDevice find_device(void) {
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application};
    VkInstance instance;
    require(vkCreateInstance(&info, NULL, &instance) == VK_SUCCESS, "the driver does not load");
    VkPhysicalDevice device = VK_NULL_HANDLE;
    uint32_t count = 1;
    vkEnumeratePhysicalDevices(instance, &count, &device);
    require(device != VK_NULL_HANDLE, "the driver does not support this GPU");
    return device;
}

// With every feature but the bounds checks, which would add to the shaders.
static VkDevice create_device(VkPhysicalDevice physical_device) {
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR};
    VkPhysicalDeviceVulkan13Features features_13 = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, &statistics};
    VkPhysicalDeviceVulkan12Features features_12 = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &features_13};
    VkPhysicalDeviceVulkan11Features features_11 = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &features_12};
    VkPhysicalDeviceFeatures2 features = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                          &features_11};
    vkGetPhysicalDeviceFeatures2(physical_device, &features);
    features.features.robustBufferAccess = features_13.robustImageAccess = VK_FALSE;

    const char *extension = VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME;
    float priority = 1;
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1,
                                     .pQueuePriorities = &priority};
    VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               &features,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = 1,
                               .ppEnabledExtensionNames = &extension};
    VkDevice device;
    require(vkCreateDevice(physical_device, &info, NULL, &device) == VK_SUCCESS,
            "the driver creates no device");
    return device;
}

int main(void) {
    VkPhysicalDevice physical_device = find_device();
    VkDevice device = create_device(physical_device);
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical_device, &properties);
    printf("%c%s\n", TW_LINE_DEVICE, properties.deviceName);
    // Each is flushed, so that a crash is laid to the right trial.
    for (uint32_t size; fflush(stdout) == 0 && fread(&size, sizeof size, 1, stdin) == 1;) {
        tw_trial *trial = size >= sizeof *trial ? malloc(size) : NULL;
        require(trial && fread((char *)trial + sizeof size, size - sizeof size, 1, stdin) == 1,
                "a trial is cut short");
        trial->size = size;
        vkDestroyPipeline(device, tw_run_trial(physical_device, device, trial, stdout), NULL);
        free(trial);
    }
    return EXIT_SUCCESS;
}
