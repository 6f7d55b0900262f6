// Restates a packed render pass as the images that GMEM must hold.
#include "pack/write/bins.h"

static void note(tw_gmem_image *image, const tw_packed_attachment *attachments, uint32_t wanted,
                 uint32_t subpass, tw_packed_reference used, const tw_packed_reference *target) {
    if (used.attachment != wanted)
        return;
    image->first = image->first < subpass ? image->first : subpass;
    image->last = subpass;
    if (target && target->attachment != TW_PACKED_NONE) {
        image->resolved = true;
        image->stored |= attachments[target->attachment].store == TW_PACKED_STORE;
    }
}

static tw_gmem_image image_of(const tw_packed *pack, const tw_packed_plan *plan,
                              const tw_packed_step *step, uint32_t a) {
    const tw_packed_attachment *attachments = TW_PACKED_AT(pack, attachments, step->attachments);
    const tw_packed_resource *resource =
        TW_PACKED_AT(pack, resources, plan->resources) + attachments[a].part.resource;
    tw_gmem_image image = {
        tw_format_find((VkFormat)TW_PACKED_AT(pack, formats, resource->formats)->format),
        .first = TW_PACKED_NONE, .stored = attachments[a].store == TW_PACKED_STORE};
    for (uint32_t s = 0; s < step->subpasses.count; s++) {
        const tw_packed_subpass *subpass = TW_PACKED_AT(pack, subpasses, step->subpasses) + s;
        for (uint32_t i = 0; i < subpass->color_count; i++)
            note(&image, attachments, a, s, subpass->colors[i], &subpass->resolves[i]);
        note(&image, attachments, a, s, subpass->depth, &subpass->depth_resolve);
        for (uint32_t i = 0; i < subpass->inputs.count; i++)
            note(&image, attachments, a, s, TW_PACKED_AT(pack, references, subpass->inputs)[i],
                 NULL);
    }
    return image;
}

tw_bins tw_packed_step_bins(const tw_gmem *gmem, const tw_packed *pack, const tw_packed_plan *plan,
                            const tw_packed_step *step, const uint32_t extent[2]) {
    const tw_packed_attachment *attachments = TW_PACKED_AT(pack, attachments, step->attachments);
    tw_gmem_image images[TW_MAX_GMEM_IMAGES];
    tw_gmem_request request = {
        images, 0, step->samples, attachments->part.layer_count, {extent[0], extent[1]}};
    for (uint32_t a = 0; a < step->attachments.count; a++) {
        if (attachments[a].resolve_target)
            continue;
        tw_gmem_image image = image_of(pack, plan, step, a);
        if (!image.format || request.image_count == TW_MAX_GMEM_IMAGES)
            return (tw_bins){0};
        images[request.image_count++] = image;
    }
    return tw_lay_out_bins(gmem, &request);
}
