#include "variants/select/group.h"

#include "support/names.h"

#include <string.h>

uint32_t tw_find_group(tw_shader_groups groups, const char *name) {
    for (uint32_t i = 0; i < groups.count; i++)
        if (!strcmp(groups.items[i].built.name, name))
            return i;
    return TW_NONE;
}

static uint32_t find_merged(const tw_built_shader *built, const char *name) {
    for (uint32_t i = 0; i < built->keywords.count; i++)
        if (!strcmp(built->keywords.items[i].name, name))
            return i;
    return TW_NONE;
}

static uint32_t add_value(tw_arena *arena, tw_strings *values, const char *value) {
    if (tw_strings_find(*values, value) == TW_NONE)
        *TW_PUSH(arena, values) = value;
    return tw_strings_find(*values, value);
}

static void merge_keyword(tw_arena *arena, tw_built_shader *built, const tw_keyword *keyword) {
    if (find_merged(built, keyword->name) == TW_NONE)
        *TW_PUSH(arena, &built->keywords) = (tw_built_keyword){
            keyword->name, keyword->kind, .fallback = TW_NONE, .constant_id = TW_NONE};
    tw_built_keyword *merged = &built->keywords.items[find_merged(built, keyword->name)];
    if (keyword->kind == TW_KEYWORD_FLAG) {
        add_value(arena, &merged->values, "0");
        add_value(arena, &merged->values, "1");
    }
    for (uint32_t i = 0; i < keyword->values.count; i++) {
        uint32_t value = add_value(arena, &merged->values, keyword->values.items[i]);
        if (i == keyword->fallback && merged->fallback == TW_NONE)
            merged->fallback = value;
    }
}

// Adds the stripped values last, and counts the possible variants with and without them.
static void merge_stripped(tw_arena *arena, tw_shader_group *group) {
    tw_built_shader *built = &group->built;
    tw_strings *present = TW_NEW(arena, tw_strings, built->keywords.count);
    for (uint32_t s = 0; s < group->selections.count; s++) {
        const tw_shader *shader = group->selections.items[s]->shader;
        for (uint32_t k = 0; k < shader->keywords.count; k++) {
            const tw_keyword *keyword = &shader->keywords.items[k];
            uint32_t merged = find_merged(built, keyword->name);
            for (uint32_t i = 0; i < keyword->values.count; i++)
                add_value(arena, &present[merged], keyword->values.items[i]);
            for (uint32_t i = 0; i < keyword->stripped.count; i++)
                add_value(arena, &built->keywords.items[merged].values,
                          keyword->stripped.items[i].value);
        }
    }
    tw_variant_counts *counts = &built->counts;
    counts->declared = counts->possible = 1;
    for (uint32_t k = 0; k < built->keywords.count; k++) {
        counts->declared =
            tw_multiply_counts(counts->declared, built->keywords.items[k].values.count);
        counts->possible = tw_multiply_counts(counts->possible, present[k].count);
    }
}

uint32_t *tw_merge_row(tw_arena *arena, const tw_built_shader *built, const tw_shader *shader,
                       const uint32_t *row, uint32_t absent) {
    uint32_t *merged = TW_NEW(arena, uint32_t, built->keywords.count + 1);
    for (uint32_t i = 0; i < built->keywords.count; i++)
        merged[i] = absent;
    for (uint32_t i = 0; i < shader->keywords.count; i++) {
        const tw_keyword *keyword = &shader->keywords.items[i];
        uint32_t index = find_merged(built, keyword->name);
        merged[index] = row[i] == TW_NONE ? TW_NONE
                                          : tw_strings_find(built->keywords.items[index].values,
                                                            keyword->values.items[row[i]]);
    }
    return merged;
}

static tw_rows distinct_variants(tw_arena *arena, const tw_shader_group *group) {
    tw_table seen = {0};
    tw_rows rows = {0};
    for (uint32_t s = 0; s < group->selections.count; s++) {
        const tw_selection *selection = group->selections.items[s];
        for (uint32_t i = 0; i < selection->variants.count; i++) {
            uint32_t *row = tw_merge_row(arena, &group->built, selection->shader,
                                         selection->variants.items[i], 0);
            if (tw_table_add(arena, &seen,
                             tw_hash_bytes(row, group->built.keywords.count * sizeof *row), row))
                *TW_PUSH(arena, &rows) = row;
        }
    }
    return rows;
}

static void count_variants(tw_arena *arena, tw_shader_group *group) {
    tw_built_shader *built = &group->built;
    tw_arena scratch = {0};
    tw_rows rows = distinct_variants(&scratch, group);
    built->counts.after_rules = built->counts.variants = rows.count;
    for (uint32_t i = 0; i < group->selections.count; i++)
        if (group->selections.items[i]->after_rules > built->counts.after_rules)
            built->counts.after_rules = group->selections.items[i]->after_rules;
    group->kept = TW_NEW(arena, uint32_t, built->keywords.count);
    for (uint32_t k = 0; k < built->keywords.count; k++) {
        group->kept[k] = TW_NONE;
        for (uint32_t i = 0; i < rows.count; i++)
            group->kept[k] = rows.items[i][k] < group->kept[k] ? rows.items[i][k] : group->kept[k];
        for (uint32_t i = 0; i < rows.count; i++)
            built->keywords.items[k].variants_added += rows.items[i][k] != group->kept[k];
    }
    tw_arena_free(&scratch);
}

