// A real engine would choose its device, queue family and surface format.
#include "engine.h"

#include <string.h>

void engine_open_window(engine *e, uint32_t api_version) {
    CHECK(!glfwInit());
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    e->window = glfwCreateWindow(640, 360, "Minimal", NULL, NULL);
    CHECK(!e->window);
    glfwSetInputMode(e->window, GLFW_STICKY_KEYS, GLFW_TRUE);
    VkApplicationInfo application = {INFO(APPLICATION), .apiVersion = api_version};
    VkInstanceCreateInfo info = {INFO(INSTANCE_CREATE), .pApplicationInfo = &application};
    info.ppEnabledExtensionNames = glfwGetRequiredInstanceExtensions(&info.enabledExtensionCount);
    CHECK(vkCreateInstance(&info, NULL, &e->instance));
    CHECK(glfwCreateWindowSurface(e->instance, e->window, NULL, &e->surface));
    CHECK(vkEnumeratePhysicalDevices(e->instance, &(uint32_t){1}, &e->gpu) < 0);
}

static void create_mesh(engine *e) {
    static const float strip[] = {0, -2, 0, 2, 1, 0, -1, 1, 2, -1, 1, -2, 0, -2, 0, 2, 1, 0};
    VkBufferCreateInfo info = {INFO(BUFFER_CREATE), .size = sizeof strip,
                               .usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT};
    CHECK(vkCreateBuffer(e->device, &info, NULL, &e->mesh));
    VkMemoryRequirements needs;
    VkPhysicalDeviceMemoryProperties has;
    vkGetBufferMemoryRequirements(e->device, e->mesh, &needs);
    vkGetPhysicalDeviceMemoryProperties(e->gpu, &has);
    uint32_t type = 0;
    while (!(needs.memoryTypeBits >> type & 1 &&
             has.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT))
        type++;
    VkMemoryAllocateInfo allocation = {INFO(MEMORY_ALLOCATE), NULL, needs.size, type};
    void *bytes;
    CHECK(vkAllocateMemory(e->device, &allocation, NULL, &e->mesh_memory));
    CHECK(vkBindBufferMemory(e->device, e->mesh, e->mesh_memory, 0));
    CHECK(vkMapMemory(e->device, e->mesh_memory, 0, sizeof strip, 0, &bytes));
    memcpy(bytes, strip, sizeof strip);
}

void engine_create_device(engine *e, const VkDeviceCreateInfo *info) {
    CHECK(vkCreateDevice(e->gpu, info, NULL, &e->device));
    vkGetDeviceQueue(e->device, 0, 0, &e->queue);
    VkCommandPoolCreateInfo pool = {INFO(COMMAND_POOL_CREATE), NULL,
                                    VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT};
    CHECK(vkCreateCommandPool(e->device, &pool, NULL, &e->command_pool));
    VkCommandBufferAllocateInfo buffers = {INFO(COMMAND_BUFFER_ALLOCATE), NULL, e->command_pool,
                                           .commandBufferCount = FRAMES_IN_FLIGHT};
    CHECK(vkAllocateCommandBuffers(e->device, &buffers, e->commands));
    VkFenceCreateInfo fence = {INFO(FENCE_CREATE), NULL, VK_FENCE_CREATE_SIGNALED_BIT};
    VkSemaphoreCreateInfo semaphore = {INFO(SEMAPHORE_CREATE)};
    for (int i = 0; i < FRAMES_IN_FLIGHT; i++) {
        CHECK(vkCreateFence(e->device, &fence, NULL, &e->finished[i]));
        CHECK(vkCreateSemaphore(e->device, &semaphore, NULL, &e->acquired[i]));
    }
    for (int i = 0; i < MAX_IMAGES; i++)
        CHECK(vkCreateSemaphore(e->device, &semaphore, NULL, &e->drawn[i]));
    create_mesh(e);
}

VkSwapchainCreateInfoKHR engine_create_swapchain(engine *e, VkImageUsageFlags usage) {
    VkSurfaceCapabilitiesKHR surface;
    CHECK(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(e->gpu, e->surface, &surface));
    VkExtent2D extent = surface.currentExtent;
    if (extent.width == UINT32_MAX) // Wayland leaves it to the program
        glfwGetFramebufferSize(e->window, (int *)&extent.width, (int *)&extent.height);
    if (surface.currentTransform & // a turned phone's images keep the panel's way up
        (VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR | VK_SURFACE_TRANSFORM_ROTATE_270_BIT_KHR))
        extent = (VkExtent2D){extent.height, extent.width};
    VkSwapchainCreateInfoKHR info = {VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                     .surface = e->surface,
                                     .minImageCount = surface.minImageCount,
                                     .imageFormat = VK_FORMAT_B8G8R8A8_SRGB,
                                     .imageExtent = extent,
                                     .imageArrayLayers = 1,
                                     .imageUsage = usage,
                                     .preTransform = surface.currentTransform,
                                     .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                     .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                                     .oldSwapchain = e->swapchain};
    CHECK(vkDeviceWaitIdle(e->device));
    CHECK(vkCreateSwapchainKHR(e->device, &info, NULL, &e->swapchain));
    vkDestroySwapchainKHR(e->device, info.oldSwapchain, NULL);
    uint32_t count;
    CHECK(vkGetSwapchainImagesKHR(e->device, e->swapchain, &count, NULL) || count > MAX_IMAGES);
    CHECK(vkGetSwapchainImagesKHR(e->device, e->swapchain, &count, e->images));
    return info;
}

void engine_close(engine *e) {
    for (int i = 0; i < FRAMES_IN_FLIGHT; i++) {
        vkDestroyFence(e->device, e->finished[i], NULL);
        vkDestroySemaphore(e->device, e->acquired[i], NULL);
    }
    for (int i = 0; i < MAX_IMAGES; i++)
        vkDestroySemaphore(e->device, e->drawn[i], NULL);
    vkDestroyCommandPool(e->device, e->command_pool, NULL);
    vkDestroyBuffer(e->device, e->mesh, NULL);
    vkFreeMemory(e->device, e->mesh_memory, NULL);
    vkDestroySwapchainKHR(e->device, e->swapchain, NULL);
    vkDestroyDevice(e->device, NULL);
    vkDestroySurfaceKHR(e->instance, e->surface, NULL);
    vkDestroyInstance(e->instance, NULL);
    glfwTerminate();
}
