#include "tools/registers/survey.h"

#include "support/threads.h"
#include "tools/common/pack_file.h"
#include "tools/registers/messages.h"
#include "tools/registers/target.h"

#include <string.h>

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
    tw_gpu gpu;
    tw_packed_decoder decoder;
    tw_module *modules; // by the pack's, once decoded
    tw_table known;     // of jobs
    TW_LIST(job *) jobs;
    pthread_mutex_t lock; // of the arena, while jobs run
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

static VkSpecializationInfo constants_of(const surveyor *survey, const tw_packed_program *program,
                                         uint32_t number) {
    const tw_packed *pack = survey->pack;
    tw_packed_range keywords = pack->shaders.items[program->shader].keywords;
    uint32_t values[TW_PACKED_MAX_KEYWORDS];
    tw_packed_variant_values(pack, program, number, values);
    TW_LIST(VkSpecializationMapEntry) entries = {0};
    tw_indices data = {0};
    for (uint32_t i = 0; i < keywords.count; i++) {
        const tw_packed_keyword *keyword = &TW_PACKED_AT(pack, keywords, keywords)[i];
        if (keyword->constant_id == TW_PACKED_NONE)
            continue;
        *TW_PUSH(survey->arena, &entries) = (VkSpecializationMapEntry){
            keyword->constant_id, data.count * (uint32_t)sizeof(uint32_t), sizeof(uint32_t)};
        *TW_PUSH(survey->arena, &data) =
            TW_PACKED_AT(pack, values, keyword->values)[values[i]].constant;
    }
    return (VkSpecializationInfo){entries.count, entries.items, data.count * sizeof(uint32_t),
                                  data.items};
}

static tw_hash key_of(const surveyor *survey, const tw_pipeline_code *code) {
    const VkPhysicalDeviceProperties *device = &survey->gpu.properties;
    tw_hash key = tw_hash_string("registers " TW_VERSION);
    tw_mix_string(&key, device->deviceName);
    tw_mix_bytes(&key, device->pipelineCacheUUID, sizeof device->pipelineCacheUUID);
    tw_mix_number(&key, survey->options->count_loads);
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        tw_mix_bytes(&key, code->modules[stage].words,
                     code->modules[stage].word_count * sizeof(uint32_t));
    for (uint32_t i = 0; i < code->constants.mapEntryCount; i++)
        tw_mix_number(&key, code->constants.pMapEntries[i].constantID);
    tw_mix_bytes(&key, code->constants.pData, code->constants.dataSize);
    return key;
}

// NULL if a module is damaged.
static const tw_measurement *plan_job(surveyor *survey, const tw_packed_program *program,
                                      uint32_t number) {
    const tw_packed_variant *variant =
        &TW_PACKED_AT(survey->pack, variants, program->variants)[number];
    job wanted = {.code.constants = constants_of(survey, program, number), program, number};
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        uint32_t module = tw_module_of_stage(survey->pack, variant, stage);
        if (module == TW_PACKED_NONE)
            continue;
        wanted.code.modules[stage] = decoded(survey, module);
        if (!wanted.code.modules[stage].words)
            return NULL;
    }
    wanted.key = key_of(survey, &wanted.code);
    job *found = tw_table_find(&survey->known, wanted.key);
    if (!found) {
        found = tw_copy(survey->arena, &wanted, sizeof wanted);
        tw_table_add(survey->arena, &survey->known, wanted.key, found);
        *TW_PUSH(survey->arena, &survey->jobs) = found;
    }
    return &found->result;
}

static tw_measurement measure_once(tw_arena *scratch, const surveyor *survey, const job *work) {
    tw_cache *cache = survey->options->cache;
    size_t size = 0;
    const tw_figures *cached = cache ? tw_cache_read(cache, scratch, work->key, &size) : NULL;
    tw_measurement result = {0};
    if (cached && size == sizeof result.stages) {
        memcpy(result.stages, cached, size);
        return result;
    }
    result = tw_measure(scratch, &survey->gpu, &work->code, survey->options->count_loads);
    if (cache && !result.failure)
        tw_cache_write(cache, work->key, result.stages, sizeof result.stages);
    return result;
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

static void run_job(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    surveyor *survey = context;
    tw_arena scratch = {0};
    tw_measurement result = measure_once(&scratch, survey, survey->jobs.items[index]);
    pthread_mutex_lock(&survey->lock);
    keep_result(survey->arena, survey->jobs.items[index], &result);
    pthread_mutex_unlock(&survey->lock);
    tw_arena_free(&scratch);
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

tw_register_survey tw_survey_registers(tw_arena *arena, tw_diagnostics *diagnostics,
                                       const tw_packed *pack, const tw_register_options *options) {
    surveyor survey = {arena,
                       diagnostics,
                       pack,
                       options,
                       .decoder = {pack},
                       .modules = TW_NEW(arena, tw_module, pack->modules.count),
                       .lock = PTHREAD_MUTEX_INITIALIZER};
    tw_register_survey result = {.variants =
                                     TW_NEW(arena, const tw_measurement *, pack->variants.count)};
    if (tw_open_compiler(&survey.gpu, options->target, diagnostics, options->at)) {
        result.device = tw_format(arena, "%s", survey.gpu.properties.deviceName);
        const bool *is_alternative = tw_find_alternatives(arena, pack);
        for (uint32_t p = 0; p < pack->programs.count; p++) {
            const tw_packed_program *program = &pack->programs.items[p];
            bool wanted =
                !is_alternative[p] && (!options->shaders || options->shaders[program->shader]);
            for (uint32_t i = 0; wanted && i < program->variants.count; i++)
                result.variants[program->variants.first + i] = plan_job(&survey, program, i);
        }
        tw_parallel_for(options->threads ? options->threads : tw_core_count(), survey.jobs.count,
                        run_job, &survey);
        result.pipelines = survey.jobs.count;
        report_failures(&survey);
    }
    tw_packed_decoder_free(&survey.decoder);
    tw_gpu_close(&survey.gpu);
    return result;
}
