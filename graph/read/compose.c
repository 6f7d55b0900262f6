// Flattens a description into tables of declarations. Every file declares its own first. Then
// overrides and `extend` are applied, a used file's before its user's, so any of them can name any
// entry.
#include "graph/read/compose.h"

#include "graph/read/conditions.h"
#include "graph/read/declarations.h"
#include "graph/read/defaults.h"
#include "graph/read/gates.h"
#include "graph/read/limits.h"
#include "graph/read/messages.h"
#include "graph/read/parameters.h"
#include "graph/read/repeat.h"
#include "graph/read/sources.h"
#include "support/suggest.h"

#include <string.h>

#define USE_COST 32 // in values

// The body of a file, one of its overrides that holds, or a list in one of those.
typedef struct section {
    const tw_name_scope *scope;
    const tw_node *node;
    const char *override;          // NULL for the body
    const tw_influence *influence; // on whether it applies
    const tw_position *place;      // that its items lie within
} section;
typedef TW_LIST(section) sections;

// What a file's passes come from, in the order that they are declared.
enum { FROM_USES, FROM_PASSES, FROM_OVERRIDES };

typedef struct composer {
    tw_frame_builder *builder;
    sections pending;    // whose patches are still to be applied
    tw_name_scopes used; // each use of a file
} composer;

static void compose_file(composer *c, tw_name_scope *scope, const tw_node *root,
                         const tw_node *with);

static bool is_map(const tw_node *node) {
    return tw_node_is(node, TW_NODE_MAP);
}

static uint32_t map_count(const tw_node *node) {
    return is_map(node) ? node->entries.count : 0;
}

// Starts the work on one turn of an item of a list, or of an entry of a map.
static void start_item(tw_frame_builder *builder, const section *from, const tw_name_scope *turn,
                       uint32_t item, uint32_t turn_number) {
    tw_arena *arena = &builder->scratch;
    builder->influence = tw_unite(arena, from->influence, turn->influence);
    builder->place =
        tw_position_within(arena, tw_position_within(arena, from->place, item), turn_number);
    builder->moves = tw_unite_moves(arena, NULL, builder->influence);
}

static tw_name_scopes repeat_item(tw_frame_builder *builder, const section *from,
                                  const tw_node *item) {
    builder->influence = from->influence;
    return tw_repeat(builder, from->scope, item);
}

// ---- Using a file

static void fix_option(tw_frame_builder *builder, tw_name_scope *scope, uint32_t index,
                       const tw_node *value) {
    const tw_description_files *sources = builder->sources;
    const tw_option *option = &sources->description->options.items[index];
    tw_option declared = {.values = sources->variables.items[index].declared};
    uint32_t *choices =
        tw_copy(builder->reader.arena, scope->choices, sources->variables.count * sizeof *choices);
    scope->choices = choices;
    choices[index] = tw_find_option_value(option, value->text);
    // A value that this platform takes away gives way to the platform's default.
    if (choices[index] == TW_NONE && tw_find_option_value(&declared, value->text) == TW_NONE)
        tw_report(builder->reader.diagnostics, value->at, TW_MESSAGE_BAD_SETTING, value->text,
                  option->name, tw_strings_join(&builder->scratch, declared.values));
    choices[index] = choices[index] == TW_NONE ? 0 : choices[index];
}

static const tw_node *input_name(const tw_node *inputs, uint32_t index) {
    return is_map(inputs) ? inputs->entries.items[index].key : tw_node_item(inputs, index);
}

static uint32_t input_count(const tw_node *inputs) {
    return is_map(inputs) ? inputs->entries.count : tw_node_count(inputs);
}

