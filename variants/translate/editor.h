// Rewriting a module for SPIRV-Cross. The result may repeat types, and decorate ids that are gone,
// which SPIRV-Cross accepts and Vulkan does not.
#ifndef TW_VARIANTS_TRANSLATE_EDITOR_H
#define TW_VARIANTS_TRANSLATE_EDITOR_H

#include "variants/translate/questions.h"

// Edits gather here, and `module` stays as it was until tw_end_edits.
typedef struct tw_editor {
    tw_arena *arena;
    tw_spirv *module;
    uint32_t bound;
    tw_words *inserted;                            // by instruction: what goes before it
    bool *removed;                                 // by instruction
    tw_words annotations, declarations, functions; // each goes after the module's own
    tw_indices variables;                          // among `declarations`
    uint32_t standard_set;                         // GLSL.std.450, once it is needed
    tw_words *code;                                // where TW_EMIT and TW_VALUE write
} tw_editor;

// An instruction's words, with a bare opcode first, and their count.
#define TW_WORDS(...) \
    (const uint32_t[]){__VA_ARGS__}, (uint32_t)TW_COUNT(((const uint32_t[]){__VA_ARGS__}))

tw_editor tw_begin_edits(tw_arena *arena, tw_spirv *module);
void tw_end_edits(tw_editor *edit);

uint32_t tw_fresh_id(tw_editor *edit);

// These two say where code goes next.
void tw_insert_before(tw_editor *edit, const tw_instruction *at);
void tw_replace(tw_editor *edit, const tw_instruction *at);
void tw_remove(tw_editor *edit, const tw_instruction *at);

// Gives the address of the words written, until the next write to that list.
uint32_t *tw_put_words(tw_editor *edit, tw_words *list, const uint32_t *words, uint32_t count);
#define TW_EMIT(edit, ...) tw_put_words(edit, (edit)->code, TW_WORDS(__VA_ARGS__))
#define TW_DECORATE(edit, ...) \
    tw_put_words(edit, &(edit)->annotations, TW_WORDS(SpvOpDecorate, __VA_ARGS__))
#define TW_DECORATE_MEMBER(edit, ...) \
    tw_put_words(edit, &(edit)->annotations, TW_WORDS(SpvOpMemberDecorate, __VA_ARGS__))

// Writes an instruction with a new id for its result, and gives that.
uint32_t tw_put_value(tw_editor *edit, const uint32_t *words, uint32_t count);
#define TW_VALUE(edit, opcode, type, ...) tw_put_value(edit, TW_WORDS(opcode, type, 0, __VA_ARGS__))
uint32_t tw_construct(tw_editor *edit, uint32_t type, tw_indices parts);
uint32_t tw_call_standard(tw_editor *edit, uint32_t type, uint32_t function, uint32_t operand);

// Writes a copy of an instruction, for the caller to change.
uint32_t *tw_put_copy(tw_editor *edit, const tw_instruction *at);

// Starts a new function, where code goes next. Each parameter has the type of its argument.
uint32_t tw_begin_function(tw_editor *edit, uint32_t type, tw_indices arguments,
                           tw_indices parameters);
void tw_put_call(tw_editor *edit, uint32_t type, uint32_t result, uint32_t function,
                 tw_indices arguments);

// Ends the code that replaces an instruction, by giving its result.
void tw_give_result(tw_editor *edit, const tw_instruction *at, uint32_t value);

// A type or a constant with these words: one that exists, or a new one. The result's word is 0.
uint32_t tw_find_or_declare(tw_editor *edit, const uint32_t *words, uint32_t count);
#define TW_TYPE(edit, opcode, ...) tw_find_or_declare(edit, TW_WORDS(opcode, 0, __VA_ARGS__))
#define TW_CONSTANT(edit, opcode, type, ...) \
    tw_find_or_declare(edit, TW_WORDS(opcode, type, 0, __VA_ARGS__))
uint32_t tw_bool_type(tw_editor *edit);
uint32_t tw_uint_type(tw_editor *edit);
uint32_t tw_bool_constant(tw_editor *edit, bool value);
uint32_t tw_uint_constant(tw_editor *edit, uint32_t value);

// An array type of its own with a stride. A length of 0 is a run-time one.
uint32_t tw_strided_array(tw_editor *edit, uint32_t element, uint32_t length, uint32_t stride);

uint32_t tw_add_variable(tw_editor *edit, uint32_t type, SpvStorageClass storage, const char *name);

// Gives a global variable another type or storage class, and keeps its id. `initial` may be 0.
void tw_redeclare(tw_editor *edit, const tw_instruction *variable, uint32_t type,
                  SpvStorageClass storage, uint32_t initial);

// Removes a decoration of an id and its members. SpvDecorationMax stands for all of them.
void tw_undecorate(tw_editor *edit, uint32_t target, SpvDecoration decoration);

// `member` is TW_NONE for the id itself. The last name that is given counts.
void tw_set_name(tw_editor *edit, uint32_t target, uint32_t member, const char *name);

// Removes each pointer, image and sampler in a function that no other instruction uses.
void tw_remove_unused_handles(tw_arena *arena, tw_spirv *module);

#endif
