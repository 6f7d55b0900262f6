#include "graph/values.h"

#include "graph/messages.h"
#include "support/any_case.h"
#include "support/suggest.h"

#include <ctype.h>
#include <string.h>

// Whether `written` is the start of `name`, but for underscores and an inner "UNORM".
static bool abbreviates(const char *written, const char *name) {
    while (*written && *name) {
        if (toupper((unsigned char)*written) == *name)
            written++, name++;
        else if (*written == '_')
            written++;
        else if (!strncmp(name, "_UNORM_", 7) && toupper((unsigned char)*written) != 'U')
            name += 7;
        else if (*name++ != '_')
            return false;
    }
    return !*written;
}

// People write GLSL's names, such as RGBA16F, and short ones, such as D24S8.
static const char *format_hint(tw_arena *arena, const char *name) {
    tw_suggestion nearest = {tw_compare_start_any_case(name, "VK_FORMAT_", 10) ? name : name + 10};
    for (const tw_format_info *format = tw_formats; format < tw_formats + tw_format_count;
         format++) {
        if (abbreviates(nearest.unknown, format->name) ||
            (format->qualifier && !tw_compare_any_case(format->qualifier, name)))
            return tw_suggestion_hint(arena, &(tw_suggestion){.best = format->name});
        tw_suggest(&nearest, format->name);
    }
    return nearest.best && nearest.distance <= 3
               ? tw_suggestion_hint(arena, &nearest)
               : "name an uncompressed Vulkan format, such as B10G11R11_UFLOAT_PACK32";
}

const tw_format_info *tw_read_format(const tw_reader *reader, const tw_node *node) {
    const char *name = tw_read_text(reader, node, NULL);
    const tw_format_info *format = name ? tw_format_named(name) : NULL;
    if (name && !format)
        tw_report_hint(reader->diagnostics, node->at, format_hint(reader->arena, name),
                       TW_MESSAGE_UNKNOWN_FORMAT, name);
    return format;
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

static size_t name_length(const char *name, const char *signs) {
    const unsigned char *text = (const unsigned char *)name;
    size_t length = 0;
    while (text[length] &&
           (isalnum(text[length]) || text[length] > 127 || strchr(signs, text[length])))
        length++;
    return length;
}

bool tw_check_name(const tw_reader *reader, const tw_node *node, const char *role) {
    return check_length(reader, node, name_length(node->text, "_-"), role,
                        "letters, digits, '_' and '-'");
}

bool tw_check_pass_name(const tw_reader *reader, const tw_node *node) {
    return check_length(reader, node, name_length(node->text, "_-. "), "a pass",
                        "letters, digits, spaces, '_', '-' and '.'");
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

tw_strings tw_with_default_first(tw_arena *arena, tw_strings values, uint32_t index) {
    tw_strings moved = {0};
    *TW_PUSH(arena, &moved) = values.items[index];
    for (uint32_t i = 0; i < values.count; i++)
        if (i != index)
            *TW_PUSH(arena, &moved) = values.items[i];
    return moved;
}
