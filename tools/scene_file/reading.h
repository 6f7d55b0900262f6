// What the readers of a scene file's sections share.
#ifndef TW_TOOLS_SCENE_FILE_READING_H
#define TW_TOOLS_SCENE_FILE_READING_H

#include "scene/geometry.h"
#include "support/names.h"
#include "support/yaml_values.h"
#include "tools/scene_file/messages.h"
#include "tools/scene_file/scene_file.h"

#define TW_DEGREES (TW_PI / 180)
#define TW_MAX_PLACEMENTS 2000000u
#define TW_MAX_IMAGE_BYTES ((size_t)256 << 20)
#define TW_MAX_GENERATED_VERTICES 8000000u

#define TW_PLACEMENT_KEYS                                                                          \
    "position", "rotation", "scale", "positions", "grid", "ring", "scatter", "vary", "seed", "on", \
        "heights"

typedef struct tw_shape_vertex {
    tw_vec3 position, normal, tangent;
    float handedness, uv[2], color[4];
    uint8_t joints[4];
    float weights[4];
} tw_shape_vertex;

typedef struct tw_triangles {
    TW_LIST(tw_shape_vertex) vertices;
    tw_indices indices;
} tw_triangles;

typedef struct tw_file_mesh {
    tw_mesh_id id;
    tw_clip_id clip;
    tw_triangles shape;
    struct tw_height_map *heights; // made when first needed
} tw_file_mesh;

typedef struct tw_file_material {
    tw_material_id id;
    const char *layers;
} tw_file_material;

