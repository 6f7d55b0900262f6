// Turns a brick's transfer into light, in the form that <tw/probe_gi.glsl> reads.
#ifndef TW_SCENE_PROBES_RELIGHT_H
#define TW_SCENE_PROBES_RELIGHT_H

#include "scene/gpu/blocks.h"
#include "scene/probes/format.h"

#define TW_LIT_SOURCES (TW_SOURCE_SUN + 4)

// The sources that shine now, and their colours.
typedef struct tw_probe_lighting {
    uint32_t sources[TW_LIT_SOURCES];
    float colors[TW_LIT_SOURCES][3];
} tw_probe_lighting;

typedef enum tw_probe_state { TW_PROBE_ABSENT, TW_PROBE_BURIED, TW_PROBE_LIVE } tw_probe_state;

// Ten texels of the image `tw_probes`, in which a brick is a row.
typedef struct tw_probe_texels {
    tw_probe_planes planes;
    uint32_t faces[2][4]; // +x, +y, +z and a tw_probe_state; then -x, -y and -z
} tw_probe_texels;

tw_probe_lighting tw_probe_lighting_of(const tw_frame_block *frame, float lamps);

void tw_relight_brick(const tw_bake_brick *brick, const tw_probe_lighting *lighting,
                      tw_probe_texels *row);

// Its probes show the sky's light.
void tw_clear_brick(tw_probe_texels *row);

#endif
