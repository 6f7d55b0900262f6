// The lights of each draw.
#ifndef TW_SCENE_DRAW_DRAW_LIGHTS_H
#define TW_SCENE_DRAW_DRAW_LIGHTS_H

#include "scene/state/frame.h"

// The lights in a camera's view, strongest first.
typedef struct tw_light_ranking {
    uint32_t count;
    uint8_t lights[TW_SCENE_MAX_LIGHTS];
} tw_light_ranking;

void tw_scene_rank_lights(const tw_scene *scene, const tw_camera *camera,
                          tw_light_ranking *ranking);

// Gives a draw its lights, and shortens it to the objects that they serve.
void tw_scene_light_draw(const tw_scene *scene, const tw_light_ranking *ranking, bool may_split,
                         tw_scene_draw *draw);

#endif
