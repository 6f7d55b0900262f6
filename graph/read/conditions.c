// Evaluates conditions and rules over the options and the platform, and records what it asked.
#include "graph/read/conditions.h"

#include "graph/read/limits.h"
#include "graph/read/rules.h"

#include <string.h>

// Parsing and deciding take time for each term, and a test for each value of its variable.
static size_t cost_of(const tw_expression *expression, const tw_variable *variables) {
    if (!expression)
        return 0;
    return expression->op == TW_TEST
               ? 1 + variables[expression->variable].values.count / 4
               : cost_of(expression->left, variables) + cost_of(expression->right, variables);
}

static bool ask(tw_frame_builder *builder, const tw_name_scope *scope, tw_location at,
                tw_diagram condition, bool switches) {
    bool holds =
        tw_diagram_at(builder->sources->description->diagrams, condition, builder->frame->values);
    if (!(condition & TW_BRANCH))
        return holds;
    const tw_influence answer = {NULL, condition, holds, switches};
    tw_heed(builder, tw_copy(&builder->scratch, &answer, sizeof answer));
    *TW_PUSH(&builder->scratch, &builder->questions) =
        (tw_question){condition, at, scope->influence, builder->influence};
    return holds;
}

// In a condition, a parameter is a variable with one value. It hides anything else of its name.
static tw_variable parameter_variable(tw_arena *arena, const tw_parameter *parameter) {
    const tw_node *value = parameter->value;
    tw_variable variable = {.name = parameter->name, .open = true};
    *TW_PUSH(arena, &variable.values) = value->kind == TW_NODE_SCALAR ? value->text
                                        : value->entries.count        ? "true"
                                                                      : "none";
    return variable;
}

static bool holds(tw_frame_builder *builder, const tw_node *condition, bool switches) {
    if (!condition)
        return true;
    if (condition->kind != TW_NODE_SCALAR) {
        tw_report_expected(&builder->reader, condition, "an expression");
        return false;
    }
    const tw_name_scope *scope = condition->scope;
    const tw_description_files *sources = builder->sources;
    uint32_t count = sources->variables.count;
    uint32_t capacity = count;
    for (const tw_parameter *p = scope->parameters; p && capacity < count + TW_MAX_VALUES;
         p = p->next)
        capacity++;
    tw_variable *variables = TW_NEW(&builder->scratch, tw_variable, capacity);
    memcpy(variables, sources->variables.items, count * sizeof *variables);
    for (const tw_parameter *p = scope->parameters; p; p = p->next) {
        if (!strstr(condition->text, p->name) || count == capacity)
            continue;
        for (uint32_t i = 0; i < sources->variables.count; i++)
            if (!strcmp(variables[i].name, p->name))
                variables[i].name = "";
        variables[count++] = parameter_variable(&builder->scratch, p);
        tw_heed(builder, p->influence);
    }
    uint32_t *choices = TW_NEW(&builder->scratch, uint32_t, count);
    memcpy(choices, scope->choices, sources->variables.count * sizeof *choices);
    if (!tw_spend(builder, condition->at, count + strlen(condition->text)))
        return false;
    const tw_expression *expression =
        tw_expression_parse(&builder->scratch, builder->reader.diagnostics, condition->at,
                            condition->text, variables, count);
    const tw_influence *around = builder->influence ? builder->influence : scope->influence;
    return expression && tw_spend(builder, condition->at, cost_of(expression, variables)) &&
           ask(builder, scope, condition->at,
               tw_diagram_of(sources->description->diagrams, expression, choices,
                             around ? around->condition : TW_ALWAYS),
               switches);
}

bool tw_holds(tw_frame_builder *builder, const tw_node *condition) {
    return holds(builder, condition, false);
}

bool tw_is_on(tw_frame_builder *builder, const tw_node *when) {
    return holds(builder, when, true);
}

const char *tw_option_value(tw_frame_builder *builder, const tw_name_scope *scope,
                            uint32_t option) {
    const tw_description *description = builder->sources->description;
    const tw_option *asked = &description->options.items[option];
    uint32_t value = 0;
    if (scope->choices[option] != TW_NONE)
        return asked->values.items[scope->choices[option]];
    for (; value + 1 < asked->values.count; value++) {
        bool accepts[TW_MAX_VALUES] = {0};
        accepts[value] = true;
        if (!tw_spend(builder, (tw_location){0}, 4 + value / 4) ||
            ask(builder, scope, asked->at, tw_test_variable(description->diagrams, option, accepts),
                false))
            break;
    }
    return asked->values.items[value];
}

typedef struct rule_reader {
    tw_frame_builder *builder;
    const tw_name_scope *scope;
    uint32_t keyword_count;
    tw_strings settings; // of the options that it names, as "ssao=true"
} rule_reader;

// The index of the value that an option or a fact about the platform has in this frame.
static uint32_t settled_choice(rule_reader *r, uint32_t variable) {
    const tw_description *description = r->builder->sources->description;
    if (variable >= description->options.count)
        return r->scope->choices[variable];
    const tw_option *option = &description->options.items[variable];
    const char *value = tw_option_value(r->builder, r->scope, variable);
    const char *setting = tw_format(&r->builder->scratch, "%s=%s", option->name, value);
    if (tw_strings_find(r->settings, setting) == TW_NONE)
        *TW_PUSH(&r->builder->scratch, &r->settings) = setting;
    return tw_strings_find(option->values, value);
}

// A copy that tests only keywords.
static const tw_expression *settle(rule_reader *r, const tw_expression *expression) {
    if (!expression)
        return NULL;
    tw_expression copy = *expression;
    if (copy.op == TW_TEST && copy.variable >= r->keyword_count)
        copy = (tw_expression){TW_CONSTANT,
                               copy.accepts[settled_choice(r, copy.variable - r->keyword_count)]};
    copy.left = settle(r, copy.left);
    copy.right = settle(r, copy.right);
    return tw_copy(r->builder->reader.arena, &copy, sizeof copy);
}

tw_rule tw_read_rule(tw_frame_builder *builder, const tw_node *node, const tw_variable *keywords,
                     uint32_t keyword_count) {
    tw_arena *arena = builder->reader.arena;
    tw_rule rule = {node->text, node->at};
    uint32_t count = keyword_count + builder->sources->variables.count;
    if (!tw_spend(builder, node->at, count + strlen(node->text)))
        return rule;
    tw_variable *variables = TW_NEW(&builder->scratch, tw_variable, count);
    for (uint32_t i = 0; i < count; i++)
        variables[i] =
            i < keyword_count ? keywords[i] : builder->sources->variables.items[i - keyword_count];
    const tw_expression *parsed = tw_expression_parse(arena, builder->reader.diagnostics, node->at,
                                                      node->text, variables, count);
    tw_spend(builder, node->at, cost_of(parsed, variables));
    rule_reader r = {builder, node->scope, keyword_count};
    rule.expression = settle(&r, parsed);
    if (r.settings.count) // rules with the same text must mean the same
        rule.text = tw_format(arena, "%s, with %s", node->text, tw_strings_join(arena, r.settings));
    return rule;
}
