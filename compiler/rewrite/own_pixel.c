#include "compiler/rewrite/rewrite.h"

static tw_rewrites propose(tw_arena *arena, const tw_work *work) {
    (void)arena;
    (void)work;
    return (tw_rewrites){0};
}

const tw_rewriter tw_own_pixel_rewriter = {"own-pixel", propose};
