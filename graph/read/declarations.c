// The tables of resources, passes and shaders: declaring, patching and finding them.
#include "graph/read/declarations.h"

#include "graph/read/keys.h"
#include "graph/read/limits.h"
#include "graph/read/messages.h"
#include "graph/read/parameters.h"
#include "support/suggest.h"

#include <string.h>

#define ENTRY_COST 16 // in values: a frame's pass or resource is far larger than its text

static const char *const nouns[TW_ENTRY_KINDS] = {
    [TW_RESOURCES] = "resource", [TW_PASSES] = "pass", [TW_SHADERS] = "shader"};
static const char *const plurals[TW_ENTRY_KINDS] = {
    [TW_RESOURCES] = "resources", [TW_PASSES] = "passes", [TW_SHADERS] = "shaders"};

static tw_declared_entry *find_exactly(tw_declared_entries *table, const char *name) {
    uint32_t index = tw_names_find(&table->names, name);
    return index == TW_NONE ? NULL : &table->entries.items[index];
}

tw_declared_entry *tw_find_declaration(tw_frame_builder *builder, tw_entry_kind kind,
                                       const tw_name_scope *scope, const char *name) {
    for (; scope; scope = scope->parent) {
        if (scope->parent && scope->prefix == scope->parent->prefix)
            continue;
        const char *full =
            *scope->prefix ? tw_format(&builder->scratch, "%s%s", scope->prefix, name) : name;
        tw_declared_entry *entry = find_exactly(&builder->tables[kind], full);
        // An outer name that happens to start with the prefix is not the scope's own.
        if (entry && !strcmp(entry->name, full) &&
            !strncmp(entry->scope->prefix, scope->prefix, strlen(scope->prefix)))
            return entry;
    }
    return NULL;
}

// Bindings hold in the file that was used and in those that it uses, unless a nearer one declares
// the name.
static const tw_parameter *find_binding(const tw_name_scope *scope, const char *name,
                                        const tw_declared_entry *declared) {
    for (; scope; scope = scope->parent) {
        const tw_parameter *parameter = tw_find_parameter(scope, name);
        if (parameter && parameter->binds_resource)
            return parameter;
        if (declared && declared->scope == scope)
            break;
    }
    return NULL;
}

tw_resource_reference tw_find_resource(tw_frame_builder *builder, const tw_name_scope *scope,
                                       const char *text) {
    size_t length = strcspn(text, ".");
    const char *name = tw_copy(&builder->scratch, text, length);
    tw_declared_entry *entry = tw_find_declaration(builder, TW_RESOURCES, scope, name);
    const tw_parameter *binding = find_binding(scope, name, entry);
    if (!binding)
        return (tw_resource_reference){entry && !entry->off ? entry : NULL, text + length};
    if (binding->value->kind == TW_NODE_NULL)
        return (tw_resource_reference){.parts = "", .absent = true};
    return tw_find_resource(
        builder, binding->value->scope,
        tw_format(&builder->scratch, "%s%s", binding->value->text, text + length));
}

const char *tw_declaration_hint(tw_frame_builder *builder, tw_entry_kind kind,
                                const tw_node *name) {
    const tw_declared_entries *table = &builder->tables[kind];
    const char *prefix = ((const tw_name_scope *)name->scope)->prefix;
    size_t length = strcspn(name->text, kind == TW_PASSES ? "" : ".");
    tw_suggestion nearest = {tw_copy(&builder->scratch, name->text, length)};
    for (uint32_t i = 0; i < table->entries.count && !builder->reader.diagnostics->overflowed &&
                         !tw_has_enough_errors(builder);
         i++) {
        const tw_declared_entry *entry = &table->entries.items[i];
        const char *local = entry->name;
        if (!strncmp(local, prefix, strlen(prefix)))
            local += strlen(prefix);
        bool same = !strcmp(local, nearest.unknown);
        if (same && entry->off)
            return tw_format(&builder->scratch, "the override '%s' removes it", entry->off);
        if (!same)
            tw_suggest(&nearest, local);
    }
    return tw_suggestion_hint(&builder->scratch, &nearest);
}

// Keys that say one thing in two ways: a patch that has one of a pair takes away the other.
static const struct rivals {
    tw_entry_kind kind;
    const char *const *sides[2];
} rivals[] = {
    {TW_RESOURCES,
     {TW_KEYS("format"),
      TW_KEYS("channels", "encoding", "bits", "alpha_bits", "depth", "stencil")}},
    {TW_PASSES, {TW_KEYS("depth"), TW_KEYS("depth_test")}},
    {TW_PASSES, {TW_KEYS("before"), TW_KEYS("after")}},
};

static bool has_any(const tw_node *map, const char *const *keys) {
    while (*keys && !tw_node_get(map, *keys))
        keys++;
    return *keys;
}

static const tw_node *without_keys(tw_arena *arena, const tw_node *map, const char *const *keys) {
    if (!has_any(map, keys))
        return map;
    tw_node *kept = TW_NEW(arena, tw_node, 1);
    *kept = (tw_node){.kind = TW_NODE_MAP, .at = map->at, .text = "", .scope = map->scope};
    for (uint32_t i = 0; i < map->entries.count; i++) {
        const char *const *key = keys;
        while (*key && !tw_node_is_word(map->entries.items[i].key, *key))
            key++;
        if (!*key)
            *TW_PUSH(arena, &kept->entries) = map->entries.items[i];
    }
    return kept;
}

