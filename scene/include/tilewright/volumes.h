// Adjusts the parameters of shaderlib's effects, and a scene's lighting, at run time: directly, or
// through volumes that blend them as the view `main` moves. It is a part of the scene library, and
// the rules of scene.h hold here too. docs/volumes.md lists the parameters.
//
//     tw_adjustment dim[] = {{"tonemap.exposure", {-1}}, {"lighting.fog_density", {0.05f}}};
//     tw_scene_add_volume(scene, &(tw_volume_desc){sizeof(tw_volume_desc), dim, 2,
//                                                  TW_VOLUME_SPHERE, .radius = 20, .fade = 5},
//                                                  &id);
//
// A parameter starts from its own value: the description's for an effect, and the one that you gave
// the scene for `lighting.*` and `parameters.*`. tw_scene_adjust replaces that. Then each volume
// that sets it, from the lowest priority up, moves it toward the volume's value by the volume's
// share. Of these functions only tw_scene_add_volume allocates, and blending never does.
#ifndef TILEWRIGHT_VOLUMES_H
#define TILEWRIGHT_VOLUMES_H

#include <tilewright/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tw_parameter_info {
    const char *name; // as "bloom.threshold"
    uint32_t components;
    float least, most; // of each component
} tw_parameter_info;

// The parameters that can be adjusted, from index 0; NULL past the last.
const tw_parameter_info *tw_scene_parameter(uint32_t index);

// Replaces a parameter's own value with as many numbers as it has components. NULL goes back.
tw_result tw_scene_adjust(tw_scene *scene, const char *name, const float *value);

// Takes `value` from the parameter's own value to the one that the last frame begun used.
tw_result tw_scene_get_adjusted(const tw_scene *scene, const char *name, float *value);

// 0 is none. A removed volume's id may be given out again.
typedef uint32_t tw_volume_id;

// It will never grow.
typedef struct tw_adjustment {
    const char *name;
    float value[4]; // those past the parameter's components are ignored
} tw_adjustment;

typedef enum tw_volume_shape {
    TW_VOLUME_EVERYWHERE,
    TW_VOLUME_BOX,
    TW_VOLUME_SPHERE,
    TW_VOLUME_MAX_ENUM = 0x7FFFFFFF
} tw_volume_shape;

// Its share is `weight` inside it, and falls in a straight line to 0 at `fade` metres outside.
typedef struct tw_volume_desc {
    size_t struct_size;
    const tw_adjustment *adjustments;
    uint32_t adjustment_count;
    tw_volume_shape shape; // centred on the origin of `transform`
    float size[3];         // of a box
    float radius;          // of a sphere
    // It may scale a box's axes, and a sphere evenly, but not shear. Default: the identity
    tw_transform transform;
    float fade;
    float weight;     // up to 1, which is the default
    int32_t priority; // of two that are equal, the one added later counts as higher
} tw_volume_desc;

tw_result tw_scene_add_volume(tw_scene *scene, const tw_volume_desc *desc, tw_volume_id *id);
tw_result tw_scene_set_volume(tw_scene *scene, tw_volume_id id, const tw_volume_desc *desc);
tw_result tw_scene_remove_volume(tw_scene *scene, tw_volume_id id);

// Blends volumes at this point, such as the player, and not at the view `main`. NULL goes back.
tw_result tw_scene_set_volume_point(tw_scene *scene, const float position[3]);

#ifdef __cplusplus
}
#endif

#endif
