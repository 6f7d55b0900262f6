// Keeps the single-sampled readers of a multisampled image in its render pass. Each is *widened*:
// it resolves what it reads in its shader, and draws to multisampled stand-ins for its attachments.
// The samples of a stand-in's pixel are all equal, so resolving it gives what the pass would have
// drawn, and later fullscreen passes can be widened to go on from it.
//
// A rewrite's `passes` are those that it widens. Its `subjects` are the passes whose resolves they
// do without.
#include "compiler/model/edit.h"
#include "compiler/model/node.h"
#include "compiler/model/size.h"
#include "compiler/rewrite/rewrite.h"
#include "support/names.h"
#include "support/text.h"

#include <string.h>

// The most passes in one rewrite. Each shorter run of them costs a search for a schedule.
#define MOST_PASSES 8

static bool is_integer(const tw_format_info *format) {
    return format->encoding == TW_UINT || format->encoding == TW_SINT;
}

static const tw_plan_resource *image_of(const tw_work *work, const tw_access *access) {
    return &work->resources.items[access->use.part.resource];
}

// ---- What can be widened ----

// The node that wrote all that the access sees, or TW_NONE.
static uint32_t writer_of(const tw_work *work, const tw_access *access) {
    const uint32_t writer = work->versions.items[access->seen[0]].writer;
    for (uint32_t i = 1; i < access->cells.count; i++)
        if (work->versions.items[access->seen[i]].writer != writer)
            return TW_NONE;
    return writer;
}

// Devices may give integer formats fewer samples, and a sum of 32-bit floats may lose bits.
static bool can_stand_in(const tw_work *work, const tw_access *color) {
    const tw_plan_resource *image = image_of(work, color);
    return image->type == TW_IMAGE_2D && image->mips == 1 && !image->least_mips &&
           color->use.part.layer_count == image->layers && !is_integer(image->format) &&
           image->format->bits[0] <= 16 &&
           work->platform->format_features[image->format - tw_formats] & TW_CAN_MULTISAMPLE;
}

static bool reads_own_attachment(const tw_pass_node *node, const tw_access *color) {
    TW_EACH (const tw_access, other, node->accesses)
        if (other != color && other->use.part.resource == color->use.part.resource)
            return true;
    return false;
}

static bool is_covering_callback(const tw_pass *pass) {
    return pass->action == TW_ACTION_CALLBACK && pass->kind == TW_PASS_RASTER && pass->covers;
}

// More samples would smooth any edge. One triangle that covers every pixel at every extent has
// none. Only the application can say that of a callback.
static bool draws_no_edges(const tw_work *work, const tw_pass *pass) {
    const VkShaderStageFlags own =
        tw_stages_of_pass(work->frame, pass) & ~(VkShaderStageFlags)VK_SHADER_STAGE_FRAGMENT_BIT;
    if (pass->action != TW_ACTION_FULLSCREEN)
        return work->may_widen_callbacks && is_covering_callback(pass);
    return !own || (own == VK_SHADER_STAGE_VERTEX_BIT && pass->covers_stated && pass->covers);
}

// A pass that is left out would still have its stand-ins resolved.
bool tw_may_be_widened(const tw_work *work, const tw_pass_node *node) {
    const tw_pass *pass = node->pass;
    if (!draws_no_edges(work, pass) || node->shape.samples > 1 || pass->never_merge ||
        pass->gates.count || tw_may_be_coarse(pass) ||
        (node->facts && node->facts->needs_own_samples))
        return false;
    TW_EACH (const tw_access, access, node->accesses)
        if (access->use.kind == TW_USE_COLOR ? !can_stand_in(work, access)
                                             : access->writes || tw_is_attachment(access->use.kind))
            return false;
    return true;
}

// `widened` is by node.
static bool can_widen(const tw_work *work, const tw_pass_node *node, const bool *widened) {
    if (!tw_may_be_widened(work, node))
        return false;
    TW_EACH (const tw_access, access, node->accesses) {
        const uint32_t writer = writer_of(work, access);
        if (access->use.kind == TW_USE_COLOR &&
            (reads_own_attachment(node, access) ||
             (tw_needs_load(access) && (writer == TW_NONE || !widened[writer]))))
            return false;
    }
    return true;
}

