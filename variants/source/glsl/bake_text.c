#include "variants/source/glsl/bake_text.h"

#include "support/text.h"
#include "variants/source/tokens.h"

#include <string.h>

typedef struct baker {
    tw_bakes bakes;
    tw_lexer lexer;
    const char *copied; // the text is in `out` up to here
    tw_text out;
} baker;

// Replaces a stretch of the text, and keeps its lines.
static void replace(baker *bake, const char *start, const char *end, const char *with) {
    tw_append_bytes(&bake->out, bake->copied, (size_t)(start - bake->copied));
    tw_append(&bake->out, "%s", with);
    for (; start < end; start++)
        if (*start == '\n')
            tw_append_bytes(&bake->out, "\n", 1);
    bake->copied = end;
}

// Reads past an expression, and gives the symbol that ends it.
static tw_token end_of_expression(baker *bake) {
    for (int depth = 0;;) {
        tw_token token = tw_next_token(&bake->lexer);
        bool closes = tw_token_is(token, ")");
        if (!token.kind ||
            (!depth && (closes || tw_token_is(token, ",") || tw_token_is(token, ";"))))
            return token;
        depth += tw_token_is(token, "(") - closes;
    }
}

// The bake for local_size_x_id, given that or local_size_x; likewise for the other axes.
static const tw_bake *bake_of_axis(const baker *bake, tw_token qualifier) {
    for (uint32_t i = 0; i < bake->bakes.count; i++) {
        const tw_bake *known = &bake->bakes.items[i];
        if (!known->places || strncmp(known->name, "local_size_", strlen("local_size_")) != 0)
            continue;
        const char *stem = tw_copy(bake->out.arena, known->name, strlen("local_size_x"));
        if (tw_token_is_like(qualifier, known->name) || tw_token_is_like(qualifier, stem))
            return known;
    }
    return NULL;
}

// Reads what follows `layout`. Gives its closing bracket if it has a constant_id.
static tw_token read_qualifiers(baker *bake) {
    bool is_constant = false;
    tw_token end = tw_next_token(&bake->lexer);
    while (tw_token_is(end, "(") || tw_token_is(end, ",")) {
        tw_token qualifier = tw_next_token(&bake->lexer);
        end = end_of_expression(bake);
        is_constant |= tw_token_is_like(qualifier, "constant_id");
        const tw_bake *axis = bake_of_axis(bake, qualifier);
        if (axis)
            replace(bake, qualifier.text, end.text,
                    tw_format(bake->out.arena, "%.12s = %d", axis->name, axis->value));
    }
    return is_constant ? end : (tw_token){0};
}

static void bake_declaration(baker *bake, tw_token layout) {
    tw_token close = read_qualifiers(bake), type = {0}, name = close, token;
    if (!close.kind)
        return;
    while ((token = tw_next_token(&bake->lexer)).kind && !tw_token_is(token, "=")) {
        type = name;
        name = token;
    }
    tw_token end = end_of_expression(bake);
    for (uint32_t i = 0; end.kind && i < bake->bakes.count; i++) {
        const tw_bake *known = &bake->bakes.items[i];
        if (!known->places || !tw_token_is(name, known->name))
            continue;
        replace(bake, layout.text, close.text + 1, " ");
        if (known->has_value)
            replace(
                bake, token.text + 1, end.text,
                tw_format(bake->out.arena, " %.*s(%d)", (int)type.length, type.text, known->value));
        return;
    }
}

const char *tw_bake_text(tw_arena *arena, const char *text, tw_bakes bakes) {
    baker bake = {bakes, {text}, text, {arena}};
    for (tw_token token; (token = tw_next_token(&bake.lexer)).kind;)
        if (tw_token_is(token, "layout") && !bake.lexer.in_directive)
            bake_declaration(&bake, token);
    tw_append(&bake.out, "%s", bake.copied);
    return bake.out.data;
}
