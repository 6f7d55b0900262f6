// Where the copies of an object, a light or a mesh's part go.
#ifndef TW_TOOLS_SCENE_FILE_PLACEMENT_H
#define TW_TOOLS_SCENE_FILE_PLACEMENT_H

#include "tools/scene_file/state.h"

#define TW_PLACEMENT_KEYS                                                                          \
    "position", "rotation", "scale", "positions", "grid", "ring", "scatter", "vary", "seed", "on", \
        "heights"

typedef TW_LIST(tw_mat4) tw_placements;

tw_placements tw_read_placements(tw_scene_file *scene_file, const tw_node *node);

#endif
