// Removes the copies whose source can be rendered straight into their target.
#include "compiler/model/edit.h"
#include "compiler/model/size.h"
#include "compiler/rewrite/rewrite.h"

// Where the source and the target are used, in the order written.
typedef struct span {
    tw_access *first;
    uint32_t first_node, last_node;
    bool fits; // the target can serve every use of the source
} span;

// The target may be an import, which lacks the usage and the alignment for an address, a build or a
// rate map.
static bool needs_own_usage(const tw_access *access) {
    return access->use.kind >= TW_USE_BUILD_FROM ||
           (access->use.declared && access->use.declared->by_address);
}

static span source_span(tw_work *work, uint32_t copy) {
    tw_part from = work->nodes.items[copy].accesses.items[0].use.part;
    tw_part to = work->nodes.items[copy].accesses.items[1].use.part;
    bool to_present = work->resources.items[to.resource].role == TW_ROLE_PRESENT;
    span found = {.fits = true};
    for (uint32_t n = 0; n < work->nodes.count; n++) {
        TW_EACH (tw_access, access, work->nodes.items[n].accesses) {
            if (work->nodes.items[n].removed || access->use.part.resource != from.resource)
                continue;
            if (!found.first) {
                found.first = access;
                found.first_node = n;
            }
            found.last_node = n;
            bool needs_format = access->use.kind == TW_USE_STORAGE_READ ||
                                access->use.kind == TW_USE_STORAGE_WRITE ||
                                work->nodes.items[n].pass->kind == TW_PASS_TRANSFER;
            found.fits &= tw_same_part(access->use.part, from) && !(access->writes && n > copy) &&
                          !(needs_format && to_present) && !needs_own_usage(access);
        }
    }
    return found;
}

// The target must be left alone while the source is drawn, and unchanged while the source is read.
static bool target_is_free(const tw_work *work, uint32_t copy, const span *source) {
    tw_part to = work->nodes.items[copy].accesses.items[1].use.part;
    for (uint32_t n = source->first_node; n <= source->last_node; n++)
        TW_EACH (const tw_access, access, work->nodes.items[n].accesses)
            if (n != copy && !work->nodes.items[n].removed && (n < copy || access->writes) &&
                tw_parts_overlap(access->use.part, to))
                return false;
    return true;
}

// Without STORE_OP_NONE, a pass can't sample what it attaches.
static bool keeps_apart(const tw_work *work, uint32_t copy, const span *source) {
    tw_part from = work->nodes.items[copy].accesses.items[0].use.part;
    tw_part to = work->nodes.items[copy].accesses.items[1].use.part;
    for (uint32_t n = copy + 1; n <= source->last_node && !work->platform->store_op_none; n++) {
        bool attaches = false, samples = false;
        TW_EACH (const tw_access, access, work->nodes.items[n].accesses) {
            if (!tw_parts_overlap(access->use.part, from) &&
                !tw_parts_overlap(access->use.part, to))
                continue;
            attaches |= tw_is_attachment(access->use.kind);
            samples |= !access->on_tile;
        }
        if (attaches && samples)
            return true;
    }
    return false;
}

// The first use must not see what the target held before: it replaces that, or can clear it.
static bool can_restart(const tw_work *work, const span *source) {
    return source->first->replaces ||
           (source->first->writes && tw_is_attachment(source->first->use.kind) &&
            !work->nodes.items[source->first_node].pass->has_area);
}

// The target must be drawn in just the frames that run the copy, and from its start. In any other
// frame nothing may touch the source, which rules out a resolve: a render pass makes its resolves
// whichever of its passes run.
static bool has_gates_of_copy(const tw_work *work, uint32_t copy, const span *source) {
    const tw_gates *gates = &work->nodes.items[copy].pass->gates;
    uint32_t from = work->nodes.items[copy].accesses.items[0].use.part.resource;
    if (!tw_opens_gates(gates, &work->nodes.items[source->first_node].pass->gates))
        return false;
    for (uint32_t n = source->first_node; n <= source->last_node && gates->count; n++) {
        const tw_pass_node *node = &work->nodes.items[n];
        TW_EACH (const tw_access, access, node->accesses)
            if (!node->removed && access->use.part.resource == from &&
                (access->use.kind == TW_USE_RESOLVE || !tw_opens_gates(&node->pass->gates, gates)))
                return false;
    }
    return true;
}

static void move_to_target(tw_work *work, const span *source, tw_part from, tw_part to) {
    tw_plan_resource *target = &work->resources.items[to.resource];
    target->features |= work->resources.items[from.resource].features;
    // Other formats were found for the target's own uses alone.
    target->other_formats.count = 0;
    if (!source->first->replaces)
        source->first->restarts = source->first->replaces = true;
    for (uint32_t n = source->first_node; n <= source->last_node; n++) {
        tw_pass_node *node = &work->nodes.items[n];
        TW_EACH (tw_access, access, node->accesses) {
            if (access->use.part.resource != from.resource)
                continue;
            access->use.part = to;
            access->reads &= n != source->first_node;
            if (access->use.kind == TW_USE_RESOLVE) {
                uint32_t resolved = node->accesses.items[access->resolves].use.part.resource;
                work->resources.items[resolved].other_formats.count = 0;
            }
        }
    }
}

bool tw_remove_copy(tw_work *work, uint32_t copy) {
    const tw_pass_node *node = &work->nodes.items[copy];
    tw_part from = node->accesses.items[0].use.part, to = node->accesses.items[1].use.part;
    const tw_plan_resource *source = &work->resources.items[from.resource];
    if (node->pass->keep || source->role != TW_ROLE_TEMPORARY || source->mips > 1 ||
        source->layers != from.layer_count ||
        source->type != work->resources.items[to.resource].type || !tw_same_pixels(work, from, to))
        return false;
    span used = source_span(work, copy);
    if (!used.first || !used.fits || !can_restart(work, &used) ||
        !target_is_free(work, copy, &used) || keeps_apart(work, copy, &used) ||
        !has_gates_of_copy(work, copy, &used))
        return false;
    tw_remove_pass(work, copy, true,
                   tw_format(work->arena, "'%s' is rendered straight into '%s'",
                             node->accesses.items[0].name, node->accesses.items[1].name));
    move_to_target(work, &used, from, to);
    return true;
}

void tw_remove_copies(tw_work *work) {
    for (uint32_t n = 0; n < work->nodes.count; n++)
        if (work->nodes.items[n].pass->kind == TW_PASS_COPY)
            tw_remove_copy(work, n);
    tw_apply_pass_edits(work);
}
