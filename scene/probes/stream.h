// What the rest of the scene needs of its probes.
#ifndef TW_SCENE_PROBES_STREAM_H
#define TW_SCENE_PROBES_STREAM_H

#include "scene/base/common.h"

// Describes their image, which shaders may name even while there are none.
tw_result tw_scene_start_probes(tw_scene *scene);

// Follows the view `main` and the lighting. Call it before the frame's views are set up.
void tw_scene_stream_probes(tw_scene *scene);

void tw_scene_free_probes(tw_scene *scene);

#endif
