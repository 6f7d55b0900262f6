// Asks what a pass's shaders do, and from that which writes leave nothing of what was there.
#include "compiler/model/facts.h"

#include "compiler/model/interface.h"
#include "compiler/model/size.h"

// Whether removing copies could make the image the screen, or make it resolve into the screen.
static bool is_copied_to_screen(const tw_work *work, uint32_t declared, uint32_t first_node) {
    const tw_resource *image = &work->frame->resources.items[declared];
    if (image->imported == TW_IMPORT_PRESENT ||
        tw_find_hint(work->hints, image->name).reaches_screen)
        return true;
    for (uint32_t n = first_node; n < work->nodes.count; n++) {
        const tw_pass_node *node = &work->nodes.items[n];
        if (node->pass->kind != TW_PASS_COPY ||
            work->resources.items[node->accesses.items[0].use.part.resource].declared != declared)
            continue;
        uint32_t target = node->accesses.items[1].use.part.resource;
        if (is_copied_to_screen(work, work->resources.items[target].declared, n + 1))
            return true;
    }
    return false;
}

// The facts must hold whatever format the image ends up with. Formats are chosen again after
// culling, so this takes all that have a suitable encoding.
static tw_possible_formats possible_formats(const tw_work *work, const tw_plan_resource *image) {
    const tw_need *need = &work->frame->resources.items[image->declared].need;
    tw_possible_formats possible = {.any = is_copied_to_screen(work, image->declared, 0)};
    for (const tw_format_info *format = tw_formats; format < tw_formats + tw_format_count; format++)
        if (!need->pinned && (format->encoding == need->encoding || format->encoding == TW_FLOAT))
            tw_add_format(&possible, format);
    return possible;
}

static void scan(tw_work *work, tw_pass_node *node) {
    tw_plan_use *uses = TW_NEW(work->arena, tw_plan_use, node->accesses.count);
    tw_pass_interface *interface = TW_NEW(work->arena, tw_pass_interface, 1);
    *interface = tw_describe_interface(work->arena, work, node, uses);
    tw_color_output *output = interface->outputs.items;
    for (uint32_t i = 0; i < node->accesses.count; i++) {
        const tw_plan_resource *resource = &work->resources.items[uses[i].part.resource];
        node->accesses.items[i].use.binding = uses[i].binding;
        if (uses[i].kind == TW_USE_COLOR)
            output++->possible = possible_formats(work, resource);
        // No extent has been chosen yet. Blocks are checked again against the plan.
        if (uses[i].binding != TW_NONE)
            interface->bindings.items[uses[i].binding].bytes =
                tw_is_sized_late(resource) ? UINT64_MAX : resource->buffer_bytes;
    }
    if (!work->scan || !node->pass->shaders.count)
        return;
    node->facts = TW_NEW(work->arena, tw_pass_facts, 1);
    node->facts->bindings = TW_NEW(work->arena, tw_binding_facts, interface->bindings.count);
    work->scan(work->scan_context, work->written, node->pass, interface, node->facts);
}

// Whether the colour attachment is overwritten where the pass draws. Of several sweeps, one will
// do.
static bool overwrites_color(const tw_pass *pass, uint32_t color) {
    bool by_a_sweep = !pass->draw.sweeps.count;
    TW_EACH (const tw_sweep, sweep, pass->draw.sweeps)
        by_a_sweep |= tw_color_replaces(sweep->state.colors[color]);
    return by_a_sweep && tw_color_replaces(pass->state.colors[color]);
}

static bool covers(const tw_pass_node *node) {
    const tw_pass *pass = node->pass;
    if (pass->covers_stated || pass->action != TW_ACTION_FULLSCREEN)
        return pass->covers;
    uint32_t colors = 0;
    TW_EACH (const tw_access, access, node->accesses)
        if (access->use.kind == TW_USE_DEPTH || access->use.kind == TW_USE_DEPTH_TEST)
            return false;
    for (uint32_t i = 0; i < tw_color_count(pass); i++)
        colors |= (uint32_t)overwrites_color(pass, i) << i;
    if (node->facts && (node->facts->may_skip_pixels || (node->facts->outputs & colors) != colors))
        return false;
    return colors != 0;
}

// Whether a read would be of the very image that its pass writes. A sampler gets another.
static bool shares_image(const tw_access *access) {
    return !access->writes && access->use.kind != TW_USE_SAMPLE;
}

// Within the pass's area, if it has one.
static bool replaces(const tw_pass_node *node, const tw_access *writer) {
    tw_use_kind kind = writer->use.kind;
    if (writer->restarts || node->pass->kind == TW_PASS_COPY || kind == TW_USE_RESOLVE ||
        kind == TW_USE_SCRATCH || writer->use.declared->clear)
        return true;
    static const tw_use_kind covered[] = {[TW_PASS_RASTER] = TW_USE_COLOR,
                                          [TW_PASS_COMPUTE] = TW_USE_STORAGE_WRITE,
                                          [TW_PASS_TRANSFER] = TW_USE_COPY_TO};
    if (!node->covers || kind != covered[node->pass->kind])
        return false;
    if (kind == TW_USE_COLOR && !overwrites_color(node->pass, tw_index_of(node, writer)))
        return false;
    TW_EACH (const tw_access, other, node->accesses)
        if (shares_image(other) && tw_parts_overlap(other->use.part, writer->use.part))
            return false;
    return true;
}

static void decide_what_is_replaced(tw_pass_node *node) {
    node->covers = covers(node);
    TW_EACH (tw_access, writer, node->accesses) {
        if (!writer->writes)
            continue;
        bool confined = node->pass->has_area && tw_is_attachment(writer->use.kind);
        writer->replaces = !confined && replaces(node, writer);
        writer->replaces_area = confined && replaces(node, writer);
        writer->reads = !writer->replaces;
        TW_EACH (tw_access, other, node->accesses)
            if (writer->restarts && shares_image(other) &&
                tw_same_part(other->use.part, writer->use.part))
                other->reads = false;
    }
}

bool tw_ignores_size(const tw_work *work, const tw_pass_node *node, const tw_access *access) {
    bool is_sampled = access->use.kind == TW_USE_SAMPLE;
    bool is_inlined = access->use.kind == TW_USE_READ &&
                      (work->resources.items[access->use.part.resource].role == TW_ROLE_CONSTANT ||
                       tw_may_fall_back(work, access));
    if ((!is_sampled && !is_inlined) || !node->pass->shaders.count)
        return false;
    if (!node->facts) // planned for its price alone
        return true;
    const tw_binding_facts *binding = &node->facts->bindings[access->use.binding];
    return !node->facts->own_by_texel && (is_inlined || (binding->stages && !binding->by_texel));
}

void tw_find_facts(tw_work *work, tw_pass_node *node) {
    scan(work, node);
    decide_what_is_replaced(node);
    TW_EACH (const tw_access, access, node->accesses)
        if (!access->writes && !tw_ignores_size(work, node, access))
            work->resources.items[access->use.part.resource].by_uv = false;
}
