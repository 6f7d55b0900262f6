#include "variants/builder/jobs.h"

#include "support/threads.h"
#include "variants/builder/messages.h"
#include "variants/spirv/finish.h"

#include <string.h>

#define MOST_HELD_BYTES (32u << 20) // of finished modules

static tw_location locate(const tw_source_tree *tree, tw_code_place place) {
    const tw_file *file =
        place.file ? tw_tree_file_named(tree, place.file, strlen(place.file)) : NULL;
    return file ? tw_find_in_line(&file->source, place.line, place.word) : tw_tree_location(tree);
}

// Of the entries of `unroll` that apply.
static uint32_t unroll_count(const tw_back_end_job *job) {
    return job->parsed->unit->input->built_in ? 0 : job->shader->unroll.count;
}

// Makes the job's cache entry: the number of words, the words, which entries of `unroll` took
// effect, and which variables are live. Gives NULL, or what is wrong.
static const tw_failure *make_entry(tw_workers *workers, tw_arena *arena,
                                    const tw_back_end_job *job, tw_text *entry) {
    const tw_stage_input *input = job->parsed->unit->input;
    tw_finish_options options = {job->edits, job->edit_count,
                                 unroll_count(job) ? job->shader : NULL, input->debug, job->spared};
    tw_finished_module module =
        tw_finish_module(arena, tw_parsed_words(workers, arena, job->parsed), &options);
    if (module.failure && input->in_parts && options.unrolled) {
        options.edit_count = 0;
        tw_finished_module with_lines =
            tw_finish_module(arena, tw_whole_words(workers, arena, job->parsed), &options);
        module = with_lines.failure ? with_lines : module;
    }
    tw_failure *failure = tw_copy_failure(arena, module.failure);
    if (failure && !failure->at.source)
        failure->at = locate(input->tree, module.place);
    if (failure)
        return failure;
    if (module.not_optimised && !job->spared)
        tw_report(workers->context->diagnostics, tw_tree_location(input->tree),
                  TW_MESSAGE_NOT_OPTIMISED, module.not_optimised);
    *entry = (tw_text){arena};
    tw_append_bytes(entry, &module.words.count, sizeof module.words.count);
    tw_append_bytes(entry, module.words.items, module.words.count * sizeof(uint32_t));
    if (module.unrolled)
        tw_append_bytes(entry, module.unrolled, unroll_count(job));
    tw_append_bytes(entry, module.live, module.global_count);
    return NULL;
}

// The caller holds the lock.
static void adopt_entry(tw_job_queue *queue, tw_back_end_job *job, const tw_text *entry) {
    tw_arena *arena = queue->workers->context->arena;
    tw_module module = {.stage = job->parsed->unit->input->stage};
    memcpy(&module.word_count, entry->data, sizeof module.word_count);
    const char *words = entry->data + sizeof module.word_count;
    size_t size = module.word_count * sizeof(uint32_t);
    const bool *flags = tw_copy(arena, words + size, entry->size - size - sizeof module.word_count);
    job->unrolled = unroll_count(job) ? flags : NULL;
    job->live = flags + unroll_count(job);
    tw_hash key = tw_hash_bytes(words, size);
    job->compiled = tw_table_find(&queue->compiled, key);
    if (job->compiled)
        return;
    queue->module_bytes += size;
    if (queue->module_bytes > MOST_HELD_BYTES)
        module.spilled = tw_spill_bytes(&queue->workers->spill, words, size);
    if (!module.spilled.spill)
        module.words = tw_copy(arena, words, size);
    job->compiled = tw_copy(arena, &(tw_compiled){module, TW_NONE}, sizeof(tw_compiled));
    tw_table_add(arena, &queue->compiled, key, job->compiled);
}

static void run_job(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    tw_job_queue *queue = context;
    tw_workers *workers = queue->workers;
    tw_back_end_job *job = queue->waiting.items[index];
    tw_arena scratch = {0};
    const tw_failure *failure = NULL;
    tw_text entry = {0};
    entry.data = tw_cache_read(&workers->cache, &scratch, job->key, &entry.size);
    bool cached = entry.data;
    if (!cached)
        failure = make_entry(workers, &scratch, job, &entry);
    if (!cached && !failure)
        tw_cache_write(&workers->cache, job->key, entry.data, entry.size);
    tw_acquire(&workers->lock);
    job->failure = tw_copy_failure(workers->context->arena, failure);
    if (!failure)
        adopt_entry(queue, job, &entry);
    workers->statistics.cached += cached;
    workers->statistics.compiled += !cached;
    tw_release(&workers->lock);
    tw_arena_free(&scratch);
    tw_advance_progress(workers);
}

void tw_run_jobs(tw_job_queue *queue) {
    tw_workers *workers = queue->workers;
    workers->total += queue->waiting.count;
    tw_parallel_for(workers->context->options->threads, queue->waiting.count, run_job, queue);
    queue->waiting.count = 0;
}

tw_back_end_job *tw_find_job(tw_job_queue *queue, const tw_unit *unit, const tw_shader *shader,
                             tw_edits edits) {
    tw_arena *arena = queue->workers->context->arena;
    tw_hash key = queue->workers->toolchain;
    tw_mix_hash(&key, unit->parsed->code);
    tw_mix_bytes(&key, edits.items, edits.count * sizeof *edits.items);
    for (uint32_t i = 0; !unit->input->built_in && i < shader->unroll.count; i++) {
        tw_mix_string(&key, shader->unroll.items[i].array);
        tw_mix_number(&key, shader->unroll.items[i].limit);
        // `unroll` goes by names, which the code's hash leaves out.
        tw_mix_hash(&key, unit->parsed->declared);
    }
    tw_back_end_job *job = tw_table_find(&queue->jobs, key);
    if (job)
        return job;
    job = TW_NEW(arena, tw_back_end_job, 1);
    *job = (tw_back_end_job){unit->parsed, shader,
                             tw_copy(arena, edits.items, edits.count * sizeof *edits.items),
                             edits.count, key};
    tw_table_add(arena, &queue->jobs, key, job);
    *TW_PUSH(arena, &queue->waiting) = job;
    return job;
}

const tw_back_end_job *tw_find_rolled_job(tw_job_queue *queue, const tw_back_end_job *job,
                                          uint32_t entry) {
    tw_arena *arena = queue->workers->context->arena;
    tw_back_end_job wanted = {job->parsed,     job->shader, job->edits,
                              job->edit_count, job->key,    &job->shader->unroll.items[entry]};
    tw_mix_string(&wanted.key, "rolled");
    tw_mix_number(&wanted.key, entry);
    tw_back_end_job *rolled = tw_table_find(&queue->jobs, wanted.key);
    if (rolled)
        return rolled;
    rolled = tw_copy(arena, &wanted, sizeof wanted);
    tw_table_add(arena, &queue->jobs, wanted.key, rolled);
    *TW_PUSH(arena, &queue->waiting) = rolled;
    return rolled;
}
