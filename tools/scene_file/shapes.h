// Generated shapes: boxes, spheres, terrain and the like.
#ifndef TW_TOOLS_SCENE_FILE_SHAPES_H
#define TW_TOOLS_SCENE_FILE_SHAPES_H

#include "tools/scene_file/state.h"

#define TW_SHAPE_KEYS                                                                              \
    "shape", "size", "segments", "taper", "profile", "sections", "thickness", "noise", "clearing", \
        "island"

tw_triangles tw_generate_shape(tw_scene_file *scene_file, const tw_node *node);

// Counts vertices that are about to be made; false, after a report, past the limit.
bool tw_count_vertices(tw_scene_file *scene_file, const tw_node *node, uint64_t count);

#endif
