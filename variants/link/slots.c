#include "variants/link/slots.h"

#include <string.h>

// More than a device has of either. Explicit slots above it are in nobody's way.
#define SLOT_RANGE 4096

// Tables of `entry`.
struct tw_shader_slots {
    tw_table descriptors, vertex_inputs;
    tw_table varyings[TW_STAGE_COUNT]; // by the stage that writes them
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
    const tw_global *first;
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

static void add_views(tw_arena *arena, view_list *views, const tw_slot_user *user, tw_stage stage,
                      tw_global_kind kind) {
    for (uint32_t i = 0; i < user->reflections[stage].count; i++) {
        const tw_reflection *reflection = user->reflections[stage].items[i];
        tw_hash key = tw_hash_bytes(&reflection, sizeof(const tw_reflection *));
        tw_mix_number(&key, kind);
        if (tw_table_add(arena, &views->seen, key, reflection))
            *TW_PUSH(arena, &views->list) = (view){reflection, kind};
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
            *known = (entry){key_of(global), global->descriptor.set, TW_NONE, .first = global,
                             .next = *list};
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

static bool may_share(const tw_global *placed, const tw_global *other) {
    if (other->descriptor.type == VK_DESCRIPTOR_TYPE_SAMPLER &&
        placed->descriptor.type == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE)
        return placed->descriptor.count == other->descriptor.count;
    return placed->register_class ? placed->register_class == other->register_class
                                  : placed->descriptor.type == other->descriptor.type;
}

// HLSL numbers four classes of register, each from 0, where Vulkan has one row of bindings. A
// register's number is its binding unless an earlier class has taken that. A texture and a sampler
// with one number are a combined image sampler.
static void place_registers(entry *list) {
    for (const char *letter = "btus"; *letter; letter++) {
        for (entry *open = list; open; open = open->next) {
            bool is_free = open->slot == TW_NONE && open->first->register_class == *letter;
            for (const entry *other = list; other && is_free; other = other->next)
                is_free = other->set != open->set || other->slot != open->first->slot ||
                          may_share(other->first, open->first);
            open->slot = is_free ? open->first->slot : open->slot;
        }
    }
}

// With `shared`, names that are never declared together may have one slot.
static tw_table assign(tw_arena *arena, const view_list *views, bool shared) {
    tw_table table = {0};
    entry *list = NULL;
    for (uint32_t i = 0; i < views->list.count; i++)
        merge_view(arena, &table, &list, views->list.items[i]);
    place_registers(list);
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

// A stage with none before it is meant for a vertex stage that we never see.
static tw_stage writer_for(tw_stage reader, VkShaderStageFlags stages) {
    tw_stage writer = tw_previous_stage(reader, stages);
    return writer == TW_STAGE_COUNT ? TW_VERTEX : writer;
}

void tw_assign_slots(tw_arena *arena, const tw_slot_user *users, uint32_t count) {
    view_list descriptors = {0}, vertex_inputs = {0}, varyings[TW_STAGE_COUNT] = {0};
    struct tw_shader_slots *shared = TW_NEW(arena, struct tw_shader_slots, 1);
    for (const tw_slot_user *user = users; user < users + count; user++) {
        view_list outputs = {0};
        for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
            add_views(arena, &descriptors, user, stage, TW_GLOBAL_DESCRIPTOR);
            add_views(arena,
                      stage == TW_VERTEX ? &vertex_inputs
                                         : &varyings[writer_for(stage, user->stages)],
                      user, stage, TW_GLOBAL_INPUT);
            add_views(arena, stage == TW_FRAGMENT ? &outputs : &varyings[stage], user, stage,
                      TW_GLOBAL_OUTPUT);
        }
        *user->slots = (tw_slots){shared, assign(arena, &outputs, true)};
    }
    shared->descriptors = assign(arena, &descriptors, false);
    shared->vertex_inputs = assign(arena, &vertex_inputs, false);
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        shared->varyings[stage] = assign(arena, &varyings[stage], false);
}

uint32_t tw_assigned_slot(const tw_slots *slots, VkShaderStageFlags stages, tw_stage stage,
                          const tw_global *global) {
    const struct tw_shader_slots *shared = slots->shared;
    const tw_table *table = &shared->descriptors;
    if (global->kind == TW_GLOBAL_INPUT)
        table = stage == TW_VERTEX ? &shared->vertex_inputs
                                   : &shared->varyings[writer_for(stage, stages)];
    else if (global->kind == TW_GLOBAL_OUTPUT)
        table = stage == TW_FRAGMENT ? &slots->color_outputs : &shared->varyings[stage];
    return ((const entry *)tw_table_find(table, key_of(global)))->slot;
}
