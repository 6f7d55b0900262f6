// Keeps the work's frame and its nodes in step as passes are added, replaced and removed.
#include "compiler/model/edit.h"

#include "compiler/model/facts.h"
#include "compiler/model/node.h"

#define COPY_ITEMS(arena, list)                                                        \
    ((list).items = tw_copy(arena, (list).items, (list).count * sizeof *(list).items), \
     (list).capacity = (list).count)

tw_work *tw_copy_work(tw_arena *arena, const tw_work *work) {
    tw_work *copy = tw_copy(arena, work, sizeof *work);
    copy->arena = arena;
    copy->frame = TW_NEW(arena, tw_frame, 1);
    *copy->frame = tw_copy_frame(arena, work->frame);
    COPY_ITEMS(arena, copy->resources);
    COPY_ITEMS(arena, copy->nodes);
    COPY_ITEMS(arena, copy->added);
    COPY_ITEMS(arena, copy->culled);
    copy->cells.items = NULL;
    copy->versions.items = NULL;
    copy->cells.count = copy->cells.capacity = copy->versions.count = copy->versions.capacity = 0;
    TW_EACH (tw_pass_node, node, copy->nodes) {
        node->pass = &copy->frame->passes.items[node->index];
        node->predecessors = node->successors = (tw_indices){0};
        COPY_ITEMS(arena, node->accesses);
        TW_EACH (tw_access, access, node->accesses)
            access->cells = (tw_indices){0};
    }
    return copy;
}

tw_new_pass tw_new_pass_from(tw_work *work, uint32_t node) {
    const tw_pass_node *from = &work->nodes.items[node];
    tw_new_pass copy = {tw_copy_pass(work->arena, from->pass)};
    for (uint32_t i = 0; i < from->pass->uses.count; i++)
        *TW_PUSH(work->arena, &copy.uses) =
            (tw_new_use){from->pass->uses.items[i], from->accesses.items[i].use.part};
    return copy;
}

// The work's resource that a dispatch covers: the one that serves the pass's use of it, if any
// does.
static uint32_t covered_resource(const tw_work *work, const tw_pass_node *node) {
    uint32_t declared = node->pass->dispatch.resource;
    TW_EACH (const tw_access, access, node->accesses)
        if (access->writes && access->use.declared->resource == declared)
            return access->use.part.resource;
    for (uint32_t r = 0; r < work->resources.count; r++)
        if (work->resources.items[r].declared == declared)
            return r;
    return TW_NONE;
}

// Puts the pass at `index` in the frame, with its uses ordered by kind, and lowers it.
static tw_pass_node place_pass(tw_work *work, uint32_t index, const tw_new_pass *from,
                               const char *name, tw_location at) {
    tw_pass *pass = &work->frame->passes.items[index];
    *pass = from->pass;
    pass->name = name;
    pass->at = at;
    pass->uses.items = TW_NEW(work->arena, tw_use, from->uses.count);
    pass->uses.count = pass->uses.capacity = from->uses.count;
    tw_pass_node node = {pass, index};
    for (tw_use_kind kind = 0; kind <= TW_LAST_USE_KIND; kind++) {
        TW_EACH (const tw_new_use, each, from->uses) {
            if (each->use.kind != kind)
                continue;
            tw_use *use = &pass->uses.items[node.accesses.count];
            *use = each->use;
            use->at = use->at.source ? use->at : at;
            *TW_PUSH(work->arena, &node.accesses) =
                tw_lower_use(work->frame, pass, use, each->part);
        }
    }
    return node;
}

// Learns of a new node what prepare/ learns of the written ones.
static void analyse(tw_work *work, tw_pass_node *node) {
    if (node->pass->kind == TW_PASS_RASTER)
        node->shape = tw_shape_of(work, node->accesses.items[0].use.part);
    uint32_t covered =
        node->pass->action == TW_ACTION_COMPUTE ? covered_resource(work, node) : TW_NONE;
    if (covered != TW_NONE)
        node->dispatch_size = tw_size_to_cover(work, node, covered);
    tw_mark_input_candidates(work, node);
    tw_find_facts(work, node);
}

