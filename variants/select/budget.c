#include "variants/select/budget.h"

#include "support/names.h"
#include "support/text.h"
#include "variants/select/messages.h"

#include <inttypes.h>

typedef struct cost {
    const char *keyword;
    uint64_t amount;
} cost;
typedef TW_LIST(cost) costs;

static const char *number(tw_arena *arena, uint64_t value) {
    return tw_format(arena, "%" PRIu64, value);
}

// Keeps the list heaviest first.
static void add_cost(tw_arena *arena, costs *list, const char *keyword, uint64_t amount) {
    cost *at = TW_PUSH(arena, list);
    for (; at > list->items && at[-1].amount < amount; at--)
        at[0] = at[-1];
    *at = (cost){keyword, amount};
}

static const char *describe(tw_arena *arena, costs list, bool bytes) {
    if (!list.count)
        return NULL;
    tw_text text = {arena};
    tw_append(&text, "%s that each keyword adds:", bytes ? "bytes" : "variants");
    for (uint32_t first = 0, end = 0; first < list.count; first = end) {
        uint64_t amount = list.items[first].amount;
        tw_append(&text, "%s", first ? "," : "");
        for (; end < list.count && list.items[end].amount == amount; end++)
            tw_append(&text, " %s", list.items[end].keyword);
        tw_append(&text, " %s%s", (bytes ? tw_format_bytes : number)(arena, amount),
                  end - first > 1 ? " each" : "");
    }
    return text.data;
}

static const char *describe_groups(tw_arena *arena, const tw_shader_group *groups, uint32_t count,
                                   bool bytes) {
    costs list = {0};
    for (const tw_shader_group *group = groups; group < groups + count; group++)
        for (uint32_t k = 0; k < group->built.keywords.count; k++) {
            const tw_built_keyword *keyword = &group->built.keywords.items[k];
            add_cost(arena, &list,
                     count > 1 ? tw_format(arena, "%s.%s", group->built.name, keyword->name)
                               : keyword->name,
                     bytes ? keyword->bytes_added : keyword->variants_added);
        }
    return describe(arena, list, bytes);
}

static bool is_over(tw_limit limit, uint64_t value) {
    return limit.value && value > limit.value;
}

static bool is_stripped_whole(const tw_keyword *keyword) {
    return keyword->values.count == 1 && keyword->stripped.count;
}

bool tw_check_solution(const tw_build_context *context, const tw_shader *shader,
                       const tw_solution *solution) {
    tw_arena *arena = context->arena;
    uint32_t keywords = 0;
    for (uint32_t i = 0; i < shader->keywords.count; i++)
        keywords += !is_stripped_whole(&shader->keywords.items[i]);
    // With a usage file, its entries are all that will be built.
    bool lists_all = !context->options->usage;
    bool over_keywords = is_over(shader->budget.keywords, keywords);
    bool over_variants = lists_all && is_over(shader->budget.variants, solution->count);
    bool over_limit = lists_all && (solution->count > TW_MAX_VARIANTS || solution->partial);
    if (!over_keywords && !over_variants && !over_limit)
        return true;

    costs list = {0};
    for (uint32_t i = 0; i < shader->keywords.count; i++)
        add_cost(arena, &list, shader->keywords.items[i].name,
                 tw_count_changed(shader, solution, i));
    const char *hint = describe(arena, list, false);
    if (hint && solution->partial)
        hint = tw_format(arena, "of those counted, %s", hint);
    const char *owner = tw_format(arena, "shader '%s'", shader->name);
    const char *variants = tw_format(
        arena, "%s%" PRIu64, solution->partial || solution->count == UINT64_MAX ? "at least " : "",
        solution->count);
    if (over_keywords)
        tw_report_hint(context->diagnostics, shader->budget.keywords.at, hint,
                       TW_MESSAGE_KEYWORD_BUDGET, owner, number(arena, keywords),
                       number(arena, shader->budget.keywords.value));
    if (over_variants)
        tw_report_hint(context->diagnostics, shader->budget.variants.at, hint,
                       TW_MESSAGE_VARIANT_BUDGET, owner, variants,
                       number(arena, shader->budget.variants.value));
    else if (over_limit && solution->count > TW_MAX_VARIANTS)
        tw_report_hint(context->diagnostics, shader->at, hint, TW_MESSAGE_TOO_MANY_VARIANTS,
                       shader->name, variants, TW_MAX_VARIANTS);
    else if (over_limit)
        tw_report(context->diagnostics, shader->at, TW_MESSAGE_RULES_TOO_HARD, shader->name);
    return false;
}

