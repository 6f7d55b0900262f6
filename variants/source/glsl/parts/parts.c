// A part's text has its function, the declarations that it needs, an empty stub of each function
// that it may call, and a `main` that calls it. So the text follows from the part's key alone.
#include "variants/source/glsl/parts/parts.h"

#include "support/text.h"
#include "variants/source/glsl/declarations.h"
#include "variants/source/glsl/parts/preprocessor.h"
#include "variants/source/glsl/parts/sections.h"
#include "variants/source/glslang/glslang.h"
#include "variants/source/glslang/named_constants.h"

#include <ctype.h>
#include <stdlib.h>

#define MAIN "tw_main"

typedef struct source_part {
    uint32_t item;
    const tw_section *section; // or NULL for all of it
} source_part;

// In the order of the outline's keys.
typedef struct tw_outline_detail {
    tw_source_items items;
    TW_LIST(source_part) parts;
    tw_indices uncalled; // items
} detail;

typedef enum presence { ABSENT, HEAD, WHOLE } presence;

typedef struct writer {
    const tw_source_items *items;
    uint8_t *wanted; // by item
    tw_text text;
    const tw_section *section; // that stands for the body of what is WHOLE, or NULL
} writer;

static writer start_text(tw_arena *arena, const tw_source_items *items) {
    return (writer){items, TW_NEW(arena, uint8_t, items->list.count), {arena}};
}

// An item's head needs only earlier ones.
static void want_needs(const writer *w) {
    const tw_source_item *list = w->items->list.items;
    for (int heads = 0; heads < 2; heads++) {
        for (uint32_t i = w->items->list.count; i--;) {
            const tw_indices needs =
                w->wanted[i] == WHOLE && w->section ? w->section->needs : list[i].needs;
            const uint32_t count = w->wanted[i] == WHOLE   ? needs.count
                                   : w->wanted[i] && heads ? list[i].head_needs
                                                           : 0;
            for (uint32_t k = 0; k < count; k++)
                if (!w->wanted[needs.items[k]])
                    w->wanted[needs.items[k]] = HEAD;
        }
    }
}

static void put_body(writer *w, const tw_source_item *item, const tw_section *section) {
    const tw_lexeme *all = w->items->lexemes.items, *name = &all[item->name];
    tw_append(&w->text, "{ ");
    if (section)
        tw_put_section(&w->text, w->items, section);
    if (!tw_spells(name - 1, "void")) {
        tw_put_lexemes(&w->text, &all[item->first], name);
        tw_append(&w->text, "tw_result; return tw_result; ");
    }
    tw_append(&w->text, "}");
}

static void put_items(writer *w) {
    const tw_lexeme *all = w->items->lexemes.items;
    want_needs(w);
    for (uint32_t i = 0; i < w->items->list.count; i++) {
        const tw_source_item *item = &w->items->list.items[i];
        const tw_section *section = w->wanted[i] == WHOLE ? w->section : NULL;
        const bool is_cut = item->kind == TW_ITEM_FUNCTION && (w->wanted[i] == HEAD || section);
        const tw_lexeme *first = &all[item->first], *name = &all[item->name];
        if (!w->wanted[i])
            continue;
        if (section)
            tw_append(&w->text, "void " TW_MARK_NAME "() {}\n");
        if (i == w->items->main) {
            tw_put_lexemes(&w->text, first, name);
            tw_append(&w->text, MAIN);
            first = name + 1;
        }
        tw_put_lexemes(&w->text, first, &all[is_cut ? item->body : item->end]);
        if (is_cut)
            put_body(w, item, section);
        tw_append_bytes(&w->text, "\n", 1);
    }
}

static bool is_opaque(const tw_lexeme *type) {
    static const char *const stems[] = {"sampler", "texture", "image", "subpassInput",
                                        "accelerationStructure"};
    const size_t prefix =
        (*type->text == 'i' && !tw_starts_with(type, "image")) || *type->text == 'u';
    for (size_t i = 0; i < TW_COUNT(stems); i++)
        if (type->length >= prefix + strlen(stems[i]) &&
            !strncmp(type->text + prefix, stems[i], strlen(stems[i])))
            return true;
    return false;
}

