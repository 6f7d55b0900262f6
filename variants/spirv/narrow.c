// Before maintenance4, Vulkan wants an output to have no more components than its input, and GLSL
// ES always does. So a wider one becomes private, and `main` ends by copying it to one that fits.
// The same frees the colour of an output that is kept for its alpha.
#include "variants/spirv/rewrite.h"

typedef struct narrower {
    tw_arena *arena;
    const tw_spirv *module;
    const tw_instruction *wide; // the variable
    uint32_t rows;
    uint32_t type, variable; // the narrow ones
    tw_words out;
} narrower;

static uint32_t new_id(narrower *narrow) {
    return narrow->out.items[TW_SPIRV_BOUND_WORD]++;
}

// `words` starts with the bare opcode.
static void emit(narrower *narrow, const uint32_t *words, uint32_t count) {
    *tw_words_append(narrow->arena, &narrow->out, words, count) =
        tw_spirv_first_word((SpvOp)words[0], count);
}

// A type with two operands: the module's own, or a new one.
static uint32_t type_of(narrower *narrow, SpvOp opcode, uint32_t first, uint32_t second) {
    uint32_t id = tw_spirv_find_type(narrow->module, opcode, first, second);
    if (!id) {
        id = new_id(narrow);
        emit(narrow, (uint32_t[]){opcode, id, first, second}, 4);
    }
    return id;
}

static void declare(narrower *narrow) {
    uint32_t scalar = tw_spirv_pointee(narrow->module, narrow->wide)->words[2];
    narrow->type =
        narrow->rows > 1 ? type_of(narrow, SpvOpTypeVector, scalar, narrow->rows) : scalar;
    uint32_t pointer = type_of(narrow, SpvOpTypePointer, SpvStorageClassOutput, narrow->type);
    emit(narrow, (uint32_t[]){SpvOpVariable, pointer, narrow->variable, SpvStorageClassOutput}, 4);
}

static void copy_out(narrower *narrow) {
    uint32_t whole = new_id(narrow), part = new_id(narrow);
    uint32_t wide_type = tw_spirv_pointee(narrow->module, narrow->wide)->result;
    emit(narrow, (uint32_t[]){SpvOpLoad, wide_type, whole, narrow->wide->result}, 4);
    if (narrow->rows == TW_ALPHA_ONLY)
        emit(narrow, (uint32_t[]){SpvOpVectorShuffle, narrow->type, part, whole, whole, 3, 3, 3, 3},
             9);
    else if (narrow->rows > 1)
        emit(narrow, (uint32_t[]){SpvOpVectorShuffle, narrow->type, part, whole, whole, 0, 1, 2},
             5 + narrow->rows);
    else
        emit(narrow, (uint32_t[]){SpvOpCompositeExtract, narrow->type, part, whole, 0}, 5);
    emit(narrow, (uint32_t[]){SpvOpStore, narrow->variable, part}, 3);
}

static void add_narrow_output(narrower *narrow) {
    const tw_spirv *module = narrow->module;
    uint32_t entry = 0, function = 0;
    for (uint32_t i = 0; i < module->instructions.count; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (i == module->first_function)
            declare(narrow);
        if (at->opcode == SpvOpFunction)
            function = at->result;
        if (at->opcode == SpvOpReturn && function == entry)
            copy_out(narrow);
        uint32_t *words = tw_words_append(narrow->arena, &narrow->out, at->words, at->count);
        if (at->opcode == SpvOpEntryPoint) {
            entry = at->words[2];
            words[0] = tw_spirv_first_word(SpvOpEntryPoint, at->count + 1);
            tw_words_append(narrow->arena, &narrow->out, &narrow->variable, 1);
        } else if (tw_spirv_is_annotation(at->opcode) && at->words[1] == narrow->wide->result) {
            tw_words_append(narrow->arena, &narrow->out, at->words, at->count)[1] =
                narrow->variable;
        }
    }
}

tw_words tw_narrow_output(tw_arena *arena, const tw_spirv *module, uint32_t id, uint32_t rows) {
    narrower narrow = {arena, module, tw_spirv_definition(module, id), rows};
    tw_words unchanged = {(uint32_t *)module->header, module->word_count};
    if (tw_spirv_pointee(module, narrow.wide)->opcode != SpvOpTypeVector)
        return unchanged;
    tw_words_append(arena, &narrow.out, module->header, TW_SPIRV_HEADER_WORDS);
    narrow.variable = new_id(&narrow);
    add_narrow_output(&narrow);
    tw_edit take_out = {.slot = TW_NONE};
    while (module->globals.items[take_out.ordinal] != id)
        take_out.ordinal++;
    tw_spirv both;
    return tw_spirv_parse(arena, narrow.out, &both) ? tw_apply_edits(arena, &both, &take_out, 1)
                                                    : unchanged;
}
