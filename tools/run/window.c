// Shows the frame live in a GLFW window, and reloads the pack when its file changes.
#include "tools/run/messages.h"
#include "tools/run/player.h"

#ifdef TW_HAS_GLFW

#include <GLFW/glfw3.h>

#define MAX_SWAPCHAIN_IMAGES 16
#define SECONDS_BETWEEN_FILE_CHECKS 0.2

typedef struct frame_slot {
    VkCommandBuffer commands;
    VkFence finished;
    VkSemaphore acquired;
} frame_slot;

typedef struct viewer {
    tw_player *player;
    tw_gpu *gpu;
    GLFWwindow *window;
    VkSurfaceKHR surface;
    VkSwapchainKHR swapchain;
    VkExtent2D window_extent; // when the swapchain was made
    bool outdated;
    VkImage images[MAX_SWAPCHAIN_IMAGES];
    VkSemaphore drawn[MAX_SWAPCHAIN_IMAGES];
    frame_slot slots[TW_RUN_FRAMES_IN_FLIGHT];
    tw_file_status pack_file;
    double next_file_check;
} viewer;

static bool fail(viewer *view, const char *cause) {
    if (!cause)
        glfwGetError(&cause);
    tw_report(view->player->diagnostics, (tw_location){0}, TW_MESSAGE_NO_WINDOW,
              cause ? cause : "no Vulkan driver can present to it");
    return false;
}

static bool open_window(viewer *view) {
    if (!glfwInit())
        return fail(view, NULL);
    VkExtent2D extent = tw_player_extent(view->player);
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    const char *title =
        tw_format(view->player->arena, "Tilewright: %s", view->player->settings->pack);
    view->window = glfwCreateWindow((int)extent.width, (int)extent.height, title, NULL, NULL);
    uint32_t count = 0;
    const char **extensions = view->window ? glfwGetRequiredInstanceExtensions(&count) : NULL;
    if (!extensions)
        return fail(view, NULL);
    if (!tw_player_open_device(view->player, extensions, count))
        return false;
    tw_gpu *gpu = view->gpu;
    if (glfwCreateWindowSurface(gpu->instance, view->window, NULL, &view->surface) != VK_SUCCESS)
        return fail(view, NULL);
    VkBool32 presents = VK_FALSE;
    vkGetPhysicalDeviceSurfaceSupportKHR(gpu->physical_device, gpu->queue_family, view->surface,
                                         &presents);
    return (presents && tw_gpu_has_extension(gpu, "VK_KHR_swapchain")) ||
           fail(view, "the device can't present to it; try --device");
}

static bool create_slots(viewer *view) {
    tw_gpu *gpu = view->gpu;
    VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = gpu->command_pool,
                                            .commandBufferCount = 1};
    VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO,
                               .flags = VK_FENCE_CREATE_SIGNALED_BIT};
    VkSemaphoreCreateInfo semaphore = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    for (size_t i = 0; i < TW_COUNT(view->slots); i++) {
        frame_slot *slot = &view->slots[i];
        if (!TW_GPU_CALL(gpu, vkAllocateCommandBuffers, gpu->device, &commands, &slot->commands) ||
            !TW_GPU_CALL(gpu, vkCreateFence, gpu->device, &fence, NULL, &slot->finished) ||
            !TW_GPU_CALL(gpu, vkCreateSemaphore, gpu->device, &semaphore, NULL, &slot->acquired))
            return false;
    }
    for (size_t i = 0; i < TW_COUNT(view->drawn); i++)
        if (!TW_GPU_CALL(gpu, vkCreateSemaphore, gpu->device, &semaphore, NULL, &view->drawn[i]))
            return false;
    return true;
}

static bool is_srgb(VkFormat format) {
    return format == VK_FORMAT_R8G8B8A8_SRGB || format == VK_FORMAT_B8G8R8A8_SRGB ||
           format == VK_FORMAT_A8B8G8R8_SRGB_PACK32;
}

// The pack's own format, or else one that encodes colours in the same way.
static VkSurfaceFormatKHR choose_format(const viewer *view, VkFormat planned) {
    VkSurfaceFormatKHR formats[64] = {0};
    uint32_t count = TW_COUNT(formats);
    vkGetPhysicalDeviceSurfaceFormatsKHR(view->gpu->physical_device, view->surface, &count,
                                         formats);
    VkSurfaceFormatKHR best = formats[0];
    for (uint32_t i = 0; i < count; i++) {
        if (formats[i].format == planned)
            return formats[i];
        if (is_srgb(best.format) != is_srgb(planned))
            best = formats[i];
    }
    return best;
}

