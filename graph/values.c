#include "graph/values.h"

#include "graph/messages.h"
#include "support/suggest.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

const tw_format_info *tw_read_format(const tw_reader *reader, const tw_node *node) {
    const char *name = tw_read_text(reader, node, NULL);
    const tw_format_info *format = name ? tw_format_named(name) : NULL;
    if (format || !name)
        return format;
    tw_suggestion nearest = {strncasecmp(name, "VK_FORMAT_", 10) ? name : name + 10};
    size_t length = strlen(nearest.unknown);
    for (uint32_t i = 0; i < tw_format_count; i++) {
        // A name that only lacks its _PACK32 is nearer than any misspelling.
        if (!strncasecmp(tw_formats[i].name, nearest.unknown, length)) {
            nearest.best = tw_formats[i].name;
            break;
        }
        tw_suggest(&nearest, tw_formats[i].name);
    }
    tw_report_hint(reader->diagnostics, node->at, tw_suggestion_hint(reader->arena, &nearest),
                   TW_MESSAGE_UNKNOWN_FORMAT, name);
    return NULL;
}

bool tw_check_version(const tw_reader *reader, const tw_node *root) {
    const tw_node *node = tw_node_get(root, "tilewright");
    double version = tw_read_number(reader, node, 1);
    if (version != 1)
        tw_report(reader->diagnostics, node->at, TW_MESSAGE_NEWER_VERSION, node->text);
    return version == 1;
}

static bool check_length(const tw_reader *reader, const tw_node *node, size_t valid,
                         const char *role, const char *rule) {
    if (!tw_read_text(reader, node, NULL))
        return false;
    if (node->text[valid])
        tw_report(reader->diagnostics, node->at, TW_MESSAGE_BAD_NAME, node->text, role, rule);
    else if (valid > TW_MAX_NAME_LENGTH)
        tw_report(reader->diagnostics, node->at, TW_MESSAGE_OVER_LIMIT, TW_MAX_NAME_LENGTH,
                  "bytes in a name");
    return !node->text[valid] && valid <= TW_MAX_NAME_LENGTH;
}

bool tw_check_name(const tw_reader *reader, const tw_node *node, const char *role) {
    const unsigned char *text = (const unsigned char *)node->text;
    size_t valid = 0;
    while (isalnum(text[valid]) || text[valid] == '_' || text[valid] == '-' || text[valid] > 127)
        valid++;
    return check_length(reader, node, valid, role, "letters, digits, '_' and '-'");
}

size_t tw_identifier_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return isdigit((unsigned char)text[0]) ? 0 : length;
}

bool tw_check_identifier(const tw_reader *reader, const tw_node *node, const char *role) {
    return check_length(reader, node, tw_identifier_length(node->text), role,
                        "A to Z, '_' and digits, with no digit first");
}

bool tw_forbid_keys(const tw_reader *reader, const tw_node *map, const char *const *keys,
                    const char *other) {
    for (; *keys; keys++) {
        if (tw_node_get(map, *keys)) {
            tw_report(reader->diagnostics, tw_node_find(map, *keys)->key->at,
                      TW_MESSAGE_KEY_CONFLICT, *keys, other);
            return false;
        }
    }
    return true;
}
