#include "variants/spirv/finish.h"

#include "variants/spirv/messages.h"
#include "variants/spirv/optimiser.h"
#include "variants/spirv/unroll/unroll.h"

#include <string.h>

// These do nearly all that spirv-opt -O does for glslang's output, in half as many passes.
static const struct {
    const char *flag;
    bool for_unrolling; // it runs only where a loop is marked [[unroll]]
} recipe[] = {
    {"--strip-debug"},
    {"--wrap-opkill"},
    {"--eliminate-dead-branches"},
    {"--merge-return"},
    {"--inline-entry-points-exhaustive"},
    {"--eliminate-dead-functions"},
    {"--private-to-local"},
    {"--eliminate-local-single-block"},
    {"--eliminate-local-single-store"},
    {"--scalar-replacement=100"},
    {"--convert-local-access-chains"},
    {"--eliminate-dead-code-aggressive"},
    {"--ssa-rewrite"},
    {"--ccp"},
    {"--loop-unroll", true},
    {"--eliminate-dead-branches"},
    {"--simplify-instructions"},
    {"--scalar-replacement=100", true},
    {"--eliminate-dead-code-aggressive", true},
    {"--ssa-rewrite", true},
    {"--simplify-instructions", true},
    {"--vector-dce"},
    {"--if-conversion"},
    {"--merge-blocks"},
    {"--redundancy-elimination"},
    {"--eliminate-dead-code-aggressive"},
};

// For a module that the recipe makes invalid, as some releases do by folding 16-bit constants.
static const char *const careful_recipe[] = {"--strip-debug", "--eliminate-dead-code-aggressive"};

// A module on its way through the steps. After a failure, the rest do nothing.
typedef struct pipeline {
    tw_arena *arena;
    const tw_finish_options *options;
    spv_target_env target;
    tw_words words;
    tw_spirv module; // a view of `words`, after parse()
    const tw_failure *failure;
    bool careful;
    bool held; // by tw_hold_arithmetic
} pipeline;

static void fail(pipeline *step, const char *complaint) {
    const char *first_line = tw_copy(step->arena, complaint, strcspn(complaint, "\n"));
    step->failure =
        tw_fail(step->arena, (tw_location){0}, NULL, TW_MESSAGE_INVALID_SPIRV, first_line);
}

static bool parse(pipeline *step) {
    if (!step->failure && !tw_spirv_parse(step->arena, step->words, &step->module))
        fail(step, "it cannot be parsed");
    return !step->failure;
}

static void take_optimised(void *context, const uint32_t *words, size_t count,
                           const char *complaint) {
    pipeline *step = context;
    if (words)
        step->words =
            (tw_words){tw_copy(step->arena, words, count * sizeof *words), (uint32_t)count};
    else
        fail(step, complaint);
}

static bool has_loop_to_unroll(tw_words words) {
    for (uint32_t at = TW_SPIRV_HEADER_WORDS; at < words.count; at += words.items[at] >> 16)
        if ((words.items[at] & SpvOpCodeMask) == SpvOpLoopMerge &&
            words.items[at + 3] & SpvLoopControlUnrollMask)
            return true;
    return false;
}

static void optimise(pipeline *step) {
    const char *flags[TW_COUNT(recipe)];
    size_t count = 0;
    bool unrolls = has_loop_to_unroll(step->words);
    for (size_t i = 0; i < TW_COUNT(recipe); i++)
        if (unrolls || !recipe[i].for_unrolling)
            flags[count++] = recipe[i].flag;
    tw_run_optimiser(step->target, step->careful ? careful_recipe : flags,
                     step->careful ? TW_COUNT(careful_recipe) : count, step->words.items,
                     step->words.count, take_optimised, step);
}

static void validate(pipeline *step) {
    spv_context context = spvContextCreate(step->target);
    spv_validator_options options = spvValidatorOptionsCreate();
    // glslang has laid out each block as its shader asked, which may be the scalar way.
    spvValidatorOptionsSetScalarBlockLayout(options, true);
    spvValidatorOptionsSetFriendlyNames(options, false);
    spv_diagnostic complaint = NULL;
    spv_const_binary_t binary = {step->words.items, step->words.count};
    if (spvValidateWithOptions(context, options, &binary, &complaint) != SPV_SUCCESS)
        fail(step, complaint ? complaint->error : "the validator gives no reason");
    spvDiagnosticDestroy(complaint);
    spvValidatorOptionsDestroy(options);
    spvContextDestroy(context);
}

static void follow_texel_rules(pipeline *step, tw_indices globals) {
    const tw_finish_options *options = step->options;
    bool has_any = false, changes_reads = false;
    for (uint32_t i = 0; i < options->edit_count; i++) {
        tw_texel_rules rules = options->edits[i].rules;
        has_any |= tw_has_texel_rules(rules);
        changes_reads |= rules.read || rules.channels || rules.interpolates;
    }
    // One function may be given images with different rules, and nothing has inlined it yet.
    static const char *const inline_images[] = {"--merge-return", "--inline-entry-points-opaque"};
    if (changes_reads && !step->failure && (options->debug || step->careful))
        tw_run_optimiser(step->target, inline_images, TW_COUNT(inline_images), step->words.items,
                         step->words.count, take_optimised, step);
    if (has_any && parse(step))
        step->words = tw_apply_texel_rules(step->arena, &step->module, globals, options->edits,
                                           options->edit_count);
}

// The steps from the optimiser on. They set which of `globals` are `live`.
static void finish(pipeline *step, tw_words linked, tw_indices globals, bool *live) {
    step->words = linked;
    if (!step->options->debug)
        optimise(step);
    if (step->held && parse(step))
        step->words = tw_release_arithmetic(step->arena, &step->module);
    follow_texel_rules(step, globals);
    if (!parse(step))
        return;
    for (uint32_t i = 0; i < globals.count; i++)
        live[i] = tw_spirv_definition(&step->module, globals.items[i]);
    if (!step->options->debug)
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
    pipeline step = {arena, options,
                     options->needs_vulkan_1_2 ? SPV_ENV_VULKAN_1_2 : SPV_ENV_VULKAN_1_1, words};
    if (!parse(&step))
        return (tw_finished_module){.failure = step.failure};
    tw_indices globals = step.module.globals;
    tw_finished_module result = {.live = TW_NEW(arena, bool, globals.count + 1),
                                 .global_count = globals.count};
    apply_edits(&step, globals);
    if (parse(&step))
        step.held = tw_hold_arithmetic(arena, &step.module, &step.words);
    if (!step.failure && options->unrolled) {
        result.unrolled = TW_NEW(arena, bool, options->unrolled->unroll.count);
        tw_unroll_options unrolling = {options->unrolled, options->spared, result.unrolled};
        step.failure = tw_unroll_loops(arena, step.target, unrolling, &step.words, &result.place);
    }
    if (step.failure)
        return (tw_finished_module){.failure = step.failure, .place = result.place};
    tw_words linked = step.words;
    finish(&step, linked, globals, result.live);
    if (step.failure && !options->debug) {
        result.not_optimised = step.failure->text;
        step.failure = NULL;
        step.careful = true;
        finish(&step, linked, globals, result.live);
    }
    result.words = step.words;
    result.failure = step.failure;
    return result;
}
