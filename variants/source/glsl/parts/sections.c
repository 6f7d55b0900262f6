#include "variants/source/glsl/parts/sections.h"

#include "variants/model/code.h"

// Below these, another run of glslang costs more than it saves.
#define LEAST_LEXEMES 200
#define LEAST_CHOICES 4

// A variable or constant in the function's outermost scope. The fields are lexemes, as in
//
//     const vec3 a[2] = b, c;
//     ^type      ^name^value ^end
typedef struct tw_local {
    uint32_t type, type_end, name, value, end;
    bool is_constant; // so each section that needs it has its value too
} local;

typedef struct cutter {
    tw_source_items *items;
    const tw_source_item *function;
    const tw_lexeme *all;
    TW_LIST(local) locals;
    tw_name_index names; // one more than a local's index
} cutter;

// The lexeme after this one, or after the brackets that it opens.
static uint32_t skip(const tw_lexeme *all, uint32_t at) {
    uint32_t depth = 0;
    do {
        depth += tw_opens(&all[at]) - tw_closes(&all[at]);
        at++;
    } while (depth);
    return at;
}

static uint32_t end_of_statement(const cutter *c, uint32_t at) {
    const tw_lexeme *all = c->all;
    for (uint32_t dos = 0; at + 1 < c->function->end;) {
        const bool may_end =
            all[at].symbol == ';' || (all[at].symbol == '{' && all[at - 1].symbol != '=');
        dos += tw_spells(&all[at], "do");
        at = skip(all, at);
        if (may_end && dos && tw_spells(&all[at], "while"))
            dos--;
        else if (may_end && !tw_spells(&all[at], "else"))
            break;
    }
    return at;
}

static bool is_parameter(const cutter *c, const tw_lexeme *name) {
    for (uint32_t i = c->function->name + 1; i < c->function->body; i++)
        if (c->all[i].hash == name->hash && c->all[i + 1].kind != TW_TOKEN_NAME)
            return true;
    return false;
}

// A wrong guess makes sections that don't fit, and then the stage is compiled whole.
static bool seems_constant(const cutter *c, const local *declared) {
    bool is_const = false;
    for (uint32_t i = declared->type; i < declared->type_end; i++)
        is_const |= tw_spells(&c->all[i], "const");
    for (const tw_lexeme *at = &c->all[declared->value]; is_const && at < &c->all[declared->end];
         at++) {
        if (at->kind != TW_TOKEN_NAME || at[-1].symbol == '.')
            continue;
        const uint32_t number = tw_number_of_name(&c->names, at->hash);
        is_const = number ? c->locals.items[number - 1].is_constant
                          : !is_parameter(c, at) && tw_is_constant_name(c->items, at);
    }
    return is_const;
}

static bool is_plain(const cutter *c, const local *declared) {
    for (uint32_t i = declared->type; i < declared->value;
         i = i + 1 == declared->type_end ? declared->name : i + 1)
        if ((c->all[i].symbol == '[' && c->all[i + 1].symbol == ']') ||
            tw_spells(&c->all[i], "rayQueryEXT"))
            return false;
    return true;
}

// False if the statement may declare something that can't be passed on.
static bool add_locals(cutter *c, uint32_t first, uint32_t end) {
    static const char *const actions[] = {"return", "do", "if", "for", "while", "switch"};
    const tw_lexeme *all = c->all;
    for (size_t i = 0; i < TW_COUNT(actions); i++)
        if (tw_spells(&all[first], actions[i]))
            return true;
    uint32_t at = first, name = first;
    for (; all[at].kind == TW_TOKEN_NAME || (at > first && all[at].symbol == '[');
         at = skip(all, at)) {
        if (tw_spells(&all[at], "struct") || tw_spells(&all[at], "precision") ||
            tw_spells(&all[at], "layout") || tw_starts_with(&all[at], "spirv_"))
            return false;
        name = all[at].symbol ? name : at;
    }
    if (name == first) // but `type<...> name` and an attribute may start a declaration
        return all[at].symbol != '<' && (all[at].symbol != '[' || !tw_spells(&all[end - 1], ";") ||
                                         tw_spells(&all[skip(all, at)], "for"));
    for (const uint32_t type_end = name; name < end; name = at + 1) {
        local declared = {first, type_end, name, name + 1};
        while (all[declared.value].symbol == '[')
            declared.value = skip(all, declared.value);
        for (at = declared.value; at + 1 < end && all[at].symbol != ',';)
            at = skip(all, at);
        declared.end = at;
        declared.is_constant = seems_constant(c, &declared);
        if (all[name].kind != TW_TOKEN_NAME ||
            (at != declared.value && all[declared.value].symbol != '=') ||
            !(declared.is_constant || is_plain(c, &declared)))
            return false;
        *TW_PUSH(c->items->arena, &c->locals) = declared;
        tw_set_number_of_name(c->items->arena, &c->names, all[name].hash, c->locals.count);
    }
    return true;
}

