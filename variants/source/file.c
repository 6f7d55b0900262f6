#include "variants/source/file.h"

#include "support/paths.h"
#include "support/text.h"
#include "variants/source/tokens.h"

#include <string.h>

const char *const tw_pass_macros[] = {
    "TW_READ",  "TW_TEXTURE", "TW_SAMPLER",  "TW_UV",
    "TW_IMAGE", "TW_BUFFER",  "TW_UNIFORMS", "TW_ACCELERATION_STRUCTURE",
    "TW_HAS"};

typedef struct scanner {
    tw_arena *arena;
    tw_file *file;
    char *compiled;
    tw_lexer lexer;
    tw_text meaning;
    tw_table names;
    tw_token previous;
    tw_strings parameters; // of the macro being defined
    bool in_constant;      // between `constant_id` and the end of its declaration
} scanner;

static const char *spell(const scanner *scan, tw_token token) {
    return tw_copy(scan->arena, token.text, token.length);
}

static bool is_parameter(const scanner *scan, tw_token name) {
    for (uint32_t i = 0; i < scan->parameters.count; i++)
        if (tw_token_is(name, scan->parameters.items[i]))
            return true;
    return false;
}

// glslang pastes tokens neither inside #if nor in GLSL ES, so we do it here, in place:
// TW_READ(a) becomes TW_READ_a, and TW_UV(a, uv) becomes TW_UV_a(uv).
static void rewrite_query(scanner *scan, tw_token macro) {
    tw_lexer ahead = scan->lexer;
    tw_token open = tw_next_token(&ahead);
    tw_token name = tw_next_token(&ahead);
    tw_token close = tw_next_token(&ahead);
    bool has_more = tw_token_is(macro, "TW_UV");
    if (!tw_token_is(open, "(") || name.kind != TW_TOKEN_NAME ||
        !tw_token_is(close, has_more ? "," : ")") || is_parameter(scan, name))
        return;
    char *after = scan->compiled + (macro.text + macro.length - scan->file->source.text);
    size_t length = (size_t)(close.text + 1 - (macro.text + macro.length));
    memset(after, ' ', length);
    after[0] = '_';
    memcpy(after + 1, name.text, name.length);
    if (has_more)
        after[name.length + 1] = '(';
    if (!scan->lexer.in_directive)
        memset(after + length - (close.line - macro.line), '\n', close.line - macro.line);
    *TW_PUSH(scan->arena, &scan->file->queries) = spell(scan, name);
}

// Slang's `import a.b_c;` reads a/b_c.slang or a/b-c.slang.
static void note_import(scanner *scan, tw_token word) {
    tw_lexer ahead = scan->lexer;
    tw_text name = {scan->arena};
    tw_token token;
    while ((token = tw_next_token(&ahead)).kind == TW_TOKEN_NAME || tw_token_is(token, "."))
        tw_append_bytes(&name, token.kind == TW_TOKEN_NAME ? token.text : "/", token.length);
    if (token.kind == TW_TOKEN_STRING && token.length > 2)
        tw_append_bytes(&name, token.text + 1, token.length - 2);
    if (name.size && !tw_has_extension(name.data, ".slang"))
        tw_append(&name, ".slang");
    for (int spelling = 0; name.size && spelling < 2; spelling++) {
        char *path = tw_copy(scan->arena, name.data, name.size);
        for (char *at = path; spelling && (at = strchr(at, '_'));)
            *at = '-';
        *TW_PUSH(scan->arena, &scan->file->includes) =
            (tw_include){path, .at = tw_token_location(&scan->file->source, word)};
    }
}

static void note_name(scanner *scan, tw_token token) {
    if (tw_table_add(scan->meaning.arena, &scan->names, tw_hash_bytes(token.text, token.length),
                     scan))
        *TW_PUSH(scan->arena, &scan->file->names) = spell(scan, token);
    for (size_t i = 0; token.text[0] == 'T' && i < TW_COUNT(tw_pass_macros); i++)
        if (tw_token_is(token, tw_pass_macros[i]))
            rewrite_query(scan, token);
    scan->in_constant |= tw_token_is(token, "constant_id");
    if ((tw_token_is(token, "import") || tw_token_is(token, "__include")) &&
        tw_has_extension(scan->file->source.path, ".slang"))
        note_import(scan, token);
}

