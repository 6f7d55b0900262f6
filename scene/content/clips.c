// Baked animation: each pose is a row of one texture, which the vertex shader skins from.
#include "scene/content/clips.h"

#include "scene/state/scene.h"

static void write_pose(tw_gpu_array *array, uint32_t pose, const tw_transform *matrices,
                       uint32_t count) {
    static const tw_transform identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    tw_transform *row = tw_gpu_array_touch(array, pose);
    for (uint32_t joint = 0; joint < TW_SCENE_MAX_JOINTS; joint++)
        row[joint] = joint < count ? matrices[joint] : identity;
}

tw_result tw_scene_add_rest_pose(tw_scene *scene) {
    tw_gpu_array *array = &scene->arrays[TW_GPU_ARRAY_POSES];
    TW_RT_TRY(tw_gpu_array_make_room(&scene->host, array, 1));
    write_pose(array, tw_gpu_array_put(array, NULL, 1), NULL, 0);
    return TW_RESULT_OK;
}

tw_result tw_scene_read_clip(const tw_scene *scene, const tw_clip_desc *desc, tw_clip_desc *ours) {
    TW_RT_TRY(TW_READ_STRUCT(&scene->host, ours, desc));
    if (!ours->matrices || !ours->pose_count || ours->joint_count - 1 >= TW_SCENE_MAX_JOINTS)
        return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT,
                          "a clip needs matrices, poses, and from 1 to %d joints",
                          TW_SCENE_MAX_JOINTS);
    return TW_RESULT_OK;
}

bool tw_scene_has_clip(const tw_scene *scene, tw_clip_id id) {
    return tw_gaps_is_taken(&scene->clip_gaps, scene->clips.count, id - 1);
}

tw_result tw_scene_add_clip(tw_scene *scene, const tw_clip_desc *desc, tw_clip_id *id) {
    TW_RT_NEED(scene);
    tw_clip_desc ours;
    TW_RT_TRY(tw_scene_read_clip(scene, desc, &ours));
    tw_gpu_array *array = &scene->arrays[TW_GPU_ARRAY_POSES];
    TW_RT_TRY(TW_RESERVE_MORE(&scene->host, &scene->clips, 1));
    TW_RT_TRY(tw_gaps_reserve(&scene->host, &scene->clip_gaps));
    TW_RT_TRY(tw_gpu_array_make_room(&scene->host, array, ours.pose_count));

    uint32_t first = tw_gpu_array_put(array, NULL, ours.pose_count);
    uint32_t index = tw_gaps_take(&scene->clip_gaps, &scene->clips.count, 1);
    scene->clips.items[index] =
        (tw_scene_clip){(uint16_t)first, (uint16_t)ours.pose_count, tw_or(ours.seconds, 1)};
    for (uint32_t pose = 0; pose < ours.pose_count; pose++)
        write_pose(array, first + pose, ours.matrices + (size_t)pose * ours.joint_count,
                   ours.joint_count);
    if (id)
        *id = index + 1;
    return TW_RESULT_OK;
}
