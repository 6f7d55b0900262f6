// Draws a world with a depth prepass that an option switches. See docs/recipes/prepass.md.
#ifndef RECIPES_PREPASS_PREPASS_H
#define RECIPES_PREPASS_PREPASS_H

#include "../world.h"

#include <tilewright/tilewright.h>

typedef struct world_pass {
    const world *scene;
    tw_pipeline_id solid, cutout;
} world_pass;

typedef struct prepass_renderer {
    world_pass prepass, forward;
} prepass_renderer;

// `renderer` and `scene` must last as long as the graph.
tw_result prepass_start(prepass_renderer *renderer, tw_graph *graph, const world *scene);

// The callback of both passes. `user` is the world_pass.
tw_result draw_world_pass(void *user, const tw_pass_context *context);

#endif
