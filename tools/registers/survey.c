#include "tools/registers/survey.h"

#include "support/threads.h"
#include "tools/common/pack_file.h"
#include "tools/registers/messages.h"
#include "tools/registers/target.h"

#include <string.h>

// Of the pipelines that one process compiles on one of Mesa's drivers for phones.
#define SMALLEST_BATCH 8
#define LARGEST_BATCH 256

// One pipeline, which all variants with the same modules and constants share.
typedef struct job {
    tw_hash key;
    tw_pipeline_code code;
    const tw_packed_program *program; // with `number`, the first of those variants
    uint32_t number;
    tw_measurement result;
} job;

typedef struct surveyor {
    tw_arena *arena;
    tw_diagnostics *diagnostics;
    const tw_packed *pack;
    const tw_register_options *options;
    tw_gpu gpu;         // it is open, or else
    tw_mesa mesa;       // this is
    const char *device; // its name; NULL once it has failed
    tw_hash compiler;   // what results depend on, besides the code
    tw_packed_decoder decoder;
    tw_module *modules; // by the pack's, once decoded
    tw_table known;     // of jobs
    TW_LIST(job *) jobs, waiting;
    uint32_t batches;
    tw_lock lock; // of the arena, while jobs run
} surveyor;

const char *tw_variant_clause(tw_arena *arena, const tw_packed *pack,
                              const tw_packed_program *program, uint32_t number) {
    uint32_t values[TW_PACKED_MAX_KEYWORDS];
    tw_packed_variant_values(pack, program, number, values);
    const char *setting = tw_describe_variant(arena, pack, program, values);
    return *setting ? tw_format(arena, " (with %s)", setting) : "";
}

static tw_module decoded(surveyor *survey, uint32_t index) {
    tw_module *module = &survey->modules[index];
    const uint32_t *words =
        module->words ? NULL : tw_load_module(&survey->decoder, survey->diagnostics, index);
    if (words) {
        module->word_count = survey->pack->modules.items[index].word_count;
        module->words = tw_copy(survey->arena, words, module->word_count * sizeof *words);
    }
    return *module;
}

static void add_constants(const surveyor *survey, const tw_packed_program *program, uint32_t number,
                          tw_pipeline_code *code) {
    const tw_packed *pack = survey->pack;
    tw_packed_range keywords = pack->shaders.items[program->shader].keywords;
    uint32_t values[TW_PACKED_MAX_KEYWORDS];
    tw_packed_variant_values(pack, program, number, values);
    for (uint32_t i = 0; i < keywords.count; i++) {
        const tw_packed_keyword *keyword = &TW_PACKED_AT(pack, keywords, keywords)[i];
        if (keyword->constant_id != TW_PACKED_NONE)
            *TW_PUSH(survey->arena, &code->constants) = (tw_trial_constant){
                keyword->constant_id,
                TW_PACKED_AT(pack, values, keyword->values)[values[i]].constant};
    }
}

static tw_hash key_of(const surveyor *survey, const tw_pipeline_code *code) {
    tw_hash key = survey->compiler;
    tw_mix_number(&key, survey->options->count_loads);
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        tw_mix_bytes(&key, code->modules[stage].words,
                     code->modules[stage].word_count * sizeof(uint32_t));
    tw_mix_bytes(&key, code->constants.items, code->constants.count * sizeof(tw_trial_constant));
    return key;
}

// What a ray-tracing stage takes depends on the pipeline that the application puts it in.
static bool is_measured(tw_stage stage) {
    return !(tw_stages[stage].shader_bit & TW_RAY_STAGES);
}

