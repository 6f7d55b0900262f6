#include "variants/spirv/module.h"

#include "variants/spirv/tools.h"
#include <string.h>

typedef struct parser {
    tw_arena *arena;
    tw_spirv *module;
    bool *is_id;
    uint32_t offset;
} parser;

static bool is_id_operand(spv_operand_type_t type) {
    return type == SPV_OPERAND_TYPE_ID || type == SPV_OPERAND_TYPE_TYPE_ID ||
           type == SPV_OPERAND_TYPE_RESULT_ID || type == SPV_OPERAND_TYPE_MEMORY_SEMANTICS_ID ||
           type == SPV_OPERAND_TYPE_SCOPE_ID;
}

static spv_result_t add_instruction(void *context, const spv_parsed_instruction_t *parsed) {
    parser *parse = context;
    tw_spirv *module = parse->module;
    bool *is_id = parse->is_id + parse->offset;
    for (uint32_t i = 0; i < parsed->num_operands; i++) {
        uint32_t word = parsed->operands[i].offset;
        is_id[word] = is_id_operand(parsed->operands[i].type);
        if (is_id[word] && parsed->words[word] >= module->bound)
            return SPV_ERROR_INVALID_ID;
    }
    if (parsed->result_id)
        module->definitions[parsed->result_id] = module->instructions.count;
    if (module->first_function == module->instructions.count && parsed->opcode != SpvOpFunction) {
        module->first_function++;
        if (parsed->opcode == SpvOpVariable)
            *TW_PUSH(parse->arena, &module->globals) = parsed->result_id;
    }
    module->instructions.items[module->instructions.count++] =
        (tw_instruction){.opcode = (SpvOp)parsed->opcode,
                         .count = parsed->num_words,
                         .words = module->header + parse->offset,
                         .is_id = is_id,
                         .type = parsed->type_id,
                         .result = parsed->result_id};
    parse->offset += parsed->num_words;
    return SPV_SUCCESS;
}

static uint32_t count_instructions(tw_words words) {
    uint32_t count = 0;
    for (size_t at = TW_SPIRV_HEADER_WORDS; at < words.count && words.items[at] >> 16; count++)
        at += words.items[at] >> 16;
    return count;
}

bool tw_spirv_parse(tw_arena *arena, tw_words words, tw_spirv *module) {
    const uint32_t max_bound = 0x3FFFFF; // the specification's universal limit
    if (words.count < TW_SPIRV_HEADER_WORDS || words.items[0] != SpvMagicNumber ||
        words.items[TW_SPIRV_BOUND_WORD] > max_bound)
        return false;
    *module = (tw_spirv){.header = words.items,
                         .word_count = words.count,
                         .bound = words.items[TW_SPIRV_BOUND_WORD]};
    module->instructions.capacity = count_instructions(words);
    module->instructions.items = TW_NEW(arena, tw_instruction, module->instructions.capacity);
    module->definitions = TW_NEW(arena, uint32_t, module->bound);
    memset(module->definitions, 0xFF, module->bound * sizeof(uint32_t));
    parser parse = {arena, module, TW_NEW(arena, bool, words.count), TW_SPIRV_HEADER_WORDS};
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    spv_result_t result =
        spvBinaryParse(context, &parse, words.items, words.count, NULL, add_instruction, NULL);
    spvContextDestroy(context);
    return result == SPV_SUCCESS;
}

const tw_instruction *tw_spirv_definition(const tw_spirv *module, uint32_t id) {
    if (id >= module->bound || module->definitions[id] == TW_NONE)
        return NULL;
    return &module->instructions.items[module->definitions[id]];
}

uint32_t tw_spirv_find_type(const tw_spirv *module, SpvOp opcode, uint32_t first, uint32_t second) {
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (at->opcode == opcode && at->words[2] == first && at->words[3] == second)
            return at->result;
    }
    return 0;
}

const tw_instruction *tw_spirv_pointee(const tw_spirv *module, const tw_instruction *pointer) {
    return tw_spirv_definition(module, tw_spirv_definition(module, pointer->type)->words[3]);
}

const uint32_t *tw_spirv_decoration(const tw_spirv *module, uint32_t target,
                                    SpvDecoration decoration) {
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (at->opcode == SpvOpDecorate && at->words[1] == target && at->words[2] == decoration)
            return &at->words[3];
    }
    return NULL;
}

const uint32_t *tw_spirv_member_decoration(const tw_spirv *module, uint32_t type, uint32_t member,
                                           SpvDecoration decoration) {
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (at->opcode == SpvOpMemberDecorate && at->words[1] == type && at->words[2] == member &&
            at->words[3] == decoration)
            return &at->words[4];
    }
    return NULL;
}

bool tw_spirv_has_decoration(const tw_spirv *module, SpvDecoration decoration) {
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (at->opcode == SpvOpDecorate && at->words[2] == decoration)
            return true;
    }
    return false;
}

const tw_instruction *tw_spirv_builtin(const tw_spirv *module, SpvBuiltIn builtin) {
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (at->opcode == SpvOpDecorate && at->words[2] == SpvDecorationBuiltIn &&
            at->words[3] == builtin)
            return tw_spirv_definition(module, at->words[1]);
    }
    return NULL;
}

const char *tw_spirv_name(const tw_spirv *module, uint32_t id, uint32_t member) {
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (at->opcode == SpvOpName && at->words[1] == id && member == TW_NONE)
            return (const char *)&at->words[2];
        if (at->opcode == SpvOpMemberName && at->words[1] == id && at->words[2] == member)
            return (const char *)&at->words[3];
    }
    return "";
}

bool tw_spirv_is_debug(SpvOp opcode) {
    return (opcode >= SpvOpSourceContinued && opcode <= SpvOpLine) || opcode == SpvOpNoLine ||
           opcode == SpvOpModuleProcessed;
}

bool tw_spirv_is_annotation(SpvOp opcode) {
    return opcode == SpvOpName || opcode == SpvOpMemberName || opcode == SpvOpDecorate ||
           opcode == SpvOpMemberDecorate || opcode == SpvOpDecorateId ||
           opcode == SpvOpDecorateString || opcode == SpvOpMemberDecorateString;
}

uint32_t *tw_words_append(tw_arena *arena, tw_words *list, const uint32_t *words, uint32_t count) {
    if (list->count + count > list->capacity) {
        list->capacity = (list->count + count) * 2;
        uint32_t *grown = TW_NEW(arena, uint32_t, list->capacity);
        list->items = list->count ? memcpy(grown, list->items, list->count * sizeof *grown) : grown;
    }
    list->count += count;
    return memcpy(list->items + list->count - count, words, count * sizeof *words);
}

uint32_t tw_spirv_first_word(SpvOp opcode, uint32_t word_count) {
    return word_count << 16 | opcode;
}