// An input is bound by `with`, or else to its default, or else to the user's resource of its name.
static void bind_inputs(tw_frame_builder *builder, tw_name_scope *scope, const tw_node *inputs,
                        const tw_node *with) {
    for (uint32_t i = 0; i < input_count(inputs) && scope->parent; i++) {
        const tw_node *name = input_name(inputs, i);
        const tw_node_entry *given = tw_node_find(with, name->text);
        if (!tw_check_name(&builder->reader, name, "an input") || !tw_spend(builder, name->at, i))
            continue;
        tw_node implied = *(is_map(inputs) ? inputs->entries.items[i].value : name);
        implied.scope = scope->parent;
        implied.at = scope->inclusion->at;
        const tw_node *value =
            given ? given->value : tw_copy(&builder->scratch, &implied, sizeof implied);
        tw_add_parameter(builder, scope, (tw_parameter){name->text, value, true});
    }
}

static void report_argument(tw_frame_builder *builder, const tw_name_scope *scope,
                            const tw_node *root, const tw_node *key) {
    const tw_description *description = builder->sources->description;
    const tw_node *resources = tw_node_get(root, "resources");
    tw_suggestion nearest = {key->text};
    for (const tw_parameter *parameter = scope->parameters; parameter; parameter = parameter->next)
        tw_suggest(&nearest, parameter->name);
    for (uint32_t i = 0; i < map_count(resources); i++)
        tw_suggest(&nearest, resources->entries.items[i].key->text);
    for (uint32_t i = 0; i < description->options.count; i++)
        tw_suggest(&nearest, description->options.items[i].name);
    tw_report_hint(builder->reader.diagnostics, key->at,
                   tw_suggestion_hint(&builder->scratch, &nearest), TW_MESSAGE_UNKNOWN_ARGUMENT,
                   key->text, root->at.source->path);
}

// Whether a file declares the resource, itself or through the files that it uses without a name.
static bool declares(tw_frame_builder *builder, const tw_node *root, const char *name,
                     uint32_t depth) {
    const tw_node *resources = tw_node_get(root, "resources");
    const tw_node *lists[] = {tw_node_get(root, "use"), tw_node_get(root, "passes")};
    if (!root || depth > TW_MAX_FILE_DEPTH ||
        !tw_spend(builder, root->at, map_count(resources) + tw_node_count(lists[1])))
        return false;
    bool found = tw_node_find(resources, name);
    for (size_t list = 0; list < TW_COUNT(lists); list++) {
        for (uint32_t i = 0; i < tw_node_count(lists[list]) && !found; i++) {
            const tw_node *item = tw_node_item(lists[list], i);
            found = (!list || tw_node_get(item, "use")) && !tw_node_get(item, "name") &&
                    !tw_node_get(item, "view") && tw_spend(builder, item->at, USE_COST) &&
                    declares(builder, tw_included_root(builder->sources, item), name, depth + 1);
        }
    }
    return found;
}

// The keys of `with` that are no parameter or input: options to fix, and resources to replace. For
// a name that is both, the value tells which is meant.
static void bind_others(tw_frame_builder *builder, tw_name_scope *scope, const tw_node *root,
                        const tw_node *with) {
    const tw_description *description = builder->sources->description;
    for (uint32_t i = 0; i < map_count(with) && tw_spend(builder, with->at, i); i++) {
        tw_node_entry entry = with->entries.items[i];
        const char *name = entry.key->text;
        if (tw_find_parameter(scope, name) || tw_node_find(tw_node_get(root, "parameters"), name))
            continue;
        uint32_t option = tw_find_option(description, name);
        bool is_resource = declares(builder, root, name, 0);
        if (option != TW_NONE &&
            (!is_resource || tw_find_option_value(&description->options.items[option],
                                                  entry.value->text) != TW_NONE))
            fix_option(builder, scope, option, entry.value);
        else if (is_resource)
            tw_add_parameter(builder, scope, (tw_parameter){name, entry.value, true, true});
    }
}

static void check_arguments(tw_frame_builder *builder, const tw_name_scope *scope,
                            const tw_node *root, const tw_node *with) {
    for (uint32_t i = 0, count = tw_read_map(&builder->reader, with); i < count; i++) {
        const tw_node *key = with->entries.items[i].key;
        if (!builder->stopped && !tw_find_parameter(scope, key->text) &&
            tw_find_option(builder->sources->description, key->text) == TW_NONE)
            report_argument(builder, scope, root, key);
    }
}