// One mesh of a model, with its own material.
typedef struct tw_model_part {
    tw_mesh_id mesh;
    tw_file_material material;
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

typedef struct tw_file_light {
    tw_light_desc desc;
    tw_place place;
    float flicker;
} tw_file_light;

typedef struct tw_file_camera {
    const char *name;
    tw_view_desc desc;
    tw_vec3 velocity;
    float orbit;
} tw_file_camera;

struct tw_scene_file {
    tw_arena arena;
    tw_reader reader;
    const tw_source *source;
    tw_location at; // that the scene library's messages are about
    tw_scene_desc desc;
    tw_scene *scene;
    bool built_in;

    tw_strings declared; // every name, for suggestions
    tw_names textures;   // to ids
    tw_names material_names, mesh_names, camera_names, model_paths;
    TW_LIST(tw_file_material) materials;
    TW_LIST(tw_file_mesh) meshes;
    TW_LIST(tw_model) models;
    uint64_t placements, vertices; // so far, to bound the work that a file can ask for

    uint32_t serial, layouts; // objects and random placements so far, which seed the next
    TW_LIST(tw_anchor) anchors;
    TW_LIST(tw_moving_object) moving;
    TW_LIST(tw_file_light) lights;
    TW_LIST(tw_file_camera) cameras;
    float parameters[8][4];
};

// values.c. Each leaves its result alone where the key is left out or wrong.
float tw_file_number(tw_scene_file *scene_file, const tw_node *map, const char *key,
                     float otherwise);
float tw_file_positive(tw_scene_file *scene_file, const tw_node *map, const char *key,
                       float otherwise);
// For a field of the scene library's in which 0 would stand for a default.
float tw_file_literal(float number);
// From `least` to `most` numbers. If `least` is 1, a lone number stands for all.
void tw_file_numbers(tw_scene_file *scene_file, const tw_node *node, uint32_t least, uint32_t most,
                     float *numbers);
tw_vec3 tw_file_vector(tw_scene_file *scene_file, const tw_node *map, const char *key,
                       tw_vec3 otherwise);
// A grey, three or four linear numbers, or sRGB as "#rrggbb" or "#rrggbbaa".
void tw_file_color(tw_scene_file *scene_file, const tw_node *node, uint32_t channels, float *color);
// A list's words, with spaces between; or NULL.
const char *tw_file_names(tw_scene_file *scene_file, const tw_node *list);
// A path, from the file that names it.
const char *tw_file_path(tw_scene_file *scene_file, const tw_node *name);
// What a name stands for; TW_NONE if it is left out or, after a report, unknown.
uint32_t tw_file_look_up(tw_scene_file *scene_file, const tw_node *name, const tw_names *names,
                         const char *noun);
// The key `parameters`: up to `most` vectors.
void tw_file_parameters(tw_scene_file *scene_file, const tw_node *map, uint32_t most,
                        float (*vectors)[4]);
bool tw_file_failed(const tw_scene_file *scene_file);

// noise.c. From 0 to 1. Noise repeats every `period` units, unless that is 0.
float tw_random(uint32_t seed, uint32_t a, uint32_t b);
float tw_fractal_noise(tw_vec3 point, uint32_t period, uint32_t octaves, uint32_t seed);

// placement.c
typedef TW_LIST(tw_mat4) tw_placements;
tw_placements tw_file_place(tw_scene_file *scene_file, const tw_node *node);
uint32_t tw_file_seed(tw_scene_file *scene_file, const tw_node *node);
tw_mat4 tw_translation(tw_vec3 offset);
tw_mat4 tw_rotation(tw_vec3 angles); // about z, then x, then y
tw_mat4 tw_scaling(tw_vec3 factors);
tw_vec3 tw_apply(const tw_mat4 *matrix, tw_vec3 vector, float w);
tw_transform tw_transform_of(tw_mat4 matrix);

// heights.c: the top of a mesh at x and z; false beside it.
bool tw_file_height(tw_scene_file *scene_file, tw_file_mesh *mesh, float x, float z, float *height);

// shapes.c
#define TW_SHAPE_KEYS                                                                              \
    "shape", "size", "segments", "taper", "profile", "sections", "thickness", "noise", "clearing", \
        "island"
tw_triangles tw_file_generate_shape(tw_scene_file *scene_file, const tw_node *node);

// meshes.c
void tw_file_read_mesh(tw_scene_file *scene_file, const char *name, const tw_node *node);
// Counts vertices that are about to be made; false, after a report, past the limit.
bool tw_file_count_vertices(tw_scene_file *scene_file, const tw_node *node, uint64_t count);
void tw_widen(tw_vec3 *least, tw_vec3 *most, tw_vec3 point);
void tw_shape_bounds(const tw_triangles *shape, tw_vec3 *least, tw_vec3 *most);
void tw_place_vertex(tw_shape_vertex *vertex, const tw_mat4 *matrix, const tw_mat4 *inverse);
void tw_bind_vertex(tw_shape_vertex *vertex, uint8_t only_joint);
tw_vec3 tw_skin_position(const tw_shape_vertex *vertex, const tw_mat4 *joint_matrices);
// `desc` has all but the vertices and indices. 0 after an error.
tw_mesh_id tw_file_add_shape(tw_scene_file *scene_file, const tw_triangles *shape,
                             tw_mesh_desc desc);

// textures.c
void tw_file_read_texture(tw_scene_file *scene_file, const char *name, const tw_node *node);

// images.c: the cause of a failure, or NULL.
const char *tw_file_decode_image(tw_arena *arena, const void *bytes, size_t size,
                                 tw_texture_desc *texture);

// patterns.c: a pattern's value, from 0 to 1, at each of size * size pixels. It tiles.
#define TW_PATTERN_KEYS "pattern", "repeat", "width", "seed", "grain"
float *tw_file_paint_pattern(tw_scene_file *scene_file, const tw_node *node, uint32_t size);

// materials.c
void tw_file_read_material(tw_scene_file *scene_file, const char *name, const tw_node *node);
// The keywords that the shader library has for what a material uses.
const char *tw_file_implied_keywords(tw_arena *arena, const tw_material_desc *desc);

// models.c: NULL after an error. Without an animation it is at rest.
const tw_model *tw_file_load_model(tw_scene_file *scene_file, const tw_node *name,
                                   const char *animation);

// objects.c: the `objects` and `lights` of the file, or of an object.
void tw_file_read_contents(tw_scene_file *scene_file, const tw_node *node, tw_place parent);

// setting.c
void tw_file_read_camera(tw_scene_file *scene_file, const char *name, const tw_node *node);
void tw_file_add_camera(tw_scene_file *scene_file, tw_file_camera camera);
void tw_file_read_lighting(tw_scene_file *scene_file, const tw_node *root);

// motion.c
void tw_file_move_anchor(tw_scene_file *scene_file, uint32_t index, float time);
tw_mat4 tw_file_world(const tw_scene_file *scene_file, tw_place place);
tw_result tw_file_move(tw_scene_file *scene_file, float time);

#endif
