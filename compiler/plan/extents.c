// The checks that need sizes in pixels.
#include "compiler/model/messages.h"
#include "compiler/model/size.h"
#include "compiler/plan/draft.h"

static void check_limit(const tw_draft *draft, tw_location at, const char *name, const char *what,
                        uint32_t count, uint32_t limit) {
    if (count > limit)
        tw_report(draft->work->diagnostics, at, TW_MESSAGE_PLATFORM_LIMIT, name, count, what,
                  draft->work->platform->name, limit);
}

static void check_image(const tw_draft *draft, const tw_plan_resource *image) {
    const tw_work *work = draft->work;
    const tw_resource *declared = &work->frame->resources.items[image->declared];
    uint32_t longest = 1, max_mips = 0;
    for (int axis = 0; axis < 3; axis++)
        longest = image->extent[axis] > longest ? image->extent[axis] : longest;
    while (max_mips < 32 && longest >> max_mips)
        max_mips++;
    check_limit(draft, declared->at, declared->name, "pixels a side", longest,
                image->type == TW_IMAGE_3D ? work->platform->max_extent_3d
                                           : work->platform->max_extent);
    check_limit(draft, declared->at, declared->name, "layers", image->layers,
                work->platform->max_layers);
    check_limit(draft, declared->at, declared->name, "samples", image->samples,
                work->platform->max_samples);
    uint32_t mips = image->least_mips ? image->least_mips : image->mips;
    if (mips > max_mips)
        tw_report(work->diagnostics, declared->at, TW_MESSAGE_TOO_MANY_MIPS, declared->name, mips,
                  image->extent[0], image->extent[1], max_mips);
    if (image->type == TW_IMAGE_CUBE && !declared->resizable &&
        (image->size.kind != TW_SIZE_PIXELS || image->extent[0] != image->extent[1]))
        tw_report(work->diagnostics, declared->at, TW_MESSAGE_CUBE_NOT_SQUARE, declared->name);
    if (image->samples > 1 && image->exported == TW_EXPORT_HOST)
        tw_report_hint(work->diagnostics, declared->at, "`copy` it to an image and export that",
                       TW_MESSAGE_CANNOT_RESOLVE, declared->name, "samples can't be read back");
}

// An area on attachments that follow the output is clipped as they shrink, so only one that can
// never be right is an error.
static void check_area(const tw_draft *draft, const tw_pass_node *node) {
    const uint32_t *area = node->pass->area;
    uint32_t extent[3];
    tw_size_extent(node->shape.size, draft->sizing, extent);
    if (node->shape.size.kind == TW_SIZE_PIXELS &&
        ((uint64_t)area[0] + area[2] > extent[0] || (uint64_t)area[1] + area[3] > extent[1]))
        tw_report(draft->work->diagnostics, node->pass->area_at, TW_MESSAGE_AREA_OUTSIDE,
                  node->pass->name, extent[0], extent[1]);
}

void tw_check_extents(const tw_draft *draft) {
    TW_EACH (const tw_plan_resource, resource, draft->plan.resources)
        if (resource->format)
            check_image(draft, resource);
    TW_EACH (const tw_pass_node, node, draft->work->nodes)
        if (node->pass->has_area)
            check_area(draft, node);
}
