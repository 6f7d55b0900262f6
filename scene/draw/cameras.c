// Each frame's cameras for the application's views: projection, mirrors and jitter.
#include "scene/draw/cameras.h"

#include "scene/state/scene.h"

#include <string.h>

#define JITTER_PERIOD 8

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
