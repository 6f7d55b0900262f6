// Lets the defaults follow reversed Z.
#ifndef TW_GRAPH_READ_REVERSED_DEPTH_H
#define TW_GRAPH_READ_REVERSED_DEPTH_H

#include "graph/read/sources.h"

// A persistent image outlasts a change of options, so it is also reversed in the settings that
// switch its writers off. Note each frame that was read before following any.
void tw_note_reversed_depth(tw_description_files *sources, const tw_frame *frame);
void tw_follow_reversed_depth(const tw_description_files *sources, tw_frame *frame);

#endif
