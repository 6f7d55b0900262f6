// HLSL matches one stage's outputs with the next one's inputs by their semantics.
#ifndef TW_VARIANTS_SPIRV_FOREIGN_SEMANTICS_H
#define TW_VARIANTS_SPIRV_FOREIGN_SEMANTICS_H

#include "variants/spirv/module.h"

// What a variable that has a location and a semantic becomes.
typedef struct tw_semantic {
    const char *name;  // in one spelling for all that mean the same; NULL for any other variable
    uint32_t location; // TW_NONE leaves it to the linker
} tw_semantic;

// By id. It adds each to `declarations`, in the order of their locations.
const tw_semantic *tw_read_semantics(tw_arena *arena, const tw_spirv *module,
                                     const tw_foreign_module *foreign, tw_table *declarations);

// glslang splits an array of varyings into its elements. This gives where the index starts in the
// name of such a variable, or NULL for any other.
const char *tw_split_element_index(const tw_spirv *module, uint32_t variable);

#endif
