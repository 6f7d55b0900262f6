// Compiles a description and plays it on a device through the runtime's public API, under the
// validation layer. A failure of any of them fails the test.
#ifndef TW_TESTS_PIXELS_RIG_H
#define TW_TESTS_PIXELS_RIG_H

#include "compiler/model/plan.h"
#include "tools/gpu/gpu.h"

#include <tilewright/tilewright.h>

// Zeros are an upright screen of R8G8B8A8_UNORM.
typedef struct rig_screen {
    uint32_t quarter_turns;
    VkFormat format; // or B8G8R8A8_UNORM, or R16G16B16A16_UNORM
} rig_screen;

typedef struct rig_options {
    const char *platform;
    tw_schedule schedule;
    tw_backend backend;
    bool poison;
    void (*amend)(void *context, tw_program *program); // runs after the plan checker
    void *amend_context;
    rig_screen screen;
    bool in_pieces; // however few its settings are
    bool debug;     // as `compile --debug`
    bool turns_callbacks;
    bool async_queue; // each frame is submitted by itself, by submissions
    bool labels;
} rig_options;

typedef struct rig rig;

// A cmocka group's set-up and teardown: one rig at a time uses the device.
int rig_open_device(void **state);
int rig_close_device(void **state);

// A transfer pass without a callback copies its one source to its one target.
rig *rig_start(const char *path, const rig_options *options, VkExtent2D extent);
void rig_stop(rig *playing);

tw_gpu *rig_gpu(void);
const tw_program *rig_program(const rig *playing);
tw_graph *rig_graph(const rig *playing);

// Extents are upright. Imported resources start again from zeros, as they do when a scale changes
// their size.
void rig_resize(rig *playing, VkExtent2D extent, rig_screen screen);

// Up to four frames go into one command buffer, so that the layer sees hazards between them.
void rig_record(rig *playing);
void rig_finish(rig *playing);

// The first mip of a result with 32-bit texels, after rig_finish; the screen as upright
// R8G8B8A8. NULL if the plan lacks it.
const uint32_t *rig_look(rig *playing, const char *resource);

#endif
