// The blit to the screen.
#ifndef TW_RUNTIME_RECORD_SCREEN_H
#define TW_RUNTIME_RECORD_SCREEN_H

#include "runtime/record/recorder.h"

// Blits the intermediate image, which the plan has left for shaders to read, to the screen.
tw_result tw_rt_blit_to_screen(tw_rt_recorder *r);

#endif