static void use_file(composer *c, const tw_name_scope *user, const tw_node *written) {
    tw_frame_builder *builder = c->builder;
    const tw_node *root = tw_included_root(builder->sources, written);
    if (root && user->depth == TW_MAX_FILE_DEPTH)
        tw_report(builder->reader.diagnostics, written->at, TW_MESSAGE_OVER_LIMIT,
                  TW_MAX_FILE_DEPTH, "nested uses of files");
    if (!root || user->depth == TW_MAX_FILE_DEPTH ||
        !tw_spend(builder, written->at, USE_COST + map_count(root))) {
        builder->stopped = true;
        return;
    }
    const tw_node *inclusion = tw_expand(builder, user, written);
    tw_name_scope *scope = tw_copy(&builder->scratch, user, sizeof *user);
    scope->parent = user;
    scope->inclusion = inclusion;
    scope->parameters = NULL;
    scope->place = builder->place;
    scope->influence = builder->influence;
    const tw_node *name = tw_node_get(inclusion, "name"), *when = tw_node_get(inclusion, "when");
    name = name ? name : tw_node_get(inclusion, "view");
    if (name && tw_check_name(&builder->reader, name, "a use"))
        scope->prefix = tw_format(&builder->scratch, "%s%s_", user->prefix, name->text);
    tw_open_skip_group(builder, scope, tw_node_get(inclusion, "skippable"),
                       name ? tw_format(&builder->scratch, "%s%s", user->prefix, name->text)
                            : NULL);
    scope->depth++;
    if (tw_node_get(inclusion, "before") || tw_node_get(inclusion, "after"))
        scope->placement = inclusion;
    if (!scope->off && !tw_is_on(builder, when))
        scope->off = when->text;
    scope->influence = builder->influence;
    *TW_PUSH(&builder->scratch, &c->used) = scope;
    compose_file(c, scope, root, tw_node_get(inclusion, "with"));
}

// ---- Declaring

static void declare_passes(composer *c, section list);

static void declare_group(composer *c, const tw_name_scope *scope, const tw_node *group) {
    tw_frame_builder *builder = c->builder;
    const tw_node *when = tw_expand(builder, scope, tw_node_get(group, "when"));
    tw_name_scope *inner = tw_copy(&builder->scratch, scope, sizeof *scope);
    inner->parent = scope;
    inner->inclusion = NULL;
    inner->place = builder->place;
    if (!inner->off && !builder->stopped && !tw_is_on(builder, when))
        inner->off = when->text;
    const tw_node *name = tw_expand(builder, scope, tw_node_get(group, "name"));
    bool named = name && name->kind != TW_NODE_NULL && tw_check_pass_name(&builder->reader, name);
    tw_open_skip_group(builder, inner, tw_expand(builder, scope, tw_node_get(group, "skippable")),
                       named ? tw_format(&builder->scratch, "%s%s", scope->prefix, name->text)
                             : NULL);
    inner->influence = builder->influence;
    declare_passes(
        c, (section){inner, tw_node_get(group, "passes"), NULL, inner->influence, inner->place});
}

static void declare_pass(tw_frame_builder *builder, const tw_name_scope *scope,
                         const tw_node *written) {
    const tw_node *pass = tw_expand(builder, scope, written);
    if (tw_node_get(pass, "name"))
        tw_declare(builder, TW_PASSES, tw_node_get(pass, "name"), pass, NULL);
    else if (is_map(pass) && !builder->stopped)
        tw_report(builder->reader.diagnostics, pass->at, TW_MESSAGE_MISSING_KEY, "a pass", "name");
}

