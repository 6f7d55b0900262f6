#include "tools/scene_file/motion.h"

#include "tools/scene_file/geometry/noise.h"
#include "tools/scene_file/geometry/transforms.h"

#define FLICKERS_A_SECOND 6

tw_mat4 tw_world_matrix(const tw_scene_file *scene_file, tw_place place) {
    return place.anchor == TW_NONE
               ? place.matrix
               : tw_mat4_multiply(scene_file->anchors.items[place.anchor].world, place.matrix);
}

void tw_move_anchor(tw_scene_file *scene_file, uint32_t index, float time) {
    tw_anchor *anchor = &scene_file->anchors.items[index];
    const tw_motion *motion = &anchor->motion;
    float angle = 2 * TW_PI * (time / motion->period + motion->phase);
    tw_vec3 travel = tw_times(motion->velocity, time);
    travel.y += motion->bob * sinf(angle);
    tw_mat4 outer = tw_mat4_multiply(tw_translation(travel),
                                     tw_rotation((tw_vec3){0, motion->orbit * time, 0}));
    tw_mat4 inner = tw_rotation((tw_vec3){motion->sway * cosf(angle) / 2, motion->spin * time,
                                          motion->sway * sinf(angle * 0.7f)});
    tw_mat4 moved = tw_mat4_multiply(outer, tw_mat4_multiply(anchor->local, inner));
    anchor->world = tw_mat4_multiply(
        tw_world_matrix(scene_file, (tw_place){anchor->parent, anchor->base}), moved);
}

static tw_result move_lights(tw_scene_file *scene_file, float time) {
    tw_light_desc lights[TW_SCENE_MAX_LIGHTS];
    for (uint32_t i = 0; i < scene_file->lights.count; i++) {
        const tw_light_entry *light = &scene_file->lights.items[i];
        tw_mat4 world = tw_world_matrix(scene_file, light->place);
        float flame = tw_fractal_noise((tw_vec3){time * FLICKERS_A_SECOND, 0, 0}, 2, i);
        lights[i] = light->desc;
        tw_vec3_store(lights[i].position, tw_vec3_at(world.columns[3]));
        tw_vec3_store(lights[i].direction,
                      tw_transform_vector(&world, tw_vec3_at(light->desc.direction), 0));
        tw_vec3_store(lights[i].color,
                      tw_times(tw_vec3_at(light->desc.color), 1 - light->flicker * flame));
    }
    return tw_scene_set_lights(scene_file->scene, lights, scene_file->lights.count);
}

static tw_result move_camera(tw_scene_file *scene_file, const tw_camera_entry *camera, float time) {
    tw_view_desc desc = camera->desc;
    tw_mat4 turn = tw_rotation((tw_vec3){0, camera->orbit * time, 0});
    tw_vec3 arm = tw_subtract(tw_vec3_at(desc.position), tw_vec3_at(desc.target));
    tw_vec3 target = tw_add(tw_vec3_at(desc.target), tw_times(camera->velocity, time));
    tw_vec3_store(desc.target, target);
    tw_vec3_store(desc.position, tw_add(target, tw_transform_vector(&turn, arm, 0)));
    return tw_scene_set_view(scene_file->scene, camera->name, &desc);
}

tw_result tw_move_scene(tw_scene_file *scene_file, float time) {
    for (uint32_t i = 0; i < scene_file->anchors.count; i++)
        tw_move_anchor(scene_file, i, time);
    tw_result result = move_lights(scene_file, time);
    for (uint32_t i = 0; i < scene_file->moving.count && !result; i++) {
        const tw_moving_object *object = &scene_file->moving.items[i];
        tw_transform transform = tw_transform_of(tw_world_matrix(scene_file, object->place));
        result = tw_scene_move_object(scene_file->scene, object->id, &transform);
    }
    for (uint32_t i = 0; i < scene_file->cameras.count && !result; i++)
        result = move_camera(scene_file, &scene_file->cameras.items[i], time);
    return result;
}