static void note_symbol(scanner *scan, tw_token token) {
    scan->file->pastes |= token.text[0] == '#';
    if (scan->in_constant && token.text[0] == '=' && scan->previous.kind == TW_TOKEN_NAME &&
        !tw_token_is(scan->previous, "constant_id")) {
        *TW_PUSH(scan->arena, &scan->file->constants) = spell(scan, scan->previous);
        scan->in_constant = false;
    }
}

// Every token passes through here.
static tw_token next(scanner *scan) {
    tw_token token = tw_next_token(&scan->lexer);
    if (token.kind == TW_TOKEN_DIRECTIVE_START || token.kind == TW_TOKEN_DIRECTIVE_END)
        tw_append_bytes(&scan->meaning, "\n", 1);
    else if (token.spaced && token.length && scan->previous.length)
        tw_append_bytes(&scan->meaning, " ", 1);
    tw_append_bytes(&scan->meaning, token.text, token.length);
    if (token.kind == TW_TOKEN_NAME)
        note_name(scan, token);
    if (token.kind == TW_TOKEN_SYMBOL)
        note_symbol(scan, token);
    return scan->previous = token;
}

static void scan_condition(scanner *scan, bool if_defined) {
    bool is_query = false;
    if (!if_defined)
        *TW_PUSH(scan->arena, &scan->file->conditions) = scan->lexer;
    for (tw_token token; (token = next(scan)).kind != TW_TOKEN_DIRECTIVE_END;) {
        if (token.kind != TW_TOKEN_NAME)
            continue;
        if (!is_query && !tw_token_is(token, "defined"))
            *TW_PUSH(scan->arena, &scan->file->tested) = (tw_tested_name){
                spell(scan, token), tw_token_location(&scan->file->source, token), if_defined};
        if_defined = tw_token_is(token, "defined");
        is_query = tw_token_is(token, "TW_HAS");
    }
}

static void scan_definition(scanner *scan) {
    tw_token name = next(scan);
    if (name.kind == TW_TOKEN_DIRECTIVE_END)
        return;
    tw_lexer rest = scan->lexer;
    tw_token token = next(scan);
    tw_macro macro = {spell(scan, name), spell(scan, token), rest};
    bool in_parameters = tw_token_is(token, "(") && !token.spaced;
    for (; token.kind != TW_TOKEN_DIRECTIVE_END; token = next(scan)) {
        in_parameters &= !tw_token_is(token, ")");
        if (in_parameters)
            *TW_PUSH(scan->meaning.arena, &scan->parameters) = spell(scan, token);
    }
    scan->parameters.count = 0;
    *TW_PUSH(scan->arena, &scan->file->macros) = macro;
}

// GLSL ES allows nothing above #version, not even a comment, so it moves up over them.
static void hoist_version(scanner *scan, tw_token start) {
    const tw_file *file = scan->file;
    size_t length = (size_t)(file->source.text + file->version_end - start.text);
    memset(scan->compiled, ' ', file->version_end);
    memcpy(scan->compiled, start.text, length);
    memset(scan->compiled + length, '\n', start.line - 1);
}

