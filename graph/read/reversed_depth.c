// Reversed Z is stated once, by the first pass to write a depth image. The defaults then follow it:
// the image starts at 0, and other passes keep what is nearer.
#include "graph/read/reversed_depth.h"

static bool keeps_greater(const tw_state *state) {
    return state->depth_compare == VK_COMPARE_OP_GREATER ||
           state->depth_compare == VK_COMPARE_OP_GREATER_OR_EQUAL;
}

static const tw_use *depth_of(const tw_pass *pass) {
    for (uint32_t i = 0; i < pass->uses.count; i++)
        if (pass->uses.items[i].kind == TW_USE_DEPTH ||
            pass->uses.items[i].kind == TW_USE_DEPTH_TEST)
            return &pass->uses.items[i];
    return NULL;
}

static void reverse(tw_state *state) {
    if (!state->depth_compare_stated)
        state->depth_compare = VK_COMPARE_OP_GREATER_OR_EQUAL;
}

// An image that is said to start elsewhere than at 0, or that comes filled, is used in another way.
static bool settle_image(tw_frame_builder *builder, const tw_pass *first, uint32_t index) {
    tw_resource *image = &builder->frame->resources.items[index];
    const tw_state *state =
        first->draw.sweeps.count ? &first->draw.sweeps.items->state : &first->state;
    if (!keeps_greater(state) || image->imported)
        return false;
    // A persistent image is shared with option settings that may have another first pass.
    if (!image->persistent && !tw_node_get(builder->resource_entries.items[index]->node, "clear"))
        image->clear.channels[0] = 0;
    return image->clear.channels[0] == 0;
}

void tw_follow_reversed_depth(tw_frame_builder *builder) {
    tw_frame *frame = builder->frame;
    bool *written = TW_NEW(&builder->scratch, bool, frame->resources.count);
    bool *reversed = TW_NEW(&builder->scratch, bool, frame->resources.count);
    for (uint32_t p = 0; p < frame->passes.count; p++) {
        tw_pass *pass = &frame->passes.items[p];
        const tw_use *depth = depth_of(pass);
        if (!depth)
            continue;
        if (depth->kind == TW_USE_DEPTH && !written[depth->resource]) {
            written[depth->resource] = true;
            reversed[depth->resource] = settle_image(builder, pass, depth->resource);
        }
        if (!reversed[depth->resource])
            continue;
        reverse(&pass->state);
        for (uint32_t i = 0; i < pass->draw.sweeps.count; i++)
            reverse(&pass->draw.sweeps.items[i].state);
    }
}
