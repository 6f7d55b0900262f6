// GLSL ES lacks much that Vulkan has. These passes rewrite a module with what it does have, or
// refuse. They are listed in the order that they run.
#ifndef TW_VARIANTS_TRANSLATE_ES_H
#define TW_VARIANTS_TRANSLATE_ES_H

#include "support/text.h"
#include "variants/translate/translator.h"

#include <GLSL.std.450.h>

// Names what cannot be had in any way, in the words of the shader's author.
void tw_refuse_for_es(tw_translator *translate);

// Built-in variables become constants or plain uniforms.
void tw_lower_builtins(tw_translator *translate);

// Gives each subgroup a single invocation, as a device may.
void tw_shrink_subgroups(tw_translator *translate);

// A 1D image becomes a 2D one of one row.
void tw_give_images_rows(tw_translator *translate);

// Declares a combined sampler for each pair of an image and a sampler that is used.
void tw_combine_samplers(tw_translator *translate);

// Where an array of resources may not be indexed as it is, chooses among its elements in code.
void tw_branch_on_indices(tw_translator *translate);

// Queries, derivatives, `demote` and printing.
void tw_lower_operations(tw_translator *translate);

// Gives storage images the formats and access that GLSL ES allows.
void tw_qualify_images(tw_translator *translate);

// Keeps every member of a block at its offset.
void tw_lay_out_blocks(tw_translator *translate);

// Turns 8-bit and 16-bit types into 32-bit ones. Integers still wrap as they did.
void tw_widen_types(tw_translator *translate);

// Leaves inputs and outputs that GLSL ES can declare, and that match the other stage's.
void tw_match_interfaces(tw_translator *first);

// Gives each resource its slot, and leaves no name that the stages declare differently.
void tw_bind_uniforms(tw_translator *first);

// For tw_lay_out_blocks: declares a block as an array of words, and packs and unpacks in code.
void tw_lower_to_words(tw_translator *translate, uint32_t variable);

// A value's bits, as a uint; and a value of a scalar type from the low bits of one. Both work
// before and after tw_widen_types.
uint32_t tw_to_bits(tw_editor *edit, const tw_instruction *scalar, uint32_t value);
uint32_t tw_from_bits(tw_editor *edit, const tw_instruction *scalar, uint32_t bits);

#endif