tw_shader_groups tw_group_selections(tw_arena *arena, tw_selections selections) {
    tw_shader_groups groups = {0};
    for (uint32_t i = 0; i < selections.count; i++) {
        const tw_shader *shader = selections.items[i]->shader;
        uint32_t index = tw_find_group(groups, shader->name);
        tw_shader_group *group =
            index < groups.count ? &groups.items[index] : TW_PUSH(arena, &groups);
        if (index == TW_NONE)
            group->built = (tw_built_shader){shader->name, shader};
        bool is_new = true;
        for (uint32_t s = 0; s < group->selections.count; s++)
            is_new &= group->selections.items[s] != selections.items[i];
        if (is_new)
            *TW_PUSH(arena, &group->selections) = selections.items[i];
        for (uint32_t k = 0; k < shader->keywords.count; k++)
            merge_keyword(arena, &group->built, &shader->keywords.items[k]);
    }
    for (uint32_t i = 0; i < groups.count; i++) {
        merge_stripped(arena, &groups.items[i]);
        count_variants(arena, &groups.items[i]);
    }
    return groups;
}

static const tw_expression *merge_expression(tw_arena *arena, const tw_built_shader *built,
                                             const tw_shader *shader, const tw_expression *own) {
    tw_expression *merged = tw_copy(arena, own, sizeof *own);
    if (own->op == TW_TEST) {
        const tw_keyword *keyword = &shader->keywords.items[own->variable];
        merged->variable = find_merged(built, keyword->name);
        tw_strings values = built->keywords.items[merged->variable].values;
        bool *accepts = TW_NEW(arena, bool, values.count);
        for (uint32_t i = 0; i < keyword->values.count; i++)
            accepts[tw_strings_find(values, keyword->values.items[i])] = own->accepts[i];
        merged->accepts = accepts;
    } else if (own->op != TW_CONSTANT) {
        merged->left = merge_expression(arena, built, shader, own->left);
        merged->right =
            own->op == TW_NOT ? NULL : merge_expression(arena, built, shader, own->right);
    }
    return merged;
}

// What takes a value away from this selection's shader, or NULL if it has the value.
static const char *override_of(const tw_selection *selection, const tw_built_keyword *merged,
                               uint32_t value) {
    const char *setting = selection->frame->setting ? selection->frame->setting : "";
    for (uint32_t k = 0; k < selection->shader->keywords.count; k++) {
        const tw_keyword *keyword = &selection->shader->keywords.items[k];
        if (strcmp(keyword->name, merged->name) != 0)
            continue;
        for (uint32_t i = 0; i < keyword->stripped.count; i++)
            if (!strcmp(keyword->stripped.items[i].value, merged->values.items[value]))
                return keyword->stripped.items[i].override;
        return tw_strings_find(keyword->values, merged->values.items[value]) == TW_NONE ? setting
                                                                                        : NULL;
    }
    return value ? setting : NULL;
}

static void list_stripped(tw_arena *arena, const tw_built_shader *built,
                          const tw_selection *selection, tw_variant_set *set) {
    for (uint32_t k = 0; k < built->keywords.count; k++) {
        const tw_built_keyword *keyword = &built->keywords.items[k];
        for (uint32_t value = 0; value < keyword->values.count; value++) {
            const char *override = override_of(selection, keyword, value);
            if (!override)
                continue;
            bool *accepts = TW_NEW(arena, bool, keyword->values.count);
            for (uint32_t i = 0; i < keyword->values.count; i++)
                accepts[i] = i != value;
            tw_expression keeps = {.op = TW_TEST, .variable = k, .accepts = accepts};
            *TW_PUSH(arena, &set->exclusions) = (tw_exclusion){
                TW_EXCLUDED_BY_OVERRIDE, override, tw_copy(arena, &keeps, sizeof keeps)};
        }
    }
}

void tw_list_exclusions(const tw_build_context *context, const tw_built_shader *built,
                        const tw_selection *selection, tw_variant_set *set) {
    static const tw_expression never = {.op = TW_CONSTANT, .constant = false};
    tw_arena *arena = context->arena;
    const tw_shader *shader = selection->shader;
    list_stripped(arena, built, selection, set);
    for (uint32_t i = 0; i < shader->rules.count; i++)
        *TW_PUSH(arena, &set->exclusions) = (tw_exclusion){
            TW_EXCLUDED_BY_RULE, shader->rules.items[i].text,
            merge_expression(arena, built, shader, shader->rules.items[i].expression)};
    if (selection->pass_keeps)
        *TW_PUSH(arena, &set->exclusions) =
            (tw_exclusion){TW_EXCLUDED_BY_PASS, selection->pass->name,
                           merge_expression(arena, built, shader, selection->pass_keeps)};
    if (context->options->usage)
        *TW_PUSH(arena, &set->exclusions) =
            (tw_exclusion){TW_EXCLUDED_BY_USAGE, context->options->usage->name, &never};
}
