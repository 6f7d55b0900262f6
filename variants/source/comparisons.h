// The names that a shader's conditions compare with each other, once its macros are expanded.
#ifndef TW_VARIANTS_SOURCE_COMPARISONS_H
#define TW_VARIANTS_SOURCE_COMPARISONS_H

#include "graph/shader.h"
#include "variants/source/tree.h"

typedef struct tw_name_comparison {
    const char *left, *right;
    tw_location at;  // of the right side, or of the macro that brought it into the condition
    bool by_order;   // it is neither == nor !=
    bool in_defines; // a side was written in the description
} tw_name_comparison;
typedef TW_LIST(tw_name_comparison) tw_name_comparisons;

// This holds for every variant, so a macro that is defined in several ways stands for them all.
// Keywords are not expanded, nor are those of `defines` that hold one token or an option's value.
tw_name_comparisons tw_find_comparisons(tw_arena *arena, const tw_source_tree *tree,
                                        const tw_shader *shader, tw_defines defines);

#endif