// NULL if a module is damaged, or there is nothing to measure. `substitute` may be NULL.
static const tw_measurement *plan_job(surveyor *survey, const tw_packed_program *program,
                                      uint32_t number, const tw_module *substitute) {
    const tw_packed_variant *variant =
        &TW_PACKED_AT(survey->pack, variants, program->variants)[number];
    if (!(tw_packed_link(survey->pack, variant).stages & ~(uint32_t)TW_RAY_STAGES) ||
        (substitute && !is_measured(substitute->stage)))
        return NULL;
    job wanted = {.program = program, number};
    add_constants(survey, program, number, &wanted.code);
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        uint32_t module = tw_module_of_stage(survey->pack, variant, stage);
        if (module == TW_PACKED_NONE || !is_measured(stage))
            continue;
        wanted.code.modules[stage] = decoded(survey, module);
        if (!wanted.code.modules[stage].words)
            return NULL;
    }
    if (substitute)
        wanted.code.modules[substitute->stage] = *substitute;
    wanted.key = key_of(survey, &wanted.code);
    job *found = tw_table_find(&survey->known, wanted.key);
    if (!found) {
        found = tw_copy(survey->arena, &wanted, sizeof wanted);
        tw_table_add(survey->arena, &survey->known, wanted.key, found);
        *TW_PUSH(survey->arena, &survey->jobs) = found;
    }
    return &found->result;
}

static void keep_result(tw_arena *arena, job *work, const tw_measurement *result) {
    work->result.failure = result->failure ? tw_format(arena, "%s", result->failure) : NULL;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        if (tw_is_fullscreen_vertex(work->program, stage))
            continue;
        work->result.stages[stage] = result->stages[stage];
        for (uint32_t i = 0; i < result->statistics[stage].count; i++) {
            tw_statistic statistic = result->statistics[stage].items[i];
            statistic.name = tw_format(arena, "%s", statistic.name);
            *TW_PUSH(arena, &work->result.statistics[stage]) = statistic;
        }
    }
}

static bool take_from_cache(surveyor *survey, job *work) {
    tw_cache *cache = survey->options->cache;
    size_t size = 0;
    const tw_figures *cached = cache ? tw_cache_read(cache, survey->arena, work->key, &size) : NULL;
    tw_measurement result = {0};
    if (!cached || size != sizeof result.stages)
        return false;
    memcpy(result.stages, cached, size);
    keep_result(survey->arena, work, &result);
    return true;
}

// Neighbours cost alike, so each batch takes every so many of the waiting jobs.
static void run_batch(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    surveyor *survey = context;
    const tw_register_options *options = survey->options;
    tw_arena scratch = {0};
    TW_LIST(tw_pipeline_code) codes = {0};
    for (uint32_t i = index; i < survey->waiting.count; i += survey->batches)
        *TW_PUSH(&scratch, &codes) = survey->waiting.items[i]->code;
    tw_measurement *results = TW_NEW(&scratch, tw_measurement, codes.count);
    const char *device = survey->gpu.properties.deviceName;
    if (survey->mesa.gpu)
        device = tw_measure_on_mesa(&scratch, survey->diagnostics, options->at, &survey->mesa,
                                    codes.items, codes.count, results);
    for (uint32_t i = 0; !survey->mesa.gpu && i < codes.count; i++)
        results[i] = tw_measure(&scratch, &survey->gpu, &codes.items[i], options->count_loads);

    tw_acquire(&survey->lock);
    survey->device = device && survey->device ? tw_format(survey->arena, "%s", device) : NULL;
    for (uint32_t i = 0; device && i < codes.count; i++) {
        job *work = survey->waiting.items[index + i * survey->batches];
        keep_result(survey->arena, work, &results[i]);
        if (options->cache && !results[i].failure)
            tw_cache_write(options->cache, work->key, results[i].stages, sizeof results[i].stages);
    }
    tw_release(&survey->lock);
    tw_arena_free(&scratch);
}

static uint32_t divide_up(uint32_t count, uint32_t size) {
    return (count + size - 1) / size;
}

static void run_jobs(surveyor *survey) {
    for (uint32_t i = 0; i < survey->jobs.count; i++)
        if (!take_from_cache(survey, survey->jobs.items[i]))
            *TW_PUSH(survey->arena, &survey->waiting) = survey->jobs.items[i];
    uint32_t threads = survey->options->threads ? survey->options->threads : tw_core_count();
    uint32_t count = survey->waiting.count, few = divide_up(count, SMALLEST_BATCH);
    survey->batches = !survey->mesa.gpu ? count
                      : few < threads   ? few
                                        : threads * divide_up(count, threads * LARGEST_BATCH);
    tw_parallel_for(threads, survey->batches, run_batch, survey);
}

