// Questions about passes, and copies of passes and frames.
#include "graph/frame.h"

#include <string.h>

#define COPY_LIST(arena, list)                                                                    \
    ((list).items =                                                                               \
         (list).count ? tw_copy(arena, (list).items, (list).count * sizeof *(list).items) : NULL, \
     (list).capacity = (list).count)

uint64_t tw_round_length(uint64_t length, tw_rounding rounding) {
    if (rounding.kind == TW_ROUND_MULTIPLE)
        return (length + rounding.multiple - 1) / rounding.multiple * rounding.multiple;
    uint64_t power = 1;
    while (power <= length / 2)
        power *= 2;
    return rounding.kind == TW_ROUND_POW2 && power < length ? 2 * power : power;
}

bool tw_same_size_rule(const tw_size_rule *a, const tw_size_rule *b) {
    if (!a || !b || a == b)
        return a == b;
    return (a->source && b->source ? !strcmp(a->source, b->source) : a->source == b->source) &&
           !memcmp(a->planned, b->planned, sizeof a->planned) &&
           a->follows_depth == b->follows_depth &&
           !memcmp(a->roundings, b->roundings, sizeof a->roundings) &&
           !memcmp(a->tile, b->tile, sizeof a->tile) && a->unit_bytes == b->unit_bytes &&
           a->header_bytes == b->header_bytes && a->rate_map == b->rate_map;
}

// A comparison that keeps the greater or the lesser depth says so itself.
bool tw_has_reversed_depth(const tw_state *state) {
    VkCompareOp compare = state->depth_compare;
    if (compare == VK_COMPARE_OP_LESS || compare == VK_COMPARE_OP_LESS_OR_EQUAL)
        return false;
    return compare == VK_COMPARE_OP_GREATER || compare == VK_COMPARE_OP_GREATER_OR_EQUAL ||
           state->far_is_zero;
}

bool tw_tests_stencil(const tw_pass *pass) {
    bool tests = pass->state.stencil_test;
    for (uint32_t i = 0; i < pass->draw.sweeps.count; i++)
        tests |= pass->draw.sweeps.items[i].state.stencil_test;
    return tests;
}

bool tw_may_be_coarse(const tw_pass *pass) {
    TW_EACH (const tw_use, use, pass->uses)
        if (tw_use_is_rate_map(use->kind))
            return true;
    return false;
}

uint32_t tw_first_mip(const tw_resource *resource, const tw_pass *pass, const tw_use *use) {
    if (use->mip != TW_NONE)
        return use->mip;
    uint32_t first = 0;
    TW_EACH (const tw_use, read, pass->uses)
        if (pass->kind == TW_PASS_TRANSFER && use->kind == TW_USE_COPY_TO &&
            read->kind == TW_USE_COPY_FROM && read->resource == use->resource && !read->previous &&
            read->mip < resource->mips - 1 && read->mip >= first)
            first = read->mip + 1;
    return first;
}

uint32_t tw_color_count(const tw_pass *pass) {
    uint32_t count = 0;
    while (count < pass->uses.count && count < TW_MAX_COLOR_ATTACHMENTS &&
           pass->uses.items[count].kind == TW_USE_COLOR)
        count++;
    return count;
}

const tw_state *tw_state_at(const tw_pass *pass, uint32_t index) {
    if (index > pass->draw.sweeps.count)
        return NULL;
    return index ? &pass->draw.sweeps.items[index - 1].state : &pass->state;
}

tw_frame tw_copy_frame(tw_arena *arena, const tw_frame *frame) {
    tw_frame copy = *frame;
    COPY_LIST(arena, copy.scales);
    COPY_LIST(arena, copy.resources);
    COPY_LIST(arena, copy.passes);
    return copy;
}

tw_pass tw_copy_pass(tw_arena *arena, const tw_pass *pass) {
    tw_pass copy = *pass;
    COPY_LIST(arena, copy.uses);
    COPY_LIST(arena, copy.gates);
    COPY_LIST(arena, copy.counters);
    COPY_LIST(arena, copy.shaders);
    COPY_LIST(arena, copy.defines);
    COPY_LIST(arena, copy.keywords);
    COPY_LIST(arena, copy.draw.layers);
    COPY_LIST(arena, copy.draw.sweeps);
    TW_EACH (tw_sweep, sweep, copy.draw.sweeps)
        COPY_LIST(arena, sweep->keywords);
    return copy;
}

VkShaderStageFlags tw_stages_of_shader(const tw_shader *shader) {
    VkShaderStageFlags stages = 0;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        stages |= shader->paths[stage] ? tw_stages[stage].shader_bit : 0;
    return stages;
}

VkShaderStageFlags tw_possible_stages(const tw_pass *pass) {
    if (pass->kind != TW_PASS_COMPUTE)
        return tw_stages_of_pipeline(VK_PIPELINE_BIND_POINT_GRAPHICS);
    return VK_SHADER_STAGE_COMPUTE_BIT | (pass->action == TW_ACTION_CALLBACK ? TW_RAY_STAGES : 0);
}

VkShaderStageFlags tw_stages_of_pass(const tw_frame *frame, const tw_pass *pass) {
    VkShaderStageFlags stages = 0;
    for (uint32_t i = 0; i < pass->shaders.count; i++)
        stages |= tw_stages_of_shader(&frame->shaders.items[pass->shaders.items[i]]);
    return stages & tw_possible_stages(pass);
}
