#include "tests/recipes/phone.h"

#include <stdlib.h>
#include <vulkan/vulkan_android.h>

enum { IMAGE_COUNT = 3 };

struct VkSurfaceKHR_T {
    bool is_lost;
    VkSwapchainKHR connected;
};

struct VkSwapchainKHR_T {
    VkSurfaceKHR surface;
    VkExtent2D extent;
    uint32_t quarter_turns, next;
    bool is_expired, is_acquired;
    tw_gpu_image images[IMAGE_COUNT];
};

phone_state phone;

static bool counts_down(uint32_t *calls) {
    return *calls && --*calls == 0;
}

static VkResult check_surface(VkSurfaceKHR surface) {
    assert_non_null(phone.window);
    surface->is_lost |= counts_down(&phone.calls_to_loss);
    return surface->is_lost ? VK_ERROR_SURFACE_LOST_KHR : VK_SUCCESS;
}

static VkResult check_swapchain(VkSwapchainKHR swapchain) {
    assert_ptr_equal(swapchain->surface->connected, swapchain);
    swapchain->is_expired |= counts_down(&phone.calls_to_expiry);
    VkResult result = check_surface(swapchain->surface);
    return result || !swapchain->is_expired ? result : VK_ERROR_OUT_OF_DATE_KHR;
}

VkResult vkCreateAndroidSurfaceKHR(VkInstance instance,
                                   const VkAndroidSurfaceCreateInfoKHR *pCreateInfo,
                                   const VkAllocationCallbacks *pAllocator,
                                   VkSurfaceKHR *pSurface) {
    (void)instance, (void)pAllocator;
    assert_non_null(phone.window);
    assert_ptr_equal(pCreateInfo->window, phone.window);
    if (phone.surfaces)
        return VK_ERROR_NATIVE_WINDOW_IN_USE_KHR;
    phone.surfaces++;
    *pSurface = TW_NEW(test_arena(), struct VkSurfaceKHR_T, 1);
    return VK_SUCCESS;
}

void vkDestroySurfaceKHR(VkInstance instance, VkSurfaceKHR surface,
                         const VkAllocationCallbacks *pAllocator) {
    (void)instance, (void)pAllocator;
    if (!surface)
        return;
    assert_int_equal(phone.swapchains, 0);
    assert_int_equal(phone.surfaces--, 1);
}

VkResult vkGetPhysicalDeviceSurfaceCapabilitiesKHR(VkPhysicalDevice physicalDevice,
                                                   VkSurfaceKHR surface,
                                                   VkSurfaceCapabilitiesKHR *pSurfaceCapabilities) {
    (void)physicalDevice;
    uint32_t rows = PANEL_HEIGHT - phone.covered_rows;
    *pSurfaceCapabilities = (VkSurfaceCapabilitiesKHR){
        .minImageCount = IMAGE_COUNT,
        .currentExtent = phone.quarter_turns % 2 ? (VkExtent2D){rows, PANEL_WIDTH}
                                                 : (VkExtent2D){PANEL_WIDTH, rows},
        .currentTransform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR << phone.quarter_turns,
        .supportedCompositeAlpha = VK_COMPOSITE_ALPHA_INHERIT_BIT_KHR};
    return check_surface(surface);
}

VkResult vkCreateSwapchainKHR(VkDevice device, const VkSwapchainCreateInfoKHR *pCreateInfo,
                              const VkAllocationCallbacks *pAllocator, VkSwapchainKHR *pSwapchain) {
    (void)device, (void)pAllocator;
    const VkSwapchainCreateInfoKHR *info = pCreateInfo;
    assert_int_equal(info->compositeAlpha, VK_COMPOSITE_ALPHA_INHERIT_BIT_KHR);
    assert_true(info->minImageCount >= IMAGE_COUNT);
    assert_true(info->imageExtent.width && info->imageExtent.height);
    if (info->surface->connected != info->oldSwapchain)
        return VK_ERROR_NATIVE_WINDOW_IN_USE_KHR;
    info->surface->connected = VK_NULL_HANDLE;
    if (check_surface(info->surface))
        return VK_ERROR_SURFACE_LOST_KHR;

    VkSwapchainKHR made = TW_NEW(test_arena(), struct VkSwapchainKHR_T, 1);
    *made = (struct VkSwapchainKHR_T){info->surface, info->imageExtent};
    while (info->preTransform >> made->quarter_turns > 1)
        made->quarter_turns++;
    tw_gpu_image_info image = {info->imageFormat, info->imageExtent.width, info->imageExtent.height,
                               info->imageUsage};
    for (int i = 0; i < IMAGE_COUNT; i++)
        assert_valid(tw_gpu_create_image(&game.gpu, &image, &made->images[i]));
    phone.swapchains++;
    phone.made_swapchains++;
    *pSwapchain = info->surface->connected = made;
    return VK_SUCCESS;
}

