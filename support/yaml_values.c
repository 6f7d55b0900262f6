#include "support/yaml_values.h"

#include "support/any_case.h"
#include "support/messages.h"
#include "support/names.h"
#include "support/suggest.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_KEYS 1024 // since each look-up goes through them all
#define MAX_BYTES 0x1p48

static bool has_decimal_comma(const char *text) {
    const char *comma = strchr(text, ',');
    return comma && comma > text && isdigit((unsigned char)comma[-1]) &&
           isdigit((unsigned char)comma[1]);
}

static const char *variable_hint(const tw_reader *reader, const char *text) {
    return tw_strings_find(reader->variables, text) == TW_NONE
               ? NULL
               : tw_format(reader->arena, "did you mean '$%s'?", text);
}

void tw_report_expected(const tw_reader *reader, const tw_node *node, const char *wanted) {
    static const char *const kinds[] = {"nothing", "", "a list", "a map"};
    if (has_decimal_comma(node->text))
        tw_report(reader->diagnostics, node->at, TW_MESSAGE_DECIMAL_COMMA);
    else
        tw_report_hint(reader->diagnostics, node->at, variable_hint(reader, node->text),
                       TW_MESSAGE_BAD_VALUE, wanted,
                       node->kind == TW_NODE_SCALAR
                           ? tw_format(reader->arena, "'%.80s'", node->text)
                           : kinds[node->kind]);
}

bool tw_report_split_number(const tw_reader *reader, const tw_node *list) {
    for (uint32_t i = 1; i < tw_node_count(list); i++) {
        const tw_node *first = tw_node_item(list, i - 1), *second = tw_node_item(list, i);
        if (tw_node_split_number(first, second) && !strchr(first->text, '.')) {
            tw_location at = first->at;
            at.length += 1 + second->at.length;
            tw_report_hint(reader->diagnostics, at, "for two numbers, put a space after the comma",
                           TW_MESSAGE_DECIMAL_COMMA);
            return true;
        }
    }
    return false;
}

bool tw_check_commas(const tw_reader *reader, const tw_node *list) {
    for (uint32_t i = 1; i < tw_node_count(list); i++) {
        tw_location first = tw_node_item(list, i - 1)->at, second = tw_node_item(list, i)->at;
        if (first.line == second.line && first.column + first.length + 1 < second.column)
            return !tw_report_split_number(reader, list);
    }
    return true;
}

uint32_t tw_read_map(const tw_reader *reader, const tw_node *node) {
    if (!node || node->kind == TW_NODE_NULL)
        return 0;
    if (node->kind == TW_NODE_MAP)
        return node->entries.count;
    tw_report_expected(reader, node, "a map");
    return 0;
}

static uint32_t find_word(const char *const *words, const char *text) {
    for (uint32_t i = 0; words[i]; i++)
        if (*text && !tw_compare_any_case(words[i], text))
            return i;
    return TW_NONE;
}

// The nearest of the words, or else all of them.
static const char *word_hint(tw_arena *arena, const char *const *words, const char *text) {
    tw_suggestion nearest = {text};
    tw_strings all = {0};
    for (; *words; words++) {
        tw_suggest(&nearest, *words);
        if (**words)
            *TW_PUSH(arena, &all) = *words;
    }
    return nearest.best ? tw_suggestion_hint(arena, &nearest)
                        : tw_format(arena, "use one of: %s", tw_strings_join(arena, all));
}

static const char *key_hint(tw_arena *arena, const char *const *keys, const char *text) {
    if (strstr(text, "\xC2\xA0"))
        return "it has a no-break space, as text copied from a web page may";
    return strchr(text, ':') ? "put a space after the colon" : word_hint(arena, keys, text);
}

bool tw_check_keys(const tw_reader *reader, const tw_node *node, const char *const *keys,
                   const char *owner) {
    uint32_t count = tw_read_map(reader, node);
    if (count > MAX_KEYS) {
        tw_report(reader->diagnostics, node->at, TW_MESSAGE_TOO_MANY_KEYS, owner, MAX_KEYS);
        return false;
    }
    for (uint32_t i = 0; i < count && !reader->diagnostics->overflowed; i++) {
        const tw_node *key = node->entries.items[i].key;
        if (!strncmp(key->text, "x-", 2))
            continue;
        if (find_word(keys, key->text) == TW_NONE) {
            tw_report_hint(reader->diagnostics, key->at, key_hint(reader->arena, keys, key->text),
                           TW_MESSAGE_UNKNOWN_KEY, key->text, owner);
            continue;
        }
        const tw_node *first = tw_node_find(node, key->text)->key;
        if (first != key)
            tw_report(reader->diagnostics, key->at, TW_MESSAGE_DUPLICATE_KEY, key->text,
                      first->at.line);
    }
    return tw_node_is(node, TW_NODE_MAP) || tw_node_is(node, TW_NODE_NULL);
}

