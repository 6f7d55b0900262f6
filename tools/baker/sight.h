// Where a probe stands, and how far it may light.
#ifndef TW_TOOLS_BAKER_SIGHT_H
#define TW_TOOLS_BAKER_SIGHT_H

#include "scene/probes/format.h"
#include "tools/baker/world.h"

typedef struct tw_probe_site {
    const tw_world *world;
    tw_vec3 on_grid;
    float spacing;
    tw_vec3 position; // from which it looks
} tw_probe_site;

// Finds a `position` in the open, at or near the grid's point. False if the probe is buried.
bool tw_settle_probe(tw_probe_site *site);

// For each of the eight cells around the probe, planes that cut off all that walls hide from it.
void tw_fence_probe(const tw_probe_site *site, tw_probe_planes planes);

#endif
