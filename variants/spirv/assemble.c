// Types and constants are matched by their content, and variables and functions by their names.
#include "variants/spirv/assemble.h"

#include "support/sort.h"

#include <string.h>

#define MOST_DEPTH 256 // of calls

typedef struct id_facts {
    tw_hash identity; // of a declaration or a function
    uint32_t note;    // one more than the index of its first name or decoration
} id_facts;

struct tw_code_part {
    tw_spirv module;
    id_facts *ids;
    uint32_t *next_note; // by instruction, likewise
    const tw_instruction *entry_point, *function;
    const tw_instruction *marks[2]; // of a section
    tw_table variables;             // of tw_instruction, by identity
};

// ---- Reading a part

static const tw_instruction *note_at(const tw_code_part *part, uint32_t number) {
    return number ? &part->module.instructions.items[number - 1] : NULL;
}

static const tw_instruction *note_after(const tw_code_part *part, const tw_instruction *note) {
    return note_at(part, part->next_note[note - part->module.instructions.items]);
}

static const char *name_of(const tw_code_part *part, uint32_t id) {
    const tw_instruction *note = note_at(part, part->ids[id].note);
    return note && note->opcode == SpvOpName ? (const char *)&note->words[2] : "";
}

static tw_hash identify(const tw_code_part *part, const tw_instruction *at) {
    tw_hash key = tw_hash_string(name_of(part, at->result));
    tw_mix_number(&key, at->opcode);
    if (at->opcode == SpvOpVariable) { // a block may have no name but its type's
        tw_mix_string(&key, name_of(part, tw_spirv_pointee(&part->module, at)->result));
        return key;
    }
    for (uint32_t i = 1; i < at->count; i++)
        tw_mix_hash(&key,
                    at->is_id[i] ? part->ids[at->words[i]].identity : (tw_hash){at->words[i]});
    for (const tw_instruction *note = note_at(part, part->ids[at->result].note);
         note && at->opcode != SpvOpFunction; note = note_after(part, note))
        tw_mix_bytes(&key, note->words + 2, (note->count - 2) * sizeof(uint32_t));
    return key;
}

static const tw_instruction *last_callee(const tw_spirv *module, const tw_instruction *function) {
    const tw_instruction *callee = NULL;
    for (const tw_instruction *at = function; at->opcode != SpvOpFunctionEnd; at++)
        callee =
            at->opcode == SpvOpFunctionCall ? tw_spirv_definition(module, at->words[3]) : callee;
    return callee;
}

static bool has_name(const tw_code_part *part, uint32_t id, const char *start) {
    return !strncmp(name_of(part, id), start, strlen(start));
}

static void find_marks(tw_code_part *part) {
    for (const tw_instruction *at = part->function; at->opcode != SpvOpFunctionEnd; at++)
        if (at->opcode == SpvOpFunctionCall && has_name(part, at->words[3], TW_MARK_NAME "("))
            part->marks[part->marks[0] != NULL] = at;
}

const tw_code_part *tw_read_code_part(tw_arena *arena, tw_words words) {
    tw_code_part *part = TW_NEW(arena, tw_code_part, 1);
    const tw_spirv *module = &part->module;
    if (!tw_spirv_parse(arena, words, &part->module))
        return NULL;
    part->ids = TW_NEW(arena, id_facts, module->bound);
    part->next_note = TW_NEW(arena, uint32_t, module->first_function);
    for (uint32_t i = module->first_function; i--;) {
        const tw_instruction *at = &module->instructions.items[i];
        if (at->opcode == SpvOpTypeForwardPointer || at->opcode == SpvOpDecorateId)
            return NULL;
        part->entry_point = at->opcode == SpvOpEntryPoint ? at : part->entry_point;
        if (!tw_spirv_is_annotation(at->opcode))
            continue;
        part->next_note[i] = part->ids[at->words[1]].note;
        part->ids[at->words[1]].note = i + 1;
    }
    for (uint32_t i = 0; i < module->instructions.count; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (!at->result || (i >= module->first_function && at->opcode != SpvOpFunction))
            continue;
        const tw_hash identity = part->ids[at->result].identity = identify(part, at);
        if (at->opcode == SpvOpVariable && !tw_table_add(arena, &part->variables, identity, at))
            return NULL;
    }
    if (part->entry_point)
        part->function =
            last_callee(module, tw_spirv_definition(module, part->entry_point->words[2]));
    if (part->function)
        find_marks(part);
    return part->function ? part : NULL;
}

// ---- Assembling

// A part, as one module takes from it.
typedef struct source {
    const tw_code_part *part;
    uint32_t *ids; // in the module, by its own; NULL until its function is taken
    uint32_t function;
    bool is_open;
    bool goes_on; // the next is another section of its function
} source;

