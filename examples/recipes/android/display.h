// An Android window's surface and swapchain, through rotation and loss. See
// docs/recipes/android.md.
#ifndef RECIPES_ANDROID_DISPLAY_H
#define RECIPES_ANDROID_DISPLAY_H

#include <tilewright/tilewright.h>
#include <vulkan/vulkan.h>
#include <vulkan/vulkan_android.h>

enum { FRAMES_IN_FLIGHT = 2, MAX_IMAGES = 16 };

typedef struct display {
    // Set these, and zero the rest. They all outlive any window.
    VkInstance instance;
    VkPhysicalDevice gpu;
    VkDevice device;
    VkQueue queue;
    uint32_t queue_family;
    tw_graph *graph; // with FRAMES_IN_FLIGHT

    struct ANativeWindow *window;
    VkSurfaceKHR surface;
    VkSurfaceCapabilitiesKHR made_for;
    VkSwapchainKHR swapchain;
    bool stale; // the swapchain must be made again
    VkImage images[MAX_IMAGES];
    VkSemaphore drawn[MAX_IMAGES], acquired[FRAMES_IN_FLIGHT];
    VkFence finished[FRAMES_IN_FLIGHT];
    VkCommandPool pool;
    VkCommandBuffer commands[FRAMES_IN_FLIGHT];
    uint64_t frame_count;
} display;

// Destroy it whether or not this succeeds.
VkResult display_create(display *d);
void display_destroy(display *d);

// Give it the window on APP_CMD_INIT_WINDOW, and NULL on APP_CMD_TERM_WINDOW.
void display_set_window(display *d, struct ANativeWindow *window);

// VK_SUCCESS if a frame was presented, and VK_NOT_READY if none could be: call it again later.
// After an error, such as a lost device, destroy the display and the graph.
VkResult display_draw(display *d);

#endif
