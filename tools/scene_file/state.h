// What has been read of a scene file so far, and what is kept to move it from frame to frame.
#ifndef TW_TOOLS_SCENE_FILE_STATE_H
#define TW_TOOLS_SCENE_FILE_STATE_H

#include "support/names.h"
#include "support/yaml_values.h"
#include "tools/scene_file/geometry/heights.h"
#include "tools/scene_file/scene_file.h"

typedef struct tw_mesh_entry {
    tw_mesh_id id;
    tw_clip_id clip;
    tw_triangles shape;
    const tw_height_map *heights; // made when first needed
} tw_mesh_entry;

typedef struct tw_material_entry {
    tw_material_id id;
    const char *layers;
} tw_material_entry;

// One mesh of a model, with its own material.
typedef struct tw_model_part {
    tw_mesh_id mesh;
    tw_material_entry material;
} tw_model_part;

typedef struct tw_model {
    TW_LIST(tw_model_part) parts;
    tw_vec3 least, most;
    tw_clip_id clip;
} tw_model;

// Angles are in radians, and all but `phase` are by the second.
typedef struct tw_motion {
    tw_vec3 velocity;
    float orbit, spin;
    float bob, sway, period, phase;
} tw_motion;

// A place in the world that moves, or that hangs from one that does. Parents come first.
typedef struct tw_anchor {
    uint32_t parent; // or TW_NONE
    tw_mat4 base;    // between the parent and the space that this one moves in
    tw_mat4 local, world;
    tw_motion motion;
} tw_anchor;

// A place relative to an anchor, or to the world if that is TW_NONE.
typedef struct tw_place {
    uint32_t anchor;
    tw_mat4 matrix;
} tw_place;

typedef struct tw_moving_object {
    tw_object_id id;
    tw_place place;
} tw_moving_object;

typedef struct tw_light_entry {
    tw_light_desc desc;
    tw_place place;
    float flicker;
} tw_light_entry;

typedef struct tw_camera_entry {
    const char *name;
    tw_view_desc desc;
    tw_vec3 velocity;
    float orbit;
} tw_camera_entry;

// A parameter that a volume sets.
typedef struct tw_adjusted {
    const char *name;
    tw_location at;
} tw_adjusted;

struct tw_scene_file {
    tw_arena arena;
    tw_reader reader;
    const tw_source *source;
    tw_location at; // that the scene library's messages are about
    tw_scene_desc desc;
    tw_scene *scene;
    bool built_in;
    struct tw_probe_settings *probes; // or NULL

    tw_strings declared; // every name, for suggestions
    tw_names textures;   // to ids
    tw_names material_names, mesh_names, camera_names, model_paths;
    TW_LIST(tw_material_entry) materials;
    TW_LIST(tw_mesh_entry) meshes;
    TW_LIST(tw_model) models;
    uint64_t placements, vertices; // so far, to bound the work that a file can ask for

    uint32_t serial, layouts; // objects and random placements so far, which seed the next
    TW_LIST(tw_anchor) anchors;
    TW_LIST(tw_moving_object) moving;
    TW_LIST(tw_light_entry) lights;
    TW_LIST(tw_camera_entry) cameras;
    TW_LIST(tw_adjusted) adjusted; // until they have been checked against a pack
    float parameters[8][4];

    // A chunk is read as a file of its own, into `chunk` in place of the scene.
    struct tw_chunk_content *chunk;
    const tw_scene_file *outer;
    struct tw_chunk_loader *loader; // NULL if there are no chunks
    bool loads_in_background;
    struct tw_hlod_scope *hlod; // that the objects being read are in; or NULL
    tw_table memory;            // see content.h
};

#endif
