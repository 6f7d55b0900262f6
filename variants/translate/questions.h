// Questions about a module.
#ifndef TW_VARIANTS_TRANSLATE_QUESTIONS_H
#define TW_VARIANTS_TRANSLATE_QUESTIONS_H

#include "variants/spirv/module.h"

#define TW_EACH_INSTRUCTION(at, module) /* NOLINTBEGIN(*-macro-parentheses) */ \
    for (const tw_instruction *at = (module)->instructions.items;              \
         at < (module)->instructions.items + (module)->instructions.count;     \
         at++) /* NOLINTEND(*-macro-parentheses) */

const char *tw_given_name(const tw_spirv *module, uint32_t target, uint32_t member); // or ""
const tw_instruction *tw_entry_point(const tw_spirv *module);
const tw_instruction *tw_entry_function(const tw_spirv *module);
const tw_instruction *tw_type_of(const tw_spirv *module, uint32_t value);
const tw_instruction *tw_global_variable(const tw_spirv *module, uint32_t index);

// The first instruction of the entry point that is no declaration.
const tw_instruction *tw_first_statement(const tw_spirv *module);
bool tw_is_last_statement(const tw_spirv *module, const tw_instruction *at); // a return from it

bool tw_has_capability(const tw_spirv *module, SpvCapability capability);
bool tw_is_chain(const tw_instruction *at);

// A decoration's operand, or `otherwise`.
uint32_t tw_decoration_or(const tw_spirv *module, uint32_t target, SpvDecoration decoration,
                          uint32_t otherwise);

// What a variable holds, or holds an array of.
const tw_instruction *tw_held_type(const tw_spirv *module, const tw_instruction *variable);

// A variable's elements: 1 if it is no array, and 0 if it has no length.
uint32_t tw_held_count(const tw_spirv *module, const tw_instruction *variable);

// A scalar type, or that of a vector's components.
const tw_instruction *tw_scalar_type(const tw_spirv *module, const tw_instruction *type);

bool tw_is_storage_buffer(const tw_spirv *module, const tw_instruction *variable);
bool tw_is_storage_image(const tw_instruction *type);

// The pointer, image or sampler that this one is made from; else NULL.
const tw_instruction *tw_derived_from(const tw_spirv *module, const tw_instruction *at);

// The variable that a pointer, image or sampler comes from; else NULL.
const tw_instruction *tw_root_variable(const tw_spirv *module, uint32_t id);

// The id of the first index on the way from that variable; else 0.
uint32_t tw_first_index(const tw_spirv *module, uint32_t id);

// Whether nonuniformEXT marks anything on that way.
bool tw_is_non_uniform(const tw_spirv *module, uint32_t id);

#endif
