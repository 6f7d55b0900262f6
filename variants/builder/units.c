#include "variants/builder/units.h"

#include "support/threads.h"
#include "variants/model/keywords.h"
#include "variants/source/macros.h"
#include "variants/spirv/messages.h"
#include "variants/spirv/rewrite.h"

#include <string.h>
#include <zstd.h>

tw_compilation tw_compilation_of(tw_arena *arena, const tw_unit *unit) {
    return (tw_compilation){unit->input, tw_variant_macros(arena, unit->input, unit->values),
                            unit->bakes};
}

static const tw_unit *add_unit(tw_unit_queue *queue, const tw_unit *wanted) {
    tw_arena *arena = queue->workers->context->arena;
    tw_unit *unit = tw_copy(arena, wanted, sizeof *wanted);
    tw_table_add(arena, &queue->units, unit->key, unit);
    *TW_PUSH(arena, &queue->waiting) = unit;
    return unit;
}

const tw_unit *tw_find_unit(tw_unit_queue *queue, const tw_stage_input *input,
                            const uint32_t *values, tw_varying_split split) {
    tw_unit wanted = {input, values, queue->workers->toolchain, split};
    tw_mix_hash(&wanted.key, input->key);
    tw_mix_bytes(&wanted.key, &split, sizeof split);
    tw_arena scratch = {0};
    tw_mix_defines(&wanted.key, tw_variant_macros(&scratch, input, values));
    tw_arena_free(&scratch);
    const tw_unit *known = tw_table_find(&queue->units, wanted.key);
    return known ? known : add_unit(queue, &wanted);
}

const tw_unit *tw_find_baked_unit(tw_unit_queue *queue, const tw_unit *unbaked, tw_bakes bakes) {
    tw_unit wanted = {unbaked->input, unbaked->values, unbaked->key, unbaked->split,
                      .unbaked = unbaked};
    for (uint32_t i = 0; i < bakes.count; i++) {
        const tw_bake *bake = &bakes.items[i];
        uint32_t fields[] = {bake->id, (uint32_t)bake->value, bake->has_value, bake->places};
        tw_mix_string(&wanted.bakes_key, bake->name);
        tw_mix_bytes(&wanted.bakes_key, fields, sizeof fields);
    }
    tw_mix_hash(&wanted.key, wanted.bakes_key);
    const tw_unit *known = tw_table_find(&queue->units, wanted.key);
    if (known)
        return known;
    wanted.bakes = (tw_bakes){
        tw_copy(queue->workers->context->arena, bakes.items, bakes.count * sizeof *bakes.items),
        bakes.count};
    return add_unit(queue, &wanted);
}

static void count(tw_workers *workers, uint32_t *counter) {
    pthread_mutex_lock(&workers->lock);
    ++*counter;
    pthread_mutex_unlock(&workers->lock);
}

// Gives the result for a key. If it is new, the caller must fill it in.
static tw_parsed *claim(tw_unit_queue *queue, const tw_unit *unit, tw_hash key, bool *is_new) {
    tw_workers *workers = queue->workers;
    pthread_mutex_lock(&workers->lock);
    tw_parsed *parsed = tw_table_find(&queue->parsed, key);
    *is_new = !parsed;
    if (!parsed) {
        parsed = TW_NEW(workers->context->arena, tw_parsed, 1);
        parsed->unit = unit;
        tw_table_add(workers->context->arena, &queue->parsed, key, parsed);
    }
    pthread_mutex_unlock(&workers->lock);
    return parsed;
}

// Most variants declare the same, so reflections are shared.
static void adopt_record(tw_unit_queue *queue, tw_parsed *parsed, const char *record, size_t size) {
    tw_workers *workers = queue->workers;
    memcpy(&parsed->code, record, sizeof parsed->code);
    record += sizeof parsed->code;
    size -= sizeof parsed->code;
    tw_hash key = parsed->declared = tw_hash_bytes(record, size);
    pthread_mutex_lock(&workers->lock);
    parsed->reflection = tw_table_find(&queue->reflections, key);
    if (!parsed->reflection) {
        parsed->reflection = tw_reflection_read(workers->context->arena,
                                                tw_copy(workers->context->arena, record, size));
        tw_table_add(workers->context->arena, &queue->reflections, key, parsed->reflection);
    }
    pthread_mutex_unlock(&workers->lock);
}

