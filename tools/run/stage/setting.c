// Cameras, and the sun, sky and fog.
#include "tools/run/stage/reading.h"

static const char *const camera_keys[] = {"like",   "position", "target", "up",     "fov",
                                          "height", "near",     "far",    "aspect", "jitter",
                                          "mirror", "velocity", "orbit",  "passes", NULL};

static void read_point(tw_stage_set *stage, const tw_node *map, const char *key, float *xyz) {
    tw_vec3_store(xyz, tw_stage_vector(stage, map, key, tw_vec3_at(xyz)));
}

void tw_stage_read_camera(tw_stage_set *stage, const char *name, const tw_node *node) {
    tw_check_keys(&stage->reader, node, camera_keys, "a camera");
    uint32_t like =
        tw_stage_look_up(stage, tw_node_get(node, "like"), &stage->camera_names, "camera");
    tw_stage_camera camera = like == TW_NONE ? (tw_stage_camera){.desc = {sizeof camera.desc}}
                                             : stage->cameras.items[like];
    tw_view_desc *desc = &camera.desc;
    camera.name = name;
    read_point(stage, node, "position", desc->position);
    read_point(stage, node, "target", desc->target);
    read_point(stage, node, "up", desc->up);
    desc->field_of_view =
        tw_stage_positive(stage, node, "fov", desc->field_of_view / TW_DEGREES) * TW_DEGREES;
    desc->orthographic_height = tw_stage_number(stage, node, "height", desc->orthographic_height);
    desc->near_distance = tw_stage_positive(stage, node, "near", desc->near_distance);
    desc->far_distance = tw_stage_positive(stage, node, "far", desc->far_distance);
    desc->aspect = tw_stage_number(stage, node, "aspect", desc->aspect);
    desc->jitter = tw_read_bool(&stage->reader, tw_node_get(node, "jitter"), false);
    tw_stage_numbers(stage, tw_node_get(node, "mirror"), 4, 4, desc->mirror_plane);
    camera.velocity = tw_stage_vector(stage, node, "velocity", camera.velocity);
    camera.orbit = tw_stage_number(stage, node, "orbit", camera.orbit / TW_DEGREES) * TW_DEGREES;

    tw_scene_set_view(stage->scene, name, desc);
    tw_strings passes = tw_read_texts(&stage->reader, tw_node_get(node, "passes"));
    for (uint32_t i = 0; i < passes.count; i++)
        tw_scene_set_pass_view(stage->scene, tw_id(passes.items[i]), name);
    tw_stage_add_camera(stage, camera);
}

void tw_stage_add_camera(tw_stage_set *stage, tw_stage_camera camera) {
    tw_names_set(&stage->arena, &stage->camera_names, camera.name, stage->cameras.count);
    *TW_PUSH(&stage->arena, &stage->cameras) = camera;
}

static const tw_node *section(tw_stage_set *stage, const tw_node *map, const char *key,
                              const char *const *keys) {
    const tw_node *node = tw_node_get(map, key);
    tw_check_keys(&stage->reader, node, keys, tw_format(&stage->arena, "`%s`", key));
    return node;
}

static void read_light_color(tw_stage_set *stage, const tw_node *map, const char *key, float factor,
                             float *color) {
    tw_stage_color(stage, tw_node_get(map, key), 3, color);
    tw_vec3_store(color, tw_times(tw_vec3_at(color), factor));
}

static void read_sun(tw_stage_set *stage, const tw_node *node, tw_lighting_desc *desc) {
    const tw_node *sun =
        section(stage, node, "sun", (const char *[]){"direction", "color", "lux", "size", NULL});
    read_point(stage, sun, "direction", desc->sun_direction);
    read_light_color(stage, sun, "color", tw_stage_number(stage, sun, "lux", 3), desc->sun_color);
    desc->sun_angular_radius = tw_stage_number(stage, sun, "size", 0) * TW_DEGREES / 2;

    const tw_node *shadows = section(
        stage, node, "shadows", (const char *[]){"distance", "cascades", "center", "radius", NULL});
    desc->shadow_distance = tw_stage_positive(stage, shadows, "distance", 0);
    desc->cascade_count = tw_read_integer(&stage->reader, tw_node_get(shadows, "cascades"), 1,
                                          TW_SCENE_MAX_CASCADES, 0);
    read_point(stage, shadows, "center", desc->shadow_sphere);
    desc->shadow_sphere[3] = tw_stage_number(stage, shadows, "radius", 0);
}

void tw_stage_read_lighting(tw_stage_set *stage, const tw_node *root) {
    const tw_node *node = section(stage, root, "lighting",
                                  (const char *[]){"exposure", "sun", "shadows", "sky", "fog",
                                                   "lights_per_draw", "clustered", NULL});
    tw_lighting_desc desc = {
        sizeof desc,
        .exposure = tw_stage_positive(stage, node, "exposure", 1),
        .sun_direction = {-0.5f, 0.7f, 0.5f},
        .sun_color = {1, 1, 1},
        .sky_zenith = {0.15f, 0.3f, 0.6f},
        .sky_horizon = {0.6f, 0.65f, 0.7f},
        .sky_ground = {0.15f, 0.13f, 0.1f},
        .lights_per_draw = tw_read_integer(&stage->reader, tw_node_get(node, "lights_per_draw"), 1,
                                           TW_SCENE_MAX_DRAW_LIGHTS, 0),
        .clustered = tw_read_bool(&stage->reader, tw_node_get(node, "clustered"), false)};
    read_sun(stage, node, &desc);

    const tw_node *sky = section(
        stage, node, "sky", (const char *[]){"zenith", "horizon", "ground", "intensity", NULL});
    float intensity = tw_stage_number(stage, sky, "intensity", 1);
    read_light_color(stage, sky, "zenith", intensity, desc.sky_zenith);
    read_light_color(stage, sky, "horizon", intensity, desc.sky_horizon);
    read_light_color(stage, sky, "ground", intensity, desc.sky_ground);

    const tw_node *fog =
        section(stage, node, "fog", (const char *[]){"color", "density", "falloff", NULL});
    tw_vec3_store(desc.fog_color, tw_vec3_at(desc.sky_horizon));
    tw_stage_color(stage, tw_node_get(fog, "color"), 3, desc.fog_color);
    desc.fog_density = tw_stage_number(stage, fog, "density", 0);
    desc.fog_falloff = tw_stage_number(stage, fog, "falloff", 0);
    tw_scene_set_lighting(stage->scene, &desc);
}
