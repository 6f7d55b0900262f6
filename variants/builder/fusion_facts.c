#include "variants/builder/fusion_facts.h"

#include "variants/spirv/fuse/pressure.h"

// Each is joined to the other members' code by itself.
#define MOST_VARIANTS 64

static bool is_plain_varying(const tw_global *global) {
    return global->scalar != TW_SCALAR_NONE && global->bits == 32 && !global->component &&
           (global->kind == TW_GLOBAL_OUTPUT || global->rows == 2);
}

static void note_variant(const tw_linkage *linkage, tw_fusion_facts *facts) {
    const tw_reflection *fragment = linkage->reflections[TW_FRAGMENT];
    uint32_t descriptors = 0;
    TW_EACH (const tw_global, global, fragment->globals) {
        if (!(global->access & TW_ACCESS_USED))
            continue;
        if (global->kind == TW_GLOBAL_PUSH_CONSTANTS)
            facts->claim = "push constants";
        else if (global->kind == TW_GLOBAL_DESCRIPTOR && !tw_is_in_pass_set(linkage, global))
            descriptors += global->descriptor.count ? global->descriptor.count : UINT16_MAX;
        else if ((global->kind == TW_GLOBAL_INPUT || global->kind == TW_GLOBAL_OUTPUT) &&
                 !is_plain_varying(global))
            facts->obstacle = "has an input or an output that is not a whole 32-bit vector";
    }
    if (descriptors)
        facts->claim = "descriptor sets of its own";
    if (!fragment->can_fuse)
        facts->obstacle = "uses a built-in variable or an extension that cannot be fused";
    if (fragment->effects & TW_WRITES_MEMORY)
        facts->obstacle = "writes to memory";
    if (descriptors > facts->own_descriptors)
        facts->own_descriptors = descriptors;
    if (fragment->length_class > facts->instructions)
        facts->instructions = fragment->length_class;
}

// It is cached, since the code of a stage that came from the cache would be compiled again.
static uint32_t pressure_of(tw_workers *workers, const tw_parsed *parsed) {
    tw_hash key = workers->toolchain;
    tw_mix_string(&key, "pressure");
    tw_mix_hash(&key, parsed->code);
    tw_arena scratch = {0};
    size_t size = 0;
    const uint32_t *cached = tw_cache_read(&workers->cache, &scratch, key, &size);
    const uint32_t pressure =
        cached ? *cached
               : tw_register_pressure(&scratch, tw_parsed_words(workers, &scratch, parsed));
    if (!cached)
        tw_cache_write(&workers->cache, key, &pressure, sizeof pressure);
    tw_arena_free(&scratch);
    return pressure;
}

static bool has_choice(const tw_selection *selection) {
    bool found = selection->variants.count > 1;
    TW_EACH (const tw_keyword, keyword, selection->shader->keywords)
        found |= keyword->specialization;
    return found;
}

tw_fusion_facts tw_find_fusion_facts(tw_workers *workers, const tw_pass *pass,
                                     tw_requests requests) {
    if (pass->action != TW_ACTION_FULLSCREEN)
        return (tw_fusion_facts){0};
    const tw_request *planned = requests.items[0];
    const tw_selection *selection = planned->selection;
    tw_fusion_facts facts = {.claim = has_choice(selection) ? "keywords" : NULL,
                             .tells_formats = requests.count > 1};
    for (uint32_t r = 0; r < requests.count; r++)
        for (uint32_t i = 0; i < selection->variants.count; i++) {
            const tw_linkage linkage =
                tw_linkage_of(requests.items[r], &requests.items[r]->instances[i]);
            note_variant(&linkage, &facts);
        }
    if (selection->variants.count > MOST_VARIANTS)
        facts.obstacle = "has over 64 variants";
    if (selection->shader->unroll.count)
        facts.obstacle = "has loops under `unroll`, which take registers";
    if (selection->shader->budget.vgprs.value || selection->shader->budget.on_gpu.count)
        facts.obstacle = "has a budget of its own on a GPU";
    if ((planned->stages & ~planned->built_in) != VK_SHADER_STAGE_FRAGMENT_BIT)
        facts.obstacle = "has its own vertex stage";
    for (uint32_t r = 0; !facts.obstacle && r < requests.count; r++)
        for (uint32_t i = 0; i < selection->variants.count; i++) {
            const uint32_t own =
                pressure_of(workers, requests.items[r]->instances[i].units[TW_FRAGMENT]->parsed);
            facts.registers = own > facts.registers ? own : facts.registers;
        }
    return facts;
}