static void report_failures(const surveyor *survey) {
    const tw_packed *pack = survey->pack;
    bool *reported = TW_NEW(survey->arena, bool, pack->shaders.count);
    for (uint32_t i = 0; i < survey->jobs.count; i++) {
        const job *work = survey->jobs.items[i];
        uint32_t shader = work->program->shader;
        if (!work->result.failure || reported[shader])
            continue;
        reported[shader] = true;
        tw_report(survey->diagnostics, survey->options->at, TW_MESSAGE_CANNOT_MEASURE,
                  survey->options->target, tw_packed_text(pack, pack->shaders.items[shader].name),
                  tw_variant_clause(survey->arena, pack, work->program, work->number),
                  work->result.failure);
    }
}

// Gives the device its name, which for one of Mesa's is the GPU's until its driver has run.
static bool open_target(surveyor *survey) {
    const tw_register_options *options = survey->options;
    const tw_mesa_gpu *phone = tw_find_mesa_gpu(options->target);
    const VkPhysicalDeviceProperties *device = &survey->gpu.properties;
    survey->compiler = tw_hash_string("registers " TW_VERSION);
    if (phone &&
        tw_find_mesa(survey->arena, survey->diagnostics, options->at, phone, &survey->mesa)) {
        survey->device = phone->name;
        tw_mix_string(&survey->compiler, survey->mesa.version);
        tw_mix_string(&survey->compiler, survey->mesa.guest);
    } else if (!phone &&
               tw_open_compiler(&survey->gpu, options->target, survey->diagnostics, options->at)) {
        survey->device = tw_format(survey->arena, "%s", device->deviceName);
        tw_mix_bytes(&survey->compiler, device->pipelineCacheUUID,
                     sizeof device->pipelineCacheUUID);
    }
    tw_mix_string(&survey->compiler, survey->device);
    return survey->device;
}

static void plan_jobs(surveyor *survey, tw_register_survey *result) {
    const tw_packed *pack = survey->pack;
    const tw_register_options *options = survey->options;
    const bool *is_alternative = tw_find_alternatives(survey->arena, pack);
    for (uint32_t p = 0; p < pack->programs.count; p++) {
        const tw_packed_program *program = &pack->programs.items[p];
        bool wanted =
            !is_alternative[p] && (!options->shaders || options->shaders[program->shader]);
        for (uint32_t i = 0; wanted && i < program->variants.count; i++)
            result->variants[program->variants.first + i] = plan_job(survey, program, i, NULL);
    }
    for (uint32_t i = 0; i < options->substitutes.count; i++) {
        const tw_substitute *other = &options->substitutes.items[i];
        if (other->program)
            result->substitutes[i] =
                plan_job(survey, other->program, other->number, &other->module);
    }
}

tw_register_survey tw_survey_registers(tw_arena *arena, tw_diagnostics *diagnostics,
                                       const tw_packed *pack, const tw_register_options *options) {
    surveyor survey = {arena,
                       diagnostics,
                       pack,
                       options,
                       .decoder = {pack},
                       .modules = TW_NEW(arena, tw_module, pack->modules.count),
                       .lock = TW_LOCK_INIT};
    tw_register_survey result = {
        .variants = TW_NEW(arena, const tw_measurement *, pack->variants.count),
        .substitutes = TW_NEW(arena, const tw_measurement *, options->substitutes.count)};
    if (open_target(&survey)) {
        plan_jobs(&survey, &result);
        run_jobs(&survey);
        report_failures(&survey);
    }
    result.device = survey.device;
    result.mesa_version = survey.mesa.version;
    result.pipelines = survey.jobs.count;
    tw_packed_decoder_free(&survey.decoder);
    tw_gpu_close(&survey.gpu);
    return result;
}
