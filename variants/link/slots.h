// Bindings and locations for declarations that leave them out, the same in every variant.
#ifndef TW_VARIANTS_LINK_SLOTS_H
#define TW_VARIANTS_LINK_SLOTS_H

#include "graph/stage.h"
#include "variants/spirv/reflection.h"

// Those of one shader in one pass.
typedef struct tw_slots {
    const struct tw_shader_slots *shared; // with the shader's other passes
    tw_table color_outputs; // they are the pass's attachments, so each pass numbers its own
} tw_slots;

// A shader in one pass.
typedef struct tw_slot_user {
    tw_slots *slots; // gets the result
    VkShaderStageFlags stages;
    TW_LIST(const tw_reflection *) reflections[TW_STAGE_COUNT]; // of its variants; they may repeat
} tw_slot_user;

// The users are all for one shader.
void tw_assign_slots(tw_arena *arena, const tw_slot_user *users, uint32_t count);

// The slot of an `automatic` global of one of a user's `stages`.
uint32_t tw_assigned_slot(const tw_slots *slots, VkShaderStageFlags stages, tw_stage stage,
                          const tw_global *global);

#endif
