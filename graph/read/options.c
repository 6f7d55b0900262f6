// Options, facts about the platform, and conditions over both.
#include "graph/keys.h"
#include "graph/messages.h"
#include "graph/read/reader.h"

#include <string.h>
#include <strings.h>

uint32_t tw_find_option(const tw_description *description, const char *name) {
    for (uint32_t i = 0; i < description->options.count; i++)
        if (!strcmp(description->options.items[i].name, name))
            return i;
    return TW_NONE;
}

uint32_t tw_find_option_value(const tw_option *option, const char *value) {
    for (uint32_t i = 0; i < option->values.count; i++)
        if (!strcasecmp(option->values.items[i], value))
            return i;
    double wanted = 0, number = 0;
    for (uint32_t i = 0; i < option->values.count; i++)
        if (tw_parse_numeric(value, &wanted) &&
            tw_parse_numeric(option->values.items[i], &number) && wanted == number)
            return i;
    return TW_NONE;
}

static tw_strings read_option_values(const tw_reader *reader, const tw_node *list) {
    tw_option option = {0};
    // Values are mostly whole, so only [0,5, 1] is taken for a decimal comma, and not [1,2, 4].
    bool commas_right = !tw_node_count(list) || !tw_node_is_word(tw_node_item(list, 0), "0") ||
                        tw_check_commas(reader, list);
    if (!tw_node_count(list) || tw_node_is_word(list, "flag"))
        tw_report_expected(reader, list, "an option's values, as in [true, false]");
    if (tw_node_count(list) > TW_MAX_VALUES)
        tw_report(reader->diagnostics, list->at, TW_MESSAGE_OVER_LIMIT, TW_MAX_VALUES, "values");
    for (uint32_t i = 0; commas_right && i < tw_node_count(list) && i < TW_MAX_VALUES; i++) {
        const tw_node *item = tw_node_item(list, i);
        double number = 0;
        if (!tw_parse_number(item->text, &number) && !tw_check_name(reader, item, "a value"))
            continue;
        const char *value = tw_node_is_word(item, "true")    ? "true"
                            : tw_node_is_word(item, "false") ? "false"
                                                             : item->text;
        if (tw_find_option_value(&option, value) != TW_NONE)
            tw_report(reader->diagnostics, item->at, TW_MESSAGE_DUPLICATE_VALUE, value);
        else
            *TW_PUSH(reader->arena, &option.values) = value;
    }
    if (!option.values.count)
        *TW_PUSH(reader->arena, &option.values) = "false";
    return option.values;
}

static void add_once(tw_arena *arena, tw_strings *list, tw_strings more) {
    for (uint32_t i = 0; i < more.count && list->count < TW_MAX_VALUES; i++)
        if (tw_strings_find(*list, more.items[i]) == TW_NONE)
            *TW_PUSH(arena, list) = more.items[i];
}

// A map's values are in order. That order holds for as long as it takes in all that any file or
// override gives the option.
static void declare_values(tw_arena *arena, tw_variable *variable, tw_strings values,
                           bool ordered) {
    uint32_t known = variable->declared.count;
    add_once(arena, &variable->declared, values);
    variable->ordered &= variable->declared.count == known;
    if (!ordered || variable->ordered || variable->declared.count != values.count)
        return;
    memcpy(variable->declared.items, values.items, values.count * sizeof *values.items);
    variable->ordered = true;
}

