// A module on its way through SPIRV-Cross.
#ifndef TW_VARIANTS_TRANSLATE_TRANSLATOR_H
#define TW_VARIANTS_TRANSLATE_TRANSLATOR_H

#include "variants/translate/translate.h"

typedef struct tw_translator {
    tw_arena *arena;
    tw_language language;
    const tw_translation *known;
    tw_spirv module;
    spvc_compiler compiler;
    bool push_constants_in_buffer;
} tw_translator;

void tw_name_globals(const tw_translator *translate);

// Sets the language's version and options, and binds resources. False if SPIRV-Cross fails.
bool tw_configure_translator(const tw_translator *translate);

// Whether a buffer or the push constants hold 16-bit values.
bool tw_stores_16_bits(const tw_spirv *module);

// The layout's entry for a variable, or NULL.
const tw_descriptor *tw_descriptor_of(const tw_translator *translate, uint32_t variable);

// Neither OpenGL nor Metal has descriptor sets. These number each kind of resource over the whole
// layout, so that no two clash and every variant agrees. False if SPIRV-Cross fails.
bool tw_bind_for_opengl(const tw_translator *translate);
bool tw_bind_for_metal(const tw_translator *translate);

// A cbuffer starts each element of an array at a multiple of 16 bytes, and push constants need not.
// The first turns them into a storage buffer, in a copy of the module's words; the second binds
// that in the register space after the layout's sets.
void tw_move_push_constants(const tw_spirv *module, uint32_t *copy);
void tw_bind_moved_push_constants(const tw_translator *translate);

// Turns 16-bit arithmetic into 32-bit in a copy of the module's words, for GLSL ES, which has no
// such type. The result repeats types, which SPIRV-Cross accepts and Vulkan does not.
void tw_widen_halves(const tw_spirv *module, uint32_t *copy);

// GLSL ES has no subgroup arithmetic either. Where a module does nothing else with subgroups, this
// gives each a single invocation, as a device may, so that a reduction is its own operand.
void tw_shrink_subgroups(const tw_spirv *module, uint32_t *copy);

#endif