static void scan_directive(scanner *scan, tw_token start) {
    bool is_first = scan->meaning.size == strlen("\n#");
    tw_file *file = scan->file;
    tw_token word = next(scan);
    if (word.kind == TW_TOKEN_DIRECTIVE_END)
        return;
    bool if_defined = tw_token_is(word, "ifdef") || tw_token_is(word, "ifndef");
    if (if_defined || tw_token_is(word, "if") || tw_token_is(word, "elif")) {
        scan_condition(scan, if_defined);
        return;
    }
    if (tw_token_is(word, "define")) {
        scan_definition(scan);
        return;
    }
    tw_token token = next(scan);
    if (tw_token_is(word, "include") && token.kind == TW_TOKEN_STRING && token.length >= 2)
        *TW_PUSH(scan->arena, &file->includes) =
            (tw_include){.spelling = tw_copy(scan->arena, token.text + 1, token.length - 2),
                         .angled = token.text[0] == '<',
                         .at = tw_token_location(&file->source, token)};
    file->computes_include |= tw_token_is(word, "include") && token.kind != TW_TOKEN_STRING;
    file->once |= tw_token_is(word, "pragma") && tw_token_is(token, "once");
    bool is_es = false;
    for (; token.kind != TW_TOKEN_DIRECTIVE_END; token = next(scan))
        is_es = tw_token_is(token, "es");
    if (tw_token_is(word, "version") && !file->version_line) {
        file->version_line = token.line;
        file->version_end = (size_t)(token.text - file->source.text);
        if (is_first && is_es)
            hoist_version(scan, start);
    }
}

static tw_source with_plain_line_ends(tw_arena *arena, const tw_source *source) {
    char *text = tw_allocate(arena, source->size + 2, 1);
    size_t size = 0;
    for (const char *at = source->text; *at; at++)
        if (at[0] != '\r' || at[1] != '\n')
            text[size++] = *at == '\r' ? '\n' : *at;
    if (!size || text[size - 1] != '\n')
        text[size++] = '\n';
    return (tw_source){source->path, text, size};
}

tw_file *tw_file_scan(tw_arena *arena, const tw_source *source) {
    tw_arena scratch = {0};
    tw_file *file = TW_NEW(arena, tw_file, 1);
    file->source = with_plain_line_ends(arena, source);
    scanner scan = {.arena = arena,
                    .file = file,
                    .compiled = tw_copy(arena, file->source.text, file->source.size),
                    .lexer = {file->source.text},
                    .meaning = {&scratch}};
    for (tw_token token; (token = next(&scan)).kind;)
        if (token.kind == TW_TOKEN_DIRECTIVE_START)
            scan_directive(&scan, token);
    file->compiled = scan.compiled;
    file->irregular = scan.lexer.irregular;
    file->exact = tw_hash_bytes(file->source.text, file->source.size);
    file->meaning =
        file->irregular ? file->exact : tw_hash_bytes(scan.meaning.data, scan.meaning.size);
    tw_arena_free(&scratch);
    return file;
}

const char *tw_bracket_conditions(tw_arena *arena, const tw_file *file, const char *before,
                                  const char *after) {
    tw_text text = {arena};
    tw_lexer lexer = {file->compiled};
    const char *copied = file->compiled;
    for (tw_token start; (start = tw_next_token(&lexer)).kind;) {
        if (start.kind != TW_TOKEN_DIRECTIVE_START)
            continue;
        tw_token word = tw_next_token(&lexer), end = word;
        while (end.kind && end.kind != TW_TOKEN_DIRECTIVE_END)
            end = tw_next_token(&lexer);
        bool opens =
            tw_token_is(word, "if") || tw_token_is(word, "ifdef") || tw_token_is(word, "ifndef");
        if (!opens && !tw_token_is(word, "elif") && !tw_token_is(word, "else") &&
            !tw_token_is(word, "endif"))
            continue;
        tw_append_bytes(&text, copied, (size_t)(start.text - copied));
        if (opens)
            tw_append(&text, "%s#line %u\n", before, start.line);
        tw_append_bytes(&text, start.text, (size_t)(end.text - start.text));
        tw_append(&text, "\n%s#line %u", after, end.line + 1);
        copied = end.text;
    }
    tw_append(&text, "%s", copied);
    return text.data;
}

const tw_include *tw_find_include(const tw_file *from, const char *spelling, bool angled) {
    for (uint32_t i = 0; from && i < from->includes.count; i++)
        if (from->includes.items[i].angled == angled &&
            !strcmp(from->includes.items[i].spelling, spelling))
            return &from->includes.items[i];
    return NULL;
}