// The application may put an image into a descriptor of its own, which expects one sample, unless
// the use says which declaration is the image.
bool tw_may_read_samples(const tw_work *work, const tw_pass_node *node, const tw_access *read) {
    const tw_format_info *format = image_of(work, read)->format;
    const bool is_stencil_alone = tw_is_depth(format) && !format->depth_bits;
    return read->use.part.layer_count == node->shape.layers && !is_stencil_alone &&
           (!node->facts || read->use.declared->binds ||
            !node->facts->bindings[read->use.binding].own_stages);
}

static bool is_plain_read(const tw_work *work, const tw_pass_node *node, const tw_access *access) {
    return access->use.kind == TW_USE_READ && tw_may_read_samples(work, node, access);
}

// Vulkan resolves depth and integers to their first sample.
uint32_t tw_samples_in_mean(const tw_format_info *format, uint32_t samples) {
    return tw_is_depth(format) || is_integer(format) ? 1 : samples;
}

// The attachment whose resolve a read sees, if the read could have its samples instead; or NULL.
static const tw_access *samples_behind(const tw_work *work, const tw_pass_node *node,
                                       const tw_access *read) {
    const tw_plan_resource *resolved = image_of(work, read);
    const uint32_t writer = writer_of(work, read);
    if (!is_plain_read(work, node, read) || !resolved->resolved ||
        resolved->role != TW_ROLE_TEMPORARY || resolved->like_screen || writer == TW_NONE)
        return NULL;
    const tw_pass_node *resolver = &work->nodes.items[writer];
    TW_EACH (const tw_access, resolve, resolver->accesses) {
        if (resolve->use.kind != TW_USE_RESOLVE || !tw_same_part(resolve->use.part, read->use.part))
            continue;
        const tw_access *samples = &resolver->accesses.items[resolve->resolves];
        for (const tw_pass_node *between = resolver + 1; between < node; between++)
            TW_EACH (const tw_access, other, between->accesses)
                if (other->writes && tw_parts_overlap(other->use.part, samples->use.part))
                    return NULL;
        return image_of(work, samples)->role == TW_ROLE_TEMPORARY ? samples : NULL;
    }
    return NULL;
}

// ---- Proposing ----

// What follows from one multisampled pass. The arrays are by node.
typedef struct reach {
    const tw_work *work;
    tw_shape shape;
    bool *on_tile;  // it may share that pass's render pass
    bool *off_tile; // it must come after that render pass
    bool *widened;
} reach;

// Whether the node takes something from the render pass, and can have all of that on the tile.
static bool joins(const reach *from, const tw_pass_node *node) {
    bool takes = false;
    TW_EACH (const tw_access, access, node->accesses) {
        const uint32_t writer = writer_of(from->work, access);
        if (writer == TW_NONE || !from->on_tile[writer] || !access->reads)
            continue;
        if (from->widened[writer]
                ? access->use.kind != TW_USE_COLOR && !is_plain_read(from->work, node, access)
                : !samples_behind(from->work, node, access))
            return false;
        takes = true;
    }
    return takes;
}

static void follow(const reach *from, uint32_t n) {
    const tw_pass_node *node = &from->work->nodes.items[n];
    bool follows = false;
    TW_EACH (const uint32_t, earlier, node->predecessors) {
        follows |= from->on_tile[*earlier];
        from->off_tile[n] |= from->off_tile[*earlier];
    }
    if (!follows || from->off_tile[n])
        return;
    const bool fits = node->pass->kind == TW_PASS_RASTER && !node->pass->never_merge &&
                      node->shape.layers == from->shape.layers &&
                      tw_same_size(node->shape.size, from->shape.size);
    from->widened[n] = fits && can_widen(from->work, node, from->widened) && joins(from, node);
    from->on_tile[n] = from->widened[n] || (fits && node->shape.samples == from->shape.samples);
    from->off_tile[n] = !from->on_tile[n];
}

static bool has_resolve(const tw_pass_node *node) {
    return node->accesses.count > node->pass->uses.count;
}

