// Reads the entries of `shaders`.
#include "graph/read/shader.h"

#include "graph/read/conditions.h"
#include "graph/read/declarations.h"
#include "graph/read/defines.h"
#include "graph/read/keys.h"
#include "graph/read/limits.h"
#include "graph/read/messages.h"
#include "support/any_case.h"
#include "support/files.h"
#include "support/suggest.h"
#include "support/text.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

// A keyword while the layers of its shader are read, one after another.
typedef struct draft {
    tw_keyword keyword;
    tw_strings declared;
    bool ordered; // `declared` runs from least to greatest
    const tw_node *fallback;
} draft;

typedef struct drafts {
    TW_LIST(draft) list;
    tw_names names;
} drafts;

static tw_limit read_count(const tw_reader *reader, const tw_node *budget, const char *key) {
    const tw_node *node = tw_node_get(budget, key);
    return node ? (tw_limit){tw_read_integer(reader, node, 1, UINT32_MAX, 0), node->at}
                : (tw_limit){0};
}

// A number, or a map from GPUs to numbers.
static void read_gpu_limits(const tw_reader *reader, const tw_node *node, const char *figure,
                            tw_shader_budget *budget) {
    uint32_t least = strcmp(figure, "spills") != 0;
    if (node && node->kind != TW_NODE_MAP)
        *TW_PUSH(reader->arena, &budget->on_gpu) = (tw_gpu_limit){
            figure, .limit = {tw_read_integer(reader, node, least, UINT32_MAX, 0), node->at}};
    for (uint32_t i = 0; node && node->kind == TW_NODE_MAP && i < node->entries.count; i++) {
        const tw_node *gpu = node->entries.items[i].key, *value = node->entries.items[i].value;
        if (value->kind != TW_NODE_NULL)
            *TW_PUSH(reader->arena, &budget->on_gpu) =
                (tw_gpu_limit){figure,
                               gpu->text,
                               gpu->at,
                               {tw_read_integer(reader, value, least, UINT32_MAX, 0), value->at}};
    }
}

tw_shader_budget tw_read_shader_budget(const tw_reader *reader, const tw_node *node) {
    const tw_node *bytes = tw_node_get(node, "bytes");
    tw_shader_budget budget = {
        .keywords = read_count(reader, node, "keywords"),
        .variants = read_count(reader, node, "variants"),
        .bytes = bytes ? (tw_limit){tw_read_bytes(reader, bytes, 0), bytes->at} : (tw_limit){0},
        .vgprs = read_count(reader, node, "vgprs"),
    };
    static const char *const figures[] = {TW_GPU_BUDGET_KEYS};
    for (size_t i = 0; i < TW_COUNT(figures); i++)
        read_gpu_limits(reader, tw_node_get(node, figures[i]), figures[i], &budget);
    return budget;
}

static bool parse_integer(const char *text, double *number) {
    return tw_parse_number(text, number) && *number == floor(*number) && fabs(*number) <= INT32_MAX;
}

const char *tw_keyword_spelling(const tw_reader *reader, tw_keyword_kind kind, const char *value) {
    double number = 0;
    if (kind == TW_KEYWORD_FLAG && tw_parse_numeric(value, &number) && (number == 0 || number == 1))
        return number == 1 ? "1" : "0";
    if (kind == TW_KEYWORD_INTEGER && tw_parse_numeric(value, &number) && number == floor(number) &&
        fabs(number) <= INT32_MAX)
        return tw_format(reader->arena, "%d", (int)number);
    return value;
}

// A keyword that has been a flag or named stays so while its new values allow.
static tw_keyword_kind find_kind(const tw_node *values, const draft *earlier) {
    bool integers = true, booleans = true, bits = true;
    for (uint32_t i = 0; i < tw_node_count(values); i++) {
        const tw_node *item = tw_node_item(values, i);
        double number = 0;
        integers &= parse_integer(item->text, &number);
        booleans &= tw_node_is_word(item, "true") || tw_node_is_word(item, "false");
        bits &= tw_parse_numeric(item->text, &number) && (number == 0 || number == 1);
    }
    bool known = earlier->declared.count;
    if (booleans || (bits && known && earlier->keyword.kind == TW_KEYWORD_FLAG))
        return TW_KEYWORD_FLAG;
    return integers && !(known && earlier->keyword.kind == TW_KEYWORD_NAMED) ? TW_KEYWORD_INTEGER
                                                                             : TW_KEYWORD_NAMED;
}

