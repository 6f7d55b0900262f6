// Which chunks are wanted, and their way from a loading thread into the scene.
#ifndef TW_SCENE_CHUNKS_CHUNKS_H
#define TW_SCENE_CHUNKS_CHUNKS_H

#include "scene/base/common.h"

void tw_scene_open_chunks(tw_scene *scene);
void tw_scene_close_chunks(tw_scene *scene);

// A frame's share of the work. It never waits for a loading thread, and never fails the frame.
void tw_scene_update_chunks(tw_scene *scene);

#endif
