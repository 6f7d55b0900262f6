// Whether each invocation of a compute stage works on its own texel, apart from all the others.
#ifndef TW_VARIANTS_SPIRV_FUSE_INVOCATIONS_H
#define TW_VARIANTS_SPIRV_FUSE_INVOCATIONS_H

#include "variants/spirv/module.h"

#define TW_MOST_SURVEYED_GLOBALS 64

typedef enum tw_invocation_fault {
    TW_INVOCATIONS_APART,
    TW_INVOCATIONS_UNFOLLOWED,
    TW_INVOCATIONS_WAIT,  // at a barrier
    TW_INVOCATIONS_USE_Z, // of gl_GlobalInvocationID
} tw_invocation_fault;

typedef struct tw_invocation_survey {
    // Bit i: the module's global variable i is used for more than its size and the texel at
    // gl_GlobalInvocationID.xy.
    uint64_t strays;
    uint64_t fault; // a tw_invocation_fault; this wide so that the cache gets no padding
} tw_invocation_survey;

tw_invocation_survey tw_survey_invocations(tw_arena *arena, tw_words words);

#endif
