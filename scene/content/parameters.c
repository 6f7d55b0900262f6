#include "scene/content/parameters.h"

#include "scene/state/scene.h"

#include <stddef.h>
#include <string.h>

#define TINY 1e-6f
#define ANY 1e12f

#define LIGHTING(field, components, least, most) \
    { {"lighting." #field, components, least, most}, offsetof(tw_lighting_desc, field) }

// The effects' parameters are in the order of <tw/adjustments.glsl>. Packs hold those numbers, so
// a new one goes after the last of them.
static const struct {
    tw_parameter_info info;
    size_t lighting_offset;
} parameters[] = {
    {{"tonemap.exposure", 1, -ANY, ANY}},
    {{"tonemap.temperature", 1, -ANY, ANY}},
    {{"tonemap.contrast", 1, 0, ANY}},
    {{"tonemap.saturation", 1, 0, ANY}},
    {{"tonemap.shadow_tint", 3, 0, ANY}},
    {{"tonemap.highlight_tint", 3, 0, ANY}},
    {{"tonemap.vignette", 1, 0, 1}},
    {{"tonemap.bloom_strength", 1, 0, ANY}},
    {{"bloom.threshold", 1, 0, ANY}},
    {{"bloom.spread", 1, 0, 1}},
    {{"outline.color", 3, 0, ANY}},
    {{"outline.width", 1, 0, 1}},
    {{"depth_of_field.focus", 1, TINY, ANY}},
    {{"depth_of_field.f_number", 1, TINY, ANY}},
    {{"motion_blur.shutter", 1, 0, ANY}},
    {{"skin.distance", 3, 0, ANY}},
    {{"ssao.radius", 1, TINY, ANY}},
    {{"ssao.strength", 1, 0, ANY}},
    {{"haze.density", 1, 0, ANY}},
    {{"sky.clouds", 1, 0, 1}},
    {{"sky.stars", 1, 0, ANY}},
    {{"taa.weight", 1, 0, 1}},
    {{"reflections.roughest", 1, 0, ANY}},
    {{"reflections.ground_roughness", 1, 0, 1}},
    {{"distortion.strength", 1, 0, ANY}},
    {{"caustics.strength", 1, 0, ANY}},
    {{"planar_shadows.darken", 1, 0, 1}},
    {{"water.color", 3, 0, ANY}},
    {{"water.clarity", 3, TINY, ANY}},
    {{"water.wave_height", 1, 0, ANY}},
    {{"foliage.sway", 1, 0, ANY}},

    LIGHTING(exposure, 1, TINY, ANY),
    LIGHTING(sun_direction, 3, -ANY, ANY),
    LIGHTING(sun_color, 3, 0, ANY),
    LIGHTING(sun_angular_radius, 1, TINY, 1),
    LIGHTING(shadow_distance, 1, TINY, ANY),
    LIGHTING(sky_zenith, 3, 0, ANY),
    LIGHTING(sky_horizon, 3, 0, ANY),
    LIGHTING(sky_ground, 3, 0, ANY),
    LIGHTING(fog_color, 3, 0, ANY),
    LIGHTING(fog_density, 1, 0, ANY),
    LIGHTING(fog_falloff, 1, -ANY, ANY),

    {{"parameters.0", 4, -ANY, ANY}},
    {{"parameters.1", 4, -ANY, ANY}},
    {{"parameters.2", 4, -ANY, ANY}},
    {{"parameters.3", 4, -ANY, ANY}},
    {{"parameters.4", 4, -ANY, ANY}},
    {{"parameters.5", 4, -ANY, ANY}},
    {{"parameters.6", 4, -ANY, ANY}},
    {{"parameters.7", 4, -ANY, ANY}},
};
_Static_assert(TW_RT_COUNT(parameters) == TW_PARAMETER_COUNT, "a row for each parameter");

const tw_parameter_info *tw_scene_parameter(uint32_t index) {
    return index < TW_PARAMETER_COUNT ? &parameters[index].info : NULL;
}

tw_result tw_scene_find_parameter(const tw_scene *scene, const char *name, const float *value,
                                  uint32_t *index) {
    for (*index = 0; name && *index < TW_PARAMETER_COUNT; ++*index) {
        const tw_parameter_info *info = &parameters[*index].info;
        if (strcmp(info->name, name) != 0)
            continue;
        for (uint32_t i = 0; value && i < info->components; i++)
            if (!(value[i] >= info->least && value[i] <= info->most))
                return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT,
                                  "'%s' must be from %g to %g, and not %g", name,
                                  (double)info->least, (double)info->most, (double)value[i]);
        return TW_RESULT_OK;
    }
    *index = 0;
    return tw_rt_fail(&scene->host, TW_RESULT_UNKNOWN_NAME,
                      "'%s' is not a parameter that can be adjusted", name ? name : "");
}

static void apply(const tw_scene *scene, uint32_t index, float *value) {
    const tw_blend *blend = &scene->volumes.blended[index];
    for (uint32_t i = 0; blend->share > 0 && i < parameters[index].info.components; i++)
        value[i] = value[i] * (1 - blend->share) + blend->added[i];
}

tw_result tw_scene_adjust(tw_scene *scene, const char *name, const float *value) {
    TW_RT_NEED(scene);
    uint32_t index = 0;
    TW_RT_TRY(tw_scene_find_parameter(scene, name, value, &index));
    tw_blend *blend = &scene->volumes.direct[index];
    *blend = (tw_blend){.share = value ? 1 : 0};
    if (value)
        memcpy(blend->added, value, parameters[index].info.components * sizeof *value);
    return TW_RESULT_OK;
}

tw_result tw_scene_get_adjusted(const tw_scene *scene, const char *name, float *value) {
    TW_RT_NEED(scene && value);
    uint32_t index = 0;
    TW_RT_TRY(tw_scene_find_parameter(scene, name, NULL, &index));
    apply(scene, index, value);
    return TW_RESULT_OK;
}

tw_lighting_desc tw_scene_adjusted_lighting(const tw_scene *scene) {
    tw_lighting_desc lighting = scene->volumes.lighting;
    for (uint32_t i = TW_FIRST_LIGHTING_PARAMETER; i < TW_FIRST_FRAME_PARAMETER; i++)
        apply(scene, i, (float *)((char *)&lighting + parameters[i].lighting_offset));
    return lighting;
}

void tw_scene_adjust_frame(tw_scene *scene) {
    tw_frame_block *block = &scene->frame.block;
    for (uint32_t i = 0; i < TW_SCENE_EFFECT_PARAMETERS; i++) {
        const tw_blend *blend = &scene->volumes.blended[i];
        memcpy(block->adjustments[i], blend->added, 3 * sizeof(float));
        block->adjustments[i][3] = blend->share;
    }
    for (uint32_t i = TW_FIRST_FRAME_PARAMETER; i < TW_PARAMETER_COUNT; i++)
        apply(scene, i, block->parameters[i - TW_FIRST_FRAME_PARAMETER]);
}
