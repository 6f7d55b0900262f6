#include "variants/source/glsl/parts/preprocessor.h"

#include "support/text.h"
#include "variants/source/glsl/parts/condition.h"
#include "variants/source/glsl/parts/expander.h"
#include "variants/source/glslang/glslang.h"

#define USUAL_LEXEMES 4096
#define MOST_NESTING 60 // glslang has 64

typedef struct preprocessor {
    const tw_compilation *compilation;
    tw_expander expander;
    tw_lexemes out;
    tw_indices choices;
    bool *included; // by the tree's files
    uint32_t includes;
} preprocessor;

// An #if, in one file.
typedef struct choice {
    bool is_on, was_taken, has_else;
} choice;

typedef struct position {
    const tw_file *file; // NULL in generated text
    uint32_t depth, count;
    choice open[MOST_NESTING];
} position;

// `text` must outlive the compiler, and its address stands for it.
static const tw_lexemes *lexemes_of(const tw_stage_input *input, const char *text) {
    tw_glsl_compiler *compiler = input->compiler;
    const tw_hash key = tw_hash_bytes(&text, sizeof text);
    tw_acquire(&compiler->lock);
    const tw_lexemes *known = tw_table_find(&compiler->lexemes, key);
    if (!known) {
        const tw_lexemes read = tw_read_lexemes(&compiler->arena, text);
        known = tw_copy(&compiler->arena, &read, sizeof read);
        tw_table_add(&compiler->arena, &compiler->lexemes, key, known);
    }
    tw_release(&compiler->lock);
    return known;
}

// glslang is asked, once for each name.
static const tw_lexemes *find_predefined(void *context, const tw_lexeme *name) {
    preprocessor *p = context;
    const tw_stage_input *input = p->compilation->input;
    tw_glsl_compiler *compiler = input->compiler;
    const tw_lexeme *version = p->out.count ? p->out.items : NULL;
    p->expander.gave_up |= !version;
    if (!version)
        return NULL;
    const uint64_t fields[] = {version->hash, name->hash, input->stage, input->needs_vulkan_1_2};
    const tw_hash key = tw_hash_bytes(fields, sizeof fields);
    tw_acquire(&compiler->lock);
    const tw_lexemes *known = tw_table_find(&compiler->lexemes, key);
    if (!known) {
        const char *question = tw_format(
            p->expander.arena, "%.*s\n#if defined(%.*s)\n%.*s\n#endif\n", (int)version->length,
            version->text, (int)name->length, name->text, (int)name->length, name->text);
        const char *answer = tw_glslang_preprocess_text(
            &compiler->arena, p->compilation,
            tw_spells(name, "__VERSION__") ? tw_format(p->expander.arena, "%.*s\n__VERSION__\n",
                                                       (int)version->length, version->text)
                                           : question);
        tw_lexemes value = tw_read_lexemes(&compiler->arena, answer ? answer : "");
        // All that it defines is one number, which ends the text.
        const bool is_defined = value.count && value.items[value.count - 1].kind == TW_TOKEN_NUMBER;
        value = (tw_lexemes){is_defined ? &value.items[value.count - 1] : NULL, is_defined};
        known = tw_copy(&compiler->arena, &value, sizeof value);
        tw_table_add(&compiler->arena, &compiler->lexemes, key, known);
    }
    tw_release(&compiler->lock);
    return known->count ? known : NULL;
}

static bool holds(preprocessor *p, const tw_lexeme *word, tw_lexeme_run line) {
    if (tw_spells(word, "ifdef") || tw_spells(word, "ifndef")) {
        p->expander.gave_up |= line.end - line.at != 1 || line.at->kind != TW_TOKEN_NAME;
        return !p->expander.gave_up &&
               !tw_find_macro(&p->expander, line.at) == tw_spells(word, "ifndef");
    }
    tw_lexemes condition = {0};
    bool value = false;
    tw_expand_macros(&p->expander, line, true, &condition);
    p->expander.gave_up =
        p->expander.gave_up || !tw_evaluate_condition(condition, !p->expander.is_es, &value);
    return value;
}

static bool is_on(const position *at) {
    return !at->count || at->open[at->count - 1].is_on;
}

// False if it is another kind of directive.
static bool follow_choice(preprocessor *p, position *at, const tw_lexeme *word,
                          tw_lexeme_run line) {
    bool *gave_up = &p->expander.gave_up;
    if (tw_spells(word, "if") || tw_spells(word, "ifdef") || tw_spells(word, "ifndef")) {
        const bool outer = is_on(at), value = outer && holds(p, word, line);
        at->open[at->count++] = (choice){value, value || !outer};
        *gave_up |= at->count == MOST_NESTING;
        return true;
    }
    const bool ends = tw_spells(word, "endif"), tests = tw_spells(word, "elif");
    if (!ends && !tests && !tw_spells(word, "else"))
        return false;
    *gave_up |=
        !at->count || (!tests && line.at < line.end) || (!ends && at->open[at->count - 1].has_else);
    if (*gave_up)
        return true;
    choice *last = &at->open[at->count - 1];
    last->is_on = !last->was_taken && (!tests || holds(p, word, line));
    last->was_taken |= last->is_on;
    last->has_else = !tests;
    at->count -= ends;
    return true;
}

