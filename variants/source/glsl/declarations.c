#include "variants/source/glsl/declarations.h"

#include "variants/source/glslang/origin.h"

#include <string.h>

typedef struct finder {
    tw_arena *arena;
    tw_lexer lexer;
    tw_origin origin;
    tw_table found;
    // The statement so far:
    TW_LIST(tw_token) names;
    bool is_interface, has_slot, is_function;
    uint32_t braces, brackets;
} finder;

static void end_statement(finder *find) {
    for (uint32_t i = 0; find->is_interface && i < find->names.count; i++) {
        tw_token name = find->names.items[i];
        tw_declaration declaration = {find->found.count, find->has_slot,
                                      find->origin.file ? &find->origin.file->source : NULL,
                                      name.line + find->origin.line_offset};
        tw_table_add(find->arena, &find->found, tw_hash_bytes(name.text, name.length),
                     tw_copy(find->arena, &declaration, sizeof declaration));
    }
    find->names.count = 0;
    find->is_interface = find->has_slot = find->is_function = false;
}

static void follow_symbol(finder *find, char symbol, tw_token previous) {
    bool outermost = !find->braces && !find->brackets;
    if (outermost && previous.kind == TW_TOKEN_NAME && strchr(";,[{=", symbol))
        *TW_PUSH(find->arena, &find->names) = previous;
    find->is_function |= outermost && symbol == '{' && tw_token_is(previous, ")");
    find->braces += (symbol == '{') - (symbol == '}');
    find->brackets += (symbol == '(' || symbol == '[') - (symbol == ')' || symbol == ']');
    if (!find->braces && (symbol == ';' || (symbol == '}' && find->is_function)))
        end_statement(find);
}

static void follow_name(finder *find, tw_token name) {
    if (find->brackets) // glslang takes layout qualifiers in any case
        find->has_slot |= tw_token_is_like(name, "binding") || tw_token_is_like(name, "location");
    else if (!find->braces)
        find->is_interface |= tw_token_is(name, "uniform") || tw_token_is(name, "buffer") ||
                              tw_token_is(name, "in") || tw_token_is(name, "out");
}

tw_table tw_find_declarations(tw_arena *arena, const tw_source_tree *tree,
                              const char *preprocessed) {
    finder find = {arena, {preprocessed}, {tree, tree->files.items[0].file}};
    tw_token previous = {.text = ""};
    for (tw_token token; (token = tw_next_token(&find.lexer)).kind; previous = token) {
        if (token.kind == TW_TOKEN_DIRECTIVE_START)
            tw_follow_directive(&find.lexer, &find.origin);
        else if (token.kind == TW_TOKEN_SYMBOL)
            follow_symbol(&find, token.text[0], previous);
        else if (token.kind == TW_TOKEN_NAME)
            follow_name(&find, token);
    }
    return find.found;
}
