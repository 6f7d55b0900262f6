// Questions about passes, and copies of passes and frames.
#include "graph/frame.h"

#define COPY_LIST(arena, list)                                                                    \
    ((list).items =                                                                               \
         (list).count ? tw_copy(arena, (list).items, (list).count * sizeof *(list).items) : NULL, \
     (list).capacity = (list).count)

bool tw_tests_stencil(const tw_pass *pass) {
    bool tests = pass->state.stencil_test;
    for (uint32_t i = 0; i < pass->draw.sweeps.count; i++)
        tests |= pass->draw.sweeps.items[i].state.stencil_test;
    return tests;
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
    COPY_LIST(arena, copy.shaders);
    COPY_LIST(arena, copy.defines);
    COPY_LIST(arena, copy.keywords);
    COPY_LIST(arena, copy.draw.layers);
    COPY_LIST(arena, copy.draw.sweeps);
    for (uint32_t i = 0; i < copy.draw.sweeps.count; i++)
        COPY_LIST(arena, copy.draw.sweeps.items[i].keywords);
    return copy;
}
