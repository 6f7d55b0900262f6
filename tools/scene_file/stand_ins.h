// Merges a group's objects into as few simplified meshes as their materials allow.
#ifndef TW_TOOLS_SCENE_FILE_STAND_INS_H
#define TW_TOOLS_SCENE_FILE_STAND_INS_H

#include "tools/scene_file/state.h"

typedef struct tw_hlod_member {
    tw_object_id id;
    tw_object_desc desc;
    bool has_user;
    uint64_t cell;
} tw_hlod_member;

typedef struct tw_stand_in_order {
    const tw_node *node; // for messages
    const tw_hlod_member *members;
    uint32_t count;
    float distance; // the least that it is seen from
    float error;    // in metres
} tw_stand_in_order;

// Gives the ids of the objects that it adds, in `arena`.
tw_indices tw_add_stand_ins(tw_scene_file *scene_file, tw_arena *arena,
                            const tw_stand_in_order *order);

#endif
