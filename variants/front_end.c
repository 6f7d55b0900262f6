#include "variants/front_end.h"

#include "support/threads.h"
#include "variants/bake.h"
#include "variants/declarations.h"
#include "variants/glslang.h"
#include "variants/messages.h"
#include "variants/named_constants.h"

#include <string.h>
#include <zstd.h>

// A parsed unit's record in the cache is its code's hash and then its reflection.

const tw_failure *tw_keep_failure(tw_builder *builder, const tw_failure *failure) {
    if (!failure)
        return NULL;
    return tw_fail(&builder->arena, failure->at, failure->hint, TW_ERROR, failure->id, "%s",
                   failure->text);
}

static void count(tw_builder *builder, uint32_t *counter) {
    pthread_mutex_lock(&builder->lock);
    ++*counter;
    pthread_mutex_unlock(&builder->lock);
}

// Gives the result for a key. If it is new, the caller must fill it in.
static tw_parsed *claim(tw_builder *builder, const tw_unit *unit, tw_hash key, bool *is_new) {
    pthread_mutex_lock(&builder->lock);
    tw_parsed *parsed = tw_table_find(&builder->parsed, key);
    *is_new = !parsed;
    if (!parsed) {
        parsed = TW_NEW(&builder->arena, tw_parsed, 1);
        parsed->unit = unit;
        tw_table_add(&builder->arena, &builder->parsed, key, parsed);
    }
    pthread_mutex_unlock(&builder->lock);
    return parsed;
}

// Most variants declare the same, so reflections are shared.
static void adopt_record(tw_builder *builder, tw_parsed *parsed, const char *record, size_t size) {
    memcpy(&parsed->code, record, sizeof parsed->code);
    record += sizeof parsed->code;
    size -= sizeof parsed->code;
    tw_hash key = parsed->declared = tw_hash_bytes(record, size);
    pthread_mutex_lock(&builder->lock);
    parsed->reflection = tw_table_find(&builder->reflections, key);
    if (!parsed->reflection) {
        parsed->reflection =
            tw_reflection_read(&builder->arena, tw_copy(&builder->arena, record, size));
        tw_table_add(&builder->arena, &builder->reflections, key, parsed->reflection);
    }
    pthread_mutex_unlock(&builder->lock);
}

static tw_text make_record(tw_arena *arena, tw_hash code, const tw_reflection *reflection) {
    tw_text record = {arena};
    tw_append_bytes(&record, &code, sizeof code);
    tw_reflection_write(&record, reflection);
    return record;
}

static void keep_messages(tw_builder *builder, tw_parsed *parsed, const tw_glslang_output *output) {
    pthread_mutex_lock(&builder->lock);
    parsed->failure = tw_keep_failure(builder, output->failure);
    parsed->log = output->log ? tw_format(&builder->arena, "%s", output->log) : NULL;
    pthread_mutex_unlock(&builder->lock);
}

// Ten thousand variants' unoptimised code would not fit in memory as it is.
static void keep_words(tw_builder *builder, tw_arena *scratch, tw_parsed *parsed, tw_words words) {
    size_t size = words.count * sizeof *words.items, room = ZSTD_compressBound(size);
    void *packed = tw_allocate(scratch, room, 1);
    size_t packed_size = ZSTD_compress(packed, room, words.items, size, 1);
    if (ZSTD_isError(packed_size))
        return;
    pthread_mutex_lock(&builder->lock);
    parsed->packed = tw_copy(&builder->arena, packed, packed_size);
    parsed->packed_size = packed_size;
    pthread_mutex_unlock(&builder->lock);
}

// Gives NULL, or a complaint. A stage that is built alone keeps its blocks, to match one that we
// never see.
static const char *read_module(tw_arena *arena, const tw_unit *unit, tw_words words,
                               tw_spirv *module) {
    const char *unparsed = "it cannot be parsed";
    SpvStorageClass varyings =
        unit->input->stage == TW_VERTEX ? SpvStorageClassOutput : SpvStorageClassInput;
    const char *complaint = tw_spirv_parse(arena, words, module)
                                ? tw_bake_module(arena, unit->bakes, module)
                                : unparsed;
    if (!complaint && unit->input->paired && !tw_split_varyings(arena, varyings, module))
        return unparsed;
    return complaint;
}

static void renumber_globals(tw_reflection *reflection, const uint32_t *ordinals) {
    for (uint32_t i = 0; i < reflection->globals.count; i++) {
        tw_global *global = &reflection->globals.items[i];
        if (global->kind != TW_GLOBAL_CONSTANT)
            global->ordinal = ordinals[global->ordinal];
    }
}

