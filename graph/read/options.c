// Reads what is the same in every frame: options, rules, facts about the platform, and scales.
#include "graph/read/options.h"

#include "graph/read/keys.h"
#include "graph/read/limits.h"
#include "graph/read/messages.h"
#include "graph/read/rules.h"
#include "graph/read/size.h"
#include "support/any_case.h"

#include <string.h>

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

static void declare_option(tw_description_files *sources, tw_node_entry entry) {
    const tw_reader *reader = &sources->reader;
    tw_description *description = sources->description;
    const char *name = entry.key->text;
    uint32_t index = 0;
    while (index < description->options.count &&
           tw_compare_any_case(description->options.items[index].name, name) != 0)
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
    if (tw_expression_reserves(name) || !tw_compare_any_case(name, "platform"))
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

static void declare_options(tw_description_files *sources, const tw_node *section) {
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
static void declare_facts(tw_description_files *sources) {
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
static void set_option_values(tw_description_files *sources, const tw_node *options) {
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
static void require_values(tw_description_files *sources) {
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

static void apply_globals(tw_description_files *sources, const tw_node *section,
                          const tw_node **scales) {
    set_option_values(sources, tw_node_get(section, "options"));
    if (!*scales || (*scales)->entries.count <= TW_MAX_SCALES) // more are an error already
        *scales =
            tw_node_merge(sources->reader.arena, *scales, tw_node_get(section, "scales"), false);
    sources->common.pass_set = tw_read_integer(&sources->reader, tw_node_get(section, "pass_set"),
                                               0, 31, sources->common.pass_set);
}

static bool overrides_globals(tw_description_files *sources, tw_node_entry override) {
    const tw_node_entry *global = NULL;
    for (const char *const *key = TW_KEYS("options", "rules", "scales", "pass_set");
         *key && !global; key++)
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
                       : tw_node_is_word(global->key, "rules") ? "write the rule as `A implies B`"
                                                               : NULL,
                       TW_MESSAGE_NOT_BY_OPTION, global->key->text);
    return truth == TW_TRUE;
}

void tw_read_globals(tw_description_files *sources) {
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
    TW_LIST(const tw_node *) sections = {0};
    for (uint32_t i = 0; i < sources->roots.count; i++) {
        apply_globals(sources, roots[i], &scales);
        *TW_PUSH(sources->reader.arena, &sections) = roots[i];
        for (uint32_t j = 0; j < count_overrides(roots[i]); j++) {
            if (!overrides_globals(sources, override_at(roots[i], j)))
                continue;
            apply_globals(sources, override_at(roots[i], j).value, &scales);
            *TW_PUSH(sources->reader.arena, &sections) = override_at(roots[i], j).value;
        }
    }
    tw_start_diagrams(sources);
    for (uint32_t i = 0; i < sections.count; i++)
        tw_read_option_rules(sources, tw_node_get(sections.items[i], "rules"));
    tw_read_scales(&sources->reader, scales, &sources->common);
}
