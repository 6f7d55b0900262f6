// The `chunks` section, and loading chunks as the camera moves.
#ifndef TW_TOOLS_SCENE_FILE_CHUNKS_H
#define TW_TOOLS_SCENE_FILE_CHUNKS_H

#include "tools/scene_file/state.h"

#define TW_CHUNK_CONTENT_KEYS "textures", "materials", "meshes", "objects"

// Reads what one copy of an entry holds.
typedef void tw_chunk_reader(tw_scene_file *inner, const tw_node *entry, tw_mat4 place);

// Comes last, since chunks may use all that the file has defined.
void tw_read_chunks(tw_scene_file *scene_file, const tw_node *list, tw_chunk_reader *read);

// The chunk that this thread is reading, or else the file itself.
tw_scene_file *tw_being_read(tw_scene_file *scene_file);

// Before a frame, once its cameras are set. False after reporting a chunk that failed.
bool tw_supply_chunks(tw_scene_file *scene_file);

void tw_stop_loading_chunks(tw_scene_file *scene_file);

#endif
