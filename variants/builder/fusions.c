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
    const uint32_t numbers[] = {recipe->carrier, recipe->block_binding, recipe->draws_over,
                                recipe->is_compute};
    tw_hash key = tw_hash_bytes(numbers, sizeof numbers);
    TW_EACH (const tw_fusion_member, member, recipe->members) {
        const tw_pass_interface *interface = member->interface;
        const uint32_t outputs = tw_output_count(interface);
        const uint32_t own[] = {interface->set, interface->views,  interface->bindings.count,
                                outputs,        member->first_row, member->is_captured};
        tw_mix_bytes(&key, own, sizeof own);
        tw_mix_bytes(&key, member->bindings, interface->bindings.count * sizeof *member->bindings);
        tw_mix_bytes(&key, member->locations, outputs * sizeof *member->locations);
        tw_mix_bytes(&key, member->colors, interface->outputs.count * sizeof *member->colors);
        TW_EACH (const tw_binding, binding, interface->bindings)
            tw_mix_number(&key, binding->writable);
        for (uint32_t i = 0; i < outputs; i++)
            tw_mix_number(&key, tw_output_format(interface, i)->format);
    }
    return key;
}

uint32_t tw_add_fusion_request(tw_arena *arena, tw_fusion_requests *requests,
                               tw_fusion_request request) {
    request.key = recipe_key(request.recipe);
    tw_mix_bytes(&request.key, request.programs,
                 request.recipe->members.count * sizeof *request.programs);
    uint32_t place = 0;
    TW_EACH (const tw_fusion_request, known, *requests) {
        if (tw_same_hash(known->key, request.key))
            return place;
        place += known->recipe->members.count;
    }
    *TW_PUSH(arena, requests) = request;
    return place;
}

static tw_stage stage_of(const tw_fusion_recipe *recipe) {
    return recipe->is_compute ? TW_COMPUTE : TW_FRAGMENT;
}

// One module to make: the carrier's fused one, or else a rider's capture.
typedef struct order {
    const tw_fusion_request *request;
    uint32_t member;
    const tw_member_code *code; // for each member
    const uint32_t *local_size;
    tw_hash key;
} order;

// No words after an error.
static tw_words make_words(fuser *f, tw_arena *scratch, const order *o) {
    const tw_build_context *context = f->workers->context;
    const tw_fusion_recipe *recipe = o->request->recipe;
    size_t size = 0;
    tw_words words = {tw_cache_read(&f->workers->cache, scratch, o->key, &size)};
    words.count = (uint32_t)(size / sizeof(uint32_t));
    if (words.items)
        return words;
    const char *complaint =
        o->member == recipe->carrier
            ? tw_fuse_modules(scratch, recipe, o->code, o->local_size, context->options->debug,
                              &words)
            : tw_make_capture(scratch, recipe, o->member, *o->code[o->member].items, &words);
    if (!complaint) {
        tw_cache_write(&f->workers->cache, o->key, words.items, words.count * sizeof(uint32_t));
        return words;
    }
    if (!f->failed)
        tw_report_hint(context->diagnostics, o->request->at, TW_HINT_NOT_FUSED,
                       TW_MESSAGE_NOT_FUSED, complaint);
    f->failed = true;
    return (tw_words){0};
}

static tw_member_code gather_code(const fuser *f, tw_arena *scratch, const tw_variant *variants,
                                  uint32_t count, order *o) {
    const tw_stage stage = stage_of(o->request->recipe);
    tw_member_code code = {0};
    tw_mix_number(&o->key, count);
    for (uint32_t i = 0; i < count; i++) {
        const tw_module *module = &f->build->modules.items[variants[i].modules[stage]];
        uint32_t first = 0;
        while (variants[first].modules[stage] != variants[i].modules[stage])
            first++;
        const tw_words words = first < i ? code.items[first]
                                         : (tw_words){(uint32_t *)tw_module_words(scratch, module),
                                                      module->word_count};
        *TW_PUSH(scratch, &code) = words;
        tw_mix_bytes(&o->key, words.items, words.count * sizeof(uint32_t));
    }
    return code;
}

