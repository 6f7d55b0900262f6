// An object's key `hlod`: its copies and children are sorted into groups that get stand-ins.
#ifndef TW_TOOLS_SCENE_FILE_HLOD_H
#define TW_TOOLS_SCENE_FILE_HLOD_H

#include "tools/scene_file/state.h"

typedef struct tw_hlod_scope tw_hlod_scope;

// Around the reading of an object's copies. The first gives what the second goes back to.
tw_hlod_scope *tw_enter_hlod(tw_scene_file *scene_file, const tw_node *object);
void tw_leave_hlod(tw_scene_file *scene_file, tw_hlod_scope *outer);

// For each object that stays still. `has_user` is whether the file gives its `user`.
void tw_offer_to_hlod(tw_scene_file *scene_file, tw_object_id id, const tw_object_desc *desc,
                      bool has_user);

#endif
