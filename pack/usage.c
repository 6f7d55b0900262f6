#include "pack/usage.h"

#include <stdio.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

// Appends three strings at `length`, as far as they fit, and gives the length with all of them.
static size_t append(char *text, size_t capacity, size_t length, const char *a, const char *b,
                     const char *c) {
    bool fits = length < capacity;
    return length + (size_t)snprintf(fits ? text + length : NULL, fits ? capacity - length : 0,
                                     "%s%s%s", a, b, c);
}

// A pass's name may have spaces, and a shader that is named after its file any character.
static const char *quote_for(const char *name) {
    return strpbrk(name, " \t#=") ? "\"" : "";
}

size_t tw_usage_write_line(const tw_packed *pack, const tw_packed_program *program,
                           const char *pass, const uint32_t *values, char *text, size_t capacity) {
    const tw_packed_shader *shader = &pack->shaders.items[program->shader];
    const char *name = tw_packed_text(pack, shader->name);
    size_t length = append(text, capacity, 0, quote_for(name), name, quote_for(name));
    length = append(text, capacity, length, " ", "", "");
    pass = pass ? pass : "-";
    length = append(text, capacity, length, quote_for(pass), pass, quote_for(pass));
    for (uint32_t i = 0; i < shader->keywords.count; i++) {
        const tw_packed_keyword *keyword = &TW_PACKED_AT(pack, keywords, shader->keywords)[i];
        if (values[i] >= keyword->values.count)
            continue;
        const tw_packed_value *value = &TW_PACKED_AT(pack, values, keyword->values)[values[i]];
        length = append(text, capacity, length, " ", tw_packed_text(pack, keyword->name), "=");
        length = append(text, capacity, length, tw_packed_text(pack, value->name), "", "");
    }
    return append(text, capacity, length, "\n", "", "");
}

// The end of the text reads as the end of a line, and so does a CR with no LF after it.
static char peek(const tw_usage_reader *reader) {
    size_t at = reader->position;
    if (at >= reader->size)
        return '\n';
    bool is_lone =
        reader->text[at] == '\r' && (at + 1 == reader->size || reader->text[at + 1] != '\n');
    return is_lone ? '\n' : reader->text[at];
}

static void skip_blanks(tw_usage_reader *reader) {
    while (peek(reader) == ' ' || peek(reader) == '\t' || peek(reader) == '\r')
        reader->position++;
}

// Moves to the next word, past comments, line ends, and the mark that starts each joined file.
static void skip_to_word(tw_usage_reader *reader) {
    for (skip_blanks(reader); reader->position < reader->size; skip_blanks(reader)) {
        if (peek(reader) == '#') {
            while (peek(reader) != '\n')
                reader->position++;
        } else if (peek(reader) == '\n') {
            reader->line++;
            reader->line_start = ++reader->position;
            reader->in_variant = false;
        } else if (reader->size - reader->position >= 3 &&
                   !memcmp(reader->text + reader->position, BYTE_ORDER_MARK, 3)) {
            reader->position += 3;
            reader->line_start += 3;
        } else {
            return;
        }
    }
}

// False if there is none, or it is too long.
static bool read_word(tw_usage_reader *reader, char *word) {
    bool quoted = peek(reader) == '"';
    const char *stops = quoted ? "\"\n" : " \t\r\n#=";
    size_t length = 0;
    reader->position += quoted;
    for (; !strchr(stops, peek(reader)) && length < TW_USAGE_MAX_NAME; reader->position++)
        word[length++] = peek(reader);
    word[length] = '\0';
    bool ended = quoted ? peek(reader) == '"' : strchr(stops, peek(reader)) != NULL;
    reader->position += quoted && ended;
    return length && ended;
}

static tw_usage_item fail(tw_usage_reader *reader, const char *error) {
    reader->error = error;
    return TW_USAGE_ERROR;
}

static tw_usage_item read_keyword(tw_usage_reader *reader) {
    if (read_word(reader, reader->name) && peek(reader) == '=') {
        reader->position++;
        if (read_word(reader, reader->value))
            return TW_USAGE_KEYWORD;
    }
    return fail(reader, "expected KEYWORD=VALUE");
}

tw_usage_item tw_usage_next(tw_usage_reader *reader) {
    if (!reader->line)
        reader->line = 1;
    for (skip_to_word(reader); reader->position < reader->size; skip_to_word(reader)) {
        reader->column = (uint32_t)(reader->position - reader->line_start + 1);
        if (reader->in_variant)
            return read_keyword(reader);
        bool whole = read_word(reader, reader->name);
        skip_blanks(reader);
        whole = whole && read_word(reader, reader->value) && peek(reader) != '=';
        if (whole && !strcmp(reader->name, "tilewright-usage")) {
            if (strcmp(reader->value, "1") != 0)
                return fail(reader, "this version of the usage file needs a newer Tilewright");
            reader->has_header = true;
            continue;
        }
        if (!reader->has_header)
            return fail(reader, "a usage file starts with the line 'tilewright-usage 1'");
        reader->in_variant = true;
        return whole ? TW_USAGE_VARIANT : fail(reader, "expected a shader, then a pass or '-'");
    }
    return TW_USAGE_END;
}
