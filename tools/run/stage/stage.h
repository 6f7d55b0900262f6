// A scene file, put on stage: read into a tw_scene, and moved from frame to frame.
#ifndef TW_TOOLS_RUN_STAGE_STAGE_H
#define TW_TOOLS_RUN_STAGE_STAGE_H

#include "support/diagnostics.h"

#include <tilewright/scene.h>

typedef struct tw_stage_set tw_stage_set;

// Reads a file, or the built-in scene if `path` is NULL. `desc` gives the device and callbacks.
// NULL after reporting an error.
tw_stage_set *tw_stage_open(tw_diagnostics *diagnostics, const char *path,
                            const tw_scene_desc *desc);

// After the graph. NULL is allowed.
void tw_stage_close(tw_stage_set *stage);

tw_scene *tw_stage_scene(const tw_stage_set *stage);

// Moves everything to `frame.time`, and begins the scene's frame.
bool tw_stage_begin_frame(tw_stage_set *stage, tw_scene_frame_desc frame);

#endif
