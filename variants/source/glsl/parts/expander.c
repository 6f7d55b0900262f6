#include "variants/source/glsl/parts/expander.h"

#define MOST_DEPTH 64
#define MOST_STEPS 4000000
#define MOST_PARAMETERS 32

// The text, and on top of it the macros that are being read.
typedef struct reader {
    tw_expander *expander;
    uint32_t count;
    struct {
        tw_lexeme_run run;
        tw_defined_macro *macro;
    } open[MOST_DEPTH];
} reader;

static bool is_reserved(const tw_lexeme *name) {
    return tw_starts_with(name, "GL_") || tw_starts_with(name, "__") || tw_spells(name, "VULKAN");
}

static bool may_define(const tw_lexeme *name) {
    for (uint32_t i = 1; i < name->length; i++)
        if (name->text[i] == '_' && name->text[i - 1] == '_')
            return false;
    return name->kind == TW_TOKEN_NAME && !is_reserved(name) && !tw_spells(name, "defined");
}

static tw_defined_macro *add_macro(tw_expander *expander, const tw_lexeme *name,
                                   tw_defined_macro macro) {
    tw_defined_macro *kept = *TW_PUSH(expander->arena, &expander->macros) =
        tw_copy(expander->arena, &macro, sizeof macro);
    tw_set_number_of_name(expander->arena, &expander->names, name->hash, expander->macros.count);
    return kept;
}

tw_defined_macro *tw_find_macro(tw_expander *expander, const tw_lexeme *name) {
    const uint32_t number = tw_number_of_name(&expander->names, name->hash);
    if (number || !is_reserved(name))
        return number ? expander->macros.items[number - 1] : NULL;
    expander->gave_up |= tw_spells(name, "__LINE__") || tw_spells(name, "__FILE__");
    const tw_lexemes *value =
        expander->gave_up ? NULL : expander->predefined(expander->context, name);
    return value
               ? add_macro(expander, name,
                           (tw_defined_macro){.body = {value->items, value->items + value->count}})
               : NULL;
}

static bool are_alike(tw_lexeme_run a, tw_lexeme_run b) {
    for (const tw_lexeme *first = a.at; a.at < a.end && b.at < b.end; a.at++, b.at++)
        if (a.at->hash != b.at->hash || (a.at > first && a.at->spaced != b.at->spaced))
            return false;
    return a.at == a.end && b.at == b.end;
}

// Gives what follows the closing bracket, or NULL if the list is not one of different names.
static const tw_lexeme *read_parameters(tw_lexeme_run line, tw_lexeme_run *parameters) {
    *parameters = (tw_lexeme_run){line.at, line.at};
    for (const tw_lexeme *at = line.at;
         at < line.end && at - line.at < 2 * (ptrdiff_t)MOST_PARAMETERS; at++) {
        const bool wants_name = (at - line.at) % 2 == 0;
        parameters->end = at;
        if (at->symbol == ')' && (at == line.at || !wants_name))
            return at + 1;
        if (wants_name ? at->kind != TW_TOKEN_NAME : at->symbol != ',')
            return NULL;
        for (const tw_lexeme *other = line.at; wants_name && other < at; other += 2)
            if (other->hash == at->hash)
                return NULL;
    }
    return NULL;
}

void tw_define_macro(tw_expander *expander, tw_lexeme_run line) {
    if (line.at == line.end || !may_define(line.at)) {
        expander->gave_up = true;
        return;
    }
    const tw_lexeme *name = line.at++;
    tw_defined_macro macro = {.takes_arguments =
                                  line.at < line.end && line.at->symbol == '(' && !line.at->spaced};
    if (macro.takes_arguments)
        line.at = read_parameters((tw_lexeme_run){line.at + 1, line.end}, &macro.parameters);
    // glslang warns of a value that touches the name.
    expander->gave_up |=
        !line.at || (!macro.takes_arguments && line.at < line.end && !line.at->spaced);
    if (expander->gave_up)
        return;
    macro.body = line;
    for (; line.at < line.end; line.at++)
        macro.pastes |= *line.at->text == '#';
    const tw_defined_macro *old = tw_find_macro(expander, name);
    if (!old)
        add_macro(expander, name, macro);
    else
        expander->gave_up |= old->takes_arguments != macro.takes_arguments ||
                             !are_alike(old->body, macro.body) ||
                             !are_alike(old->parameters, macro.parameters);
}

void tw_undefine_macro(tw_expander *expander, tw_lexeme_run line) {
    if (line.end - line.at == 1 && may_define(line.at))
        tw_set_number_of_name(expander->arena, &expander->names, line.at->hash, 0);
    else
        expander->gave_up = true;
}

// The next lexeme, which it leaves there; or NULL.
static const tw_lexeme *peek(reader *from) {
    for (; from->count; from->count--) {
        const tw_lexeme_run run = from->open[from->count - 1].run;
        if (run.at < run.end)
            return run.at;
        if (from->open[from->count - 1].macro)
            from->open[from->count - 1].macro->is_busy = false;
    }
    return NULL;
}

static const tw_lexeme *take(reader *from) {
    return peek(from) ? from->open[from->count - 1].run.at++ : NULL;
}

static tw_lexeme_run run_of(tw_lexemes list) {
    return (tw_lexeme_run){list.items, list.items ? list.items + list.count : NULL};
}

