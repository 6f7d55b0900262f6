// The engine that the recipes are put into: a device under validation, a graph and a screen.
#ifndef TW_TESTS_RECIPES_GAME_H
#define TW_TESTS_RECIPES_GAME_H

#include "tests/images.h"
#include "tests/runtime/packs.h"
#include "tools/gpu/gpu.h"

enum { WIDTH = 320, HEIGHT = 180 }; // upright

typedef struct game_state {
    tw_gpu gpu;
    tw_pack *pack;
    tw_graph_desc desc; // tests may change it before game_start
    tw_graph *graph;
    tw_output_desc output;
    tw_gpu_image screen;
    const tw_frame_info *frame;
} game_state;
extern game_state game;

#define assert_vulkan(call) assert_int_equal(call, VK_SUCCESS)
// Also fails if the validation layer has spoken.
void assert_valid(bool succeeded);

// `description` is a path for the shell, in which $RECIPES is examples/recipes.
void game_open(const char *description, const char *platform);
// With these features of the game's own, and those that the pack adds.
void game_replace_device(void *features, uint32_t api_version);
// Poisoned, so that a false promise in a recipe's description shows.
void game_start(void);
void game_stop(void);
void game_close(void);

void game_set_screen(VkFormat format, uint32_t quarter_turns);

// Begins the command buffer and the graph's frame. The second records, waits and gives the picture.
VkCommandBuffer game_begin_frame(void);
test_image game_end_frame(void);
test_image game_draw(void);

// Submits what has been recorded, and gives the screen upright.
test_image game_submit(void);

// As a viewer sees 8-bit texels that were drawn turned clockwise.
test_image upright_picture(const uint8_t *texels, VkExtent2D extent, uint32_t quarter_turns);

// The pixels in which a colour differs by more than `steps` of 255.
uint32_t count_differences(test_image image, test_image other, int steps);
float encode_srgb(float linear);

// Writes NAME.png in the folder that $TILEWRIGHT_PICTURES names, if it is set.
void save_picture(test_image image, const char *name);

// A test that is given each platform's name as its state.
#define ON_PLATFORM(test, platform) \
    { #test " (" platform ")", test, NULL, NULL, platform }
#define ON_EACH_PLATFORM(test) ON_PLATFORM(test, "android"), ON_PLATFORM(test, "desktop")

#endif
