#include "variants/builder/fusions.h"

#include "variants/builder/messages.h"
#include "variants/spirv/fuse/fuse.h"

typedef struct fuser {
    tw_workers *workers;
    tw_arena *arena;
    tw_build *build;
    tw_table modules; // the numbers of fused ones, by their cache key
    bool failed;
} fuser;

static tw_hash recipe_key(const tw_fusion_recipe *recipe) {
    const uint32_t numbers[] = {recipe->carrier, recipe->block_binding, recipe->draws_over};
    tw_hash key = tw_hash_bytes(numbers, sizeof numbers);
    TW_EACH (const tw_fusion_member, member, recipe->members) {
        const tw_pass_interface *interface = member->interface;
        const uint32_t own[] = {interface->set, interface->views, interface->bindings.count,
                                interface->outputs.count, member->first_row};
        tw_mix_bytes(&key, own, sizeof own);
        tw_mix_bytes(&key, member->bindings, interface->bindings.count * sizeof *member->bindings);
        tw_mix_bytes(&key, member->locations, interface->outputs.count * sizeof *member->locations);
        TW_EACH (const tw_color_output, output, interface->outputs)
            tw_mix_number(&key, output->format->format);
    }
    return key;
}

uint32_t tw_add_fusion_request(tw_arena *arena, tw_fusion_requests *requests,
                               tw_fusion_request request) {
    request.key = recipe_key(request.recipe);
    tw_mix_bytes(&request.key, request.programs,
                 request.recipe->members.count * sizeof *request.programs);
    for (uint32_t i = 0; i < requests->count; i++)
        if (tw_same_hash(requests->items[i].key, request.key))
            return i;
    *TW_PUSH(arena, requests) = request;
    return requests->count - 1;
}

// No words after an error.
static tw_words fused_words(fuser *f, tw_arena *scratch, const tw_fusion_request *request,
                            const tw_words *stages, tw_hash key) {
    const tw_build_context *context = f->workers->context;
    size_t size = 0;
    tw_words words = {tw_cache_read(&f->workers->cache, scratch, key, &size)};
    words.count = (uint32_t)(size / sizeof(uint32_t));
    if (words.items)
        return words;
    const char *complaint =
        tw_fuse_modules(scratch, request->recipe, stages, context->options->debug, &words);
    if (!complaint) {
        tw_cache_write(&f->workers->cache, key, words.items, words.count * sizeof(uint32_t));
        return words;
    }
    if (!f->failed)
        tw_report_hint(context->diagnostics, request->at, TW_HINT_NOT_FUSED, TW_MESSAGE_NOT_FUSED,
                       complaint);
    f->failed = true;
    return (tw_words){0};
}

// `sets` has each member's. Gives the module's number.
static uint32_t fuse_variant(fuser *f, const tw_fusion_request *request, const uint32_t *sets,
                             uint32_t variant) {
    const tw_fusion_recipe *recipe = request->recipe;
    tw_arena scratch = {0};
    tw_words *stages = TW_NEW(&scratch, tw_words, recipe->members.count);
    tw_hash key = recipe_key(recipe);
    tw_mix_hash(&key, f->workers->toolchain);
    tw_mix_number(&key, f->workers->context->options->debug);
    for (uint32_t i = 0; i < recipe->members.count; i++) {
        const tw_variant *own =
            &f->build->sets.items[sets[i]].variants.items[i == recipe->carrier ? variant : 0];
        const tw_module *module = &f->build->modules.items[own->modules[TW_FRAGMENT]];
        stages[i] = (tw_words){(uint32_t *)tw_module_words(&scratch, module), module->word_count};
        tw_mix_bytes(&key, stages[i].items, stages[i].count * sizeof(uint32_t));
    }
    const uint32_t *number = tw_table_find(&f->modules, key);
    if (!number) {
        number = tw_copy(f->arena, &f->build->modules.count, sizeof *number);
        tw_table_add(f->arena, &f->modules, key, number);
        const tw_words words = fused_words(f, &scratch, request, stages, key);
        *TW_PUSH(f->arena, &f->build->modules) =
            (tw_module){tw_copy(f->arena, words.items, words.count * sizeof(uint32_t)), words.count,
                        TW_FRAGMENT};
    }
    tw_arena_free(&scratch);
    return *number;
}

static uint32_t written_locations(const tw_fusion_recipe *recipe) {
    uint32_t mask = 0;
    TW_EACH (const tw_fusion_member, member, recipe->members)
        for (uint32_t i = 0; i < member->interface->outputs.count; i++)
            mask |= member->locations[i] == TW_NONE ? 0 : 1u << member->locations[i];
    return mask;
}

// Only the last member's code depends on formats at run time. Gives the new set's number.
static uint32_t fuse_set(fuser *f, const tw_fusion_request *request, uint32_t last_set) {
    const tw_fusion_recipe *recipe = request->recipe;
    const uint32_t last = recipe->members.count - 1;
    uint32_t *sets = TW_NEW(f->arena, uint32_t, last + 1);
    for (uint32_t i = 0; i <= last; i++)
        sets[i] = i < last ? f->build->pass_programs.items[request->programs[i]].set : last_set;
    tw_variant_set fused = f->build->sets.items[sets[recipe->carrier]];
    fused.variants.items =
        tw_copy(f->arena, fused.variants.items, fused.variants.count * sizeof(tw_variant));
    for (uint32_t i = 0; i < fused.variants.count; i++) {
        const tw_variant *drawn =
            &f->build->sets.items[last_set].variants.items[recipe->carrier == last ? i : 0];
        tw_variant *variant = &fused.variants.items[i];
        variant->modules[TW_FRAGMENT] = fuse_variant(f, request, sets, i);
        variant->color_outputs =
            recipe->draws_over ? drawn->color_outputs : written_locations(recipe);
    }
    *TW_PUSH(f->arena, &f->build->sets) = fused;
    return f->build->sets.count - 1;
}

static tw_pass_program fuse_program(fuser *f, const tw_fusion_request *request) {
    const tw_pass_program last =
        f->build->pass_programs.items[request->programs[request->recipe->members.count - 1]];
    tw_pass_program fused = {fuse_set(f, request, last.set)};
    for (uint32_t i = 0; i < last.alternatives.count; i++) {
        tw_alternative other = last.alternatives.items[i];
        uint32_t first = 0;
        while (last.alternatives.items[first].set != other.set)
            first++;
        if (other.set == last.set || first < i)
            other.set = first < i ? fused.alternatives.items[first].set : fused.set;
        else if (other.set != TW_NONE)
            other.set = fuse_set(f, request, other.set);
        *TW_PUSH(f->arena, &fused.alternatives) = other;
    }
    return fused;
}

bool tw_build_fusions(tw_workers *workers, tw_fusion_requests requests, tw_build *build) {
    fuser f = {workers, workers->context->arena, build};
    TW_EACH (const tw_fusion_request, request, requests) {
        const tw_pass_program program = fuse_program(&f, request);
        *TW_PUSH(f.arena, &build->fused_programs) = build->pass_programs.count;
        *TW_PUSH(f.arena, &build->pass_programs) = program;
    }
    return !f.failed;
}
