// Checks how the parts of a frame fit together, as far as that needs no format, size or order.
#include "graph/read/check.h"

#include "graph/read/declarations.h"
#include "graph/read/keys.h"
#include "graph/read/messages.h"
#include "graph/read/rate_maps.h"

#include <string.h>

static bool is_depth(const tw_resource *resource) {
    return resource->need.depth_bits || resource->need.stencil;
}

static bool is_attachment(tw_use_kind kind) {
    return kind <= TW_USE_DEPTH_TEST;
}

static bool is_binding(tw_use_kind kind) {
    return (kind >= TW_USE_READ && kind <= TW_USE_STORAGE_WRITE) || kind == TW_USE_UNIFORMS ||
           kind == TW_USE_TRACE;
}

static const char *key_of(const tw_pass *pass, const tw_use *use) {
    return tw_use_key(use->kind, pass->kind == TW_PASS_COPY);
}

// Each of the *_fault functions gives the end of a message, or NULL if all is well.

static const char *present_fault(const tw_resource *image) {
    const tw_size *size = &image->size;
    if (image->bytes || is_depth(image))
        return "is the swapchain image, so it must be a colour image";
    if (image->samples > 1)
        return "is the swapchain image, which has one sample: draw to a multisampled image, and "
               "'copy' or 'read' that";
    if (image->mips > 1 || image->layers > 1 || image->type != TW_IMAGE_2D)
        return "is the swapchain image, which is 2D with one mip and one layer";
    if (size->kind == TW_SIZE_PIXELS || size->scale != TW_NONE || size->rule ||
        size->factor.numerator != size->factor.denominator)
        return "is the swapchain image, whose size is the output extent";
    return NULL;
}

static const char *resource_fault(const tw_resource *image) {
    const tw_size *size = &image->size;
    if (image->rate_map && (image->imported == TW_IMPORT_PRESENT || image->type != TW_IMAGE_2D))
        return "is a rate map, so it must be a 2D image other than the swapchain's";
    if (image->imported == TW_IMPORT_PRESENT)
        return present_fault(image);
    if (image->bytes)
        return NULL;
    if (image->samples > 1 && (image->mips > 1 || image->type != TW_IMAGE_2D))
        return "is multisampled, so it must be 2D with one mip";
    if (image->type != TW_IMAGE_3D && size->pixels[2] > 1)
        return "has a size with a depth, so its 'type' must be 3d";
    if (image->type == TW_IMAGE_3D && image->layers > 1)
        return "is 3D, so its depth is the third number of 'size' or its 'layers', not both";
    if (image->type == TW_IMAGE_3D && is_depth(image))
        return "is 3D, so it has no depth format: write size: [width, height, depth]";
    if (image->type == TW_IMAGE_CUBE &&
        (image->resizable
             ? !size->rule->planned[0] || size->rule->planned[0] != size->rule->planned[1]
             : size->kind == TW_SIZE_RELATIVE || size->pixels[0] != size->pixels[1]))
        return "is a cube, so it needs a square size in pixels";
    return NULL;
}

static const char *stage_fault(const tw_pass *pass, const tw_use *use) {
    VkShaderStageFlags possible = tw_possible_stages(pass);
    if (pass->kind != TW_PASS_COMPUTE && use->kind == TW_USE_READ)
        possible = tw_stages[TW_FRAGMENT].shader_bit;
    return is_binding(use->kind) && (use->stages & ~possible)
               ? "one of its 'stages' cannot use it in this way"
               : NULL;
}

static const char *structure_fault(const tw_use *use, const tw_resource *resource) {
    bool wants_structure = use->kind == TW_USE_BUILD || use->kind == TW_USE_TRACE;
    if (resource->level)
        return wants_structure || use->kind == TW_USE_BUILD_FROM
                   ? NULL
                   : "it is an acceleration structure";
    return wants_structure ? "it is not declared with 'acceleration_structure'" : NULL;
}

