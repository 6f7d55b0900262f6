#include "variants/builder/keyword_costs.h"

#include <string.h>

static VkShaderStageFlags differing_stages(const tw_variant *a, const tw_variant *b) {
    VkShaderStageFlags stages = 0;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        if (a->modules[stage] != b->modules[stage])
            stages |= tw_stages[stage].shader_bit;
    return stages;
}

// Compares variants that differ in this keyword alone. Where rules tie it to others, so that there
// are no such pairs, it compares variants that differ in it at all.
static VkShaderStageFlags stages_changed(const tw_variant_set *set, uint32_t keyword_count,
                                         uint32_t keyword) {
    tw_arena scratch = {0};
    tw_table alike = {0};
    uint32_t *values = TW_NEW(&scratch, uint32_t, keyword_count);
    VkShaderStageFlags alone = 0, at_all = 0;
    bool has_pair = false;
    for (uint32_t i = 0; i < set->variants.count; i++) {
        const tw_variant *variant = &set->variants.items[i];
        if (variant->values[keyword] != set->variants.items[0].values[keyword])
            at_all |= differing_stages(variant, &set->variants.items[0]);
        memcpy(values, variant->values, keyword_count * sizeof *values);
        values[keyword] = 0;
        tw_hash key = tw_hash_bytes(values, keyword_count * sizeof *values);
        if (!tw_table_add(&scratch, &alike, key, variant)) {
            alone |= differing_stages(variant, tw_table_find(&alike, key));
            has_pair = true;
        }
    }
    tw_arena_free(&scratch);
    return has_pair ? alone : at_all;
}

// For a keyword that only passes set: their variants differ in more than it, and can't be compared.
static VkShaderStageFlags stages_naming(tw_requests requests, const char *keyword) {
    VkShaderStageFlags stages = 0;
    for (uint32_t r = 0; r < requests.count; r++)
        for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
            const tw_stage_input *input = requests.items[r]->inputs[stage];
            for (uint32_t k = 0; input && k < input->shader->keywords.count; k++)
                if (input->varies[k] && !strcmp(input->shader->keywords.items[k].name, keyword))
                    stages |= tw_stages[stage].shader_bit;
        }
    return stages;
}

static void mark_needed(const tw_variant_set *set, uint32_t keyword, uint32_t value, bool *needed) {
    for (uint32_t i = 0; i < set->variants.count; i++)
        for (const tw_variant *form = &set->variants.items[i]; form; form = form->other_alpha)
            for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
                if (form->values[keyword] == value && form->modules[stage] != TW_NONE)
                    needed[form->modules[stage]] = true;
}

void tw_measure_keywords(const tw_build *build, tw_requests requests, tw_shader_group *group) {
    tw_built_shader *built = &group->built;
    for (uint32_t k = 0; k < built->keywords.count; k++) {
        tw_built_keyword *keyword = &built->keywords.items[k];
        tw_arena scratch = {0};
        bool *needed = TW_NEW(&scratch, bool, build->modules.count);
        for (uint32_t i = 0; i < requests.count; i++) {
            const tw_variant_set *set = &build->sets.items[requests.items[i]->set];
            keyword->stages |= stages_changed(set, built->keywords.count, k);
            mark_needed(set, k, group->kept[k], needed);
        }
        for (uint32_t i = 0; i < built->modules.count; i++)
            if (!needed[built->modules.items[i]]) {
                keyword->modules_added++;
                keyword->bytes_added +=
                    build->modules.items[built->modules.items[i]].word_count * sizeof(uint32_t);
            }
        if (keyword->modules_added && !keyword->stages)
            keyword->stages = stages_naming(requests, keyword->name);
        tw_arena_free(&scratch);
    }
}
