// Recognises boxes among a mesh's triangles.
#ifndef TW_TOOLS_SCENE_FILE_GEOMETRY_BOXES_H
#define TW_TOOLS_SCENE_FILE_GEOMETRY_BOXES_H

#include "tools/scene_file/geometry/triangles.h"

#define TW_BOX_INDICES 36

// Whether the twelve triangles from index `first` on close a box, which may be sheared, and all
// face outward. If so, `box` takes a unit cube around the origin to it.
bool tw_find_box(const tw_triangles *shape, uint32_t first, tw_mat4 *box);

#endif
