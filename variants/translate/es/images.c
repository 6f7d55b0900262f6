#include "variants/translate/es/es.h"

typedef enum access { READS = 1, WRITES = 2, ATOMICS = 4 } access;

// Those that need GL_NV_image_formats, which SPIRV-Cross does not know.
static const char *const extended_formats[] = {
    [SpvImageFormatRg32f] = "rg32f",
    [SpvImageFormatRg16f] = "rg16f",
    [SpvImageFormatR11fG11fB10f] = "r11f_g11f_b10f",
    [SpvImageFormatR16f] = "r16f",
    [SpvImageFormatRgba16] = "rgba16",
    [SpvImageFormatRgb10A2] = "rgb10_a2",
    [SpvImageFormatRg16] = "rg16",
    [SpvImageFormatRg8] = "rg8",
    [SpvImageFormatR16] = "r16",
    [SpvImageFormatR8] = "r8",
    [SpvImageFormatRgba16Snorm] = "rgba16_snorm",
    [SpvImageFormatRg16Snorm] = "rg16_snorm",
    [SpvImageFormatRg8Snorm] = "rg8_snorm",
    [SpvImageFormatR16Snorm] = "r16_snorm",
    [SpvImageFormatR8Snorm] = "r8_snorm",
    [SpvImageFormatRg32i] = "rg32i",
    [SpvImageFormatRg16i] = "rg16i",
    [SpvImageFormatRg8i] = "rg8i",
    [SpvImageFormatR16i] = "r16i",
    [SpvImageFormatR8i] = "r8i",
    [SpvImageFormatRgb10a2ui] = "rgb10_a2ui",
    [SpvImageFormatRg32ui] = "rg32ui",
    [SpvImageFormatRg16ui] = "rg16ui",
    [SpvImageFormatRg8ui] = "rg8ui",
    [SpvImageFormatR16ui] = "r16ui",
    [SpvImageFormatR8ui] = "r8ui",
};

#define FORMAT_WORD 8

static const char *extended_format(const tw_instruction *type) {
    uint32_t format = type->words[FORMAT_WORD];
    return format < TW_COUNT(extended_formats) ? extended_formats[format] : NULL;
}

static access access_of(const tw_spirv *module, const tw_instruction *variable) {
    uint32_t bits = 0;
    TW_EACH_INSTRUCTION (at, module) {
        uint32_t bit = at->opcode == SpvOpImageRead           ? READS
                       : at->opcode == SpvOpImageWrite        ? WRITES
                       : at->opcode == SpvOpImageTexelPointer ? ATOMICS
                                                              : 0;
        if (bit && tw_root_variable(module, at->words[bit == WRITES ? 1 : 3]) == variable)
            bits |= bit;
    }
    return (access)bits;
}

// Declares the image again, at the same binding, and makes the writes go there.
static uint32_t add_writer(tw_editor *edit, const tw_instruction *variable, const char *name) {
    const tw_spirv *module = edit->module;
    uint32_t type = tw_held_type(module, variable)->result;
    uint32_t writer = tw_add_variable(edit, tw_spirv_pointee(module, variable)->result,
                                      SpvStorageClassUniformConstant, name);
    TW_EACH_INSTRUCTION (at, module) {
        if (at->opcode == SpvOpDecorate && at->words[1] == variable->result &&
            at->words[2] != SpvDecorationRestrict)
            tw_put_words(edit, &edit->annotations, at->words, at->count)[1] = writer;
        if (at->opcode != SpvOpImageWrite || tw_root_variable(module, at->words[1]) != variable)
            continue;
        tw_replace(edit, at);
        uint32_t index = tw_first_index(module, at->words[1]), pointer = writer;
        if (index)
            pointer =
                TW_VALUE(edit, SpvOpAccessChain,
                         TW_TYPE(edit, SpvOpTypePointer, SpvStorageClassUniformConstant, type),
                         writer, index);
        uint32_t image = TW_VALUE(edit, SpvOpLoad, type, pointer);
        tw_put_copy(edit, at)[1] = image;
    }
    tw_undecorate(edit, variable->result, SpvDecorationRestrict);
    return writer;
}

static void patch_format(tw_translator *translate, const tw_instruction *type, const char *name) {
    if (!extended_format(type))
        return;
    tw_require_extension(translate, "GL_NV_image_formats");
    *TW_PUSH(translate->arena, &translate->patches) =
        (tw_patch){name, "rgba8)", ')', extended_format(type)};
}

static void qualify(tw_translator *translate, tw_editor *edit, const tw_instruction *variable) {
    const tw_instruction *type = tw_held_type(edit->module, variable);
    const char *name = tw_given_name(edit->module, variable->result, TW_NONE);
    uint32_t format = type->words[FORMAT_WORD];
    if (format == SpvImageFormatUnknown)
        tw_refuse(translate, "give it one, as in layout(rgba8)",
                  "the storage image '%s' has no format qualifier, which OpenGL ES needs", name);
    patch_format(translate, type, name);
    // Only these may be read and written through one declaration.
    if (format == SpvImageFormatR32f || format == SpvImageFormatR32i ||
        format == SpvImageFormatR32ui)
        return;
    access used = access_of(edit->module, variable);
    if (used & ATOMICS)
        tw_refuse(translate, "make it r32ui or r32i",
                  "OpenGL ES has no atomics on the format of '%s'", name);
    TW_DECORATE(edit, variable->result,
                used == WRITES ? SpvDecorationNonReadable : SpvDecorationNonWritable);
    if (used != (READS | WRITES))
        return;
    name = tw_format(edit->arena, "%s_written", name);
    TW_DECORATE(edit, add_writer(edit, variable, name), SpvDecorationNonReadable);
    patch_format(translate, type, name);
}

void tw_qualify_images(tw_translator *translate) {
    tw_editor edit = tw_begin_edits(translate->arena, &translate->module);
    TW_EACH_INSTRUCTION (at, edit.module) {
        if (at->opcode == SpvOpVariable && tw_is_storage_image(tw_held_type(edit.module, at)))
            qualify(translate, &edit, at);
        if (tw_is_storage_image(at) && extended_format(at)) {
            tw_replace(&edit, at);
            tw_put_copy(&edit, at)[FORMAT_WORD] = SpvImageFormatRgba8;
        }
    }
    tw_end_edits(&edit);
}