static void declare_passes(composer *c, section list) {
    for (uint32_t i = 0; !is_map(list.node) && i < tw_node_count(list.node); i++) {
        const tw_node *item = tw_node_item(list.node, i);
        tw_name_scopes turns = repeat_item(c->builder, &list, item);
        for (uint32_t j = 0; j < turns.count && tw_spend(c->builder, item->at, 1 + map_count(item));
             j++) {
            start_item(c->builder, &list, turns.items[j], i, j);
            if (tw_node_get(item, "use"))
                use_file(c, turns.items[j], item);
            else if (tw_node_get(item, "passes"))
                declare_group(c, turns.items[j], item);
            else
                declare_pass(c->builder, turns.items[j], item);
        }
    }
}

typedef void visit_entry(tw_frame_builder *builder, tw_entry_kind kind, const section *from,
                         const tw_node *name, const tw_node *node);

// Visits each entry of one of the section's maps, expanded, once for each turn of its `repeat`.
static void each_entry(tw_frame_builder *builder, tw_entry_kind kind, const section *from,
                       const char *key, visit_entry *visit) {
    const tw_node *map = tw_node_get(from->node, key);
    for (uint32_t i = 0; i < map_count(map); i++) {
        tw_node_entry entry = map->entries.items[i];
        tw_name_scopes turns = repeat_item(builder, from, entry.value);
        for (uint32_t j = 0; j < turns.count && !builder->stopped; j++) {
            start_item(builder, from, turns.items[j], i, j);
            const tw_node *name = tw_expand(builder, turns.items[j], entry.key);
            tw_node node = *tw_expand(builder, turns.items[j], entry.value);
            node.scope = turns.items[j]; // even where it is a parameter's value
            if (!builder->stopped && name->kind != TW_NODE_NULL)
                visit(builder, kind, from, name, tw_copy(&builder->scratch, &node, sizeof node));
        }
    }
}

// A file amends a shader of a file that it uses by naming it again.
static tw_declared_entry *amended_shader(tw_frame_builder *builder, const section *from,
                                         const tw_node *name) {
    tw_declared_entry *entry = tw_find_declaration(builder, TW_SHADERS, from->scope, name->text);
    for (const tw_name_scope *scope = entry ? entry->scope : NULL; scope; scope = scope->parent)
        if (scope == from->scope && entry->scope->depth > from->scope->depth)
            return entry;
    return NULL;
}

// Whether a user of the file has a resource of its own in this one's place.
static bool is_replaced(const tw_name_scope *from, const char *name) {
    for (const tw_name_scope *scope = from; scope && scope->prefix == from->prefix;
         scope = scope->parent) {
        const tw_parameter *binding = tw_find_parameter(scope, name);
        if (binding && (scope == from ? binding->binds_resource : binding->replaces))
            return true;
    }
    return false;
}

static void declare_entry(tw_frame_builder *builder, tw_entry_kind kind, const section *from,
                          const tw_node *name, const tw_node *node) {
    bool replaced = kind == TW_RESOURCES ? is_replaced(from->scope, name->text)
                                         : amended_shader(builder, from, name) != NULL;
    if (!replaced)
        tw_declare(builder, kind, name, node, NULL);
}

// A file's two lists. Each is that of the last section that has one, and a map of passes is a
// patch.
typedef struct lists {
    section of[FROM_OVERRIDES];
} lists;

static void offer_lists(tw_frame_builder *builder, lists *found, const tw_node *node,
                        uint32_t number, bool holds) {
    static const char *const keys[] = {[FROM_USES] = "use", [FROM_PASSES] = "passes"};
    for (uint32_t kind = 0; kind < TW_COUNT(keys); kind++) {
        const tw_node_entry *entry = tw_node_find(node, keys[kind]);
        section *list = &found->of[kind];
        if (!entry || (kind == FROM_PASSES && is_map(entry->value)))
            continue;
        list->influence = tw_unite(&builder->scratch, list->influence, builder->influence);
        if (!holds)
            continue;
        list->node = entry->value;
        list->place = tw_position_within(
            &builder->scratch, tw_position_within(&builder->scratch, list->scope->place, kind),
            number);
    }
}

