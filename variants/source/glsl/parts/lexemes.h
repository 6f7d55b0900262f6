// Text as the tokens that glslang's preprocessor sees, read once for all variants.
#ifndef TW_VARIANTS_SOURCE_GLSL_PARTS_LEXEMES_H
#define TW_VARIANTS_SOURCE_GLSL_PARTS_LEXEMES_H

#include "support/text.h"
#include "variants/source/tokens.h"

#include <string.h>

// Numbers and operators are whole. After preprocessing, a directive that is left is one lexeme of
// the kind TW_TOKEN_DIRECTIVE_START.
typedef struct tw_lexeme {
    const char *text;
    uint64_t hash; // of the text, and never 0
    uint32_t length;
    uint8_t kind; // a tw_token_kind
    bool spaced;
    char symbol; // of an operator of one character; else 0
} tw_lexeme;
typedef TW_LIST(tw_lexeme) tw_lexemes;

tw_lexeme tw_make_lexeme(tw_token_kind kind, const char *text, size_t length);

// They point into the text.
tw_lexemes tw_read_lexemes(tw_arena *arena, const char *text);

static inline bool tw_spells(const tw_lexeme *lexeme, const char *text) {
    return lexeme->length == strlen(text) && !memcmp(lexeme->text, text, lexeme->length);
}

static inline bool tw_starts_with(const tw_lexeme *lexeme, const char *text) {
    return lexeme->length >= strlen(text) && !memcmp(lexeme->text, text, strlen(text));
}

static inline bool tw_opens(const tw_lexeme *lexeme) {
    return lexeme->symbol == '(' || lexeme->symbol == '[' || lexeme->symbol == '{';
}

static inline bool tw_closes(const tw_lexeme *lexeme) {
    return lexeme->symbol == ')' || lexeme->symbol == ']' || lexeme->symbol == '}';
}

// Each directive and each `;` ends a line.
void tw_put_lexemes(tw_text *text, const tw_lexeme *at, const tw_lexeme *end);

// Numbers by the hashes of names. Zero is an empty one.
typedef struct tw_name_index {
    struct tw_indexed_name *slots;
    uint32_t count, capacity;
} tw_name_index;

// 0 for a name that it lacks.
uint32_t tw_number_of_name(const tw_name_index *index, uint64_t hash);
void tw_set_number_of_name(tw_arena *arena, tw_name_index *index, uint64_t hash, uint32_t number);

#endif
