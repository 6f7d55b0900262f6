// Gates are drawn at random, and kept where the description language allows them.
#include "tests/pixels/gates.h"

#include "tests/testing.h"

#define MOST_TURNS 3

typedef enum gate_kind { ONE_TURN, SEVERAL_TURNS, EACH_SKIPPABLE, ONE_GROUP } gate_kind;

static bool is_skippable(const recipe_pass *pass) {
    return pass->skippable || pass->group;
}

static bool may_fall_back(const recipe *frame, uint32_t index) {
    const recipe_resource *resource = &frame->resources[index];
    bool may = resource->role == RECIPE_TEMPORARY;
    for (uint32_t p = 0; p < frame->passes.count; p++) {
        const recipe_pass *pass = &frame->passes.items[p];
        for (const recipe_use *use = pass->uses; use < pass->uses + pass->use_count; use++)
            may &= use->resource != index || !use->previous;
    }
    return may;
}

// Whether only skippable passes write it, and something counts on it in every frame.
static bool needs_fallback(const recipe *frame, uint32_t index, uint64_t setting) {
    const recipe_resource *resource = &frame->resources[index];
    bool cached = false, needed = resource->role != RECIPE_TEMPORARY;
    if (resource->has_fallback || resource->role == RECIPE_PERSISTENT ||
        resource->role == RECIPE_IMPORTED)
        return false;
    for (uint32_t p = 0; p < frame->passes.count; p++) {
        const recipe_pass *pass = &frame->passes.items[p];
        for (const recipe_use *use = pass->uses; use < pass->uses + pass->use_count; use++) {
            if (use->resource != index || !recipe_runs(pass, setting))
                continue;
            if (tw_use_is_written(use->kind) && !is_skippable(pass))
                return false;
            cached |= tw_use_is_written(use->kind);
            needed |= !is_skippable(pass) || use->previous;
        }
    }
    return cached && needed;
}

// Past this many options on one resource, it is taken to need a fallback.
#define MOST_OPTIONS 10

static bool ever_needs_fallback(const recipe *frame, uint32_t index) {
    uint64_t options = 0, setting = 0;
    TW_EACH (const recipe_pass, pass, frame->passes)
        for (const recipe_use *use = pass->uses; use < pass->uses + pass->use_count; use++)
            options |= use->resource == index ? pass->when_mask : 0;
    do {
        if (__builtin_popcountll(options) > MOST_OPTIONS || needs_fallback(frame, index, setting))
            return true;
        setting = (setting - options) & options; // the next subset
    } while (setting);
    return false;
}

static bool give_fallbacks(recipe *frame) {
    for (uint32_t i = 0; i < frame->resource_count; i++) {
        if (!ever_needs_fallback(frame, i))
            continue;
        if (!may_fall_back(frame, i))
            return false;
        frame->resources[i].has_fallback = true;
    }
    return true;
}

static void try_run(recipe *frame, uint64_t *seed, gate_kind kind, uint32_t first, uint32_t count) {
    recipe_pass *passes = frame->passes.items + first, before[4];
    uint32_t turn = 1 + test_random(seed, MOST_TURNS);
    for (uint32_t i = 0; i < count; i++) {
        before[i] = passes[i];
        if (kind == EACH_SKIPPABLE)
            passes[i].skippable = passes[i].keep = true; // or it might be skippable in vain
        else if (kind == ONE_GROUP)
            passes[i].group = first + 1;
        else
            passes[i].turn = kind == ONE_TURN ? turn : 1 + test_random(seed, MOST_TURNS);
    }
    if (give_fallbacks(frame))
        return;
    for (uint32_t i = 0; i < count; i++)
        passes[i] = before[i];
}

void recipe_add_switches(recipe *frame, uint64_t seed) {
    TW_EACH (recipe_pass, pass, frame->passes) {
        bool may = pass->kind == TW_PASS_RASTER && !pass->when_mask && test_random(&seed, 2);
        for (const recipe_use *use = pass->uses; use < pass->uses + pass->use_count; use++)
            may &= !recipe_writes(pass, use) || may_fall_back(frame, use->resource);
        if (!may || frame->option_count == RECIPE_MAX_OPTIONS)
            continue;
        pass->when_mask = (uint64_t)1 << frame->option_count++;
        pass->when_value = test_random(&seed, 2) ? pass->when_mask : 0;
        for (const recipe_use *use = pass->uses; use < pass->uses + pass->use_count; use++)
            frame->resources[use->resource].has_fallback |= recipe_writes(pass, use);
    }
    give_fallbacks(frame);
}

void recipe_add_gates(recipe *frame, uint64_t seed) {
    // Groups come first, and the other kinds may lie on top of them.
    for (int round = 0; round < 2; round++) {
        for (uint32_t first = 0, count; first < frame->passes.count; first += count) {
            count = 1 + test_random(&seed, 4);
            count = count < frame->passes.count - first ? count : frame->passes.count - first;
            gate_kind kind = round ? (gate_kind)test_random(&seed, EACH_SKIPPABLE + 1) : ONE_GROUP;
            if (test_random(&seed, 100) < (round ? 55 : 30))
                try_run(frame, &seed, kind, first, count);
        }
    }
}

static uint32_t pick(uint32_t choice, uint32_t name, uint32_t bound) {
    uint64_t seed = (uint64_t)choice << 32 | name;
    return test_random(&seed, bound);
}

bool recipe_skips_pass(uint32_t choice, uint32_t index) {
    return choice < 2 ? choice : pick(choice, 2 * index, 2);
}

bool recipe_skips_group(uint32_t choice, uint32_t group) {
    return choice < 2 ? choice : pick(choice, 2 * group + 1, 2);
}

uint32_t recipe_turns(const recipe *frame, uint32_t choice) {
    uint32_t most = 0;
    for (uint32_t p = 0; p < frame->passes.count; p++)
        most = frame->passes.items[p].turn > most ? frame->passes.items[p].turn : most;
    if (!most)
        return TW_NONE;
    return choice < 2 ? most : pick(choice, TW_NONE, most + 1);
}

bool recipe_leaves_out(const recipe *frame, uint32_t choice, uint32_t index) {
    const recipe_pass *pass = &frame->passes.items[index];
    return (pass->skippable && recipe_skips_pass(choice, index)) ||
           (pass->group && recipe_skips_group(choice, pass->group)) ||
           pass->turn > recipe_turns(frame, choice);
}
