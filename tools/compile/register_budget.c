#include "tools/compile/register_budget.h"

#include "support/names.h"
#include "support/suggest.h"
#include "support/text.h"
#include "tools/common/pack_file.h"
#include "tools/registers/messages.h"
#include "tools/registers/survey.h"
#include "tools/registers/target.h"

#include <string.h>

// A limit on one figure of one shader on one GPU.
typedef struct demand {
    uint32_t shader; // in the pack
    const char *gpu;
    tw_figure figure;
    tw_limit limit;
    bool *programs; // by program: whether a setting that has this limit may run it
} demand;

typedef struct checker {
    tw_arena *arena;
    tw_diagnostics *diagnostics;
    const tw_compiled_pack *written;
    const tw_packed *pack; // once there is a budget
    const char *chosen;    // by the flag, or NULL
    bool chosen_is_used;
    const tw_limit *vgprs; // any of them, or NULL
    TW_LIST(demand) demands;
} checker;

// A shader's worst stage, and how many of its variants break the budget.
typedef struct worst_stage {
    const tw_packed_program *program;
    uint32_t number;
    tw_stage stage;
    int64_t value;
    uint32_t compiled, measured, broken;
} worst_stage;

static bool is_worse(tw_figure figure, int64_t value, int64_t other) {
    return tw_more_is_better(figure) ? value < other : value > other;
}

// A shader that no pass names may run under any setting.
static bool *find_lone_programs(const checker *check) {
    const tw_packed *pack = check->pack;
    bool *lone = TW_NEW(check->arena, bool, pack->programs.count);
    for (uint32_t p = 0; p < pack->programs.count; p++)
        lone[p] = true;
    for (uint32_t i = 0; i < pack->pass_programs.count; i++)
        lone[pack->pass_programs.items[i].program] = false;
    return lone;
}

static void add_demand(checker *check, uint32_t plan, demand wanted) {
    demand *known = check->demands.items;
    uint32_t i = 0;
    while (i < check->demands.count &&
           (known[i].shader != wanted.shader || known[i].figure != wanted.figure ||
            known[i].limit.value != wanted.limit.value || strcmp(known[i].gpu, wanted.gpu) != 0))
        i++;
    if (i == check->demands.count) {
        wanted.programs = find_lone_programs(check);
        *TW_PUSH(check->arena, &check->demands) = wanted;
    }
    tw_mark_programs(check->pack, &check->pack->plans.items[plan],
                     check->demands.items[i].programs);
}

// A file may not name `device`, or its build would depend on the machine.
static bool check_gpu_name(const checker *check, const char *name, tw_location at) {
    tw_suggestion nearest = {name};
    tw_text all = {check->arena};
    const char *known;
    for (uint32_t i = 0; strcmp(known = tw_register_target(check->arena, i), "device") != 0; i++) {
        if (strcmp(known, name) == 0)
            return true;
        tw_suggest(&nearest, known);
        tw_append(&all, "%s%s", i ? ", " : "there are ", known);
    }
    const char *hint = tw_suggestion_hint(check->arena, &nearest);
    tw_report_hint(check->diagnostics, at, hint ? hint : all.data, TW_MESSAGE_UNKNOWN_GPU, name);
    return false;
}

// NULL after an error.
static const char *gpu_of(checker *check, const tw_gpu_limit *given) {
    const tw_platform *platform = check->written->program->description->platform;
    if (given->gpu)
        return check_gpu_name(check, given->gpu, given->gpu_at) ? given->gpu : NULL;
    check->chosen_is_used = true;
    if (check->chosen)
        return check->chosen;
    if (platform->gpu)
        return check_gpu_name(check, platform->gpu, platform->gpu_at) ? platform->gpu : NULL;
    const char *hint = tw_format(
        check->arena, "name one, as in `%s: {adreno-640: %llu}`, or pass `--registers GPU`",
        given->figure, (unsigned long long)given->limit.value);
    tw_report_hint(check->diagnostics, given->limit.at, hint, TW_MESSAGE_NO_BUDGET_GPU,
                   given->figure, platform->name);
    return NULL;
}

static void add_budget(checker *check, uint32_t plan, const tw_shader_budget *budget,
                       const char *name) {
    const tw_compiled_pack *written = check->written;
    if (!budget->vgprs.value && !budget->on_gpu.count)
        return;
    if (!check->pack)
        check->pack =
            tw_open_pack_bytes(check->arena, check->diagnostics,
                               written->program->description->path, written->bytes, written->size);
    uint32_t shader =
        check->pack ? tw_packed_find_shader(check->pack, tw_packed_hash(name)) : TW_PACKED_NONE;
    if (shader == TW_PACKED_NONE)
        return;
    if (budget->vgprs.value) {
        bool suits = check->chosen && !tw_find_mesa_gpu(check->chosen);
        check->chosen_is_used |= suits;
        check->vgprs = &budget->vgprs;
        add_demand(check, plan,
                   (demand){shader, suits ? check->chosen : tw_register_target(check->arena, 0),
                            TW_VGPRS, budget->vgprs});
    }
    for (uint32_t i = 0; i < budget->on_gpu.count; i++) {
        const tw_gpu_limit *given = &budget->on_gpu.items[i];
        const char *gpu = gpu_of(check, given);
        if (gpu)
            add_demand(check, plan,
                       (demand){shader, gpu, tw_find_figure(given->figure), given->limit});
    }
}

