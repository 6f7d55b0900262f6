#include "variants/translate/editor.h"

#include <string.h>

tw_editor tw_begin_edits(tw_arena *arena, tw_spirv *module) {
    return (tw_editor){arena, module, module->bound,
                       TW_NEW(arena, tw_words, module->instructions.count),
                       TW_NEW(arena, bool, module->instructions.count)};
}

uint32_t tw_fresh_id(tw_editor *edit) {
    return edit->bound++;
}

void tw_insert_before(tw_editor *edit, const tw_instruction *at) {
    edit->code = &edit->inserted[at - edit->module->instructions.items];
}

void tw_remove(tw_editor *edit, const tw_instruction *at) {
    edit->removed[at - edit->module->instructions.items] = true;
}

void tw_replace(tw_editor *edit, const tw_instruction *at) {
    tw_insert_before(edit, at);
    tw_remove(edit, at);
}

uint32_t *tw_put_words(tw_editor *edit, tw_words *list, const uint32_t *words, uint32_t count) {
    uint32_t *written = tw_words_append(edit->arena, list, words, count);
    written[0] = tw_spirv_first_word((SpvOp)(words[0] & SpvOpCodeMask), count);
    return written;
}

uint32_t tw_put_value(tw_editor *edit, const uint32_t *words, uint32_t count) {
    return tw_put_words(edit, edit->code, words, count)[2] = tw_fresh_id(edit);
}

uint32_t *tw_put_copy(tw_editor *edit, const tw_instruction *at) {
    return tw_put_words(edit, edit->code, at->words, at->count);
}

uint32_t tw_construct(tw_editor *edit, uint32_t type, tw_indices parts) {
    tw_words words = {0};
    tw_words_append(edit->arena, &words, TW_WORDS(SpvOpCompositeConstruct, type, 0));
    tw_words_append(edit->arena, &words, parts.items, parts.count);
    return tw_put_value(edit, words.items, words.count);
}

uint32_t tw_begin_function(tw_editor *edit, uint32_t type, tw_indices arguments,
                           tw_indices parameters) {
    tw_words signature = {0};
    tw_words_append(edit->arena, &signature, TW_WORDS(SpvOpTypeFunction, 0, type));
    for (uint32_t i = 0; i < arguments.count; i++)
        *TW_PUSH(edit->arena, &signature) = tw_type_of(edit->module, arguments.items[i])->result;
    edit->code = &edit->functions;
    uint32_t function = TW_VALUE(edit, SpvOpFunction, type, SpvFunctionControlMaskNone,
                                 tw_find_or_declare(edit, signature.items, signature.count));
    for (uint32_t i = 0; i < arguments.count; i++)
        TW_EMIT(edit, SpvOpFunctionParameter, signature.items[3 + i], parameters.items[i]);
    return function;
}

void tw_put_call(tw_editor *edit, uint32_t type, uint32_t result, uint32_t function,
                 tw_indices arguments) {
    tw_words call = {0};
    tw_words_append(edit->arena, &call, TW_WORDS(SpvOpFunctionCall, type, result, function));
    tw_words_append(edit->arena, &call, arguments.items, arguments.count);
    tw_put_words(edit, edit->code, call.items, call.count);
}

void tw_give_result(tw_editor *edit, const tw_instruction *at, uint32_t value) {
    TW_EMIT(edit, SpvOpCopyObject, at->type, at->result, value);
}

// An instruction that ends in a string.
static void put_string(tw_editor *edit, tw_words *list, const uint32_t *words, uint32_t count,
                       const char *string) {
    size_t size = strlen(string) + 1;
    uint32_t whole = count + (uint32_t)(size + 3) / 4;
    uint32_t *all = memcpy(TW_NEW(edit->arena, uint32_t, whole), words, count * sizeof *words);
    memcpy(all + count, string, size);
    tw_put_words(edit, list, all, whole);
}