static bool is_macro_suffix(const char *text) {
    const char *end = text;
    while (isalnum((unsigned char)*end) || *end == '_')
        end++;
    return end > text && !*end && end - text <= TW_MAX_NAME_LENGTH;
}

static tw_strings read_values(const tw_reader *reader, const tw_node *node, draft *d) {
    static const char *flag_values[] = {"0", "1"};
    tw_strings values = {0};
    if (tw_node_is_word(node, "flag")) {
        d->keyword.kind = TW_KEYWORD_FLAG;
        return (tw_strings){flag_values, 2, 2};
    }
    if (!tw_node_count(node) || tw_node_count(node) > TW_MAX_VALUES ||
        (node->kind == TW_NODE_SCALAR && !d->declared.count)) {
        tw_report_expected(reader, node, "'flag', or a list of up to 256 integers or names");
        return (tw_strings){flag_values, 2, 2};
    }
    d->keyword.kind = find_kind(node, d);
    for (uint32_t i = 0; i < tw_node_count(node); i++) {
        const tw_node *item = tw_node_item(node, i);
        const char *value = tw_keyword_spelling(reader, d->keyword.kind, item->text);
        if (d->keyword.kind == TW_KEYWORD_NAMED && !is_macro_suffix(value))
            tw_report_expected(reader, item, "an integer, or a name of A to Z, digits and '_'");
        for (uint32_t j = 0; j < values.count; j++)
            if (!tw_compare_any_case(values.items[j], value))
                tw_report(reader->diagnostics, item->at, TW_MESSAGE_DUPLICATE_VALUE, value);
        *TW_PUSH(reader->arena, &values) = value;
    }
    return values;
}

static void set_values(tw_arena *arena, draft *d, tw_strings values, const char *override) {
    tw_keyword *keyword = &d->keyword;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < keyword->stripped.count; i++)
        if (tw_strings_find(values, keyword->stripped.items[i].value) == TW_NONE)
            keyword->stripped.items[kept++] = keyword->stripped.items[i];
    keyword->stripped.count = kept;
    for (uint32_t i = 0; i < keyword->values.count; i++)
        if (tw_strings_find(values, keyword->values.items[i]) == TW_NONE)
            *TW_PUSH(arena, &keyword->stripped) =
                (tw_stripped_value){keyword->values.items[i], override};
    for (uint32_t i = 0; i < values.count; i++) {
        if (tw_strings_find(d->declared, values.items[i]) != TW_NONE)
            continue;
        *TW_PUSH(arena, &d->declared) = values.items[i];
        d->ordered = false;
    }
    keyword->values = values;
}

static void strip(tw_arena *arena, draft *d, const char *override) {
    set_values(arena, d, (tw_strings){d->keyword.values.items, 1, 1}, override);
}

// With a default of its own, a list is free to be in order. A default that an override has taken
// away gives way to the first value left.
static void choose_default(const tw_reader *reader, const tw_node *node, bool has_values,
                           draft *d) {
    tw_keyword *keyword = &d->keyword;
    if (has_values && keyword->values.count == d->declared.count && !d->ordered) {
        memcpy(d->declared.items, keyword->values.items, d->declared.count * sizeof(char *));
        d->ordered = true;
    }
    const char *value = tw_keyword_spelling(reader, keyword->kind, node->text);
    uint32_t index = tw_strings_find(keyword->values, value);
    if (index != TW_NONE)
        keyword->values = tw_with_default_first(reader->arena, keyword->values, index);
    else if (tw_strings_find(d->declared, value) == TW_NONE)
        tw_report(reader->diagnostics, node->at, TW_MESSAGE_BAD_SETTING, value, keyword->name,
                  tw_strings_join(reader->arena, d->declared));
}

