#include "variants/select/select.h"

#include "support/any_case.h"
#include "support/names.h"
#include "support/suggest.h"
#include "support/yaml_values.h"
#include "variants/model/keywords.h"
#include "variants/select/budget.h"
#include "variants/select/messages.h"

#include <string.h>

typedef struct selector {
    const tw_build_context *context;
    tw_arena *arena;
    tw_selection *selection;
    const tw_shader *shader;
    tw_table kept; // the rows in the selection
} selector;

// Whether the runtime itself runs the pass's shader, in its default variant.
static bool runs_shader(const tw_pass *pass) {
    return pass && (pass->action == TW_ACTION_FULLSCREEN || pass->action == TW_ACTION_COMPUTE);
}

static void mix_keyword(tw_hash *key, const tw_keyword *keyword) {
    tw_mix_string(key, keyword->name);
    uint32_t numbers[] = {keyword->kind, keyword->specialization, keyword->fallback,
                          keyword->values.count, keyword->stripped.count};
    tw_mix_bytes(key, numbers, sizeof numbers);
    for (uint32_t i = 0; i < keyword->values.count; i++)
        tw_mix_string(key, keyword->values.items[i]);
    for (uint32_t i = 0; i < keyword->stripped.count; i++) {
        tw_mix_string(key, keyword->stripped.items[i].value);
        tw_mix_string(key, keyword->stripped.items[i].override);
    }
}

static tw_hash shader_key(const tw_shader *shader) {
    tw_hash key = tw_hash_string(shader->name);
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        tw_mix_string(&key, shader->paths[stage]);
    tw_mix_defines(&key, shader->defines);
    uint64_t numbers[] = {shader->keywords.count,        shader->rules.count,
                          shader->unroll.count,          shader->budget.keywords.value,
                          shader->budget.variants.value, shader->budget.bytes.value};
    tw_mix_bytes(&key, numbers, sizeof numbers);
    for (uint32_t i = 0; i < shader->keywords.count; i++)
        mix_keyword(&key, &shader->keywords.items[i]);
    for (uint32_t i = 0; i < shader->rules.count; i++)
        tw_mix_string(&key, shader->rules.items[i].text);
    for (uint32_t i = 0; i < shader->unroll.count; i++) {
        tw_mix_string(&key, shader->unroll.items[i].array);
        tw_mix_number(&key, shader->unroll.items[i].limit);
    }
    return key;
}

static bool sweep_draws(const tw_sweep *sweep, uint32_t shader) {
    return sweep->shader == shader || sweep->shader == TW_NONE;
}

static void mix_pass(tw_hash *key, const tw_pass *pass, uint32_t shader) {
    tw_mix_string(key, pass->name);
    uint32_t numbers[] = {pass->kind, pass->action, pass->state.depth_compare,
                          pass->state.far_is_zero};
    tw_mix_bytes(key, numbers, sizeof numbers);
    tw_mix_defines(key, pass->defines);
    tw_mix_defines(key, pass->keywords);
    for (uint32_t i = 0; i < pass->draw.sweeps.count; i++)
        if (sweep_draws(&pass->draw.sweeps.items[i], shader))
            tw_mix_defines(key, pass->draw.sweeps.items[i].keywords);
}

static uint32_t find_keyword(const tw_shader *shader, const char *name, bool any_case) {
    for (uint32_t i = 0; i < shader->keywords.count; i++)
        if (!(any_case ? tw_compare_any_case : strcmp)(shader->keywords.items[i].name, name))
            return i;
    return TW_NONE;
}

static bool is_stripped(const tw_keyword *keyword, const char *value) {
    for (uint32_t i = 0; i < keyword->stripped.count; i++)
        if (!tw_compare_any_case(keyword->stripped.items[i].value, value))
            return true;
    return false;
}

// A value that an override stripped gives the keyword's fallback. TW_NONE if there is neither.
static uint32_t find_value(const tw_keyword *keyword, const char *value) {
    bool truth = false;
    if (keyword->kind != TW_KEYWORD_NAMED && tw_parse_bool(value, &truth))
        value = truth ? "1" : "0";
    for (uint32_t i = 0; i < keyword->values.count; i++)
        if (!tw_compare_any_case(keyword->values.items[i], value))
            return i;
    return is_stripped(keyword, value) ? keyword->fallback : TW_NONE;
}

static const tw_expression *join(tw_arena *arena, tw_operator op, const tw_expression *left,
                                 const tw_expression *right) {
    if (!left || !right)
        return left ? left : right;
    tw_expression joined = {.op = op, .left = left, .right = right};
    return tw_copy(arena, &joined, sizeof joined);
}

static uint32_t *open_row(selector *select) {
    size_t size = select->shader->keywords.count * sizeof(uint32_t);
    return memset(tw_allocate(select->arena, size + 1, 1), 0xFF, size);
}

