// The stages of one variant, taken together. A linkage is a view, and cheap to make.
#ifndef TW_VARIANTS_LINK_LINKAGE_H
#define TW_VARIANTS_LINK_LINKAGE_H

#include "graph/frame.h"
#include "graph/interface.h"
#include "variants/link/slots.h"
#include "variants/model/failure.h"

typedef struct tw_linkage {
    const tw_pass *pass;                // NULL for a shader that is built alone
    const tw_pass_interface *interface; // NULL without a pass
    const tw_slots *slots;
    VkShaderStageFlags stages;
    VkShaderStageFlags built_in; // those of them that the shader has no file for
    const tw_reflection *reflections[TW_STAGE_COUNT]; // NULL for a stage that it lacks
    // By a global variable's ordinal: it is still in the module. NULL until that is finished.
    const bool *live[TW_STAGE_COUNT];
    bool keeps_alpha; // for alpha-to-coverage, though the pass has no colour attachment
} tw_linkage;

// What is wrong with a global of a stage. Finding that in the source is left to the caller.
typedef struct tw_link_failure {
    tw_failure failure; // without a location
    tw_stage stage;
    const tw_global *global; // NULL for the stage as a whole
    bool at_atomic;          // the fault is an atomic operation on it, and not its declaration
} tw_link_failure;

// Takes a row of messages.h.
tw_link_failure *tw_link_fail(tw_arena *arena, tw_stage stage, const tw_global *global,
                              const char *hint, tw_severity severity, const char *id,
                              const char *format, ...) TW_PRINTF(7, 8);

// The binding or location of something that a stage declares.
uint32_t tw_slot_of(const tw_linkage *linkage, tw_stage stage, const tw_global *global);

// Whether a descriptor is in the pass's own set.
bool tw_is_in_pass_set(const tw_linkage *linkage, const tw_global *global);

// Whether a global of this kind is still in a stage's module.
bool tw_is_live(const tw_linkage *linkage, tw_stage stage, const tw_global *global,
                tw_global_kind kind);

// As GLSL spells it, for messages.
const char *tw_type_name(tw_arena *arena, tw_scalar scalar, uint32_t rows);

#endif