// For one variant of a member. `sets` has each member's. Gives the module's number.
static uint32_t make_module(fuser *f, const tw_fusion_request *request, const uint32_t *sets,
                            uint32_t member, const tw_variant *variant) {
    const tw_fusion_recipe *recipe = request->recipe;
    tw_arena scratch = {0};
    tw_member_code *code = TW_NEW(&scratch, tw_member_code, recipe->members.count);
    order o = {request, member, code, variant->local_size, recipe_key(recipe)};
    tw_mix_hash(&o.key, f->workers->toolchain);
    tw_mix_number(&o.key, f->workers->context->options->debug);
    tw_mix_number(&o.key, member);
    for (uint32_t i = 0; i < recipe->members.count; i++) {
        const tw_variant_set *set = &f->build->sets.items[sets[i]];
        if (i == member)
            code[i] = gather_code(f, &scratch, variant, 1, &o);
        else if (member == recipe->carrier)
            code[i] = gather_code(f, &scratch, set->variants.items, set->variants.count, &o);
    }
    const uint32_t *number = tw_table_find(&f->modules, o.key);
    if (!number) {
        number = tw_copy(f->arena, &f->build->modules.count, sizeof *number);
        tw_table_add(f->arena, &f->modules, o.key, number);
        const tw_words words = make_words(f, &scratch, &o);
        *TW_PUSH(f->arena, &f->build->modules) =
            (tw_module){tw_copy(f->arena, words.items, words.count * sizeof(uint32_t)), words.count,
                        stage_of(recipe)};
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

// Only the last member's code depends on formats at run time, and `last_set` is its for some of
// them. Gives the number of the set that a member's pass then runs.
static uint32_t make_set(fuser *f, const tw_fusion_request *request, uint32_t member,
                         uint32_t last_set) {
    const tw_fusion_recipe *recipe = request->recipe;
    const uint32_t last = recipe->members.count - 1;
    uint32_t *sets = TW_NEW(f->arena, uint32_t, last + 1);
    for (uint32_t i = 0; i <= last; i++)
        sets[i] = i < last ? f->build->pass_programs.items[request->programs[i]].set : last_set;
    tw_variant_set made = f->build->sets.items[sets[member]];
    made.variants.items =
        tw_copy(f->arena, made.variants.items, made.variants.count * sizeof(tw_variant));
    for (uint32_t i = 0; i < made.variants.count; i++) {
        tw_variant *variant = &made.variants.items[i];
        variant->modules[stage_of(recipe)] = make_module(f, request, sets, member, variant);
        if (member != recipe->carrier)
            continue;
        const tw_variant *drawn =
            &f->build->sets.items[last_set].variants.items[member == last ? i : 0];
        variant->color_outputs =
            recipe->draws_over ? drawn->color_outputs : written_locations(recipe);
    }
    *TW_PUSH(f->arena, &f->build->sets) = made;
    return f->build->sets.count - 1;
}

static tw_pass_program make_program(fuser *f, const tw_fusion_request *request, uint32_t member) {
    const tw_fusion_recipe *recipe = request->recipe;
    const tw_pass_program last =
        f->build->pass_programs.items[request->programs[recipe->members.count - 1]];
    const bool has_last = member == recipe->carrier || member + 1 == recipe->members.count;
    tw_pass_program made = {make_set(f, request, member, last.set)};
    for (uint32_t i = 0; has_last && i < last.alternatives.count; i++) {
        tw_alternative other = last.alternatives.items[i];
        uint32_t first = 0;
        while (last.alternatives.items[first].set != other.set)
            first++;
        if (other.set == last.set || first < i)
            other.set = first < i ? made.alternatives.items[first].set : made.set;
        else if (other.set != TW_NONE)
            other.set = make_set(f, request, member, other.set);
        *TW_PUSH(f->arena, &made.alternatives) = other;
    }
    return made;
}

bool tw_build_fusions(tw_workers *workers, tw_fusion_requests requests, tw_build *build) {
    fuser f = {workers, workers->context->arena, build};
    TW_EACH (const tw_fusion_request, request, requests) {
        const tw_fusion_recipe *recipe = request->recipe;
        for (uint32_t m = 0; m < recipe->members.count; m++) {
            uint32_t number = request->programs[m];
            if (m == recipe->carrier || recipe->members.items[m].is_captured) {
                const tw_pass_program program = make_program(&f, request, m);
                number = build->pass_programs.count;
                *TW_PUSH(f.arena, &build->pass_programs) = program;
            }
            *TW_PUSH(f.arena, &build->fused_programs) = number;
        }
    }
    return !f.failed;
}