// Declares a variable to pass for a parameter: in `main`, or else as a uniform.
static void put_argument(writer *w, tw_text *locals, const tw_lexeme *first, const tw_lexeme *end,
                         uint32_t number) {
    const tw_lexeme *name = first, *type = first;
    uint32_t depth = 0;
    for (const tw_lexeme *at = first; at < end; at++) {
        depth += (at->symbol == '[') - (at->symbol == ']');
        type = !depth && at->kind == TW_TOKEN_NAME ? name : type;
        name = !depth && at->kind == TW_TOKEN_NAME ? at : name;
    }
    tw_text *to = is_opaque(type) ? &w->text : locals;
    if (to != locals)
        tw_append(to, "%suniform ",
                  memchr(type->text, 'I', type->length) ? "layout(input_attachment_index = 0) "
                                                        : "");
    for (const tw_lexeme *at = first; at < end; at++) {
        if (at == name)
            tw_append(to, "tw_argument%u ", number);
        else if (!tw_spells(at, "const") && !tw_spells(at, "in") && !tw_spells(at, "out") &&
                 !tw_spells(at, "inout"))
            tw_put_lexemes(to, at, at + 1);
    }
    tw_append(to, ";\n");
}

static void put_caller(writer *w, uint32_t index) {
    const tw_source_item *function = &w->items->list.items[index];
    const tw_lexeme *name = &w->items->lexemes.items[function->name];
    const tw_lexeme *first = name + 2, *end = &w->items->lexemes.items[function->body];
    tw_text locals = {w->text.arena}, arguments = {w->text.arena};
    uint32_t depth = 0, count = 0;
    for (const tw_lexeme *at = first; at < end; at++) {
        if (!depth && (at->symbol == ',' || at->symbol == ')') && at > first + 1) {
            put_argument(w, &locals, first, at, count);
            tw_append(&arguments, "%stw_argument%u", count ? ", " : "", count);
            count++;
            first = at + 1;
        } else {
            depth +=
                (at->symbol == '(' || at->symbol == '[') - (at->symbol == ')' || at->symbol == ']');
        }
    }
    tw_append(&w->text, "void main() {\n%s%s(%s);\n}\n", tw_text_string(&locals),
              index == w->items->main
                  ? MAIN
                  : (const char *)tw_copy(w->text.arena, name->text, name->length),
              tw_text_string(&arguments));
}

static writer write_declarations(tw_arena *arena, const tw_source_items *items) {
    writer w = start_text(arena, items);
    for (uint32_t i = 0; i < items->list.count; i++)
        w.wanted[i] =
            items->list.items[i].kind != TW_ITEM_FUNCTION || i == items->main ? HEAD : ABSENT;
    put_items(&w);
    return w;
}

// A line of the log is "FILE:LINE: warning: TEXT".
static tw_part_output compile_text(tw_arena *arena, const tw_compilation *compilation,
                                   const writer *w) {
    const tw_glslang_output output = tw_glslang_compile_part(arena, compilation, w->text.data);
    const tw_source source = {"", w->text.data, w->text.size};
    const char *log = output.messages.log;
    tw_part_output part = {output.words};
    for (const char *at = log; at && (at = strstr(at, ": warning: ")); at++) {
        const char *number = at;
        while (number > log && isdigit((unsigned char)number[-1]))
            number--;
        const char *statement = tw_text_from_line(&source, (uint32_t)strtoul(number, NULL, 10));
        tw_hash *key = TW_PUSH(arena, &part.warnings);
        *key = tw_hash_bytes(at, strcspn(at, "\n"));
        tw_mix_bytes(key, statement, strcspn(statement, "\n"));
    }
    return part;
}

static tw_part_output compile_part(tw_arena *arena, const tw_compilation *compilation,
                                   const tw_outline *outline, uint32_t part) {
    const tw_source_items *items = &outline->detail->items;
    const uint32_t index = outline->detail->parts.items[part].item;
    writer w = part ? start_text(arena, items) : write_declarations(arena, items);
    if (part) {
        w.wanted[index] = WHOLE;
        w.section = outline->detail->parts.items[part].section;
        put_items(&w);
    }
    put_caller(&w, index);
    return compile_text(arena, compilation, &w);
}

