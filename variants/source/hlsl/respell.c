#include "variants/source/hlsl/respell.h"

#include "support/table.h"
#include "support/text.h"
#include "variants/model/code.h"
#include "variants/source/tokens.h"

#include <string.h>

typedef struct speller {
    tw_text out;
    tw_lexer lexer;
    const char *copied; // the text before this is in `out`
    tw_table matrices;  // the names that typedefs give them
    bool has_textures, has_old_samplers;
} speller;

// Passes the tokens that `words` has, if they come next.
static bool accept(tw_lexer *lexer, const char *words) {
    tw_lexer ahead = *lexer, wanted = {words};
    for (tw_token word; (word = tw_next_token(&wanted)).kind;) {
        const tw_token token = tw_next_token(&ahead);
        if (token.length != word.length || memcmp(token.text, word.text, word.length) != 0)
            return false;
    }
    *lexer = ahead;
    return true;
}

// Puts `text` in place of all from `start` to where `end` stands, and goes on from there.
static void replace(speller *s, const char *start, tw_lexer end, const char *text) {
    tw_append(&s->out, "%.*s%s", (int)(start - s->copied), s->copied, text);
    int lines = 0;
    for (const char *at = start; at < end.next; at++)
        lines += *at == '\n';
    for (const char *at = text; *at; at++)
        lines -= *at == '\n';
    for (; lines > 0; lines--)
        tw_append(&s->out, "\n");
    s->lexer = end;
    s->copied = end.next;
}

static const char *finish(speller *s) {
    tw_append(&s->out, "%s", s->copied);
    return tw_text_string(&s->out);
}

static bool starts_with(tw_token token, const char *start) {
    return !strncmp(token.text, start, strlen(start));
}

// ---- Words

static void find_kinds_of_texture(speller *s) {
    static const char *const shapes[] = {"1D", "2D", "3D", "CUBE"};
    tw_lexer lexer = s->lexer;
    for (tw_token token; (token = tw_next_token(&lexer)).kind;) {
        s->has_textures |= tw_token_is(token, "Texture2D");
        for (size_t i = 0; token.kind == TW_TOKEN_NAME && i < TW_COUNT(shapes); i++) {
            if (starts_with(token, "sampler"))
                s->has_old_samplers |=
                    tw_token_is(token, tw_format(s->out.arena, "sampler%s", shapes[i]));
            else if (starts_with(token, "tex") && !strncmp(token.text + 3, shapes[i], 2))
                s->has_old_samplers |= accept(&lexer, "(");
        }
    }
}

static void respell_attribute(speller *s, tw_token start) {
    tw_lexer ahead = s->lexer;
    if (!accept(&ahead, "[vk::"))
        return;
    const tw_token name = tw_next_token(&ahead);
    const tw_token value = accept(&ahead, "(") ? tw_next_token(&ahead) : name;
    if (!accept(&ahead, ")]]"))
        return;
    if (tw_token_is(name, "offset"))
        replace(s, start.text, ahead,
                tw_format(s->out.arena, "layout(offset = %.*s) ", (int)value.length, value.text));
    else if (tw_token_is(name, "image_format") && tw_token_is(value, "\"r11g11b10f\""))
        replace(s, start.text, ahead, "[[spv::format_r11fg11fb10f]]");
    else if (tw_token_is(name, "image_format") && value.kind == TW_TOKEN_STRING)
        replace(
            s, start.text, ahead,
            tw_format(s->out.arena, "[[spv::format_%.*s]]", (int)value.length - 2, value.text + 1));
}

// The preprocessor takes the point of `0.xxx` for part of the number, and drops the # of `1.#INF`.
static void respell_number(speller *s, tw_token number) {
    tw_lexer ahead = s->lexer;
    if (*ahead.next != '.' || !accept(&ahead, "."))
        return;
    const tw_lexer after_point = ahead;
    const tw_token next = tw_next_token(&ahead);
    if (tw_token_is(next, "INF"))
        replace(s, next.text, ahead, "#INF");
    else if (next.kind == TW_TOKEN_NAME && strspn(next.text, "xr") == next.length)
        replace(s, number.text, after_point,
                tw_format(s->out.arena, "(%.*s).", (int)number.length, number.text));
}

static bool is_matrix_of(tw_token token, const char *scalar) {
    return starts_with(token, scalar) && token.length == strlen(scalar) + strlen("4x4") &&
           token.text[token.length - 2] == 'x';
}

static bool is_matrix(const speller *s, tw_token token) {
    return is_matrix_of(token, "float") || is_matrix_of(token, "half") ||
           is_matrix_of(token, "min16float") ||
           (s->matrices.count &&
            tw_table_find(&s->matrices, tw_hash_bytes(token.text, token.length)));
}

static void note_typedef(speller *s) {
    tw_lexer ahead = s->lexer;
    tw_token token = tw_next_token(&ahead);
    while (token.kind == TW_TOKEN_NAME && !is_matrix(s, token))
        token = tw_next_token(&ahead);
    const tw_token name = tw_next_token(&ahead);
    if (token.kind == TW_TOKEN_NAME && name.kind == TW_TOKEN_NAME)
        tw_table_add(s->out.arena, &s->matrices, tw_hash_bytes(name.text, name.length), s);
}

