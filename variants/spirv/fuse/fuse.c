#include "variants/spirv/fuse/fuse.h"

#include "variants/spirv/fuse/capture.h"
#include "variants/spirv/fuse/entry.h"
#include "variants/spirv/fuse/store_texel.h"
#include "variants/spirv/optimise/optimise.h"
#include "variants/spirv/rewrite.h"
#include "variants/spirv/validate.h"

#include <string.h>

#define UNPARSED "it cannot be parsed"
#define SPIRV_1_3 0x10300u

// A discard can become a return only where there is one function.
static const char *parse_inlined(tw_arena *arena, tw_words words, tw_spirv *module) {
    if (!tw_spirv_parse(arena, words, module))
        return UNPARSED;
    uint32_t functions = 0;
    TW_EACH (const tw_instruction, at, module->instructions)
        functions += at->opcode == SpvOpFunction;
    if (functions == 1)
        return NULL;
    const char *unknown =
        tw_optimise(arena, module, (tw_optimise_options){TW_INLINE_ONLY, true}, &words);
    return unknown || tw_spirv_parse(arena, words, module) ? unknown : UNPARSED;
}

static void put_all(tw_arena *arena, tw_words *out, tw_words words) {
    if (words.count)
        tw_words_append(arena, out, words.items, words.count);
}

// The words are an instruction's, up to a string that ends it or that `rest` follows.
static void put_with_text(tw_arena *arena, tw_words *out, const uint32_t *words, uint32_t count,
                          const char *text, tw_indices rest) {
    const uint32_t start = out->count, length = (uint32_t)strlen(text) / 4 + 1;
    tw_words_append(arena, out, words, count);
    uint32_t *letters = tw_words_extend(arena, out, length);
    letters[length - 1] = 0;
    memcpy(letters, text, strlen(text) + 1);
    put_all(arena, out, (tw_words){rest.items, rest.count});
    out->items[start] = tw_spirv_first_word((SpvOp)words[0], out->count - start);
}

static tw_words assemble(tw_fused_module *fused, uint32_t entry, const uint32_t local_size[3]) {
    tw_emitter *e = &fused->e;
    tw_arena *arena = e->arena;
    const uint32_t glsl = tw_glsl_functions(e);
    tw_words out = {0};
    tw_words_append(arena, &out, TW_WORDS(SpvMagicNumber, SPIRV_1_3, 0, e->bound, 0));
    TW_EACH (const uint32_t, capability, e->capabilities)
        tw_emit_words(e, &out, TW_WORDS(SpvOpCapability, *capability));
    put_all(arena, &out, fused->extensions);
    put_with_text(arena, &out, TW_WORDS(SpvOpExtInstImport, glsl), "GLSL.std.450", (tw_indices){0});
    tw_emit_words(e, &out,
                  TW_WORDS(SpvOpMemoryModel, SpvAddressingModelLogical, SpvMemoryModelGLSL450));
    const SpvExecutionModel model =
        fused->recipe->is_compute ? SpvExecutionModelGLCompute : SpvExecutionModelFragment;
    put_with_text(arena, &out, TW_WORDS(SpvOpEntryPoint, model, entry), "main", e->interface);
    if (fused->recipe->is_compute)
        tw_emit_words(e, &out,
                      TW_WORDS(SpvOpExecutionMode, entry, SpvExecutionModeLocalSize, local_size[0],
                               local_size[1], local_size[2]));
    else
        tw_emit_words(e, &out,
                      TW_WORDS(SpvOpExecutionMode, entry, SpvExecutionModeOriginUpperLeft));
    TW_EACH (const uint32_t, mode, fused->modes)
        tw_emit_words(e, &out, TW_WORDS(SpvOpExecutionMode, entry, *mode));
    const tw_words sections[] = {fused->sources, fused->names, e->annotations, e->declarations,
                                 e->code};
    for (size_t i = 0; i < TW_COUNT(sections); i++)
        put_all(arena, &out, sections[i]);
    return out;
}

