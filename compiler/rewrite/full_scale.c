#include "compiler/rewrite/full_scale.h"

#include "compiler/model/size.h"

uint32_t tw_scale_between(tw_size a, tw_size b) {
    if (a.kind != TW_SIZE_RELATIVE || b.kind != TW_SIZE_RELATIVE ||
        (a.scale == TW_NONE) == (b.scale == TW_NONE))
        return TW_NONE;
    return a.scale == TW_NONE ? b.scale : a.scale;
}

static tw_size size_of(const tw_work *work, const tw_access *access) {
    return tw_mip_size(work->resources.items[access->use.part.resource].size, access->use.part.mip);
}

// Whether the image has the size of its pass, and must keep it. A sample counts as a `read` would,
// so that it makes no difference whether an `own-pixel` is undone.
static bool lines_up(const tw_work *work, const tw_pass_node *node, const tw_access *access) {
    const tw_plan_resource *image = &work->resources.items[access->use.part.resource];
    const tw_use_kind kind = access->use.kind;
    if (node->pass->kind == TW_PASS_COPY)
        return tw_same_size(size_of(work, &node->accesses.items[0]),
                            size_of(work, &node->accesses.items[1]));
    if (kind == TW_USE_SAMPLE)
        return node->pass->kind == TW_PASS_RASTER && image->role == TW_ROLE_TEMPORARY &&
               tw_same_size(size_of(work, access), node->shape.size);
    return (tw_is_attachment(kind) || kind == TW_USE_READ || kind == TW_USE_RESOLVE) &&
           image->role != TW_ROLE_CONSTANT;
}

// Marks the images that line up with marked ones in some pass. False if there are no more.
static bool spread(const tw_work *work, bool *tied) {
    bool more = false;
    TW_EACH (const tw_pass_node, node, work->nodes) {
        bool touches = false;
        TW_EACH (const tw_access, access, node->accesses)
            touches |= lines_up(work, node, access) && tied[access->use.part.resource];
        TW_EACH (const tw_access, access, node->accesses)
            if (touches && lines_up(work, node, access) && !tied[access->use.part.resource])
                more = tied[access->use.part.resource] = true;
    }
    return more;
}

// What outlives a frame is one object in both plans, so it must stay on its scale.
const bool *tw_find_tied(const tw_work *work, uint32_t image) {
    bool *tied = TW_NEW(work->arena, bool, work->resources.count);
    tied[image] = true;
    while (spread(work, tied))
        continue;
    for (uint32_t r = 0; r < work->resources.count; r++)
        if (tied[r] && work->resources.items[r].role != TW_ROLE_TEMPORARY)
            return NULL;
    return tied;
}

void tw_put_on_scale(tw_work *work, const bool *tied, uint32_t scale) {
    for (uint32_t r = 0; r < work->resources.count; r++)
        if (tied[r])
            work->resources.items[r].size.scale = scale;
}

void tw_reshape_passes(tw_work *work) {
    TW_EACH (tw_pass_node, node, work->nodes)
        if (node->pass->kind == TW_PASS_RASTER)
            node->shape.size.scale =
                work->resources.items[node->accesses.items->use.part.resource].size.scale;
}
