#include "variants/back_end.h"

#include "support/threads.h"
#include "variants/front_end.h"
#include "variants/messages.h"
#include "variants/optimiser.h"
#include "variants/unroll/unroll.h"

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
    const tw_back_end_job *job;
    spv_target_env target;
    tw_words words;
    tw_spirv module; // a view of `words`, after parse()
    const tw_failure *failure;
    bool debug, careful;
    bool held; // by tw_hold_arithmetic
} pipeline;

static void fail(pipeline *step, const char *complaint) {
    const tw_file *file = step->job->parsed->unit->input->tree->files.items[0].file;
    const char *first_line = tw_copy(step->arena, complaint, strcspn(complaint, "\n"));
    step->failure = tw_fail(step->arena, (tw_location){&file->source}, NULL,
                            TW_MESSAGE_INVALID_SPIRV, first_line);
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

// Up to here a shader with `unroll` keeps its names and lines.
static void unroll(pipeline *step) {
    const tw_stage_input *input = step->job->parsed->unit->input;
    if (step->job->shader->unroll.count && !input->built_in)
        step->failure = tw_unroll_loops(step->arena, step->target, step->job->shader, input->tree,
                                        &step->words);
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
    const tw_back_end_job *job = step->job;
    bool has_any = false;
    for (uint32_t i = 0; i < job->edit_count; i++)
        has_any |= tw_has_texel_rules(job->edits[i].rules);
    if (has_any && parse(step))
        step->words =
            tw_apply_texel_rules(step->arena, &step->module, globals, job->edits, job->edit_count);
}

// Gives the job's cache entry: the number of words, the words, and which variables are live.
static tw_text finish(pipeline *step, tw_words linked, tw_indices globals) {
    tw_text entry = {step->arena};
    step->words = linked;
    if (!step->debug)
        optimise(step);
    if (step->held && parse(step))
        step->words = tw_release_arithmetic(step->arena, &step->module);
    follow_texel_rules(step, globals);
    if (!parse(step))
        return entry;
    bool *live = TW_NEW(step->arena, bool, globals.count + 1);
    for (uint32_t i = 0; i < globals.count; i++)
        live[i] = tw_spirv_definition(&step->module, globals.items[i]);
    if (!step->debug)
        step->words = tw_canonicalise(step->arena, &step->module);
    validate(step);
    tw_append_bytes(&entry, &step->words.count, sizeof step->words.count);
    tw_append_bytes(&entry, step->words.items, step->words.count * sizeof(uint32_t));
    tw_append_bytes(&entry, live, globals.count);
    return entry;
}

static tw_text make_entry(tw_builder *builder, pipeline *step) {
    step->words = tw_parsed_words(builder, step->arena, step->job->parsed);
    if (!parse(step))
        return (tw_text){0};
    tw_indices globals = step->module.globals;
    step->words =
        tw_apply_edits(step->arena, &step->module, step->job->edits, step->job->edit_count);
    for (const tw_edit *edit = step->job->edits; edit < step->job->edits + step->job->edit_count;
         edit++)
        if (edit->rows && parse(step))
            step->words = tw_narrow_output(step->arena, &step->module, globals.items[edit->ordinal],
                                           edit->rows);
    if (parse(step))
        step->held = tw_hold_arithmetic(step->arena, &step->module, &step->words);
    if (!step->failure)
        unroll(step);
    if (step->failure)
        return (tw_text){0};
    tw_words linked = step->words;
    tw_text entry = finish(step, linked, globals);
    const tw_failure *first = step->failure;
    if (!first || step->debug)
        return entry;
    step->failure = NULL;
    step->careful = true;
    entry = finish(step, linked, globals);
    if (!step->failure)
        tw_report_hint(builder->diagnostics, first->at, first->text, TW_MESSAGE_NOT_OPTIMISED);
    return entry;
}

// The caller holds the lock.
static void adopt_entry(tw_builder *builder, tw_back_end_job *job, const tw_text *entry) {
    tw_module module = {.stage = job->parsed->unit->input->stage};
    memcpy(&module.word_count, entry->data, sizeof module.word_count);
    const char *words = entry->data + sizeof module.word_count;
    size_t size = module.word_count * sizeof(uint32_t);
    job->live =
        tw_copy(&builder->arena, words + size, entry->size - size - sizeof module.word_count);
    tw_hash key = tw_hash_bytes(words, size);
    job->compiled = tw_table_find(&builder->compiled, key);
    if (job->compiled)
        return;
    module.words = tw_copy(&builder->arena, words, size);
    job->compiled = tw_copy(&builder->arena, &(tw_compiled){module, TW_NONE}, sizeof(tw_compiled));
    tw_table_add(&builder->arena, &builder->compiled, key, job->compiled);
}

static void run_job(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    tw_builder *builder = context;
    tw_back_end_job *job = builder->waiting_jobs.items[index];
    tw_arena scratch = {0};
    bool is_1_2 = job->parsed->unit->input->needs_vulkan_1_2;
    pipeline step = {&scratch, job, is_1_2 ? SPV_ENV_VULKAN_1_2 : SPV_ENV_VULKAN_1_1,
                     .debug = builder->options.debug};
    tw_text entry = {0};
    entry.data = tw_cache_read(&builder->cache, &scratch, job->key, &entry.size);
    bool cached = entry.data;
    if (!cached)
        entry = make_entry(builder, &step);
    if (!cached && !step.failure)
        tw_cache_write(&builder->cache, job->key, entry.data, entry.size);
    pthread_mutex_lock(&builder->lock);
    job->failure = tw_keep_failure(builder, step.failure);
    if (!step.failure)
        adopt_entry(builder, job, &entry);
    builder->statistics.cached += cached;
    builder->statistics.compiled += !cached;
    pthread_mutex_unlock(&builder->lock);
    tw_arena_free(&scratch);
    tw_advance_progress(builder);
}

void tw_run_back_end(tw_builder *builder) {
    builder->total += builder->waiting_jobs.count;
    tw_parallel_for(builder->options.threads, builder->waiting_jobs.count, run_job, builder);
    builder->waiting_jobs.count = 0;
}

const tw_back_end_job *tw_find_job(tw_builder *builder, const tw_unit *unit,
                                   const tw_shader *shader, const tw_edit *edits,
                                   uint32_t edit_count) {
    tw_hash key = builder->toolchain;
    tw_mix_hash(&key, unit->parsed->code);
    tw_mix_bytes(&key, edits, edit_count * sizeof *edits);
    for (uint32_t i = 0; !unit->input->built_in && i < shader->unroll.count; i++) {
        tw_mix_string(&key, shader->unroll.items[i].array);
        tw_mix_number(&key, shader->unroll.items[i].limit);
        // `unroll` goes by names, which the code's hash leaves out.
        tw_mix_hash(&key, unit->parsed->declared);
    }
    tw_back_end_job *job = tw_table_find(&builder->jobs, key);
    if (job)
        return job;
    job = TW_NEW(&builder->arena, tw_back_end_job, 1);
    *job = (tw_back_end_job){unit->parsed, shader,
                             tw_copy(&builder->arena, edits, edit_count * sizeof *edits),
                             edit_count, key};
    tw_table_add(&builder->arena, &builder->jobs, key, job);
    *TW_PUSH(&builder->arena, &builder->waiting_jobs) = job;
    return job;
}
