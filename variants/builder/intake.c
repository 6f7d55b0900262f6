#include "variants/builder/intake.h"

#include "variants/spirv/foreign/adopt.h"
#include "variants/spirv/messages.h"
#include "variants/spirv/rewrite.h"
#include "variants/spirv/screen_uv.h"
#include "variants/spirv/ties/own_texel.h"
#include "variants/spirv/ties/ties.h"

#define UNPARSED "it cannot be parsed"

static const tw_failure *invalid(tw_arena *arena, const tw_stage_input *input,
                                 const char *complaint) {
    return complaint ? tw_fail(arena, tw_tree_location(input->tree), NULL, TW_MESSAGE_INVALID_SPIRV,
                               complaint)
                     : NULL;
}

static const tw_failure *placed(tw_arena *arena, const tw_failure *failure, tw_location at) {
    tw_failure *copy = tw_copy_failure(arena, failure);
    copy->at = at;
    return copy;
}

static const tw_failure *tie(tw_arena *arena, const tw_compilation *compilation,
                             tw_intake *intake) {
    const tw_stage_input *input = compilation->input;
    const tw_tied_module tied = tw_tie_declarations(arena, &intake->module, input->ties);
    intake->tied = tied.variables;
    if (tied.failure)
        return placed(arena, tied.failure, tw_locate_declaration(compilation, tied.name));
    return tw_spirv_parse(arena, tied.words, &intake->module) ? NULL
                                                              : invalid(arena, input, UNPARSED);
}

tw_intake tw_take_in(tw_arena *arena, const tw_compilation *compilation, tw_varying_split split,
                     const tw_front_end_output *output) {
    const tw_stage_input *input = compilation->input;
    tw_intake intake = {.declarations = output->declarations};
    tw_adopted_module adopted = {output->words};
    if (input->foreign)
        adopted = tw_adopt_module(arena, output->words, input->foreign, &intake.declarations);
    if (adopted.failure)
        return (tw_intake){placed(arena, adopted.failure, tw_tree_location(input->tree))};
    intake.unplaced = adopted.unplaced;
    tw_spirv *module = &intake.module;
    intake.failure = invalid(arena, input,
                             tw_spirv_parse(arena, adopted.words, module)
                                 ? tw_bake_module(arena, compilation->bakes, module)
                                 : UNPARSED);
    if (!intake.failure && input->ties)
        intake.failure = tie(arena, compilation, &intake);
    if (!intake.failure &&
        ((split.inputs && !tw_split_varyings(arena, SpvStorageClassInput, module)) ||
         (split.outputs && !tw_split_varyings(arena, SpvStorageClassOutput, module))))
        intake.failure = invalid(arena, input, UNPARSED);
    return intake;
}

const tw_failure *tw_reflect_intake(tw_arena *arena, const tw_stage_input *input,
                                    const tw_intake *intake, tw_reflection *reflection) {
    const char *complaint = tw_reflect(arena, &intake->module, &intake->declarations, reflection);
    if (complaint)
        return invalid(arena, input, complaint);
    TW_EACH (tw_global, global, reflection->globals) {
        const uint32_t id = intake->module.globals.items[global->ordinal];
        TW_EACH (const uint32_t, other, intake->unplaced)
            global->automatic |= *other == id;
        TW_EACH (const uint32_t, other, intake->tied)
            global->is_tied |= *other == id;
        if (global->is_tied) {
            global->automatic = false;
            global->register_class = 0;
        }
    }
    tw_analyse(arena, &intake->module, reflection);
    if (input->stage == TW_FRAGMENT && input->pass_set != TW_NONE)
        tw_find_pixel_uses(arena, &intake->module, input->pass_set, reflection);
    if (input->stage == TW_VERTEX && !input->built_in)
        tw_find_screen_uvs(arena, &intake->module, reflection);
    return NULL;
}
