#include "variants/spirv/fuse/fuse.h"

#include "variants/spirv/fuse/entry.h"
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

static tw_words assemble(tw_fused_module *fused, uint32_t entry) {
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
    put_with_text(arena, &out, TW_WORDS(SpvOpEntryPoint, SpvExecutionModelFragment, entry), "main",
                  e->interface);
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

const char *tw_fuse_modules(tw_arena *arena, const tw_fusion_recipe *recipe, const tw_words *stages,
                            bool debug, tw_words *fused) {
    static const tw_spirv nothing = {0};
    tw_fused_module whole = {
        {arena, &nothing, 1}, recipe, TW_NEW(arena, tw_imported_member, recipe->members.count)};
    whole.extent = tw_add_private(&whole.e, tw_int_type(&whole.e, 2), 2);
    for (uint32_t i = 0; i < recipe->members.count; i++) {
        tw_spirv module;
        const char *complaint = parse_inlined(arena, stages[i], &module);
        complaint = complaint ? complaint : tw_import_member(&whole, i, &module);
        if (complaint)
            return complaint;
    }
    const tw_words plain = *fused = assemble(&whole, tw_write_fused_entry(&whole));
    if (!debug)
        optimise(arena, fused);
    return tw_validate(arena, *fused) ? tw_validate(arena, *fused = plain) : NULL;
}
