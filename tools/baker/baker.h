// Bakes a grid of probes into the file of scene/probes/format.h.
#ifndef TW_TOOLS_BAKER_BAKER_H
#define TW_TOOLS_BAKER_BAKER_H

#include "scene/probes/format.h"
#include "tools/baker/world.h"

#include <stdio.h>

// Completes a header that has its grid, `rays` and `bounces`. Those two are no part of the key.
void tw_seal_bake_header(tw_bake_header *header, const tw_world *world);

typedef struct tw_bake {
    const uint8_t *bytes;
    size_t size;
    uint32_t probes, buried;
} tw_bake;

// The bytes do not depend on `threads`. `progress` may be NULL.
tw_bake tw_bake_probes(tw_arena *arena, tw_world *world, const tw_bake_header *header,
                       uint32_t threads, FILE *progress);

#endif
