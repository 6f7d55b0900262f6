// Compiles a description and plays it on a device through the runtime's public API, under the
// validation layer. A failure of any of them fails the test.
#ifndef TW_TESTS_PIXELS_RIG_H
#define TW_TESTS_PIXELS_RIG_H

#include "compiler/plan.h"

#include <tilewright/tilewright.h>

typedef struct rig_options {
    const char *platform;
    tw_schedule schedule;
    tw_backend backend;
    bool poison;
    void (*amend)(void *context, tw_program *program); // runs after the plan checker
    void *amend_context;
} rig_options;

typedef struct rig rig;

// A cmocka group's set-up and teardown: every rig uses the one device.
int rig_open_device(void **state);
int rig_close_device(void **state);

rig *rig_start(const char *path, const rig_options *options, VkExtent2D extent);
void rig_stop(rig *playing);

const tw_program *rig_program(const rig *playing);
tw_graph *rig_graph(const rig *playing);

// Imported resources start again from zeros.
void rig_resize(rig *playing, VkExtent2D extent);

// Up to four frames go into one command buffer, so that the layer sees hazards between them.
void rig_record(rig *playing);
void rig_finish(rig *playing);

// The first mip of a result with 32-bit texels, after rig_finish. NULL if the plan lacks it.
const uint32_t *rig_look(rig *playing, const char *resource);

#endif