static VkExtent2D window_extent(const viewer *view) {
    int width = 0, height = 0;
    glfwGetFramebufferSize(view->window, &width, &height);
    return (VkExtent2D){(uint32_t)width, (uint32_t)height};
}

static bool create_swapchain(viewer *view, tw_output_desc *output) {
    tw_gpu *gpu = view->gpu;
    VkSurfaceCapabilitiesKHR surface;
    if (!TW_GPU_CALL(gpu, vkGetPhysicalDeviceSurfaceCapabilitiesKHR, gpu->physical_device,
                     view->surface, &surface))
        return false;
    const tw_requirements *needs = tw_pack_requirements(view->player->pack);
    VkSurfaceFormatKHR format = choose_format(view, needs->present_format);
    view->window_extent = window_extent(view);
    bool fixed = surface.currentExtent.width != UINT32_MAX;
    *output = (tw_output_desc){sizeof *output, fixed ? surface.currentExtent : view->window_extent,
                               format.format, surface.currentTransform};
    VkImageUsageFlags unused =
        format.format == needs->present_format ? 0 : VK_IMAGE_USAGE_STORAGE_BIT;
    VkSwapchainCreateInfoKHR info = {VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                     .surface = view->surface,
                                     .minImageCount = surface.minImageCount,
                                     .imageFormat = format.format,
                                     .imageColorSpace = format.colorSpace,
                                     .imageExtent = output->extent,
                                     .imageArrayLayers = 1,
                                     .imageUsage = needs->present_usage & ~unused,
                                     .preTransform = surface.currentTransform,
                                     .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                     .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                                     .clipped = VK_TRUE,
                                     .oldSwapchain = view->swapchain};
    return TW_GPU_CALL(gpu, vkCreateSwapchainKHR, gpu->device, &info, NULL, &view->swapchain);
}

// A viewer can afford to wait for the device, which keeps this short.
static bool rebuild(viewer *view) {
    tw_gpu *gpu = view->gpu;
    tw_player *player = view->player;
    VkSwapchainKHR old = view->swapchain;
    tw_output_desc output;
    vkDeviceWaitIdle(gpu->device);
    if (!create_swapchain(view, &output)) {
        view->swapchain = old;
        return false;
    }
    bool ready = tw_player_set_output(player, &output);
    if (ready) {
        printf("showing %ux%u\n", output.extent.width, output.extent.height);
        fflush(stdout);
    }
    vkDestroySwapchainKHR(gpu->device, old, NULL);
    view->outdated = false;
    uint32_t count = 0;
    vkGetSwapchainImagesKHR(gpu->device, view->swapchain, &count, NULL);
    if (count > TW_COUNT(view->images))
        return fail(view, "its swapchain has too many images");
    return ready && TW_GPU_CALL(gpu, vkGetSwapchainImagesKHR, gpu->device, view->swapchain, &count,
                                view->images);
}

// A pack that fails to load is reported at once, and the old one plays on.
static void reload_if_changed(viewer *view) {
    tw_player *player = view->player;
    if (glfwGetTime() < view->next_file_check)
        return;
    view->next_file_check = glfwGetTime() + SECONDS_BETWEEN_FILE_CHECKS;
    // In whole seconds, since `compile` sets the time again just after it has replaced the file.
    const tw_file_status now = tw_status_of(player->settings->pack), *then = &view->pack_file;
    if (!now.kind || (now.node == then->node && now.size == then->size &&
                      now.modified / 1000000000 == then->modified / 1000000000))
        return;
    view->pack_file = now;

    tw_diagnostics *lasting = player->diagnostics, passing = TW_DIAGNOSTICS_INIT;
    player->diagnostics = &passing;
    if (tw_player_reload(player)) {
        printf("reloaded %s\n", player->settings->pack);
        view->outdated = true;
    }
    player->diagnostics = lasting;
    tw_diagnostics_print(&passing, stderr);
    tw_diagnostics_free(&passing);
}