static void read_text(preprocessor *p, const tw_file *file, const char *text, uint32_t depth);

static void include(preprocessor *p, const position *at, tw_lexeme_run line) {
    const tw_stage_input *input = p->compilation->input;
    const tw_include *found = NULL;
    if (line.end - line.at == 1 && line.at->kind == TW_TOKEN_STRING && line.at->length >= 2)
        found = tw_find_include(at->file,
                                tw_copy(p->expander.arena, line.at->text + 1, line.at->length - 2),
                                *line.at->text == '<');
    if (!found || !(found->is_pass_header || found->file) || at->depth >= TW_MAX_INCLUDE_DEPTH ||
        ++p->includes > TW_MAX_INCLUDES)
        p->expander.gave_up = true;
    else if (found->is_pass_header)
        read_text(p, NULL, input->pass_header, at->depth + 1);
    else
        read_text(p, found->file, tw_text_to_include(input->tree, found->file, p->included),
                  at->depth + 1);
}

// One that glslang must see. It expands no macro in those.
static void keep_directive(preprocessor *p, tw_lexeme_run line) {
    tw_text text = {p->expander.arena};
    tw_append_bytes(&text, "#", 1);
    for (const tw_lexeme *at = line.at; at < line.end; at++) {
        tw_append_bytes(&text, at->text, at->length);
        tw_append_bytes(&text, " ", 1);
    }
    *TW_PUSH(p->expander.arena, &p->out) =
        tw_make_lexeme(TW_TOKEN_DIRECTIVE_START, text.data, text.size);
}

static bool is_plain_line(tw_lexeme_run line) {
    return line.at < line.end && line.end - line.at <= 2 && line.at->kind == TW_TOKEN_NUMBER &&
           line.end[-1].kind != TW_TOKEN_NAME;
}

static void follow_directive(preprocessor *p, position *at, tw_lexeme_run line) {
    if (line.at == line.end)
        return;
    const tw_lexeme *word = line.at;
    const tw_lexeme_run rest = {word + 1, line.end};
    const bool was_on = is_on(at), chooses = follow_choice(p, at, word, rest);
    if (chooses && (was_on || is_on(at)))
        *TW_PUSH(p->expander.arena, &p->choices) = p->out.count;
    if (chooses || !was_on)
        return;
    if (tw_spells(word, "define")) {
        tw_define_macro(&p->expander, rest);
    } else if (tw_spells(word, "undef")) {
        tw_undefine_macro(&p->expander, rest);
    } else if (tw_spells(word, "include")) {
        include(p, at, rest);
    } else if (tw_spells(word, "version") || tw_spells(word, "extension") ||
               tw_spells(word, "pragma")) {
        p->expander.is_es |= tw_spells(word, "version") && tw_spells(line.end - 1, "es");
        keep_directive(p, line);
    } else {
        p->expander.gave_up |= !tw_spells(word, "line") || !is_plain_line(rest);
    }
}

static void read_text(preprocessor *p, const tw_file *file, const char *text, uint32_t depth) {
    const tw_lexemes *all = lexemes_of(p->compilation->input, text);
    position at;
    at.file = file;
    at.depth = depth;
    at.count = 0;
    // Nothing may come before the #version.
    p->expander.gave_up |= (file && file->irregular) ||
                           (!depth && (all->count < 2 || !tw_spells(&all->items[1], "version")));
    for (uint32_t i = 0, end; i < all->count && !p->expander.gave_up; i = end) {
        const bool is_directive = all->items[i].kind == TW_TOKEN_DIRECTIVE_START;
        for (end = i; end < all->count &&
                      all->items[end].kind !=
                          (is_directive ? TW_TOKEN_DIRECTIVE_END : TW_TOKEN_DIRECTIVE_START);)
            end++;
        if (is_directive)
            follow_directive(p, &at, (tw_lexeme_run){all->items + i + 1, all->items + end++});
        else if (is_on(&at))
            tw_expand_macros(&p->expander, (tw_lexeme_run){all->items + i, all->items + end}, false,
                             &p->out);
    }
    p->expander.gave_up |= at.count != 0;
}

tw_lexemes tw_preprocess_quickly(tw_arena *arena, const tw_compilation *compilation,
                                 tw_indices *choices) {
    const tw_stage_input *input = compilation->input;
    preprocessor p = {compilation,
                      {arena, find_predefined},
                      .included = TW_NEW(arena, bool, input->tree->files.count)};
    p.expander.context = &p;
    p.out.items = TW_NEW(arena, tw_lexeme, p.out.capacity = USUAL_LEXEMES);
    TW_EACH (const tw_define, macro, compilation->macros) {
        const tw_lexemes line =
            tw_read_lexemes(arena, tw_format(arena, "%s %s", macro->name, macro->value));
        p.expander.gave_up |= !line.count;
        if (line.count)
            tw_define_macro(&p.expander, (tw_lexeme_run){line.items, line.items + line.count});
    }
    read_text(&p, input->tree->files.items[0].file, input->main_text, 0);
    *choices = p.choices;
    return p.expander.gave_up ? (tw_lexemes){0} : p.out;
}