static void read_keyword(const tw_reader *reader, const tw_node *node, const char *override,
                         draft *d) {
    const tw_node *values = node;
    if (node->kind == TW_NODE_MAP) {
        tw_check_keys(reader, node, tw_keyword_keys, "a keyword");
        values = tw_node_get(node, "values");
        d->keyword.specialization =
            tw_read_bool(reader, tw_node_get(node, "specialization"), d->keyword.specialization);
        if (tw_node_find(node, "fallback"))
            d->fallback = tw_node_get(node, "fallback");
        const tw_node flag = {.kind = TW_NODE_SCALAR, .text = "flag"};
        if (values || !d->declared.count)
            set_values(reader->arena, d, read_values(reader, values ? values : &flag, d), override);
        if (tw_node_get(node, "default"))
            choose_default(reader, tw_node_get(node, "default"), values, d);
    } else if (d->declared.count && !tw_node_count(node)) {
        strip(reader->arena, d, override);
    } else {
        set_values(reader->arena, d, read_values(reader, values, d), override);
    }
}

static draft *find_draft(tw_frame_builder *builder, drafts *all, const tw_node *name) {
    const tw_reader *reader = &builder->reader;
    uint32_t index = tw_names_find(&all->names, name->text);
    if (index != TW_NONE) {
        const char *known = all->list.items[index].keyword.name;
        if (strcmp(known, name->text) != 0)
            tw_report(reader->diagnostics, name->at, TW_MESSAGE_CASE_CLASH, known, name->text);
        return &all->list.items[index];
    }
    if (all->list.count == TW_MAX_KEYWORDS)
        tw_report(reader->diagnostics, name->at, TW_MESSAGE_OVER_LIMIT, TW_MAX_KEYWORDS,
                  "keywords");
    if (all->list.count == TW_MAX_KEYWORDS || !tw_check_identifier(reader, name, "a keyword"))
        return NULL;
    tw_names_set(&builder->scratch, &all->names, name->text, all->list.count);
    draft *added = TW_PUSH(&builder->scratch, &all->list);
    added->keyword = (tw_keyword){.name = name->text, .at = name->at, .fallback = TW_NONE};
    return added;
}

static const char *nearest_keyword(const drafts *all, const char *name) {
    tw_suggestion nearest = {name};
    for (uint32_t i = 0; i < all->list.count; i++)
        if (all->list.items[i].declared.count)
            tw_suggest(&nearest, all->list.items[i].keyword.name);
    return nearest.best;
}

// Only the shader's files can tell whether these are meant, or misspellings of earlier names.
static void note_added_values(tw_arena *arena, const draft *d, uint32_t known, tw_location at,
                              tw_shader *shader) {
    for (uint32_t i = known; i < d->declared.count && d->keyword.kind == TW_KEYWORD_NAMED; i++) {
        tw_suggestion nearest = {d->declared.items[i]};
        for (uint32_t k = 0; k < known; k++)
            if (tw_strings_find(d->keyword.values, d->declared.items[k]) == TW_NONE)
                tw_suggest(&nearest, d->declared.items[k]);
        if (nearest.best)
            *TW_PUSH(arena, &shader->additions) =
                (tw_addition){d->keyword.name, nearest.unknown, at, nearest.best};
    }
}

static void read_layer_entry(tw_frame_builder *builder, drafts *all, tw_node_entry entry,
                             const char *override, tw_shader *shader) {
    const tw_reader *reader = &builder->reader;
    const char *name = entry.key->text;
    bool is_added = override && tw_names_find(&all->names, name) == TW_NONE;
    const char *nearest = is_added ? nearest_keyword(all, name) : NULL;
    if (is_added && !tw_node_count(entry.value)) {
        tw_report_hint(reader->diagnostics, entry.key->at,
                       tw_suggestion_hint(&builder->scratch, &(tw_suggestion){name, nearest}),
                       TW_MESSAGE_NOTHING_TO_STRIP, shader->name, name);
        return;
    }
    draft *d = find_draft(builder, all, entry.key);
    if (!d)
        return;
    uint32_t known = d->declared.count;
    read_keyword(reader, entry.value, override, d);
    if (is_added)
        *TW_PUSH(reader->arena, &shader->additions) =
            (tw_addition){name, NULL, entry.key->at, nearest};
    note_added_values(reader->arena, d, known, entry.value->at, shader);
    size_t values = d->declared.count; // each was compared with the others
    tw_spend(builder, entry.key->at, values * values / 16 + (values - known) * known);
}

