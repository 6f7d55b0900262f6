// Spot lights whose shadow maps share one image, and are redrawn only when they change. See
// docs/recipes/shadow-atlas.md.
#ifndef RECIPES_ATLAS_SHADOWS_H
#define RECIPES_ATLAS_SHADOWS_H

#include "../world.h"

#include <tilewright/tilewright.h>

enum { MAX_LIGHTS = 16, MAX_UPDATES = 4 }; // as in lit.frag and frame.yaml

// As lit.frag has it.
typedef struct light {
    float view[16]; // from the world to the light's clip space
    float position[4], color[4];
    VkRect2D tile; // its place in the atlas, of any size
} light;

typedef struct shadow_renderer {
    // Yours to set. Mark a light as stale when it changes, or something moves within its reach.
    light lights[MAX_LIGHTS];
    bool stale[MAX_LIGHTS];
    uint32_t light_count;

    const world *scene;
    light drawn[MAX_LIGHTS];       // each as it was when its tile was drawn, or else zeros
    uint32_t updates[MAX_UPDATES]; // the light of each turn in this frame
    uint32_t next;                 // where the search for stale lights goes on
    tw_pass_id tiles[MAX_UPDATES];
    tw_pipeline_id casters[MAX_UPDATES], lit;
} shadow_renderer;

// `renderer` and `scene` must last as long as the graph.
tw_result shadows_start(shadow_renderer *renderer, tw_graph *graph, const world *scene);

// Between tw_graph_begin_frame and tw_graph_record.
tw_result shadows_update(shadow_renderer *renderer, tw_graph *graph, const tw_frame_info *frame);

#endif
