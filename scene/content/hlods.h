// Groups of objects that stand-ins replace from afar.
#ifndef TW_SCENE_CONTENT_HLODS_H
#define TW_SCENE_CONTENT_HLODS_H

#include "scene/cull/cull.h"

#include <tilewright/world.h>

// Copies the application's struct, and checks all but the ids in it.
tw_result tw_scene_read_hlod(const tw_scene *scene, const tw_hlod_desc *desc, tw_hlod_desc *ours);

bool tw_scene_is_stand_in(const tw_scene *scene, uint32_t object);

// For an object that is being removed.
void tw_scene_leave_hlod(tw_scene *scene, uint32_t object);

// Decides which groups are far from the query's eye, and gives it their gates. They last until the
// next call.
void tw_scene_choose_hlods(tw_scene *scene, tw_cull_query *query);

#endif
