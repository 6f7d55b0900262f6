// Walking and writing SPIR-V.
#ifndef TW_VARIANTS_SPIRV_MODULE_H
#define TW_VARIANTS_SPIRV_MODULE_H

#include "support/arena.h"
#include "variants/model/code.h"
#include "variants/spirv/grammar.h"

#define TW_SPIRV_HEADER_WORDS 5
#define TW_SPIRV_VERSION_WORD 1
#define TW_SPIRV_BOUND_WORD 3

typedef struct tw_instruction {
    SpvOp opcode;
    uint32_t count; // of words, the opcode's included
    const uint32_t *words;
    const bool *is_id;     // for each word; the result's counts
    uint32_t type, result; // 0 where it has none
} tw_instruction;

// A view of a module's words, which must outlive it.
typedef struct tw_spirv {
    const uint32_t *header;
    uint32_t word_count;
    uint32_t bound;
    TW_LIST(tw_instruction) instructions;
    uint32_t first_function; // the index of the first OpFunction
    uint32_t *definitions;   // by id: an instruction's index, or TW_NONE
    tw_indices globals;      // the ids of the variables outside functions, in order
    bool is_known;           // grammar.h has every one of its instructions
} tw_spirv;

// A place in the source, as a module with line information gives it.
typedef struct tw_code_place {
    const char *file; // NULL if it is not known
    uint32_t line;
    const char *word; // what to point at in that line
} tw_code_place;

// False if the words aren't SPIR-V.
bool tw_spirv_parse(tw_arena *arena, tw_words words, tw_spirv *module);

// Where an instruction comes from. The file's name points into the module.
tw_code_place tw_line_of(const tw_spirv *module, const tw_instruction *instruction);

// The instruction whose result is `id`, or NULL.
const tw_instruction *tw_spirv_definition(const tw_spirv *module, uint32_t id);

// The id of the type with these two operands, such as a pointer or a vector; or 0.
uint32_t tw_spirv_find_type(const tw_spirv *module, SpvOp opcode, uint32_t first, uint32_t second);

// The type that a variable, or any other pointer, points to.
const tw_instruction *tw_spirv_pointee(const tw_spirv *module, const tw_instruction *pointer);

// The operands of a decoration, or NULL where there is no such decoration.
const uint32_t *tw_spirv_decoration(const tw_spirv *module, uint32_t target,
                                    SpvDecoration decoration);
const uint32_t *tw_spirv_member_decoration(const tw_spirv *module, uint32_t type, uint32_t member,
                                           SpvDecoration decoration);

// Whether anything but a member has this decoration.
bool tw_spirv_has_decoration(const tw_spirv *module, SpvDecoration decoration);

// The variable or constant that is this built-in, or NULL.
const tw_instruction *tw_spirv_builtin(const tw_spirv *module, SpvBuiltIn builtin);

// The value of a 32-bit integer or a boolean, with specialization constants at their defaults.
// False if it is no constant, or is worked out by way of another type.
bool tw_spirv_evaluate(const tw_spirv *module, uint32_t id, uint32_t *value);

// An array type's length, with specialization constants at their defaults.
uint32_t tw_spirv_array_length(const tw_spirv *module, const tw_instruction *array);

// How many locations an input or an output of this type takes.
uint32_t tw_spirv_locations(const tw_spirv *module, uint32_t type);

// The name of an id, or of its member unless that is TW_NONE; "" if it has none.
const char *tw_spirv_name(const tw_spirv *module, uint32_t id, uint32_t member);

// Whether some function takes an image or a sampler.
bool tw_spirv_passes_resources(const tw_spirv *module);

// Whether each block has a type and a name of its own, as in GLSL. In HLSL, buffers share them.
bool tw_spirv_names_blocks(const tw_spirv *module);

bool tw_spirv_is_atomic(SpvOp opcode);

// Names, lines and source text.
bool tw_spirv_is_debug(SpvOp opcode);

// A decoration or a name, whose first operand is its target.
bool tw_spirv_is_annotation(SpvOp opcode);

// Appends words, and gives their address until the next append.
uint32_t *tw_words_append(tw_arena *arena, tw_words *list, const uint32_t *words, uint32_t count);

// The same, leaving them for the caller to fill.
uint32_t *tw_words_extend(tw_arena *arena, tw_words *list, uint32_t count);

// An instruction's first word.
uint32_t tw_spirv_first_word(SpvOp opcode, uint32_t word_count);

#endif
