// Fewer triangles for a mesh, through meshoptimizer.
#ifndef TW_TOOLS_SCENE_FILE_SIMPLIFY_H
#define TW_TOOLS_SCENE_FILE_SIMPLIFY_H

#include "tools/scene_file/geometry/triangles.h"

// False in a build without meshoptimizer, whose tw_simplify_mesh changes nothing.
bool tw_can_simplify(void);

// The surface moves by about `error` at most, so parts that are thinner than that may go. The
// result may be empty. Its colours are from 0 to 1, as the scene would draw them.
tw_triangles tw_simplify_mesh(tw_arena *arena, const tw_triangles *shape, float error);

#endif
