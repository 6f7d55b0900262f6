// From Vulkan's sets and bindings to another API's slots.
#ifndef TW_VARIANTS_TRANSLATE_SLOTS_H
#define TW_VARIANTS_TRANSLATE_SLOTS_H

#include "variants/translate/translator.h"

// The kinds of slot that a descriptor takes, as bits.
typedef enum tw_slot_kind {
    TW_SLOT_UNIFORM_BUFFER = 1,
    TW_SLOT_STORAGE_BUFFER = 2,
    TW_SLOT_TEXTURE = 4,
    TW_SLOT_IMAGE = 8,
    TW_SLOT_SAMPLER = 16,
    TW_SLOT_ACCELERATION_STRUCTURE = 32,
} tw_slot_kind;

uint32_t tw_descriptor_kinds(const tw_descriptor *descriptor);
uint32_t tw_variable_kinds(const tw_spirv *module, const tw_instruction *variable);

// Adds what a module declares and the layout lacks.
void tw_complete_layout(tw_arena *arena, tw_layout *layout, const tw_spirv *module);

// The layout's entry for a variable; NULL if it is no descriptor.
const tw_descriptor *tw_descriptor_of(const tw_translator *translate, uint32_t variable);

// The first slot after those that earlier descriptors of these kinds take, or all of them if
// `wanted` is NULL. With `sparse`, a descriptor keeps its own binding wherever that is still free.
uint32_t tw_count_slots(const tw_layout *layout, const tw_descriptor *wanted, uint32_t kinds,
                        bool sparse);

// The set after the last one.
uint32_t tw_count_sets(const tw_layout *layout);

#endif