static const char *use_fault(const tw_pass *pass, const tw_use *use, const tw_resource *resource) {
    tw_use_kind kind = use->kind;
    bool storage = kind == TW_USE_STORAGE_READ || kind == TW_USE_STORAGE_WRITE;
    if (use->previous && tw_use_is_written(kind))
        return "last frame's contents cannot be written";
    if (use->by_address && (!storage || !resource->bytes))
        return "only a buffer under 'storage_read' or 'storage_write' can have 'address'";
    if (tw_use_is_rate_map(kind))
        return tw_rate_map_fault(use, resource);
    if (structure_fault(use, resource))
        return structure_fault(use, resource);
    if (resource->bytes)
        return kind <= TW_USE_SAMPLE ? "it is a buffer" : stage_fault(pass, use);
    if ((kind >= TW_USE_INDIRECT && kind <= TW_USE_UNIFORMS) || kind >= TW_USE_BUILD_FROM)
        return "it is an image, and only a resource with 'bytes' is a buffer";
    if (is_depth(resource) && (kind == TW_USE_COLOR || storage))
        return "it is a depth image";
    if (!is_depth(resource) && is_attachment(kind) && kind != TW_USE_COLOR)
        return "it is a colour image";
    if (resource->type == TW_IMAGE_3D && kind <= TW_USE_READ)
        return "a 3D image can only be sampled, copied or reached as storage";
    if (resource->samples > 1 &&
        (storage || (kind == TW_USE_COPY_TO && pass->kind == TW_PASS_TRANSFER)))
        return "it is multisampled";
    if (kind == TW_USE_SAMPLE && use->sampler.compare && !is_depth(resource))
        return "its sampler has 'compare', which needs a depth image";
    if (kind == TW_USE_SAMPLE && use->sampler.reduction && use->sampler.compare)
        return "its sampler has both 'compare' and 'reduction'";
    if (kind == TW_USE_SAMPLE && use->sampler.reduction && !resource->need.depth_bits &&
        (resource->need.encoding >= TW_UINT || resource->need.stencil))
        return "its sampler has 'reduction', and integers cannot be filtered";
    return stage_fault(pass, use);
}

static bool same_part(const tw_use *a, const tw_use *b) {
    return a->resource == b->resource && a->previous == b->previous && a->mip == b->mip &&
           a->layer == b->layer;
}

// An attachment that names no mip is mip 0, and one that names no layer is all of them.
static bool attachments_overlap(const tw_use *a, const tw_use *b) {
    return a->resource == b->resource && a->previous == b->previous &&
           (a->mip == TW_NONE ? 0 : a->mip) == (b->mip == TW_NONE ? 0 : b->mip) &&
           (a->layer == b->layer || a->layer == TW_NONE || b->layer == TW_NONE);
}

static bool is_storage(const tw_use *use) {
    return use->kind == TW_USE_STORAGE_READ || use->kind == TW_USE_STORAGE_WRITE;
}

// What is under both `storage_read` and `storage_write` is one declaration.
static void check_binds_pair(tw_diagnostics *diagnostics, const tw_pass *pass,
                             const tw_use *earlier, const tw_use *use) {
    const bool is_one =
        is_storage(earlier) && is_storage(use) && !strcmp(earlier->identifier, use->identifier);
    if (is_one != !strcmp(earlier->binds, use->binds))
        tw_report(diagnostics, use->binds_at, TW_MESSAGE_BAD_USE, pass->name, use->name,
                  key_of(pass, use),
                  is_one ? "it already binds another name" : "another use binds the same name");
}

static const char *binds_fault(const tw_pass *pass, const tw_use *use) {
    if (use->binds && (!is_binding(use->kind) || use->by_address))
        return "`binds` is for what shaders reach through a descriptor";
    return use->binds && !pass->shaders.count ? "`binds` needs the pass to name its shaders" : NULL;
}

static void check_pair(tw_diagnostics *diagnostics, const tw_pass *pass, const tw_use *earlier,
                       const tw_use *use) {
    bool same_identifier = !strcmp(earlier->identifier, use->identifier);
    bool twice = is_attachment(use->kind)
                     ? attachments_overlap(earlier, use)
                     : earlier->kind == use->kind && same_identifier && same_part(earlier, use) &&
                           earlier->by_address == use->by_address;
    if (twice)
        tw_report(diagnostics, use->at, TW_MESSAGE_USED_TWICE, pass->name, use->name,
                  key_of(pass, use), earlier->name, key_of(pass, earlier));
    else if (is_binding(earlier->kind) && is_binding(use->kind) && same_identifier &&
             !same_part(earlier, use))
        tw_report_hint(diagnostics, use->at, "rename one, as in {resource: NAME, as: OTHER}",
                       TW_MESSAGE_IDENTIFIER_CLASH, pass->name, earlier->name, use->name,
                       use->identifier);
    else if (earlier->binds && use->binds)
        check_binds_pair(diagnostics, pass, earlier, use);
}

