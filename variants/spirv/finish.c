#include "variants/spirv/finish.h"

#include "variants/spirv/messages.h"
#include "variants/spirv/optimise/optimise.h"
#include "variants/spirv/unroll/unroll.h"
#include "variants/spirv/validate.h"

// A module on its way through the steps. After a failure, the rest do nothing.
typedef struct pipeline {
    tw_arena *arena;
    const tw_finish_options *options;
    tw_words words;
    tw_spirv module; // a view of `words`, after parse()
    const tw_failure *failure;
    const char *not_optimised; // why
} pipeline;

static void fail(pipeline *step, const char *complaint) {
    step->failure =
        tw_fail(step->arena, (tw_location){0}, NULL, TW_MESSAGE_INVALID_SPIRV, complaint);
}

static bool parse(pipeline *step) {
    if (!step->failure && !tw_spirv_parse(step->arena, step->words, &step->module))
        fail(step, "it cannot be parsed");
    return !step->failure;
}

static void optimise(pipeline *step) {
    if (!step->not_optimised)
        step->not_optimised = tw_optimise(step->arena, &step->module,
                                          (tw_optimise_options){TW_OPTIMISE_FULLY}, &step->words);
}

static void validate(pipeline *step) {
    const char *complaint = tw_validate(step->arena, step->words);
    if (complaint)
        fail(step, complaint);
}

static void follow_texel_rules(pipeline *step, tw_indices globals) {
    const tw_finish_options *options = step->options;
    bool has_any = false, changes_reads = false;
    for (uint32_t i = 0; i < options->edit_count; i++) {
        tw_texel_rules rules = options->edits[i].rules;
        has_any |= tw_has_texel_rules(rules);
        changes_reads |=
            rules.read || rules.channels || rules.interpolates || rules.resolved_samples > 1;
    }
    // One function may be given images with different rules, and nothing has inlined it yet.
    if (changes_reads && (options->debug || step->not_optimised) &&
        tw_spirv_passes_resources(&step->module))
        tw_optimise(step->arena, &step->module, (tw_optimise_options){TW_INLINE_ONLY, true},
                    &step->words);
    if (has_any && parse(step))
        step->words = tw_apply_texel_rules(step->arena, &step->module, globals, options->edits,
                                           options->edit_count);
}

// The steps from the optimiser on. They set which of `globals` are `live`.
static void finish(pipeline *step, tw_words linked, tw_indices globals, bool *live) {
    step->words = linked;
    if (!parse(step))
        return;
    if (!step->options->debug)
        optimise(step);
    follow_texel_rules(step, globals);
    if (!parse(step))
        return;
    for (uint32_t i = 0; i < globals.count; i++)
        live[i] = tw_spirv_definition(&step->module, globals.items[i]);
    if (!step->options->debug && step->not_optimised) {
        step->words = tw_prune(step->arena, &step->module, true, NULL);
        parse(step);
    }
    if (!step->options->debug && !step->failure)
        step->words = tw_canonicalise(step->arena, &step->module);
    validate(step);
}

static void apply_edits(pipeline *step, tw_indices globals) {
    const tw_edit *edits = step->options->edits;
    step->words = tw_apply_edits(step->arena, &step->module, edits, step->options->edit_count);
    for (uint32_t i = 0; i < step->options->edit_count; i++)
        if (edits[i].rows && parse(step))
            step->words = tw_narrow_output(step->arena, &step->module,
                                           globals.items[edits[i].ordinal], edits[i].rows);
}

tw_finished_module tw_finish_module(tw_arena *arena, tw_words words,
                                    const tw_finish_options *options) {
    pipeline step = {arena, options, words};
    if (!parse(&step))
        return (tw_finished_module){.failure = step.failure};
    const tw_words without_rate = tw_drop_unused_shading_rate(arena, &step.module);
    if (without_rate.count)
        tw_spirv_parse(arena, without_rate, &step.module);
    tw_indices globals = step.module.globals;
    tw_finished_module result = {.live = TW_NEW(arena, bool, globals.count + 1),
                                 .global_count = globals.count};
    apply_edits(&step, globals);
    if (parse(&step))
        step.words = tw_make_depth_invariant(arena, &step.module);
    if (!step.failure && options->unrolled) {
        result.unrolled = TW_NEW(arena, bool, options->unrolled->unroll.count);
        tw_unroll_options unrolling = {options->unrolled, options->spared, result.unrolled};
        step.failure = tw_unroll_loops(arena, unrolling, &step.words, &result.place);
    }
    if (step.failure)
        return (tw_finished_module){.failure = step.failure, .place = result.place};
    tw_words linked = step.words;
    finish(&step, linked, globals, result.live);
    if (step.failure && !options->debug && !step.not_optimised) {
        step.not_optimised = step.failure->text;
        step.failure = NULL;
        finish(&step, linked, globals, result.live);
    }
    result.not_optimised = step.not_optimised;
    result.words = step.words;
    result.failure = step.failure;
    return result;
}