// The validation layer speaks if an image is still in use.
void vkDestroySwapchainKHR(VkDevice device, VkSwapchainKHR swapchain,
                           const VkAllocationCallbacks *pAllocator) {
    (void)device, (void)pAllocator;
    if (!swapchain)
        return;
    assert_non_null(swapchain->images[0].image);
    for (int i = 0; i < IMAGE_COUNT; i++)
        tw_gpu_destroy_image(&game.gpu, &swapchain->images[i]);
    if (swapchain->surface->connected == swapchain)
        swapchain->surface->connected = VK_NULL_HANDLE;
    phone.swapchains--;
}

VkResult vkGetSwapchainImagesKHR(VkDevice device, VkSwapchainKHR swapchain,
                                 uint32_t *pSwapchainImageCount, VkImage *pSwapchainImages) {
    (void)device;
    *pSwapchainImageCount = IMAGE_COUNT;
    for (int i = 0; pSwapchainImages && i < IMAGE_COUNT; i++)
        pSwapchainImages[i] = swapchain->images[i].image;
    return VK_SUCCESS;
}

VkResult vkAcquireNextImageKHR(VkDevice device, VkSwapchainKHR swapchain, uint64_t timeout,
                               VkSemaphore semaphore, VkFence fence, uint32_t *pImageIndex) {
    (void)device, (void)timeout;
    assert_false(swapchain->is_acquired);
    VkResult result = check_swapchain(swapchain);
    if (result)
        return result;
    swapchain->is_acquired = true;
    *pImageIndex = swapchain->next;
    VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .signalSemaphoreCount = 1,
                           .pSignalSemaphores = &semaphore};
    return vkQueueSubmit(game.gpu.queue, 1, &submit, fence);
}

static void show(const struct VkSwapchainKHR_T *swapchain, const tw_gpu_image *image) {
    VkExtent2D extent = swapchain->extent;
    tw_gpu_buffer texels;
    assert_valid(tw_gpu_create_buffer(&game.gpu, 4 * extent.width * extent.height, 0, &texels));
    tw_gpu_read_image(tw_gpu_begin(&game.gpu), image, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR, &texels);
    assert_valid(tw_gpu_submit(&game.gpu));
    phone.shown = upright_picture(texels.bytes, extent, swapchain->quarter_turns);
    tw_gpu_destroy_buffer(&game.gpu, &texels);
    phone.compositor_works = swapchain->quarter_turns != phone.quarter_turns ||
                             extent.width != PANEL_WIDTH ||
                             extent.height != PANEL_HEIGHT - phone.covered_rows;
    phone.presents++;
}

// A present that fails waits for its semaphore all the same, and leaves its frame in flight.
VkResult vkQueuePresentKHR(VkQueue queue, const VkPresentInfoKHR *pPresentInfo) {
    VkSwapchainKHR swapchain = pPresentInfo->pSwapchains[0];
    assert_true(swapchain->is_acquired);
    assert_int_equal(pPresentInfo->pImageIndices[0], swapchain->next);
    assert_int_equal(pPresentInfo->waitSemaphoreCount, 1);
    VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, NULL, 1, pPresentInfo->pWaitSemaphores,
                           &(VkPipelineStageFlags){VK_PIPELINE_STAGE_ALL_COMMANDS_BIT}};
    assert_vulkan(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
    const tw_gpu_image *image = &swapchain->images[swapchain->next];
    swapchain->next = (swapchain->next + 1) % IMAGE_COUNT;
    swapchain->is_acquired = false;
    VkResult result = check_swapchain(swapchain);
    if (result)
        return result;
    show(swapchain, image);
    bool is_turned = swapchain->quarter_turns != phone.quarter_turns;
    return is_turned && !phone.is_silent ? VK_SUBOPTIMAL_KHR : VK_SUCCESS;
}