// A parsed unit's record in the cache is its code's hash and then its reflection.
static tw_text make_record(tw_arena *arena, tw_hash code, const tw_reflection *reflection) {
    tw_text record = {arena};
    tw_append_bytes(&record, &code, sizeof code);
    tw_reflection_write(&record, reflection);
    return record;
}

static void keep_messages(tw_workers *workers, tw_parsed *parsed, tw_front_end_messages messages) {
    pthread_mutex_lock(&workers->lock);
    parsed->failure = tw_copy_failure(workers->context->arena, messages.failure);
    parsed->log = messages.log ? tw_format(workers->context->arena, "%s", messages.log) : NULL;
    pthread_mutex_unlock(&workers->lock);
}

// Ten thousand variants' unoptimised code would not fit in memory as it is.
static void keep_words(tw_workers *workers, tw_arena *scratch, tw_parsed *parsed, tw_words words) {
    size_t size = words.count * sizeof *words.items, capacity = ZSTD_compressBound(size);
    void *packed = tw_allocate(scratch, capacity, 1);
    size_t packed_size = ZSTD_compress(packed, capacity, words.items, size, 1);
    if (ZSTD_isError(packed_size))
        return;
    pthread_mutex_lock(&workers->lock);
    parsed->packed = tw_copy(workers->context->arena, packed, packed_size);
    parsed->packed_size = packed_size;
    pthread_mutex_unlock(&workers->lock);
}

// Gives NULL, or a complaint.
static const char *read_module(tw_arena *arena, const tw_unit *unit, tw_words words,
                               tw_spirv *module) {
    const char *unparsed = "it cannot be parsed";
    const char *complaint = tw_spirv_parse(arena, words, module)
                                ? tw_bake_module(arena, unit->bakes, module)
                                : unparsed;
    if (complaint)
        return complaint;
    if ((unit->split.inputs && !tw_split_varyings(arena, SpvStorageClassInput, module)) ||
        (unit->split.outputs && !tw_split_varyings(arena, SpvStorageClassOutput, module)))
        return unparsed;
    return NULL;
}

static void renumber_globals(tw_reflection *reflection, const uint32_t *ordinals) {
    for (uint32_t i = 0; i < reflection->globals.count; i++) {
        tw_global *global = &reflection->globals.items[i];
        if (global->kind != TW_GLOBAL_CONSTANT)
            global->ordinal = ordinals[global->ordinal];
    }
}

static void compile(tw_unit_queue *queue, tw_arena *scratch, tw_parsed *parsed,
                    const tw_compilation *compilation, const char *preprocessed, tw_hash key) {
    tw_workers *workers = queue->workers;
    const tw_stage_input *input = compilation->input;
    tw_front_end_output output = input->front_end->compile(scratch, compilation, preprocessed);
    count(workers, &workers->statistics.parsed);
    tw_spirv module;
    tw_reflection reflection = {0};
    if (output.words.count) {
        const char *complaint = read_module(scratch, parsed->unit, output.words, &module);
        if (!complaint)
            complaint = tw_reflect(scratch, &module, &output.declarations, &reflection);
        if (complaint)
            output.messages.failure = tw_fail(scratch, tw_tree_location(input->tree), NULL,
                                              TW_MESSAGE_INVALID_SPIRV, complaint);
    }
    keep_messages(workers, parsed, output.messages);
    if (!output.words.count || output.messages.failure)
        return;
    tw_analyse(scratch, &module, &reflection);
    uint32_t *ordinals = TW_NEW(scratch, uint32_t, module.globals.count + 1);
    tw_words code = tw_prune(scratch, &module, !input->debug, ordinals);
    renumber_globals(&reflection, ordinals);
    keep_words(workers, scratch, parsed,
               input->lines ? tw_prune(scratch, &module, false, NULL) : code);
    tw_text record = make_record(
        scratch, tw_hash_bytes(code.items, code.count * sizeof *code.items), &reflection);
    adopt_record(queue, parsed, record.data, record.size);
    tw_cache_write(&workers->cache, key, record.data, record.size);
}

