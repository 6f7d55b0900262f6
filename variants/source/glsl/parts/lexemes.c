#include "variants/source/glsl/parts/lexemes.h"

#include "support/hash.h"

#include <ctype.h>

tw_lexeme tw_make_lexeme(tw_token_kind kind, const char *text, size_t length) {
    return (tw_lexeme){text, tw_hash_bytes(text, length).low | 1, (uint32_t)length, (uint8_t)kind,
                       .symbol = (char)(kind == TW_TOKEN_SYMBOL && length == 1 ? *text : 0)};
}

static size_t number_length(const char *text) {
    const bool is_hex = text[0] == '0' && tolower((unsigned char)text[1]) == 'x';
    size_t length = 1;
    while (tw_is_name_character(text[length]) || text[length] == '.' ||
           (!is_hex && (text[length] == '+' || text[length] == '-') &&
            tolower((unsigned char)text[length - 1]) == 'e'))
        length++;
    return length;
}

static size_t operator_length(const char *text) {
    static const char *const operators[] = {
        "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^", "++",
        "--",  "+=",  "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##", "::"};
    for (size_t i = 0; i < TW_COUNT(operators); i++)
        if (*text == *operators[i] && !strncmp(text, operators[i], strlen(operators[i])))
            return strlen(operators[i]);
    return 1;
}

tw_lexemes tw_read_lexemes(tw_arena *arena, const char *text) {
    tw_lexemes all = {0};
    tw_lexer lexer = {text};
    for (tw_token token; (token = tw_next_token(&lexer)).kind;) {
        size_t length = token.length;
        if (*token.text == '.' && isdigit((unsigned char)token.text[1]))
            token.kind = TW_TOKEN_NUMBER;
        if (token.kind == TW_TOKEN_NUMBER || token.kind == TW_TOKEN_SYMBOL) {
            length = (token.kind == TW_TOKEN_NUMBER ? number_length : operator_length)(token.text);
            lexer.next = token.text + length;
        }
        tw_lexeme *added = TW_PUSH(arena, &all);
        *added = tw_make_lexeme(token.kind, token.text, length);
        added->spaced = token.spaced;
    }
    return all;
}

void tw_put_lexemes(tw_text *text, const tw_lexeme *at, const tw_lexeme *end) {
    for (; at < end; at++) {
        tw_append_bytes(text, at->text, at->length);
        const bool ends_line = at->kind == TW_TOKEN_DIRECTIVE_START || at->symbol == ';';
        tw_append_bytes(text, ends_line ? "\n" : " ", 1);
    }
}

typedef struct tw_indexed_name {
    uint64_t hash;
    uint32_t number;
} indexed_name;

static indexed_name *slot_of(const tw_name_index *index, uint64_t hash) {
    for (uint32_t at = (uint32_t)(hash >> 32);; at++) {
        indexed_name *slot = &index->slots[at & (index->capacity - 1)];
        if (!slot->hash || slot->hash == hash)
            return slot;
    }
}

uint32_t tw_number_of_name(const tw_name_index *index, uint64_t hash) {
    return index->capacity ? slot_of(index, hash)->number : 0;
}

void tw_set_number_of_name(tw_arena *arena, tw_name_index *index, uint64_t hash, uint32_t number) {
    if (4 * index->count >= index->capacity) {
        const tw_name_index old = *index;
        index->capacity = old.capacity ? 4 * old.capacity : 512;
        index->slots = TW_NEW(arena, indexed_name, index->capacity);
        for (uint32_t i = 0; i < old.capacity; i++)
            if (old.slots[i].hash)
                *slot_of(index, old.slots[i].hash) = old.slots[i];
    }
    indexed_name *slot = slot_of(index, hash);
    index->count += !slot->hash;
    *slot = (indexed_name){hash, number};
}
