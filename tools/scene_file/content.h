// Where what is read goes: into the scene, or into the chunk that is being loaded. Meshes,
// materials and textures are also remembered by id, for making stand-ins and occluders of them.
#ifndef TW_TOOLS_SCENE_FILE_CONTENT_H
#define TW_TOOLS_SCENE_FILE_CONTENT_H

#include "tools/scene_file/state.h"

#include <tilewright/world.h>

#define TW_THUMBNAIL_SIZE 32

// Each gives the id, or 0 after a report.
tw_mesh_id tw_put_mesh(tw_scene_file *scene_file, const tw_mesh_desc *desc);
tw_texture_id tw_put_texture(tw_scene_file *scene_file, const tw_texture_desc *desc);
tw_material_id tw_put_material(tw_scene_file *scene_file, const tw_material_desc *desc);
tw_clip_id tw_put_clip(tw_scene_file *scene_file, const tw_clip_desc *desc);
tw_object_id tw_put_object(tw_scene_file *scene_file, const tw_object_desc *desc);
tw_hlod_id tw_put_hlod(tw_scene_file *scene_file, const tw_hlod_desc *desc);
void tw_put_occluder(tw_scene_file *scene_file, const tw_occluder_desc *desc);

typedef struct tw_known_mesh {
    tw_triangles shape;
    tw_vec3 least, most;
    float margin, least_size;
    tw_mesh_id coarser;
} tw_known_mesh;

// A colour texture, in linear light.
typedef struct tw_thumbnail {
    tw_vec3 texels[TW_THUMBNAIL_SIZE][TW_THUMBNAIL_SIZE];
} tw_thumbnail;

// The shape must last as long as the file's arena.
void tw_remember_mesh(tw_scene_file *scene_file, tw_mesh_id id, const tw_triangles *shape,
                      const tw_mesh_desc *desc);

const tw_known_mesh *tw_recall_mesh(const tw_scene_file *scene_file, tw_mesh_id id);
const tw_material_desc *tw_recall_material(const tw_scene_file *scene_file, tw_material_id id);
const tw_thumbnail *tw_recall_texture(const tw_scene_file *scene_file, tw_texture_id id);

// For what is worked out from them. A chunk also finds what the scene remembers. NULL if unknown.
tw_hash tw_memory_key(const char *kind, uint32_t id);
void tw_remember_result(tw_scene_file *scene_file, tw_hash key, const void *value, size_t size);
const void *tw_recall_result(const tw_scene_file *scene_file, tw_hash key);

#endif
