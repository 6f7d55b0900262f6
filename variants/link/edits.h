// What linking changes in each stage's module.
#ifndef TW_VARIANTS_LINK_EDITS_H
#define TW_VARIANTS_LINK_EDITS_H

#include "variants/link/linkage.h"
#include "variants/spirv/rewrite.h"

// It needs the module of the next stage. With `debug`, no optimiser will run.
tw_edits tw_link_stage(tw_arena *arena, const tw_linkage *linkage, tw_stage stage, bool debug);

// Whether a fragment output reaches the module.
bool tw_keeps_output(const tw_linkage *linkage, const tw_global *output);

// Whether the fragment stage writes the alpha that alpha-to-coverage reads.
bool tw_writes_alpha(const tw_linkage *linkage);

#endif
