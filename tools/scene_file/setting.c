// Cameras, and the sun, sky and fog.
#include "tools/scene_file/reading.h"

static const char *const camera_keys[] = {"like",   "position", "target", "up",     "fov",
                                          "height", "near",     "far",    "aspect", "jitter",
                                          "mirror", "velocity", "orbit",  "passes", NULL};

static void read_point(tw_scene_file *scene_file, const tw_node *map, const char *key, float *xyz) {
    tw_vec3_store(xyz, tw_file_vector(scene_file, map, key, tw_vec3_at(xyz)));
}

void tw_file_read_camera(tw_scene_file *scene_file, const char *name, const tw_node *node) {
    tw_check_keys(&scene_file->reader, node, camera_keys, "a camera");
    uint32_t like =
        tw_file_look_up(scene_file, tw_node_get(node, "like"), &scene_file->camera_names, "camera");
    tw_file_camera camera = like == TW_NONE ? (tw_file_camera){.desc = {sizeof camera.desc}}
                                            : scene_file->cameras.items[like];
    tw_view_desc *desc = &camera.desc;
    camera.name = name;
    read_point(scene_file, node, "position", desc->position);
    read_point(scene_file, node, "target", desc->target);
    read_point(scene_file, node, "up", desc->up);
    desc->field_of_view =
        tw_file_positive(scene_file, node, "fov", desc->field_of_view / TW_DEGREES) * TW_DEGREES;
    desc->orthographic_height =
        tw_file_number(scene_file, node, "height", desc->orthographic_height);
    desc->near_distance = tw_file_positive(scene_file, node, "near", desc->near_distance);
    desc->far_distance = tw_file_positive(scene_file, node, "far", desc->far_distance);
    desc->aspect = tw_file_number(scene_file, node, "aspect", desc->aspect);
    desc->jitter = tw_read_bool(&scene_file->reader, tw_node_get(node, "jitter"), false);
    tw_file_numbers(scene_file, tw_node_get(node, "mirror"), 4, 4, desc->mirror_plane);
    camera.velocity = tw_file_vector(scene_file, node, "velocity", camera.velocity);
    camera.orbit =
        tw_file_number(scene_file, node, "orbit", camera.orbit / TW_DEGREES) * TW_DEGREES;

    tw_scene_set_view(scene_file->scene, name, desc);
    tw_strings passes = tw_read_texts(&scene_file->reader, tw_node_get(node, "passes"));
    for (uint32_t i = 0; i < passes.count; i++)
        tw_scene_set_pass_view(scene_file->scene, tw_id(passes.items[i]), name);
    tw_file_add_camera(scene_file, camera);
}

void tw_file_add_camera(tw_scene_file *scene_file, tw_file_camera camera) {
    tw_names_set(&scene_file->arena, &scene_file->camera_names, camera.name,
                 scene_file->cameras.count);
    *TW_PUSH(&scene_file->arena, &scene_file->cameras) = camera;
}

static const tw_node *section(tw_scene_file *scene_file, const tw_node *map, const char *key,
                              const char *const *keys) {
    const tw_node *node = tw_node_get(map, key);
    tw_check_keys(&scene_file->reader, node, keys, tw_format(&scene_file->arena, "`%s`", key));
    return node;
}

static void read_light_color(tw_scene_file *scene_file, const tw_node *map, const char *key,
                             float factor, float *color) {
    tw_file_color(scene_file, tw_node_get(map, key), 3, color);
    tw_vec3_store(color, tw_times(tw_vec3_at(color), factor));
}

static void read_sun(tw_scene_file *scene_file, const tw_node *node, tw_lighting_desc *desc) {
    const tw_node *sun = section(scene_file, node, "sun",
                                 (const char *[]){"direction", "color", "lux", "size", NULL});
    read_point(scene_file, sun, "direction", desc->sun_direction);
    read_light_color(scene_file, sun, "color", tw_file_number(scene_file, sun, "lux", 3),
                     desc->sun_color);
    desc->sun_angular_radius = tw_file_number(scene_file, sun, "size", 0) * TW_DEGREES / 2;

    const tw_node *shadows =
        section(scene_file, node, "shadows",
                (const char *[]){"distance", "cascades", "center", "radius", NULL});
    desc->shadow_distance = tw_file_positive(scene_file, shadows, "distance", 0);
    desc->cascade_count = tw_read_integer(&scene_file->reader, tw_node_get(shadows, "cascades"), 1,
                                          TW_SCENE_MAX_CASCADES, 0);
    read_point(scene_file, shadows, "center", desc->shadow_sphere);
    desc->shadow_sphere[3] = tw_file_number(scene_file, shadows, "radius", 0);
}

void tw_file_read_lighting(tw_scene_file *scene_file, const tw_node *root) {
    const tw_node *node = section(scene_file, root, "lighting",
                                  (const char *[]){"exposure", "sun", "shadows", "sky", "fog",
                                                   "lights_per_draw", "clustered", NULL});
    tw_lighting_desc desc = {
        sizeof desc,
        .exposure = tw_file_positive(scene_file, node, "exposure", 1),
        .sun_direction = {-0.5f, 0.7f, 0.5f},
        .sun_color = {1, 1, 1},
        .sky_zenith = {0.15f, 0.3f, 0.6f},
        .sky_horizon = {0.6f, 0.65f, 0.7f},
        .sky_ground = {0.15f, 0.13f, 0.1f},
        .lights_per_draw =
            tw_read_integer(&scene_file->reader, tw_node_get(node, "lights_per_draw"), 1,
                            TW_SCENE_MAX_DRAW_LIGHTS, 0),
        .clustered = tw_read_bool(&scene_file->reader, tw_node_get(node, "clustered"), false)};
    read_sun(scene_file, node, &desc);

    const tw_node *sky =
        section(scene_file, node, "sky",
                (const char *[]){"zenith", "horizon", "ground", "intensity", NULL});
    float intensity = tw_file_number(scene_file, sky, "intensity", 1);
    read_light_color(scene_file, sky, "zenith", intensity, desc.sky_zenith);
    read_light_color(scene_file, sky, "horizon", intensity, desc.sky_horizon);
    read_light_color(scene_file, sky, "ground", intensity, desc.sky_ground);

    const tw_node *fog =
        section(scene_file, node, "fog", (const char *[]){"color", "density", "falloff", NULL});
    tw_vec3_store(desc.fog_color, tw_vec3_at(desc.sky_horizon));
    tw_file_color(scene_file, tw_node_get(fog, "color"), 3, desc.fog_color);
    desc.fog_density = tw_file_number(scene_file, fog, "density", 0);
    desc.fog_falloff = tw_file_number(scene_file, fog, "falloff", 0);
    tw_scene_set_lighting(scene_file->scene, &desc);
}
