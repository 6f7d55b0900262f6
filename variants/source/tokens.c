#include "variants/source/tokens.h"

#include "support/any_case.h"

#include <ctype.h>
#include <string.h>

bool tw_is_name_character(char character) {
    return character == '_' || isalnum((unsigned char)character);
}

static void advance(tw_lexer *lexer) {
    lexer->lines_passed += *lexer->next++ == '\n';
}

static void skip_comment(tw_lexer *lexer) {
    bool block = lexer->next[1] == '*';
    lexer->next += 2;
    while (*lexer->next) {
        if (block && lexer->next[0] == '*' && lexer->next[1] == '/') {
            lexer->next += 2;
            return;
        }
        bool is_continued = lexer->next[0] == '\n' && lexer->next[-1] == '\\';
        if (!block && lexer->next[0] == '\n' && !is_continued)
            return;
        // Whether a line comment goes on depends on the version; and this may be a split `*/`.
        lexer->irregular |= is_continued && (!block || lexer->next[-2] == '*');
        advance(lexer);
    }
    lexer->irregular = true;
}

// Stops at the line break that ends a directive.
static void skip_space(tw_lexer *lexer) {
    const char *start = lexer->next;
    for (;;) {
        const char *at = lexer->next;
        if (at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
            skip_comment(lexer);
        } else if (at[0] == '\\' && at[1] == '\n') {
            lexer->irregular |= at == start && !isspace((unsigned char)at[2]);
            lexer->next++;
            advance(lexer);
        } else if (at[0] == '\n' && !lexer->in_directive) {
            lexer->line_started = false;
            advance(lexer);
        } else if (at[0] != '\n' && isspace((unsigned char)at[0])) {
            lexer->next++;
        } else {
            return;
        }
    }
}

static tw_token_kind read_token(tw_lexer *lexer) {
    char first = *lexer->next;
    if (!first || first == '\n') {
        bool ends_directive = lexer->in_directive;
        lexer->in_directive = false;
        return ends_directive ? TW_TOKEN_DIRECTIVE_END : TW_TOKEN_END;
    }
    lexer->next++;
    if (first == '#' && !lexer->line_started) {
        lexer->in_directive = true;
        return TW_TOKEN_DIRECTIVE_START;
    }
    if (first == '"' || (first == '<' && lexer->after_include)) {
        lexer->next += strcspn(lexer->next, first == '"' ? "\"\n" : ">\n");
        lexer->next += *lexer->next && *lexer->next != '\n';
        return TW_TOKEN_STRING;
    }
    if (!tw_is_name_character(first))
        return TW_TOKEN_SYMBOL;
    while (tw_is_name_character(*lexer->next))
        lexer->next++;
    return isdigit((unsigned char)first) ? TW_TOKEN_NUMBER : TW_TOKEN_NAME;
}

tw_token tw_next_token(tw_lexer *lexer) {
    const char *start = lexer->next;
    skip_space(lexer);
    tw_token token = {
        .text = lexer->next, .line = lexer->lines_passed + 1, .spaced = lexer->next != start};
    token.kind = read_token(lexer);
    token.length = (uint32_t)(lexer->next - token.text);
    lexer->line_started = true;
    lexer->after_include = lexer->in_directive && tw_token_is(token, "include");
    return token;
}

bool tw_token_is(tw_token token, const char *text) {
    return token.text[0] == text[0] && !strncmp(token.text, text, token.length) &&
           !text[token.length];
}

bool tw_token_is_like(tw_token token, const char *text) {
    return strlen(text) == token.length &&
           !tw_compare_start_any_case(token.text, text, token.length);
}

static uint32_t count_characters(const char *start, const char *end) {
    uint32_t count = 0;
    for (; start < end; start++)
        count += (*start & 0xC0) != 0x80;
    return count;
}

tw_location tw_token_location(const tw_source *source, tw_token token) {
    const char *line = token.text;
    while (line > source->text && line[-1] != '\n')
        line--;
    return (tw_location){source, token.line, count_characters(line, token.text) + 1,
                         count_characters(token.text, token.text + token.length)};
}

tw_location tw_find_in_line(const tw_source *source, uint32_t line, const char *text) {
    tw_lexer lexer = {source->text};
    tw_token whole = {0};
    for (tw_token token; (token = tw_next_token(&lexer)).kind && token.line <= line;) {
        if (token.line < line || !token.length)
            continue;
        if (tw_token_is_like(token, text))
            return tw_token_location(source, token);
        if (!whole.text)
            whole = token;
        whole.length = (uint32_t)(token.text + token.length - whole.text);
    }
    return whole.text ? tw_token_location(source, whole) : (tw_location){source, line, 1, 0};
}
