// Objects and lights. An object can hold more of both, which are placed and moved with it.
#ifndef TW_TOOLS_SCENE_FILE_OBJECTS_H
#define TW_TOOLS_SCENE_FILE_OBJECTS_H

#include "tools/scene_file/state.h"

// Those of the file, or of an object.
void tw_read_objects_and_lights(tw_scene_file *scene_file, const tw_node *node, tw_place parent);

#endif
