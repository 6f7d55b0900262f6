#include "variants/source/hlsl/declarations.h"

#include "variants/source/glslang/origin.h"

#include <ctype.h>
#include <string.h>

typedef struct finder {
    tw_arena *arena;
    tw_lexer lexer;
    tw_origin origin;
    tw_table found;
    uint32_t depth;       // of all kinds of bracket
    tw_declaration *open; // the last name's, until its declarator ends
    bool has_binding;     // the statement has [[vk::binding]]
    bool in_register;
    bool after_colon; // the last name may be a semantic
} finder;

static tw_declaration *add(finder *find, const char *name, size_t length, uint32_t line) {
    const tw_declaration declared = {find->found.count, find->has_binding,
                                     find->origin.file ? &find->origin.file->source : NULL,
                                     line + find->origin.line_offset};
    tw_declaration *added = tw_copy(find->arena, &declared, sizeof declared);
    tw_table_add(find->arena, &find->found, tw_hash_bytes(name, length), added);
    return added;
}

static void follow_symbol(finder *find, char symbol, tw_token previous) {
    if (!find->depth && !find->open && previous.kind == TW_TOKEN_NAME && !find->after_colon &&
        strchr(";,[{=:", symbol))
        find->open = add(find, previous.text, previous.length, previous.line);
    find->depth += !!strchr("([{", symbol) - !!strchr(")]}", symbol);
    find->in_register &= symbol != ')';
    if (!find->depth && strchr(";,}", symbol)) {
        find->open = NULL;
        find->has_binding &= symbol == ',';
    }
}

static void follow_name(finder *find, tw_token name, tw_token previous) {
    const char letter = (char)tolower((unsigned char)*name.text);
    find->after_colon = tw_token_is(previous, ":");
    if (find->depth == 2 && find->after_colon && tw_token_is(name, "binding"))
        find->has_binding = true;
    else if (!find->depth && tw_token_is(name, "register"))
        find->in_register = true;
    else if (find->in_register && find->open && !find->has_binding && strchr("btus", letter) &&
             isdigit((unsigned char)name.text[1]))
        find->open->register_class = letter;
}

tw_table tw_find_hlsl_declarations(tw_arena *arena, const tw_source_tree *tree,
                                   const char *preprocessed) {
    finder find = {arena, {preprocessed}, {tree, tree->files.items[0].file}};
    // glslang's block of the variables that are in no cbuffer.
    add(&find, "$Global", strlen("$Global"), 0);
    tw_token previous = {.text = ""};
    for (tw_token token; (token = tw_next_token(&find.lexer)).kind; previous = token) {
        if (token.kind == TW_TOKEN_DIRECTIVE_START)
            tw_follow_directive(&find.lexer, &find.origin);
        else if (token.kind == TW_TOKEN_SYMBOL)
            follow_symbol(&find, token.text[0], previous);
        else if (token.kind == TW_TOKEN_NAME)
            follow_name(&find, token, previous);
    }
    return find.found;
}
