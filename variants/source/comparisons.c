#include "variants/source/comparisons.h"

#include <string.h>

// For one condition. They bound macros that name themselves, or double at each level.
#define MAX_DEPTH 32
#define MAX_STEPS 4096

typedef struct piece {
    tw_token token;
    tw_token origin; // in the condition itself
    bool in_defines;
} piece;
typedef TW_LIST(piece) pieces;

typedef struct finder {
    tw_arena *arena, scratch;
    const tw_source_tree *tree;
    const tw_shader *shader;
    tw_defines defines;
    uint32_t steps;
    pieces expanded;
} finder;

static bool ends(tw_token token) {
    return token.kind == TW_TOKEN_END || token.kind == TW_TOKEN_DIRECTIVE_END;
}

static bool is_at(pieces list, uint32_t index, const char *text) {
    return index < list.count && tw_token_is(list.items[index].token, text);
}

// The rest of the lexer's line. Without `from`, each token is its own origin.
static pieces read_line(finder *f, tw_lexer lexer, const piece *from) {
    pieces line = {0};
    for (tw_token token; !ends(token = tw_next_token(&lexer));)
        *TW_PUSH(&f->scratch, &line) =
            from ? (piece){token, from->origin, from->in_defines} : (piece){token, token};
    return line;
}

// Of the parenthesised list that `list` starts with. Past the last, an empty one at the list's end.
static pieces argument(pieces list, uint32_t index) {
    uint32_t start = 1, depth = 0, at = 1;
    for (; at < list.count; at++) {
        bool closes = !depth && is_at(list, at, ")");
        if (closes || (!depth && is_at(list, at, ","))) {
            if (!index--)
                return (pieces){list.items + start, at - start};
            if (closes)
                return (pieces){list.items + at + 1};
            start = at + 1;
        }
        depth += is_at(list, at, "(") - is_at(list, at, ")");
    }
    return (pieces){list.items + list.count};
}

static pieces after_arguments(pieces list) {
    piece *end = argument(list, UINT32_MAX).items;
    return (pieces){end, list.count - (uint32_t)(end - list.items)};
}

// `definition` starts with its parameters, and `call` with the arguments.
static pieces substitute(finder *f, pieces definition, pieces call) {
    pieces body = after_arguments(definition), result = {0};
    for (uint32_t i = 0; i < body.count && result.count < MAX_STEPS; i++) {
        tw_token token = body.items[i].token;
        pieces value = {&body.items[i], 1}, name;
        for (uint32_t k = 0; (name = argument(definition, k)).count; k++)
            if (name.items->token.length == token.length &&
                !memcmp(name.items->token.text, token.text, token.length))
                value = argument(call, k);
        for (uint32_t k = 0; k < value.count; k++)
            *TW_PUSH(&f->scratch, &result) = value.items[k];
    }
    return result;
}

static void expand(finder *f, pieces line, uint32_t depth);

// Gives what is left of `rest`, the tokens after the macro's name.
static pieces expand_macro(finder *f, const tw_macro *macro, const piece *use, pieces rest,
                           uint32_t depth) {
    pieces left = rest;
    for (; macro && f->steps < MAX_STEPS; macro = macro->other) {
        pieces body = read_line(f, macro->rest, use);
        if (is_at(body, 0, "(") && !body.items->token.spaced) {
            if (!is_at(rest, 0, "("))
                continue;
            body = substitute(f, body, rest);
            left = after_arguments(rest);
        }
        expand(f, body, depth + 1);
        if (macro->other)
            *TW_PUSH(&f->scratch, &f->expanded) = (piece){{TW_TOKEN_SYMBOL, ",", 1}};
    }
    return left;
}

static const tw_define *define_named(const finder *f, tw_token name) {
    for (uint32_t i = 0; i < f->defines.count; i++)
        if (tw_token_is(name, f->defines.items[i].name))
            return &f->defines.items[i];
    return NULL;
}

static const tw_macro *macro_named(const finder *f, tw_token name) {
    for (uint32_t i = 0; i < f->shader->keywords.count; i++)
        if (tw_token_is(name, f->shader->keywords.items[i].name))
            return NULL;
    return tw_table_find(&f->tree->macros, tw_hash_bytes(name.text, name.length));
}

static void expand(finder *f, pieces line, uint32_t depth) {
    bool is_asked_for = false; // the next name is an operand of `defined` or TW_HAS
    while (line.count && f->steps++ < MAX_STEPS) {
        piece use = *line.items;
        line = (pieces){line.items + 1, line.count - 1};
        bool is_name = use.token.kind == TW_TOKEN_NAME;
        bool asks = tw_token_is(use.token, "defined") || tw_token_is(use.token, "TW_HAS");
        if (is_name && (asks || is_asked_for)) {
            is_asked_for = asks;
            use.token.kind = TW_TOKEN_NUMBER;
        }
        bool may_expand = use.token.kind == TW_TOKEN_NAME && depth < MAX_DEPTH;
        const tw_define *define = may_expand ? define_named(f, use.token) : NULL;
        const tw_macro *macro = may_expand && !define ? macro_named(f, use.token) : NULL;
        pieces value = {0};
        if (define && !define->option)
            value = read_line(f, (tw_lexer){define->value}, &(piece){use.token, use.origin, true});
        if (value.count > 1)
            expand(f, value, depth + 1);
        else if (macro)
            line = expand_macro(f, macro, &use, line, depth);
        else if (!tw_token_is(use.token, "(") && !tw_token_is(use.token, ")"))
            *TW_PUSH(&f->scratch, &f->expanded) = use;
    }
}

static void add_comparisons(finder *f, const tw_file *file, tw_name_comparisons *found) {
    pieces all = f->expanded;
    for (uint32_t i = 0; i < all.count; i++) {
        bool by_order = is_at(all, i + 1, "<") || is_at(all, i + 1, ">");
        bool has_equals = is_at(all, i + 2, "=");
        bool equates = has_equals && (is_at(all, i + 1, "=") || is_at(all, i + 1, "!"));
        uint32_t end = i + 2 + has_equals;
        if (!(by_order || equates) || end >= all.count)
            continue;
        const piece *left = &all.items[i], *right = &all.items[end];
        if (left->token.kind == TW_TOKEN_NAME && right->token.kind == TW_TOKEN_NAME)
            *TW_PUSH(f->arena, found) =
                (tw_name_comparison){tw_copy(f->arena, left->token.text, left->token.length),
                                     tw_copy(f->arena, right->token.text, right->token.length),
                                     tw_token_location(&file->source, right->origin), by_order,
                                     left->in_defines || right->in_defines};
    }
}

tw_name_comparisons tw_find_comparisons(tw_arena *arena, const tw_source_tree *tree,
                                        const tw_shader *shader, tw_defines defines) {
    finder f = {arena, .tree = tree, .shader = shader, .defines = defines};
    tw_name_comparisons found = {0};
    for (uint32_t i = 0; i < tree->files.count; i++) {
        const tw_file *file = tree->files.items[i].file;
        for (uint32_t k = 0; k < file->conditions.count; k++) {
            f.steps = f.expanded.count = 0;
            expand(&f, read_line(&f, file->conditions.items[k], NULL), 0);
            add_comparisons(&f, file, &found);
        }
    }
    tw_arena_free(&f.scratch);
    return found;
}
