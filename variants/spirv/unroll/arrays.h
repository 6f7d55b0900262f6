// The arrays that `unroll` names, and the places where a module reaches into them.
#ifndef TW_VARIANTS_SPIRV_UNROLL_ARRAYS_H
#define TW_VARIANTS_SPIRV_UNROLL_ARRAYS_H

#include "graph/shader.h"
#include "variants/spirv/unroll/flow.h"

typedef struct tw_named_array {
    uint32_t owner;  // a struct type, or the variable that is the array
    uint32_t member; // TW_NONE for a variable
    const tw_unroll *entry;
} tw_named_array;
typedef TW_LIST(tw_named_array) tw_named_arrays;

tw_named_arrays tw_find_named_arrays(tw_arena *arena, const tw_spirv *module,
                                     const tw_shader *shader);

// One index that decides where in a named array something is read.
typedef struct tw_array_index {
    const tw_instruction *chain;
    uint32_t id;
    const tw_unroll *entry;
    bool inner;      // it picks a part of an element, as `j` does in `lights[i].corners[j]`
    uint32_t length; // a specialization constant counts with its default; 0 if there is none
} tw_array_index;
typedef TW_LIST(tw_array_index) tw_array_indices;

// Those that aren't constants, in the order of the flow's blocks.
tw_array_indices tw_find_array_indices(tw_arena *arena, const tw_flow *flow,
                                       tw_named_arrays arrays);

#endif