static void tighten(tw_limit *limit, tw_limit other) {
    if (other.value && (!limit->value || other.value < limit->value))
        *limit = other;
}

// The tightest over all option settings: the pack's, or else the shaders' own.
static tw_shader_budget tightest(const tw_shader_group *groups, uint32_t count, bool of_pack) {
    tw_shader_budget budget = {0};
    for (const tw_shader_group *group = groups; group < groups + count; group++)
        for (uint32_t i = 0; i < group->selections.count; i++) {
            const tw_selection *selection = group->selections.items[i];
            const tw_shader_budget *one =
                of_pack ? &selection->frame->pack_budget : &selection->shader->budget;
            tighten(&budget.keywords, one->keywords);
            tighten(&budget.variants, one->variants);
            tighten(&budget.bytes, one->bytes);
        }
    return budget;
}

// A keyword that several shaders declare counts once.
static uint32_t count_keywords(tw_arena *arena, const tw_shader_group *groups, uint32_t count) {
    tw_names names = {0};
    for (const tw_shader_group *group = groups; group < groups + count; group++)
        for (uint32_t i = 0; i < group->selections.count; i++) {
            const tw_shader *shader = group->selections.items[i]->shader;
            for (uint32_t k = 0; k < shader->keywords.count; k++)
                if (!is_stripped_whole(&shader->keywords.items[k]))
                    tw_names_set(arena, &names, shader->keywords.items[k].name, k);
        }
    return names.indices.count;
}

static const char *owner_of(tw_arena *arena, const tw_shader_group *group, bool of_pack) {
    return of_pack ? "the pack" : tw_format(arena, "shader '%s'", group->built.name);
}

static bool check_counts(const tw_build_context *context, const tw_shader_group *groups,
                         uint32_t count, bool of_pack) {
    tw_arena *arena = context->arena;
    tw_shader_budget budget = tightest(groups, count, of_pack);
    uint64_t keywords = count_keywords(arena, groups, count), variants = 0;
    for (uint32_t i = 0; i < count; i++)
        variants += groups[i].built.counts.variants;
    if (!is_over(budget.keywords, keywords) && !is_over(budget.variants, variants))
        return true;
    const char *hint = describe_groups(arena, groups, count, false);
    const char *owner = owner_of(arena, groups, of_pack);
    if (is_over(budget.keywords, keywords))
        tw_report_hint(context->diagnostics, budget.keywords.at, hint, TW_MESSAGE_KEYWORD_BUDGET,
                       owner, number(arena, keywords), number(arena, budget.keywords.value));
    if (is_over(budget.variants, variants))
        tw_report_hint(context->diagnostics, budget.variants.at, hint, TW_MESSAGE_VARIANT_BUDGET,
                       owner, number(arena, variants), number(arena, budget.variants.value));
    return false;
}

bool tw_check_counts(const tw_build_context *context, tw_shader_groups groups) {
    bool within = true;
    for (uint32_t i = 0; i < groups.count; i++)
        within &= check_counts(context, &groups.items[i], 1, false);
    return !groups.count || (check_counts(context, groups.items, groups.count, true) && within);
}

static bool check_bytes(const tw_build_context *context, const tw_shader_group *groups,
                        uint32_t count, bool of_pack, uint64_t bytes) {
    tw_arena *arena = context->arena;
    tw_limit limit = tightest(groups, count, of_pack).bytes;
    if (is_over(limit, bytes))
        tw_report_hint(context->diagnostics, limit.at, describe_groups(arena, groups, count, true),
                       TW_MESSAGE_BYTE_BUDGET, owner_of(arena, groups, of_pack),
                       tw_format_bytes(arena, bytes), tw_format_bytes(arena, limit.value));
    return !is_over(limit, bytes);
}

bool tw_check_bytes(const tw_build_context *context, tw_shader_groups groups,
                    const tw_build *build) {
    bool within = true;
    for (uint32_t i = 0; i < groups.count; i++)
        within &=
            check_bytes(context, &groups.items[i], 1, false, groups.items[i].built.spirv_bytes);
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < build->modules.count; i++)
        bytes += build->modules.items[i].word_count * sizeof(uint32_t);
    return !groups.count ||
           (check_bytes(context, groups.items, groups.count, true, bytes) && within);
}
