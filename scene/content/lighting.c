// The sun, the sky and punctual lights. The sky varies with height alone, so its ambient light is
// three Legendre coefficients.
#include "scene/content/lighting.h"

#include "scene/content/parameters.h"
#include "scene/state/scene.h"

#include <string.h>

#define SKY_SAMPLES 256

// The radiance toward a unit vector with this y.
static float sky(const tw_lighting_desc *desc, int channel, float height) {
    float horizon = desc->sky_horizon[channel];
    return height > 0 ? tw_mix(horizon, desc->sky_zenith[channel], sqrtf(height))
                      : tw_mix(horizon, desc->sky_ground[channel], fminf(-4 * height, 1));
}

// What a white matte surface shows: constant + linear * y + quadratic * (3 y y - 1).
typedef struct ambient {
    float constant, linear, quadratic;
} ambient;

// Each band is scaled as a cosine lobe scales it: by 1, 2/3 and 1/4.
static ambient ambient_of(const tw_lighting_desc *desc, int channel) {
    ambient light = {0};
    for (int i = 0; i < SKY_SAMPLES; i++) {
        float height = ((float)i + 0.5f) * 2 / SKY_SAMPLES - 1;
        float share = sky(desc, channel, height) / SKY_SAMPLES;
        light.constant += share;
        light.linear += share * height * 2;
        light.quadratic += share * (3 * height * height - 1) * 5 / 16;
    }
    return light;
}

static float height_at(uint32_t face, float u, float v) {
    float y = face == 2 ? 1 : face == 3 ? -1 : -v;
    return y / sqrtf(1 + u * u + v * v);
}

// Rougher mips fade from the sky to its ambient light.
static void fill_face(const tw_lighting_desc *desc, const ambient light[3], uint32_t face,
                      uint16_t *texel) {
    for (uint32_t mip = 0; mip < TW_ENVIRONMENT_MIPS; mip++) {
        uint32_t size = TW_ENVIRONMENT_SIZE >> mip;
        for (uint32_t i = 0; i < size * size; i++, texel += 4) {
            uint32_t column = i % size, row = i / size;
            float y = height_at(face, (float)(2 * column + 1) / (float)size - 1,
                                (float)(2 * row + 1) / (float)size - 1);
            for (int c = 0; c < 3; c++) {
                float matte =
                    light[c].constant + light[c].linear * y + light[c].quadratic * (3 * y * y - 1);
                float blurred =
                    tw_mix(sky(desc, c, y), matte, (float)mip / (TW_ENVIRONMENT_MIPS - 1));
                texel[c] = tw_half(blurred * desc->exposure);
            }
            texel[3] = tw_half(1);
        }
    }
}

static void light_from_sky(tw_scene *scene) {
    tw_frame_block *block = &scene->frame.block;
    ambient light[3];
    for (int c = 0; c < 3; c++) {
        light[c] = ambient_of(&scene->lighting, c);
        block->ambient[0][c] = light[c].constant;
        block->ambient[1][c] = light[c].linear;
        // On the unit sphere, 3 y y - 1 is -(3 z z - 1) / 2 - 3 (x x - y y) / 2.
        block->ambient[6][c] = -0.5f * light[c].quadratic;
        block->ambient[8][c] = -1.5f * light[c].quadratic;
        block->sky_zenith[c] = scene->lighting.sky_zenith[c];
        block->sky_horizon[c] = scene->lighting.sky_horizon[c];
        block->sky_ground[c] = scene->lighting.sky_ground[c];
    }
    tw_gpu_array *array = &scene->arrays[TW_GPU_ARRAY_ENVIRONMENT];
    array->count = 6;
    for (uint32_t face = 0; face < 6; face++)
        fill_face(&scene->lighting, light, face, tw_gpu_array_touch(array, face));
}

static bool has_same_sky(const tw_lighting_desc *a, const tw_lighting_desc *b) {
    bool same = a->exposure == b->exposure;
    for (int c = 0; c < 3; c++)
        same &= a->sky_zenith[c] == b->sky_zenith[c] && a->sky_horizon[c] == b->sky_horizon[c] &&
                a->sky_ground[c] == b->sky_ground[c];
    return same;
}