typedef struct declared {
    uint32_t id;
    tw_hash type; // of a variable
} declared;

typedef struct assembler {
    tw_arena *arena;
    source *sources;
    tw_table declarations, functions; // of `declared` and of `source`, by identity
    uint32_t bound, depth;
    tw_indices interface;
    tw_words imports, strings, names, decorations, types, code;
    bool failed;
} assembler;

static uint32_t take(assembler *a, source *from, uint32_t id);

static void take_operands(assembler *a, source *from, const tw_instruction *at) {
    for (uint32_t i = 1; i < at->count; i++)
        if (at->is_id[i] && at->words[i] != at->result && !from->ids[at->words[i]])
            take(a, from, at->words[i]);
}

static void put(const assembler *a, tw_words *to, const source *from, const tw_instruction *at) {
    uint32_t *words = tw_words_extend(a->arena, to, at->count);
    for (uint32_t i = 0; i < at->count; i++)
        words[i] = at->is_id[i] ? from->ids[at->words[i]] : at->words[i];
}

static void put_notes(assembler *a, const tw_code_part *part, uint32_t own, uint32_t id,
                      bool with_names) {
    for (const tw_instruction *note = note_at(part, part->ids[own].note); note;
         note = note_after(part, note))
        if (with_names || !tw_spirv_is_debug(note->opcode))
            tw_words_append(a->arena, tw_spirv_is_debug(note->opcode) ? &a->names : &a->decorations,
                            note->words, note->count)[1] = id;
}

// Only the first part has seen all the declarations, and so has a variable's true decorations.
static void declare(assembler *a, source *from, const tw_instruction *at, declared *made) {
    const tw_code_part *first = a->sources->part;
    const tw_instruction *whole =
        at->opcode == SpvOpVariable
            ? tw_table_find(&first->variables, from->part->ids[at->result].identity)
            : NULL;
    take_operands(a, from, at);
    made->id = from->ids[at->result] = a->bound++;
    put(a,
        at->opcode == SpvOpExtInstImport ? &a->imports
        : at->opcode == SpvOpString      ? &a->strings
                                         : &a->types,
        from, at);
    put_notes(a, whole ? first : from->part, whole ? whole->result : at->result, made->id, true);
    // From SPIR-V 1.4 on, an entry point lists all variables.
    if (at->opcode == SpvOpVariable &&
        (at->words[3] == SpvStorageClassInput || at->words[3] == SpvStorageClassOutput ||
         first->module.header[TW_SPIRV_VERSION_WORD] >= 0x10400))
        *TW_PUSH(a->arena, &a->interface) = made->id;
}

// Instructions that the module takes as they are. Without `end` it is a branch to `first`, a label.
typedef struct stretch {
    source *from;
    const tw_instruction *first, *end;
} stretch;
typedef TW_LIST(stretch) stretches;

static const tw_instruction *next_with(const tw_instruction *at, SpvOp opcode) {
    while (at->opcode != opcode)
        at++;
    return at;
}

static void keep(assembler *a, stretches *to, stretch kept) {
    for (const tw_instruction *at = kept.first; at < kept.end; at++)
        if (at->result)
            put_notes(a, kept.from->part, at->result, kept.from->ids[at->result] = a->bound++,
                      false);
    *TW_PUSH(a->arena, to) = kept;
}

// Gives a section's variable the id of an earlier one's, or with `passes_on` offers it to later
// ones.
static void share_local(assembler *a, tw_table *locals, source *from, uint32_t id, bool passes_on) {
    const tw_code_part *part = from->part;
    const tw_hash name = tw_hash_string(name_of(part, id));
    const declared own = {from->ids[id],
                          part->ids[tw_spirv_definition(&part->module, id)->type].identity};
    const declared *known = tw_table_find(locals, name);
    a->failed |= passes_on ? known || !own.id : !known || !tw_same_hash(known->type, own.type);
    if (passes_on)
        tw_table_add(a->arena, locals, name, tw_copy(a->arena, &own, sizeof own));
    else if (known)
        from->ids[id] = known->id;
}