uint32_t tw_call_standard(tw_editor *edit, uint32_t type, uint32_t function, uint32_t operand) {
    if (!edit->standard_set) {
        edit->standard_set = tw_fresh_id(edit);
        put_string(edit, &edit->annotations, TW_WORDS(SpvOpExtInstImport, edit->standard_set),
                   "GLSL.std.450");
    }
    return TW_VALUE(edit, SpvOpExtInst, type, edit->standard_set, function, operand);
}

static bool is_same_declaration(const uint32_t *at, const uint32_t *words, uint32_t count,
                                uint32_t result_word) {
    if (at[0] != tw_spirv_first_word((SpvOp)words[0], count))
        return false;
    for (uint32_t i = 1; i < count; i++)
        if (i != result_word && at[i] != words[i])
            return false;
    return true;
}

uint32_t tw_find_or_declare(tw_editor *edit, const uint32_t *words, uint32_t count) {
    uint32_t result_word = words[1] ? 2 : 1;
    for (uint32_t i = 0; i < edit->module->first_function; i++) {
        const tw_instruction *at = &edit->module->instructions.items[i];
        if (is_same_declaration(at->words, words, count, result_word))
            return at->result;
    }
    const uint32_t *added = edit->declarations.items;
    for (uint32_t i = 0; i < edit->declarations.count; i += added[i] >> SpvWordCountShift)
        if (is_same_declaration(added + i, words, count, result_word))
            return added[i + result_word];
    return tw_put_words(edit, &edit->declarations, words, count)[result_word] = tw_fresh_id(edit);
}

uint32_t tw_bool_type(tw_editor *edit) {
    return tw_find_or_declare(edit, TW_WORDS(SpvOpTypeBool, 0));
}

uint32_t tw_uint_type(tw_editor *edit) {
    return TW_TYPE(edit, SpvOpTypeInt, 32, 0);
}

uint32_t tw_bool_constant(tw_editor *edit, bool value) {
    return tw_find_or_declare(
        edit, TW_WORDS(value ? SpvOpConstantTrue : SpvOpConstantFalse, tw_bool_type(edit), 0));
}

uint32_t tw_uint_constant(tw_editor *edit, uint32_t value) {
    return TW_CONSTANT(edit, SpvOpConstant, tw_uint_type(edit), value);
}

uint32_t tw_strided_array(tw_editor *edit, uint32_t element, uint32_t length, uint32_t stride) {
    uint32_t id = tw_fresh_id(edit);
    if (length)
        tw_put_words(edit, &edit->declarations,
                     TW_WORDS(SpvOpTypeArray, id, element, tw_uint_constant(edit, length)));
    else
        tw_put_words(edit, &edit->declarations, TW_WORDS(SpvOpTypeRuntimeArray, id, element));
    TW_DECORATE(edit, id, SpvDecorationArrayStride, stride);
    return id;
}

static void declare_variable(tw_editor *edit, uint32_t id, uint32_t type, SpvStorageClass storage,
                             uint32_t initial) {
    uint32_t pointer = TW_TYPE(edit, SpvOpTypePointer, storage, type);
    tw_put_words(edit, &edit->declarations,
                 (uint32_t[]){SpvOpVariable, pointer, id, storage, initial}, initial ? 5 : 4);
    *TW_PUSH(edit->arena, &edit->variables) = id;
}

uint32_t tw_add_variable(tw_editor *edit, uint32_t type, SpvStorageClass storage,
                         const char *name) {
    uint32_t id = tw_fresh_id(edit);
    declare_variable(edit, id, type, storage, 0);
    tw_set_name(edit, id, TW_NONE, name);
    return id;
}

