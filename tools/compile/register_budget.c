#include "tools/compile/register_budget.h"

#include "tools/common/pack_file.h"
#include "tools/registers/messages.h"
#include "tools/registers/survey.h"

#include <string.h>

// The stage of a shader that takes the most, and how many of its variants are over the budget.
typedef struct heaviest {
    const tw_packed_program *program;
    uint32_t number;
    tw_stage stage;
    int64_t vgprs;
    uint32_t measured, over;
} heaviest;

static void tighten(tw_limit *limit, tw_limit other) {
    if (other.value && (!limit->value || other.value < limit->value))
        *limit = other;
}

// The least over all option settings.
static tw_limit limit_of(const tw_description *description, const char *name) {
    tw_limit limit = {0};
    for (uint32_t i = 0; i < description->frames.count; i++) {
        const tw_frame *frame = &description->frames.items[i];
        for (uint32_t j = 0; j < frame->shaders.count; j++) {
            if (strcmp(frame->shaders.items[j].name, name) == 0) {
                tighten(&limit, frame->shaders.items[j].budget.vgprs);
                tighten(&limit, frame->pack_budget.vgprs);
            }
        }
    }
    return limit;
}

static const tw_limit *any_limit(const tw_description *description) {
    for (uint32_t i = 0; i < description->frames.count; i++) {
        const tw_frame *frame = &description->frames.items[i];
        for (uint32_t j = 0; j < frame->shaders.count; j++) {
            if (frame->shaders.items[j].budget.vgprs.value)
                return &frame->shaders.items[j].budget.vgprs;
            if (frame->pack_budget.vgprs.value)
                return &frame->pack_budget.vgprs;
        }
    }
    return NULL;
}

static void weigh(heaviest *worst, const tw_packed_program *program, uint32_t number,
                  const tw_measurement *measured, uint64_t limit) {
    bool known = false, over = false;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        int64_t vgprs = measured->stages[stage].values[TW_VGPRS];
        known |= measured->stages[stage].known[TW_VGPRS];
        over |= (uint64_t)vgprs > limit;
        if (vgprs > worst->vgprs)
            *worst = (heaviest){program, number, stage, vgprs, worst->measured, worst->over};
    }
    worst->measured += known;
    worst->over += over;
}

static heaviest find_heaviest(const tw_packed *pack, const tw_register_survey *survey,
                              uint32_t shader, uint64_t limit) {
    heaviest worst = {0};
    for (uint32_t p = 0; p < pack->programs.count; p++) {
        const tw_packed_program *program = &pack->programs.items[p];
        for (uint32_t i = 0; program->shader == shader && i < program->variants.count; i++)
            if (survey->variants[program->variants.first + i])
                weigh(&worst, program, i, survey->variants[program->variants.first + i], limit);
    }
    return worst;
}

static void report_excess(tw_arena *arena, tw_diagnostics *diagnostics, const tw_packed *pack,
                          const char *target, heaviest worst, tw_limit limit) {
    const char *name = tw_packed_text(pack, pack->shaders.items[worst.program->shader].name);
    const char *hint =
        tw_format(arena, "over it: %u of %u variants; `report --registers %s` shows the causes",
                  worst.over, worst.measured, target);
    tw_report_hint(diagnostics, limit.at, hint, TW_MESSAGE_VGPR_BUDGET, name,
                   tw_variant_clause(arena, pack, worst.program, worst.number),
                   (long long)worst.vgprs, tw_stages[worst.stage].key, target,
                   (unsigned long long)limit.value);
}

static tw_register_survey survey_with_cache(tw_arena *arena, tw_diagnostics *diagnostics,
                                            const tw_packed *pack, tw_register_options wanted,
                                            const tw_build_options *options) {
    tw_cache cache = {0};
    if (options->cache_folder &&
        tw_cache_open(&cache, arena, options->cache_folder,
                      options->cache_bytes ? options->cache_bytes : TW_DEFAULT_CACHE_BYTES))
        wanted.cache = &cache;
    wanted.threads = options->threads;
    tw_register_survey survey = tw_survey_registers(arena, diagnostics, pack, &wanted);
    tw_cache_close(&cache);
    return survey;
}

bool tw_check_register_budgets(tw_arena *arena, tw_diagnostics *diagnostics,
                               const tw_compiled_pack *written, const char *target,
                               const tw_build_options *options) {
    const tw_description *description = written->program->description;
    const tw_limit *first = any_limit(description);
    if (!first)
        return true;
    const tw_packed *pack =
        tw_open_pack_bytes(arena, diagnostics, description->path, written->bytes, written->size);
    if (!pack)
        return false;
    tw_limit *limits = TW_NEW(arena, tw_limit, pack->shaders.count);
    bool *limited = TW_NEW(arena, bool, pack->shaders.count);
    for (uint32_t i = 0; i < pack->shaders.count; i++) {
        limits[i] = limit_of(description, tw_packed_text(pack, pack->shaders.items[i].name));
        limited[i] = limits[i].value != 0;
    }
    uint32_t errors = diagnostics->errors;
    tw_register_survey survey = survey_with_cache(
        arena, diagnostics, pack, (tw_register_options){target, first->at, limited}, options);
    uint32_t measured = 0;
    for (uint32_t i = 0; i < pack->shaders.count; i++) {
        heaviest worst = find_heaviest(pack, &survey, i, limits[i].value);
        measured += worst.measured;
        if (worst.over)
            report_excess(arena, diagnostics, pack, target, worst, limits[i]);
    }
    if (!measured && survey.pipelines && diagnostics->errors == errors)
        tw_report(diagnostics, first->at, TW_MESSAGE_NO_REGISTER_COUNT, survey.device);
    return diagnostics->errors == errors;
}
