#include "variants/slots.h"

#include <string.h>

// More than a device has of either. Explicit slots above it are in nobody's way.
#define SLOT_RANGE 4096

struct tw_slots {
    tw_table descriptors, vertex_inputs, varyings; // of `entry`
};

// The globals of one kind in one stage of some variants.
typedef struct view {
    const tw_reflection *reflection;
    tw_global_kind kind;
} view;

typedef struct view_list {
    TW_LIST(view) list;
    tw_table seen;
} view_list;

typedef struct entry {
    tw_hash key;
    uint32_t set, slot, width;
    struct entry *next;
} entry;

static tw_hash key_of(const tw_global *global) {
    tw_hash key = tw_hash_string(tw_global_name(global));
    tw_mix_number(&key, global->descriptor.set);
    return key;
}

static uint32_t width_of(const tw_global *global) {
    return global->locations ? global->locations : 1;
}

static void add_views(tw_arena *arena, view_list *views, const tw_request *request, tw_stage stage,
                      tw_global_kind kind) {
    // The built-in vertex stage leaves location 0 to whatever the fragment stage calls its input.
    if (!request->inputs[stage] || request->inputs[stage]->built_in)
        return;
    for (uint32_t i = 0; i < request->selection->variants.count; i++) {
        const tw_parsed *parsed = request->instances[i].units[stage]->parsed;
        tw_hash key = parsed->declared;
        tw_mix_number(&key, kind);
        if (tw_table_add(arena, &views->seen, key, parsed))
            *TW_PUSH(arena, &views->list) = (view){parsed->reflection, kind};
    }
}

// Merges one view into the list, each new name after the one that it is declared after.
static void merge_view(tw_arena *arena, tw_table *table, entry **list, view from) {
    for (uint32_t i = 0; i < from.reflection->globals.count; i++) {
        const tw_global *global = &from.reflection->globals.items[i];
        if (global->kind != from.kind)
            continue;
        entry *known = tw_table_find(table, key_of(global));
        if (!known) {
            known = TW_NEW(arena, entry, 1);
            *known = (entry){key_of(global), global->descriptor.set, TW_NONE, .next = *list};
            tw_table_add(arena, table, known->key, known);
            *list = known;
        }
        known->width = width_of(global) > known->width ? width_of(global) : known->width;
        if (!global->automatic && known->slot == TW_NONE)
            known->slot = global->slot;
        list = &known->next;
    }
}

static bool declares(const tw_table *table, view in, const entry *wanted) {
    for (uint32_t i = 0; i < in.reflection->globals.count; i++)
        if (in.reflection->globals.items[i].kind == in.kind &&
            tw_table_find(table, key_of(&in.reflection->globals.items[i])) == wanted)
            return true;
    return false;
}

static void mark_taken(const tw_table *table, view in, uint32_t set, bool *taken) {
    for (uint32_t i = 0; i < in.reflection->globals.count; i++) {
        const tw_global *global = &in.reflection->globals.items[i];
        if (global->kind != in.kind || global->descriptor.set != set)
            continue;
        uint32_t slot = global->automatic
                            ? ((const entry *)tw_table_find(table, key_of(global)))->slot
                            : global->slot;
        for (uint32_t at = slot; at < SLOT_RANGE && at - slot < width_of(global); at++)
            taken[at] = true;
    }
}

// With `shared`, names that are never declared together may have one slot.
static tw_table assign(tw_arena *arena, const view_list *views, bool shared) {
    tw_table table = {0};
    entry *list = NULL;
    for (uint32_t i = 0; i < views->list.count; i++)
        merge_view(arena, &table, &list, views->list.items[i]);
    for (entry *open = list; open; open = open->next) {
        if (open->slot != TW_NONE)
            continue;
        bool taken[SLOT_RANGE] = {0};
        for (uint32_t i = 0; i < views->list.count; i++)
            if (!shared || declares(&table, views->list.items[i], open))
                mark_taken(&table, views->list.items[i], open->set, taken);
        open->slot = 0;
        for (uint32_t at = 0; at < SLOT_RANGE && at < open->slot + open->width; at++)
            if (taken[at])
                open->slot = at + 1;
    }
    return table;
}

void tw_assign_slots(tw_arena *arena, tw_requests requests) {
    view_list descriptors = {0}, vertex_inputs = {0}, varyings = {0};
    struct tw_slots *slots = TW_NEW(arena, struct tw_slots, 1);
    for (uint32_t i = 0; i < requests.count; i++) {
        tw_request *request = requests.items[i];
        for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
            add_views(arena, &descriptors, request, stage, TW_GLOBAL_DESCRIPTOR);
        add_views(arena, &vertex_inputs, request, TW_VERTEX, TW_GLOBAL_INPUT);
        add_views(arena, &varyings, request, TW_VERTEX, TW_GLOBAL_OUTPUT);
        add_views(arena, &varyings, request, TW_FRAGMENT, TW_GLOBAL_INPUT);
        // Outputs are the pass's attachments, so each pass numbers its own.
        view_list outputs = {0};
        add_views(arena, &outputs, request, TW_FRAGMENT, TW_GLOBAL_OUTPUT);
        request->output_slots = assign(arena, &outputs, true);
        request->slots = slots;
    }
    *slots =
        (struct tw_slots){assign(arena, &descriptors, false), assign(arena, &vertex_inputs, false),
                          assign(arena, &varyings, false)};
}

uint32_t tw_slot_of(const tw_request *request, tw_stage stage, const tw_global *global) {
    if (!global->automatic)
        return global->slot;
    const tw_table *table = &request->slots->varyings;
    if (global->kind == TW_GLOBAL_DESCRIPTOR)
        table = &request->slots->descriptors;
    else if (global->kind == TW_GLOBAL_INPUT && stage == TW_VERTEX)
        table = &request->slots->vertex_inputs;
    else if (global->kind == TW_GLOBAL_OUTPUT && stage == TW_FRAGMENT)
        table = &request->output_slots;
    return ((const entry *)tw_table_find(table, key_of(global)))->slot;
}