// Fills the open places of a row from a pass's settings, and gives the condition that they make.
static const tw_expression *impose(selector *select, tw_defines settings, uint32_t *row) {
    tw_expression always = {.op = TW_CONSTANT, .constant = true};
    const tw_expression *condition = tw_copy(select->arena, &always, sizeof always);
    for (uint32_t i = 0; i < settings.count; i++) {
        const tw_define *setting = &settings.items[i];
        uint32_t index = find_keyword(select->shader, setting->name, false);
        if (index == TW_NONE || row[index] != TW_NONE)
            continue;
        const tw_keyword *keyword = &select->shader->keywords.items[index];
        row[index] = find_value(keyword, setting->value);
        // A keyword that is stripped whole is gone from every pass.
        if (row[index] == TW_NONE && keyword->values.count == 1 && keyword->stripped.count)
            row[index] = 0;
        if (row[index] == TW_NONE) {
            const char *hint = tw_format(select->arena, "it has %s",
                                         tw_strings_join(select->arena, keyword->values));
            tw_report_hint(select->context->diagnostics, setting->at, hint,
                           TW_MESSAGE_FIXED_VALUE_MISSING, select->selection->pass->name,
                           setting->name, setting->value, select->shader->name);
            select->selection->failed = true;
            continue;
        }
        bool *accepts = TW_NEW(select->arena, bool, keyword->values.count);
        accepts[row[index]] = true;
        tw_expression test = {.op = TW_TEST, .variable = index, .accepts = accepts};
        condition =
            join(select->arena, TW_AND, condition, tw_copy(select->arena, &test, sizeof test));
    }
    return condition;
}

static void apply_pass(selector *select, const tw_pass *pass, uint32_t shader) {
    tw_selection *selection = select->selection;
    const tw_expression *fixed = impose(select, pass->keywords, selection->fixed), *swept = NULL;
    for (uint32_t i = 0; i < pass->draw.sweeps.count; i++) {
        const tw_sweep *sweep = &pass->draw.sweeps.items[i];
        uint32_t *row =
            tw_copy(select->arena, selection->fixed, select->shader->keywords.count * sizeof *row);
        if (sweep_draws(sweep, shader))
            swept = join(select->arena, TW_OR, swept, impose(select, sweep->keywords, row));
    }
    selection->pass_keeps = join(select->arena, TW_AND, fixed, swept);
    if (selection->pass_keeps->op == TW_CONSTANT)
        selection->pass_keeps = NULL;
}

static bool is_allowed(const selector *select, const uint32_t *row) {
    for (uint32_t i = 0; i < select->shader->rules.count; i++)
        if (tw_expression_evaluate(select->shader->rules.items[i].expression, row) != TW_TRUE)
            return false;
    const tw_expression *pass_keeps = select->selection->pass_keeps;
    return !pass_keeps || tw_expression_evaluate(pass_keeps, row) == TW_TRUE;
}

// A copy of the row with what the pass imposes, and defaults where it is open.
static const uint32_t *complete(selector *select, const uint32_t *row, bool with_fallbacks) {
    uint32_t *whole = open_row(select);
    for (uint32_t i = 0; i < select->shader->keywords.count; i++) {
        uint32_t fallback = select->shader->keywords.items[i].fallback;
        whole[i] = with_fallbacks && fallback != TW_NONE ? fallback
                   : row[i] == TW_NONE                   ? 0
                                                         : row[i];
        if (select->selection->fixed[i] != TW_NONE)
            whole[i] = select->selection->fixed[i];
    }
    return whole;
}

static void keep(selector *select, const uint32_t *row) {
    tw_hash key = tw_hash_bytes(row, select->shader->keywords.count * sizeof *row);
    if (is_allowed(select, row) && tw_table_add(select->arena, &select->kept, key, row))
        *TW_PUSH(select->arena, &select->selection->variants) = row;
}

// NULL if the variant no longer exists.
static const uint32_t *read_used(selector *select, const tw_used_variant *used) {
    uint32_t *row = open_row(select);
    for (uint32_t i = 0; i < used->keywords.count; i++) {
        const tw_define *setting = &used->keywords.items[i];
        tw_location at = setting->at.source ? setting->at : used->at;
        uint32_t index = find_keyword(select->shader, setting->name, true);
        if (index == TW_NONE) {
            tw_report(select->context->diagnostics, at, TW_MESSAGE_STALE_USAGE, "keyword",
                      setting->name);
            continue;
        }
        const tw_keyword *keyword = &select->shader->keywords.items[index];
        row[index] = find_value(keyword, setting->value);
        if (row[index] != TW_NONE)
            continue;
        if (!is_stripped(keyword, setting->value))
            tw_report(select->context->diagnostics, at, TW_MESSAGE_STALE_USAGE, "value",
                      setting->value);
        return NULL;
    }
    return row;
}

static bool is_about(const selector *select, const tw_used_variant *used) {
    const tw_pass *pass = select->selection->pass;
    return !tw_compare_any_case(used->shader, select->shader->name) &&
           (!used->pass || !pass || !strcmp(used->pass, pass->name));
}

