#include "variants/builder/units.h"

#include "support/threads.h"
#include "variants/builder/intake.h"
#include "variants/builder/parts.h"
#include "variants/model/keywords.h"
#include "variants/source/macros.h"
#include "variants/spirv/rewrite.h"

#include <string.h>

#define MOST_PLAIN_WORDS (6u << 20)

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

// Gives the result for a key. If it is new, the caller must fill it in.
static tw_parsed *claim(tw_unit_queue *queue, const tw_unit *unit, tw_hash key, bool *is_new) {
    tw_workers *workers = queue->workers;
    tw_acquire(&workers->lock);
    tw_parsed *parsed = tw_table_find(&queue->parsed, key);
    *is_new = !parsed;
    if (!parsed) {
        parsed = TW_NEW(workers->context->arena, tw_parsed, 1);
        parsed->unit = unit;
        tw_table_add(workers->context->arena, &queue->parsed, key, parsed);
    }
    tw_release(&workers->lock);
    return parsed;
}

// A parsed unit's entry in the cache. Most variants declare the same, so reflections are shared,
// and have entries of their own.
typedef struct record {
    tw_hash code, declared;
} record;

static tw_hash reflection_key(const tw_workers *workers, tw_hash declared) {
    tw_mix_hash(&declared, workers->toolchain);
    return declared;
}

// `bytes` are the reflection's, or NULL if only a known one will do. NULL if there is none.
static const tw_reflection *share_reflection(tw_unit_queue *queue, tw_hash declared,
                                             const char *bytes, size_t size) {
    tw_workers *workers = queue->workers;
    tw_arena *arena = workers->context->arena;
    tw_acquire(&workers->lock);
    const tw_reflection *found = tw_table_find(&queue->reflections, declared);
    if (!found && bytes) {
        found = tw_reflection_read(arena, tw_copy(arena, bytes, size));
        tw_table_add(arena, &queue->reflections, declared, found);
    }
    tw_release(&workers->lock);
    return found;
}

// Gives it no reflection if the cache lacks either entry.
static tw_parsed read_record(tw_unit_queue *queue, tw_arena *scratch, tw_hash key) {
    tw_workers *workers = queue->workers;
    size_t size = 0;
    const record *found = tw_cache_read(&workers->cache, scratch, key, &size);
    if (!found)
        return (tw_parsed){0};
    tw_parsed read = {.reflection = share_reflection(queue, found->declared, NULL, 0),
                      .code = found->code,
                      .declared = found->declared};
    if (read.reflection)
        return read;
    const char *bytes =
        tw_cache_read(&workers->cache, scratch, reflection_key(workers, read.declared), &size);
    read.reflection = share_reflection(queue, read.declared, bytes, size);
    return read;
}

static void write_record(tw_workers *workers, tw_hash key, const tw_parsed *parsed) {
    tw_cache_write(&workers->cache, key, &(record){parsed->code, parsed->declared}, sizeof(record));
}

static void keep_reflection(tw_unit_queue *queue, tw_arena *scratch, tw_parsed *parsed,
                            const tw_reflection *reflection) {
    tw_text bytes = {scratch};
    tw_reflection_write(&bytes, reflection);
    parsed->declared = tw_hash_bytes(bytes.data, bytes.size);
    if (!share_reflection(queue, parsed->declared, NULL, 0))
        tw_cache_write(&queue->workers->cache, reflection_key(queue->workers, parsed->declared),
                       bytes.data, bytes.size);
    parsed->reflection = share_reflection(queue, parsed->declared, bytes.data, bytes.size);
}

static void keep_messages(tw_workers *workers, tw_parsed *parsed, tw_front_end_messages messages) {
    tw_acquire(&workers->lock);
    parsed->failure = tw_copy_failure(workers->context->arena, messages.failure);
    parsed->log = messages.log ? tw_format(workers->context->arena, "%s", messages.log) : NULL;
    tw_release(&workers->lock);
}

// Ten thousand variants' unoptimised code would not fit in memory. Once there is much, what was put
// together from parts is put together again when it is wanted, and the rest is spilled.
static void keep_words(tw_unit_queue *queue, tw_parsed *parsed, tw_words words, bool from_parts) {
    tw_workers *workers = queue->workers;
    const size_t size = words.count * sizeof *words.items;
    tw_acquire(&workers->lock);
    queue->kept_words += words.count;
    parsed->words.count = words.count;
    if (queue->kept_words <= MOST_PLAIN_WORDS)
        parsed->words.items = tw_copy(workers->context->arena, words.items, size);
    else if (!from_parts)
        parsed->spilled = tw_spill_bytes(&workers->spill, words.items, size);
    tw_release(&workers->lock);
}

static void renumber_globals(tw_reflection *reflection, const uint32_t *ordinals) {
    for (uint32_t i = 0; i < reflection->globals.count; i++) {
        tw_global *global = &reflection->globals.items[i];
        if (global->kind != TW_GLOBAL_CONSTANT)
            global->ordinal = ordinals[global->ordinal];
    }
}

// One of `outline` and `text` is set, or else `messages` says why.
typedef struct prepared_unit {
    tw_compilation compilation;
    const tw_outline *outline;
    tw_preprocessed preprocessed;
} prepared_unit;

static prepared_unit prepare(tw_workers *workers, tw_arena *arena, const tw_unit *unit) {
    prepared_unit prepared = {tw_compilation_of(arena, unit)};
    prepared.outline = tw_outline_stage(workers, arena, &prepared.compilation);
    if (!prepared.outline)
        prepared.preprocessed = unit->input->front_end->preprocess(arena, &prepared.compilation);
    tw_count_work(workers, &workers->statistics.preprocessed);
    return prepared;
}

