// Which variants of a shader a pass gets: what the rules, the pass and the usage file leave.
#ifndef TW_VARIANTS_SELECT_SELECT_H
#define TW_VARIANTS_SELECT_SELECT_H

#include "graph/frame.h"
#include "support/hash.h"
#include "variants/model/options.h"
#include "variants/select/solve.h"

typedef struct tw_selection {
    const tw_frame *frame;
    const tw_shader *shader;
    const tw_pass *pass; // or NULL
    tw_hash key;
    bool failed;
    tw_rows variants;
    uint32_t *fixed;                 // by keyword: the value that the pass imposes, or TW_NONE
    const tw_expression *pass_keeps; // what the pass and its draw allow, or NULL
    uint64_t after_rules;
} tw_selection;
typedef TW_LIST(const tw_selection *) tw_selections;

// Arguments with equal keys give the same selection. `pass` may be NULL.
tw_hash tw_selection_key(const tw_frame *frame, uint32_t shader, const tw_pass *pass);

// A selection with what the pass imposes, and no variants yet. It is `failed` after an error.
tw_selection *tw_start_selection(const tw_build_context *context, tw_hash key,
                                 const tw_frame *frame, uint32_t shader, const tw_pass *pass);

// Lists its variants. False after an error.
bool tw_choose_variants(const tw_build_context *context, tw_selection *selection);

// Warns of shaders in the usage file that none of the selections has.
void tw_check_used_shaders(const tw_build_context *context, tw_selections selections);

#endif
