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

// Its `is_id` is set already. False if an id is out of bounds.
static bool add_instruction(parser *parse, bool has_type, bool has_result) {
    tw_spirv *module = parse->module;
    const uint32_t *words = module->header + parse->offset;
    const tw_instruction added = {.opcode = (SpvOp)(words[0] & SpvOpCodeMask),
                                  .count = words[0] >> 16,
                                  .words = words,
                                  .is_id = parse->is_id + parse->offset,
                                  .type = has_type ? words[1] : 0,
                                  .result = has_result ? words[1 + has_type] : 0};
    for (uint32_t i = 1; i < added.count; i++)
        if (added.is_id[i] && words[i] >= module->bound)
            return false;
    if (added.result)
        module->definitions[added.result] = module->instructions.count;
    if (module->first_function == module->instructions.count && added.opcode != SpvOpFunction) {
        module->first_function++;
        if (added.opcode == SpvOpVariable)
            *TW_PUSH(parse->arena, &module->globals) = added.result;
    }
    module->instructions.items[module->instructions.count++] = added;
    parse->offset += added.count;
    return true;
}

static spv_result_t add_parsed(void *context, const spv_parsed_instruction_t *parsed) {
    parser *parse = context;
    for (uint32_t i = 0; i < parsed->num_operands; i++)
        parse->is_id[parse->offset + parsed->operands[i].offset] =
            is_id_operand(parsed->operands[i].type);
    return add_instruction(parse, parsed->type_id, parsed->result_id) ? SPV_SUCCESS
                                                                      : SPV_ERROR_INVALID_ID;
}

// The labels of a switch on 64 bits are further apart than the grammar says.
static bool is_wide_switch(const tw_spirv *module, const uint32_t *words) {
    if ((words[0] & SpvOpCodeMask) != SpvOpSwitch)
        return false;
    const tw_instruction *selector =
        words[0] >> 16 > 1 ? tw_spirv_definition(module, words[1]) : NULL;
    const tw_instruction *type = selector ? tw_spirv_definition(module, selector->type) : NULL;
    return !type || type->count < 3 || type->words[2] > 32;
}

static bool parse_known(parser *parse) {
    const tw_spirv *module = parse->module;
    while (parse->offset < module->word_count) {
        const uint32_t *words = module->header + parse->offset;
        const tw_op_grammar *grammar = tw_grammar_of(words[0] & SpvOpCodeMask);
        if (words[0] >> 16 > module->word_count - parse->offset || is_wide_switch(module, words) ||
            !tw_find_ids(words, parse->is_id + parse->offset) ||
            !add_instruction(parse, grammar->has_type, grammar->has_result))
            return false;
    }
    return true;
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
    if (parse_known(&parse))
        return module->is_known = true;
    // SPIRV-Tools knows every instruction, and takes ten times as long.
    parse = (parser){arena, module, TW_NEW(arena, bool, words.count), TW_SPIRV_HEADER_WORDS};
    module->instructions.count = module->first_function = module->globals.count = 0;
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    spv_result_t result =
        spvBinaryParse(context, &parse, words.items, words.count, NULL, add_parsed, NULL);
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

bool tw_spirv_passes_resources(const tw_spirv *module) {
    for (uint32_t i = module->first_function; i < module->instructions.count; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        const tw_instruction *type = tw_spirv_definition(module, at->type);
        if (at->opcode == SpvOpFunctionParameter && type->opcode == SpvOpTypePointer &&
            type->words[2] == SpvStorageClassUniformConstant)
            return true;
    }
    return false;
}

bool tw_spirv_names_blocks(const tw_spirv *module) {
    for (uint32_t i = 0; i < module->first_function; i++)
        if (module->instructions.items[i].opcode == SpvOpSource)
            return module->instructions.items[i].words[1] <= SpvSourceLanguageGLSL;
    return true;
}

bool tw_spirv_is_atomic(SpvOp opcode) {
    return (opcode >= SpvOpAtomicLoad && opcode <= SpvOpAtomicXor) ||
           opcode == SpvOpAtomicFAddEXT || opcode == SpvOpAtomicFMinEXT ||
           opcode == SpvOpAtomicFMaxEXT;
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

uint32_t *tw_words_extend(tw_arena *arena, tw_words *list, uint32_t count) {
    if (!list->items || list->count + count > list->capacity) {
        list->capacity = (list->count + count) * 2;
        uint32_t *grown = TW_NEW(arena, uint32_t, list->capacity);
        list->items = list->items ? memcpy(grown, list->items, list->count * sizeof *grown) : grown;
    }
    list->count += count;
    return list->items + list->count - count;
}

uint32_t *tw_words_append(tw_arena *arena, tw_words *list, const uint32_t *words, uint32_t count) {
    return memcpy(tw_words_extend(arena, list, count), words, count * sizeof *words);
}

uint32_t tw_spirv_first_word(SpvOp opcode, uint32_t word_count) {
    return word_count << 16 | opcode;
}

tw_code_place tw_line_of(const tw_spirv *module, const tw_instruction *instruction) {
    for (const tw_instruction *at = instruction; at > module->instructions.items; at--)
        if (at->opcode == SpvOpLine)
            return (tw_code_place){
                (const char *)&tw_spirv_definition(module, at->words[1])->words[2], at->words[2]};
    return (tw_code_place){0};
}