void tw_patch(tw_frame_builder *builder, tw_entry_kind kind, tw_declared_entry *entry,
              tw_layer layer, bool append) {
    tw_arena *arena = &builder->scratch;
    while (tw_pay_for(builder, layer.node->at, entry->node)) {
        tw_affect(builder, entry);
        if (tw_node_find(layer.node, "before") || tw_node_find(layer.node, "after"))
            entry->moves = tw_unite(arena, entry->moves, builder->influence);
        if (layer.node->kind == TW_NODE_NULL) {
            entry->off = layer.override;
        } else {
            for (size_t i = 0; i < TW_COUNT(rivals); i++)
                for (size_t side = 0; side < 2 && rivals[i].kind == kind; side++)
                    if (has_any(layer.node, rivals[i].sides[side]))
                        entry->node = without_keys(arena, entry->node, rivals[i].sides[!side]);
            entry->node = tw_node_merge(arena, entry->node, layer.node, append);
            *TW_PUSH(arena, &entry->layers) = (tw_layer){entry->node, layer.override};
        }
        if (entry->next_copy == TW_NONE)
            return;
        entry = &builder->tables[kind].entries.items[entry->next_copy];
    }
}

static bool same_tree(const tw_node *a, const tw_node *b) {
    if (!a || !b)
        return a == b;
    if (a->kind != b->kind || a->entries.count != b->entries.count || strcmp(a->text, b->text) != 0)
        return false;
    for (uint32_t i = 0; i < a->entries.count; i++)
        if (!same_tree(a->entries.items[i].key, b->entries.items[i].key) ||
            !same_tree(a->entries.items[i].value, b->entries.items[i].value))
            return false;
    return true;
}

static bool same_place(tw_location a, tw_location b) {
    return a.source == b.source && a.line == b.line && a.column == b.column;
}

static void report_clash(tw_frame_builder *builder, tw_entry_kind kind,
                         const tw_declared_entry *old, const tw_declared_entry *added) {
    tw_diagnostics *diagnostics = builder->reader.diagnostics;
    const char *hint = old->scope == added->scope || !(old->scope->depth || added->scope->depth)
                           ? NULL
                           : "give the 'use' a 'name', which then starts the names in its file";
    if (strcmp(old->name, added->name) != 0)
        tw_report(diagnostics, added->at, TW_MESSAGE_CASE_CLASH, old->name, added->name);
    else
        tw_report_hint(diagnostics, added->at, hint, TW_MESSAGE_DUPLICATE_NAME, nouns[kind],
                       added->name, old->at.source->path, old->at.line);
}

// A shader keeps its plain name, which the application looks it up by, unless parameters make two
// uses of one file differ. False if an equal one is there already.
static bool name_shader(tw_frame_builder *builder, const char *plain, tw_declared_entry *added) {
    tw_declared_entry *old = find_exactly(&builder->tables[TW_SHADERS], plain);
    if (old) {
        tw_affect(builder, old);
        added->influence = old->influence;
    }
    if (old && same_place(old->at, added->at) && same_tree(old->node, added->node)) {
        old->scope = old->scope->off ? added->scope : old->scope;
        return false;
    }
    added->name = old ? added->name : plain;
    return true;
}

void tw_declare(tw_frame_builder *builder, tw_entry_kind kind, const tw_node *name,
                const tw_node *node, const char *override) {
    const tw_reader *reader = &builder->reader;
    tw_declared_entries *table = &builder->tables[kind];
    const tw_name_scope *scope = node->scope;
    const char *role = kind == TW_RESOURCES ? "a resource" : "a shader";
    if (!tw_spend(builder, name->at, ENTRY_COST) ||
        !(kind == TW_PASSES ? tw_check_pass_name(reader, name) : tw_check_name(reader, name, role)))
        return;
    if (table->entries.count == TW_MAX_ENTRIES) {
        tw_report(reader->diagnostics, name->at, TW_MESSAGE_OVER_LIMIT, TW_MAX_ENTRIES,
                  plurals[kind]);
        builder->stopped = true;
        return;
    }
    tw_declared_entry added = {.name = name->text,
                               .at = name->at,
                               .node = node,
                               .scope = scope,
                               .next_copy = TW_NONE,
                               .index = TW_NONE,
                               .influence = builder->influence,
                               .place = builder->place};
    // Only `before` and `after` let a pass's own text, or the override that adds it, move others.
    bool is_placed = tw_node_get(node, "before") || tw_node_get(node, "after");
    added.moves =
        tw_unite_moves(&builder->scratch, builder->moves, is_placed ? builder->influence : NULL);
    added.shared = tw_read_bool(reader, tw_node_get(node, "shared"), false);
    if (*scope->prefix && !added.shared)
        added.name = tw_format(reader->arena, "%s%s", scope->prefix, name->text);
    if (kind == TW_SHADERS && !name_shader(builder, name->text, &added))
        return;
    *TW_PUSH(&builder->scratch, &added.layers) = (tw_layer){node, override};

    table->names.any_case = true;
    tw_declared_entry *old = find_exactly(table, added.name);
    if (old && !(added.shared && same_place(old->at, added.at))) {
        report_clash(builder, kind, old, &added);
        return;
    }
    if (old && kind != TW_PASSES) {
        tw_affect(builder, old);
        return;
    }
    // Each view brings its own copy of a shared pass, and the first that is switched on runs.
    if (old) {
        added.next_copy = old->next_copy;
        old->next_copy = table->entries.count;
    } else {
        tw_names_set(&builder->scratch, &table->names, added.name, table->entries.count);
    }
    *TW_PUSH(&builder->scratch, &table->entries) = added;
}