// Adds lexemes to what the section is made from. Its locals before `visible` may be among them.
static void include(const cutter *c, tw_section *section, uint32_t first, uint32_t end,
                    uint32_t visible, bool *is_taken) {
    tw_mix_bytes(&section->key, c->items->hashes + first, (end - first) * sizeof(uint64_t));
    tw_add_needs(c->items, c->function, first, end, &section->needs);
    for (const tw_lexeme *at = &c->all[first]; at < &c->all[end]; at++) {
        const uint32_t number = at->kind == TW_TOKEN_NAME && at[-1].symbol != '.'
                                    ? tw_number_of_name(&c->names, at->hash)
                                    : 0;
        if (number && number <= visible)
            is_taken[number - 1] = true;
    }
}

static void complete(const cutter *c, tw_section *section, bool *is_taken) {
    section->locals = c->locals.items;
    section->key = c->function->head_key;
    section->needs = tw_start_needs(c->items, c->function);
    include(c, section, section->first, section->end, section->first_local, is_taken);
    for (uint32_t i = section->first_local; i--;) {
        const local *taken = &c->locals.items[i];
        if (!is_taken[i])
            continue;
        is_taken[i] = false;
        *TW_PUSH(c->items->arena, &section->taken) = i;
        include(c, section, taken->type, taken->type_end, i, is_taken);
        include(c, section, taken->name, taken->is_constant ? taken->end : taken->value, i,
                is_taken);
    }
    uint64_t shape = section->is_last;
    for (uint32_t i = section->first_local; i < section->end_local; i++)
        shape = shape * 3 + c->locals.items[i].is_constant;
    tw_mix_number(&section->key, shape);
    tw_mix_needs(c->items, c->function, section->needs, &section->key);
}

static bool has_result_to_give(const cutter *c) {
    for (uint32_t i = c->function->end; --i > c->function->body;)
        if (tw_spells(&c->all[i], "return"))
            return true;
    return false;
}

tw_sections tw_cut_function(tw_source_items *items, uint32_t function, tw_indices choices) {
    cutter c = {items, &items->list.items[function], items->lexemes.items};
    const uint32_t start = c.function->body + 1, end = c.function->end - 1;
    uint32_t next = 0;
    if (end - start < LEAST_LEXEMES)
        return (tw_sections){0};
    while (next < choices.count && choices.items[next] < start)
        next++;
    if (next + LEAST_CHOICES > choices.count || choices.items[next + LEAST_CHOICES - 1] > end ||
        !(tw_spells(&c.all[c.function->name - 1], "void") || has_result_to_give(&c)))
        return (tw_sections){0};

    // A statement that has a choice inside it is a section by itself.
    tw_sections sections = {0};
    bool cuts = true;
    for (uint32_t at = start, after; at < end; at = after) {
        bool varies = false;
        after = end_of_statement(&c, at);
        for (; next < choices.count && choices.items[next] < after; next++, cuts = true)
            varies |= choices.items[next] > at;
        if (cuts)
            *TW_PUSH(items->arena, &sections) = (tw_section){at, .first_local = c.locals.count};
        if (!add_locals(&c, at, after))
            return (tw_sections){0};
        tw_section *last = &sections.items[sections.count - 1];
        last->end = after;
        last->end_local = c.locals.count;
        last->is_last = after == end;
        cuts = varies;
    }
    bool *is_taken = TW_NEW(items->arena, bool, c.locals.count);
    TW_EACH (tw_section, section, sections)
        complete(&c, section, is_taken);
    return sections;
}

// Declares a variable of the same type.
static void put_twin(tw_text *text, const tw_lexeme *all, const local *of, uint32_t number) {
    for (uint32_t i = of->type; i < of->type_end; i++)
        if (!tw_spells(&all[i], "const"))
            tw_put_lexemes(text, &all[i], &all[i + 1]);
    tw_append(text, TW_PASSING_NAME "%u ", number);
    tw_put_lexemes(text, &all[of->name + 1], &all[of->value]);
}

void tw_put_section(tw_text *text, const tw_source_items *items, const tw_section *section) {
    const tw_lexeme *all = items->lexemes.items;
    for (uint32_t i = section->taken.count; i--;) {
        const local *taken = &section->locals[section->taken.items[i]];
        if (!taken->is_constant) {
            put_twin(text, all, taken, i);
            tw_append(text, ";\n");
        }
        tw_put_lexemes(text, &all[taken->type], &all[taken->type_end]);
        tw_put_lexemes(text, &all[taken->name],
                       &all[taken->is_constant ? taken->end : taken->value]);
        if (!taken->is_constant)
            tw_append(text, "= " TW_PASSING_NAME "%u", i);
        tw_append(text, ";\n");
    }
    tw_append(text, TW_MARK_NAME "();\n");
    tw_put_lexemes(text, &all[section->first], &all[section->end]);
    if (section->is_last)
        return;
    tw_append(text, TW_MARK_NAME "();\n");
    for (uint32_t i = section->first_local; i < section->end_local; i++) {
        const local *own = &section->locals[i];
        if (own->is_constant)
            continue;
        put_twin(text, all, own, section->taken.count + i - section->first_local);
        tw_append(text, "= %.*s;\n", (int)all[own->name].length, all[own->name].text);
    }
}
