// Checks each pass against itself: its images agree in shape, and none feeds back into itself.
#include "compiler/model/messages.h"
#include "compiler/model/node.h"
#include "compiler/model/size.h"
#include "compiler/prepare/prepare.h"

static void check_count(tw_work *work, const tw_pass_node *node, const tw_access *access,
                        const char *what, uint32_t count, uint32_t wanted) {
    // One layer can be read for every view, and one sample for every sample, or by resolving.
    bool adapts = access->use.kind == TW_USE_READ && count == 1;
    if (count != wanted && !adapts)
        tw_report(work->diagnostics, access->at, TW_MESSAGE_SHAPE_MISMATCH, node->pass->name,
                  access->name, node->accesses.items[0].name, what, count, wanted);
}

static void check_shape(tw_work *work, const tw_pass_node *node, const tw_access *access) {
    tw_shape shape = tw_shape_of(work, access->use.part);
    bool is_read = access->use.kind == TW_USE_READ;
    if (!tw_same_size(shape.size, node->shape.size))
        tw_report_hint(work->diagnostics, access->at,
                       is_read ? "give them one size, or `sample` it" : "give them one size",
                       TW_MESSAGE_SIZE_MISMATCH, node->pass->name, tw_use_verb(access->use.kind),
                       access->name, tw_size_text(work->arena, work->frame, shape.size),
                       node->accesses.items[0].name,
                       tw_size_text(work->arena, work->frame, node->shape.size));
    check_count(work, node, access, "layers", shape.layers, node->shape.layers);
    if (!is_read || node->shape.samples > 1)
        check_count(work, node, access, "samples", shape.samples, node->shape.samples);
}

// The runtime checks a size that the application gives. One layer serves every view.
static void check_rate_map(tw_work *work, const tw_pass_node *node, const tw_access *access) {
    const tw_shape shape = tw_shape_of(work, access->use.part);
    const char *attachment = node->accesses.items[0].name;
    if (shape.size.rule->rate_map && !tw_map_covers(shape.size, node->shape.size))
        tw_report_hint(work->diagnostics, access->at,
                       tw_format(work->arena, "give the map the `size` of '%s'", attachment),
                       TW_MESSAGE_SIZE_MISMATCH, node->pass->name, tw_use_verb(access->use.kind),
                       access->name, tw_size_text(work->arena, work->frame, shape.size), attachment,
                       tw_size_text(work->arena, work->frame, node->shape.size));
    if (shape.layers > 1)
        check_count(work, node, access, "layers", shape.layers, node->shape.layers);
}

static void check_limit(tw_work *work, const tw_pass *pass, const char *what, uint32_t count,
                        uint32_t limit) {
    if (count > limit)
        tw_report(work->diagnostics, pass->at, TW_MESSAGE_PLATFORM_LIMIT, pass->name, count, what,
                  work->platform->name, limit);
}

static void check_raster(tw_work *work, tw_pass_node *node) {
    node->shape = tw_shape_of(work, node->accesses.items[0].use.part);
    uint32_t colors = 0;
    TW_EACH (const tw_access, access, node->accesses) {
        colors += access->use.kind == TW_USE_COLOR;
        if (tw_is_attachment(access->use.kind) || access->use.kind == TW_USE_READ)
            check_shape(work, node, access);
        else if (tw_use_is_rate_map(access->use.kind))
            check_rate_map(work, node, access);
    }
    const tw_platform *platform = work->platform;
    check_limit(work, node->pass, "colour attachments", colors,
                platform->max_color_attachments < platform->max_attachments
                    ? platform->max_color_attachments
                    : platform->max_attachments);
    if (node->shape.layers > 1)
        check_limit(work, node->pass, "views (attached layers)", node->shape.layers,
                    work->platform->max_views);
}

// A pass that samples all the mips to draw one of them most likely meant to sample another.
static bool is_in_place(const tw_use *written, const tw_use *sampled) {
    return (written->kind == TW_USE_COLOR || written->kind == TW_USE_STORAGE_WRITE) &&
           written->mip == sampled->mip && written->layer == sampled->layer;
}

static bool may_share(const tw_pass_node *node, const tw_access *writer, const tw_access *other) {
    if (other->use.kind == TW_USE_SAMPLE)
        return is_in_place(writer->use.declared, other->use.declared);
    // The application orders its own commands within a transfer or a build.
    if (node->pass->kind == TW_PASS_TRANSFER ||
        (writer->use.kind == TW_USE_BUILD && other->use.kind == TW_USE_BUILD_FROM))
        return true;
    if (!tw_same_part(writer->use.part, other->use.part))
        return false;
    if (tw_is_attachment(writer->use.kind))
        return other->use.kind == TW_USE_READ;
    return writer->use.kind == TW_USE_STORAGE_WRITE &&
           (other->use.kind == TW_USE_STORAGE_READ ||
            (other->use.kind == TW_USE_STORAGE_WRITE &&
             other->use.declared->by_address != writer->use.declared->by_address));
}

static void check_feedback(tw_work *work, const tw_pass_node *node, const tw_access *writer) {
    TW_EACH (const tw_access, other, node->accesses) {
        if (other == writer || (other->writes && other < writer) || other->use.declared->previous ||
            !tw_parts_overlap(writer->use.part, other->use.part) || may_share(node, writer, other))
            continue;
        const char *hint = "use a second resource, another mip or layer, or `.previous`";
        if (other->use.kind == TW_USE_SAMPLE && writer->use.kind == TW_USE_COLOR)
            hint = "sample another mip or layer; or, for the old contents, the part that it draws";
        else if (other->use.kind == TW_USE_SAMPLE && tw_is_attachment(writer->use.kind))
            hint = "`read` it at the same pixel, or sample a copy, another part or `.previous`";
        tw_report_hint(work->diagnostics, other->at, hint, TW_MESSAGE_FEEDBACK_LOOP,
                       node->pass->name, tw_use_verb(other->use.kind), other->name,
                       tw_use_verb(writer->use.kind), writer->name);
    }
}

void tw_check_passes(tw_work *work) {
    TW_EACH (tw_pass_node, node, work->nodes) {
        if (node->pass->kind == TW_PASS_RASTER)
            check_raster(work, node);
        TW_EACH (const tw_access, access, node->accesses)
            if (access->writes)
                check_feedback(work, node, access);
    }
}
