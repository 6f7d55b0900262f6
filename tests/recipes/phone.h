// A mock of Android's window system. It defines Vulkan's surface and swapchain functions over real
// images and semaphores, and fails the test if they are misused.
#ifndef TW_TESTS_RECIPES_PHONE_H
#define TW_TESTS_RECIPES_PHONE_H

#include "tests/recipes/game.h"

enum { PANEL_WIDTH = 54, PANEL_HEIGHT = 96 };

typedef struct phone_state {
    // Tests set these.
    struct ANativeWindow *window; // the only one that may be used
    uint32_t quarter_turns;
    uint32_t covered_rows; // of the panel, as by a keyboard or another app
    bool is_silent;        // it never reports VK_SUBOPTIMAL_KHR, as before Android 10
    // After this many more calls that can fail, the swapchain goes out of date or the surface is
    // lost. 0 is never.
    uint32_t calls_to_expiry, calls_to_loss;

    uint32_t surfaces, swapchains; // that exist
    uint32_t made_swapchains, presents;
    test_image shown;      // as the viewer sees it
    bool compositor_works; // it had to turn or stretch that picture
} phone_state;
extern phone_state phone;

#endif
