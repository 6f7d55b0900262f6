// Tilewright's scene library: culls, batches and draws objects for a pack's `draw` passes, and
// gives every pass's shaders what <tw/scene.glsl> declares. It is optional, and is built on the
// runtime's public API alone.
//
//     tw_scene_create(&(tw_scene_desc){sizeof(tw_scene_desc), .device = device, ...}, &scene);
//     tw_scene_add_mesh, tw_scene_add_material, tw_scene_add_object, tw_scene_set_view, ...
//     tw_graph_create(...);     // `on_shader` calls tw_scene_set_up_shader,
//                               // and `on_pass` calls tw_scene_record
//
//     // In each frame:
//     tw_graph_begin_frame(graph, &frame);
//     tw_scene_begin_frame(scene, &(tw_scene_frame_desc){..., graph, frame, commands});
//     tw_graph_record(graph, commands);
//
//     tw_graph_destroy(graph);  // once the device is idle
//     tw_scene_destroy(scene);
//
// The rules of tilewright.h on structs, failure and ownership hold here too. A scene serves one
// graph at a time. A change shows from the next tw_scene_begin_frame on, and uploads only what
// changed. Where a number or a whole vector of zeros stands for another default, write FLT_MIN to
// mean zero.
//
// Threads. Functions that take a const scene may run on any threads at once. Every other function
// must be the only call on that scene. tw_scene_begin_frame makes "background" calls on the graph.
//
// The world is right-handed with +y up, in metres. Front faces wind counter-clockwise. Colours are
// linear. Angles are in radians.
#ifndef TILEWRIGHT_SCENE_H
#define TILEWRIGHT_SCENE_H

#include <tilewright/tilewright.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TW_SCENE_MAX_LAYERS 32
#define TW_SCENE_MAX_VIEWS 32
#define TW_SCENE_MAX_LEVELS 4
#define TW_SCENE_MAX_LIGHTS 128
#define TW_SCENE_MAX_DRAW_LIGHTS 8
#define TW_SCENE_MAX_CASCADES 4
#define TW_SCENE_MAX_JOINTS 256

typedef struct tw_scene tw_scene;

// 0 is none. The id of something removed may be given out again. The functions that give an id
// accept NULL for it.
typedef uint32_t tw_mesh_id;
typedef uint32_t tw_texture_id;
typedef uint32_t tw_material_id;
typedef uint32_t tw_clip_id;
typedef uint32_t tw_object_id;

// The top three rows of a matrix that multiplies column vectors. It may mirror. Unlike the
// other structs, it will never grow.
typedef struct tw_transform {
    float rows[3][4];
} tw_transform;

typedef enum tw_scene_flag {
    // Normals, tangents and texture coordinates take 16 bits a component.
    TW_SCENE_COMPACT_VERTICES = 1,
    // Where the pack lacks the variant that a material's keywords ask for, uses the shader's
    // default one. The runtime still reports the miss.
    TW_SCENE_DEFAULT_VARIANTS = 2,
    TW_SCENE_MAX_ENUM = 0x7FFFFFFF
} tw_scene_flag;

// Called when a `draw` pass has bound a pipeline of another shader, to bind sets of your own.
// Anything but TW_RESULT_OK stops the recording, which returns it.
typedef tw_result tw_scene_bind_callback(void *user, const tw_pass_context *context,
                                         const tw_pipeline_info *pipeline);

typedef struct tw_scene_desc {
    size_t struct_size;
    PFN_vkGetInstanceProcAddr loader;
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    uint32_t frames_in_flight; // the graph's. Default: 2
    uint32_t texture_size;     // of every texture: a power of two. Default: 256
    uint32_t flags;            // tw_scene_flag bits

    const VkAllocationCallbacks *allocator; // it must outlive the scene. Default: the C library's
    tw_allocate_callback *allocate_memory;  // both or neither. Default: vkAllocateMemory
    tw_free_callback *free_memory;
    tw_message_callback *on_message;
    tw_scene_bind_callback *on_bind;
    void *user; // for these four

    // Stages besides vertex, fragment and compute that read the scene's set, as a tessellation
    // stage that needs the camera does. They get all of its bindings.
    VkShaderStageFlags more_stages;

    void *memory_user; // for `allocate_memory` and `free_memory`. Default: `user`
} tw_scene_desc;

tw_result tw_scene_create(const tw_scene_desc *desc, tw_scene **scene);

// After the graph. NULL is allowed.
void tw_scene_destroy(tw_scene *scene);

// Whether a shader uses what <tw/scene.glsl> declares. Its set 0 is then the scene's.
bool tw_scene_serves_shader(const tw_pack *pack, tw_shader_id shader);

// For `on_shader`: fills in set 0 of a shader that the scene serves, and leaves others alone.
tw_result tw_scene_set_up_shader(const tw_scene *scene, const tw_pack *pack, tw_shader_id shader,
                                 tw_shader_setup *setup);

