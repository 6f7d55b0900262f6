// Replaces `$name` and `$(arithmetic)`, and counts through `repeat`.
#include "graph/read/parameters.h"

#include "graph/read/arithmetic.h"
#include "graph/read/conditions.h"
#include "graph/read/limits.h"
#include "graph/read/messages.h"
#include "support/suggest.h"
#include "support/text.h"

#include <math.h>
#include <string.h>

typedef struct place {
    tw_frame_builder *builder;
    const tw_name_scope *scope;
    tw_location at;
} place;

const tw_parameter *tw_find_parameter(const tw_name_scope *scope, const char *name) {
    const tw_parameter *parameter = scope->parameters;
    while (parameter && strcmp(parameter->name, name) != 0)
        parameter = parameter->next;
    return parameter;
}

void tw_add_parameter(tw_frame_builder *builder, tw_name_scope *scope, tw_parameter parameter) {
    parameter.next = scope->parameters;
    scope->parameters = tw_copy(&builder->scratch, &parameter, sizeof parameter);
}

static tw_node *make_node(const place *p, tw_node_kind kind, const char *text) {
    tw_node node = {.kind = kind, .at = p->at, .text = text, .scope = p->scope};
    return tw_copy(&p->builder->scratch, &node, sizeof node);
}

// The value of a parameter, a counter or an option. NULL after an error.
static const tw_node *look_up(const place *p, const char *name) {
    const tw_description *description = p->builder->sources->description;
    const tw_parameter *parameter = tw_find_parameter(p->scope, name);
    if (parameter)
        return parameter->value;
    uint32_t option = tw_find_option(description, name);
    if (option != TW_NONE) {
        tw_node *value =
            make_node(p, TW_NODE_SCALAR, tw_option_value(p->builder, p->scope, option));
        value->variable = &p->builder->sources->variables.items[option];
        return value;
    }
    tw_suggestion nearest = {name};
    for (parameter = p->scope->parameters; parameter; parameter = parameter->next)
        tw_suggest(&nearest, parameter->name);
    for (uint32_t i = 0; i < description->options.count; i++)
        tw_suggest(&nearest, description->options.items[i].name);
    tw_report_hint(p->builder->reader.diagnostics, p->at,
                   nearest.best ? tw_suggestion_hint(&p->builder->scratch, &nearest)
                                : "write $$ for a dollar sign",
                   TW_MESSAGE_UNKNOWN_PARAMETER, name);
    return NULL;
}

static bool look_up_number(void *context, const char *name, double *number) {
    const tw_node *value = look_up(context, name);
    return value && tw_parse_numeric(value->text, number);
}

static const char *spell_number(tw_arena *arena, double number) {
    return tw_format(arena, "%.15g", number + 0.0); // adding zero turns -0 into 0
}

// The value of the reference after a '$', which `*cursor` moves past. NULL after an error.
static const tw_node *evaluate_reference(place *p, const char **cursor) {
    const char *start = *cursor;
    tw_arena *arena = p->builder->reader.arena;
    bool bracketed = *start == '(';
    size_t length = tw_identifier_length(start + bracketed);
    if (length && (!bracketed || start[1 + length] == ')')) {
        *cursor += length + (bracketed ? 2 : 0);
        return look_up(p, tw_copy(&p->builder->scratch, start + bracketed, length));
    }
    if (*start == '{') {
        tw_report_hint(p->builder->reader.diagnostics, p->at, "write $(name) for a parameter",
                       TW_MESSAGE_BAD_ARITHMETIC, start - 1, "it has braces");
        return NULL;
    }
    if (!bracketed) {
        *cursor += *start == '$';
        return make_node(p, TW_NODE_SCALAR, "$");
    }
    double number = 0;
    const char *fault = tw_calculate(cursor, look_up_number, p, &number);
    if (fault)
        tw_report(p->builder->reader.diagnostics, p->at, TW_MESSAGE_BAD_ARITHMETIC, start - 1,
                  fault);
    return fault ? NULL : make_node(p, TW_NODE_SCALAR, spell_number(arena, number));
}

// A reference on its own stands for the whole value, whatever its kind. Text that holds a null one
// is null.
static const tw_node *expand_text(place *p, const char *cursor) {
    const char *start = cursor;
    tw_text text = {&p->builder->scratch};
    const tw_variable *last = NULL; // as in the macro "Q=$quality"
    for (const char *dollar; (dollar = strchr(cursor, '$'));) {
        tw_append_bytes(&text, cursor, (size_t)(dollar - cursor));
        cursor = dollar + 1;
        const tw_node *value = evaluate_reference(p, &cursor);
        if (!value)
            p->builder->stopped = true; // what follows from the gap would only mislead
        if (!value || value->kind == TW_NODE_NULL)
            return make_node(p, TW_NODE_NULL, "");
        if (dollar == start && !*cursor) {
            tw_pay_for(p->builder, p->at, value);
            return value;
        }
        if (value->kind != TW_NODE_SCALAR)
            tw_report_expected(&p->builder->reader, value, "text, since it is part of other text");
        if (!tw_spend(p->builder, p->at, 1 + strlen(value->text) / 8))
            return make_node(p, TW_NODE_NULL, "");
        tw_append(&text, "%s", value->text);
        last = value->variable;
    }
    tw_node *joined =
        make_node(p, TW_NODE_SCALAR,
                  tw_format(p->builder->reader.arena, "%s%s", tw_text_string(&text), cursor));
    joined->variable = last;
    return joined;
}

