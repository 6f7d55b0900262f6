// Where everything is at a time. Nothing accumulates, so any frame can be drawn alone.
#include "tools/run/stage/reading.h"

#define FLICKERS_A_SECOND 6

tw_mat4 tw_stage_world(const tw_stage_set *stage, tw_place place) {
    return place.anchor == TW_NONE
               ? place.matrix
               : tw_mat4_multiply(stage->anchors.items[place.anchor].world, place.matrix);
}

void tw_stage_move_anchor(tw_stage_set *stage, uint32_t index, float time) {
    tw_anchor *anchor = &stage->anchors.items[index];
    const tw_motion *motion = &anchor->motion;
    float angle = 2 * TW_PI * (time / motion->period + motion->phase);
    tw_vec3 travel = tw_times(motion->velocity, time);
    travel.y += motion->bob * sinf(angle);
    tw_mat4 outer = tw_mat4_multiply(tw_translation(travel),
                                     tw_rotation((tw_vec3){0, motion->orbit * time, 0}));
    tw_mat4 inner = tw_rotation((tw_vec3){motion->sway * cosf(angle) / 2, motion->spin * time,
                                          motion->sway * sinf(angle * 0.7f)});
    tw_mat4 moved = tw_mat4_multiply(outer, tw_mat4_multiply(anchor->local, inner));
    anchor->world =
        tw_mat4_multiply(tw_stage_world(stage, (tw_place){anchor->parent, anchor->base}), moved);
}

static tw_result move_lights(tw_stage_set *stage, float time) {
    tw_light_desc lights[TW_SCENE_MAX_LIGHTS];
    for (uint32_t i = 0; i < stage->lights.count; i++) {
        const tw_stage_light *light = &stage->lights.items[i];
        tw_mat4 world = tw_stage_world(stage, light->place);
        float flame = tw_fractal_noise((tw_vec3){time * FLICKERS_A_SECOND, 0, 0}, 0, 2, i);
        lights[i] = light->desc;
        tw_vec3_store(lights[i].position, tw_vec3_at(world.columns[3]));
        tw_vec3_store(lights[i].direction, tw_apply(&world, tw_vec3_at(light->desc.direction), 0));
        tw_vec3_store(lights[i].color,
                      tw_times(tw_vec3_at(light->desc.color), 1 - light->flicker * flame));
    }
    return tw_scene_set_lights(stage->scene, lights, stage->lights.count);
}

static tw_result move_camera(tw_stage_set *stage, const tw_stage_camera *camera, float time) {
    tw_view_desc desc = camera->desc;
    tw_mat4 turn = tw_rotation((tw_vec3){0, camera->orbit * time, 0});
    tw_vec3 arm = tw_subtract(tw_vec3_at(desc.position), tw_vec3_at(desc.target));
    tw_vec3 target = tw_add(tw_vec3_at(desc.target), tw_times(camera->velocity, time));
    tw_vec3_store(desc.target, target);
    tw_vec3_store(desc.position, tw_add(target, tw_apply(&turn, arm, 0)));
    return tw_scene_set_view(stage->scene, camera->name, &desc);
}

tw_result tw_stage_move(tw_stage_set *stage, float time) {
    for (uint32_t i = 0; i < stage->anchors.count; i++)
        tw_stage_move_anchor(stage, i, time);
    tw_result result = move_lights(stage, time);
    for (uint32_t i = 0; i < stage->moving.count && !result; i++) {
        const tw_moving_object *object = &stage->moving.items[i];
        tw_transform transform = tw_transform_of(tw_stage_world(stage, object->place));
        result = tw_scene_move_object(stage->scene, object->id, &transform);
    }
    for (uint32_t i = 0; i < stage->cameras.count && !result; i++)
        result = move_camera(stage, &stage->cameras.items[i], time);
    return result;
}