static void compile(tw_builder *builder, tw_arena *scratch, tw_parsed *parsed,
                    const char *preprocessed, tw_hash key) {
    const tw_stage_input *input = parsed->unit->input;
    tw_glslang_output output = tw_compile_glsl(builder, scratch, parsed->unit);
    count(builder, &builder->statistics.parsed);
    tw_spirv module;
    tw_reflection reflection = {0};
    if (output.words.count) {
        tw_table declarations = tw_find_declarations(scratch, input->tree, preprocessed);
        const char *complaint = read_module(scratch, parsed->unit, output.words, &module);
        if (!complaint)
            complaint = tw_reflect(scratch, &module, &declarations, &reflection);
        if (complaint)
            output.failure =
                tw_fail(scratch, (tw_location){&input->tree->files.items[0].file->source}, NULL,
                        TW_MESSAGE_INVALID_SPIRV, complaint);
    }
    keep_messages(builder, parsed, &output);
    if (!output.words.count || output.failure)
        return;
    tw_analyse(scratch, &module, &reflection);
    uint32_t *ordinals = TW_NEW(scratch, uint32_t, module.globals.count + 1);
    tw_words code = tw_prune(scratch, &module, !builder->options.debug, ordinals);
    renumber_globals(&reflection, ordinals);
    keep_words(builder, scratch, parsed,
               input->lines ? tw_prune(scratch, &module, false, NULL) : code);
    tw_text record = make_record(
        scratch, tw_hash_bytes(code.items, code.count * sizeof *code.items), &reflection);
    adopt_record(builder, parsed, record.data, record.size);
    tw_cache_write(&builder->cache, key, record.data, record.size);
}

static tw_hash preprocessed_key(const tw_builder *builder, const tw_unit *unit, const char *text) {
    tw_hash key = builder->toolchain;
    tw_mix_string(&key, "preprocessed");
    uint32_t settings[] = {unit->input->stage, unit->input->lines, unit->input->paired,
                           unit->input->needs_vulkan_1_2};
    tw_mix_bytes(&key, settings, sizeof settings);
    tw_mix_hash(&key, unit->bakes_key);
    // A debug module holds its source text.
    tw_mix_hash(&key, builder->options.debug ? unit->input->key : (tw_hash){0});
    tw_mix_hash(&key, builder->options.debug ? tw_hash_string(text) : tw_hash_preprocessed(text));
    return key;
}

static void parse_unit(tw_builder *builder, tw_arena *scratch, tw_unit *unit) {
    bool is_new = false;
    size_t size = 0;
    const char *record = tw_cache_read(&builder->cache, scratch, unit->key, &size);
    tw_glslang_output output = {0};
    if (!record) {
        output = tw_preprocess(builder, scratch, unit);
        count(builder, &builder->statistics.preprocessed);
        if (!output.text && !output.failure)
            output.failure = tw_find_tested_constant(builder, scratch, unit, output.log);
        if (output.text &&
            (output.failure = tw_find_numbered_name(scratch, unit->input, output.text)))
            output.text = NULL;
    }
    tw_hash key = output.text ? preprocessed_key(builder, unit, output.text) : unit->key;
    tw_parsed *parsed = claim(builder, unit, key, &is_new);
    unit->parsed = parsed;
    unit->cached = record;
    if (!is_new)
        return;
    if (output.text)
        record = tw_cache_read(&builder->cache, scratch, key, &size);
    if (record)
        adopt_record(builder, parsed, record, size);
    else if (output.text)
        compile(builder, scratch, parsed, output.text, key);
    else
        keep_messages(builder, parsed, &output);
}

static void parse_job(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    tw_builder *builder = context;
    tw_arena scratch = {0};
    parse_unit(builder, &scratch, builder->waiting_units.items[index]);
    tw_arena_free(&scratch);
    tw_advance_progress(builder);
}

// With its record under its own key too, a unit that hasn't changed needs no preprocessing.
static void record_job(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    tw_builder *builder = context;
    const tw_unit *unit = builder->waiting_units.items[index];
    if (unit->cached || !unit->parsed->reflection)
        return;
    tw_arena scratch = {0};
    tw_text record = make_record(&scratch, unit->parsed->code, unit->parsed->reflection);
    tw_cache_write(&builder->cache, unit->key, record.data, record.size);
    tw_arena_free(&scratch);
}

void tw_run_front_end(tw_builder *builder) {
    uint32_t units = builder->waiting_units.count;
    builder->total += units;
    tw_parallel_for(builder->options.threads, units, parse_job, builder);
    if (builder->cache.folder)
        tw_parallel_for(builder->options.threads, units, record_job, builder);
    for (uint32_t i = 0; i < units; i++)
        if (builder->waiting_units.items[i]->parsed->reflection)
            tw_report_warnings(builder, builder->waiting_units.items[i]->parsed);
    builder->waiting_units.count = 0;
}

const tw_failure *tw_check_compiles(tw_builder *builder, const tw_request *request,
                                    const tw_instance *instance) {
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        const tw_parsed *parsed = instance->units[stage] ? instance->units[stage]->parsed : NULL;
        if (parsed && !parsed->reflection)
            return parsed->failure ? parsed->failure : tw_explain_log(builder, request, parsed);
    }
    return NULL;
}

tw_words tw_parsed_words(tw_builder *builder, tw_arena *arena, const tw_parsed *parsed) {
    if (parsed->packed) {
        size_t size = (size_t)ZSTD_getFrameContentSize(parsed->packed, parsed->packed_size);
        tw_words words = {tw_allocate(arena, size, 1), (uint32_t)(size / sizeof(uint32_t))};
        if (ZSTD_decompress(words.items, size, parsed->packed, parsed->packed_size) == size)
            return words;
    }
    count(builder, &builder->statistics.parsed);
    tw_words words = tw_compile_glsl(builder, arena, parsed->unit).words;
    const tw_stage_input *input = parsed->unit->input;
    tw_spirv module;
    if (read_module(arena, parsed->unit, words, &module))
        return (tw_words){0};
    return tw_prune(arena, &module, !input->lines, NULL);
}
