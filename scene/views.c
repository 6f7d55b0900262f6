// The application's views, and their cameras for each frame.
#include "scene/state.h"

#include <string.h>

#define JITTER_PERIOD 8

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
    TW_NEED(scene);
    tw_view_desc ours;
    TW_TRY(TW_READ_STRUCT(&scene->host, &ours, desc));
    const char *need = name ? complete_view(&ours) : "a name";
    if (need)
        return tw_scene_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT, "a view needs %s", need);
    uint32_t index = tw_scene_find_view(scene, name);
    if (index == TW_SCENE_NONE) {
        if (scene->view_count == TW_SCENE_MAX_VIEWS)
            return tw_scene_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT,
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
    TW_NEED(scene);
    TW_TRY(TW_RESERVE_MORE(&scene->host, &scene->pass_views, 1));
    char *copy = view ? tw_scene_copy_text(&scene->host, view, strlen(view)) : NULL;
    if (view && !copy)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    uint32_t index = 0;
    while (index < scene->pass_views.count && scene->pass_views.items[index].pass != pass)
        index++;
    scene->pass_views.count += index == scene->pass_views.count;
    tw_scene_free(&scene->host, scene->pass_views.items[index].view);
    scene->pass_views.items[index] = (tw_pass_view){pass, copy};
    return TW_RESULT_OK;
}

void tw_scene_aim_camera(tw_camera *camera, tw_mat4 view, tw_mat4 projection) {
    tw_view_block *block = &camera->block;
    tw_mat4 both = tw_mat4_multiply(projection, view);
    *block = (tw_view_block){.view = view,
                             .projection = projection,
                             .view_projection = both,
                             .inverse_view = tw_mat4_inverse(view),
                             .inverse_projection = tw_mat4_inverse(projection),
                             .steady_view_projection = both,
                             .previous_view_projection = both,
                             .layer_view_projections = {both, both, both, both},
                             .far_depth = 1};
    block->inverse_view_projection =
        tw_mat4_multiply(block->inverse_view, block->inverse_projection);
    block->position = tw_vec3_at(block->inverse_view.columns[3]);
    camera->query.frustum = tw_frustum_of(both);
}

static tw_mat4 reflection_in(const float plane[4]) {
    tw_mat4 reflection = tw_mat4_identity();
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 3; row++)
            reflection.columns[column][row] -= 2 * plane[row] * plane[column];
    return reflection;
}

// Makes a world plane the near plane, and tilts the far plane through the frustum's furthest corner
// (Lengyel's oblique frustum). The eye must be behind the plane.
static tw_mat4 clip_to_plane(tw_mat4 view, tw_mat4 projection, const float plane[4]) {
    tw_mat4 to_world = tw_mat4_inverse(view), to_view = tw_mat4_inverse(projection);
    float in_view[4] = {0}, in_clip[4] = {0};
    for (int i = 0; i < 16; i++)
        in_view[i / 4] += plane[i % 4] * to_world.columns[i / 4][i % 4];
    for (int i = 0; i < 16; i++)
        in_clip[i / 4] += in_view[i % 4] * to_view.columns[i / 4][i % 4];
    float at_corner = fabsf(in_clip[0]) + fabsf(in_clip[1]) + in_clip[2] + in_clip[3];
    if (in_view[3] >= 0 || at_corner <= 0)
        return projection;
    for (int column = 0; column < 4; column++)
        projection.columns[column][2] = in_view[column] / at_corner;
    return projection;
}

static tw_mat4 reverse_depth(tw_mat4 projection) {
    for (int i = 0; i < 4; i++)
        projection.columns[i][2] = projection.columns[i][3] - projection.columns[i][2];
    return projection;
}

static float halton(uint32_t index, uint32_t base) {
    float value = 0, weight = 1;
    for (; index; index /= base) {
        weight /= (float)base;
        value += weight * (float)(index % base);
    }
    return value;
}

static tw_mat4 projection_of(const tw_view_desc *desc, float aspect) {
    float height = desc->orthographic_height;
    return height != 0 ? tw_mat4_orthographic(height * aspect, height, desc->near_distance,
                                              desc->far_distance)
                       : tw_mat4_perspective(desc->field_of_view, aspect, desc->near_distance,
                                             desc->far_distance);
}

// Fills in what ties this frame to the last, and keeps this one's for the next.
static void remember(tw_scene_view *view, uint64_t frame, tw_view_block *block) {
    bool continues = view->next_frame && view->next_frame == frame;
    block->previous_view_projection = continues ? view->previous : block->steady_view_projection;
    for (int i = 0; i < 2; i++) {
        block->jitter[2 + i] = continues ? view->previous_jitter[i] : block->jitter[i];
        view->previous_jitter[i] = block->jitter[i];
    }
    view->previous = block->steady_view_projection;
    view->next_frame = frame + 1;
}

static void set_up_view(tw_scene *scene, uint32_t index) {
    const tw_view_desc *desc = &scene->views[index].desc;
    const tw_camera_use *use = &scene->frame.uses[index];
    tw_camera *camera = &scene->frame.cameras[index];
    VkExtent2D extent = use->extent.width ? use->extent : scene->frame.extent;
    float width = (float)extent.width, height = (float)extent.height;
    camera->aspect = tw_or(desc->aspect, width / height);

    tw_vec3 eye = tw_vec3_at(desc->position);
    tw_vec3 forward = tw_unit_or(tw_subtract(tw_vec3_at(desc->target), eye), (tw_vec3){0, 0, -1});
    tw_mat4 view = tw_mat4_look(eye, forward, tw_vec3_at(desc->up));
    tw_mat4 projection = projection_of(desc, camera->aspect);
    float magnification = -projection.columns[1][1];
    if (!tw_all_zero(desc->mirror_plane, 3)) {
        view = tw_mat4_multiply(view, reflection_in(desc->mirror_plane));
        projection.columns[0][0] *= -1;
        projection = clip_to_plane(view, projection, desc->mirror_plane);
    }
    if (use->reversed)
        projection = reverse_depth(projection);

    uint32_t step = (uint32_t)(scene->frame.number % JITTER_PERIOD) + 1;
    float x = desc->jitter ? (2 * halton(step, 2) - 1) / width : 0;
    float y = desc->jitter ? (2 * halton(step, 3) - 1) / height : 0;
    tw_scene_aim_camera(camera, view, tw_mat4_multiply(tw_mat4_window(1, x, y), projection));
    tw_view_block *block = &camera->block;
    block->steady_view_projection = tw_mat4_multiply(projection, view);
    block->far_depth = use->reversed ? 0 : 1;
    block->jitter[0] = x;
    block->jitter[1] = y;
    memcpy(block->clip_plane, desc->mirror_plane, sizeof block->clip_plane);
    block->near_distance = desc->near_distance;
    block->far_distance = desc->far_distance;
    remember(&scene->views[index], scene->frame.number, block);
    camera->query.eye = block->position;
    camera->query.magnification = magnification;
    camera->query.orthographic = desc->orthographic_height != 0;
}

void tw_scene_set_up_views(tw_scene *scene) {
    for (uint32_t i = 0; i < scene->view_count; i++)
        if (i == TW_CAMERA_MAIN || scene->frame.uses[i].used)
            set_up_view(scene, i);
}
