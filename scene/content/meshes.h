// Adding a mesh in two steps, of which the first and slower can run on any thread.
#ifndef TW_SCENE_CONTENT_MESHES_H
#define TW_SCENE_CONTENT_MESHES_H

#include "scene/base/common.h"
#include "scene/base/geometry.h"

typedef struct tw_prepared_mesh {
    uint8_t *bytes; // each vertex stream in turn, and then the indices. The caller frees it
    size_t size;
    uint32_t vertex_count, index_count;
    float least_size;
    tw_mesh_id coarser;
    tw_sphere bounds;
    tw_vec3 half_size;
} tw_prepared_mesh;

tw_result tw_scene_prepare_mesh(const tw_scene *scene, const tw_mesh_desc *desc,
                                tw_prepared_mesh *mesh);
tw_result tw_scene_add_prepared_mesh(tw_scene *scene, const tw_prepared_mesh *prepared,
                                     tw_mesh_id *id);

bool tw_scene_has_mesh(const tw_scene *scene, tw_mesh_id id);

#endif
