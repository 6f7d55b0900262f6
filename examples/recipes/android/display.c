#include "display.h"

#define TRY_VULKAN(call)           \
    do {                           \
        VkResult failure = (call); \
        if (failure < 0)           \
            return failure;        \
    } while (0)

// Android before version 10 reports no rotation by itself, so the surface is asked this often.
enum { POLL_FRAMES = 30 };

VkResult display_create(display *d) {
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                    VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                    d->queue_family};
    TRY_VULKAN(vkCreateCommandPool(d->device, &pool, NULL, &d->pool));
    VkCommandBufferAllocateInfo buffers = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                           d->pool, .commandBufferCount = FRAMES_IN_FLIGHT};
    TRY_VULKAN(vkAllocateCommandBuffers(d->device, &buffers, d->commands));
    VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, NULL,
                               VK_FENCE_CREATE_SIGNALED_BIT};
    VkSemaphoreCreateInfo semaphore = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    for (int i = 0; i < FRAMES_IN_FLIGHT; i++) {
        TRY_VULKAN(vkCreateFence(d->device, &fence, NULL, &d->finished[i]));
        TRY_VULKAN(vkCreateSemaphore(d->device, &semaphore, NULL, &d->acquired[i]));
    }
    for (int i = 0; i < MAX_IMAGES; i++)
        TRY_VULKAN(vkCreateSemaphore(d->device, &semaphore, NULL, &d->drawn[i]));
    return VK_SUCCESS;
}

void display_set_window(display *d, struct ANativeWindow *window) {
    vkDeviceWaitIdle(d->device);
    vkDestroySwapchainKHR(d->device, d->swapchain, NULL);
    vkDestroySurfaceKHR(d->instance, d->surface, NULL);
    d->swapchain = VK_NULL_HANDLE;
    d->surface = VK_NULL_HANDLE;
    d->window = window;
}

void display_destroy(display *d) {
    display_set_window(d, NULL);
    for (int i = 0; i < FRAMES_IN_FLIGHT; i++) {
        vkDestroyFence(d->device, d->finished[i], NULL);
        vkDestroySemaphore(d->device, d->acquired[i], NULL);
    }
    for (int i = 0; i < MAX_IMAGES; i++)
        vkDestroySemaphore(d->device, d->drawn[i], NULL);
    vkDestroyCommandPool(d->device, d->pool, NULL);
}

// The surface has the size that the viewer sees, but its images keep the panel's own way up.
static tw_output_desc output_for(const VkSurfaceCapabilitiesKHR *surface, VkFormat format) {
    VkExtent2D extent = surface->currentExtent;
    if (surface->currentTransform &
        (VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR | VK_SURFACE_TRANSFORM_ROTATE_270_BIT_KHR))
        extent = (VkExtent2D){extent.height, extent.width};
    return (tw_output_desc){sizeof(tw_output_desc), extent, format, surface->currentTransform};
}

static VkResult create_swapchain(display *d) {
    VkAndroidSurfaceCreateInfoKHR surface = {VK_STRUCTURE_TYPE_ANDROID_SURFACE_CREATE_INFO_KHR,
                                             .window = d->window};
    if (!d->surface)
        TRY_VULKAN(vkCreateAndroidSurfaceKHR(d->instance, &surface, NULL, &d->surface));
    TRY_VULKAN(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(d->gpu, d->surface, &d->made_for));
    const tw_requirements *needs = tw_pack_requirements(tw_graph_pack(d->graph));
    tw_output_desc output = output_for(&d->made_for, needs->present_format);
    if (output.extent.width == 0 || output.extent.height == 0)
        return VK_ERROR_OUT_OF_DATE_KHR;

    VkSwapchainCreateInfoKHR info = {VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                     .surface = d->surface,
                                     .minImageCount = d->made_for.minImageCount,
                                     .imageFormat = output.format,
                                     .imageExtent = output.extent,
                                     .imageArrayLayers = 1,
                                     .imageUsage = needs->present_usage,
                                     .preTransform = output.transform,
                                     .compositeAlpha = VK_COMPOSITE_ALPHA_INHERIT_BIT_KHR,
                                     .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                                     .clipped = VK_TRUE,
                                     .oldSwapchain = d->swapchain};
    TRY_VULKAN(vkDeviceWaitIdle(d->device));
    VkResult result = vkCreateSwapchainKHR(d->device, &info, NULL, &d->swapchain);
    vkDestroySwapchainKHR(d->device, info.oldSwapchain, NULL); // it is retired in any case
    if (result != VK_SUCCESS) {
        d->swapchain = VK_NULL_HANDLE;
        return result;
    }
    uint32_t count;
    TRY_VULKAN(vkGetSwapchainImagesKHR(d->device, d->swapchain, &count, NULL));
    if (count > MAX_IMAGES)
        return VK_ERROR_TOO_MANY_OBJECTS;
    TRY_VULKAN(vkGetSwapchainImagesKHR(d->device, d->swapchain, &count, d->images));
    d->stale = false;
    return tw_graph_resize(d->graph, &output) ? VK_ERROR_UNKNOWN : VK_SUCCESS;
}

