#include "compiler/prepare/prepare.h"

static tw_role role_of(const tw_resource *resource) {
    if (resource->imported)
        return resource->imported == TW_IMPORT_PRESENT ? TW_ROLE_PRESENT : TW_ROLE_IMPORTED;
    if (resource->persistent)
        return TW_ROLE_PERSISTENT;
    return resource->exported ? TW_ROLE_EXPORTED : TW_ROLE_TEMPORARY;
}

static tw_plan_resource lower_resource(const tw_resource *resource, uint32_t index) {
    return (tw_plan_resource){
        .name = resource->name,
        .declared = index,
        .role = role_of(resource),
        .exported = resource->exported,
        .partner = TW_NONE,
        .object = TW_NONE,
        .buffer_bytes = resource->bytes,
        .size = resource->size,
        .type = resource->type,
        .samples = resource->samples,
        .mips = resource->mips,
        .layers = resource->layers,
        .clear = resource->clear,
    };
}

// Only a sampler reaches several mips: for every other use, the whole image means its first.
static tw_part part_of(const tw_resource *resource, const tw_use *use) {
    bool all_mips = use->mip == TW_NONE && use->kind == TW_USE_SAMPLE;
    return (tw_part){
        .resource = use->resource,
        .mip = use->mip == TW_NONE ? 0 : use->mip,
        .mip_count = all_mips ? resource->mips : 1,
        .layer = use->layer == TW_NONE ? 0 : use->layer,
        .layer_count = use->layer == TW_NONE ? resource->layers : 1,
    };
}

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
        return use->clear || writes_stencil(pass);
    return tw_use_is_written(use->kind);
}

static tw_access lower_use(const tw_frame *frame, const tw_pass *pass, const tw_use *use) {
    const tw_resource *resource = &frame->resources.items[use->resource];
    bool tests_fallback = use->kind == TW_USE_DEPTH_TEST && resource->has_fallback && !use->clear;
    return (tw_access){
        .use = {.declared = use,
                .kind = use->kind,
                .part = part_of(resource, use),
                .binding = TW_NONE,
                .attachment = TW_NONE,
                .clear = tests_fallback ? resource->fallback : resource->clear},
        .name = use->name,
        .at = use->at,
        .reads = true,
        .writes = use_writes(pass, use),
        .restarts = use->clear && !pass->has_area,
        .on_tile = tw_is_attachment(use->kind),
    };
}

void tw_lower(tw_work *work) {
    const tw_frame *frame = work->frame;
    for (uint32_t i = 0; i < frame->resources.count; i++)
        *TW_PUSH(work->arena, &work->resources) = lower_resource(&frame->resources.items[i], i);
    TW_EACH (const tw_pass, pass, frame->passes) {
        tw_node *node = TW_PUSH(work->arena, &work->nodes);
        node->pass = pass;
        TW_EACH (const tw_use, use, pass->uses)
            *TW_PUSH(work->arena, &node->accesses) = lower_use(frame, pass, use);
    }
}

uint32_t tw_derive_resource(tw_work *work, uint32_t from, const char *suffix, tw_role role) {
    tw_plan_resource derived = work->resources.items[from];
    derived.name = tw_format(work->arena, "%s.%s", derived.name, suffix);
    derived.role = role;
    derived.exported = TW_EXPORT_NONE;
    derived.partner = TW_NONE;
    *TW_PUSH(work->arena, &work->resources) = derived;
    return work->resources.count - 1;
}