// Layer by layer, to learn which override took each value away.
static drafts read_keywords(tw_frame_builder *builder, const tw_declared_entry *entry,
                            tw_shader *shader) {
    drafts all = {.names.any_case = true};
    for (uint32_t i = 0; i < entry->layers.count; i++) {
        tw_layer layer = entry->layers.items[i];
        const tw_node *map = tw_node_get(layer.node, "keywords");
        uint32_t count = tw_read_map(&builder->reader, map);
        for (uint32_t j = 0; !map && j < all.list.count; j++)
            strip(builder->reader.arena, &all.list.items[j], layer.override);
        for (uint32_t j = 0; map && j < count && tw_spend(builder, map->at, 4); j++)
            read_layer_entry(builder, &all, map->entries.items[j], !i ? NULL : layer.override,
                             shader);
    }
    return all;
}

// A fallback that an override has taken away gives way to the default.
static uint32_t read_fallback(const tw_reader *reader, const draft *d) {
    if (!d->fallback)
        return TW_NONE;
    const char *value = tw_keyword_spelling(reader, d->keyword.kind, d->fallback->text);
    if (tw_strings_find(d->declared, value) == TW_NONE)
        tw_report(reader->diagnostics, d->fallback->at, TW_MESSAGE_BAD_SETTING, value,
                  d->keyword.name, tw_strings_join(reader->arena, d->declared));
    uint32_t index = tw_strings_find(d->keyword.values, value);
    return index == TW_NONE ? 0 : index;
}

static void read_keywords_and_rules(tw_frame_builder *builder, const tw_declared_entry *entry,
                                    tw_shader *shader) {
    const tw_reader *reader = &builder->reader;
    drafts all = read_keywords(builder, entry, shader);
    tw_variable *variables = TW_NEW(&builder->scratch, tw_variable, all.list.count);
    for (uint32_t i = 0; i < all.list.count; i++) {
        draft *d = &all.list.items[i];
        d->keyword.fallback = read_fallback(reader, d);
        *TW_PUSH(reader->arena, &shader->keywords) = d->keyword;
        variables[i] =
            (tw_variable){d->keyword.name, d->keyword.values, d->declared, .ordered = d->ordered};
    }
    tw_check_shader_macros(builder, shader);
    const tw_node *rules = tw_node_get(entry->node, "rules");
    for (uint32_t i = 0; i < tw_node_count(rules); i++) {
        const tw_node *rule = tw_node_item(rules, i);
        if (rule->kind != TW_NODE_SCALAR)
            tw_report_expected(reader, rule, "an expression");
        else
            *TW_PUSH(reader->arena, &shader->rules) =
                tw_read_rule(builder, rule, variables, all.list.count);
    }
}

// Names, or a map from each to its limit: true for the array's length.
static void read_unroll(const tw_reader *reader, const tw_node *node, tw_shader *shader) {
    for (uint32_t i = 0; i < tw_node_count(node); i++) {
        const tw_node *item = tw_node_item(node, i);
        if (item->kind != TW_NODE_MAP && tw_read_text(reader, item, NULL))
            *TW_PUSH(reader->arena, &shader->unroll) = (tw_unroll){item->text, 0, item->at};
        for (uint32_t j = 0; item->kind == TW_NODE_MAP && j < item->entries.count; j++) {
            tw_node_entry array = item->entries.items[j];
            bool wanted = array.value->kind != TW_NODE_NULL;
            uint32_t limit = !wanted || tw_parse_bool(array.value->text, &wanted)
                                 ? 0
                                 : tw_read_integer(reader, array.value, 1, 65536, 0);
            if (wanted)
                *TW_PUSH(reader->arena, &shader->unroll) =
                    (tw_unroll){array.key->text, limit, array.key->at};
        }
    }
}

// As in "'vertex', 'fragment' or 'compute'".
static const char *every_stage_key(tw_arena *arena) {
    tw_text text = {arena};
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        const char *separator = stage + 1 == TW_STAGE_COUNT ? " or " : ", ";
        tw_append(&text, "%s'%s'", stage ? separator : "", tw_stages[stage].key);
    }
    return tw_text_string(&text);
}

