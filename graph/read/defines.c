// Reads `defines`, and checks that each macro has one owner.
#include "graph/read/defines.h"

#include "graph/read/limits.h"
#include "graph/read/messages.h"

#include <string.h>

static void add_define(const tw_reader *reader, const tw_node *name, const tw_node *value,
                       bool is_macro, tw_defines *defines) {
    if (!tw_check_identifier(reader, name, "a macro"))
        return;
    if (value->kind != TW_NODE_SCALAR || strpbrk(value->text, "\r\n") ||
        (*value->text && value->text[strlen(value->text) - 1] == '\\')) {
        tw_report_expected(reader, value, "one line of text");
        return;
    }
    tw_define added = {name->text, value->text, name->at};
    if (value->variable && tw_strings_find(value->variable->values, value->text) != TW_NONE)
        added.option = value->variable;
    // The preprocessor takes `true` or `on` for an unknown name, and so for 0.
    bool truth = false;
    added.is_boolean = is_macro && tw_parse_bool(value->text, &truth);
    if (added.is_boolean)
        added.value = truth ? "1" : "0";
    uint32_t index = 0;
    while (index < defines->count && strcmp(defines->items[index].name, name->text) != 0)
        index++;
    if (index == TW_MAX_KEYWORDS)
        tw_report(reader->diagnostics, name->at, TW_MESSAGE_OVER_LIMIT, TW_MAX_KEYWORDS, "macros");
    else
        *(index < defines->count ? &defines->items[index] : TW_PUSH(reader->arena, defines)) =
            added;
}

static void read_list(const tw_reader *reader, const tw_node *node, bool are_macros,
                      tw_defines *defines) {
    for (uint32_t i = 0; i < tw_node_count(node) && !reader->diagnostics->overflowed; i++) {
        const tw_node *item = tw_node_item(node, i);
        if (item->kind == TW_NODE_MAP) {
            for (uint32_t j = 0; j < item->entries.count; j++)
                if (item->entries.items[j].value->kind != TW_NODE_NULL)
                    add_define(reader, item->entries.items[j].key, item->entries.items[j].value,
                               are_macros, defines);
            continue;
        }
        size_t length = strcspn(item->text, "=");
        tw_node name = *item, value = *item;
        name.text = tw_copy(reader->arena, item->text, length);
        value.text = item->text[length] ? item->text + length + 1 : "1";
        add_define(reader, &name, &value, are_macros, defines);
    }
}

void tw_read_defines(const tw_reader *reader, const tw_node *node, tw_defines *defines) {
    read_list(reader, node, true, defines);
}

void tw_read_keyword_settings(const tw_reader *reader, const tw_node *node, tw_defines *settings) {
    read_list(reader, node, false, settings);
}

// A keyword's macros: its name, and then one for each named value.
static tw_strings macros_of(tw_arena *arena, const tw_keyword *keyword) {
    tw_strings macros = {0};
    *TW_PUSH(arena, &macros) = keyword->name;
    if (keyword->kind != TW_KEYWORD_NAMED)
        return macros;
    for (uint32_t i = 0; i < keyword->values.count; i++)
        *TW_PUSH(arena, &macros) =
            tw_format(arena, "%s_%s", keyword->name, keyword->values.items[i]);
    return macros;
}

// With `FOG: [NONE, EXP]`, nothing else may be called FOG_EXP.
void tw_check_shader_macros(tw_frame_builder *builder, const tw_shader *shader) {
    tw_names owners = {0};
    for (uint32_t i = 0; i < shader->defines.count; i++)
        tw_names_set(&builder->scratch, &owners, shader->defines.items[i].name, 0);
    for (uint32_t i = 0; i < shader->keywords.count; i++) {
        const tw_keyword *keyword = &shader->keywords.items[i];
        tw_strings macros = macros_of(&builder->scratch, keyword);
        for (uint32_t j = 0; j < macros.count && tw_spend(builder, keyword->at, 1); j++) {
            uint32_t owner = tw_names_find(&owners, macros.items[j]); // 0 for `defines`
            if (owner != TW_NONE && owner != i + 1)
                tw_report(builder->reader.diagnostics, keyword->at, TW_MESSAGE_MACRO_CLASH,
                          keyword->name, owner ? shader->keywords.items[owner - 1].name : "defines",
                          macros.items[j]);
            tw_names_set(&builder->scratch, &owners, macros.items[j], i + 1);
        }
    }
}

// The keyword's value that would define the macro; "" for its own name; or NULL.
static const char *value_behind(const tw_keyword *keyword, const char *macro) {
    size_t length = strlen(keyword->name);
    if (strncmp(macro, keyword->name, length) != 0)
        return NULL;
    if (!macro[length])
        return "";
    const char *value = macro + length + 1;
    if (keyword->kind != TW_KEYWORD_NAMED || macro[length] != '_')
        return NULL;
    for (uint32_t i = 0; i < keyword->stripped.count; i++)
        if (!strcmp(keyword->stripped.items[i].value, value))
            return value;
    return tw_strings_find(keyword->values, value) == TW_NONE ? NULL : value;
}

void tw_check_pass_macros(tw_frame_builder *builder, const tw_pass *pass) {
    for (uint32_t s = 0; s < pass->shaders.count; s++) {
        const tw_shader *shader = &builder->frame->shaders.items[pass->shaders.items[s]];
        if (!tw_spend(builder, pass->at, (size_t)shader->keywords.count * pass->defines.count / 16))
            return;
        for (uint32_t k = 0; k < shader->keywords.count; k++) {
            const tw_keyword *keyword = &shader->keywords.items[k];
            for (uint32_t i = 0; i < pass->defines.count; i++) {
                const tw_define *macro = &pass->defines.items[i];
                const char *value = value_behind(keyword, macro->name);
                if (value)
                    tw_report_hint(builder->reader.diagnostics, macro->at,
                                   tw_format(&builder->scratch, "write keywords: {%s: %s} instead",
                                             keyword->name, *value ? value : macro->value),
                                   TW_MESSAGE_HIDDEN_KEYWORD, macro->name, keyword->name,
                                   shader->name);
            }
        }
    }
}