// A triangle list. Only `positions` and `indices` are needed.
typedef struct tw_mesh_desc {
    size_t struct_size;
    uint32_t vertex_count, index_count;
    const uint32_t *indices;
    const float *positions; // 3 a vertex
    const float *normals;   // 3. Default: +y
    const float *uvs;       // 2
    const float *colors;    // 4, from 0 to 1. Default: white
    const float *tangents;  // 4. Default: +x
    const uint8_t *joints;  // 4
    const float *weights;   // 4, which sum to 1. Default: all on the first joint
    float margin;           // how far animation or a shader may move a vertex out of the bounds

    // An object whose bounding sphere takes less than `least_size` of the view's height is drawn as
    // `coarser`, whose own `least_size` applies in turn; or, without one, not at all.
    float least_size;
    tw_mesh_id coarser;
} tw_mesh_desc;

tw_result tw_scene_add_mesh(tw_scene *scene, const tw_mesh_desc *desc, tw_mesh_id *id);

typedef struct tw_texture_desc {
    size_t struct_size;
    uint32_t width, height; // it is resampled to the scene's `texture_size`, and given mips
    const uint8_t *pixels;  // RGBA, from the top row down
    bool data;              // not sRGB colour: normals, roughness or masks
} tw_texture_desc;

tw_result tw_scene_add_texture(tw_scene *scene, const tw_texture_desc *desc, tw_texture_id *id);

typedef struct tw_material_desc {
    size_t struct_size;
    // Materials that agree in these three share a pipeline.
    const char *shader;   // where the pass names none. Default: the pass's first
    const char *keywords; // as "NORMAL_MAP LIGHTS=4". Those that the shader lacks are dropped
    bool two_sided;

    float base_color[4]; // default: opaque white
    float emission[3];
    float alpha_cutoff, metallic, roughness;
    float normal_scale; // default: 1
    float reflectance;  // default: 0.5, which is 4%
    float uv_scale[2];  // default: 1
    float uv_offset[2];
    tw_texture_id color_texture, emission_texture; // colour
    tw_texture_id normal_texture, surface_texture; // data
    float parameters[3][4];
} tw_material_desc;

tw_result tw_scene_add_material(tw_scene *scene, const tw_material_desc *desc, tw_material_id *id);
tw_result tw_scene_set_material(tw_scene *scene, tw_material_id id, const tw_material_desc *desc);

// A looping animation, baked: evenly spaced poses, each with a matrix for every joint that takes
// the mesh's vertices from rest to that pose. All clips together may have 4095 poses.
typedef struct tw_clip_desc {
    size_t struct_size;
    uint32_t pose_count, joint_count;
    const tw_transform *matrices; // pose after pose
    float seconds;                // default: 1
} tw_clip_desc;

tw_result tw_scene_add_clip(tw_scene *scene, const tw_clip_desc *desc, tw_clip_id *id);

// Objects that agree in mesh, material and layers are drawn together.
typedef struct tw_object_desc {
    size_t struct_size;
    tw_mesh_id mesh;
    tw_material_id material;
    const char *layers;     // as "opaque casters". Default: "opaque"
    tw_transform transform; // default: the identity
    float tint[4];          // default: opaque white
    float user[4];
    tw_clip_id clip;
    float clip_speed; // default: 1
    float clip_phase; // at time 0, from 0 to 1
} tw_object_desc;

tw_result tw_scene_add_object(tw_scene *scene, const tw_object_desc *desc, tw_object_id *id);
tw_result tw_scene_remove_object(tw_scene *scene, tw_object_id id);
tw_result tw_scene_move_object(tw_scene *scene, tw_object_id id, const tw_transform *transform);
tw_result tw_scene_tint_object(tw_scene *scene, tw_object_id id, const float tint[4]);
tw_result tw_scene_set_object_user(tw_scene *scene, tw_object_id id, const float user[4]);
tw_result tw_scene_play_clip(tw_scene *scene, tw_object_id id, tw_clip_id clip, float speed,
                             float phase);

// These give TW_RESULT_OUT_OF_ORDER while an object, a finer mesh or a material still uses it.
// Frames in flight are not disturbed. What is added later takes the freed memory.
tw_result tw_scene_remove_mesh(tw_scene *scene, tw_mesh_id id);
tw_result tw_scene_remove_material(tw_scene *scene, tw_material_id id);
tw_result tw_scene_remove_texture(tw_scene *scene, tw_texture_id id);
tw_result tw_scene_remove_clip(tw_scene *scene, tw_clip_id id);

// Sorts every object into a bounding-volume hierarchy. Objects added or moved since are culled
// from a flat list. tw_scene_begin_frame bakes by itself when that list has grown by over 1024 new
// objects and a quarter of the scene; call this after loading to choose the moment.
tw_result tw_scene_bake(tw_scene *scene);

typedef struct tw_view_desc {
    size_t struct_size;
    float position[3], target[3];
    float up[3];               // default: +y
    float field_of_view;       // vertical. Default: 60 degrees
    float orthographic_height; // if not 0, in place of `field_of_view`
    float near_distance;       // default: 0.1
    float far_distance;        // default: 1000
    // Width over height. Default: that of the first pass that draws the view, else the output's.
    float aspect;
    bool jitter; // by under a pixel each frame, for temporal antialiasing
    bool cut;    // last frame's view has no bearing on this one's
    // If not 0, the view is seen in this plane, as in a mirror, and shows only its positive side.
    float mirror_plane[4];
} tw_view_desc;

