// The rewrites of a joined plan. The compiler has decided all that shaders and formats bear on, and
// the pack has that as traits and as pieces. What is left depends on which passes a setting has.
#include "pack/join/dataflow.h"
#include "pack/join/stages.h"
#include "pack/join/trials.h"

// The passes scheduled over all trials of one kind.
#define PASS_BUDGET 200
#define LEAST_TRIALS 2

static void try_each_kind(tw_joiner *joiner) {
    static void (*const kinds[])(tw_joiner *) = {tw_join_try_copies, tw_join_try_widening,
                                                 tw_join_try_slots, tw_join_try_fusions};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds && !tw_join_is_spent(joiner); i++) {
        joiner->trials = LEAST_TRIALS + PASS_BUDGET / (joiner->passes.count + 1);
        kinds[i](joiner);
    }
}

// An `own-pixel` across a scale may pay only together with a later rewrite.
void tw_join_rewrite(tw_joiner *joiner) {
    if (!(joiner->granted & TW_PACKED_ON_SCALES) || !joiner->pack->scales.count ||
        tw_join_is_spent(joiner)) {
        try_each_kind(joiner);
        return;
    }
    const tw_join_mark mark = tw_join_branch(joiner);
    bool lines_up = tw_join_line_up(joiner);
    if (lines_up) {
        tw_join_trace(joiner);
        lines_up = tw_join_schedule(joiner);
    }
    if (lines_up)
        try_each_kind(joiner);
    const tw_joiner lined_up = *joiner;
    tw_join_resume(joiner, &mark.joiner);
    try_each_kind(joiner);
    if (lines_up && tw_join_is_cheaper(&lined_up, joiner))
        tw_join_resume(joiner, &lined_up);
}
