// Copying between images of any size and format.
#ifndef TW_RUNTIME_RECORD_STRETCH_H
#define TW_RUNTIME_RECORD_STRETCH_H

#include "runtime/record/surface.h"

// Covers one surface with another, by the cheapest means that the device has. They are in the
// layouts for a transfer, before and after.
tw_result tw_rt_stretch(tw_rt_recorder *r, tw_rt_surface from, tw_rt_surface to,
                        uint32_t quarter_turns, bool may_filter);

#endif
