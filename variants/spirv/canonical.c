// The idea is spirv-remap's: an id comes from a hash of what it stands for, so that an instruction
// has the same bytes in every variant that contains it.
#include "support/sort.h"
#include "support/table.h"
#include "variants/spirv/rewrite.h"

#include <stdlib.h>
#include <string.h>

// Ids are drawn from a range that is at least this, and four times the ids needed.
#define LEAST_RANGE 8192
// A run of consecutive ids ends after one instruction in about this many.
#define RUN_LENGTH 16
// How many instructions decide where a run ends, and what its first id is.
#define WINDOW 6

typedef struct ranked {
    uint64_t major, minor;
    const tw_instruction *instruction;
} ranked;

typedef struct numberer {
    tw_arena *arena;
    const tw_spirv *module;
    // By old id:
    uint64_t *hashes; // of a declaration's content; 0 for what functions define
    uint32_t *depths; // a declaration is deeper than all that it uses
    uint32_t *ids;
    bool *taken; // by new id
    uint32_t range, greatest;
} numberer;

static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15u;
    return hash ^ hash >> 29;
}

// Ids count by the hashes that they have so far, so their numbers play no part.
static uint64_t hash_instruction(const numberer *number, const tw_instruction *at) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < at->count; i++)
        hash = mix(hash, at->is_id[i] ? number->hashes[at->words[i]] : at->words[i]);
    return hash;
}

static void hash_declarations(numberer *number) {
    const tw_spirv *module = number->module;
    uint64_t *decorations = TW_NEW(number->arena, uint64_t, module->bound);
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (tw_spirv_is_annotation(at->opcode))
            decorations[at->words[1]] += hash_instruction(number, at);
        if (!at->result)
            continue;
        number->hashes[at->result] = mix(hash_instruction(number, at), decorations[at->result]);
        uint32_t depth = 0;
        for (uint32_t word = 1; word < at->count; word++)
            if (at->is_id[word] && number->depths[at->words[word]] > depth)
                depth = number->depths[at->words[word]];
        number->depths[at->result] = depth + 1;
    }
}

// Takes the first free id from `wanted` on.
static uint32_t assign(numberer *number, uint32_t old, uint64_t wanted) {
    uint32_t id = (uint32_t)(wanted % number->range);
    while (!id || number->taken[id])
        id = (id + 1) % number->range;
    number->taken[id] = true;
    number->greatest = id > number->greatest ? id : number->greatest;
    return number->ids[old] = id;
}

static int compare_ranked(const void *left, const void *right) {
    const ranked *a = left, *b = right;
    if (a->major != b->major)
        return a->major < b->major ? -1 : 1;
    if (a->minor != b->minor)
        return a->minor < b->minor ? -1 : 1;
    return (a->instruction > b->instruction) - (a->instruction < b->instruction);
}

// Within a function, ids count up from places that the nearby code alone decides.
static void number_functions(numberer *number) {
    const tw_spirv *module = number->module;
    uint32_t count = module->instructions.count - module->first_function;
    const tw_instruction *code = &module->instructions.items[module->first_function];
    uint64_t *hashes = TW_NEW(number->arena, uint64_t, count + WINDOW);
    for (uint32_t i = 0; i < count; i++)
        hashes[i] = hash_instruction(number, &code[i]);
    uint64_t next = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t window = 0;
        for (uint32_t j = 0; j < WINDOW; j++)
            window = mix(window, hashes[i + j]);
        if (!i || (window >> 32) % RUN_LENGTH == 0)
            next = window;
        if (code[i].result)
            next = assign(number, code[i].result, next) + 1;
    }
}

static void write_instruction(const numberer *number, const tw_instruction *at, tw_words *out) {
    uint32_t *words = tw_words_append(number->arena, out, at->words, at->count);
    for (uint32_t i = 1; i < at->count; i++)
        if (at->is_id[i])
            words[i] = number->ids[words[i]];
    // An entry point's interface, the ids after its name, is a set.
    for (uint32_t i = 4; at->opcode == SpvOpEntryPoint && i < at->count; i++)
        for (uint32_t j = i; at->is_id[j] && at->is_id[j - 1] && words[j - 1] > words[j]; j--) {
            uint32_t moved = words[j];
            words[j] = words[j - 1];
            words[j - 1] = moved;
        }
}

static bool is_declaration(const tw_instruction *at) {
    return (at->result && at->opcode != SpvOpExtInstImport && at->opcode != SpvOpString) ||
           at->opcode == SpvOpTypeForwardPointer;
}

tw_words tw_canonicalise(tw_arena *arena, const tw_spirv *module) {
    numberer number = {arena,
                       module,
                       TW_NEW(arena, uint64_t, module->bound),
                       TW_NEW(arena, uint32_t, module->bound),
                       TW_NEW(arena, uint32_t, module->bound),
                       .range = LEAST_RANGE};
    while (number.range < 4 * module->instructions.count)
        number.range *= 2;
    number.taken = TW_NEW(arena, bool, number.range);
    hash_declarations(&number);

    // Outside functions come the preamble, the annotations and the declarations, in that order.
    const tw_instruction *all = module->instructions.items;
    uint32_t end = module->first_function, annotations = 0, declarations = 0;
    while (declarations < end && !is_declaration(&all[declarations]))
        declarations++;
    while (annotations < declarations && !tw_spirv_is_annotation(all[annotations].opcode))
        annotations++;
    ranked *order = TW_NEW(arena, ranked, end);
    bool refers_ahead = false;
    for (uint32_t i = 0; i < end; i++) {
        order[i] = (ranked){number.depths[all[i].result], number.hashes[all[i].result], &all[i]};
        refers_ahead |= all[i].opcode == SpvOpTypeForwardPointer;
    }
    if (!refers_ahead)
        tw_stable_sort(order + declarations, end - declarations, sizeof *order, compare_ranked);
    for (uint32_t i = 0; i < end; i++)
        if (order[i].instruction->result)
            assign(&number, order[i].instruction->result, order[i].minor);
    number_functions(&number);
    for (uint32_t i = annotations; i < declarations; i++)
        order[i] =
            (ranked){number.ids[all[i].words[1]], hash_instruction(&number, &all[i]), &all[i]};
    tw_stable_sort(order + annotations, declarations - annotations, sizeof *order, compare_ranked);

    tw_words out = {0};
    tw_words_append(arena, &out, module->header, TW_SPIRV_HEADER_WORDS)[TW_SPIRV_BOUND_WORD] =
        number.greatest + 1;
    for (uint32_t i = 0; i < module->instructions.count; i++)
        write_instruction(&number, i < end ? order[i].instruction : &all[i], &out);
    return out;
}