void tw_redeclare(tw_editor *edit, const tw_instruction *variable, uint32_t type,
                  SpvStorageClass storage, uint32_t initial) {
    tw_remove(edit, variable);
    declare_variable(edit, variable->result, type, storage, initial);
    if (variable->words[3] == (uint32_t)storage)
        return;
    tw_words *code = edit->code;
    TW_EACH_INSTRUCTION (at, edit->module) {
        if (!tw_is_chain(at) || tw_root_variable(edit->module, at->result) != variable)
            continue;
        uint32_t pointer =
            TW_TYPE(edit, SpvOpTypePointer, storage, tw_spirv_pointee(edit->module, at)->result);
        tw_replace(edit, at);
        tw_put_copy(edit, at)[1] = pointer;
    }
    edit->code = code;
}

void tw_undecorate(tw_editor *edit, uint32_t target, SpvDecoration decoration) {
    for (uint32_t i = 0; i < edit->module->first_function; i++) {
        const tw_instruction *at = &edit->module->instructions.items[i];
        uint32_t word = at->opcode == SpvOpDecorate ? 2 : at->opcode == SpvOpMemberDecorate ? 3 : 0;
        if (word && at->words[1] == target &&
            (decoration == SpvDecorationMax || at->words[word] == (uint32_t)decoration))
            tw_remove(edit, at);
    }
}

void tw_set_name(tw_editor *edit, uint32_t target, uint32_t member, const char *name) {
    if (member == TW_NONE)
        put_string(edit, &edit->annotations, TW_WORDS(SpvOpName, target), name);
    else
        put_string(edit, &edit->annotations, TW_WORDS(SpvOpMemberName, target, member), name);
}

static void append_list(tw_editor *edit, tw_words *out, tw_words list) {
    if (list.count)
        tw_words_append(edit->arena, out, list.items, list.count);
}

static void write_entry_point(tw_editor *edit, tw_words *out, const tw_instruction *at) {
    tw_words words = {0};
    *TW_PUSH(edit->arena, &words) = SpvOpEntryPoint;
    for (uint32_t i = 1; i < at->count; i++)
        if (!at->is_id[i] || !edit->removed[edit->module->definitions[at->words[i]]])
            *TW_PUSH(edit->arena, &words) = at->words[i];
    for (uint32_t i = 0; i < edit->variables.count; i++)
        *TW_PUSH(edit->arena, &words) = edit->variables.items[i];
    tw_put_words(edit, out, words.items, words.count);
}

void tw_end_edits(tw_editor *edit) {
    const tw_spirv *module = edit->module;
    tw_words out = {0};
    tw_words_append(edit->arena, &out, module->header, TW_SPIRV_HEADER_WORDS)[TW_SPIRV_BOUND_WORD] =
        edit->bound;
    for (uint32_t i = 0; i < module->instructions.count; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (at->opcode >= SpvOpTypeVoid && at->opcode <= SpvOpTypeForwardPointer) {
            append_list(edit, &out, edit->annotations);
            edit->annotations.count = 0;
        }
        if (i == module->first_function)
            append_list(edit, &out, edit->declarations);
        append_list(edit, &out, edit->inserted[i]);
        if (at->opcode == SpvOpEntryPoint)
            write_entry_point(edit, &out, at);
        else if (!edit->removed[i])
            tw_words_append(edit->arena, &out, at->words, at->count);
    }
    append_list(edit, &out, edit->functions);
    tw_spirv edited;
    if (tw_spirv_parse(edit->arena, out, &edited))
        *edit->module = edited;
}

void tw_remove_unused_handles(tw_arena *arena, tw_spirv *module) {
    tw_editor edit = tw_begin_edits(arena, module);
    bool *is_used = TW_NEW(arena, bool, module->bound);
    for (uint32_t i = module->instructions.count; i-- > module->first_function;) {
        const tw_instruction *at = &module->instructions.items[i];
        edit.removed[i] = tw_derived_from(module, at) && !is_used[at->result];
        for (uint32_t word = 1; !edit.removed[i] && word < at->count; word++)
            if (at->is_id[word])
                is_used[at->words[word]] = true;
    }
    tw_end_edits(&edit);
}
