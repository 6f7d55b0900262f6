#include "variants/spirv/unroll/unroll.h"

#include "variants/spirv/optimise/optimise.h"
#include "variants/spirv/unroll/counters.h"
#include "variants/spirv/unroll/expand.h"
#include "variants/spirv/unroll/messages.h"
#include "variants/spirv/unroll/names.h"
#include "variants/spirv/unroll/uniformity.h"

typedef struct unroller {
    tw_arena *arena;
    tw_named_arrays arrays;
    tw_code_place *place;
    const tw_failure *failure;
    tw_words words;
    tw_spirv module;
    tw_flow flow;
    tw_array_indices indices;
    uint64_t added; // instructions, so far
} unroller;

// Points at the array's name on the instruction's line.
static void point_at(const unroller *unroll, const tw_instruction *at, const char *array) {
    tw_code_place line = tw_line_of(&unroll->module, at);
    *unroll->place = (tw_code_place){line.file, line.line, tw_last_part(array)};
}

// Makes the flattened words the module in hand. Folding the constants in a loop's copies shows what
// the loops inside them start from.
static bool flatten(unroller *unroll, tw_words words) {
    const tw_unroll *first = unroll->arrays.items[0].entry;
    const char *complaint =
        tw_spirv_parse(unroll->arena, words, &unroll->module)
            ? tw_optimise(unroll->arena, &unroll->module, (tw_optimise_options){TW_FLATTEN, true},
                          &unroll->words)
            : "it cannot be parsed";
    if (complaint)
        unroll->failure = tw_fail(unroll->arena, first->at, NULL, TW_MESSAGE_UNROLL_FAILED,
                                  first->array, complaint);
    if (complaint || !tw_spirv_parse(unroll->arena, unroll->words, &unroll->module))
        return false;
    unroll->flow = tw_read_flow(unroll->arena, &unroll->module);
    unroll->indices = tw_find_array_indices(unroll->arena, &unroll->flow, unroll->arrays);
    return true;
}

static bool verify_indices(unroller *unroll) {
    const tw_variation *variation = tw_find_variation(unroll->arena, &unroll->flow);
    for (uint32_t i = 0; i < unroll->indices.count; i++) {
        const tw_array_index *index = &unroll->indices.items[i];
        tw_variation cause = variation[index->chain->result];
        if (!cause.source)
            continue;
        const char *array = index->entry->array;
        const char *hint = tw_format(
            unroll->arena,
            "index it by a loop's counter or a uniform, or take '%s' out of `unroll`", array);
        point_at(unroll, index->chain, array);
        unroll->failure =
            tw_fail(unroll->arena, (tw_location){0}, hint, TW_MESSAGE_VARYING_INDEX, array,
                    tw_explain_variation(unroll->arena, &unroll->module, cause));
        return false;
    }
    return true;
}

static uint32_t count_instructions(const tw_flow *flow, uint32_t header) {
    const tw_basic_block *blocks = flow->blocks.items;
    uint32_t count = 0;
    for (uint32_t block = header; block < blocks[header].merge; block++)
        for (const tw_instruction *at = blocks[block].label; at <= blocks[block].terminator; at++)
            count += !tw_spirv_is_debug(at->opcode);
    return count;
}

static bool fits(unroller *unroll, const tw_loop_plan *plan) {
    uint32_t size = count_instructions(&unroll->flow, plan->loop.header);
    unroll->added += (uint64_t)size * (plan->pieces.count ? plan->pieces.count - 1 : 0);
    const char *reason = NULL;
    if (plan->copies > TW_MAX_UNROLLED_COPIES)
        reason = tw_format(unroll->arena, "takes %u copies, over the limit of %u", plan->copies,
                           TW_MAX_UNROLLED_COPIES);
    else if (unroll->added > TW_MAX_UNROLLED_INSTRUCTIONS)
        reason = tw_format(unroll->arena,
                           "takes %u copies of %u instructions, which grows the stage by more than "
                           "the limit of %u",
                           plan->copies, size, TW_MAX_UNROLLED_INSTRUCTIONS);
    if (!reason)
        return true;
    const char *array = plan->loop.indices.items[0].entry->array;
    const char *hint =
        tw_format(unroll->arena, "unroll only the first trips, as in `unroll: [{%s: 4}]`", array);
    const tw_instruction *header = unroll->flow.blocks.items[plan->loop.header].terminator;
    point_at(unroll, header, array);
    unroll->failure =
        tw_fail(unroll->arena, (tw_location){0}, hint, TW_MESSAGE_UNROLL_TOO_LARGE, array, reason);
    return false;
}

const tw_failure *tw_unroll_loops(tw_arena *arena, tw_unroll_options options, tw_words *words,
                                  tw_code_place *place) {
    unroller unroll = {.arena = arena, .place = place};
    if (tw_spirv_parse(arena, *words, &unroll.module))
        unroll.arrays = tw_find_named_arrays(arena, &unroll.module, options.shader);
    if (!unroll.arrays.count || !flatten(&unroll, *words) || !verify_indices(&unroll))
        return unroll.failure;
    // Each round takes the outermost loops that are left, or else makes counters for more.
    for (tw_indices settled = {0};;) {
        tw_loop_plans plans =
            tw_plan_loops(arena, &unroll.flow, unroll.indices, settled, options.spared);
        for (uint32_t i = 0; i < plans.count; i++) {
            if (!fits(&unroll, &plans.items[i]))
                return unroll.failure;
            const tw_array_indices *read = &plans.items[i].loop.indices;
            for (uint32_t j = 0; j < read->count; j++)
                options.unrolled[read->items[j].entry - options.shader->unroll.items] = true;
        }
        tw_words next = plans.count ? tw_expand_loops(arena, &unroll.flow, plans, &settled)
                                    : tw_add_counters(arena, &unroll.flow, unroll.indices, settled);
        if (!next.count || !flatten(&unroll, next))
            return unroll.failure;
        if (plans.count)
            *words = unroll.words;
    }
}
