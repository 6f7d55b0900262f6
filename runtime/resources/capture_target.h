// The small image in which fullscreen riders draw what the application gives them.
#ifndef TW_RUNTIME_RESOURCES_CAPTURE_TARGET_H
#define TW_RUNTIME_RESOURCES_CAPTURE_TARGET_H

#include "runtime/state/build.h"

// Its render pass leaves the image ready to be copied from.
tw_result tw_rt_create_capture_target(tw_rt_arena *arena, tw_rt_capture_target *target);

#endif
