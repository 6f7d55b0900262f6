// Advises narrower images where that would let more passes share a render pass.
#include "compiler/advice/kinds.h"
#include "compiler/model/tile.h"
#include "graph/advice.h"
#include "support/text.h"

#define TILE_BITS_STEP 32

// How far a merged step is over the platform's limit on bits.
static uint32_t excess_bits(const tw_platform *platform, const tw_step *step) {
    uint32_t limit = step->passes.count > 1 ? tw_tile_bit_limit(platform, step->samples) : 0;
    return limit && step->tile_bits > limit ? step->tile_bits - limit : 0;
}

static void describe_wider_step(tw_adviser *state, const tw_plan *wider, uint64_t saved) {
    const tw_platform *platform = state->program->description->platform;
    const tw_step *widest = wider->steps.items;
    TW_EACH (const tw_step, step, wider->steps)
        if (excess_bits(platform, step) > excess_bits(platform, widest))
            widest = step;
    if (!excess_bits(platform, widest))
        return;
    tw_text text = {state->arena};
    tw_append(&text, "if there were %u fewer colour bits in", excess_bits(platform, widest));
    const char *separator = "";
    TW_EACH (const tw_attachment, attachment, widest->attachments) {
        const tw_plan_resource *image = &wider->resources.items[attachment->part.resource];
        if (tw_is_depth(image->format) || attachment->resolve_target)
            continue;
        tw_append(&text, "%s '%s'", separator, image->name);
        separator = ",";
    }
    tw_append(&text, ", then on %s one render pass would hold", platform->name);
    TW_EACH (const tw_plan_pass, pass, widest->passes)
        tw_append(&text, "%s '%s'", pass == widest->passes.items ? "" : ",", pass->declared->name);
    *TW_PUSH(state->arena, &state->found) =
        (tw_advice){tw_advice_ids[TW_ADVICE_FEWER_TILE_BITS], text.data,
                    widest->passes.items[0].declared->at, saved};
}

// Fewer bits in the images is priced as more bits on the tile: the merges are the same.
void tw_advise_on_tile_bits(tw_adviser *state, uint32_t trials) {
    uint32_t limit = state->program->description->platform->tile_bits;
    uint64_t saved = 0;
    for (uint32_t i = 1; i <= trials && i * TILE_BITS_STEP <= limit && !saved; i++) {
        tw_trial copy;
        tw_open_trial(&copy, state);
        copy.platform.tile_bits += i * TILE_BITS_STEP;
        if (copy.platform.tile_buffer_bytes)
            copy.platform.tile_buffer_bytes +=
                i * TILE_BITS_STEP / 8 * TW_SMALLEST_TILE_PIXELS * copy.platform.max_samples;
        const tw_plan *wider = tw_compile_trial(&copy, state, &saved);
        if (saved)
            describe_wider_step(state, wider, saved);
        tw_arena_free(&copy.arena);
    }
}
