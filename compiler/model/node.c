// Lowers one pass to a node: its accesses, its shape and the size of its dispatch.
#include "compiler/model/node.h"

#include "compiler/model/size.h"

static bool state_writes_stencil(const tw_state *state) {
    const VkStencilOpState *stencil = &state->stencil;
    return state->stencil_test && stencil->writeMask &&
           (stencil->passOp != VK_STENCIL_OP_KEEP || stencil->failOp != VK_STENCIL_OP_KEEP ||
            stencil->depthFailOp != VK_STENCIL_OP_KEEP);
}

static bool writes_stencil(const tw_pass *pass) {
    TW_EACH (const tw_sweep, sweep, pass->draw.sweeps)
        if (state_writes_stencil(&sweep->state))
            return true;
    return state_writes_stencil(&pass->state);
}

static bool use_writes(const tw_pass *pass, const tw_use *use) {
    if (use->kind == TW_USE_DEPTH_TEST)
        return use->clear || use->cleared_aspect || writes_stencil(pass);
    return tw_use_is_written(use->kind);
}

tw_access tw_lower_use(const tw_frame *frame, const tw_pass *pass, const tw_use *use,
                       tw_part part) {
    const tw_resource *resource = &frame->resources.items[use->resource];
    bool tests_fallback = use->kind == TW_USE_DEPTH_TEST && resource->has_fallback && !use->clear;
    return (tw_access){
        .use = {.declared = use,
                .kind = use->kind,
                .part = part,
                .binding = TW_NONE,
                .attachment = TW_NONE,
                .clear = tests_fallback ? resource->fallback : resource->clear},
        .name = use->name,
        .at = use->at,
        .reads = true,
        .writes = use_writes(pass, use),
        .restarts = use->clear && !(pass->has_area && tw_is_attachment(use->kind)),
        .on_tile = tw_is_attachment(use->kind),
    };
}

tw_shape tw_shape_of(const tw_work *work, tw_part part) {
    const tw_plan_resource *resource = &work->resources.items[part.resource];
    return (tw_shape){tw_mip_size(resource->size, part.mip), part.layer_count, resource->samples};
}

// Those that the pass writes, or else all.
static uint32_t layers_to_cover(const tw_work *work, const tw_pass_node *node, uint32_t resource) {
    TW_EACH (const tw_access, access, node->accesses)
        if (access->writes && access->use.part.resource == resource)
            return access->use.part.layer_count;
    return work->resources.items[resource].layers;
}

tw_size tw_size_to_cover(const tw_work *work, const tw_pass_node *node, uint32_t covered) {
    const tw_dispatch *dispatch = &node->pass->dispatch;
    const tw_plan_resource *resource = &work->resources.items[covered];
    if (resource->buffer_bytes && resource->size.kind != TW_SIZE_INHERITED)
        return resource->size;
    if (resource->buffer_bytes) {
        uint32_t words = (uint32_t)((resource->buffer_bytes + 3) / 4);
        return (tw_size){TW_SIZE_PIXELS, {1, 1}, TW_NONE, {words, 1, 1}};
    }
    tw_size size = resource->size;
    // Layers lie along z, which is halved for each mip as a 3D image's depth is.
    if (resource->type != TW_IMAGE_3D)
        size.pixels[2] = layers_to_cover(work, node, covered)
                         << (dispatch->mip == TW_NONE ? 0 : dispatch->mip);
    return size;
}

// Reads past the platform's limit on input attachments are always fetched.
void tw_mark_input_candidates(const tw_work *work, tw_pass_node *node) {
    uint32_t inputs = 0;
    for (int own = 1; own >= 0; own--) {
        TW_EACH (tw_access, access, node->accesses) {
            const tw_plan_resource *resource = &work->resources.items[access->use.part.resource];
            if (access->use.kind != TW_USE_READ || access->on_tile ||
                resource->role == TW_ROLE_CONSTANT || resource->samples != node->shape.samples ||
                access->use.part.layer_count != node->shape.layers)
                continue;
            if (own)
                TW_EACH (const tw_access, other, node->accesses)
                    access->on_tile |= tw_is_attachment(other->use.kind) &&
                                       tw_same_part(other->use.part, access->use.part);
            else
                access->on_tile = inputs < work->platform->max_input_attachments;
            inputs += access->on_tile;
        }
    }
}
