// The #line directives in glslang's preprocessed text.
#ifndef TW_VARIANTS_SOURCE_GLSLANG_ORIGIN_H
#define TW_VARIANTS_SOURCE_GLSLANG_ORIGIN_H

#include "variants/source/tokens.h"
#include "variants/source/tree.h"

// Where the text that a lexer has reached came from. It starts in the tree's first file.
typedef struct tw_origin {
    const tw_source_tree *tree;
    const tw_file *file;  // NULL in <tw/pass.glsl>
    uint32_t line_offset; // from a line of the text to a line of `file`
} tw_origin;

// Reads the rest of a directive, and moves the origin if it is a #line.
void tw_follow_directive(tw_lexer *lexer, tw_origin *origin);

// A hash that ignores layout, and which file each part came from.
tw_hash tw_hash_preprocessed(const char *preprocessed);

#endif
