// Draws the occluders that a camera's passes are sure to draw.
#ifndef TW_SCENE_DRAW_OCCLUSION_H
#define TW_SCENE_DRAW_OCCLUSION_H

#include "scene/cull/cull.h"

// Gives the camera's query a depth buffer, if anything is drawn in it. It lasts until the next
// call. The query must have its gates.
tw_result tw_scene_draw_occluders(tw_scene *scene, uint32_t camera, tw_cull_query *query);

// After culling by spheres, tests the large objects that are left by their boxes.
void tw_scene_drop_occluded(const tw_scene *scene, const tw_cull_query *query, tw_cull_bins bins);

#endif
