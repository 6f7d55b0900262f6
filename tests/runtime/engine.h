// A small engine, on the real driver under synchronization validation. It has its own
// descriptor layout, mesh, command buffers and "swapchain" of plain images.
//
// With data/engine.yaml it draws a quad of `color` over the top left quarter of the picture, and a
// green one over the top left quarter of the badge's area.
#ifndef TW_TESTS_RUNTIME_ENGINE_H
#define TW_TESTS_RUNTIME_ENGINE_H

#include "tests/runtime/packs.h"
#include "tools/gpu/gpu.h"

enum { SCREEN_COUNT = 5, MAX_RANGES = 8, WIDTH = 16, HEIGHT = 8 };
enum { BLACK = 0x000000, RED = 0xFF0000, GREEN = 0x00FF00, BLUE = 0x0000FF };

typedef struct engine_setting {
    const char *platform;
    tw_backend backend;
} engine_setting;

typedef struct engine_state {
    tw_gpu gpu;
    tw_pack *pack;
    tw_graph *graph;
    // Filled in before each test, which may change them before engine_start.
    tw_graph_desc desc;
    tw_output_desc output;
    float color[4];

    tw_pipeline_id shadow, material, badge;
    const tw_frame_info *frame;
    VkCommandBuffer *commands; // the frame's MAX_RANGES, each from a pool of its own
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool set_pool; // which tests may allocate from too
} engine_state;
extern engine_state engine;
extern const VkPushConstantRange engine_push_range;

int engine_open(void **state);
int engine_close(void **state);
int engine_before_test(void **state);
int engine_after_test(void **state);

// One test for each back end, on a tiler's pack and on a desktop's.
extern engine_setting engine_settings[4];
#define ENGINE_TEST(test, index, name) \
    { #test name, test, engine_before_test, engine_after_test, &engine_settings[index] }
#define ON_EACH_BACK_END(test)                                                                  \
    ENGINE_TEST(test, 0, " (tiler, render passes)"), ENGINE_TEST(test, 1, " (tiler, dynamic)"), \
        ENGINE_TEST(test, 2, " (desktop, render passes)"),                                      \
        ENGINE_TEST(test, 3, " (desktop, dynamic)")

// Opens data/FRAME.yaml for the test's platform and creates the graph.
void engine_start(const char *frame);
void engine_start_with(tw_pack *pack);
// Makes new screens for `engine.output`, and tells the graph. It doesn't wait.
void engine_resize(void);

// Waits for the frame that last had this one's slot, and no other.
void engine_begin(void);
void engine_bind_screen(void);
// Ends and submits some of the frame's command buffers. Range MAX_RANGES - 1 finishes the frame.
void engine_submit(uint32_t first, uint32_t count);
// All of those, around tw_graph_record.
void engine_frame(void);

// What the default callback does once its pipeline is bound.
void engine_draw(const tw_pass_context *context, VkPipelineLayout layout, const float color[4]);

// Waits for the device. Of the last frame's screen, as 0xRRGGBB.
uint32_t engine_pixel(uint32_t x, uint32_t y);

#endif