// In a list, a parameter that is null adds nothing, and one that is a list adds its items.
static void expand_item(place *p, tw_node *list, const tw_node *item) {
    const tw_node *value = tw_expand(p->builder, p->scope, item);
    if (item->kind != TW_NODE_SCALAR)
        TW_PUSH(&p->builder->scratch, &list->entries)->value = value;
    else
        for (uint32_t i = 0; i < tw_node_count(value); i++)
            TW_PUSH(&p->builder->scratch, &list->entries)->value = tw_node_item(value, i);
}

static void expand_entry(place *p, tw_node *map, tw_node_entry entry) {
    tw_node_entry expanded = {tw_expand(p->builder, p->scope, entry.key),
                              tw_expand(p->builder, p->scope, entry.value)};
    // Null would mean no condition, which is the opposite.
    if (entry.value->kind == TW_NODE_SCALAR && expanded.value->kind == TW_NODE_NULL &&
        tw_node_is_word(entry.key, "when"))
        expanded.value = make_node(p, TW_NODE_SCALAR, "false");
    if (expanded.key->kind != TW_NODE_NULL)
        *TW_PUSH(&p->builder->scratch, &map->entries) = expanded;
}

const tw_node *tw_expand(tw_frame_builder *builder, const tw_name_scope *scope,
                         const tw_node *node) {
    if (!node)
        return NULL;
    place p = {builder, scope, node->at};
    if (!tw_spend(builder, node->at, 1 + strlen(node->text) / TW_BYTES_A_VALUE))
        return make_node(&p, TW_NODE_NULL, "");
    if (strchr(node->text, '$'))
        return expand_text(&p, node->text);
    tw_node *copy = make_node(&p, node->kind, node->text);
    for (uint32_t i = 0; i < node->entries.count && !builder->stopped; i++) {
        if (node->kind == TW_NODE_LIST)
            expand_item(&p, copy, node->entries.items[i].value);
        else
            expand_entry(&p, copy, node->entries.items[i]);
    }
    return copy;
}

// A counter's values: a list, a count from 0, or `first..last` in either direction.
static const tw_node *counter_values(place *p, const tw_node *range) {
    if (range->kind == TW_NODE_LIST)
        return range;
    tw_node *list = make_node(p, TW_NODE_LIST, "");
    const char *dots = strstr(range->text, "..");
    double first = 0, last = 0;
    bool parsed = tw_parse_number(dots ? dots + 2 : range->text, &last);
    if (dots)
        parsed &= tw_parse_number(
            tw_copy(&p->builder->scratch, range->text, (size_t)(dots - range->text)), &first);
    double count = dots ? fabs(last - first) + 1 : last;
    if (!parsed || count < 0 || first != floor(first) || last != floor(last))
        tw_report_expected(&p->builder->reader, range, "a count, a range such as 1..4, or a list");
    else if (count > TW_MAX_ENTRIES)
        tw_report(p->builder->reader.diagnostics, range->at, TW_MESSAGE_OVER_LIMIT, TW_MAX_ENTRIES,
                  "turns of a repeat");
    else
        for (uint32_t i = 0; i < count && tw_spend(p->builder, range->at, 4); i++)
            TW_PUSH(&p->builder->scratch, &list->entries)->value = make_node(
                p, TW_NODE_SCALAR,
                spell_number(p->builder->reader.arena, last < first ? first - i : first + i));
    return list;
}

// Later counters run faster, and may depend on earlier ones.
static void add_turns(tw_frame_builder *builder, const tw_name_scope *scope,
                      const tw_node *counters, uint32_t index, tw_name_scopes *turns) {
    if (index == counters->entries.count) {
        *TW_PUSH(&builder->scratch, turns) = scope;
        return;
    }
    tw_node_entry counter = counters->entries.items[index];
    const tw_node *range = tw_expand(builder, scope, counter.value);
    if (builder->stopped || !tw_check_identifier(&builder->reader, counter.key, "a counter"))
        return;
    const tw_node *values = counter_values(&(place){builder, scope, range->at}, range);
    for (uint32_t i = 0; i < tw_node_count(values) && tw_spend(builder, range->at, 4); i++) {
        tw_name_scope *turn = tw_copy(&builder->scratch, scope, sizeof *scope);
        turn->parent = scope;
        turn->inclusion = NULL;
        tw_add_parameter(builder, turn, (tw_parameter){counter.key->text, tw_node_item(values, i)});
        add_turns(builder, turn, counters, index + 1, turns);
    }
}

tw_name_scopes tw_repeat(tw_frame_builder *builder, const tw_name_scope *scope,
                         const tw_node *node) {
    const tw_node *counters = tw_node_get(node, "repeat");
    tw_name_scopes turns = {0};
    if (!counters)
        *TW_PUSH(&builder->scratch, &turns) = scope;
    else if (counters->kind != TW_NODE_MAP || counters->entries.count > 8)
        tw_report_expected(&builder->reader, counters, "up to 8 counters, as in {i: 1..4}");
    else
        add_turns(builder, scope, counters, 0, &turns);
    return turns;
}
