#include "graph/read/rules.h"

#include "graph/read/limits.h"
#include "graph/read/messages.h"
#include "graph/settings.h"

void tw_start_diagrams(tw_description_files *sources) {
    tw_arena *arena = sources->reader.arena;
    tw_description *description = sources->description;
    uint32_t *counts = TW_NEW(arena, uint32_t, description->options.count);
    for (uint32_t i = 0; i < description->options.count; i++)
        counts[i] = description->options.items[i].values.count;
    description->diagrams = TW_NEW(arena, tw_diagrams, 1);
    *description->diagrams =
        (tw_diagrams){arena, counts, description->options.count, TW_MAX_DIAGRAM_STEPS};
}

// The first and the last option that an expression tests, or TW_NONE.
typedef struct ends {
    uint32_t first, last;
} ends;

// Operands come before their operator, so that the closest ties count most.
static ends relate_options(tw_diagrams *all, const tw_expression *expression,
                           const uint32_t *choices) {
    if (expression->op == TW_TEST && choices[expression->variable] == TW_NONE)
        return (ends){expression->variable, expression->variable};
    if (expression->op == TW_TEST || expression->op == TW_CONSTANT)
        return (ends){TW_NONE, TW_NONE};
    const ends left = relate_options(all, expression->left, choices);
    if (expression->op == TW_NOT)
        return left;
    const ends right = relate_options(all, expression->right, choices);
    if (left.last == TW_NONE || right.first == TW_NONE)
        return left.last == TW_NONE ? right : left;
    tw_relate_variables(all, left.last, right.first);
    return (ends){left.first, right.last};
}

static tw_diagram build(tw_diagrams *all, const tw_expression *expression,
                        const uint32_t *choices) {
    if (expression->op == TW_CONSTANT)
        return expression->constant;
    if (expression->op == TW_TEST)
        return choices[expression->variable] == TW_NONE
                   ? tw_test_variable(all, expression->variable, expression->accepts)
                   : expression->accepts[choices[expression->variable]];
    tw_diagram left = build(all, expression->left, choices);
    if (expression->op == TW_NOT)
        return tw_without(all, TW_ALWAYS, left);
    tw_diagram right = build(all, expression->right, choices);
    return (expression->op == TW_AND ? tw_both : tw_either)(all, left, right);
}

tw_diagram tw_diagram_of(tw_diagrams *all, const tw_expression *expression, const uint32_t *choices,
                         tw_diagram within) {
    const uint32_t first = relate_options(all, expression, choices).first;
    if (first != TW_NONE && within & TW_BRANCH)
        tw_relate_variables(all, tw_branch_of(all, within)->variable, first);
    return build(all, expression, choices);
}

// Constraints that share no option stay apart, since their diagram together could be huge.
static void constrain(tw_description_files *sources, tw_diagram holds) {
    tw_description *description = sources->description;
    tw_diagram_list *constraints = &description->constraints;
    uint32_t kept = 0;
    tw_diagram joined = holds;
    for (uint32_t i = 0; i < constraints->count; i++) {
        tw_diagram constraint = constraints->items[i];
        if (tw_share_variables(description->diagrams, holds, constraint))
            joined = tw_both(description->diagrams, joined, constraint);
        else
            constraints->items[kept++] = constraint;
    }
    constraints->count = kept;
    tw_add_condition(sources->reader.arena, constraints, joined);
}

void tw_read_option_rules(tw_description_files *sources, const tw_node *list) {
    const tw_reader *reader = &sources->reader;
    tw_description *description = sources->description;
    const tw_setting defaults = {0};
    for (uint32_t i = 0; i < tw_node_count(list) && description->diagrams->fuel; i++) {
        const tw_node *node = tw_node_item(list, i);
        if (description->rules.count == TW_MAX_RULES) {
            tw_report(reader->diagnostics, node->at, TW_MESSAGE_OVER_LIMIT, TW_MAX_RULES, "rules");
            return;
        }
        if (node->kind != TW_NODE_SCALAR) {
            tw_report_expected(reader, node, "an expression");
            continue;
        }
        const tw_expression *expression =
            tw_expression_parse(reader->arena, reader->diagnostics, node->at, node->text,
                                sources->variables.items, sources->variables.count);
        tw_diagram holds = expression ? tw_diagram_of(description->diagrams, expression,
                                                      sources->choices, TW_ALWAYS)
                                      : TW_ALWAYS;
        if (!tw_diagram_at(description->diagrams, holds, defaults.values) &&
            description->diagrams->fuel) {
            tw_report_hint(reader->diagnostics, node->at, "give an option another `default`",
                           TW_MESSAGE_DEFAULTS_BREAK_RULE, description->platform->name, node->text);
            continue;
        }
        *TW_PUSH(reader->arena, &description->rules) = (tw_option_rule){node->text, holds};
        constrain(sources, holds);
    }
}
