// Writing a module's functions anew, with whatever declarations they come to need.
#ifndef TW_VARIANTS_SPIRV_EMIT_H
#define TW_VARIANTS_SPIRV_EMIT_H

#include "variants/spirv/module.h"

typedef struct tw_emitter {
    tw_arena *arena;
    const tw_spirv *module;
    uint32_t bound;
    bool *dropped;                      // by instruction: what to leave out before the functions
    tw_indices capabilities, interface; // to add
    tw_words annotations, declarations; // to add
    tw_words code;                      // all the functions
    uint32_t glsl;
} tw_emitter;

tw_emitter tw_start_emitter(tw_arena *arena, const tw_spirv *module);
tw_words tw_emitted_module(const tw_emitter *e);

// An instruction, as a bare opcode and the words after it, and their count.
#define TW_WORDS(...) \
    (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)

void tw_emit_words(tw_emitter *e, tw_words *to, const uint32_t *words, uint32_t count);

// Adds to the code an instruction whose third word is left for its result, and gives that.
uint32_t tw_emit_value(tw_emitter *e, uint32_t *words, uint32_t count);
#define TW_OP(e, opcode, type, ...) tw_emit_value(e, TW_WORDS(opcode, type, 0, __VA_ARGS__))

// The id of a type or a constant, which is added if it is new. Word `place` is for that id.
uint32_t tw_emit_declaration(tw_emitter *e, uint32_t place, uint32_t *words, uint32_t count);

// Each is its scalar type with one row.
uint32_t tw_vector_type(tw_emitter *e, uint32_t scalar, uint32_t rows);
uint32_t tw_float_type(tw_emitter *e, uint32_t rows);
uint32_t tw_int_type(tw_emitter *e, uint32_t rows);

uint32_t tw_pointer_type(tw_emitter *e, SpvStorageClass storage, uint32_t type);
uint32_t tw_word_constant(tw_emitter *e, uint32_t type, uint32_t bits);
uint32_t tw_float_constant(tw_emitter *e, float value);

// The id of GLSL.std.450.
uint32_t tw_glsl_functions(tw_emitter *e);

void tw_need_capability(tw_emitter *e, SpvCapability capability);

#endif
