// Meshes: shapes, put together from nested parts, some of which swing as joints.
#ifndef TW_TOOLS_SCENE_FILE_MESHES_H
#define TW_TOOLS_SCENE_FILE_MESHES_H

#include "tools/scene_file/state.h"

void tw_read_mesh(tw_scene_file *scene_file, const char *name, const tw_node *node);

// `desc` has all but the vertices and indices. 0 after an error.
tw_mesh_id tw_add_mesh(tw_scene_file *scene_file, const tw_triangles *shape, tw_mesh_desc desc);

#endif
