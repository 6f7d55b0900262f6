// The old renderer at each stage of its move into a graph. See docs/recipes/migration.md.
#ifndef RECIPES_MIGRATION_STAGES_H
#define RECIPES_MIGRATION_STAGES_H

#include "old_renderer.h"

#include <tilewright/tilewright.h>

enum { MAX_FORMS = 8 };

typedef struct renderer {
    // Set these, and zero the rest.
    int stage; // from 1 to 4
    old_renderer *old;
    tw_graph *graph; // of that stage's description

    struct {
        uint32_t form;
        VkPipeline pipeline;
    } own[MAX_FORMS];       // in stage 3
    tw_pipeline_id surface; // in stage 4
} renderer;

tw_result renderer_start(renderer *r);
tw_result renderer_draw(renderer *r, VkCommandBuffer commands, VkImage screen);
// Once the device is idle.
void renderer_stop(renderer *r);

#endif