tw_result tw_scene_set_lighting(tw_scene *scene, const tw_lighting_desc *desc) {
    TW_RT_NEED(scene);
    tw_lighting_desc ours;
    TW_RT_TRY(TW_READ_STRUCT(&scene->host, &ours, desc));
    if (ours.cascade_count > TW_SCENE_MAX_CASCADES ||
        ours.lights_per_draw > TW_SCENE_MAX_DRAW_LIGHTS)
        return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT,
                          "lighting can have at most %d cascades and %d lights a draw",
                          TW_SCENE_MAX_CASCADES, TW_SCENE_MAX_DRAW_LIGHTS);
    if (!(ours.shadow_distance >= 0 && ours.exposure >= 0))
        return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT,
                          "lighting can't have a negative exposure or shadow distance");
    tw_gpu_array *environment = &scene->arrays[TW_GPU_ARRAY_ENVIRONMENT];
    TW_RT_TRY(tw_gpu_array_reserve(&scene->host, environment, 6 - environment->count));
    ours.exposure = tw_or(ours.exposure, 1);
    ours.shadow_distance = tw_or(ours.shadow_distance, 50);
    ours.sun_angular_radius = tw_or(ours.sun_angular_radius, 0.00465f);
    ours.sun_direction[1] += tw_all_zero(ours.sun_direction, 3) ? 1 : 0;
    scene->volumes.lighting = ours;
    tw_scene_update_lighting(scene);
    return TW_RESULT_OK;
}

void tw_scene_update_lighting(tw_scene *scene) {
    tw_lighting_desc ours = tw_scene_adjusted_lighting(scene);
    bool same_sky = has_same_sky(&ours, &scene->lighting);
    scene->lighting = ours;
    if (!same_sky)
        light_from_sky(scene);

    tw_frame_block *block = &scene->frame.block;
    block->exposure = ours.exposure;
    block->sun.direction = tw_unit_or(tw_vec3_at(ours.sun_direction), (tw_vec3){0, 1, 0});
    block->sun.angular_radius = ours.sun_angular_radius;
    block->sun.color = tw_vec3_at(ours.sun_color);
    block->fog_color = tw_vec3_at(ours.fog_color);
    block->fog_density = ours.fog_density;
    block->fog_falloff = ours.fog_falloff;
    block->environment_mips = TW_ENVIRONMENT_MIPS;
}

static tw_light_block light_block(const tw_light_desc *desc) {
    float range = desc->range > 0 ? desc->range : 10;
    tw_light_block light = {tw_vec3_at(desc->position),
                            1 / (range * range),
                            tw_vec3_at(desc->color),
                            range,
                            tw_unit_or(tw_vec3_at(desc->direction), (tw_vec3){0, -1, 0}),
                            .spot_offset = 1,
                            .shadow_tile = -1,
                            .radius = desc->radius,
                            .user = desc->user};
    if (desc->outer_angle > 0) {
        light.spot_scale = 1 / fmaxf(cosf(desc->inner_angle) - cosf(desc->outer_angle), 0.001f);
        light.spot_offset = -cosf(desc->outer_angle) * light.spot_scale;
    }
    return light;
}

tw_result tw_scene_set_lights(tw_scene *scene, const tw_light_desc *lights, uint32_t count) {
    TW_RT_NEED(scene && (lights || !count));
    if (count > TW_SCENE_MAX_LIGHTS)
        return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT,
                          "a scene can have at most %d lights", TW_SCENE_MAX_LIGHTS);
    tw_light_desc desc;
    if (count)
        TW_RT_TRY(TW_READ_STRUCT(&scene->host, &desc, lights));
    scene->light_count = scene->frame.block.light_count = count;
    scene->tile_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        size_t stride = lights->struct_size;
        memcpy(&desc, (const char *)lights + i * stride,
               stride < sizeof desc ? stride : sizeof desc);
        scene->lights[i] = light_block(&desc);
        scene->light_angles[i] = desc.outer_angle;
        uint32_t tiles = desc.outer_angle > 0 ? 1 : 6;
        if (desc.casts_shadows && scene->tile_count + tiles <= TW_SCENE_SHADOW_TILES) {
            scene->lights[i].shadow_tile = (int32_t)scene->tile_count;
            scene->tile_count += tiles;
        }
    }
    return TW_RESULT_OK;
}
