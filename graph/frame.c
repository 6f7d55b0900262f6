// Copies of frames and passes.
#include "graph/frame.h"

#define COPY_LIST(arena, list)                                                                    \
    ((list).items =                                                                               \
         (list).count ? tw_copy(arena, (list).items, (list).count * sizeof *(list).items) : NULL, \
     (list).capacity = (list).count)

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
