// GLSL ES has std140, std430 for storage buffers, and no `offset`. A block with gaps gets members
// that fill them, and one that neither layout fits becomes an array of words.
#include "variants/translate/es/es.h"

#include "variants/translate/es/redeclare.h"

typedef struct extent {
    uint32_t size, alignment; // an alignment of 0 means that the layout does not fit
} extent;

typedef struct rules {
    const tw_spirv *module;
    bool is_std140;
} rules;

static uint32_t round_up(uint32_t value, uint32_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

static uint32_t offset_of(const tw_spirv *module, const tw_instruction *type, uint32_t member) {
    const uint32_t *offset =
        tw_spirv_member_decoration(module, type->result, member, SpvDecorationOffset);
    return offset ? *offset : 0;
}

static extent vector_extent(uint32_t rows) {
    return (extent){4 * rows, rows == 3 ? 16 : 4 * rows};
}

static extent array_extent(rules layout, extent element, uint32_t count, const uint32_t *stride) {
    uint32_t alignment = layout.is_std140 ? 16 : element.alignment;
    if (!element.alignment || !stride || *stride != round_up(element.size, alignment))
        return (extent){0};
    return (extent){*stride * count, alignment};
}

static extent member_extent(rules layout, const tw_instruction *owner, uint32_t member,
                            uint32_t type_id);

static extent struct_extent(rules layout, const tw_instruction *type) {
    extent whole = {0, layout.is_std140 ? 16 : 4};
    for (uint32_t i = 0; i + 2 < type->count; i++) {
        extent part = member_extent(layout, type, i, type->words[i + 2]);
        if (!part.alignment ||
            offset_of(layout.module, type, i) != round_up(whole.size, part.alignment))
            return (extent){0};
        whole.size = round_up(whole.size, part.alignment) + part.size;
        whole.alignment = part.alignment > whole.alignment ? part.alignment : whole.alignment;
    }
    return (extent){round_up(whole.size, whole.alignment), whole.alignment};
}

static extent member_extent(rules layout, const tw_instruction *owner, uint32_t member,
                            uint32_t type_id) {
    const tw_spirv *module = layout.module;
    const tw_instruction *type = tw_spirv_definition(module, type_id);
    if (type->opcode == SpvOpTypeStruct)
        return struct_extent(layout, type);
    if (type->opcode == SpvOpTypeInt || type->opcode == SpvOpTypeFloat)
        return type->words[2] == 32 ? vector_extent(1) : (extent){0};
    extent part = member_extent(layout, owner, member, type->words[2]);
    if (!part.alignment)
        return part;
    if (type->opcode == SpvOpTypeVector)
        return vector_extent(type->words[3]);
    if (type->opcode != SpvOpTypeMatrix)
        return array_extent(
            layout, part, type->opcode == SpvOpTypeArray ? tw_spirv_array_length(module, type) : 0,
            tw_spirv_decoration(module, type_id, SpvDecorationArrayStride));
    const uint32_t *stride =
        tw_spirv_member_decoration(module, owner->result, member, SpvDecorationMatrixStride);
    if (tw_spirv_member_decoration(module, owner->result, member, SpvDecorationRowMajor))
        return array_extent(layout, vector_extent(type->words[3]), part.size / 4, stride);
    return array_extent(layout, part, type->words[3], stride);
}

// A block's members, by their offsets.
static const uint32_t *sort_members(tw_arena *arena, const tw_spirv *module,
                                    const tw_instruction *type) {
    uint32_t *order = TW_NEW(arena, uint32_t, type->count);
    for (uint32_t i = 0; i + 2 < type->count; i++) {
        uint32_t place = i;
        for (; place && offset_of(module, type, order[place - 1]) > offset_of(module, type, i);
             place--)
            order[place] = order[place - 1];
        order[place] = i;
    }
    return order;
}

static bool fits_with_padding(rules layout, const tw_instruction *type, const uint32_t *order) {
    for (uint32_t i = 0, end = 0; i + 2 < type->count; i++) {
        extent part = member_extent(layout, type, order[i], type->words[order[i] + 2]);
        uint32_t offset = offset_of(layout.module, type, order[i]);
        if (!part.alignment || offset % part.alignment || offset < end)
            return false;
        end = offset + part.size;
    }
    return true;
}

typedef struct padder {
    tw_editor edit;
    const tw_instruction *old;
    tw_words type;     // the new struct's instruction
    uint32_t *indices; // by old member: the new one
} padder;

static void add_padding(padder *pad, uint32_t from, uint32_t to) {
    tw_editor *edit = &pad->edit;
    while (from < to) {
        uint32_t vectors = from % 16 ? 0 : (to - from) / 16, member = pad->type.count - 2;
        uint32_t type = tw_uint_type(edit);
        if (vectors)
            type = tw_strided_array(edit, TW_TYPE(edit, SpvOpTypeVector, type, 4), vectors, 16);
        *TW_PUSH(edit->arena, &pad->type) = type;
        TW_DECORATE_MEMBER(edit, pad->type.items[1], member, SpvDecorationOffset, from);
        tw_inherit_qualifiers(edit, pad->old, pad->type.items[1], member);
        tw_set_name(edit, pad->type.items[1], member, tw_format(edit->arena, "tw_padding%u", from));
        from += vectors ? 16 * vectors : 4;
    }
}

static void add_member(padder *pad, uint32_t old) {
    tw_editor *edit = &pad->edit;
    uint32_t member = pad->indices[old] = pad->type.count - 2, type = pad->type.items[1];
    *TW_PUSH(edit->arena, &pad->type) = pad->old->words[old + 2];
    TW_EACH_INSTRUCTION (at, edit->module) {
        if ((at->opcode != SpvOpMemberDecorate && at->opcode != SpvOpMemberName) ||
            at->words[1] != pad->old->result || at->words[2] != old)
            continue;
        uint32_t *words = tw_put_words(edit, &edit->annotations, at->words, at->count);
        words[1] = type;
        words[2] = member;
    }
}

// Whether a pointer leads to the variable's block, or to its array of them.
static bool is_above_members(const padder *pad, const tw_instruction *pointer) {
    return tw_held_type(pad->edit.module, pointer) == pad->old;
}

static void renumber(padder *pad, const tw_instruction *at) {
    tw_editor *edit = &pad->edit;
    const tw_instruction *base = tw_spirv_definition(edit->module, at->words[3]);
    if (!is_above_members(pad, base))
        return;
    tw_replace(edit, at);
    if (at->opcode == SpvOpArrayLength) {
        tw_put_copy(edit, at)[4] = pad->indices[at->words[4]];
    } else if (is_above_members(pad, at)) {
        uint32_t storage = tw_spirv_definition(edit->module, at->type)->words[2];
        uint32_t pointer = TW_TYPE(edit, SpvOpTypePointer, storage, pad->type.items[1]);
        tw_put_copy(edit, at)[1] = pointer;
    } else {
        uint32_t word = tw_spirv_pointee(edit->module, base) == pad->old ? 4 : 5;
        uint32_t old = tw_spirv_definition(edit->module, at->words[word])->words[3];
        uint32_t index = tw_uint_constant(edit, pad->indices[old]);
        tw_put_copy(edit, at)[word] = index;
    }
}

static void pad_block(tw_translator *translate, rules layout, const tw_instruction *variable,
                      const uint32_t *order) {
    const tw_spirv *module = &translate->module;
    const tw_instruction *old = tw_held_type(module, variable);
    padder pad = {tw_begin_edits(translate->arena, &translate->module), old,
                  .indices = TW_NEW(translate->arena, uint32_t, old->count)};
    tw_words_append(translate->arena, &pad.type, TW_WORDS(SpvOpTypeStruct, tw_fresh_id(&pad.edit)));
    for (uint32_t i = 0, end = 0; i + 2 < old->count; i++) {
        extent part = member_extent(layout, old, order[i], old->words[order[i] + 2]);
        uint32_t offset = offset_of(module, old, order[i]);
        if (round_up(end, part.alignment) < offset)
            add_padding(&pad, end, offset);
        add_member(&pad, order[i]);
        end = offset + part.size;
    }
    tw_put_words(&pad.edit, &pad.edit.declarations, pad.type.items, pad.type.count);
    tw_redeclare_block(&pad.edit, variable, pad.type.items[1]);
    TW_EACH_INSTRUCTION (at, module)
        if ((tw_is_chain(at) || at->opcode == SpvOpArrayLength) &&
            tw_root_variable(module, at->words[3]) == variable)
            renumber(&pad, at);
    tw_end_edits(&pad.edit);
}

static void lay_out(tw_translator *translate, const tw_instruction *variable) {
    const tw_spirv *module = &translate->module;
    const tw_instruction *type = tw_held_type(module, variable);
    const uint32_t *order = sort_members(translate->arena, module, type);
    bool is_storage = tw_is_storage_buffer(module, variable);
    rules layout = {module, !is_storage};
    if (struct_extent(layout, type).alignment)
        return;
    if (struct_extent((rules){module, true}, type).alignment ||
        !fits_with_padding(layout, type, order))
        layout.is_std140 = true;
    if (!fits_with_padding(layout, type, order)) {
        tw_lower_to_words(translate, variable->result);
        return;
    }
    // SPIRV-Cross overlooks the strides of matrices when it chooses.
    if (is_storage && layout.is_std140)
        *TW_PUSH(translate->arena, &translate->patches) =
            (tw_patch){tw_given_name(module, type->result, TW_NONE), "std", ')', "std140"};
    if (!struct_extent(layout, type).alignment)
        pad_block(translate, layout, variable, order);
}

// glslang lets some reads of a writeonly buffer pass, and drivers do not.
static void allow_reads(tw_translator *translate) {
    tw_editor edit = tw_begin_edits(translate->arena, &translate->module);
    TW_EACH_INSTRUCTION (at, edit.module) {
        bool reads = at->opcode == SpvOpLoad ||
                     (at->opcode >= SpvOpAtomicLoad && at->opcode <= SpvOpAtomicXor && at->result);
        const tw_instruction *variable = reads ? tw_root_variable(edit.module, at->words[3]) : NULL;
        if (variable && tw_is_storage_buffer(edit.module, variable))
            tw_undecorate(&edit, tw_held_type(edit.module, variable)->result,
                          SpvDecorationNonReadable);
    }
    tw_end_edits(&edit);
}

void tw_lay_out_blocks(tw_translator *translate) {
    allow_reads(translate);
    tw_indices globals = translate->module.globals;
    for (uint32_t i = 0; i < globals.count; i++) {
        const tw_instruction *variable = tw_spirv_definition(&translate->module, globals.items[i]);
        if (variable->words[3] == SpvStorageClassUniform ||
            variable->words[3] == SpvStorageClassStorageBuffer)
            lay_out(translate, variable);
    }
}
