// Some reads are served by a resource that the compiler makes: the constant of a `fallback`, the
// resolved copy of a multisampled image, or the partner that holds last frame's contents.
#include "compiler/model/edit.h"
#include "compiler/model/messages.h"
#include "compiler/model/node.h"
#include "compiler/prepare/prepare.h"

typedef struct write {
    uint32_t node;
    tw_part part;
} write;

// For one declared resource.
typedef struct source {
    TW_LIST(write) writes; // in the order written
    uint32_t constant, resolved;
} source;

static bool is_written(const source *from, tw_part part, uint32_t before) {
    TW_EACH (const write, each, from->writes)
        if (each->node < before && tw_parts_overlap(each->part, part))
            return true;
    return false;
}

static bool takes_fallback(const tw_work *work, const source *from, const tw_access *access,
                           uint32_t reader) {
    const tw_resource *declared = &work->frame->resources.items[access->use.part.resource];
    if (!declared->has_fallback || declared->imported || tw_is_attachment(access->use.kind))
        return false;
    if (declared->persistent)
        return declared->disabled_writer && !from->writes.count;
    // A sampler never sees its own pass's writes.
    uint32_t before = access->use.kind == TW_USE_SAMPLE ? reader : reader + 1;
    return !is_written(from, access->use.part, access->use.declared->previous ? TW_NONE : before);
}

static uint32_t constant_of(tw_work *work, source *from, uint32_t resource) {
    if (from->constant == TW_NONE) {
        from->constant = tw_add_resource(work, resource, "fallback", TW_ROLE_CONSTANT);
        tw_plan_resource *constant = &work->resources.items[from->constant];
        constant->clear = work->frame->resources.items[resource].fallback;
        constant->samples = 1;
    }
    return from->constant;
}

static uint32_t resolved_image_of(tw_work *work, source *from, uint32_t resource) {
    if (from->resolved == TW_NONE) {
        bool persistent = work->resources.items[resource].role == TW_ROLE_PERSISTENT;
        from->resolved = tw_add_resource(work, resource, "resolved",
                                         persistent ? TW_ROLE_PERSISTENT : TW_ROLE_TEMPORARY);
        work->resources.items[from->resolved].samples = 1;
        work->resources.items[from->resolved].resolved = true;
    }
    return from->resolved;
}

static uint32_t partner_of(tw_work *work, uint32_t resource) {
    if (work->resources.items[resource].partner == TW_NONE) {
        uint32_t partner = tw_add_resource(work, resource, "previous", TW_ROLE_PREVIOUS);
        work->resources.items[partner].partner = resource;
        work->resources.items[resource].partner = partner;
        work->resources.items[resource].role = TW_ROLE_HISTORY;
    }
    return work->resources.items[resource].partner;
}

static void add_resolve(tw_work *work, const write *written, uint32_t resolved) {
    tw_pass_node *node = &work->nodes.items[written->node];
    tw_part target = written->part;
    target.resource = resolved;
    uint32_t attachment = 0;
    for (uint32_t i = node->accesses.count; i--;) {
        const tw_plan_use *use = &node->accesses.items[i].use;
        if (use->kind == TW_USE_RESOLVE && tw_same_part(use->part, target))
            return;
        if (tw_is_attachment(use->kind) && tw_same_part(use->part, written->part))
            attachment = i;
    }
    tw_location at = node->accesses.items[attachment].at;
    *TW_PUSH(work->arena, &node->accesses) = (tw_access){
        .use = {.kind = TW_USE_RESOLVE, .part = target, .binding = TW_NONE, .attachment = TW_NONE},
        .name = tw_part_name(work->arena, work->resources.items, target),
        .at = at,
        .writes = true,
        .resolves = attachment,
    };
}

// Has the last write of each layer before node `before` resolve it. False if a layer has none.
static bool resolve_last_writes(tw_work *work, const source *from, tw_part part, uint32_t before) {
    bool complete = true;
    for (uint32_t layer = part.layer; layer < part.layer + part.layer_count; layer++) {
        tw_part one = {part.resource, 0, 1, layer, 1};
        const write *last = NULL;
        TW_EACH (const write, each, from->writes)
            if (each->node < before && tw_parts_overlap(each->part, one))
                last = each;
        if (last)
            add_resolve(work, last, from->resolved);
        complete &= last != NULL;
    }
    return complete;
}

static bool needs_resolve(const tw_work *work, const tw_pass_node *node, const tw_access *access) {
    bool per_sample = access->use.kind == TW_USE_READ && node->shape.samples > 1 &&
                      !access->use.declared->previous;
    return work->resources.items[access->use.part.resource].samples > 1 &&
           !tw_is_attachment(access->use.kind) && !per_sample;
}

static uint32_t resolve(tw_work *work, source *from, const tw_access *access, uint32_t reader) {
    tw_part part = access->use.part;
    tw_role role = work->resources.items[part.resource].role;
    uint32_t resolved = resolved_image_of(work, from, part.resource);
    // A resolved image that outlasts the frame is kept whole: the next frame's plan may read any
    // layer.
    if (role == TW_ROLE_PERSISTENT || access->use.declared->previous) {
        tw_part whole = {part.resource, 0, 1, 0, work->resources.items[resolved].layers};
        resolve_last_writes(work, from, whole, TW_NONE);
    }
    if (!access->use.declared->previous && !resolve_last_writes(work, from, part, reader) &&
        role == TW_ROLE_IMPORTED)
        tw_report_hint(work->diagnostics, access->at, "import a resolved image instead",
                       TW_MESSAGE_CANNOT_RESOLVE, access->name,
                       "no earlier render pass writes it, so none can resolve it");
    return resolved;
}

static uint32_t redirect(tw_work *work, source *sources, uint32_t reader, tw_access access) {
    uint32_t resource = access.use.part.resource;
    source *from = &sources[resource];
    if (!work->for_pieces && takes_fallback(work, from, &access, reader))
        return constant_of(work, from, resource);
    if (needs_resolve(work, &work->nodes.items[reader], &access))
        resource = resolve(work, from, &access, reader);
    return access.use.declared->previous ? partner_of(work, resource) : resource;
}

void tw_redirect_reads(tw_work *work) {
    source *sources = TW_NEW(work->arena, source, work->resources.count);
    for (uint32_t i = 0; i < work->resources.count; i++)
        sources[i].constant = sources[i].resolved = TW_NONE;
    for (uint32_t n = 0; n < work->nodes.count; n++)
        TW_EACH (const tw_access, access, work->nodes.items[n].accesses)
            if (access->writes)
                *TW_PUSH(work->arena, &sources[access->use.part.resource].writes) =
                    (write){n, access->use.part};

    for (uint32_t n = 0; n < work->nodes.count; n++) {
        tw_pass_node *node = &work->nodes.items[n];
        // A resolve may be added to this very node, which moves its accesses.
        for (uint32_t i = 0; i < node->pass->uses.count; i++) {
            if (node->accesses.items[i].writes)
                continue;
            uint32_t resource = redirect(work, sources, n, node->accesses.items[i]);
            node->accesses.items[i].use.part.resource = resource;
        }
        tw_mark_input_candidates(work, node);
    }
}
