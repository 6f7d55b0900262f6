#include "scene/probes/relight.h"

#include <string.h>

#define BRICK_FACES (TW_BRICK_PROBES * TW_PROBE_FACES)

tw_probe_lighting tw_probe_lighting_of(const tw_frame_block *frame, float lamps) {
    tw_probe_lighting lighting = {
        {TW_SOURCE_ZENITH, TW_SOURCE_HORIZON, TW_SOURCE_GROUND, TW_SOURCE_LAMPS}};
    for (int i = 0; i < 3; i++) {
        lighting.colors[TW_SOURCE_ZENITH][i] = frame->sky_zenith[i];
        lighting.colors[TW_SOURCE_HORIZON][i] = frame->sky_horizon[i];
        lighting.colors[TW_SOURCE_GROUND][i] = frame->sky_ground[i];
        lighting.colors[TW_SOURCE_LAMPS][i] = lamps;
    }
    uint32_t suns[4];
    float shares[4];
    tw_baked_suns_around(frame->sun.direction, suns, shares);
    for (int i = 0; i < 4; i++) {
        lighting.sources[TW_SOURCE_SUN + i] = TW_SOURCE_SUN + suns[i];
        tw_vec3_store(lighting.colors[TW_SOURCE_SUN + i], tw_times(frame->sun.color, shares[i]));
    }
    return lighting;
}

// A channel at a time, so that compilers use vectors.
static void add_source(const uint32_t *transfer, const float color[3], float sums[3][BRICK_FACES]) {
    for (int channel = 0; channel < 3; channel++) {
        float factor = color[channel] / 255;
        for (int i = 0; i < BRICK_FACES; i++) {
            uint32_t bits = transfer[i] >> 24 << 23;
            float scale;
            memcpy(&scale, &bits, sizeof scale);
            sums[channel][i] += (float)(int32_t)(transfer[i] >> 8 * channel & 255) * scale * factor;
        }
    }
}

void tw_relight_brick(const tw_bake_brick *brick, const tw_probe_lighting *lighting,
                      tw_probe_texels *row) {
    float sums[3][BRICK_FACES] = {{0}};
    for (int i = 0; i < TW_LIT_SOURCES; i++)
        if (!tw_all_zero(lighting->colors[i], 3))
            add_source((const uint32_t *)&brick->transfer[lighting->sources[i]],
                       lighting->colors[i], sums);
    for (int probe = 0; probe < TW_BRICK_PROBES; probe++) {
        memcpy(row[probe].planes, brick->planes[probe], sizeof row->planes);
        row[probe].faces[0][3] = brick->live >> probe & 1 ? TW_PROBE_LIVE : TW_PROBE_BURIED;
        for (int face = 0, i = probe * TW_PROBE_FACES; face < TW_PROBE_FACES; face++, i++)
            row[probe].faces[face / 3][face % 3] =
                tw_pack_light((const float[]){sums[0][i], sums[1][i], sums[2][i]});
    }
}

void tw_clear_brick(tw_probe_texels *row) {
    tw_probe_texels absent = {0};
    for (int i = 0; i < TW_PROBE_OCTANTS * TW_OCTANT_PLANES; i++)
        absent.planes[i / TW_OCTANT_PLANES][i % TW_OCTANT_PLANES] = TW_PLANE_OPEN;
    for (int probe = 0; probe < TW_BRICK_PROBES; probe++)
        row[probe] = absent;
}