// Leaves the words alone if the optimiser can't help.
static void optimise(tw_arena *arena, tw_words *words) {
    tw_spirv module;
    tw_words optimised;
    if (!tw_spirv_parse(arena, *words, &module) ||
        tw_optimise(arena, &module, (tw_optimise_options){TW_OPTIMISE_FULLY}, &optimised) ||
        !tw_spirv_parse(arena, optimised, &module))
        return;
    *words = tw_canonicalise(arena, &module);
}

static const tw_spirv nothing = {0};

static const char *import_member(tw_fused_module *whole, uint32_t index, tw_member_code code) {
    tw_emitter *e = &whole->e;
    tw_imported_member *made = &whole->members[index];
    const tw_pass_interface *interface = whole->recipe->members.items[index].interface;
    for (uint32_t i = 0; i < tw_output_count(interface); i++) {
        const uint32_t type = tw_texel_type(e, tw_output_format(interface, i), 4);
        made->colors[i] = tw_add_private(e, type, 4);
        if (index + 1 < whole->recipe->members.count)
            made->texels[i] = tw_add_private(e, type, 4);
    }
    for (uint32_t i = 0; i < code.count; i++) {
        uint32_t first = 0;
        while (code.items[first].items != code.items[i].items)
            first++;
        tw_imported_stage *stage = TW_NEW(e->arena, tw_imported_stage, 1);
        const tw_imported_stage *same = first < i ? made->variants.items[first] : stage;
        *TW_PUSH(e->arena, &made->variants) = same;
        if (first < i)
            continue;
        tw_spirv module;
        const char *complaint = parse_inlined(e->arena, code.items[i], &module);
        complaint = complaint ? complaint : tw_import_stage(whole, index, &module, stage);
        if (complaint)
            return complaint;
    }
    return NULL;
}

static uint32_t count_rows(const tw_fusion_recipe *recipe) {
    for (uint32_t i = recipe->members.count; i--;)
        if (recipe->members.items[i].is_captured)
            return tw_first_captured_row(i + 1);
    const tw_fusion_member *last = &recipe->members.items[recipe->members.count - 1];
    return last->first_row + TW_ROWS_BEFORE_CLEARS + tw_output_count(last->interface);
}

const char *tw_fuse_modules(tw_arena *arena, const tw_fusion_recipe *recipe,
                            const tw_member_code *members, const uint32_t local_size[3], bool debug,
                            tw_words *fused) {
    tw_fused_module whole = {
        {arena, &nothing, 1}, recipe, TW_NEW(arena, tw_imported_member, recipe->members.count)};
    whole.rows = tw_declare_rows(&whole.e, SpvStorageClassUniform, count_rows(recipe),
                                 recipe->members.items->interface->set, recipe->block_binding);
    whole.extent = tw_add_private(&whole.e, tw_int_type(&whole.e, 2), 2);
    for (uint32_t i = 0; i < recipe->members.count; i++) {
        const char *complaint = import_member(&whole, i, members[i]);
        if (complaint)
            return complaint;
    }
    const tw_words plain = *fused = assemble(&whole, tw_write_fused_entry(&whole), local_size);
    if (!debug)
        optimise(arena, fused);
    return tw_validate(arena, *fused) ? tw_validate(arena, *fused = plain) : NULL;
}

const char *tw_make_capture(tw_arena *arena, const tw_fusion_recipe *recipe, uint32_t member,
                            tw_words stage, tw_words *capture) {
    tw_fused_module whole = {{arena, &nothing, 1}, recipe};
    tw_spirv module;
    const char *complaint = parse_inlined(arena, stage, &module);
    if (complaint)
        return complaint;
    tw_need_capability(&whole.e, SpvCapabilityShader);
    *capture = assemble(&whole, tw_write_capture(&whole.e, recipe, member, &module),
                        (uint32_t[]){1, 1, 1});
    return tw_validate(arena, *capture);
}