static void check_attachments(tw_diagnostics *diagnostics, const tw_frame *frame,
                              const tw_pass *pass) {
    uint32_t attachments = 0, colors = 0;
    bool stencil = false;
    for (uint32_t i = 0; i < pass->uses.count && is_attachment(pass->uses.items[i].kind); i++) {
        attachments++;
        colors += pass->uses.items[i].kind == TW_USE_COLOR;
        stencil |= frame->resources.items[pass->uses.items[i].resource].need.stencil;
    }
    if (!attachments)
        tw_report_hint(diagnostics, pass->at, "add 'color' or 'depth', or 'kind: compute'",
                       TW_MESSAGE_NO_ATTACHMENT, pass->name);
    else if (colors > TW_MAX_COLOR_ATTACHMENTS)
        tw_report(diagnostics, pass->uses.items[TW_MAX_COLOR_ATTACHMENTS].at,
                  TW_MESSAGE_TOO_MANY_COLORS, pass->name, TW_MAX_COLOR_ATTACHMENTS);
    else if (tw_tests_stencil(pass) && !stencil)
        tw_report_hint(diagnostics, pass->at, "give its depth image 'stencil: true'",
                       TW_MESSAGE_NO_STENCIL, pass->name);
}

static void check_copy(tw_diagnostics *diagnostics, const tw_frame *frame, const tw_pass *pass) {
    if (pass->uses.count != 2) {
        tw_report(diagnostics, pass->at, TW_MESSAGE_MISSING_KEY, "'copy'", "from' and 'to");
        return;
    }
    const tw_use *target = &pass->uses.items[1];
    const tw_resource *from = &frame->resources.items[pass->uses.items[0].resource];
    const tw_resource *to = &frame->resources.items[target->resource];
    if (!from->bytes != !to->bytes)
        tw_report(diagnostics, target->at, TW_MESSAGE_BAD_USE, pass->name, target->name, "to",
                  "a copy is between two images or two buffers; 'export: host' reads one back");
}

static void check_pass(tw_diagnostics *diagnostics, const tw_frame *frame, const tw_pass *pass) {
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        const tw_use *use = &pass->uses.items[i];
        const tw_resource *resource = &frame->resources.items[use->resource];
        const char *fault = use_fault(pass, use, resource);
        fault = fault ? fault : binds_fault(pass, use);
        if (fault)
            tw_report(diagnostics, use->at, TW_MESSAGE_BAD_USE, pass->name, use->name,
                      key_of(pass, use), fault);
        for (uint32_t j = 0; j < i; j++)
            check_pair(diagnostics, pass, &pass->uses.items[j], use);
    }
    if (pass->kind == TW_PASS_RASTER)
        check_attachments(diagnostics, frame, pass);
    if (pass->kind == TW_PASS_COPY)
        check_copy(diagnostics, frame, pass);
}

// An override may add a resource, but one that no pass names is a misspelling of another.
static void check_added_resource(tw_frame_builder *builder, const tw_declared_entry *entry) {
    const char *override = entry->layers.items[0].override;
    if (!override || entry->used || entry->used_when_off)
        return;
    const char *hint = tw_declaration_hint(builder, TW_RESOURCES,
                                           &(tw_node){.text = entry->name, .scope = entry->scope});
    tw_report_hint(builder->reader.diagnostics, entry->at, hint, TW_MESSAGE_UNKNOWN_RESOURCE,
                   tw_format(&builder->scratch, "the override '%s' changes", override),
                   entry->name);
}

void tw_check_frame(tw_frame_builder *builder) {
    tw_diagnostics *diagnostics = builder->reader.diagnostics;
    const tw_frame *frame = builder->frame;
    const tw_resource *present = NULL;
    for (uint32_t i = 0; i < frame->resources.count; i++) {
        const tw_resource *resource = &frame->resources.items[i];
        const char *fault = resource_fault(resource);
        if (fault)
            tw_report(diagnostics, resource->at, TW_MESSAGE_BAD_RESOURCE, resource->name, fault);
        if (resource->imported == TW_IMPORT_PRESENT && present)
            tw_report_hint(diagnostics, resource->at,
                           "make it 'import: keep', or replace it in a view's 'with'",
                           TW_MESSAGE_SECOND_PRESENT, resource->name, present->name);
        else if (resource->imported == TW_IMPORT_PRESENT)
            present = resource;
        check_added_resource(builder, builder->resource_entries.items[i]);
    }
    for (uint32_t i = 0; i < frame->passes.count; i++)
        check_pass(diagnostics, frame, &frame->passes.items[i]);
}