const char *tw_read_text(const tw_reader *reader, const tw_node *node, const char *otherwise) {
    if (node && *node->text)
        return node->text;
    if (node)
        tw_report_expected(reader, node, "a name");
    return otherwise;
}

tw_strings tw_read_texts(const tw_reader *reader, const tw_node *list) {
    tw_strings texts = {0};
    for (uint32_t i = 0; i < tw_node_count(list); i++) {
        const char *text = tw_read_text(reader, tw_node_item(list, i), NULL);
        if (text)
            *TW_PUSH(reader->arena, &texts) = text;
    }
    return texts;
}

uint32_t tw_read_word(const tw_reader *reader, const tw_node *node, const char *const *words,
                      uint32_t otherwise) {
    const char *text = tw_read_text(reader, node, NULL);
    uint32_t index = text ? find_word(words, text) : otherwise;
    if (!text || index != TW_NONE)
        return index;
    const char *hint = variable_hint(reader, text);
    if (has_decimal_comma(text))
        tw_report(reader->diagnostics, node->at, TW_MESSAGE_DECIMAL_COMMA);
    else
        tw_report_hint(reader->diagnostics, node->at,
                       hint ? hint : word_hint(reader->arena, words, text), TW_MESSAGE_UNKNOWN_WORD,
                       text);
    return otherwise;
}

bool tw_parse_bool(const char *text, bool *value) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", NULL};
    uint32_t index = find_word(words, text);
    if (index != TW_NONE)
        *value = index % 2;
    return index != TW_NONE;
}

bool tw_read_bool(const tw_reader *reader, const tw_node *node, bool otherwise) {
    if (node && !tw_parse_bool(node->text, &otherwise))
        tw_report_expected(reader, node, "true or false");
    return otherwise;
}

bool tw_parse_number(const char *text, double *value) {
    char *end = NULL;
    double number = strtod(text, &end);
    if (end == text || end[strspn(end, " ")] || !(fabs(number) < INFINITY))
        return false;
    *value = number;
    return true;
}

bool tw_parse_numeric(const char *text, double *value) {
    bool truth = false;
    if (!tw_parse_bool(text, &truth))
        return tw_parse_number(text, value);
    *value = truth;
    return true;
}

double tw_read_number(const tw_reader *reader, const tw_node *node, double otherwise) {
    if (node && !tw_parse_number(node->text, &otherwise))
        tw_report_expected(reader, node, "a number");
    return otherwise;
}

uint32_t tw_read_integer(const tw_reader *reader, const tw_node *node, uint32_t least,
                         uint32_t most, uint32_t otherwise) {
    double number = 0;
    if (!node)
        return otherwise;
    if (tw_parse_number(node->text, &number) && number >= least && number <= most &&
        number == floor(number))
        return (uint32_t)number;
    tw_report_expected(reader, node,
                       tw_format(reader->arena, "a whole number from %u to %u", least, most));
    return otherwise;
}

uint64_t tw_read_bytes(const tw_reader *reader, const tw_node *node, uint64_t otherwise) {
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "kB", "MB", "GB", NULL};
    static const double sizes[] = {1, 0x1p10, 0x1p20, 0x1p30, 1e3, 1e6, 1e9};
    if (!node)
        return otherwise;
    char *end = NULL;
    double number = strtod(node->text, &end);
    end += strspn(end, " ");
    uint32_t unit = *end ? find_word(units, end) : 0;
    double bytes = unit == TW_NONE ? 0 : number * sizes[unit];
    if (bytes >= 1 && bytes <= MAX_BYTES && (unit || bytes == floor(bytes)))
        return (uint64_t)llround(bytes);
    tw_report_expected(reader, node, "a size in bytes, such as 4096 or 64MiB");
    return otherwise;
}
