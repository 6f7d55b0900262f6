// What a pass's shaders show about its accesses.
#ifndef TW_COMPILER_MODEL_FACTS_H
#define TW_COMPILER_MODEL_FACTS_H

#include "compiler/model/work.h"

// Scans the node's shaders, and decides what it covers and replaces. Takes `by_uv` from each image
// that it may address by texel.
void tw_find_facts(tw_work *work, tw_pass_node *node);

// Whether a use is sure to give the same whatever the image's size in texels. The application can
// bind the image in a set of its own, so a pass whose shaders we don't see proves nothing.
bool tw_ignores_size(const tw_work *work, const tw_pass_node *node, const tw_access *access);

#endif
