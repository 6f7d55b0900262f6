#include "variants/spirv/optimise/passes.h"

// Each round may show more to the next: a constant index frees an array, whose element decides a
// branch. Real shaders take two or three.
#define MOST_ROUNDS 64

static void settle(tw_ir *ir, bool fully) {
    tw_promote_variables(ir);
    for (int round = 0, changed = true; changed && round < MOST_ROUNDS; round++) {
        changed = tw_simplify(ir, fully);
        changed |= tw_fold_branches(ir);
        changed = changed || tw_promote_variables(ir) || (fully && tw_unroll_marked_loops(ir));
    }
    tw_remove_dead_code(ir);
}

const char *tw_optimise(tw_arena *arena, const tw_spirv *module, tw_optimise_options options,
                        tw_words *words) {
    tw_arena scratch = {0};
    tw_ir ir = {&scratch, module};
    const char *unknown = tw_read_ir(&ir, options);
    if (!unknown) {
        tw_find_flow(&ir);
        if (options.level > TW_INLINE_ONLY)
            settle(&ir, options.level == TW_OPTIMISE_FULLY);
        if (options.level == TW_OPTIMISE_FULLY) {
            if (tw_select_for_phis(&ir))
                settle(&ir, true);
            tw_merge_blocks(&ir);
        }
        tw_close_dead_ends(&ir);
        const tw_words written = tw_write_ir(&ir, options);
        *words = (tw_words){tw_copy(arena, written.items, written.count * sizeof(uint32_t)),
                            written.count};
    }
    tw_arena_free(&scratch);
    return unknown;
}