// The longest run first, since only the last pass's output need leave the tile.
static void propose_from(tw_arena *arena, const tw_work *work, uint32_t first, tw_rewrites *all) {
    const uint32_t count = work->nodes.count;
    const reach from = {work, work->nodes.items[first].shape, TW_NEW(arena, bool, count),
                        TW_NEW(arena, bool, count), TW_NEW(arena, bool, count)};
    tw_rewrite rewrite = {TW_RESOLVE_ON_TILE};
    from.on_tile[first] = true;
    for (uint32_t n = first; n < count && rewrite.passes.count < MOST_PASSES; n++) {
        const tw_pass_node *node = &work->nodes.items[n];
        follow(&from, n);
        if (from.widened[n])
            *TW_PUSH(arena, &rewrite.passes) = node->index;
        else if (from.on_tile[n] && has_resolve(node))
            *TW_PUSH(arena, &rewrite.subjects) = node->index;
    }
    for (; rewrite.passes.count; rewrite.passes.count--)
        *TW_PUSH(arena, all) = rewrite;
}

static tw_rewrites propose(tw_arena *arena, const tw_work *work) {
    tw_rewrites all = {0};
    for (uint32_t n = 0; n < work->nodes.count && work->platform->merge_reads; n++)
        if (has_resolve(&work->nodes.items[n]) && !work->nodes.items[n].pass->never_merge)
            propose_from(arena, work, n, &all);
    return all;
}

bool tw_has_callback_to_widen(const tw_work *work) {
    TW_EACH (const tw_pass_node, node, work->nodes)
        TW_EACH (const tw_access, access, node->accesses)
            if (is_covering_callback(node->pass) && node->shape.samples == 1 && !access->writes &&
                image_of(work, access)->resolved &&
                (access->use.kind == TW_USE_READ || node->facts))
                return work->platform->merge_reads;
    return false;
}

// ---- Applying ----

// The arrays of flags are by node. The dataflow stays as it was traced until all is done.
typedef struct widening {
    tw_work *work;
    uint32_t samples;
    bool *widened, *bypassed;
    uint32_t *stand_ins; // by resource, or 0
} widening;

static bool lists(tw_indices list, uint32_t wanted) {
    TW_EACH (const uint32_t, each, list)
        if (*each == wanted)
            return true;
    return false;
}

static bool has_resource_named(const tw_work *work, const char *name) {
    TW_EACH (const tw_plan_resource, resource, work->resources)
        if (!strcmp(resource->name, name))
            return true;
    return false;
}

static uint32_t stand_in_for(const widening *w, uint32_t resource) {
    tw_work *work = w->work;
    if (w->stand_ins[resource])
        return w->stand_ins[resource];
    const char *name = work->resources.items[resource].name, *suffix = "samples";
    for (uint32_t i = 2; has_resource_named(work, tw_format(work->arena, "%s.%s", name, suffix));
         i++)
        suffix = tw_format(work->arena, "samples%u", i);
    w->stand_ins[resource] = tw_add_resource(work, resource, suffix, TW_ROLE_TEMPORARY);
    work->resources.items[w->stand_ins[resource]].samples = w->samples;
    return w->stand_ins[resource];
}

static void redirect_read(const widening *w, const tw_pass_node *node, tw_access *read) {
    const uint32_t writer = writer_of(w->work, read);
    const tw_access *samples = samples_behind(w->work, node, read);
    if (writer != TW_NONE && w->widened[writer] && is_plain_read(w->work, node, read)) {
        read->use.part.resource = stand_in_for(w, read->use.part.resource);
        read->resolved_samples = 1;
    } else if (samples && w->bypassed[writer]) {
        const tw_format_info *format = image_of(w->work, samples)->format;
        read->use.part = samples->use.part;
        read->resolved_samples = tw_samples_in_mean(format, w->samples);
    }
}

static void widen(const widening *w, tw_pass_node *node) {
    for (uint32_t i = 0; i < node->pass->uses.count; i++) {
        tw_access *access = &node->accesses.items[i];
        if (access->use.kind == TW_USE_READ) {
            redirect_read(w, node, access);
            access->on_tile = false;
        } else if (access->use.kind == TW_USE_COLOR) {
            const tw_access written = *access;
            access->use.part.resource = stand_in_for(w, written.use.part.resource);
            access->cells = (tw_indices){0}; // the resolve takes them
            *TW_PUSH(w->work->arena, &node->accesses) = (tw_access){
                .use = {.kind = TW_USE_RESOLVE,
                        .part = written.use.part,
                        .binding = TW_NONE,
                        .attachment = TW_NONE},
                .name = written.name,
                .at = written.at,
                .writes = true,
                .replaces = true,
                .resolves = i,
                .cells = written.cells,
                .left = written.left,
            };
        }
    }
    node->shape.samples = w->samples;
    node->is_widened = true;
    w->work->widens_callbacks |= node->pass->action == TW_ACTION_CALLBACK;
    tw_mark_input_candidates(w->work, node);
}

