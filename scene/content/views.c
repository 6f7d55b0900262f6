// The application's views, and the passes that are given them.
#include "scene/content/views.h"

#include "scene/base/text.h"
#include "scene/state/scene.h"

#include <string.h>

uint32_t tw_scene_find_view(const tw_scene *scene, const char *name) {
    for (uint32_t i = 0; i < scene->view_count; i++)
        if (strcmp(scene->views[i].name, name) == 0)
            return i;
    return TW_SCENE_NONE;
}

static const char *complete_view(tw_view_desc *desc) {
    desc->field_of_view = tw_or(desc->field_of_view, TW_PI / 3);
    desc->near_distance = tw_or(desc->near_distance, 0.1f);
    desc->far_distance = tw_or(desc->far_distance, 1000);
    if (tw_all_zero(desc->up, 3))
        desc->up[1] = 1;
    float normal = tw_length(tw_vec3_at(desc->mirror_plane));
    for (int i = 0; i < 4; i++)
        desc->mirror_plane[i] = normal > 0 ? desc->mirror_plane[i] / normal : 0;
    tw_vec3 sight = tw_subtract(tw_vec3_at(desc->target), tw_vec3_at(desc->position));
    if (!isfinite(tw_length(sight) + tw_length(tw_vec3_at(desc->up))))
        return "a finite position, target and up";
    if (!(desc->field_of_view > 0 && desc->field_of_view < TW_PI))
        return "a field of view between 0 and 180 degrees";
    if (!(desc->near_distance > 0 && desc->far_distance > desc->near_distance) ||
        !isfinite(desc->far_distance))
        return "a near distance above 0, and a finite far distance beyond it";
    return desc->aspect >= 0 && desc->orthographic_height >= 0 ? NULL : "no negative size";
}

tw_result tw_scene_set_view(tw_scene *scene, const char *name, const tw_view_desc *desc) {
    TW_RT_NEED(scene);
    tw_view_desc ours;
    TW_RT_TRY(TW_READ_STRUCT(&scene->host, &ours, desc));
    const char *need = name ? complete_view(&ours) : "a name";
    if (need)
        return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT, "a view needs %s", need);
    uint32_t index = tw_scene_find_view(scene, name);
    if (index == TW_SCENE_NONE) {
        if (scene->view_count == TW_SCENE_MAX_VIEWS)
            return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT,
                              "a scene can have at most %d views", TW_SCENE_MAX_VIEWS);
        char *copy = tw_scene_copy_text(&scene->host, name, strlen(name));
        if (!copy)
            return TW_RESULT_OUT_OF_HOST_MEMORY;
        index = scene->view_count++;
        scene->views[index].name = copy;
    }
    scene->views[index].desc = ours;
    if (ours.cut)
        scene->views[index].next_frame = 0;
    return TW_RESULT_OK;
}

tw_result tw_scene_set_pass_view(tw_scene *scene, tw_pass_id pass, const char *view) {
    TW_RT_NEED(scene);
    TW_RT_TRY(TW_RESERVE_MORE(&scene->host, &scene->pass_views, 1));
    char *copy = view ? tw_scene_copy_text(&scene->host, view, strlen(view)) : NULL;
    if (view && !copy)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    uint32_t index = 0;
    while (index < scene->pass_views.count && scene->pass_views.items[index].pass != pass)
        index++;
    scene->pass_views.count += index == scene->pass_views.count;
    tw_rt_free(&scene->host, scene->pass_views.items[index].view);
    scene->pass_views.items[index] = (tw_pass_view){pass, copy};
    return TW_RESULT_OK;
}
