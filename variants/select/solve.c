// Backtracking with unit propagation, as in DPLL. It branches only on keywords of rules that are
// still open, so the other keywords cost nothing.
#include "variants/select/solve.h"

#include "variants/model/options.h"

#include <string.h>

// Rules can state hard puzzles; this many evaluations take a few seconds.
#define MAX_EVALUATIONS 200000000

typedef struct solver {
    tw_arena *arena;
    const tw_shader *shader;
    TW_LIST(const tw_expression *) rules;
    tw_indices *rules_of; // by keyword
    uint32_t *choices;
    tw_indices trail; // the keywords chosen so far
    uint64_t evaluations;
    tw_solution solution;
} solver;

uint64_t tw_multiply_counts(uint64_t left, uint64_t right) {
    return right && left > UINT64_MAX / right ? UINT64_MAX : left * right;
}

static uint64_t add_counts(uint64_t left, uint64_t right) {
    return left > UINT64_MAX - right ? UINT64_MAX : left + right;
}

static void index_rule(solver *solve, const tw_expression *part, uint32_t rule) {
    if (!part)
        return;
    if (part->op == TW_TEST) {
        tw_indices *rules = &solve->rules_of[part->variable];
        if (!rules->count || rules->items[rules->count - 1] != rule)
            *TW_PUSH(solve->arena, rules) = rule;
    } else if (part->op != TW_CONSTANT) {
        index_rule(solve, part->left, rule);
        index_rule(solve, part->op == TW_NOT ? NULL : part->right, rule);
    }
}

static void add_rule(solver *solve, const tw_expression *rule) {
    if (rule->op == TW_AND) {
        add_rule(solve, rule->left);
        add_rule(solve, rule->right);
        return;
    }
    index_rule(solve, rule, solve->rules.count);
    *TW_PUSH(solve->arena, &solve->rules) = rule;
}

// The conjunction of the rules that name a keyword.
static tw_truth evaluate(solver *solve, uint32_t keyword) {
    tw_truth all = TW_TRUE;
    const tw_indices *rules = &solve->rules_of[keyword];
    for (uint32_t i = 0; i < rules->count && all != TW_FALSE; i++) {
        solve->evaluations++;
        tw_truth one = tw_expression_evaluate(solve->rules.items[rules->items[i]], solve->choices);
        all = one == TW_TRUE ? all : one;
    }
    return all;
}

// How many of an open keyword's values break no rule yet.
static uint32_t count_viable(solver *solve, uint32_t keyword, uint32_t *last) {
    uint32_t viable = 0;
    for (uint32_t value = 0; value < solve->shader->keywords.items[keyword].values.count; value++) {
        solve->choices[keyword] = value;
        if (evaluate(solve, keyword) != TW_FALSE) {
            viable++;
            *last = value;
        }
    }
    solve->choices[keyword] = TW_NONE;
    return viable;
}

// Chooses what is forced, and gives the keyword to branch on, or TW_NONE when every rule holds.
// False at a dead end.
static bool propagate(solver *solve, uint32_t *branch) {
    for (bool changed = true; changed;) {
        changed = false;
        *branch = TW_NONE;
        for (uint32_t keyword = 0; keyword < solve->shader->keywords.count; keyword++) {
            if (solve->choices[keyword] != TW_NONE || evaluate(solve, keyword) == TW_TRUE)
                continue;
            uint32_t value = 0, viable = count_viable(solve, keyword, &value);
            if (!viable)
                return false;
            if (viable == 1) {
                solve->choices[keyword] = value;
                *TW_PUSH(solve->arena, &solve->trail) = keyword;
                changed = true;
            } else if (*branch == TW_NONE ||
                       solve->rules_of[keyword].count > solve->rules_of[*branch].count) {
                *branch = keyword;
            }
        }
    }
    return true;
}

// The variants in a group, leaving one keyword (or TW_NONE) out of the product.
static uint64_t group_size(const tw_shader *shader, const uint32_t *group, uint32_t left_out) {
    uint64_t size = 1;
    for (uint32_t i = 0; i < shader->keywords.count; i++)
        if (group[i] == TW_NONE && i != left_out)
            size = tw_multiply_counts(size, shader->keywords.items[i].values.count);
    return size;
}

static void add_group(solver *solve) {
    tw_solution *solution = &solve->solution;
    *TW_PUSH(solve->arena, &solution->groups) =
        tw_copy(solve->arena, solve->choices, solve->shader->keywords.count * sizeof(uint32_t));
    solution->count =
        add_counts(solution->count, group_size(solve->shader, solve->choices, TW_NONE));
}

static void search(solver *solve) {
    if (solve->solution.count > TW_MAX_VARIANTS || solve->evaluations > MAX_EVALUATIONS) {
        solve->solution.partial = true;
        return;
    }
    uint32_t trail_start = solve->trail.count, branch = TW_NONE;
    bool open = propagate(solve, &branch);
    if (open && branch == TW_NONE) {
        add_group(solve);
    } else if (open) {
        for (uint32_t i = 0; i < solve->shader->keywords.items[branch].values.count; i++) {
            solve->choices[branch] = i;
            if (evaluate(solve, branch) != TW_FALSE)
                search(solve);
        }
        solve->choices[branch] = TW_NONE;
    }
    while (solve->trail.count > trail_start)
        solve->choices[solve->trail.items[--solve->trail.count]] = TW_NONE;
}

tw_solution tw_solve(tw_arena *arena, const tw_shader *shader, const tw_expression *extra) {
    uint32_t keywords = shader->keywords.count;
    solver solve = {.arena = arena,
                    .shader = shader,
                    .rules_of = TW_NEW(arena, tw_indices, keywords),
                    .choices = TW_NEW(arena, uint32_t, keywords)};
    memset(solve.choices, 0xFF, keywords * sizeof(uint32_t));
    for (uint32_t i = 0; i < shader->rules.count; i++)
        add_rule(&solve, shader->rules.items[i].expression);
    if (extra)
        add_rule(&solve, extra);
    for (uint32_t i = 0; i < solve.rules.count; i++)
        if (tw_expression_evaluate(solve.rules.items[i], solve.choices) == TW_FALSE)
            return solve.solution;
    search(&solve);
    return solve.solution;
}

uint64_t tw_count_changed(const tw_shader *shader, const tw_solution *solution, uint32_t keyword) {
    uint64_t changed = 0;
    for (uint32_t i = 0; i < solution->groups.count; i++) {
        const uint32_t *group = solution->groups.items[i];
        uint32_t values = group[keyword] == TW_NONE
                              ? shader->keywords.items[keyword].values.count - 1
                              : group[keyword] != 0;
        changed =
            add_counts(changed, tw_multiply_counts(group_size(shader, group, keyword), values));
    }
    return changed;
}

tw_rows tw_expand_solution(tw_arena *arena, const tw_shader *shader, const tw_solution *solution) {
    tw_rows rows = {0};
    for (uint32_t i = 0; i < solution->groups.count; i++) {
        const uint32_t *group = solution->groups.items[i];
        uint64_t size = group_size(shader, group, TW_NONE);
        for (uint64_t number = 0; number < size; number++) {
            uint32_t *row = tw_copy(arena, group, shader->keywords.count * sizeof *row);
            uint64_t digits = number;
            for (uint32_t k = 0; k < shader->keywords.count; k++) {
                if (row[k] != TW_NONE)
                    continue;
                row[k] = (uint32_t)(digits % shader->keywords.items[k].values.count);
                digits /= shader->keywords.items[k].values.count;
            }
            *TW_PUSH(arena, &rows) = row;
        }
    }
    return rows;
}
