// Reads what a pass clears again: attachments, one aspect of its depth attachment, and storage.
#include "graph/read/clears.h"

#include "graph/read/declarations.h"
#include "graph/read/messages.h"
#include "graph/read/uses.h"
#include "support/any_case.h"

#include <string.h>

#define DEPTH VK_IMAGE_ASPECT_DEPTH_BIT
#define STENCIL VK_IMAGE_ASPECT_STENCIL_BIT

// A pass that only tests depth may still write stencil.
static bool can_clear(tw_use_kind kind, VkImageAspectFlags aspect) {
    if (aspect)
        return kind == TW_USE_DEPTH || (kind == TW_USE_DEPTH_TEST && aspect == STENCIL);
    return kind == TW_USE_COLOR || kind == TW_USE_DEPTH || kind == TW_USE_STORAGE_WRITE;
}

// An attachment that names no mip is mip 0.
static bool names(const tw_use *cleared, const tw_use *use) {
    return use->resource == cleared->resource && !cleared->previous &&
           (cleared->mip == TW_NONE || cleared->mip == use->mip) &&
           (cleared->layer == TW_NONE || cleared->layer == use->layer);
}

static bool mark_cleared(tw_pass *pass, const tw_use *cleared, VkImageAspectFlags aspect) {
    bool found = false;
    TW_EACH (tw_use, use, pass->uses) {
        if (!can_clear(use->kind, aspect) || !names(cleared, use))
            continue;
        use->clear |= !aspect || (use->cleared_aspect | aspect) == (DEPTH | STENCIL);
        use->cleared_aspect = use->clear ? 0 : aspect;
        found = true;
    }
    return found;
}

static void mark_all(tw_pass *pass) {
    TW_EACH (tw_use, use, pass->uses)
        use->clear = pass->kind == TW_PASS_RASTER ? use->kind <= TW_USE_DEPTH
                                                  : use->kind == TW_USE_STORAGE_WRITE;
}

// Takes ".depth" or ".stencil" off the end of a name, unless it is the resource's own name.
static VkImageAspectFlags take_aspect(tw_frame_builder *builder, tw_node *name) {
    if (name->kind != TW_NODE_SCALAR)
        return 0;
    tw_resource_reference found = tw_find_resource(builder, name->scope, name->text);
    const char *last = found.entry && *found.parts ? strrchr(name->text, '.') : NULL;
    if (!last ||
        (tw_compare_any_case(last, ".depth") != 0 && tw_compare_any_case(last, ".stencil") != 0))
        return 0;
    name->text = tw_copy(&builder->scratch, name->text, (size_t)(last - name->text));
    return tw_compare_any_case(last, ".depth") ? STENCIL : DEPTH;
}

static void read_entry(tw_frame_builder *builder, tw_node name, tw_pass *pass) {
    VkImageAspectFlags aspect = take_aspect(builder, &name);
    tw_use cleared;
    if (!tw_read_use(builder, pass, "clears", &name, &cleared) ||
        mark_cleared(pass, &cleared, aspect))
        return;
    const char *hint = "list it under 'color', 'depth' or 'storage_write'";
    if (aspect)
        hint = aspect == DEPTH ? "list it under 'depth'" : "list it under 'depth' or 'depth_test'";
    tw_report_hint(builder->reader.diagnostics, cleared.at, hint, TW_MESSAGE_NOT_ATTACHED,
                   pass->name, cleared.name);
}

void tw_read_clears(tw_frame_builder *builder, const tw_node *list, tw_pass *pass) {
    bool all = false;
    if (list && tw_parse_bool(list->text, &all) &&
        !tw_find_resource(builder, list->scope, list->text).entry) {
        if (all)
            mark_all(pass);
        return;
    }
    double number = 0;
    if (tw_node_is(list, TW_NODE_MAP) ||
        (tw_node_count(list) && tw_parse_number(tw_node_item(list, 0)->text, &number))) {
        tw_report_expected(&builder->reader, list,
                           "the resources to clear (the value is the resource's own 'clear')");
        return;
    }
    for (uint32_t i = 0; i < tw_node_count(list); i++)
        read_entry(builder, *tw_node_item(list, i), pass);
}

// To clear an image's only aspect is to clear all of it, which needs no load.
static void settle_aspect(tw_frame_builder *builder, const tw_pass *pass, tw_use *use) {
    const tw_resource *image = &builder->frame->resources.items[use->resource];
    VkImageAspectFlags aspects =
        (image->need.depth_bits ? DEPTH : 0) | (image->need.stencil ? STENCIL : 0);
    bool is_stencil = use->cleared_aspect == STENCIL;
    if (aspects && !(aspects & use->cleared_aspect)) {
        tw_report_hint(builder->reader.diagnostics, use->at,
                       is_stencil ? "give it 'stencil: true'" : "give it 'depth: 24'",
                       TW_MESSAGE_NO_ASPECT, pass->name, is_stencil ? "stencil" : "depth",
                       image->name);
    } else if (aspects == use->cleared_aspect && use->kind == TW_USE_DEPTH) {
        use->clear = true;
        use->cleared_aspect = 0;
    }
}

void tw_settle_cleared_aspects(tw_frame_builder *builder) {
    for (uint32_t p = 0; p < builder->frame->passes.count; p++) {
        const tw_pass *pass = &builder->frame->passes.items[p];
        for (uint32_t i = 0; i < pass->uses.count; i++)
            if (pass->uses.items[i].cleared_aspect)
                settle_aspect(builder, pass, &pass->uses.items[i]);
    }
}
