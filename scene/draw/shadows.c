// The cameras of the sun, its cascades and the shadow atlas, and the matrices that sample them.
#include "scene/draw/shadows.h"

#include "scene/draw/cameras.h"
#include "scene/state/scene.h"

#define TILES_ACROSS 4
#define LOGARITHMIC_SHARE 0.8f // of the cascades' spacing; the rest is even
#define NEAR_SHARE 0.02f       // of a light's range
#define WIDEST_CONE (TW_PI * 0.9f)

// Shadows use the main view's levels of detail, so that objects don't shadow themselves.
static void aim(tw_scene *scene, uint32_t index, tw_mat4 view, tw_mat4 projection, float near_plane,
                float far_plane) {
    tw_camera *camera = &scene->frame.cameras[index];
    if (!scene->frame.uses[index].used) { // shaders may still read its shadow matrix
        camera->block.view_projection = tw_mat4_multiply(projection, view);
        return;
    }
    camera->query = scene->frame.cameras[TW_CAMERA_MAIN].query;
    tw_scene_aim_camera(camera, view, projection);
    camera->block.near_distance = near_plane;
    camera->block.far_distance = far_plane;
}

// The least sphere around a slice of the main view. Unlike a box, it keeps its size as the view
// turns, so shadows don't shimmer.
static tw_sphere around_slice(const tw_scene *scene, float from, float to) {
    const tw_view_desc *desc = &scene->views[TW_CAMERA_MAIN].desc;
    const tw_camera *camera = &scene->frame.cameras[TW_CAMERA_MAIN];
    float diagonal = sqrtf(1 + camera->aspect * camera->aspect);
    float slope = desc->orthographic_height != 0 ? 0 : tanf(desc->field_of_view / 2) * diagonal;
    float rim = desc->orthographic_height / 2 * diagonal + to * slope;
    float depth = fminf((from + to) / 2 * (1 + slope * slope), to);
    tw_vec3 backward = tw_vec3_at(camera->block.inverse_view.columns[2]);
    return (tw_sphere){tw_subtract(camera->block.position, tw_times(backward, depth)),
                       hypotf(to - depth, rim)};
}

// Covers a sphere, and casters up to the shadow distance sunward of it. Gives the shadow matrix.
static tw_mat4 aim_sun(tw_scene *scene, uint32_t index, tw_sphere sphere, float *width,
                       float *depth) {
    tw_vec3 sun = scene->frame.block.sun.direction;
    float reach = sphere.radius + scene->lighting.shadow_distance;
    tw_mat4 view = tw_mat4_look(tw_add(sphere.center, tw_times(sun, reach)), tw_times(sun, -1),
                                (tw_vec3){0, 1, 0});
    *width = 2 * sphere.radius;
    *depth = reach + sphere.radius;
    // Moving by whole texels keeps edges still as the view moves.
    VkExtent2D extent = scene->frame.uses[index].extent;
    uint32_t texels[2] = {extent.width, extent.height};
    for (int axis = 0; axis < 2 && extent.width; axis++) {
        float texel = *width / (float)texels[axis];
        view.columns[3][axis] = roundf(view.columns[3][axis] / texel) * texel;
    }
    aim(scene, index, view, tw_mat4_orthographic(*width, *width, 0, *depth), 0, *depth);
    return tw_mat4_multiply(tw_mat4_window(0.5f, 0.5f, 0.5f),
                            scene->frame.cameras[index].block.view_projection);
}

static void set_up_sun(tw_scene *scene) {
    const tw_view_desc *main_view = &scene->views[TW_CAMERA_MAIN].desc;
    const float *fixed = scene->lighting.shadow_sphere;
    tw_sun_block *sun = &scene->frame.block.sun;
    float start = main_view->near_distance;
    float end = tw_clamp(scene->lighting.shadow_distance, 2 * start, main_view->far_distance);
    tw_sphere whole =
        fixed[3] > 0 ? (tw_sphere){tw_vec3_at(fixed), fixed[3]} : around_slice(scene, start, end);
    sun->shadow_matrix =
        aim_sun(scene, TW_CAMERA_SUN, whole, &sun->shadow_size[0], &sun->shadow_size[1]);
    sun->shadow_size[2] = end;

    // Cascades past the count repeat the last, so that a pass can draw any of them.
    for (uint32_t i = 0; i < TW_SCENE_MAX_CASCADES; i++) {
        uint32_t slice = i < sun->cascade_count ? i : sun->cascade_count - 1;
        float share = (float)(slice + 1) / (float)sun->cascade_count;
        float split =
            tw_mix(tw_mix(start, end, share), start * powf(end / start, share), LOGARITHMIC_SHARE);
        tw_sphere sphere =
            around_slice(scene, slice ? sun->cascade_splits[slice - 1] : start, split);
        sun->cascade_splits[i] = split;
        sun->cascade_matrices[i] = aim_sun(scene, TW_CAMERA_CASCADES + i, sphere,
                                           &sun->cascade_widths[i], &sun->cascade_depths[i]);
        scene->frame.cameras[TW_CAMERA_SUN].block.layer_view_projections[i] =
            scene->frame.cameras[TW_CAMERA_CASCADES + i].block.view_projection;
    }
}

static void aim_tile(tw_scene *scene, uint32_t tile, const tw_light_block *light, tw_vec3 direction,
                     float field_of_view) {
    float near_plane = light->range * NEAR_SHARE;
    aim(scene, TW_CAMERA_TILES + tile, tw_mat4_look(light->position, direction, (tw_vec3){0, 1, 0}),
        tw_mat4_perspective(field_of_view, 1, near_plane, light->range), near_plane, light->range);
    uint32_t column = tile % TILES_ACROSS, row = tile / TILES_ACROSS;
    float size = 1.0f / TILES_ACROSS, u = (float)column * size, v = (float)row * size;
    scene->frame.tiles[tile] = (tw_tile_block){
        tw_mat4_multiply(tw_mat4_window(size / 2, u + size / 2, v + size / 2),
                         scene->frame.cameras[TW_CAMERA_TILES + tile].block.view_projection),
        {u, v, u + size, v + size}};
}

// Each frustum is a little wider than it needs to be, which leaves a filter room at the edges.
static void set_up_atlas(tw_scene *scene) {
    static const tw_vec3 faces[6] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                     {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    const float margin = 1.04f;
    for (uint32_t i = 0; i < scene->light_count; i++) {
        const tw_light_block *light = &scene->lights[i];
        if (light->shadow_tile < 0)
            continue;
        uint32_t tile = (uint32_t)light->shadow_tile;
        float cone = 2 * scene->light_angles[i];
        if (cone > 0)
            aim_tile(scene, tile, light, light->direction, fminf(cone * margin, WIDEST_CONE));
        for (uint32_t face = 0; cone <= 0 && face < 6; face++)
            aim_tile(scene, tile + face, light, faces[face], TW_PI / 2 * margin);
    }
}

void tw_scene_set_up_shadows(tw_scene *scene) {
    set_up_sun(scene);
    set_up_atlas(scene);
}
