// Restates a packed render pass as the images that GMEM must hold.
#include "pack/write/bins.h"

#include <string.h>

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

static uint32_t edge_of(const tw_packed_pass *pass, int edge, uint32_t length) {
    uint64_t pixels = (uint64_t)pass->area[edge] + (edge < 2 ? 0 : pass->area[edge - 2]);
    if (pass->area_fractions[2] != 0) {
        double fraction =
            (double)pass->area_fractions[edge] + (edge < 2 ? 0 : pass->area_fractions[edge - 2]);
        pixels = (uint64_t)(fraction * length + 0.5 + 1.0 / 128);
    }
    return pixels < length ? (uint32_t)pixels : length;
}

// It encloses the passes' areas, unless the render pass must give all of an image its contents.
static void find_render_area(const tw_packed *pack, const tw_packed_step *step,
                             tw_gmem_request *request) {
    const tw_packed_pass *passes = TW_PACKED_AT(pack, passes, step->passes);
    bool whole = false;
    for (uint32_t i = 0; i < step->passes.count; i++)
        whole |= !passes[i].has_area || passes[i].fusion;
    for (uint32_t a = 0; a < step->attachments.count; a++) {
        const tw_packed_attachment *each = TW_PACKED_AT(pack, attachments, step->attachments) + a;
        whole |= each->resolve_target ||
                 (each->load != TW_PACKED_LOAD && each->store != TW_PACKED_STORE_DONT_CARE);
    }
    for (uint32_t i = 0; !whole && i < step->passes.count; i++) {
        for (int edge = 0; edge < 4; edge++) {
            uint32_t own = edge_of(&passes[i], edge, request->extent[edge % 2]);
            if (!i || (edge < 2 ? own < request->area[edge] : own > request->area[edge]))
                request->area[edge] = own;
        }
    }
}

// Turnip reads a density map on the host, so the runtime gives it only one that the frame leaves
// alone.
static bool has_densities(const tw_packed *pack, const tw_packed_plan *plan,
                          const tw_packed_step *step) {
    const tw_packed_range uses = TW_PACKED_AT(pack, passes, step->passes)->uses;
    for (uint32_t i = 0; i < uses.count; i++) {
        const tw_packed_use *use = TW_PACKED_AT(pack, uses, uses) + i;
        if (use->kind != TW_PACKED_USE_DENSITY_MAP)
            continue;
        const tw_packed_resource *map =
            TW_PACKED_AT(pack, resources, plan->resources) + use->part.resource;
        return map->role == TW_PACKED_ROLE_IMPORTED &&
               map->usage == VK_IMAGE_USAGE_FRAGMENT_DENSITY_MAP_BIT_EXT;
    }
    return false;
}

// A rendering lists its colours as the subpasses come to them, and then its depth.
static uint32_t place_in_rendering(const tw_packed *pack, const tw_packed_step *step, uint32_t a) {
    for (uint32_t s = 0; s < step->subpasses.count; s++) {
        const tw_packed_subpass *subpass = TW_PACKED_AT(pack, subpasses, step->subpasses) + s;
        for (uint32_t i = 0; i < subpass->color_count; i++)
            if (subpass->colors[i].attachment == a)
                return s * TW_PACKED_MAX_COLORS + i;
    }
    return UINT32_MAX;
}

// It holds all of its attachments throughout, and has no framebuffer beyond its render area.
static void restate_as_rendering(tw_gmem_request *request, tw_gmem_image *images,
                                 const uint32_t *places) {
    tw_gmem_image given[TW_MAX_GMEM_IMAGES];
    memcpy(given, images, request->image_count * sizeof *images);
    for (uint32_t i = 0; i < request->image_count; i++) {
        uint32_t rank = 0;
        for (uint32_t other = 0; other < request->image_count; other++)
            rank += places[other] < places[i] || (places[other] == places[i] && other < i);
        images[rank] = given[i];
        images[rank].first = images[rank].last = 0;
    }
    for (int axis = 0; axis < 2; axis++) {
        // Rounded up to the copy engine's blocks, so that a ragged edge still counts as one.
        uint32_t block = axis ? 4 : 16, end = (request->area[2 + axis] + block - 1) / block * block;
        if (end && end < request->extent[axis])
            request->extent[axis] = end;
    }
}

tw_bins tw_packed_step_bins(const tw_gmem *gmem, const tw_packed *pack, const tw_packed_plan *plan,
                            const tw_packed_step *step, const uint32_t extent[2],
                            bool as_one_rendering) {
    const tw_packed_attachment *attachments = TW_PACKED_AT(pack, attachments, step->attachments);
    tw_gmem_image images[TW_MAX_GMEM_IMAGES];
    uint32_t places[TW_MAX_GMEM_IMAGES];
    tw_gmem_request request = {
        images, 0, step->samples, attachments->part.layer_count, {extent[0], extent[1]}};
    for (uint32_t a = 0; a < step->attachments.count; a++) {
        if (attachments[a].resolve_target)
            continue;
        tw_gmem_image image = image_of(pack, plan, step, a);
        if (!image.format || request.image_count == TW_MAX_GMEM_IMAGES)
            return (tw_bins){0};
        places[request.image_count] = place_in_rendering(pack, step, a);
        images[request.image_count++] = image;
    }
    find_render_area(pack, step, &request);
    request.has_densities = has_densities(pack, plan, step);
    if (as_one_rendering)
        restate_as_rendering(&request, images, places);
    return tw_lay_out_bins(gmem, &request);
}
