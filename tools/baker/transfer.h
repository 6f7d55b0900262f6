// How much of each source's light reaches a probe.
#ifndef TW_TOOLS_BAKER_TRANSFER_H
#define TW_TOOLS_BAKER_TRANSFER_H

#include "scene/probes/format.h"
#include "tools/baker/world.h"

// What a white matte surface at `position` shows, on each face, for one unit of each source. It
// leaves out the light that comes straight from the sun and lamps, which shaders add for each
// pixel.
void tw_trace_transfer(const tw_world *world, const tw_bake_header *header, tw_vec3 position,
                       uint64_t seed, tw_vec3 transfer[TW_SOURCE_COUNT][TW_PROBE_FACES]);

#endif
