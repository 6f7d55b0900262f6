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

static void reverse(tw_state *state, bool by_default) {
    state->far_is_zero = true;
    if (by_default && !state->depth_compare_stated)
        state->depth_compare = VK_COMPARE_OP_GREATER_OR_EQUAL;
}

typedef enum direction { UNWRITTEN, USUAL, REVERSED } direction;

// Of each of the frame's resources, as its first writer has it.
static direction *find_directions(tw_arena *arena, const tw_frame *frame) {
    direction *found = TW_NEW(arena, direction, frame->resources.count);
    for (uint32_t p = 0; p < frame->passes.count; p++) {
        const tw_pass *pass = &frame->passes.items[p];
        const tw_use *depth = depth_of(pass);
        if (!depth || depth->kind != TW_USE_DEPTH || found[depth->resource] != UNWRITTEN)
            continue;
        const tw_state *state =
            pass->draw.sweeps.count ? &pass->draw.sweeps.items->state : &pass->state;
        found[depth->resource] = keeps_greater(state) ? REVERSED : USUAL;
    }
    return found;
}

// An image that is said to start elsewhere than at 0 is used in another way. Of an import, which
// comes filled, only the far plane is certain.
static void follow(tw_frame *frame, const direction *directions) {
    for (uint32_t r = 0; r < frame->resources.count; r++) {
        tw_resource *image = &frame->resources.items[r];
        if (directions[r] == REVERSED && !image->clear_stated)
            image->clear.channels[0] = 0;
    }
    for (uint32_t p = 0; p < frame->passes.count; p++) {
        tw_pass *pass = &frame->passes.items[p];
        const tw_use *depth = depth_of(pass);
        const tw_resource *image = depth ? &frame->resources.items[depth->resource] : NULL;
        if (!image || directions[depth->resource] != REVERSED || image->clear.channels[0] != 0)
            continue;
        reverse(&pass->state, !image->imported);
        for (uint32_t i = 0; i < pass->draw.sweeps.count; i++)
            reverse(&pass->draw.sweeps.items[i].state, !image->imported);
    }
}

void tw_note_reversed_depth(tw_description_files *sources, const tw_frame *frame) {
    tw_arena scratch = {0};
    const direction *directions = find_directions(&scratch, frame);
    for (uint32_t r = 0; r < frame->resources.count; r++) {
        const tw_resource *image = &frame->resources.items[r];
        if (directions[r] == REVERSED && image->persistent)
            tw_names_set(sources->reader.arena, &sources->reversed_depths, image->name, 0);
    }
    tw_arena_free(&scratch);
}

void tw_follow_reversed_depth(const tw_description_files *sources, tw_frame *frame) {
    tw_arena scratch = {0};
    direction *directions = find_directions(&scratch, frame);
    for (uint32_t r = 0; r < frame->resources.count; r++) {
        const tw_resource *image = &frame->resources.items[r];
        if (directions[r] == UNWRITTEN && image->persistent && image->need.depth_bits &&
            tw_names_find(&sources->reversed_depths, image->name) != TW_NONE)
            directions[r] = REVERSED;
    }
    follow(frame, directions);
    tw_arena_free(&scratch);
}
