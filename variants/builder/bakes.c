#include "variants/builder/bakes.h"

#include "variants/model/keywords.h"

#include <string.h>

static uint32_t keyword_named(const tw_shader *shader, const char *name) {
    for (uint32_t i = 0; i < shader->keywords.count; i++)
        if (shader->keywords.items[i].specialization &&
            !strcmp(shader->keywords.items[i].name, name))
            return i;
    return TW_NONE;
}

// A keyword sets every constant with its id, whatever that is called and in whichever stage.
static uint32_t keyword_with_id(const tw_shader *shader, const tw_instance *instance, uint32_t id) {
    uint32_t keyword = TW_NONE;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        const tw_reflection *reflection = tw_instance_reflection(instance, stage);
        for (uint32_t i = 0; keyword == TW_NONE && reflection && i < reflection->globals.count;
             i++) {
            const tw_global *global = &reflection->globals.items[i];
            if (global->kind == TW_GLOBAL_CONSTANT && global->slot == id)
                keyword = keyword_named(shader, global->descriptor.name);
        }
    }
    return keyword;
}

// Whether the 32 bits of a keyword's value, or the same number as a float, suit the constant.
static bool takes_packed_value(const tw_global *constant, tw_keyword_kind kind) {
    return constant->bits == 32 || (constant->bits == 1 && kind == TW_KEYWORD_FLAG);
}

// Whether a constant with this id sizes something, or cannot take the 32 bits that a pack holds.
static bool must_bake(const tw_reflection *reflection, uint32_t id, const tw_keyword *keyword) {
    for (uint32_t i = 0; i < reflection->globals.count; i++) {
        const tw_global *global = &reflection->globals.items[i];
        if (global->kind == TW_GLOBAL_CONSTANT && global->slot == id &&
            (global->sizing || !takes_packed_value(global, keyword->kind)))
            return true;
    }
    return false;
}

// A constant that is no keyword keeps the value that it has, for the application to set, unless
// glslang cannot lay out a block with it.
static tw_bake bake_at_default(const tw_reflection *reflection, const tw_global *constant) {
    tw_bake bake = {constant->descriptor.name, constant->slot, .places = true};
    for (uint32_t axis = 0; axis < 3; axis++)
        if (!strcmp(bake.name, tw_local_size_ids[axis])) {
            bake.has_value = true;
            bake.value = (int32_t)reflection->local_size[axis];
        }
    return bake;
}

static tw_bakes find_bakes(tw_arena *arena, const tw_shader *shader, const uint32_t *values,
                           const tw_instance *instance, tw_stage stage) {
    const tw_reflection *reflection = tw_instance_reflection(instance, stage);
    tw_bakes bakes = {0};
    for (uint32_t i = 0; reflection && i < reflection->globals.count; i++) {
        const tw_global *global = &reflection->globals.items[i];
        if (global->kind != TW_GLOBAL_CONSTANT)
            continue;
        uint32_t index = keyword_with_id(shader, instance, global->slot);
        const tw_keyword *keyword = index == TW_NONE ? NULL : &shader->keywords.items[index];
        if (keyword && must_bake(reflection, global->slot, keyword))
            *TW_PUSH(arena, &bakes) = (tw_bake){
                global->descriptor.name, global->slot,
                (int32_t)tw_constant_bits(keyword->kind, keyword->values.items[values[index]]),
                .has_value = true, .places = global->sizing & TW_PLACES};
        else if (global->sizing & TW_MISPLACES)
            *TW_PUSH(arena, &bakes) = bake_at_default(reflection, global);
    }
    return bakes;
}

void tw_queue_bakes(tw_unit_queue *queue, tw_request *request) {
    const tw_selection *selection = request->selection;
    if (request->baked)
        return;
    request->baked = true;
    tw_arena scratch = {0};
    for (uint32_t i = 0; i < selection->variants.count; i++) {
        const tw_instance unbaked = request->instances[i];
        for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
            tw_bakes bakes = find_bakes(&scratch, selection->shader, selection->variants.items[i],
                                        &unbaked, stage);
            if (bakes.count)
                request->instances[i].units[stage] =
                    tw_find_baked_unit(queue, unbaked.units[stage], bakes);
        }
    }
    tw_arena_free(&scratch);
}
