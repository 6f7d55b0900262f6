// An object's key `occluder`.
#ifndef TW_TOOLS_SCENE_FILE_OCCLUDERS_H
#define TW_TOOLS_SCENE_FILE_OCCLUDERS_H

#include "tools/scene_file/state.h"

typedef struct tw_occluder_box {
    uint32_t part; // of the model
    tw_transform box;
    bool is_surface;
} tw_occluder_box;

typedef TW_LIST(tw_occluder_box) tw_occluder_boxes;

tw_occluder_boxes tw_read_occluders(tw_scene_file *scene_file, const tw_node *object,
                                    const tw_model *model);

// Gives a copy of one part its boxes.
void tw_add_occluders(tw_scene_file *scene_file, tw_occluder_boxes boxes, uint32_t part,
                      tw_object_id object);

#endif
