// What each stage hands to the next that its shader has. Modules are finished from the last stage
// to the first, because what one still reads after optimisation decides what the one before writes.
#ifndef TW_VARIANTS_LINK_VARYINGS_H
#define TW_VARIANTS_LINK_VARYINGS_H

#include "variants/link/linkage.h"
#include "variants/model/options.h"

// Which of a stage's blocks of varyings go through tw_split_varyings.
typedef struct tw_varying_split {
    bool inputs, outputs;
} tw_varying_split;

// `own` has the stages that the shader has files for. Where the other side is not among them, a
// stage keeps its blocks, to match one that we never see.
tw_varying_split tw_choose_split(tw_stage stage, VkShaderStageFlags own);

// Whether an output must stay. It needs the next stage's module, as does tw_narrower_rows.
bool tw_keeps_varying(const tw_linkage *linkage, tw_stage writer, const tw_global *output);

// The components of the input that an output goes to, where they are fewer; else 0.
uint32_t tw_narrower_rows(const tw_linkage *linkage, tw_stage writer, const tw_global *output);

// The inputs of a stage that has its module, against the outputs of the one before, which has none
// yet. Gives the first fault, or NULL.
const tw_link_failure *tw_check_varyings(const tw_build_context *context,
                                         const tw_linkage *linkage);

#endif
