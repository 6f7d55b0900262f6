// Copies one variant of a member into a fused module, as a function whose inputs and outputs
// are private variables.
#ifndef TW_VARIANTS_SPIRV_FUSE_IMPORT_H
#define TW_VARIANTS_SPIRV_FUSE_IMPORT_H

#include "graph/fusion.h"
#include "variants/spirv/emit.h"

// A private variable; its id is 0 where there is none.
typedef struct tw_private {
    uint32_t id, type, rows;
    uint32_t array_type, element; // of an output that is one element of the variable; else zeros
} tw_private;

typedef struct tw_imported_stage {
    uint32_t function;
    tw_private uv, frag_coord, view_index, invocation;
    tw_private frag_depth, outputs[TW_MAX_COLOR_ATTACHMENTS];
    tw_private discarded; // a bool, set in place of discarding
} tw_imported_stage;

typedef struct tw_imported_member {
    // For each variant that it may run. Variants with the same code have the same stage.
    TW_LIST(const tw_imported_stage *) variants;
    // Its outputs as it leaves them, and as later members fetch them.
    tw_private colors[TW_MAX_COLOR_ATTACHMENTS], texels[TW_MAX_COLOR_ATTACHMENTS];
} tw_imported_member;

// The variable of one of the fused pass's images.
typedef struct tw_imported_image {
    uint32_t binding, type, id;
    bool is_relaxed;
} tw_imported_image;

// A fused module as it grows. The emitter has no module of its own.
typedef struct tw_fused_module {
    tw_emitter e;
    const tw_fusion_recipe *recipe;
    tw_imported_member *members;
    TW_LIST(tw_imported_image) images;
    tw_words extensions, sources, names;
    tw_indices modes;  // the last member's execution modes
    uint32_t rows;     // the variable of its block
    tw_private extent; // of the outputs, as an ivec2
} tw_fused_module;

// `rows` is that of the type.
tw_private tw_add_private(tw_emitter *e, uint32_t type, uint32_t rows);

// Members go in their order. `module` has one function. Gives NULL, or what is wrong.
const char *tw_import_stage(tw_fused_module *fused, uint32_t member, const tw_spirv *module,
                            tw_imported_stage *made);

#endif
