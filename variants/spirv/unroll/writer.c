#include "variants/spirv/unroll/writer.h"

// A declaration's words, less its result.
static tw_hash key_of(SpvOp opcode, uint32_t type, const uint32_t *operands, uint32_t count) {
    tw_hash key = {opcode, type};
    for (uint32_t i = 0; i < count; i++)
        tw_mix_number(&key, operands[i]);
    return key;
}

static void remember(tw_body_writer *writer, tw_hash key, uint32_t id) {
    tw_table_add(writer->arena, &writer->declared, key, tw_copy(writer->arena, &id, sizeof id));
}

tw_body_writer tw_start_body(tw_arena *arena, const tw_flow *flow) {
    const tw_spirv *module = flow->module;
    tw_body_writer writer = {.arena = arena,
                             .flow = flow,
                             .bound = module->bound,
                             .decorations = TW_NEW(arena, tw_indices, module->bound)};
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        uint32_t skipped = at->type ? 3 : 2;
        if (at->opcode == SpvOpDecorate)
            *TW_PUSH(arena, &writer.decorations[at->words[1]]) = i;
        else if (at->result)
            remember(&writer,
                     key_of(at->opcode, at->type, at->words + skipped, at->count - skipped),
                     at->result);
    }
    return writer;
}

uint32_t tw_new_id(tw_body_writer *writer) {
    return writer->bound++;
}

static void append_word(tw_body_writer *writer, tw_words *section, uint32_t word) {
    tw_words_append(writer->arena, section, &word, 1);
}

void tw_emit(tw_body_writer *writer, SpvOp opcode, const uint32_t *operands, uint32_t count) {
    append_word(writer, &writer->code, tw_spirv_first_word(opcode, count + 1));
    tw_words_append(writer->arena, &writer->code, operands, count);
}

// `type` is 0 in the declaration of a type.
static uint32_t declare(tw_body_writer *writer, SpvOp opcode, uint32_t type,
                        const uint32_t *operands, uint32_t count) {
    tw_hash key = key_of(opcode, type, operands, count);
    const uint32_t *known = tw_table_find(&writer->declared, key);
    if (known)
        return *known;
    uint32_t id = tw_new_id(writer);
    remember(writer, key, id);
    append_word(writer, &writer->declarations, tw_spirv_first_word(opcode, count + (type ? 3 : 2)));
    if (type)
        append_word(writer, &writer->declarations, type);
    append_word(writer, &writer->declarations, id);
    for (uint32_t i = 0; i < count; i++)
        append_word(writer, &writer->declarations, operands[i]);
    return id;
}

uint32_t tw_boolean_type(tw_body_writer *writer) {
    return declare(writer, SpvOpTypeBool, 0, NULL, 0);
}

uint32_t tw_integer_type(tw_body_writer *writer) {
    return declare(writer, SpvOpTypeInt, 0, (const uint32_t[]){32, 1}, 2);
}

uint32_t tw_true_constant(tw_body_writer *writer) {
    return declare(writer, SpvOpConstantTrue, tw_boolean_type(writer), NULL, 0);
}

uint32_t tw_integer_constant(tw_body_writer *writer, uint32_t type, int64_t value) {
    return declare(writer, SpvOpConstant, type, (const uint32_t[]){(uint32_t)value}, 1);
}

uint32_t tw_new_variable(tw_body_writer *writer, uint32_t type) {
    uint32_t pointer =
        declare(writer, SpvOpTypePointer, 0, (const uint32_t[]){SpvStorageClassFunction, type}, 2);
    uint32_t id = tw_new_id(writer);
    const uint32_t words[] = {tw_spirv_first_word(SpvOpVariable, 4), pointer, id,
                              SpvStorageClassFunction};
    tw_words_append(writer->arena, &writer->variables, words, TW_COUNT(words));
    return id;
}

static void copy_decorations(tw_body_writer *writer, uint32_t from, uint32_t to, bool all) {
    const tw_indices *list = &writer->decorations[from];
    for (uint32_t i = 0; i < list->count; i++) {
        const tw_instruction *at = &writer->flow->module->instructions.items[list->items[i]];
        if (all || at->words[2] == SpvDecorationRelaxedPrecision)
            tw_words_append(writer->arena, &writer->annotations, at->words, at->count)[1] = to;
    }
}

void tw_copy_decorations(tw_body_writer *writer, uint32_t from, uint32_t to) {
    copy_decorations(writer, from, to, true);
}

void tw_copy_precision(tw_body_writer *writer, uint32_t from, uint32_t to) {
    copy_decorations(writer, from, to, false);
}

static void append_section(tw_body_writer *writer, tw_words *module, tw_words section) {
    if (section.count)
        tw_words_append(writer->arena, module, section.items, section.count);
}

// Of the old body, only the variables keep their ids.
static bool annotates_old_body(const tw_flow *flow, const tw_instruction *at) {
    return tw_spirv_is_annotation(at->opcode) && flow->block_of[at->words[1]] != TW_NONE &&
           tw_spirv_definition(flow->module, at->words[1])->opcode != SpvOpVariable;
}

tw_words tw_finish_body(tw_body_writer *writer) {
    const tw_flow *flow = writer->flow;
    const tw_spirv *module = flow->module;
    const tw_instruction *entry = flow->blocks.items[0].label;
    tw_words out = {0};
    tw_words_append(writer->arena, &out, module->header,
                    TW_SPIRV_HEADER_WORDS)[TW_SPIRV_BOUND_WORD] = writer->bound;
    bool annotated = false;
    for (uint32_t i = 0; i < module->instructions.count; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (!annotated && at->opcode >= SpvOpTypeVoid && at->opcode <= SpvOpTypeForwardPointer) {
            append_section(writer, &out, writer->annotations);
            annotated = true;
        }
        if (i == module->first_function)
            append_section(writer, &out, writer->declarations);
        if (at == flow->function_end) {
            append_section(writer, &out, writer->variables);
            append_section(writer, &out, writer->code);
        }
        bool is_replaced = at > entry && at < flow->function_end && at->opcode != SpvOpVariable;
        if (!is_replaced && !annotates_old_body(flow, at))
            tw_words_append(writer->arena, &out, at->words, at->count);
    }
    return out;
}
