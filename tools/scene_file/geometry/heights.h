// The top of a mesh as seen from above, for standing things on it. Triangles are binned in a grid.
#ifndef TW_TOOLS_SCENE_FILE_GEOMETRY_HEIGHTS_H
#define TW_TOOLS_SCENE_FILE_GEOMETRY_HEIGHTS_H

#include "tools/scene_file/geometry/triangles.h"

typedef struct tw_height_map tw_height_map;

// The triangles' vertices and indices must outlive it.
const tw_height_map *tw_make_height_map(tw_arena *arena, const tw_triangles *shape);

// False beside the mesh.
bool tw_height_at(const tw_height_map *map, float x, float z, float *height);

#endif