static void gather_demands(checker *check) {
    const tw_program *program = check->written->program;
    for (uint32_t i = 0; i < program->plan_count; i++) {
        const tw_frame *frame = program->plans[i].written;
        for (uint32_t j = 0; j < frame->shaders.count; j++) {
            add_budget(check, i, &frame->shaders.items[j].budget, frame->shaders.items[j].name);
            add_budget(check, i, &frame->pack_budget, frame->shaders.items[j].name);
        }
    }
    // Passing would be taken to mean that the budget holds on the GPU that was asked for.
    if (check->vgprs && check->chosen && !check->chosen_is_used)
        tw_report_hint(check->diagnostics, check->vgprs->at,
                       "write `registers`, which counts in that GPU's own unit",
                       TW_MESSAGE_NO_REGISTER_COUNT, check->chosen, "vgprs");
}

static void weigh(worst_stage *worst, const demand *wanted, const tw_packed_program *program,
                  uint32_t number, const tw_measurement *measured) {
    bool known = false, broken = false;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        if (!measured->stages[stage].known[wanted->figure])
            continue;
        int64_t value = measured->stages[stage].values[wanted->figure];
        known = true;
        broken |= is_worse(wanted->figure, value, (int64_t)wanted->limit.value);
        if (!worst->program || is_worse(wanted->figure, value, worst->value)) {
            worst->program = program;
            worst->number = number;
            worst->stage = stage;
            worst->value = value;
        }
    }
    worst->compiled += !measured->failure;
    worst->measured += known;
    worst->broken += broken;
}

static worst_stage find_worst(const tw_packed *pack, const tw_register_survey *survey,
                              const demand *wanted) {
    worst_stage worst = {0};
    for (uint32_t p = 0; p < pack->programs.count; p++) {
        const tw_packed_program *program = &pack->programs.items[p];
        if (program->shader != wanted->shader || !wanted->programs[p])
            continue;
        for (uint32_t i = 0; i < program->variants.count; i++)
            if (survey->variants[program->variants.first + i])
                weigh(&worst, wanted, program, i, survey->variants[program->variants.first + i]);
    }
    return worst;
}

static void report_broken(const checker *check, const demand *wanted, worst_stage worst) {
    const tw_packed *pack = check->pack;
    const char *name = tw_packed_text(pack, pack->shaders.items[wanted->shader].name);
    const char *clause = tw_variant_clause(check->arena, pack, worst.program, worst.number);
    const char *side = tw_more_is_better(wanted->figure) ? "under" : "over";
    const char *hint = tw_format(check->arena,
                                 "%s it: %u of %u variants; to see the causes, compile with "
                                 "`--no-registers` and run `report --registers %s`",
                                 side, worst.broken, worst.measured, wanted->gpu);
    if (wanted->figure == TW_VGPRS)
        tw_report_hint(check->diagnostics, wanted->limit.at, hint, TW_MESSAGE_VGPR_BUDGET, name,
                       clause, (long long)worst.value, tw_stages[worst.stage].key, wanted->gpu,
                       (unsigned long long)wanted->limit.value);
    else
        tw_report_hint(check->diagnostics, wanted->limit.at, hint, TW_MESSAGE_GPU_BUDGET, name,
                       clause, (long long)worst.value, tw_figure_fields[wanted->figure],
                       tw_stages[worst.stage].key, wanted->gpu, side,
                       (unsigned long long)wanted->limit.value);
}

static void check_gpu(const checker *check, const demand *first, tw_register_options options) {
    bool *limited = TW_NEW(check->arena, bool, check->pack->shaders.count);
    const demand *end = check->demands.items + check->demands.count;
    for (const demand *each = first; each < end; each++)
        limited[each->shader] |= strcmp(each->gpu, first->gpu) == 0;
    options.target = first->gpu;
    options.at = first->limit.at;
    options.shaders = limited;
    tw_register_survey survey =
        tw_survey_registers(check->arena, check->diagnostics, check->pack, &options);
    for (const demand *each = first; survey.device && each < end; each++) {
        if (strcmp(each->gpu, first->gpu) != 0)
            continue;
        worst_stage worst = find_worst(check->pack, &survey, each);
        if (worst.broken)
            report_broken(check, each, worst);
        else if (worst.measured < worst.compiled)
            tw_report_hint(check->diagnostics, each->limit.at,
                           tw_more_is_better(each->figure)
                               ? "AMD and Adreno count `waves`; Mali and Apple count `threads`"
                               : NULL,
                           TW_MESSAGE_NO_REGISTER_COUNT, each->gpu, tw_figure_fields[each->figure]);
    }
}

// The installed driver goes first, since opening one of AMD's families hides it.
static void check_each_gpu(const checker *check, tw_register_options options) {
    tw_strings done = {0};
    for (int installed = 1; installed >= 0; installed--) {
        for (uint32_t i = 0; i < check->demands.count; i++) {
            const char *gpu = check->demands.items[i].gpu;
            if ((strcmp(gpu, "device") == 0) != installed || tw_strings_find(done, gpu) != TW_NONE)
                continue;
            *TW_PUSH(check->arena, &done) = gpu;
            check_gpu(check, &check->demands.items[i], options);
        }
    }
}

bool tw_check_register_budgets(tw_arena *arena, tw_diagnostics *diagnostics,
                               const tw_compiled_pack *written, const char *target,
                               const tw_build_options *options) {
    uint32_t errors = diagnostics->errors;
    checker check = {arena, diagnostics, written, .chosen = target};
    gather_demands(&check);
    if (!check.demands.count || diagnostics->errors != errors)
        return diagnostics->errors == errors;
    tw_cache cache = {0};
    bool has_cache =
        options->cache_folder &&
        tw_cache_open(&cache, arena, options->cache_folder,
                      options->cache_bytes ? options->cache_bytes : TW_DEFAULT_CACHE_BYTES);
    check_each_gpu(&check, (tw_register_options){.threads = options->threads,
                                                 .cache = has_cache ? &cache : NULL});
    tw_cache_close(&cache);
    return diagnostics->errors == errors;
}