static tw_part_output check_uncalled(tw_arena *arena, const tw_compilation *compilation,
                                     const tw_outline *outline, const bool *wanted) {
    writer w = start_text(arena, &outline->detail->items);
    for (uint32_t i = 0; i < outline->uncalled.count; i++)
        w.wanted[outline->detail->uncalled.items[i]] = wanted[i] ? WHOLE : ABSENT;
    put_items(&w);
    tw_append(&w.text, "void main() {}\n");
    return compile_text(arena, compilation, &w);
}

static tw_table find_declarations(tw_arena *arena, const tw_compilation *compilation,
                                  const tw_outline *outline) {
    return tw_find_declarations(arena, compilation->input->tree,
                                write_declarations(arena, &outline->detail->items).text.data);
}

// By item: whether `main`, or the value of a global variable, may call it.
static const bool *find_called(tw_arena *arena, const tw_source_items *items) {
    bool *called = TW_NEW(arena, bool, items->list.count);
    tw_indices waiting = {0};
    for (uint32_t i = 0; i < items->list.count; i++)
        if ((called[i] = i == items->main || items->list.items[i].kind == TW_ITEM_DECLARATION))
            *TW_PUSH(arena, &waiting) = i;
    while (waiting.count) {
        const tw_indices needs = items->list.items[waiting.items[--waiting.count]].needs;
        TW_EACH (const uint32_t, other, needs) {
            if (!called[*other])
                *TW_PUSH(arena, &waiting) = *other;
            called[*other] = true;
        }
    }
    return called;
}

static bool numbers_a_name(tw_arena *arena, const tw_stage_input *input, tw_lexemes lexemes) {
    bool has_names = false;
    TW_EACH (const uint32_t, index, input->constant_keywords)
        has_names |= input->shader->keywords.items[*index].kind == TW_KEYWORD_NAMED;
    tw_text text = {arena};
    if (has_names)
        tw_put_lexemes(&text, lexemes.items, lexemes.items + lexemes.count);
    return has_names && tw_find_numbered_name(arena, input, text.data);
}

static void add_parts(tw_outline *outline, detail *own, uint32_t function, tw_indices choices) {
    tw_arena *arena = own->items.arena;
    const tw_sections sections = tw_cut_function(&own->items, function, choices);
    TW_EACH (const tw_section, section, sections) {
        *TW_PUSH(arena, &outline->parts) = section->key;
        *TW_PUSH(arena, &own->parts) = (source_part){function, section};
    }
    if (sections.count)
        return;
    *TW_PUSH(arena, &outline->parts) =
        tw_function_key(&own->items, &own->items.list.items[function]);
    TW_PUSH(arena, &own->parts)->item = function;
}

static const tw_outline *find_outline(tw_arena *arena, const tw_compilation *compilation) {
    tw_indices choices;
    const tw_lexemes lexemes = tw_preprocess_quickly(arena, compilation, &choices);
    detail *own = TW_NEW(arena, detail, 1);
    if (!lexemes.count || !tw_find_items(arena, lexemes, &own->items) ||
        numbers_a_name(arena, compilation->input, lexemes))
        return NULL;
    tw_outline *outline = TW_NEW(arena, tw_outline, 1);
    outline->detail = own;
    const bool *called = find_called(arena, &own->items);
    tw_hash declarations = {0};
    (void)TW_PUSH(arena, &outline->parts);
    TW_PUSH(arena, &own->parts)->item = own->items.main;
    for (uint32_t i = 0; i < own->items.list.count; i++) {
        const tw_source_item *item = &own->items.list.items[i];
        if (item->kind != TW_ITEM_FUNCTION || i == own->items.main)
            tw_mix_hash(&declarations, item->head_key);
        if (item->kind != TW_ITEM_FUNCTION)
            continue;
        if (called[i]) {
            add_parts(outline, own, i, choices);
        } else {
            *TW_PUSH(arena, &outline->uncalled) = tw_function_key(&own->items, item);
            *TW_PUSH(arena, &own->uncalled) = i;
        }
    }
    outline->parts.items[0] = declarations;
    return outline;
}

const tw_part_compiler tw_glsl_part_compiler = {find_outline, compile_part, check_uncalled,
                                                find_declarations};