static void keep_section(assembler *a, source *from, const source *first, tw_table *locals,
                         stretches *head, stretches *body) {
    const tw_code_part *part = from->part;
    const tw_instruction *label = next_with(part->function, SpvOpLabel), *at = label + 1;
    for (size_t i = 0; from != first && part->function + i < label; i++)
        from->ids[part->function[i].result] = first->ids[first->part->function[i].result];
    if (from != first)
        *TW_PUSH(a->arena, body) = (stretch){from, label};
    keep(a, from == first ? head : body,
         (stretch){from, from == first ? part->function : label, label + 1});
    for (; at < part->marks[0]; at++)
        if (at->opcode == SpvOpStore)
            share_local(a, locals, from, at->words[1], false);
    for (at = label + 1; at->opcode == SpvOpVariable; at++)
        if (!from->ids[at->result] && !has_name(part, at->result, TW_PASSING_NAME))
            keep(a, head, (stretch){from, at, at + 1});
    const tw_instruction *end = next_with(part->marks[0], SpvOpFunctionEnd) + 1;
    keep(a, body, (stretch){from, part->marks[0] + 1, part->marks[1] ? part->marks[1] : end});
    for (at = part->marks[1]; at && at < end; at++) {
        a->failed |= at->opcode == SpvOpLabel;
        if (at->opcode == SpvOpLoad && at[1].opcode == SpvOpStore)
            share_local(a, locals, from, at->words[3], true);
    }
}

static stretches keep_function(assembler *a, source *first, const tw_instruction *function) {
    stretches head = {0}, body = {0};
    tw_table locals = {0};
    for (source *from = first;; from++) {
        from->ids = from->ids ? from->ids : TW_NEW(a->arena, uint32_t, from->part->module.bound);
        if (from->part->marks[0])
            keep_section(a, from, first, &locals, &head, &body);
        else
            keep(a, &head, (stretch){from, function, next_with(function, SpvOpFunctionEnd) + 1});
        a->failed |= from->part->marks[1] && !from->goes_on;
        if (!from->part->marks[1] || a->failed)
            break;
    }
    TW_EACH (const stretch, each, body)
        *TW_PUSH(a->arena, &head) = *each;
    return head;
}

static void take_function(assembler *a, source *from, const tw_instruction *function) {
    from->is_open = true;
    a->failed |= ++a->depth == MOST_DEPTH;
    const stretches all = keep_function(a, from, function);
    from->function = from->ids[function->result];
    TW_EACH (const stretch, each, all) {
        for (const tw_instruction *at = each->first; each->end && at < each->end && !a->failed;
             at++) {
            take_operands(a, each->from, at);
            a->failed |=
                at->opcode == SpvOpFunctionCall && each->from->ids[at->words[3]] == from->function;
        }
    }
    TW_EACH (const stretch, each, all) {
        const uint32_t branch[] = {tw_spirv_first_word(SpvOpBranch, 2),
                                   each->from->ids[each->first->result]};
        if (!each->end)
            tw_words_append(a->arena, &a->code, branch, TW_COUNT(branch));
        for (const tw_instruction *at = each->first; each->end && at < each->end; at++)
            put(a, &a->code, each->from, at);
    }
    a->depth--;
    from->is_open = false;
}

static uint32_t take(assembler *a, source *from, uint32_t id) {
    const tw_instruction *at = tw_spirv_definition(&from->part->module, id);
    const tw_hash identity = from->part->ids[id].identity,
                  type = from->part->ids[at->type].identity;
    if (at->opcode != SpvOpFunction &&
        at >= &from->part->module.instructions.items[from->part->module.first_function]) {
        a->failed = true; // it is from outside a section's marks
        return 0;
    }
    if (at->opcode == SpvOpFunction) {
        source *callee = tw_table_find(&a->functions, identity);
        a->failed |= !callee || callee->is_open;
        if (!a->failed && !callee->function)
            take_function(a, callee, callee->part->function);
        return from->ids[id] = callee ? callee->function : 0;
    }
    declared *known = tw_table_find(&a->declarations, identity);
    if (!known) {
        known = TW_NEW(a->arena, declared, 1);
        known->type = type;
        tw_table_add(a->arena, &a->declarations, identity, known);
        declare(a, from, at, known);
    }
    a->failed |= !tw_same_hash(known->type, type);
    return from->ids[id] = known->id;
}

// Reflection wants the declarations that nothing uses too.
static void take_unused(assembler *a) {
    const tw_code_part *first = a->sources->part;
    for (uint32_t i = 0; i < first->module.first_function; i++) {
        const tw_instruction *at = &first->module.instructions.items[i];
        const bool matters =
            at->opcode == SpvOpVariable || at->opcode == SpvOpExtInstImport ||
            (at->opcode >= SpvOpSpecConstantTrue && at->opcode <= SpvOpSpecConstantOp) ||
            (at->opcode == SpvOpConstantComposite && first->ids[at->result].note);
        if (matters && !tw_table_find(&a->declarations, first->ids[at->result].identity))
            take(a, a->sources, at->result);
        if (at->opcode == SpvOpExecutionModeId)
            a->failed = true;
    }
}

typedef TW_LIST(const tw_instruction *) instructions;

