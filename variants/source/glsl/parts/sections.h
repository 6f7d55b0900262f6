// A long function whose code varies, cut between its statements into sections that variants share.
#ifndef TW_VARIANTS_SOURCE_GLSL_PARTS_SECTIONS_H
#define TW_VARIANTS_SOURCE_GLSL_PARTS_SECTIONS_H

#include "support/text.h"
#include "variants/source/glsl/parts/items.h"

typedef struct tw_section {
    uint32_t first, end;             // lexemes
    uint32_t first_local, end_local; // those that it declares
    tw_indices taken;                // the earlier locals that it needs, the last first
    tw_indices needs;                // as an item's
    tw_hash key;
    bool is_last;
    const struct tw_local *locals; // of the whole function
} tw_section;
typedef TW_LIST(tw_section) tw_sections;

// None if the function is best left whole. `choices` are as tw_preprocess_quickly gives them.
tw_sections tw_cut_function(tw_source_items *items, uint32_t function, tw_indices choices);

// Its statements, with what variants/spirv/assemble.h asks for before and after them.
void tw_put_section(tw_text *text, const tw_source_items *items, const tw_section *section);

#endif
