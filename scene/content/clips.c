// Baked animation: each pose is a row of one texture, which the vertex shader skins from.
#include "scene/content/clips.h"

#include "scene/state/scene.h"

static void append_pose(tw_gpu_array *array, const tw_transform *matrices, uint32_t count) {
    static const tw_transform identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    tw_transform *row = tw_gpu_array_append(array);
    for (uint32_t joint = 0; joint < TW_SCENE_MAX_JOINTS; joint++)
        row[joint] = joint < count ? matrices[joint] : identity;
}

tw_result tw_scene_add_rest_pose(tw_scene *scene) {
    TW_RT_TRY(tw_gpu_array_reserve(&scene->host, &scene->arrays[TW_GPU_ARRAY_POSES], 1));
    append_pose(&scene->arrays[TW_GPU_ARRAY_POSES], NULL, 0);
    return TW_RESULT_OK;
}

tw_result tw_scene_add_clip(tw_scene *scene, const tw_clip_desc *desc, tw_clip_id *id) {
    TW_RT_NEED(scene);
    tw_clip_desc ours;
    TW_RT_TRY(TW_READ_STRUCT(&scene->host, &ours, desc));
    if (!ours.matrices || !ours.pose_count || ours.joint_count - 1 >= TW_SCENE_MAX_JOINTS)
        return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT,
                          "a clip needs matrices, poses, and from 1 to %d joints",
                          TW_SCENE_MAX_JOINTS);
    tw_gpu_array *array = &scene->arrays[TW_GPU_ARRAY_POSES];
    TW_RT_TRY(TW_RESERVE_MORE(&scene->host, &scene->clips, 1));
    TW_RT_TRY(tw_gpu_array_reserve(&scene->host, array, ours.pose_count));

    scene->clips.items[scene->clips.count++] =
        (tw_scene_clip){(uint16_t)array->count, (uint16_t)ours.pose_count, tw_or(ours.seconds, 1)};
    for (uint32_t pose = 0; pose < ours.pose_count; pose++)
        append_pose(array, ours.matrices + (size_t)pose * ours.joint_count, ours.joint_count);
    if (id)
        *id = scene->clips.count;
    return TW_RESULT_OK;
}