static int compare_settings(const void *left, const void *right) {
    const tw_instruction *a = *(const tw_instruction *const *)left,
                         *b = *(const tw_instruction *const *)right;
    if (a->opcode == SpvOpExtension)
        return strcmp((const char *)&a->words[1], (const char *)&b->words[1]);
    const uint32_t word = a->opcode == SpvOpExecutionMode ? 2 : 1;
    return (a->words[word] > b->words[word]) - (a->words[word] < b->words[word]);
}

// The capabilities, extensions or execution modes of all parts that were taken. Of those that are
// alike, the first part's counts.
static void put_settings(const assembler *a, tw_words *out, uint32_t count, SpvOp opcode,
                         uint32_t entry) {
    instructions found = {0};
    for (const source *from = a->sources; from < a->sources + count; from++) {
        for (const tw_instruction *at = from->part->module.instructions.items;
             from->ids && (at <= from->part->entry_point || at->opcode == SpvOpExecutionMode);
             at++) {
            bool is_new = at->opcode == opcode;
            for (uint32_t i = 0; is_new && i < found.count; i++)
                is_new = compare_settings(&found.items[i], &at);
            if (is_new)
                *TW_PUSH(a->arena, &found) = at;
        }
    }
    tw_stable_sort(found.items, found.count, sizeof(const tw_instruction *), compare_settings);
    for (uint32_t i = 0; i < found.count; i++) {
        uint32_t *words =
            tw_words_append(a->arena, out, found.items[i]->words, found.items[i]->count);
        words[1] = opcode == SpvOpExecutionMode ? entry : words[1];
    }
}

static void put_section(const assembler *a, tw_words *out, tw_words section) {
    if (section.count)
        tw_words_append(a->arena, out, section.items, section.count);
}

static tw_words write_module(assembler *a, uint32_t count, uint32_t entry) {
    const tw_code_part *first = a->sources->part;
    const tw_instruction *point = first->entry_point, *model = point - 1;
    tw_words out = {.capacity = 256 + a->names.count + a->decorations.count + a->types.count +
                                a->code.count};
    out.items = TW_NEW(a->arena, uint32_t, out.capacity);
    tw_words_append(a->arena, &out, first->module.header,
                    TW_SPIRV_HEADER_WORDS)[TW_SPIRV_BOUND_WORD] = a->bound;
    put_settings(a, &out, count, SpvOpCapability, entry);
    put_settings(a, &out, count, SpvOpExtension, entry);
    put_section(a, &out, a->imports);
    for (uint32_t i = 1; i < count; i++)
        a->failed |= a->sources[i].ids && memcmp(a->sources[i].part->entry_point[-1].words,
                                                 model->words, 3 * sizeof(uint32_t)) != 0;
    tw_words_append(a->arena, &out, model->words, model->count);
    uint32_t length = 3;
    while (length < point->count && !point->is_id[length])
        length++;
    uint32_t *words = tw_words_append(a->arena, &out, point->words, length);
    words[0] = tw_spirv_first_word(SpvOpEntryPoint, length + a->interface.count);
    words[2] = entry;
    put_section(a, &out, (tw_words){a->interface.items, a->interface.count});
    put_settings(a, &out, count, SpvOpExecutionMode, entry);
    const tw_words sections[] = {a->strings, a->names, a->decorations, a->types, a->code};
    for (size_t i = 0; i < TW_COUNT(sections); i++)
        put_section(a, &out, sections[i]);
    return a->failed ? (tw_words){0} : out;
}

tw_words tw_assemble(tw_arena *arena, const tw_code_part *const *parts, uint32_t count) {
    assembler a = {arena, TW_NEW(arena, source, count), .bound = 1};
    for (uint32_t i = 0; i < count; i++) {
        a.sources[i].part = parts[i];
        const tw_hash name = parts[i]->ids[parts[i]->function->result].identity;
        if (!i || tw_table_add(arena, &a.functions, name, &a.sources[i]))
            continue;
        const tw_code_part *before = parts[i - 1];
        a.sources[i - 1].goes_on =
            before->marks[0] && parts[i]->marks[0] &&
            tw_same_hash(before->ids[before->function->result].identity, name);
        a.failed |= !a.sources[i - 1].goes_on;
    }
    const tw_code_part *first = parts[0];
    const tw_instruction *start = tw_spirv_definition(&first->module, first->entry_point->words[2]);
    a.sources->ids = TW_NEW(arena, uint32_t, first->module.bound);
    // Unless it gives global variables their values, the entry point does nothing but call.
    if (start[2].opcode == SpvOpFunctionCall && start[3].opcode == SpvOpReturn)
        a.sources->function = take(&a, a.sources, first->function->result);
    else
        take_function(&a, a.sources, start);
    take_unused(&a);
    return a.failed ? (tw_words){0} : write_module(&a, count, a.sources->function);
}
