// Playing a frame's best plan and its naive one, and comparing their pictures.
#ifndef TW_TESTS_REWRITES_FUSED_PICTURES_H
#define TW_TESTS_REWRITES_FUSED_PICTURES_H

#include "tests/pixels/rig.h"
#include "tests/rewrites/fused_frames.h"

#define WIDTH 48
#define HEIGHT 32
#define PIXELS (WIDTH * HEIGHT)

// Changes the graph before a frame. False once there are no more frames.
typedef bool steer(rig *playing, uint32_t shot);

bool leave_alone(rig *playing, uint32_t shot);

// On `desktop`, unless the options name another. The frame's result is `out`. `passes` is what
// planned_passes must give, unless it is NULL; that is also returned.
const char *compare(const char *frame, rig_options options, const char *passes, steer *change);

void assert_ok(tw_result result);

// A callback that pushes as many bytes as the pipeline takes. They are floats from 0.25 to 1, which
// differ by pass, by frame and by place.
tw_result push_numbers(void *unused, const tw_pass_context *context);

#endif
