// A model that assimp has read, on its way into a scene.
#ifndef TW_TOOLS_SCENE_FILE_IMPORT_H
#define TW_TOOLS_SCENE_FILE_IMPORT_H

#include "tools/scene_file/state.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>

typedef struct tw_import_part {
    tw_triangles shape;
    uint32_t material; // the file's
    float margin;
} tw_import_part;

typedef struct tw_model_import {
    tw_scene_file *scene_file;
    tw_arena scratch;
    const char *path;
    const struct aiScene *file;
    tw_names textures; // to ids
    TW_LIST(tw_import_part) parts;
    tw_model model;
} tw_model_import;

// import.c. NULL, and a cause, if it fails.
const struct aiScene *tw_import_file(const char *path, bool animated, const char **cause);
// NULL if the mesh has no triangles.
tw_import_part *tw_import_mesh(tw_model_import *import, const struct aiMesh *mesh);
tw_shape_vertex tw_import_vertex(const struct aiMesh *mesh, uint32_t index);

// import_lines.c: for a model with no triangles. The cause of a failure, or NULL.
const char *tw_import_points_and_lines(tw_model_import *import);

// import_materials.c
tw_material_entry tw_import_material(tw_model_import *import, const struct aiMaterial *source);

// import_animation.c: imports the meshes, and bakes an animation that is given by its name or its
// place. The cause of a failure, or NULL.
const char *tw_import_animated(tw_model_import *import, const char *animation);

#endif
