// Checks that each copy is one that a transfer can make.
#include "compiler/model/messages.h"
#include "compiler/model/size.h"
#include "compiler/prepare/prepare.h"

static bool is_integer(const tw_format_info *format) {
    return format->encoding == TW_UINT || format->encoding == TW_SINT;
}

static const char *copy_fault(const tw_work *work, tw_part from, tw_part to) {
    const tw_plan_resource *source = &work->resources.items[from.resource];
    const tw_plan_resource *target = &work->resources.items[to.resource];
    if (!source->buffer_bytes != !target->buffer_bytes)
        return "one is a buffer and one an image";
    if (source->buffer_bytes)
        return work->frame->resources.items[source->declared].resizable ||
                       work->frame->resources.items[target->declared].resizable ||
                       tw_same_pixels(work, from, to)
                   ? NULL
                   : "their sizes differ";
    if (target->samples > 1)
        return "the target is multisampled";
    if (from.layer_count != to.layer_count ||
        (source->type == TW_IMAGE_3D) != (target->type == TW_IMAGE_3D))
        return "their layers or types differ";
    if ((tw_is_depth(source->format) || tw_is_depth(target->format)) &&
        !tw_same_pixels(work, from, to))
        return "depth is copied only to the same format and size";
    if ((is_integer(source->format) || is_integer(target->format)) &&
        source->format->encoding != target->format->encoding)
        return "integers are copied only to integers of the same sign";
    return NULL;
}

void tw_check_copies(tw_work *work) {
    TW_EACH (const tw_pass_node, node, work->nodes) {
        if (node->pass->kind != TW_PASS_COPY)
            continue;
        const tw_access *from = &node->accesses.items[0], *to = &node->accesses.items[1];
        const char *fault = copy_fault(work, from->use.part, to->use.part);
        if (fault)
            tw_report_hint(work->diagnostics, to->at, "a fullscreen or compute pass can convert",
                           TW_MESSAGE_BAD_COPY, node->pass->name, from->name, to->name, fault);
    }
}
