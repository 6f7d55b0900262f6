// The steps of scene_file.c that a chunk is read with too.
#ifndef TW_TOOLS_SCENE_FILE_SECTIONS_H
#define TW_TOOLS_SCENE_FILE_SECTIONS_H

#include "tools/scene_file/state.h"

// A file's tree, merged over that of the file that it extends; or NULL. `source` may be NULL.
const tw_node *tw_parse_scene(tw_scene_file *scene_file, const tw_source *source,
                              const char *const *allowed_keys, const char *owner);

// Textures, materials, meshes, objects and lights.
void tw_read_content(tw_scene_file *scene_file, const tw_node *root, tw_mat4 place);

#endif
