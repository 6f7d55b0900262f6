#include "variants/spirv/emit.h"

#include <string.h>

#define GLSL_NAME "GLSL.std.450"

tw_emitter tw_start_emitter(tw_arena *arena, const tw_spirv *module) {
    tw_emitter e = {arena, module, module->bound, TW_NEW(arena, bool, module->first_function)};
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (at->opcode == SpvOpExtInstImport && !strcmp((const char *)&at->words[2], GLSL_NAME))
            e.glsl = at->result;
    }
    return e;
}

static void put(tw_arena *arena, tw_words *to, const uint32_t *words, uint32_t count) {
    *tw_words_append(arena, to, words, count) = tw_spirv_first_word((SpvOp)words[0], count);
}

void tw_emit_words(tw_emitter *e, tw_words *to, const uint32_t *words, uint32_t count) {
    put(e->arena, to, words, count);
}

uint32_t tw_emit_value(tw_emitter *e, uint32_t *words, uint32_t count) {
    words[2] = e->bound++;
    put(e->arena, &e->code, words, count);
    return words[2];
}

static bool declares(const uint32_t *found, const uint32_t *wanted, uint32_t count,
                     uint32_t place) {
    bool same = *found == tw_spirv_first_word((SpvOp)*wanted, count);
    for (uint32_t i = 1; same && i < count; i++)
        same = i == place || found[i] == wanted[i];
    return same;
}

uint32_t tw_emit_declaration(tw_emitter *e, uint32_t place, uint32_t *words, uint32_t count) {
    for (uint32_t i = 0; i < e->module->first_function; i++)
        if (declares(e->module->instructions.items[i].words, words, count, place))
            return e->module->instructions.items[i].words[place];
    for (uint32_t at = 0; at < e->declarations.count; at += e->declarations.items[at] >> 16)
        if (declares(&e->declarations.items[at], words, count, place))
            return e->declarations.items[at + place];
    words[place] = e->bound++;
    put(e->arena, &e->declarations, words, count);
    return words[place];
}

uint32_t tw_vector_type(tw_emitter *e, uint32_t scalar, uint32_t rows) {
    return rows > 1 ? tw_emit_declaration(e, 1, TW_WORDS(SpvOpTypeVector, 0, scalar, rows))
                    : scalar;
}

uint32_t tw_float_type(tw_emitter *e, uint32_t rows) {
    return tw_vector_type(e, tw_emit_declaration(e, 1, TW_WORDS(SpvOpTypeFloat, 0, 32)), rows);
}

uint32_t tw_int_type(tw_emitter *e, uint32_t rows) {
    return tw_vector_type(e, tw_emit_declaration(e, 1, TW_WORDS(SpvOpTypeInt, 0, 32, 1)), rows);
}

uint32_t tw_pointer_type(tw_emitter *e, SpvStorageClass storage, uint32_t type) {
    return tw_emit_declaration(e, 1, TW_WORDS(SpvOpTypePointer, 0, storage, type));
}

uint32_t tw_word_constant(tw_emitter *e, uint32_t type, uint32_t bits) {
    return tw_emit_declaration(e, 2, TW_WORDS(SpvOpConstant, type, 0, bits));
}

uint32_t tw_float_constant(tw_emitter *e, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return tw_word_constant(e, tw_float_type(e, 1), bits);
}

uint32_t tw_glsl_functions(tw_emitter *e) {
    return e->glsl = e->glsl ? e->glsl : e->bound++;
}

static bool lists(tw_indices list, uint32_t wanted) {
    for (uint32_t i = 0; i < list.count; i++)
        if (list.items[i] == wanted)
            return true;
    return false;
}

void tw_need_capability(tw_emitter *e, SpvCapability capability) {
    if (!lists(e->capabilities, capability))
        *TW_PUSH(e->arena, &e->capabilities) = capability;
}

static void put_entry_point(const tw_emitter *e, tw_words *out, const tw_instruction *at) {
    const uint32_t start = out->count;
    for (uint32_t i = 0; i < at->count; i++)
        if (i < 3 || !at->is_id[i] || !lists(e->interface, at->words[i]))
            tw_words_append(e->arena, out, &at->words[i], 1);
    TW_EACH (const uint32_t, id, e->interface)
        tw_words_append(e->arena, out, id, 1);
    out->items[start] = tw_spirv_first_word(SpvOpEntryPoint, out->count - start);
}

static void put_all(const tw_emitter *e, tw_words *out, tw_words words) {
    if (words.count)
        tw_words_append(e->arena, out, words.items, words.count);
}

tw_words tw_emitted_module(const tw_emitter *e) {
    const tw_spirv *module = e->module;
    tw_words out = {0}, annotations = e->annotations;
    tw_words_append(e->arena, &out, module->header, TW_SPIRV_HEADER_WORDS)[TW_SPIRV_BOUND_WORD] =
        e->bound;
    TW_EACH (const uint32_t, capability, e->capabilities)
        put(e->arena, &out, TW_WORDS(SpvOpCapability, *capability));
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (at->opcode == SpvOpMemoryModel && e->glsl >= module->bound) {
            uint32_t import[6] = {SpvOpExtInstImport, e->glsl};
            memcpy(&import[2], GLSL_NAME, sizeof GLSL_NAME);
            put(e->arena, &out, import, TW_COUNT(import));
        }
        if (at->opcode >= SpvOpTypeVoid && at->opcode <= SpvOpTypeForwardPointer) {
            put_all(e, &out, annotations);
            annotations.count = 0;
        }
        if (at->opcode == SpvOpEntryPoint)
            put_entry_point(e, &out, at);
        else if (!e->dropped[i] &&
                 !(at->opcode == SpvOpCapability && lists(e->capabilities, at->words[1])))
            tw_words_append(e->arena, &out, at->words, at->count);
    }
    put_all(e, &out, e->declarations);
    put_all(e, &out, e->code);
    return out;
}