static void declare_option(tw_sources *sources, tw_node_entry entry) {
    const tw_reader *reader = &sources->reader;
    tw_description *description = sources->description;
    const char *name = entry.key->text;
    uint32_t index = 0;
    while (index < description->options.count &&
           strcasecmp(description->options.items[index].name, name) != 0)
        index++;
    if (index == TW_MAX_OPTIONS) {
        tw_report(reader->diagnostics, entry.key->at, TW_MESSAGE_OVER_LIMIT, TW_MAX_OPTIONS,
                  "options");
        return;
    }
    bool is_new = index == description->options.count;
    if (!is_new && strcmp(description->options.items[index].name, name) != 0)
        tw_report(reader->diagnostics, entry.key->at, TW_MESSAGE_CASE_CLASH,
                  description->options.items[index].name, name);
    bool is_map = entry.value->kind == TW_NODE_MAP;
    const tw_node *list = is_map ? tw_node_get(entry.value, "values") : entry.value;
    if (is_map)
        tw_check_keys(reader, entry.value, tw_option_keys, "an option");
    if ((!is_new && entry.value->kind == TW_NODE_NULL) ||
        !tw_check_name(reader, entry.key, "an option"))
        return;
    if (tw_expression_reserves(name) || !strcasecmp(name, "platform"))
        tw_report(reader->diagnostics, entry.key->at, TW_MESSAGE_BAD_NAME, name, "an option",
                  "a word that has no meaning in expressions");
    // A map may give the default alone, where another file or section has the values.
    tw_strings values = list ? read_option_values(reader, list) : (tw_strings){0};
    if (is_new) {
        *TW_PUSH(reader->arena, &sources->reader.variables) = name;
        *TW_PUSH(reader->arena, &description->options) = (tw_option){name, entry.key->at, values};
        *TW_PUSH(reader->arena, &sources->variables) = (tw_variable){name, values};
    }
    if (list)
        declare_values(reader->arena, &sources->variables.items[index], values, is_map);
}

static void declare_options(tw_sources *sources, const tw_node *section) {
    const tw_node *options = tw_node_get(section, "options");
    for (uint32_t i = 0, count = tw_read_map(&sources->reader, options); i < count; i++)
        declare_option(sources, options->entries.items[i]);
}

static uint32_t count_overrides(const tw_node *root) {
    const tw_node *overrides = tw_node_get(root, "overrides");
    return tw_node_is(overrides, TW_NODE_MAP) ? overrides->entries.count : 0;
}

static tw_node_entry override_at(const tw_node *root, uint32_t index) {
    return tw_node_get(root, "overrides")->entries.items[index];
}

// Every built-in platform's name and tags can be tested, so one description serves them all.
static void declare_facts(tw_sources *sources) {
    static const char *truths[] = {"false", "true"};
    static const char *built_in_tags[] = {"tiler", "mobile"};
    tw_arena *arena = sources->reader.arena;
    const tw_platform *platform = sources->description->platform;
    tw_strings built_in = tw_platform_names(arena), own = {0}, names = {0}, facts = {0};
    *TW_PUSH(arena, &own) = platform->name;
    add_once(arena, &names, own);
    add_once(arena, &names, built_in);
    add_once(arena, &own, platform->tags);
    add_once(arena, &facts, own);
    for (uint32_t i = 0; i < sources->roots.count; i++)
        add_once(arena, &names,
                 tw_read_texts(&sources->reader, tw_node_get(sources->roots.items[i], "tags")));
    add_once(arena, &facts, names);
    add_once(arena, &facts, (tw_strings){built_in_tags, TW_COUNT(built_in_tags)});

    uint32_t first = sources->variables.count;
    sources->choices = TW_NEW(arena, uint32_t, first + 1 + facts.count);
    memset(sources->choices, 0xFF, first * sizeof(uint32_t));
    *TW_PUSH(arena, &sources->variables) = (tw_variable){"platform", names, .any_case = true};
    for (uint32_t i = 0; i < facts.count; i++) {
        sources->choices[sources->variables.count] = i < own.count;
        *TW_PUSH(arena, &sources->variables) =
            (tw_variable){facts.items[i], {truths, 2, 2}, .any_case = true};
    }
}

static void choose_default(const tw_reader *reader, const tw_node *node, tw_option *option) {
    const char *value = tw_read_text(reader, node, NULL);
    uint32_t index = value ? tw_find_option_value(option, value) : 0;
    if (index == TW_NONE)
        tw_report(reader->diagnostics, node->at, TW_MESSAGE_BAD_SETTING, value, option->name,
                  tw_strings_join(reader->arena, option->values));
    else
        option->values = tw_with_default_first(reader->arena, option->values, index);
}