const tw_node *tw_read_stage_file(const tw_reader *reader, const tw_node *node,
                                  const char **entry) {
    if (node && node->kind == TW_NODE_MAP) {
        const tw_node *name = tw_node_get(node, "entry");
        tw_check_keys(reader, node, tw_stage_file_keys, "a stage");
        if (name && tw_check_identifier(reader, name, "an entry point"))
            *entry = name->text;
        if (!tw_node_get(node, "file"))
            tw_report(reader->diagnostics, node->at, TW_MESSAGE_MISSING_KEY, "a stage", "file");
        node = tw_node_get(node, "file");
    }
    return tw_read_text(reader, node, NULL) ? node : NULL;
}

static tw_shader read_shader(tw_frame_builder *builder, const tw_declared_entry *entry) {
    const tw_reader *reader = &builder->reader;
    const tw_node *node = entry->node;
    tw_shader shader = {.name = entry->name, .at = entry->at};
    if (!tw_check_keys(reader, node, tw_shader_keys, "a shader"))
        return shader;
    bool has_stage = false;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        const tw_node *file = tw_node_get(node, tw_stages[stage].key);
        has_stage |= file != NULL;
        if ((file = tw_read_stage_file(reader, file, &shader.entries[stage]))) {
            shader.paths[stage] = tw_path_beside(reader->arena, file->at.source->path, file->text);
            shader.paths_at[stage] = file->at;
        }
    }
    if (!has_stage)
        tw_report_hint(reader->diagnostics, entry->at,
                       tw_declaration_hint(builder, TW_SHADERS,
                                           &(tw_node){.text = entry->name, .scope = entry->scope}),
                       TW_MESSAGE_MISSING_STAGE, entry->name, every_stage_key(&builder->scratch));
    tw_read_defines(reader, tw_node_get(node, "defines"), &shader.defines);
    read_keywords_and_rules(builder, entry, &shader);
    tw_check_keys(reader, tw_node_get(node, "budget"), tw_shader_budget_keys, "a shader's budget");
    shader.budget = tw_read_shader_budget(reader, tw_node_get(node, "budget"));
    read_unroll(reader, tw_node_get(node, "unroll"), &shader);
    return shader;
}

static void note_shaders(tw_frame_builder *builder, const tw_declared_entry *pass,
                         const tw_node *names) {
    for (uint32_t i = 0; i < tw_node_count(names); i++) {
        const tw_node *name = tw_node_item(names, i);
        tw_declared_entry *shader =
            name->text ? tw_find_declaration(builder, TW_SHADERS, name->scope, name->text) : NULL;
        if (shader)
            *(pass->off ? &shader->used_when_off : &shader->used) = true;
    }
}

static void note_shader_uses(tw_frame_builder *builder, const tw_declared_entry *pass) {
    const tw_node *draw = tw_node_get(pass->node, "draw"), *sweeps = tw_node_get(draw, "sweeps");
    for (const char *const *key = TW_KEYS("shaders", "fullscreen", "compute"); *key; key++)
        note_shaders(builder, pass, tw_node_get(pass->node, *key));
    note_shaders(builder, pass, tw_node_get(draw, "shader"));
    for (uint32_t i = 0; i < tw_node_count(sweeps); i++)
        note_shaders(builder, pass, tw_node_get(tw_node_item(sweeps, i), "shader"));
}

void tw_read_shaders(tw_frame_builder *builder) {
    for (uint32_t i = 0; i < builder->pass_order.count; i++)
        note_shader_uses(builder,
                         &builder->tables[TW_PASSES].entries.items[builder->pass_order.items[i]]);
    tw_declared_entries *table = &builder->tables[TW_SHADERS];
    for (uint32_t i = 0; i < table->entries.count; i++) {
        tw_declared_entry *entry = &table->entries.items[i];
        if (entry->off)
            continue;
        builder->influence = entry->influence;
        tw_shader shader = read_shader(builder, entry);
        entry->influence = builder->influence;
        shader.text = tw_hash_tree(entry->node);
        // A shader goes when the passes that it was written for go.
        if (!entry->used && (entry->used_when_off || entry->scope->off))
            continue;
        entry->index = builder->frame->shaders.count;
        *TW_PUSH(builder->reader.arena, &builder->frame->shaders) = shader;
    }
}
