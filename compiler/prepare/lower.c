// Starts the work from the frame as written.
#include "compiler/model/node.h"
#include "compiler/prepare/prepare.h"

tw_role tw_declared_role(const tw_resource *resource) {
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
        .role = tw_declared_role(resource),
        .exported = resource->exported,
        .partner = TW_NONE,
        .like_screen = resource->imported == TW_IMPORT_PRESENT,
        .object = TW_NONE,
        .buffer_bytes = resource->bytes,
        .level = resource->level,
        .size = resource->size,
        .type = resource->type,
        .samples = resource->samples,
        .mips = resource->mips,
        .least_mips = resource->least_mips,
        .layers = resource->layers,
        .clear = resource->clear,
    };
}

// Only a sampler or a transfer reaches several mips: elsewhere the whole image means its first.
static tw_part part_of(const tw_resource *resource, const tw_pass *pass, const tw_use *use) {
    bool all_mips =
        use->mip == TW_NONE && (use->kind == TW_USE_SAMPLE || pass->kind == TW_PASS_TRANSFER);
    uint32_t mip = tw_first_mip(resource, pass, use);
    return (tw_part){
        .resource = use->resource,
        .mip = mip,
        .mip_count = all_mips ? resource->mips - mip : 1,
        .layer = use->layer == TW_NONE ? 0 : use->layer,
        .layer_count = use->layer == TW_NONE ? resource->layers : 1,
    };
}

void tw_lower(tw_work *work) {
    tw_frame *frame = work->frame = TW_NEW(work->arena, tw_frame, 1);
    *frame = tw_copy_frame(work->arena, work->written);
    for (uint32_t i = 0; i < frame->resources.count; i++)
        *TW_PUSH(work->arena, &work->resources) = lower_resource(&frame->resources.items[i], i);
    TW_EACH (const tw_pass, pass, frame->passes) {
        tw_pass_node *node = TW_PUSH(work->arena, &work->nodes);
        *node = (tw_pass_node){pass, (uint32_t)(pass - frame->passes.items)};
        TW_EACH (const tw_use, use, pass->uses)
            *TW_PUSH(work->arena, &node->accesses) = tw_lower_use(
                frame, pass, use, part_of(&frame->resources.items[use->resource], pass, use));
    }
}
