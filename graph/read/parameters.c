// Replaces `$name` and `$(arithmetic)`.
#include "graph/read/parameters.h"

#include "graph/read/arithmetic.h"
#include "graph/read/conditions.h"
#include "graph/read/limits.h"
#include "graph/read/messages.h"
#include "support/suggest.h"
#include "support/text.h"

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
    parameter.influence = builder->influence;
    parameter.next = scope->parameters;
    scope->parameters = tw_copy(&builder->scratch, &parameter, sizeof parameter);
}

void tw_enclose_scope(tw_frame_builder *builder, tw_name_scope *scope, tw_enclosure enclosure) {
    enclosure.outer = scope->enclosure;
    enclosure.depth = scope->depth;
    scope->enclosure = tw_copy(&builder->scratch, &enclosure, sizeof enclosure);
}

static tw_node *make_node(const place *p, tw_node_kind kind, const char *text) {
    tw_node node = {.kind = kind, .at = p->at, .text = text, .scope = p->scope};
    return tw_copy(&p->builder->scratch, &node, sizeof node);
}

// The value of a parameter, a counter or an option. NULL after an error.
static const tw_node *look_up(const place *p, const char *name) {
    const tw_description *description = p->builder->sources->description;
    const tw_parameter *parameter = tw_find_parameter(p->scope, name);
    if (parameter) {
        tw_heed(p->builder, parameter->influence);
        return parameter->value;
    }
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