static VkResult poll_surface(display *d) {
    VkSurfaceCapabilitiesKHR now;
    TRY_VULKAN(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(d->gpu, d->surface, &now));
    d->stale |= now.currentTransform != d->made_for.currentTransform ||
                now.currentExtent.width != d->made_for.currentExtent.width ||
                now.currentExtent.height != d->made_for.currentExtent.height;
    return VK_SUCCESS;
}

static VkResult draw_frame(display *d) {
    if (d->swapchain && d->frame_count % POLL_FRAMES == 0)
        TRY_VULKAN(poll_surface(d));
    if (!d->swapchain || d->stale)
        TRY_VULKAN(create_swapchain(d));

    // Acquire first, so that a failure leaves no frame begun and no fence reset.
    uint32_t slot = (uint32_t)(d->frame_count % FRAMES_IN_FLIGHT), image;
    TRY_VULKAN(vkWaitForFences(d->device, 1, &d->finished[slot], VK_TRUE, UINT64_MAX));
    TRY_VULKAN(vkAcquireNextImageKHR(d->device, d->swapchain, UINT64_MAX, d->acquired[slot],
                                     VK_NULL_HANDLE, &image));
    VkCommandBuffer commands = d->commands[slot];
    VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    TRY_VULKAN(vkBeginCommandBuffer(commands, &begin));
    const tw_frame_info *frame;
    if (tw_graph_begin_frame(d->graph, &frame) ||
        tw_graph_bind_present(d->graph, d->images[image]) || tw_graph_record(d->graph, commands))
        return VK_ERROR_UNKNOWN;
    TRY_VULKAN(vkEndCommandBuffer(commands));

    VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO,
                           .waitSemaphoreCount = 1,
                           .pWaitSemaphores = &d->acquired[slot],
                           .pWaitDstStageMask = &frame->present_wait_stages,
                           .commandBufferCount = 1,
                           .pCommandBuffers = &commands,
                           .signalSemaphoreCount = 1,
                           .pSignalSemaphores = &d->drawn[image]};
    TRY_VULKAN(vkResetFences(d->device, 1, &d->finished[slot]));
    TRY_VULKAN(vkQueueSubmit(d->queue, 1, &submit, d->finished[slot]));
    d->frame_count++;
    VkPresentInfoKHR present = {
        VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, NULL, 1, &d->drawn[image], 1, &d->swapchain, &image};
    return vkQueuePresentKHR(d->queue, &present);
}

VkResult display_draw(display *d) {
    VkResult result = d->window ? draw_frame(d) : VK_NOT_READY;
    switch (result) {
    case VK_SUBOPTIMAL_KHR: // shown, but the compositor had to turn it
        d->stale = true;
        return VK_SUCCESS;
    case VK_ERROR_OUT_OF_DATE_KHR:
        d->stale = true;
        return VK_NOT_READY;
    case VK_ERROR_SURFACE_LOST_KHR:
        display_set_window(d, d->window);
        return VK_NOT_READY;
    default:
        return result;
    }
}
