// Scans the shaders of every pass, and shrinks the constants that they only sample.
#include "compiler/model/facts.h"
#include "compiler/prepare/prepare.h"

// One texel serves as a constant, unless something addresses it by texel or asks for its size.
static void shrink_constants(tw_work *work) {
    TW_EACH (tw_pass_node, node, work->nodes) {
        TW_EACH (tw_access, access, node->accesses) {
            tw_plan_resource *resource = &work->resources.items[access->use.part.resource];
            if (resource->role != TW_ROLE_CONSTANT || !resource->by_uv)
                continue;
            resource->size = (tw_size){TW_SIZE_PIXELS, {1, 1}, TW_NONE, {1, 1, 1}};
            resource->size_reason = "one texel holds a constant";
            resource->mips = access->use.part.mip_count = 1;
            access->use.part.mip = 0;
            resource->least_mips = 0;
        }
    }
}

void tw_scan_passes(tw_work *work) {
    TW_EACH (tw_plan_resource, resource, work->resources)
        resource->by_uv = !resource->buffer_bytes;
    TW_EACH (tw_pass_node, node, work->nodes)
        tw_find_facts(work, node);
    shrink_constants(work);
}