static tw_hash preprocessed_key(const tw_workers *workers, const tw_unit *unit, tw_hash text) {
    const tw_stage_input *input = unit->input;
    tw_hash key = workers->toolchain;
    tw_mix_string(&key, "preprocessed");
    tw_mix_string(&key, input->front_end->name);
    uint32_t settings[] = {tw_stages[input->stage].shader_bit, input->lines,
                           input->needs_vulkan_1_2, unit->split.inputs, unit->split.outputs};
    tw_mix_bytes(&key, settings, sizeof settings);
    tw_mix_hash(&key, unit->bakes_key);
    // A debug module holds its source text.
    tw_mix_hash(&key, input->debug ? input->key : (tw_hash){0});
    tw_mix_hash(&key, text);
    return key;
}

static void parse_unit(tw_unit_queue *queue, tw_arena *scratch, tw_unit *unit) {
    tw_workers *workers = queue->workers;
    bool is_new = false;
    size_t size = 0;
    const char *record = tw_cache_read(&workers->cache, scratch, unit->key, &size);
    tw_compilation compilation = {0};
    tw_preprocessed preprocessed = {0};
    if (!record) {
        compilation = tw_compilation_of(scratch, unit);
        preprocessed = unit->input->front_end->preprocess(scratch, &compilation);
        count(workers, &workers->statistics.preprocessed);
    }
    tw_hash key = preprocessed.text ? preprocessed_key(workers, unit, preprocessed.key) : unit->key;
    tw_parsed *parsed = claim(queue, unit, key, &is_new);
    unit->parsed = parsed;
    unit->cached = record;
    if (!is_new)
        return;
    if (preprocessed.text)
        record = tw_cache_read(&workers->cache, scratch, key, &size);
    if (record)
        adopt_record(queue, parsed, record, size);
    else if (preprocessed.text)
        compile(queue, scratch, parsed, &compilation, preprocessed.text, key);
    else
        keep_messages(workers, parsed, preprocessed.messages);
}

static void parse_job(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    tw_unit_queue *queue = context;
    tw_arena scratch = {0};
    parse_unit(queue, &scratch, queue->waiting.items[index]);
    tw_arena_free(&scratch);
    tw_advance_progress(queue->workers);
}

// With its record under its own key too, a unit that hasn't changed needs no preprocessing.
static void record_job(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    tw_unit_queue *queue = context;
    const tw_unit *unit = queue->waiting.items[index];
    if (unit->cached || !unit->parsed->reflection)
        return;
    tw_arena scratch = {0};
    tw_text record = make_record(&scratch, unit->parsed->code, unit->parsed->reflection);
    tw_cache_write(&queue->workers->cache, unit->key, record.data, record.size);
    tw_arena_free(&scratch);
}

void tw_compile_units(tw_unit_queue *queue) {
    tw_workers *workers = queue->workers;
    uint32_t units = queue->waiting.count, threads = workers->context->options->threads;
    workers->total += units;
    tw_parallel_for(threads, units, parse_job, queue);
    if (workers->cache.folder)
        tw_parallel_for(threads, units, record_job, queue);
    for (uint32_t i = 0; i < units; i++) {
        const tw_parsed *parsed = queue->waiting.items[i]->parsed;
        const tw_stage_input *input = parsed->unit->input;
        if (parsed->reflection && parsed->log)
            input->front_end->report_warnings(workers->context->diagnostics, input, parsed->log);
    }
    queue->waiting.count = 0;
}

tw_words tw_parsed_words(tw_workers *workers, tw_arena *arena, const tw_parsed *parsed) {
    if (parsed->packed) {
        size_t size = (size_t)ZSTD_getFrameContentSize(parsed->packed, parsed->packed_size);
        tw_words words = {tw_allocate(arena, size, 1), (uint32_t)(size / sizeof(uint32_t))};
        if (ZSTD_decompress(words.items, size, parsed->packed, parsed->packed_size) == size)
            return words;
    }
    count(workers, &workers->statistics.parsed);
    const tw_stage_input *input = parsed->unit->input;
    tw_compilation compilation = tw_compilation_of(arena, parsed->unit);
    tw_words words = input->front_end->compile(arena, &compilation, NULL).words;
    tw_spirv module;
    if (read_module(arena, parsed->unit, words, &module))
        return (tw_words){0};
    return tw_prune(arena, &module, !input->lines, NULL);
}