static sections find_sections(tw_frame_builder *builder, tw_name_scope *scope, const tw_node *root,
                              const tw_defaults *defaults, lists *listed) {
    tw_arena *arena = &builder->scratch;
    const tw_node *overrides = tw_node_get(root, "overrides");
    const tw_position *place = tw_position_within(arena, scope->place, FROM_OVERRIDES);
    sections found = {0};
    *TW_PUSH(arena, &found) = (section){scope, root, NULL, scope->influence};
    builder->influence = scope->influence;
    offer_lists(builder, listed, root, 0, true);
    for (uint32_t i = 0; i < map_count(overrides) && !builder->stopped; i++) {
        tw_node_entry entry = overrides->entries.items[i];
        builder->influence = scope->influence;
        const tw_node *condition = tw_expand(builder, scope, entry.key);
        bool holds = condition->kind != TW_NODE_NULL && tw_holds(builder, condition);
        offer_lists(builder, listed, entry.value, i + 1, holds);
        if (!holds) {
            tw_override_defaults(builder, defaults, tw_node_get(entry.value, "parameters"), false);
            continue;
        }
        tw_spend(builder, condition->at, map_count(entry.value));
        *TW_PUSH(arena, &found) = (section){scope, entry.value, condition->text, builder->influence,
                                            tw_position_within(arena, place, i)};
        tw_override_defaults(builder, defaults, tw_node_get(entry.value, "parameters"), true);
    }
    return found;
}

static void compose_file(composer *c, tw_name_scope *scope, const tw_node *root,
                         const tw_node *with) {
    tw_frame_builder *builder = c->builder;
    bind_inputs(builder, scope, tw_node_get(root, "inputs"), with);
    bind_others(builder, scope, root, with);
    const tw_defaults defaults =
        tw_set_defaults(builder, scope, tw_node_get(root, "parameters"), with);
    lists listed = {{{scope}, {scope}}};
    sections found = find_sections(builder, scope, root, &defaults, &listed);
    check_arguments(builder, scope, root, with);

    const section *uses = &listed.of[FROM_USES];
    for (uint32_t i = 0; i < tw_node_count(uses->node); i++) {
        tw_name_scopes turns = repeat_item(builder, uses, tw_node_item(uses->node, i));
        for (uint32_t j = 0; j < turns.count && !builder->stopped; j++) {
            start_item(builder, uses, turns.items[j], i, j);
            use_file(c, turns.items[j], tw_node_item(uses->node, i));
        }
    }
    declare_passes(c, listed.of[FROM_PASSES]);
    each_entry(builder, TW_RESOURCES, &found.items[0], "resources", declare_entry);
    each_entry(builder, TW_SHADERS, &found.items[0], "shaders", declare_entry);
    for (uint32_t i = 0; i < found.count; i++)
        *TW_PUSH(&builder->scratch, &c->pending) = found.items[i];
}

// ---- Patching

static tw_declared_entry *find_pass(tw_frame_builder *builder, const tw_name_scope *scope,
                                    const tw_node *name) {
    tw_declared_entry *entry = tw_find_declaration(builder, TW_PASSES, scope, name->text);
    if (!entry)
        tw_report_hint(builder->reader.diagnostics, name->at,
                       tw_declaration_hint(builder, TW_PASSES, name), TW_MESSAGE_UNKNOWN_PASS,
                       name->text);
    return entry;
}

static void override_entry(tw_frame_builder *builder, tw_entry_kind kind, const section *from,
                           const tw_node *name, const tw_node *node) {
    tw_declared_entry *entry = tw_find_declaration(builder, kind, name->scope, name->text);
    if (kind == TW_RESOURCES && is_replaced(from->scope, name->text))
        return;
    if (from->scope->off && entry && entry->scope->depth < from->scope->depth)
        return; // a feature that is off changes nothing of its user's
    if (entry)
        tw_patch(builder, kind, entry, (tw_layer){node, from->override}, false);
    else if (kind == TW_PASSES && !tw_node_get(node, "before") && !tw_node_get(node, "after"))
        find_pass(builder, name->scope, name);
    else
        tw_declare(builder, kind, name, node, from->override);
}

