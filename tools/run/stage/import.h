// A model that assimp has read, on its way into a scene.
#ifndef TW_TOOLS_RUN_STAGE_IMPORT_H
#define TW_TOOLS_RUN_STAGE_IMPORT_H

#include "tools/run/stage/reading.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>

typedef struct tw_import_part {
    tw_shape shape;
    uint32_t material; // the file's
    float margin;
} tw_import_part;

typedef struct tw_import {
    tw_stage_set *stage;
    tw_arena scratch;
    const char *path;
    const struct aiScene *file;
    tw_names textures; // to ids
    TW_LIST(tw_import_part) parts;
    tw_model model;
} tw_import;

// import.c. NULL, and a cause, if it fails.
const struct aiScene *tw_import_file(const char *path, bool animated, const char **cause);
// NULL if the mesh has no triangles.
tw_import_part *tw_import_mesh(tw_import *import, const struct aiMesh *mesh);

// import_materials.c
tw_stage_material tw_import_material(tw_import *import, const struct aiMaterial *source);

// import_animation.c: imports the meshes, and bakes an animation that is given by its name or its
// place. The cause of a failure, or NULL.
const char *tw_import_animated(tw_import *import, const char *animation);

#endif
