// The scene's descriptor set.
#ifndef TW_SCENE_DRAW_DESCRIPTORS_H
#define TW_SCENE_DRAW_DESCRIPTORS_H

#include "scene/state/frame.h"

bool tw_scene_shader_uses(const tw_pack *pack, tw_shader_id shader, tw_scene_binding binding);
tw_result tw_scene_create_descriptors(tw_scene *scene);
void tw_scene_write_descriptors(const tw_scene *scene, const tw_scene_slot *slot);

#endif