// The list may move, and the nodes must follow it.
static uint32_t grow_frame(tw_work *work) {
    const tw_pass *before = work->frame->passes.items;
    (void)TW_PUSH(work->arena, &work->frame->passes);
    const tw_pass *passes = work->frame->passes.items;
    if (passes != before) {
        TW_EACH (tw_pass_node, node, work->nodes)
            node->pass = &passes[node->index];
        TW_EACH (tw_added_node, added, work->added)
            added->node.pass = &passes[added->node.index];
    }
    return work->frame->passes.count - 1;
}

void tw_add_pass(tw_work *work, uint32_t before, const tw_pass *origin, const tw_new_pass *added) {
    tw_pass_node node = place_pass(work, grow_frame(work), added, added->pass.name, origin->at);
    TW_EACH (tw_access, access, node.accesses) {
        access->name = tw_part_name(work->arena, work->resources.items, access->use.part);
        if (!tw_is_attachment(access->use.kind))
            access->use.clear = (tw_value){{0}};
    }
    analyse(work, &node);

    (void)TW_PUSH(work->arena, &work->added);
    tw_added_node *slot = &work->added.items[work->added.count - 1];
    for (; slot > work->added.items && slot[-1].before > before; slot--)
        slot[0] = slot[-1];
    *slot = (tw_added_node){before, node};
}

// The access by which a node attaches what `like` does, or TW_NONE.
static uint32_t same_attachment(const tw_pass_node *node, const tw_access *like) {
    for (uint32_t i = 0; i < node->accesses.count && tw_is_attachment(like->use.kind); i++)
        if (tw_is_attachment(node->accesses.items[i].use.kind) &&
            tw_same_part(node->accesses.items[i].use.part, like->use.part))
            return i;
    return TW_NONE;
}

// What earlier compiler passes did to a node's attachments shows in its accesses alone.
static void inherit(tw_work *work, tw_pass_node *node, const tw_pass_node *old) {
    TW_EACH (const tw_access, access, old->accesses) {
        bool is_resolve = access->use.kind == TW_USE_RESOLVE;
        uint32_t heir =
            same_attachment(node, is_resolve ? &old->accesses.items[access->resolves] : access);
        if (heir == TW_NONE)
            continue;
        if (is_resolve) {
            tw_access *resolve = TW_PUSH(work->arena, &node->accesses);
            *resolve = *access;
            resolve->resolves = heir;
        } else if (access->restarts && !access->use.declared->clear) {
            node->accesses.items[heir].restarts = true;
        }
    }
}

void tw_replace_pass(tw_work *work, uint32_t node, const tw_new_pass *replacement) {
    tw_pass_node *old = &work->nodes.items[node];
    tw_pass_node made = place_pass(work, old->index, replacement, old->pass->name, old->pass->at);
    made.dispatch_size = old->dispatch_size; // for a resource that lends its size alone
    inherit(work, &made, old);
    analyse(work, &made);
    *old = made;
}

void tw_remove_pass(tw_work *work, uint32_t node, bool in_place, const char *reason) {
    work->nodes.items[node].removed = true;
    *TW_PUSH(work->arena, &work->culled) =
        (tw_culled_pass){work->nodes.items[node].index, in_place, reason};
}

void tw_apply_pass_edits(tw_work *work) {
    const tw_pass_node *old = work->nodes.items;
    uint32_t count = work->nodes.count, next = 0;
    if (work->added.count) {
        work->nodes.capacity = count + work->added.count;
        work->nodes.items = TW_NEW(work->arena, tw_pass_node, work->nodes.capacity);
    }
    work->nodes.count = 0;
    for (uint32_t n = 0; n <= count; n++) {
        for (; next < work->added.count && work->added.items[next].before == n; next++)
            work->nodes.items[work->nodes.count++] = work->added.items[next].node;
        if (n < count && !old[n].removed)
            work->nodes.items[work->nodes.count++] = old[n];
    }
    work->added.count = 0;
}

uint32_t tw_add_resource(tw_work *work, uint32_t from, const char *suffix, tw_role role) {
    tw_plan_resource derived = work->resources.items[from];
    derived.name = tw_format(work->arena, "%s.%s", derived.name, suffix);
    derived.role = role;
    derived.exported = TW_EXPORT_NONE;
    derived.partner = TW_NONE;
    *TW_PUSH(work->arena, &work->resources) = derived;
    return work->resources.count - 1;
}

const char *tw_snapshot_name(tw_arena *arena, const tw_pass *reader, const tw_use *sampled) {
    return tw_format(arena, "%s (copy of %s)", reader->name, sampled->name);
}
