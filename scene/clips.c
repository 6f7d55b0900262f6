// Baked animation: each pose is a row of one texture, which the vertex shader skins from.
#include "scene/state.h"

static void append_pose(tw_store *store, const tw_transform *matrices, uint32_t count) {
    static const tw_transform identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    tw_transform *row = tw_store_append(store);
    for (uint32_t joint = 0; joint < TW_SCENE_MAX_JOINTS; joint++)
        row[joint] = joint < count ? matrices[joint] : identity;
}

tw_result tw_scene_add_rest_pose(tw_scene *scene) {
    TW_TRY(tw_store_reserve(&scene->host, &scene->stores[TW_STORE_POSES], 1));
    append_pose(&scene->stores[TW_STORE_POSES], NULL, 0);
    return TW_RESULT_OK;
}

tw_result tw_scene_add_clip(tw_scene *scene, const tw_clip_desc *desc, tw_clip_id *id) {
    TW_NEED(scene);
    tw_clip_desc ours;
    TW_TRY(TW_READ_STRUCT(&scene->host, &ours, desc));
    if (!ours.matrices || !ours.pose_count || ours.joint_count - 1 >= TW_SCENE_MAX_JOINTS)
        return tw_scene_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT,
                             "a clip needs matrices, poses, and from 1 to %d joints",
                             TW_SCENE_MAX_JOINTS);
    tw_store *store = &scene->stores[TW_STORE_POSES];
    TW_TRY(TW_RESERVE_MORE(&scene->host, &scene->clips, 1));
    TW_TRY(tw_store_reserve(&scene->host, store, ours.pose_count));

    scene->clips.items[scene->clips.count++] =
        (tw_scene_clip){(uint16_t)store->count, (uint16_t)ours.pose_count, tw_or(ours.seconds, 1)};
    for (uint32_t pose = 0; pose < ours.pose_count; pose++)
        append_pose(store, ours.matrices + (size_t)pose * ours.joint_count, ours.joint_count);
    if (id)
        *id = scene->clips.count;
    return TW_RESULT_OK;
}
