// The models that a scene names. Each is loaded once for each animation that is asked of it.
#ifndef TW_TOOLS_SCENE_FILE_MODELS_H
#define TW_TOOLS_SCENE_FILE_MODELS_H

#include "tools/scene_file/state.h"

// NULL after an error. Without an animation it is at rest.
const tw_model *tw_load_model(tw_scene_file *scene_file, const tw_node *name,
                              const char *animation);

#endif