// Of `(float4x4)0`, glslang makes a matrix of whatever was in its memory.
static void respell_cast(speller *s) {
    tw_lexer ahead = s->lexer;
    if (!accept(&ahead, ")"))
        return;
    const tw_lexer after_cast = ahead;
    const bool is_bracketed = accept(&ahead, "(");
    accept(&ahead, "-");
    if (tw_next_token(&ahead).kind == TW_TOKEN_NUMBER && *ahead.next != '.' &&
        (!is_bracketed || accept(&ahead, ")")))
        replace(s, after_cast.next, after_cast, "(float)");
}

static void respell_matrix(speller *s, tw_token type) {
    if (is_matrix_of(type, "min16float"))
        replace(s, type.text, s->lexer,
                tw_copy(s->out.arena, type.text + strlen("min16"), strlen("float4x4")));
    respell_cast(s);
}

static const char *respell_words(speller *s) {
    for (tw_token token; (token = tw_next_token(&s->lexer)).kind;) {
        if (tw_token_is(token, "["))
            respell_attribute(s, token);
        else if (token.kind == TW_TOKEN_NUMBER)
            respell_number(s, token);
        else if (is_matrix(s, token))
            respell_matrix(s, token);
        else if (tw_token_is(token, "typedef"))
            note_typedef(s);
        else if ((tw_token_is(token, "vector") || tw_token_is(token, "matrix")) &&
                 accept(&s->lexer, "<min16float"))
            replace(s, token.text + token.length, s->lexer, "<float");
        else if (s->has_old_samplers && s->has_textures && tw_token_is(token, "sampler"))
            replace(s, token.text, s->lexer, "SamplerState");
    }
    return finish(s);
}

// ---- Blocks that are declared as one struct

static int depth_change(tw_token token) {
    return token.kind == TW_TOKEN_SYMBOL
               ? !!strchr("([{", *token.text) - !!strchr(")]}", *token.text)
               : 0;
}

// The rest of `TYPE name : register(...);`. False for an array, a list or a function.
static bool read_declaration(tw_lexer *lexer, tw_token *name) {
    tw_token token;
    for (int depth = 0; (token = tw_next_token(lexer)).kind; *name = token) {
        if (!depth && tw_token_is(token, ":") && accept(lexer, ":"))
            continue;
        if (!depth && token.kind == TW_TOKEN_SYMBOL && strchr(";:,([=", *token.text))
            break;
        depth += depth_change(token);
    }
    if (tw_token_is(token, ":"))
        while (token.kind && !tw_token_is(token, ";"))
            token = tw_next_token(lexer);
    return tw_token_is(token, ";") && name->kind == TW_TOKEN_NAME;
}

// glslang loses the layout that the members of a ConstantBuffer state, and makes a struct of push
// constants an ordinary global. It gets both right as the one member of a cbuffer.
static void wrap(speller *s, tw_token start, bool is_pushed) {
    tw_lexer end = s->lexer;
    tw_token name = start;
    const bool is_template = tw_token_is(start, "ConstantBuffer") && accept(&end, "<");
    const char *type = is_template ? end.next : start.text;
    if (!read_declaration(&end, &name))
        return;
    const char *place = name.text + name.length;
    const int type_length = is_template ? (int)strcspn(type, ">") : (int)(name.text - type);
    replace(s, start.text, end,
            tw_format(s->out.arena, "cbuffer " TW_WRAPPER_PREFIX "%.*s%.*s { %.*s %.*s; };",
                      (int)name.length, name.text, is_pushed ? 0 : (int)(end.next - 1 - place),
                      place, type_length, type, (int)name.length, name.text));
}

static const char *wrap_blocks(speller *s) {
    int depth = 0;
    bool is_pushed = false, is_typedef = false;
    for (tw_token token; (token = tw_next_token(&s->lexer)).kind;) {
        depth += depth_change(token);
        is_pushed |= tw_token_is(token, "vk") && accept(&s->lexer, "::push_constant");
        if (depth || s->lexer.in_directive || token.kind != TW_TOKEN_NAME ||
            tw_token_is(token, "const") || tw_token_is(token, "uniform"))
            continue;
        if (is_pushed ? !tw_token_is(token, "cbuffer")
                      : tw_token_is(token, "ConstantBuffer") && !is_typedef)
            wrap(s, token, is_pushed);
        is_pushed = false;
        is_typedef = tw_token_is(token, "typedef");
    }
    return finish(s);
}

tw_respelled_hlsl tw_respell_hlsl(tw_arena *arena, const char *name, const char *preprocessed) {
    // If it has includes, it starts with two lines that are meant for a compiler of GLSL.
    const char *first = strstr(preprocessed, "\n#line 0 ");
    const char *text =
        first && first == strchr(preprocessed, '\n') ? strchr(first + 1, '\n') + 1 : preprocessed;
    speller words = {{arena}, {text}, text};
    find_kinds_of_texture(&words);
    const char *result = respell_words(&words);
    result = wrap_blocks(&(speller){{arena}, {result}, result});
    return (tw_respelled_hlsl){
        strcmp(result, text) != 0 ? tw_format(arena, "#line 1 \"%s\"\n%s", name, result) : NULL,
        words.has_old_samplers};
}
