#include "graph/read/defaults.h"

#include "graph/read/limits.h"
#include "graph/read/parameters.h"

#include <string.h>

static uint32_t entry_count(const tw_node *map) {
    return tw_node_is(map, TW_NODE_MAP) ? map->entries.count : 0;
}

static bool has_reference(const tw_node *node) {
    bool found = node && strchr(node->text, '$');
    for (uint32_t i = 0; node && !found && i < node->entries.count; i++)
        found = has_reference(node->entries.items[i].key) ||
                has_reference(node->entries.items[i].value);
    return found;
}

// Gives whether any of them has a formula.
static bool set_parameters(tw_frame_builder *builder, const tw_defaults *defaults,
                           const tw_node *parameters) {
    const tw_influence *influence = builder->influence;
    bool has_formulas = false;
    for (uint32_t i = 0, count = tw_read_map(&builder->reader, parameters); i < count; i++) {
        tw_node_entry entry = parameters->entries.items[i];
        const tw_node_entry *given = tw_node_find(defaults->with, entry.key->text);
        if (!tw_check_identifier(&builder->reader, entry.key, "a parameter") ||
            !tw_spend(builder, entry.key->at, i))
            continue;
        builder->influence = influence;
        tw_parameter parameter = {entry.key->text,
                                  given ? given->value
                                        : tw_expand(builder, defaults->scope, entry.value)};
        // Expanding it has paid for walking it.
        if (!given && !builder->stopped && parameters == defaults->parameters &&
            has_reference(entry.value))
            parameter.formula = entry.value;
        has_formulas |= parameter.formula != NULL;
        tw_add_parameter(builder, defaults->scope, parameter);
    }
    return has_formulas;
}

// An override that doesn't hold still bears on the parameters that it would set.
static void spare_parameters(tw_frame_builder *builder, tw_name_scope *scope,
                             const tw_node *parameters) {
    const tw_influence *influence = builder->influence;
    for (uint32_t i = 0; i < entry_count(parameters) && tw_spend(builder, parameters->at, i); i++) {
        const tw_parameter *old = tw_find_parameter(scope, parameters->entries.items[i].key->text);
        if (!old)
            continue;
        builder->influence = tw_unite(&builder->scratch, old->influence, influence);
        tw_add_parameter(builder, scope, *old);
    }
}

static void add_again(tw_frame_builder *builder, tw_name_scope *scope, tw_parameter parameter) {
    builder->influence = parameter.influence;
    if (parameter.formula)
        parameter.value = tw_expand(builder, scope, parameter.formula);
    tw_add_parameter(builder, scope, parameter);
}

// The list is made anew in the order written, so that a formula again sees only what is before it.
static void follow(tw_frame_builder *builder, const tw_defaults *defaults) {
    tw_name_scope *scope = defaults->scope;
    const tw_name_scope old = *scope;
    const tw_node *written = defaults->parameters;
    uint32_t count = 0;
    for (const tw_parameter *each = old.parameters; each; each = each->next)
        count++;
    scope->parameters = defaults->outer;
    for (uint32_t i = 0; i < entry_count(written) && tw_spend(builder, written->at, count); i++) {
        const tw_parameter *latest = tw_find_parameter(&old, written->entries.items[i].key->text);
        if (latest)
            add_again(builder, scope, *latest);
    }
    // Those that only overrides declare.
    for (const tw_parameter *each = old.parameters;
         each && each != defaults->outer && tw_spend(builder, written->at, count);
         each = each->next)
        if (!tw_node_find(written, each->name) && tw_find_parameter(&old, each->name) == each)
            add_again(builder, scope, *each);
}

tw_defaults tw_set_defaults(tw_frame_builder *builder, tw_name_scope *scope,
                            const tw_node *parameters, const tw_node *with) {
    tw_defaults defaults = {scope, parameters, with, scope->parameters};
    defaults.has_formulas = set_parameters(builder, &defaults, parameters);
    return defaults;
}

void tw_override_defaults(tw_frame_builder *builder, const tw_defaults *defaults,
                          const tw_node *parameters, bool holds) {
    if (holds)
        set_parameters(builder, defaults, parameters);
    else
        spare_parameters(builder, defaults->scope, parameters);
    if (defaults->has_formulas && entry_count(parameters))
        follow(builder, defaults);
}