// The last word on an option stands: an override's, or that of the file that uses a feature.
static void set_option_values(tw_sources *sources, const tw_node *options) {
    for (uint32_t i = 0; tw_node_is(options, TW_NODE_MAP) && i < options->entries.count; i++) {
        const tw_node *node = options->entries.items[i].value;
        uint32_t index = tw_find_option(sources->description, options->entries.items[i].key->text);
        if (index == TW_NONE)
            continue;
        tw_option *option = &sources->description->options.items[index];
        const tw_node *list = node->kind == TW_NODE_MAP ? tw_node_get(node, "values") : node;
        if (node->kind == TW_NODE_NULL)
            option->values.count = 1;
        else if (list)
            option->values = read_option_values(&sources->reader, list);
        choose_default(&sources->reader, tw_node_get(node, "default"), option);
        sources->variables.items[index].values = option->values;
    }
}

// For options that were only ever given a default.
static void require_values(tw_sources *sources) {
    for (uint32_t i = 0; i < sources->description->options.count; i++) {
        tw_option *option = &sources->description->options.items[i];
        tw_variable *variable = &sources->variables.items[i];
        if (!variable->declared.count) {
            tw_report(sources->reader.diagnostics, option->at, TW_MESSAGE_MISSING_KEY, "an option",
                      "values");
            *TW_PUSH(sources->reader.arena, &variable->declared) = "false";
        }
        if (!option->values.count)
            option->values = variable->values = variable->declared;
    }
}

static void apply_globals(tw_sources *sources, const tw_node *section, const tw_node **scales) {
    set_option_values(sources, tw_node_get(section, "options"));
    if (!*scales || (*scales)->entries.count <= TW_MAX_SCALES) // more are an error already
        *scales =
            tw_node_merge(sources->reader.arena, *scales, tw_node_get(section, "scales"), false);
    sources->common.pass_set = tw_read_integer(&sources->reader, tw_node_get(section, "pass_set"),
                                               0, 31, sources->common.pass_set);
}

static bool overrides_globals(tw_sources *sources, tw_node_entry override) {
    const tw_node_entry *global = NULL;
    for (const char *const *key = TW_KEYS("options", "scales", "pass_set"); *key && !global; key++)
        global = tw_node_find(override.value, *key);
    if (!global)
        return false;
    const tw_expression *condition =
        tw_expression_parse(sources->reader.arena, sources->reader.diagnostics, override.key->at,
                            override.key->text, sources->variables.items, sources->variables.count);
    tw_truth truth = condition ? tw_expression_evaluate(condition, sources->choices) : TW_FALSE;
    if (truth == TW_UNKNOWN)
        tw_report_hint(sources->reader.diagnostics, global->key->at,
                       tw_node_is_word(global->key, "scales")
                           ? "override an image's size instead, as in size: scene * 0.5"
                           : NULL,
                       TW_MESSAGE_NOT_BY_OPTION, global->key->text);
    return truth == TW_TRUE;
}

void tw_read_globals(tw_sources *sources) {
    const tw_node *const *roots = sources->roots.items;
    // The main file's options come first.
    for (uint32_t i = sources->roots.count; i-- > 0;) {
        declare_options(sources, roots[i]);
        for (uint32_t j = 0; j < count_overrides(roots[i]); j++)
            declare_options(sources, override_at(roots[i], j).value);
    }
    require_values(sources);
    declare_facts(sources);
    const tw_node *scales = NULL;
    sources->common = (tw_frame){.at = roots[sources->roots.count - 1]->at, .pass_set = 3};
    for (uint32_t i = 0; i < sources->roots.count; i++) {
        apply_globals(sources, roots[i], &scales);
        for (uint32_t j = 0; j < count_overrides(roots[i]); j++)
            if (overrides_globals(sources, override_at(roots[i], j)))
                apply_globals(sources, override_at(roots[i], j).value, &scales);
    }
    tw_read_scales(&sources->reader, scales, &sources->common);
}