static bool is_still_needed(const tw_work *work, const tw_access *resolve) {
    for (uint32_t i = 0; i < resolve->cells.count; i++) {
        const tw_version *version = &work->versions.items[resolve->left[i]];
        if (version->is_result)
            return true;
        TW_EACH (const uint32_t, reader, version->readers)
            TW_EACH (const tw_access, access, work->nodes.items[*reader].accesses)
                if (access->use.kind != TW_USE_RESOLVE &&
                    tw_parts_overlap(access->use.part, resolve->use.part))
                    return true;
    }
    return false;
}

static void drop_unread_resolves(const tw_work *work, tw_pass_node *node) {
    uint32_t kept = node->pass->uses.count;
    for (uint32_t i = kept; i < node->accesses.count; i++)
        if (is_still_needed(work, &node->accesses.items[i]))
            node->accesses.items[kept++] = node->accesses.items[i];
    node->accesses.count = kept;
}

static bool apply(tw_work *work, const tw_rewrite *rewrite) {
    const uint32_t count = work->nodes.count;
    widening w = {work, 0, TW_NEW(work->arena, bool, count), TW_NEW(work->arena, bool, count),
                  TW_NEW(work->arena, uint32_t, work->resources.count)};
    uint32_t found = 0;
    for (uint32_t n = 0; n < count; n++) {
        const tw_pass_node *node = &work->nodes.items[n];
        w.bypassed[n] = lists(rewrite->subjects, node->index) && node->shape.samples > 1;
        w.samples = w.bypassed[n] ? node->shape.samples : w.samples;
        w.widened[n] = lists(rewrite->passes, node->index) && can_widen(work, node, w.widened);
        found += w.widened[n];
    }
    if (!w.samples || found < rewrite->passes.count)
        return false;
    for (uint32_t n = 0; n < count; n++)
        if (w.widened[n])
            widen(&w, &work->nodes.items[n]);
    for (uint32_t n = 0; n < count; n++)
        if (w.widened[n] || w.bypassed[n])
            drop_unread_resolves(work, &work->nodes.items[n]);
    return true;
}

// ---- Describing ----

static void add_name(tw_arena *arena, tw_strings *names, const char *name) {
    if (tw_strings_find(*names, name) == TW_NONE)
        *TW_PUSH(arena, names) = name;
}

static const char *quoted_list(tw_arena *arena, tw_strings names) {
    tw_text text = {arena};
    for (uint32_t i = 0; i < names.count; i++)
        tw_append(&text, "%s'%s'", !i ? "" : i + 1 < names.count ? ", " : " and ", names.items[i]);
    return tw_text_string(&text);
}

static bool settle(tw_arena *arena, const tw_plan *plan, tw_rewrite *rewrite) {
    tw_strings passes = {0}, images = {0};
    bool has_callback = false;
    TW_EACH (const tw_step, step, plan->steps) {
        TW_EACH (const tw_plan_pass, pass, step->passes) {
            if (!lists(rewrite->passes, pass->index))
                continue;
            add_name(arena, &passes, pass->declared->name);
            has_callback |= pass->declared->action == TW_ACTION_CALLBACK;
            TW_EACH (const tw_plan_use, use, pass->uses)
                if (use->kind == TW_USE_READ &&
                    plan->resources.items[use->part.resource].samples > 1 &&
                    plan->frame->resources.items[use->declared->resource].samples > 1)
                    add_name(arena, &images, use->declared->name);
        }
    }
    rewrite->text = tw_format(arena, "%s %s in the multisampled render pass",
                              quoted_list(arena, passes), passes.count > 1 ? "stay" : "stays");
    if (images.count)
        rewrite->text = tw_format(arena, "%s, resolving %s on the tile", rewrite->text,
                                  quoted_list(arena, images));
    if (has_callback)
        rewrite->text =
            tw_format(arena, "%s, but only if the application sets TW_GRAPH_RESOLVING_CALLBACKS",
                      rewrite->text);
    return true;
}

const tw_rewriter tw_resolve_on_tile_rewriter = {"resolve-on-tile", propose, apply, settle};