// From just after the opening bracket. False unless there are `count`.
static bool read_arguments(reader *from, tw_lexemes *arguments, uint32_t count) {
    uint32_t depth = 0, index = 0;
    for (const tw_lexeme *next; (next = take(from));) {
        if (!depth && next->symbol == ')')
            return index + 1 == count || !count;
        if (!depth && next->symbol == ',' && ++index < count)
            continue;
        if (index >= count)
            return false;
        depth += (next->symbol == '(') - (next->symbol == ')');
        *TW_PUSH(from->expander->arena, &arguments[index]) = *next;
    }
    return false;
}

// Only a name is made, of a name and of names or digits. GLSL ES has no pasting.
static void paste(tw_expander *expander, tw_lexemes *out, tw_lexeme_run next) {
    tw_lexeme *last = out->count ? &out->items[out->count - 1] : NULL;
    bool fits = !expander->is_es && last && last->kind == TW_TOKEN_NAME && next.end - next.at == 1;
    for (uint32_t i = 0; fits && i < next.at->length; i++)
        fits = tw_is_name_character(next.at->text[i]);
    expander->gave_up |= !fits;
    if (!fits)
        return;
    const char *text = tw_format(expander->arena, "%.*s%.*s", (int)last->length, last->text,
                                 (int)next.at->length, next.at->text);
    *last = tw_make_lexeme(TW_TOKEN_NAME, text, strlen(text));
}

static tw_lexeme_run substitute(tw_expander *expander, const tw_defined_macro *macro,
                                const tw_lexemes *arguments) {
    tw_lexemes out = {0};
    for (const tw_lexeme *at = macro->body.at; at < macro->body.end && !expander->gave_up; at++) {
        const bool joins = tw_spells(at, "##") && at + 1 < macro->body.end;
        at += joins;
        const bool is_joined = joins || (at + 1 < macro->body.end && tw_spells(at + 1, "##"));
        tw_lexeme_run value = {at, at + 1};
        bool is_argument = false;
        for (const tw_lexeme *name = macro->parameters.at; name < macro->parameters.end;
             name += 2) {
            is_argument |= name->hash == at->hash;
            value = name->hash == at->hash ? run_of(arguments[(name - macro->parameters.at) / 2])
                                           : value;
        }
        expander->gave_up |= *at->text == '#' || (is_joined && value.end - value.at != 1);
        if (joins)
            paste(expander, &out, value);
        else if (is_argument && !is_joined)
            tw_expand_macros(expander, value, false, &out);
        else if (value.at < value.end)
            *TW_PUSH(expander->arena, &out) = *value.at;
    }
    return run_of(out);
}

// False if the name stays as it is.
static bool open_macro(reader *from, tw_defined_macro *macro, const tw_lexeme *name) {
    tw_expander *expander = from->expander;
    tw_lexeme_run body = macro->body;
    if (macro->is_busy) {
        expander->gave_up |=
            macro->takes_arguments || body.end - body.at != 1 || body.at->hash != name->hash;
        return false;
    }
    tw_lexemes arguments[MOST_PARAMETERS];
    if (macro->takes_arguments) {
        const tw_lexeme *next = peek(from);
        expander->gave_up |= !next && expander->depth == 1; // they may come after a directive
        if (!next || next->symbol != '(')
            return false;
        const uint32_t count = (uint32_t)(macro->parameters.end - macro->parameters.at + 1) / 2;
        memset(arguments, 0, sizeof arguments);
        take(from);
        expander->gave_up |= !read_arguments(from, arguments, count);
    }
    expander->gave_up |= from->count == MOST_DEPTH || (macro->pastes && !macro->takes_arguments);
    if (expander->gave_up)
        return true;
    from->open[from->count].run =
        macro->takes_arguments ? substitute(expander, macro, arguments) : body;
    from->open[from->count++].macro = macro;
    return macro->is_busy = true;
}

static tw_lexeme read_defined(reader *from) {
    const tw_lexeme *name = take(from);
    const bool in_brackets = name && name->symbol == '(';
    name = in_brackets ? take(from) : name;
    const tw_lexeme *close = in_brackets ? take(from) : NULL;
    from->expander->gave_up |=
        !name || name->kind != TW_TOKEN_NAME || (in_brackets && (!close || close->symbol != ')'));
    return (tw_lexeme){name && tw_find_macro(from->expander, name) ? "1" : "0", 1, 1,
                       TW_TOKEN_NUMBER};
}

void tw_expand_macros(tw_expander *expander, tw_lexeme_run run, bool is_condition,
                      tw_lexemes *out) {
    reader from;
    from.expander = expander;
    from.count = 1;
    from.open[0].run = run;
    from.open[0].macro = NULL;
    expander->gave_up |= ++expander->depth == MOST_DEPTH;
    for (const tw_lexeme *next; !expander->gave_up && (next = take(&from));) {
        tw_defined_macro *macro =
            next->kind == TW_TOKEN_NAME ? tw_find_macro(expander, next) : NULL;
        expander->gave_up |= ++expander->steps > MOST_STEPS;
        if (is_condition && tw_spells(next, "defined")) {
            const tw_lexeme answer = read_defined(&from);
            *TW_PUSH(expander->arena, out) = answer;
        } else if (!macro || !open_macro(&from, macro, next)) {
            expander->gave_up |= macro && is_condition;
            *TW_PUSH(expander->arena, out) = *next;
        }
    }
    expander->depth--;
}
