#include "variants/spirv/rewrite.h"
#include "variants/spirv/varying_types.h"

typedef enum fate { KEPT, MOVED, PRIVATE } fate;

typedef struct editor {
    tw_arena *arena;
    const tw_spirv *module;
    // By id:
    fate *fates; // PRIVATE is for a variable, pointers into it, and its block's type
    uint32_t *slots;
    uint32_t *private_twins; // of output pointer types
    tw_words out;
} editor;

static uint32_t *copy(editor *edit, const tw_instruction *at) {
    return tw_words_append(edit->arena, &edit->out, at->words, at->count);
}

static void make_private(editor *edit, const tw_instruction *pointer) {
    edit->fates[pointer->result] = PRIVATE;
    if (!edit->private_twins[pointer->type])
        edit->private_twins[pointer->type] = edit->out.items[TW_SPIRV_BOUND_WORD]++;
}

static void take_out(editor *edit, uint32_t id) {
    const tw_instruction *variable = tw_spirv_definition(edit->module, id);
    make_private(edit, variable);
    uint32_t type = tw_spirv_element(edit->module, variable)->result;
    if (tw_spirv_decoration(edit->module, type, SpvDecorationBlock))
        edit->fates[type] = PRIVATE;
}

static void write_entry_point(editor *edit, const tw_instruction *at) {
    // From SPIR-V 1.4 on, private variables are listed too.
    bool lists_all = edit->module->header[TW_SPIRV_VERSION_WORD] >= 0x10400;
    uint32_t start = edit->out.count;
    for (uint32_t i = 0; i < at->count; i++)
        if (lists_all || !at->is_id[i] || edit->fates[at->words[i]] != PRIVATE)
            tw_words_append(edit->arena, &edit->out, &at->words[i], 1);
    edit->out.items[start] = tw_spirv_first_word(SpvOpEntryPoint, edit->out.count - start);
}

// glslang gives a block a location even where its members have their own, which Vulkan forbids.
static bool is_spare_location(const tw_spirv *module, const tw_instruction *at) {
    if (at->opcode != SpvOpDecorate || at->words[2] != SpvDecorationLocation)
        return false;
    const tw_instruction *type =
        tw_spirv_element(module, tw_spirv_definition(module, at->words[1]));
    return tw_spirv_member_decoration(module, type->result, 0, SpvDecorationLocation);
}

static void write_annotation(editor *edit, const tw_instruction *at) {
    uint32_t target = at->words[1];
    if (is_spare_location(edit->module, at) ||
        (edit->fates[target] == PRIVATE && !tw_spirv_is_debug(at->opcode)))
        return;
    uint32_t *words = copy(edit, at);
    if (edit->fates[target] == MOVED && at->opcode == SpvOpDecorate &&
        (words[2] == SpvDecorationBinding || words[2] == SpvDecorationLocation))
        words[3] = edit->slots[target];
}

static void write_instruction(editor *edit, const tw_instruction *at) {
    uint32_t *words = copy(edit, at);
    if (edit->fates[at->result] == PRIVATE && at->type) {
        words[1] = edit->private_twins[at->type];
        if (at->opcode == SpvOpVariable)
            words[3] = SpvStorageClassPrivate;
    }
    if (edit->private_twins[at->result]) {
        words = copy(edit, at);
        words[1] = edit->private_twins[at->result];
        words[2] = SpvStorageClassPrivate;
    }
}

tw_words tw_apply_edits(tw_arena *arena, const tw_spirv *module, const tw_edit *edits,
                        uint32_t edit_count) {
    editor edit = {arena, module, TW_NEW(arena, fate, module->bound),
                   TW_NEW(arena, uint32_t, module->bound), TW_NEW(arena, uint32_t, module->bound)};
    tw_words_append(arena, &edit.out, module->header, TW_SPIRV_HEADER_WORDS);
    for (uint32_t i = 0; i < edit_count; i++) {
        uint32_t id = module->globals.items[edits[i].ordinal];
        edit.fates[id] = MOVED;
        edit.slots[id] = edits[i].slot;
        if (edits[i].slot == TW_NONE)
            take_out(&edit, id);
    }
    const tw_instruction *end = module->instructions.items + module->instructions.count;
    for (const tw_instruction *at = module->instructions.items; at < end; at++)
        if (at->opcode == SpvOpAccessChain && edit.fates[at->words[3]] == PRIVATE)
            make_private(&edit, at);
    for (const tw_instruction *at = module->instructions.items; at < end; at++) {
        if (at->opcode == SpvOpEntryPoint)
            write_entry_point(&edit, at);
        else if (tw_spirv_is_annotation(at->opcode))
            write_annotation(&edit, at);
        else
            write_instruction(&edit, at);
    }
    return edit.out;
}
