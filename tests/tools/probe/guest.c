// `tilewright probe` with nothing around it, so that it builds for the architecture of any driver.
#include "tools/probe/profile.h"

#include <stdio.h>

int main(void) {
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application};
    VkInstance instance;
    VkPhysicalDevice device;
    uint32_t count = 1;
    if (vkCreateInstance(&info, NULL, &instance) != VK_SUCCESS ||
        vkEnumeratePhysicalDevices(instance, &count, &device) < 0 || !count)
        return 1;
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(device, &properties);
    tw_arena arena = {0};
    tw_text out = {&arena};
    tw_write_profile(device,
                     properties.apiVersion < VK_API_VERSION_1_3 ? properties.apiVersion
                                                                : VK_API_VERSION_1_3,
                     &out);
    return fputs(out.data, stdout) < 0;
}
