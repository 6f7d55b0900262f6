#include "variants/builder/rolled.h"

#include <string.h>

// One entry of a shader's `unroll`, in one stage.
typedef struct candidate {
    tw_built_shader *shader;
    const char *array;
    const tw_back_end_job *largest[TW_STAGE_COUNT]; // of those that unrolled a loop for it
    uint32_t entries[TW_STAGE_COUNT];               // its index in that job's shader
    const tw_back_end_job *rolled[TW_STAGE_COUNT];
} candidate;
typedef TW_LIST(candidate) candidates;

static candidate *find_candidate(tw_arena *arena, candidates *all, tw_built_shader *shader,
                                 const char *array) {
    for (uint32_t i = 0; i < all->count; i++)
        if (all->items[i].shader == shader && strcmp(all->items[i].array, array) == 0)
            return &all->items[i];
    *TW_PUSH(arena, all) = (candidate){shader, array};
    return &all->items[all->count - 1];
}

static void keep_largest(candidate *best, const tw_request *request, uint32_t entry) {
    for (uint32_t variant = 0; variant < request->selection->variants.count; variant++) {
        for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
            const tw_back_end_job *job = request->instances[variant].jobs[stage],
                                  *other = best->largest[stage];
            if (!job || !job->unrolled || !job->unrolled[entry] ||
                (other && other->compiled->module.word_count >= job->compiled->module.word_count))
                continue;
            best->largest[stage] = job;
            best->entries[stage] = entry;
        }
    }
}

static bool is_same(const tw_module *a, const tw_module *b) {
    return a->words == b->words && a->spilled.offset == b->spilled.offset;
}

static void record(tw_arena *arena, const candidate *entry, tw_build *build) {
    bool has_loop = false;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        const tw_back_end_job *rolled = entry->rolled[stage];
        has_loop |= rolled != NULL;
        if (!rolled || rolled->failure)
            continue;
        uint32_t index = 0;
        while (index < build->rolled_modules.count &&
               !is_same(&build->rolled_modules.items[index], &rolled->compiled->module))
            index++;
        if (index == build->rolled_modules.count)
            *TW_PUSH(arena, &build->rolled_modules) = rolled->compiled->module;
        *TW_PUSH(arena, &entry->shader->unrollings) =
            (tw_unrolling){entry->array, entry->largest[stage]->compiled->number, index};
    }
    if (!has_loop)
        *TW_PUSH(arena, &entry->shader->unrollings) =
            (tw_unrolling){entry->array, TW_NONE, TW_NONE};
}

void tw_build_rolled_modules(tw_job_queue *jobs, tw_requests sets, tw_build *build) {
    tw_arena *arena = jobs->workers->context->arena;
    candidates all = {0};
    for (uint32_t i = 0; i < sets.count; i++) {
        const tw_request *request = sets.items[i];
        const tw_shader *shader = request->selection->shader;
        for (uint32_t entry = 0; !request->is_alternative && entry < shader->unroll.count;
             entry++) {
            tw_built_shader *built = &build->shaders.items[build->sets.items[request->set].shader];
            keep_largest(find_candidate(arena, &all, built, shader->unroll.items[entry].array),
                         request, entry);
        }
    }
    for (candidate *entry = all.items; entry && entry < all.items + all.count; entry++)
        for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
            if (entry->largest[stage])
                entry->rolled[stage] =
                    tw_find_rolled_job(jobs, entry->largest[stage], entry->entries[stage]);
    tw_run_jobs(jobs);
    for (uint32_t i = 0; i < all.count; i++)
        record(arena, &all.items[i], build);
}