// Whether the usage file leaves this pass as it would be without one. It can't where the file is
// all that keeps the shader within its limits.
static bool keeps_all(const selector *select, const tw_usage *usage, const tw_solution *solution) {
    uint64_t limits[] = {TW_MAX_VARIANTS, select->shader->budget.variants.value,
                         select->selection->frame->pack_budget.variants.value};
    for (size_t i = 0; i < TW_COUNT(limits); i++)
        if (solution->partial || (limits[i] && solution->count > limits[i]))
            return false;
    for (uint32_t i = 0; i < usage->variants.count; i++)
        if (usage->variants.items[i].stands_for_all && is_about(select, &usage->variants.items[i]))
            return true;
    return false;
}

// Keeps what was used, and the variants that a miss near those would fall back to.
static void keep_used(selector *select, const tw_usage *usage) {
    const tw_pass *pass = select->selection->pass;
    for (uint32_t i = 0; i < usage->variants.count; i++) {
        const tw_used_variant *used = &usage->variants.items[i];
        if (used->stands_for_all || !is_about(select, used))
            continue;
        const uint32_t *row = read_used(select, used);
        if (row) {
            keep(select, complete(select, row, false));
            keep(select, complete(select, row, true));
        }
    }
    if (runs_shader(pass))
        keep(select, complete(select, open_row(select), false));
}

static bool report_no_variants(selector *select, const char *why) {
    const tw_selection *selection = select->selection;
    const char *where = selection->pass_keeps || *why ? tw_format(select->arena, "%s for pass '%s'",
                                                                  why, selection->pass->name)
                                                      : "";
    tw_location at =
        select->shader->rules.count ? select->shader->rules.items[0].at : select->shader->at;
    tw_report(select->context->diagnostics, at, TW_MESSAGE_NO_VARIANTS, select->shader->name,
              where);
    return false;
}

static bool choose_variants(selector *select) {
    tw_selection *selection = select->selection;
    const tw_usage *usage = select->context->options->usage;
    tw_arena scratch = {0};
    tw_solution solution = tw_solve(&scratch, select->shader, NULL);
    selection->after_rules = solution.partial ? UINT64_MAX : solution.count;
    if (selection->pass_keeps)
        solution = tw_solve(&scratch, select->shader, selection->pass_keeps);
    bool valid = tw_check_solution(select->context, select->shader, &solution);
    if (valid && !solution.count && !solution.partial)
        valid = report_no_variants(select, "");
    else if (runs_shader(selection->pass) &&
             !is_allowed(select, complete(select, open_row(select), false)))
        valid = report_no_variants(select, " with the default keywords");
    if (valid && usage && !keeps_all(select, usage, &solution))
        keep_used(select, usage);
    else if (valid)
        selection->variants = tw_expand_solution(select->arena, select->shader, &solution);
    tw_arena_free(&scratch);
    return valid;
}

tw_hash tw_selection_key(const tw_frame *frame, uint32_t shader, const tw_pass *pass) {
    tw_hash key = shader_key(&frame->shaders.items[shader]);
    uint64_t budgets[] = {frame->pack_budget.keywords.value, frame->pack_budget.variants.value,
                          frame->pack_budget.bytes.value};
    tw_mix_bytes(&key, budgets, sizeof budgets);
    if (pass)
        mix_pass(&key, pass, shader);
    return key;
}

tw_selection *tw_start_selection(const tw_build_context *context, tw_hash key,
                                 const tw_frame *frame, uint32_t shader, const tw_pass *pass) {
    tw_selection *selection = TW_NEW(context->arena, tw_selection, 1);
    *selection = (tw_selection){frame, &frame->shaders.items[shader], pass, key};
    selector select = {context, context->arena, selection, selection->shader};
    selection->fixed = open_row(&select);
    if (pass)
        apply_pass(&select, pass, shader);
    return selection;
}

bool tw_choose_variants(const tw_build_context *context, tw_selection *selection) {
    return choose_variants(&(selector){context, context->arena, selection, selection->shader});
}

void tw_check_used_shaders(const tw_build_context *context, tw_selections selections) {
    const tw_usage *usage = context->options->usage;
    tw_names known = {.any_case = true};
    for (uint32_t i = 0; i < selections.count; i++)
        tw_names_set(context->arena, &known, selections.items[i]->shader->name, i);
    for (uint32_t i = 0; usage && i < usage->variants.count; i++) {
        const tw_used_variant *used = &usage->variants.items[i];
        if (tw_names_find(&known, used->shader) != TW_NONE)
            continue;
        tw_names_set(context->arena, &known, used->shader, 0);
        tw_suggestion nearest = {used->shader};
        for (uint32_t set = 0; set < selections.count; set++)
            tw_suggest(&nearest, selections.items[set]->shader->name);
        tw_report_hint(context->diagnostics, used->at, tw_suggestion_hint(context->arena, &nearest),
                       TW_MESSAGE_STALE_USAGE, "shader", used->shader);
    }
}