static void amend_shader(tw_frame_builder *builder, tw_entry_kind kind, const section *from,
                         const tw_node *name, const tw_node *node) {
    tw_declared_entry *entry = amended_shader(builder, from, name);
    if (entry && node->kind != TW_NODE_NULL)
        tw_patch(builder, kind, entry, (tw_layer){node, "shaders"}, false);
}

static void extend_pass(tw_frame_builder *builder, tw_entry_kind kind, const section *from,
                        const tw_node *name, const tw_node *node) {
    tw_declared_entry *entry = from->scope->off ? NULL : find_pass(builder, name->scope, name);
    if (entry && node->kind != TW_NODE_NULL)
        tw_patch(builder, kind, entry, (tw_layer){node, from->override}, true);
}

static void apply_section(tw_frame_builder *builder, const section *from) {
    builder->influence = from->influence;
    const tw_node *budget = tw_expand(builder, from->scope, tw_node_get(from->node, "budget"));
    if (budget)
        builder->budget_influence =
            tw_unite(&builder->scratch, builder->budget_influence, builder->influence);
    if (budget && !tw_pay_for(builder, budget->at, builder->budget))
        return;
    builder->budget = tw_node_merge(&builder->scratch, builder->budget, budget, false);
    if (from->override) {
        each_entry(builder, TW_RESOURCES, from, "resources", override_entry);
        each_entry(builder, TW_PASSES, from, "passes", override_entry);
    }
    each_entry(builder, TW_SHADERS, from, "shaders",
               from->override ? override_entry : amend_shader);
}

static void finish_use(tw_frame_builder *builder, const tw_name_scope *scope) {
    const tw_node *without = tw_node_get(scope->inclusion, "without");
    for (uint32_t i = 0; i < tw_node_count(without); i++) {
        tw_declared_entry *pass = find_pass(builder, scope, tw_node_item(without, i));
        while (pass && pass->next_copy != TW_NONE && pass->scope->prefix != scope->prefix)
            pass = &builder->tables[TW_PASSES].entries.items[pass->next_copy];
        if (!pass)
            continue;
        pass->off = "without";
        pass->influence = tw_unite(&builder->scratch, pass->influence, scope->influence);
    }
    for (const tw_parameter *input = scope->parameters; input && !scope->off; input = input->next) {
        if (!input->binds_resource)
            continue;
        tw_resource_reference found = tw_find_resource(builder, scope, input->name);
        if (found.entry || found.absent)
            continue;
        const char *hint = tw_declaration_hint(builder, TW_RESOURCES, input->value);
        tw_report_hint(
            builder->reader.diagnostics, input->value->at,
            hint ? hint : tw_format(&builder->scratch, "add with: {%s: NAME}", input->name),
            TW_MESSAGE_UNKNOWN_RESOURCE,
            tw_format(&builder->scratch, "'%s' is bound to", input->name), input->value->text);
        builder->stopped = true;
    }
}

void tw_compose(tw_frame_builder *builder) {
    const tw_description_files *sources = builder->sources;
    composer c = {builder};
    tw_name_scope *scope = TW_NEW(&builder->scratch, tw_name_scope, 1);
    *scope = (tw_name_scope){.prefix = "", .choices = sources->choices};
    compose_file(&c, scope, sources->roots.items[sources->roots.count - 1], NULL);
    for (uint32_t i = 0; i < c.pending.count && !builder->stopped; i++)
        apply_section(builder, &c.pending.items[i]);
    // Last, so that an override which replaces a list doesn't lose what a feature adds to it.
    for (uint32_t i = 0; i < c.pending.count && !builder->stopped; i++)
        each_entry(builder, TW_PASSES, &c.pending.items[i], "extend", extend_pass);
    for (uint32_t i = 0; i < c.used.count && !builder->stopped; i++)
        finish_use(builder, c.used.items[i]);
}
