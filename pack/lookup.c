// Finding names and variants in an open pack.
#include "pack/reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint32_t tw_packed_hash(const char *name) {
    uint32_t hash = 2166136261u;
    for (; *name; name++)
        hash = (hash ^ (uint8_t)*name) * 16777619u;
    hash &= INT32_MAX;
    return hash ? hash : 1;
}

uint32_t tw_packed_hash_value(const char *value) {
    if (!strcmp(value, "false") || !strcmp(value, "true"))
        return value[0] == 't';
    char *end;
    long long number = strtoll(value, &end, 10);
    bool is_integer = end != value && !*end && number >= INT32_MIN && number <= UINT32_MAX;
    return is_integer ? (uint32_t)number : tw_packed_hash(value);
}

// For records that start with their id.
static int compare_ids(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static uint32_t bisect(const void *records, uint32_t count, size_t size, uint32_t id) {
    const char *found = bsearch(&id, records, count, size, compare_ids);
    return found ? (uint32_t)((size_t)(found - (const char *)records) / size) : TW_PACKED_NONE;
}

uint32_t tw_packed_find_pass_name(const tw_packed *pack, uint32_t id) {
    return bisect(pack->pass_names.items, pack->pass_names.count, sizeof(tw_packed_name), id);
}

uint32_t tw_packed_find_resource_name(const tw_packed *pack, uint32_t id) {
    return bisect(pack->resource_names.items, pack->resource_names.count, sizeof(tw_packed_name),
                  id);
}

uint32_t tw_packed_find_shader(const tw_packed *pack, uint32_t id) {
    return bisect(pack->shaders.items, pack->shaders.count, sizeof(tw_packed_shader), id);
}

uint32_t tw_packed_find_value(const tw_packed *pack, tw_packed_range values, uint32_t id) {
    for (uint32_t i = 0; i < values.count; i++)
        if (TW_PACKED_AT(pack, values, values)[i].id == id)
            return i;
    return TW_PACKED_NONE;
}

uint32_t tw_packed_find_keyword(const tw_packed *pack, const tw_packed_shader *shader,
                                uint32_t id) {
    for (uint32_t i = 0; i < shader->keywords.count; i++)
        if (TW_PACKED_AT(pack, keywords, shader->keywords)[i].id == id)
            return i;
    return TW_PACKED_NONE;
}

uint32_t tw_packed_find_program(const tw_packed *pack, const tw_packed_pass *pass,
                                uint32_t shader) {
    for (uint32_t i = 0; i < pass->programs.count; i++) {
        uint32_t program = TW_PACKED_AT(pack, pass_programs, pass->programs)[i].program;
        if (pack->programs.items[program].shader == shader)
            return program;
    }
    return TW_PACKED_NONE;
}

static const tw_packed_keyword *keywords_of(const tw_packed *pack,
                                            const tw_packed_program *program) {
    return TW_PACKED_AT(pack, keywords, pack->shaders.items[program->shader].keywords);
}

uint32_t tw_packed_find_variant(const tw_packed *pack, const tw_packed_program *program,
                                uint32_t *values) {
    uint32_t node = program->root, variant = program->variants.first;
    for (uint32_t i = 0; i < program->presets.count; i++) {
        tw_packed_preset preset = TW_PACKED_AT(pack, presets, program->presets)[i];
        if (preset.fixed != TW_PACKED_NONE)
            values[i] = preset.fixed;
        else if (values[i] == TW_PACKED_NONE)
            values[i] = preset.usual;
        if (node == TW_PACKED_NONE || values[i] >= pack->nodes.items[node].edges.count) {
            node = TW_PACKED_NONE;
            continue;
        }
        tw_packed_edge edge = TW_PACKED_AT(pack, edges, pack->nodes.items[node].edges)[values[i]];
        node = edge.node;
        variant += edge.skip;
    }
    return node == TW_PACKED_NONE ? TW_PACKED_NONE : variant;
}

void tw_packed_variant_values(const tw_packed *pack, const tw_packed_program *program,
                              uint32_t number, uint32_t *values) {
    const tw_packed_keyword *keywords = keywords_of(pack, program);
    uint32_t node = program->root;
    for (uint32_t i = 0; i < program->presets.count; i++) {
        tw_packed_range edges = pack->nodes.items[node].edges;
        uint32_t skipped = 0;
        values[i] = 0;
        for (uint32_t value = 0; value < edges.count && value < keywords[i].values.count; value++) {
            tw_packed_edge edge = TW_PACKED_AT(pack, edges, edges)[value];
            if (edge.node != TW_PACKED_NONE && edge.skip <= number) {
                values[i] = value;
                node = edge.node;
                skipped = edge.skip;
            }
        }
        number -= skipped;
    }
}

static bool condition_holds(const tw_packed *pack, tw_packed_range terms, const uint32_t *values) {
    bool stack[TW_PACKED_MAX_RULE_DEPTH + 1] = {0};
    bool *top = stack;
    for (uint32_t i = 0; i < terms.count; i++) {
        tw_packed_term term = TW_PACKED_AT(pack, terms, terms)[i];
        if (term.op == TW_PACKED_NOT) {
            *top = !*top;
        } else if (term.op == TW_PACKED_AND || term.op == TW_PACKED_OR) {
            top--;
            *top = term.op == TW_PACKED_AND ? top[0] && top[1] : top[0] || top[1];
        } else {
            *++top = term.op == TW_PACKED_IS && values[term.keyword] == term.value;
        }
    }
    return *top;
}

tw_packed_cause tw_packed_explain_miss(const tw_packed *pack, const tw_packed_program *program,
                                       const uint32_t *values,
                                       char message[TW_PACKED_MESSAGE_SIZE]) {
    static const char *const causes[] = {"override", "rule", "pass", "usage file"};
    const char *shader = tw_packed_text(pack, pack->shaders.items[program->shader].name);
    for (uint32_t i = 0; i < program->exclusions.count; i++) {
        const tw_packed_exclusion *exclusion =
            &TW_PACKED_AT(pack, exclusions, program->exclusions)[i];
        if (condition_holds(pack, exclusion->terms, values))
            continue;
        snprintf(message, TW_PACKED_MESSAGE_SIZE, "the %s '%s' removed this variant of '%s'",
                 causes[exclusion->cause], tw_packed_text(pack, exclusion->text), shader);
        return (tw_packed_cause)exclusion->cause;
    }
    // An override for another option setting added one of the values.
    snprintf(message, TW_PACKED_MESSAGE_SIZE, "this variant of '%s' is not declared for this plan",
             shader);
    return TW_PACKED_BY_OVERRIDE;
}

// Tries the fallbacks of keywords `first` to `end - 1` together.
static uint32_t try_fallbacks(const tw_packed *pack, const tw_packed_program *program,
                              uint32_t *values, uint32_t first, uint32_t end) {
    const tw_packed_keyword *keywords = keywords_of(pack, program);
    uint32_t tried[TW_PACKED_MAX_KEYWORDS];
    size_t size = program->presets.count * sizeof *values;
    memcpy(tried, values, size);
    for (uint32_t i = first; i < end; i++)
        if (keywords[i].fallback != TW_PACKED_NONE)
            tried[i] = keywords[i].fallback;
    uint32_t variant = tw_packed_find_variant(pack, program, tried);
    if (variant != TW_PACKED_NONE)
        memcpy(values, tried, size);
    return variant;
}

// Each keyword alone first, so as to change as little as may be; then more and more of them.
uint32_t tw_packed_find_fallback(const tw_packed *pack, const tw_packed_program *program,
                                 uint32_t *values) {
    const tw_packed_keyword *keywords = keywords_of(pack, program);
    uint32_t count = program->presets.count, variant = TW_PACKED_NONE;
    for (uint32_t i = 0; i < count && variant == TW_PACKED_NONE; i++)
        if (keywords[i].fallback != TW_PACKED_NONE)
            variant = try_fallbacks(pack, program, values, i, i + 1);
    for (uint32_t i = 1; i < count && variant == TW_PACKED_NONE; i++)
        if (keywords[i].fallback != TW_PACKED_NONE)
            variant = try_fallbacks(pack, program, values, 0, i + 1);
    return variant;
}

static void add_modules(const tw_packed *pack, const tw_packed_listed_module *list, uint32_t count,
                        tw_packed_linked *linked) {
    for (uint32_t i = 0; i < count; i++) {
        if (list[i].module == TW_PACKED_NONE)
            continue;
        linked->modules[linked->count++] = list[i].module;
        linked->stages |= pack->modules.items[list[i].module].stage;
    }
}

tw_packed_linked tw_packed_link(const tw_packed *pack, const tw_packed_variant *variant) {
    tw_packed_linked linked = {.inputs = variant->inputs, .outputs = variant->outputs};
    add_modules(pack, variant->first_modules, TW_PACKED_FIRST_MODULES, &linked);
    add_modules(pack, TW_PACKED_AT(pack, listed_modules, variant->more_modules),
                variant->more_modules.count, &linked);
    return linked;
}

tw_packed_linked tw_packed_link_for_alpha(const tw_packed *pack, const tw_packed_variant *variant,
                                          bool with_alpha) {
    if (!variant->other_alpha_modules.count || (variant->outputs & 1) == with_alpha)
        return tw_packed_link(pack, variant);
    tw_packed_linked other = {.inputs = variant->other_alpha_inputs,
                              .outputs = variant->outputs ^ 1};
    add_modules(pack, TW_PACKED_AT(pack, listed_modules, variant->other_alpha_modules),
                variant->other_alpha_modules.count, &other);
    return other;
}

uint32_t tw_packed_find_module(const tw_packed *pack, const tw_packed_linked *linked,
                               uint32_t stage) {
    for (uint32_t i = 0; i < linked->count; i++)
        if (pack->modules.items[linked->modules[i]].stage == stage)
            return linked->modules[i];
    return TW_PACKED_NONE;
}

uint32_t tw_packed_program_stages(const tw_packed *pack, const tw_packed_program *program) {
    return program->variants.count
               ? tw_packed_link(pack, TW_PACKED_AT(pack, variants, program->variants)).stages
               : 0;
}
