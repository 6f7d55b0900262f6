// What a pass's shaders see of it.
#ifndef TW_COMPILER_MODEL_INTERFACE_H
#define TW_COMPILER_MODEL_INTERFACE_H

#include "compiler/model/work.h"

// The bindings and outputs of a node, with every `read` fetched. Sets each use's `binding`.
tw_pass_interface tw_describe_interface(tw_arena *arena, const tw_work *work,
                                        const tw_pass_node *node, tw_plan_use *uses);

#endif
