// What <tw/pass.glsl> and <tw/pass.hlsl> have in common. TW_READ(name) reaches them as
// TW_READ_name: see file.c.
#ifndef TW_VARIANTS_SOURCE_PASS_HEADER_H
#define TW_VARIANTS_SOURCE_PASS_HEADER_H

#include "support/text.h"
#include "variants/source/input.h"

typedef struct tw_pass_header {
    tw_arena *arena;
    const tw_stage_input *input;
    const tw_pass_interface *interface;
    tw_text text;
    tw_table defined; // the macros written so far
} tw_pass_header;

typedef struct tw_pass_dialect {
    void (*declare)(tw_pass_header *out, const tw_binding *binding);
    // What starts a block that the pass lacks. It has the compiler name the macro between the two
    // texts, in place of a bare syntax error.
    const char *before_missing, *after_missing;
} tw_pass_dialect;

// It declares only what the stage mentions, so that passes which differ in the rest share their
// work. `interface` may be NULL.
const char *tw_generate_pass_header(tw_arena *arena, const tw_stage_input *input,
                                    const tw_pass_interface *interface,
                                    const tw_pass_dialect *dialect, const char *first_lines);

// Defines MACRO_name, unless it has been. Without a value it gives back its argument.
void tw_define_pass_macro(tw_pass_header *out, const char *macro, const char *name,
                          const char *value);

// As in "2DArray", which both languages put in an image's type.
const char *tw_image_shape(const tw_binding *binding);

// Whether TW_READ has a pixel to read in this stage.
static inline bool tw_stage_has_pixel(tw_stage stage) {
    return stage == TW_FRAGMENT || stage == TW_COMPUTE;
}

#endif