// It clears `outline` if the stage had to be compiled whole.
static tw_front_end_output run_front_end(tw_workers *workers, tw_arena *arena,
                                         prepared_unit *unit) {
    const tw_compilation *compilation = &unit->compilation;
    const tw_front_end *front_end = compilation->input->front_end;
    if (unit->outline) {
        tw_words words = tw_compile_in_parts(workers, arena, compilation, unit->outline);
        if (words.count)
            return (tw_front_end_output){
                words, front_end->in_parts->declarations(arena, compilation, unit->outline)};
        unit->outline = NULL;
        unit->preprocessed = front_end->preprocess(arena, compilation);
        if (!unit->preprocessed.text)
            return (tw_front_end_output){.messages = unit->preprocessed.messages};
    }
    tw_count_work(workers, &workers->statistics.parsed);
    return front_end->compile(arena, compilation, unit->preprocessed.text);
}

static void compile(tw_unit_queue *queue, tw_arena *scratch, tw_parsed *parsed, prepared_unit *unit,
                    tw_hash key) {
    tw_workers *workers = queue->workers;
    const tw_stage_input *input = unit->compilation.input;
    tw_front_end_output output = run_front_end(workers, scratch, unit);
    tw_intake intake = {0};
    tw_reflection reflection = {0};
    if (output.words.count) {
        intake = tw_take_in(scratch, &unit->compilation, parsed->unit->split, &output);
        output.messages.failure = intake.failure
                                      ? intake.failure
                                      : tw_reflect_intake(scratch, input, &intake, &reflection);
    }
    keep_messages(workers, parsed, output.messages);
    if (!output.words.count || output.messages.failure)
        return;
    uint32_t *ordinals = TW_NEW(scratch, uint32_t, intake.module.globals.count + 1);
    tw_words code = tw_prune(scratch, &intake.module, !input->debug, ordinals);
    renumber_globals(&reflection, ordinals);
    keep_words(queue, parsed, input->lines ? tw_prune(scratch, &intake.module, false, NULL) : code,
               unit->outline);
    parsed->code = tw_hash_bytes(code.items, code.count * sizeof *code.items);
    keep_reflection(queue, scratch, parsed, &reflection);
    write_record(workers, key, parsed);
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
    tw_mix_hash(&key, input->intake_key);
    // A debug module holds its source text.
    tw_mix_hash(&key, input->debug ? input->key : (tw_hash){0});
    tw_mix_hash(&key, text);
    return key;
}

static void parse_unit(tw_unit_queue *queue, tw_arena *scratch, tw_unit *unit) {
    tw_workers *workers = queue->workers;
    bool is_new = false;
    tw_parsed cached = read_record(queue, scratch, unit->key);
    prepared_unit prepared =
        cached.reflection ? (prepared_unit){0} : prepare(workers, scratch, unit);
    const bool is_ready = prepared.outline || prepared.preprocessed.text;
    tw_hash key = is_ready ? preprocessed_key(workers, unit,
                                              prepared.outline ? tw_outline_key(prepared.outline)
                                                               : prepared.preprocessed.key)
                           : unit->key;
    tw_parsed *parsed = claim(queue, unit, key, &is_new);
    unit->parsed = parsed;
    unit->cached = cached.reflection;
    if (!is_new)
        return;
    if (is_ready)
        cached = read_record(queue, scratch, key);
    cached.unit = unit;
    if (cached.reflection)
        *parsed = cached;
    else if (is_ready)
        compile(queue, scratch, parsed, &prepared, key);
    else
        keep_messages(workers, parsed, prepared.preprocessed.messages);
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
    if (!unit->cached && unit->parsed->reflection)
        write_record(queue->workers, unit->key, unit->parsed);
}

void tw_compile_units(tw_unit_queue *queue) {
    tw_workers *workers = queue->workers;
    uint32_t units = queue->waiting.count, threads = workers->context->options->threads;
    const uint32_t reported = workers->context->diagnostics->list.count;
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
    tw_diagnostics_sort(workers->context->diagnostics, reported);
    queue->waiting.count = 0;
}

static tw_words pruned(tw_arena *arena, const tw_unit *unit, tw_words words) {
    const tw_compilation compilation = tw_compilation_of(arena, unit);
    const tw_intake intake =
        tw_take_in(arena, &compilation, unit->split, &(tw_front_end_output){words});
    return intake.failure ? (tw_words){0}
                          : tw_prune(arena, &intake.module, !unit->input->lines, NULL);
}

tw_words tw_whole_words(tw_workers *workers, tw_arena *arena, const tw_parsed *parsed) {
    tw_count_work(workers, &workers->statistics.parsed);
    const tw_compilation compilation = tw_compilation_of(arena, parsed->unit);
    return pruned(arena, parsed->unit,
                  compilation.input->front_end->compile(arena, &compilation, NULL).words);
}

tw_words tw_parsed_words(tw_workers *workers, tw_arena *arena, const tw_parsed *parsed) {
    const uint32_t count = parsed->words.count;
    if (parsed->words.items)
        return parsed->words;
    if (parsed->spilled.spill)
        return (tw_words){tw_read_spilled(arena, parsed->spilled, count * sizeof(uint32_t)), count};
    const tw_compilation compilation = tw_compilation_of(arena, parsed->unit);
    const tw_outline *outline = tw_outline_stage(workers, arena, &compilation);
    const tw_words words =
        outline ? tw_compile_in_parts(workers, arena, &compilation, outline) : (tw_words){0};
    return words.count ? pruned(arena, parsed->unit, words)
                       : tw_whole_words(workers, arena, parsed);
}
