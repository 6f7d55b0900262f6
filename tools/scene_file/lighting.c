#include "tools/scene_file/lighting.h"

#include "tools/scene_file/geometry/transforms.h"
#include "tools/scene_file/values.h"

static const tw_node *section(tw_scene_file *scene_file, const tw_node *map, const char *key,
                              const char *const *keys) {
    const tw_node *node = tw_node_get(map, key);
    tw_check_keys(&scene_file->reader, node, keys, tw_format(&scene_file->arena, "`%s`", key));
    return node;
}

static void read_light_color(tw_scene_file *scene_file, const tw_node *map, const char *key,
                             float factor, float *color) {
    tw_read_color(scene_file, tw_node_get(map, key), 3, color);
    tw_vec3_store(color, tw_times(tw_vec3_at(color), factor));
}

static void read_sun(tw_scene_file *scene_file, const tw_node *node, tw_lighting_desc *desc) {
    const tw_node *sun = section(scene_file, node, "sun",
                                 (const char *[]){"direction", "color", "lux", "size", NULL});
    tw_get_point(scene_file, sun, "direction", desc->sun_direction);
    read_light_color(scene_file, sun, "color", tw_get_float(scene_file, sun, "lux", 3),
                     desc->sun_color);
    desc->sun_angular_radius = tw_get_float(scene_file, sun, "size", 0) * TW_DEGREES / 2;

    const tw_node *shadows =
        section(scene_file, node, "shadows",
                (const char *[]){"distance", "cascades", "center", "radius", NULL});
    desc->shadow_distance = tw_get_positive(scene_file, shadows, "distance", 0);
    desc->cascade_count = tw_read_integer(&scene_file->reader, tw_node_get(shadows, "cascades"), 1,
                                          TW_SCENE_MAX_CASCADES, 0);
    tw_get_point(scene_file, shadows, "center", desc->shadow_sphere);
    desc->shadow_sphere[3] = tw_get_float(scene_file, shadows, "radius", 0);
}

void tw_read_lighting(tw_scene_file *scene_file, const tw_node *root) {
    const tw_node *node = section(scene_file, root, "lighting",
                                  (const char *[]){"exposure", "sun", "shadows", "sky", "fog",
                                                   "lights_per_draw", "clustered", NULL});
    tw_lighting_desc desc = {
        sizeof desc,
        .exposure = tw_get_positive(scene_file, node, "exposure", 1),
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
    float intensity = tw_get_float(scene_file, sky, "intensity", 1);
    read_light_color(scene_file, sky, "zenith", intensity, desc.sky_zenith);
    read_light_color(scene_file, sky, "horizon", intensity, desc.sky_horizon);
    read_light_color(scene_file, sky, "ground", intensity, desc.sky_ground);

    const tw_node *fog =
        section(scene_file, node, "fog", (const char *[]){"color", "density", "falloff", NULL});
    tw_vec3_store(desc.fog_color, tw_vec3_at(desc.sky_horizon));
    tw_read_color(scene_file, tw_node_get(fog, "color"), 3, desc.fog_color);
    desc.fog_density = tw_get_float(scene_file, fog, "density", 0);
    desc.fog_falloff = tw_get_float(scene_file, fog, "falloff", 0);
    tw_scene_set_lighting(scene_file->scene, &desc);
}
