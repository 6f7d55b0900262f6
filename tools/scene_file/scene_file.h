// A scene file: read into a tw_scene, and moved from frame to frame.
#ifndef TW_TOOLS_SCENE_FILE_SCENE_FILE_H
#define TW_TOOLS_SCENE_FILE_SCENE_FILE_H

#include "support/diagnostics.h"

#include <tilewright/scene.h>

typedef struct tw_scene_file tw_scene_file;

// Reads a file, or the built-in scene if `path` is NULL. `desc` gives the device and callbacks.
// Without a device it can be baked, but not drawn. NULL after reporting an error.
tw_scene_file *tw_scene_file_open(tw_diagnostics *diagnostics, const char *path,
                                  const tw_scene_desc *desc);

// After the graph. NULL is allowed.
void tw_scene_file_close(tw_scene_file *scene_file);

tw_scene *tw_scene_file_scene(const tw_scene_file *scene_file);

// From the second frame on, a thread loads chunks and no frame waits for them. Without this, each
// frame has all that is in reach, so that pictures are repeatable.
void tw_scene_file_load_in_background(tw_scene_file *scene_file);

// Moves everything to `frame.time`, and begins the scene's frame.
bool tw_scene_file_begin_frame(tw_scene_file *scene_file, tw_scene_frame_desc frame);

#endif
