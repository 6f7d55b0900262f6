// An image with no size takes that of the images beside it. Sizes spread through shared
// attachments first, then through `read` too, and what is left has the output extent.
#include "compiler/model/node.h"
#include "compiler/model/size.h"
#include "compiler/prepare/prepare.h"

static bool is_open(const tw_plan_resource *resource) {
    return resource->size.kind == TW_SIZE_INHERITED && !resource->buffer_bytes;
}

static void take_size(tw_plan_resource *resource, tw_size size, const char *reason) {
    size.pixels[2] = resource->size.pixels[2] ? resource->size.pixels[2] : 1;
    size.at = resource->size.at;
    resource->size = size;
    resource->size_reason = reason;
}

static bool is_beside(const tw_access *access, bool through_reads) {
    return tw_is_attachment(access->use.kind) || (through_reads && access->use.kind == TW_USE_READ);
}

static bool spread_in_pass(tw_work *work, const tw_pass_node *node, bool through_reads) {
    tw_plan_resource *resources = work->resources.items;
    const tw_access *sized = NULL;
    TW_EACH (const tw_access, access, node->accesses)
        if (!sized && is_beside(access, through_reads) &&
            !is_open(&resources[access->use.part.resource]))
            sized = access;
    if (!sized)
        return false;
    tw_size size = tw_mip_size(resources[sized->use.part.resource].size, sized->use.part.mip);
    bool changed = false;
    TW_EACH (const tw_access, access, node->accesses) {
        tw_plan_resource *resource = &resources[access->use.part.resource];
        if (!is_beside(access, through_reads) || !is_open(resource) || access->use.part.mip)
            continue;
        take_size(resource, size,
                  tw_format(work->arena, "as '%s', which is beside it in '%s'", sized->name,
                            node->pass->name));
        changed = true;
    }
    return changed;
}

// Sweeping both ways settles a chain of passes in one round, whichever end has the size.
static void spread(tw_work *work, bool through_reads) {
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 0; i < work->nodes.count; i++)
            changed |= spread_in_pass(work, &work->nodes.items[i], through_reads);
        for (uint32_t i = work->nodes.count; i--;)
            changed |= spread_in_pass(work, &work->nodes.items[i], through_reads);
    }
}

void tw_inherit_sizes(tw_work *work) {
    const tw_size output = {TW_SIZE_RELATIVE, {1, 1}, TW_NONE};
    TW_EACH (tw_plan_resource, resource, work->resources) {
        if (resource->role == TW_ROLE_PRESENT)
            take_size(resource, output, "it is the output");
        else if (!is_open(resource))
            resource->size_reason = resource->size.rule
                                        ? tw_size_text(work->arena, work->frame, resource->size)
                                        : "as written";
    }
    spread(work, false);
    spread(work, true);
    for (uint32_t i = 0; i < work->resources.count; i++) {
        if (!is_open(&work->resources.items[i]))
            continue;
        take_size(&work->resources.items[i], output, "nothing beside it has another size");
        // What is attached beside one of its mips takes the mip's size.
        if (work->resources.items[i].mips > 1)
            spread(work, true);
    }
    TW_EACH (tw_pass_node, node, work->nodes)
        if (node->pass->action == TW_ACTION_COMPUTE && node->pass->dispatch.resource != TW_NONE)
            node->dispatch_size = tw_size_to_cover(work, node, node->pass->dispatch.resource);
}