bool tw_decide(const tw_decision *decision, const uint32_t *setting, uint32_t option_count) {
    uint32_t choices[TW_MAX_OPTIONS + 1 + 2 * TW_MAX_VALUES];
    memcpy(choices, decision->choices, decision->choice_count * sizeof *choices);
    for (uint32_t i = 0; i < option_count; i++)
        if (choices[i] == TW_NONE)
            choices[i] = setting[i];
    return tw_expression_evaluate(decision->expression, choices) == TW_TRUE;
}

// Parsing and deciding take time for each term, and a test for each value of its variable.
static size_t cost_of(const tw_expression *expression, const tw_variable *variables) {
    if (!expression)
        return 0;
    return expression->op == TW_TEST
               ? 1 + variables[expression->variable].values.count / 4
               : cost_of(expression->left, variables) + cost_of(expression->right, variables);
}

static bool ask(tw_builder *builder, tw_decision decision) {
    tw_truth truth = tw_expression_evaluate(decision.expression, decision.choices);
    if (truth != TW_UNKNOWN)
        return truth == TW_TRUE;
    decision.holds =
        tw_decide(&decision, builder->setting, builder->sources->description->options.count);
    *TW_PUSH(&builder->scratch, &builder->decisions) = decision;
    return decision.holds;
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

bool tw_holds(tw_builder *builder, const tw_node *condition) {
    if (!condition)
        return true;
    if (condition->kind != TW_NODE_SCALAR) {
        tw_report_expected(&builder->reader, condition, "an expression");
        return false;
    }
    const tw_scope *scope = condition->scope;
    const tw_sources *sources = builder->sources;
    uint32_t count = sources->variables.count;
    uint32_t room = count;
    for (const tw_parameter *p = scope->parameters; p && room < count + TW_MAX_VALUES; p = p->next)
        room++;
    tw_variable *variables = TW_NEW(&builder->scratch, tw_variable, room);
    memcpy(variables, sources->variables.items, count * sizeof *variables);
    for (const tw_parameter *p = scope->parameters; p; p = p->next) {
        if (!strstr(condition->text, p->name) || count == room)
            continue;
        for (uint32_t i = 0; i < sources->variables.count; i++)
            if (!strcmp(variables[i].name, p->name))
                variables[i].name = "";
        variables[count++] = parameter_variable(&builder->scratch, p);
    }
    uint32_t *choices = TW_NEW(builder->reader.arena, uint32_t, count);
    memcpy(choices, scope->choices, sources->variables.count * sizeof *choices);
    if (!tw_spend(builder, condition->at, count + strlen(condition->text)))
        return false;
    const tw_expression *expression =
        tw_expression_parse(builder->reader.arena, builder->reader.diagnostics, condition->at,
                            condition->text, variables, count);
    size_t cost = cost_of(expression, variables);
    return expression && tw_spend(builder, condition->at, cost) &&
           ask(builder, (tw_decision){expression, choices, count, .cost = cost});
}

const char *tw_option_value(tw_builder *builder, const tw_scope *scope, uint32_t option) {
    const tw_variable *variable = &builder->sources->variables.items[option];
    tw_arena *arena = builder->reader.arena;
    uint32_t value = 0;
    for (; value + 1 < variable->values.count; value++) {
        bool *accepts = TW_NEW(arena, bool, variable->values.count);
        accepts[value] = true;
        tw_expression test = {.op = TW_TEST, .variable = option, .accepts = accepts};
        tw_decision decision = {tw_copy(arena, &test, sizeof test), scope->choices,
                                builder->sources->variables.count, .cost = 1};
        if (!tw_spend(builder, (tw_location){0}, 4) || ask(builder, decision))
            break;
    }
    return variable->values.items[value];
}

typedef struct rule_reader {
    tw_builder *builder;
    const tw_scope *scope;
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

tw_rule tw_read_rule(tw_builder *builder, const tw_node *node, const tw_variable *keywords,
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