static bool submit(viewer *view, const frame_slot *slot, uint32_t image) {
    tw_gpu *gpu = view->gpu;
    VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    VkPipelineStageFlags stages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .waitSemaphoreCount = 1,
                         .pWaitSemaphores = &slot->acquired,
                         .pWaitDstStageMask = &stages,
                         .commandBufferCount = 1,
                         .pCommandBuffers = &slot->commands,
                         .signalSemaphoreCount = 1,
                         .pSignalSemaphores = &view->drawn[image]};
    if (!TW_GPU_CALL(gpu, vkBeginCommandBuffer, slot->commands, &begin) ||
        !tw_player_record(view->player, slot->commands, view->images[image], glfwGetTime()) ||
        !TW_GPU_CALL(gpu, vkEndCommandBuffer, slot->commands) ||
        !TW_GPU_CALL(gpu, vkResetFences, gpu->device, 1, &slot->finished))
        return false;
    if (!view->player->queues.gpu)
        return TW_GPU_CALL(gpu, vkQueueSubmit, gpu->queue, 1, &info, slot->finished);
    info.waitSemaphoreCount = info.signalSemaphoreCount = 0;
    const tw_gpu_frame_signals signals = {slot->acquired, view->drawn[image], slot->finished};
    return TW_GPU_CALL(gpu, vkQueueSubmit, gpu->queue, 1, &info, VK_NULL_HANDLE) &&
           tw_gpu_submit_frame(&view->player->queues, signals);
}

static bool show_frame(viewer *view) {
    tw_gpu *gpu = view->gpu;
    const frame_slot *slot = &view->slots[view->player->frame % TW_COUNT(view->slots)];
    if (!TW_GPU_CALL(gpu, vkWaitForFences, gpu->device, 1, &slot->finished, VK_TRUE, UINT64_MAX))
        return false;
    uint32_t image = 0;
    VkResult result = vkAcquireNextImageKHR(gpu->device, view->swapchain, UINT64_MAX,
                                            slot->acquired, VK_NULL_HANDLE, &image);
    if (result >= 0) {
        if (!submit(view, slot, image))
            return false;
        VkPresentInfoKHR present = {
            VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,     .waitSemaphoreCount = 1,
            .pWaitSemaphores = &view->drawn[image], .swapchainCount = 1,
            .pSwapchains = &view->swapchain,        .pImageIndices = &image};
        result = vkQueuePresentKHR(gpu->queue, &present);
    }
    view->outdated = result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR;
    return view->outdated || tw_gpu_check(gpu, result, "presenting");
}

static bool show_frames(viewer *view) {
    const tw_player *player = view->player;
    uint32_t frames = player->settings->frames;
    while (!frames || player->frame < frames) {
        glfwPollEvents();
        if (glfwWindowShouldClose(view->window) || glfwGetKey(view->window, GLFW_KEY_ESCAPE) ||
            view->gpu->messages)
            break;
        VkExtent2D extent = window_extent(view);
        if (!extent.width || !extent.height) {
            glfwWaitEvents();
            continue;
        }
        reload_if_changed(view);
        view->outdated |= extent.width != view->window_extent.width ||
                          extent.height != view->window_extent.height;
        if ((view->outdated && !rebuild(view)) || !show_frame(view))
            return false;
    }
    return true;
}

static void destroy(viewer *view) {
    VkDevice device = view->gpu->device;
    for (size_t i = 0; device && i < TW_COUNT(view->slots); i++) {
        vkDestroyFence(device, view->slots[i].finished, NULL);
        vkDestroySemaphore(device, view->slots[i].acquired, NULL);
    }
    for (size_t i = 0; device && i < TW_COUNT(view->drawn); i++)
        vkDestroySemaphore(device, view->drawn[i], NULL);
    if (view->swapchain)
        vkDestroySwapchainKHR(device, view->swapchain, NULL);
    if (view->surface)
        vkDestroySurfaceKHR(view->gpu->instance, view->surface, NULL);
}

bool tw_run_in_window(tw_player *player) {
    viewer view = {player, &player->gpu};
    player->is_live = true;
    view.pack_file = tw_status_of(player->settings->pack);
    bool shown =
        tw_player_load(player) && open_window(&view) && create_slots(&view) && rebuild(&view);
    if (shown)
        glfwSetInputMode(view.window, GLFW_STICKY_KEYS, GLFW_TRUE);
    shown = shown && show_frames(&view);
    tw_player_stop(player);
    destroy(&view);
    bool valid = tw_player_close(player);
    glfwTerminate();
    return shown && valid;
}

#else

bool tw_run_in_window(tw_player *player) {
    tw_report_hint(player->diagnostics, (tw_location){0},
                   "install GLFW 3 (Debian: libglfw3-dev) and build again", TW_MESSAGE_NO_WINDOW,
                   "this build has no GLFW");
    return false;
}

#endif