// Adds or changes a view. Every scene has `main`. It also makes `sun`, `cascades`, `cascade0` to
// `cascade3` and `lights` by itself, unless you set a view of that name. A view has reversed Z if
// the first pass to write its depth compares with greater.
tw_result tw_scene_set_view(tw_scene *scene, const char *name, const tw_view_desc *desc);

// Gives a pass another view than the one that the pack names. NULL goes back to that one.
tw_result tw_scene_set_pass_view(tw_scene *scene, tw_pass_id pass, const char *view);

typedef struct tw_lighting_desc {
    size_t struct_size;
    float exposure; // default: 1

    float sun_direction[3];   // toward the sun. Default: straight up
    float sun_color[3];       // times the illuminance, in lux
    float sun_angular_radius; // default: 0.00465, as seen from Earth
    float shadow_distance;    // from the view `main`. Default: 50
    uint32_t cascade_count;   // default: as many as the plan's passes draw, or else 4
    // The centre and radius of what the view `sun` covers. Default: `main`, to the shadow distance.
    float shadow_sphere[4];

    // The sky's radiance, from which ambient light and the environment map follow.
    float sky_zenith[3], sky_horizon[3], sky_ground[3];
    float fog_color[3];
    float fog_density, fog_falloff;

    // How many lights your shaders take from a draw. Where more are in view, batches are split so
    // that each object gets the strongest that reach it. The default suits both 4 and 8.
    uint32_t lights_per_draw;
    bool clustered; // your shaders find their own lights, so batches are never split
} tw_lighting_desc;

tw_result tw_scene_set_lighting(tw_scene *scene, const tw_lighting_desc *desc);

typedef struct tw_light_desc {
    size_t struct_size;
    float position[3];
    float color[3]; // times the intensity, in candela
    float range;    // default: 10
    float radius;   // of the source
    // A spot light. The angles are from its axis, and an outer one of 0 makes a point light.
    float direction[3];
    float inner_angle, outer_angle;
    // While the atlas's 16 tiles last, in the lights' order. A spot takes one, a point light six.
    bool casts_shadows;
    float user;
} tw_light_desc;

// Replaces all the punctual lights. The first one's `struct_size` is the array's stride.
tw_result tw_scene_set_lights(tw_scene *scene, const tw_light_desc *lights, uint32_t count);

typedef enum tw_scene_frame_flag {
    // For finding faults: the picture should be the same with any of the first three.
    TW_SCENE_NO_CULLING = 1,
    TW_SCENE_NO_BATCHING = 2,  // a draw for each object, and none indirect
    TW_SCENE_NO_OCCLUSION = 4, // ignores the occluders of world.h, as TW_SCENE_NO_CULLING does
    TW_SCENE_NO_HLOD = 8,      // draws far groups' objects, and no stand-ins
    TW_SCENE_FRAME_MAX_ENUM = 0x7FFFFFFF
} tw_scene_frame_flag;

typedef struct tw_scene_frame_desc {
    size_t struct_size;
    tw_graph *graph;
    const tw_frame_info *frame;
    VkCommandBuffer commands; // for uploads: outside a render pass, ahead of the frame's steps
    double time;              // in seconds
    float parameters[8][4];   // for tw_frame.parameters
    uint32_t flags;           // tw_scene_frame_flag bits
} tw_scene_frame_desc;

// Uploads what changed, culls each view that the plan uses once, and sorts each pass's draws.
// Submit `commands` with the frame. If you give the frame up instead, the next repeats its uploads.
// Pipelines are compiled in the first frame that has objects for them, in view or not. A steady
// frame allocates and compiles nothing.
//
// A pipeline that fails is reported once. Later frames that need it give the same result without
// compiling it again, until the graph's `generation` changes, as on a reload. If the device was out
// of memory, every 256th frame tries again.
tw_result tw_scene_begin_frame(tw_scene *scene, const tw_scene_frame_desc *desc);

// For `on_pass`. Records a `draw` pass; binds set 0 for a fullscreen or compute pass that uses it;
// and does nothing for any other pass.
tw_result tw_scene_record(const tw_scene *scene, const tw_pass_context *context);

// Binds set 0 for a pipeline that you have bound in a callback pass.
tw_result tw_scene_bind(const tw_scene *scene, const tw_pass_context *context,
                        const tw_pipeline_info *pipeline);

// Of the last frame begun. Set `struct_size`; the scene fills the rest.
typedef struct tw_scene_statistics {
    size_t struct_size;
    uint32_t objects;
    uint32_t culled_views;  // each cascade and shadow tile counts as one
    uint32_t draws;         // over all passes and sweeps
    uint64_t drawn_objects; // by those draws, before any culling on the GPU
    uint64_t triangles;     // likewise
    uint64_t uploaded_bytes;
} tw_scene_statistics;

tw_result tw_scene_get_statistics(const tw_scene *scene, tw_scene_statistics *statistics);

#ifdef __cplusplus
}
#endif

#endif
