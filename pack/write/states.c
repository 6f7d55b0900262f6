#include "pack/write/states.h"

#include <string.h>

static bool has_use(const tw_pass *pass, tw_use_kind kind) {
    for (uint32_t i = 0; i < pass->uses.count; i++)
        if (pass->uses.items[i].kind == kind)
            return true;
    return false;
}

uint32_t tw_put_state(tw_tables *tables, const tw_pass *pass, const tw_sweep *sweep) {
    const tw_state *given = sweep ? &sweep->state : &pass->state;
    tw_packed_state record = {
        .depth_test = has_use(pass, TW_USE_DEPTH) || has_use(pass, TW_USE_DEPTH_TEST),
        .depth_write = has_use(pass, TW_USE_DEPTH) && (!sweep || sweep->depth_write),
        .depth_compare = given->depth_compare,
        .depth_bias_constant = given->depth_bias_constant,
        .depth_bias_slope = given->depth_bias_slope,
        .cull = given->cull,
        .front_face = given->front_face,
        .stencil_test = given->stencil_test,
        .stencil_fail = given->stencil.failOp,
        .stencil_pass = given->stencil.passOp,
        .stencil_depth_fail = given->stencil.depthFailOp,
        .stencil_compare = given->stencil.compareOp,
        .stencil_compare_mask = given->stencil.compareMask,
        .stencil_write_mask = given->stencil.writeMask,
        .stencil_reference = given->stencil.reference,
        .depth_clamp = given->depth_clamp,
    };
    tables->features |= given->depth_clamp ? TW_PACKED_FULL_STATE : 0;
    memcpy(record.blend_constants, given->blend_constants, sizeof record.blend_constants);
    for (uint32_t i = 0; i < TW_PACKED_MAX_COLORS; i++) {
        const tw_color_state *each = &given->colors[i];
        tables->features |= tw_color_replaces(*each) ? 0 : TW_PACKED_FULL_STATE;
        record.colors[i] =
            (tw_packed_color_state){each->blends,
                                    {each->color.source, each->color.destination, each->color.op},
                                    {each->alpha.source, each->alpha.destination, each->alpha.op},
                                    each->masked};
    }
    return tw_put_shared(tables, TW_PACKED_STATES, &record, 1).first;
}
