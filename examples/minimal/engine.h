// The plain Vulkan that any engine has already. Nothing here knows of Tilewright.
#ifndef MINIMAL_ENGINE_H
#define MINIMAL_ENGINE_H

#define GLFW_INCLUDE_VULKAN
#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>

enum { FRAMES_IN_FLIGHT = 2, MAX_IMAGES = 16 };
#define INFO(type) VK_STRUCTURE_TYPE_##type##_INFO
#define CHECK(call) ((call) ? (fprintf(stderr, "failed: %s\n", #call), exit(1)) : (void)0)

typedef struct engine {
    GLFWwindow *window;
    VkInstance instance;
    VkSurfaceKHR surface;
    VkPhysicalDevice gpu;
    VkDevice device;
    VkQueue queue;
    VkSwapchainKHR swapchain;
    VkImage images[MAX_IMAGES];
    VkSemaphore acquired[FRAMES_IN_FLIGHT], drawn[MAX_IMAGES];
    VkFence finished[FRAMES_IN_FLIGHT];
    VkCommandPool command_pool;
    VkCommandBuffer commands[FRAMES_IN_FLIGHT];
    VkBuffer mesh; // a tetrahedron, as a strip of 6 positions
    VkDeviceMemory mesh_memory;
} engine;

void engine_open_window(engine *e, uint32_t api_version);
void engine_create_device(engine *e, const VkDeviceCreateInfo *info);
VkSwapchainCreateInfoKHR engine_create_swapchain(engine *e, VkImageUsageFlags usage);
void engine_close(engine *e);

#endif
