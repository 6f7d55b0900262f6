// GLSL as tokens, as far as finding includes, names and declarations needs.
#ifndef TW_VARIANTS_SOURCE_TOKENS_H
#define TW_VARIANTS_SOURCE_TOKENS_H

#include "support/diagnostics.h"

typedef enum tw_token_kind {
    TW_TOKEN_END,
    TW_TOKEN_NAME,
    TW_TOKEN_NUMBER,
    TW_TOKEN_STRING, // with its quotes; after #include, also one in angle brackets
    TW_TOKEN_SYMBOL, // one character
    TW_TOKEN_DIRECTIVE_START,
    TW_TOKEN_DIRECTIVE_END,
} tw_token_kind;

typedef struct tw_token {
    tw_token_kind kind;
    const char *text;
    uint32_t length, line;
    bool spaced; // white space or a comment comes before it
} tw_token;

// Start with `tw_lexer lexer = {text};`. The text ends in a zero byte, and its lines in '\n'.
typedef struct tw_lexer {
    const char *next;
    uint32_t lines_passed;
    bool in_directive, line_started, after_include;
    bool irregular; // a backslash continued a token or a comment, or a comment was left open
} tw_lexer;

tw_token tw_next_token(tw_lexer *lexer);
bool tw_token_is(tw_token token, const char *text);
bool tw_token_is_like(tw_token token, const char *text); // in any letter case

// Where a token of this source's text is.
tw_location tw_token_location(const tw_source *source, tw_token token);

// The first token of a line that is spelled `text`, in any case; else the whole line.
tw_location tw_find_in_line(const tw_source *source, uint32_t line, const char *text);

bool tw_is_name_character(char character);

#endif
