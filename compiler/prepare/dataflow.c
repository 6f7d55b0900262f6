// Runs the frame as written, on cells, to find which write each access sees.
#include "compiler/prepare/prepare.h"

// A resource's cells are in runs of layers, each run with all of its mips. History and its
// partner, which comes after it, are cut alike.
static void cut_cells(tw_work *work) {
    tw_arena scratch = {0};
    bool **cuts = TW_NEW(&scratch, bool *, work->resources.count);
    for (uint32_t r = 0; r < work->resources.count; r++) {
        const tw_plan_resource *resource = &work->resources.items[r];
        cuts[r] = resource->role == TW_ROLE_PREVIOUS ? cuts[resource->partner]
                                                     : TW_NEW(&scratch, bool, resource->layers + 1);
    }
    TW_EACH (const tw_pass_node, node, work->nodes) {
        TW_EACH (const tw_access, access, node->accesses) {
            tw_part part = access->use.part;
            cuts[part.resource][part.layer] = true;
            cuts[part.resource][part.layer + part.layer_count] = true;
        }
    }
    work->cells.count = 0;
    work->first_cell = TW_NEW(work->arena, uint32_t, work->resources.count + 1);
    for (uint32_t r = 0; r < work->resources.count; r++) {
        const tw_plan_resource *resource = &work->resources.items[r];
        for (uint32_t first = 0, end = 1; end <= resource->layers; end++) {
            if (end < resource->layers && !cuts[r][end])
                continue;
            for (uint32_t mip = 0; mip < resource->mips; mip++)
                *TW_PUSH(work->arena, &work->cells) = (tw_cell){{r, mip, 1, first, end - first}};
            first = end;
        }
        work->first_cell[r + 1] = work->cells.count;
    }
    tw_arena_free(&scratch);
}

static void find_cells(tw_work *work, tw_access *access) {
    uint32_t resource = access->use.part.resource;
    access->cells.count = 0;
    for (uint32_t c = work->first_cell[resource]; c < work->first_cell[resource + 1]; c++)
        if (tw_parts_overlap(work->cells.items[c].part, access->use.part))
            *TW_PUSH(work->arena, &access->cells) = c;
    access->seen = TW_NEW(work->arena, uint32_t, access->cells.count);
    access->left = TW_NEW(work->arena, uint32_t, access->cells.count);
}

static bool starts_with_contents(tw_role role) {
    return role == TW_ROLE_IMPORTED || role == TW_ROLE_PERSISTENT || role == TW_ROLE_PREVIOUS ||
           role == TW_ROLE_CONSTANT;
}

static void order(tw_work *work, uint32_t earlier, uint32_t later) {
    if (earlier == TW_NONE || earlier == later)
        return;
    tw_indices *successors = &work->nodes.items[earlier].successors;
    if (successors->count && successors->items[successors->count - 1] == later)
        return;
    *TW_PUSH(work->arena, successors) = later;
    *TW_PUSH(work->arena, &work->nodes.items[later].predecessors) = earlier;
}

static void see(tw_work *work, uint32_t node, tw_access *access, const uint32_t *current) {
    access->has_contents = access->sees_fallback = false;
    for (uint32_t i = 0; i < access->cells.count; i++) {
        access->seen[i] = current[access->cells.items[i]];
        tw_version *version = &work->versions.items[access->seen[i]];
        tw_indices *readers = &version->readers;
        access->has_contents |= version->has_contents;
        order(work, version->writer, node);
        if (access->reads && (!readers->count || readers->items[readers->count - 1] != node))
            *TW_PUSH(work->arena, readers) = node;
    }
}

static void overwrite(tw_work *work, uint32_t node, const tw_access *access, uint32_t *current) {
    for (uint32_t i = 0; i < access->cells.count; i++) {
        TW_EACH (const uint32_t, reader, work->versions.items[access->seen[i]].readers)
            order(work, *reader, node);
        current[access->cells.items[i]] = work->versions.count;
        *TW_PUSH(work->arena, &work->versions) = (tw_version){node, access->seen[i], true};
    }
}

// A load op can give an attachment its starting value, but only to all of it.
static bool needs_fill(const tw_pass_node *node, const tw_access *access) {
    if (!access->reads || access->has_contents)
        return access->reads;
    TW_EACH (const tw_access, other, node->accesses)
        if (tw_is_attachment(other->use.kind) && access->on_tile &&
            tw_same_part(other->use.part, access->use.part))
            return false;
    return true;
}

static bool fill(tw_work *work, uint32_t version) {
    if (work->versions.items[version].has_contents)
        return false;
    return work->cells.items[version].filled = true;
}

// True if it found more cells to fill, which changes what earlier accesses see.
static bool trace(tw_work *work, uint32_t *current) {
    work->versions.count = 0;
    for (uint32_t c = 0; c < work->cells.count; c++) {
        const tw_cell *cell = &work->cells.items[c];
        tw_role role = work->resources.items[cell->part.resource].role;
        *TW_PUSH(work->arena, &work->versions) =
            (tw_version){TW_NONE, TW_NONE, cell->filled || starts_with_contents(role)};
        current[c] = c;
    }
    TW_EACH (tw_pass_node, node, work->nodes)
        node->predecessors.count = node->successors.count = 0;

    bool more = false;
    for (uint32_t n = 0; n < work->nodes.count; n++) {
        tw_pass_node *node = &work->nodes.items[n];
        TW_EACH (tw_access, access, node->accesses)
            see(work, n, access, current);
        TW_EACH (const tw_access, access, node->accesses)
            if (access->writes)
                overwrite(work, n, access, current);
        TW_EACH (tw_access, access, node->accesses) {
            bool fills = needs_fill(node, access);
            for (uint32_t i = 0; i < access->cells.count; i++) {
                access->left[i] = current[access->cells.items[i]];
                more |= fills && fill(work, access->seen[i]);
                work->cells.items[access->cells.items[i]].drawn_over |=
                    tw_draws_over_start(access, i);
            }
        }
    }
    for (uint32_t c = 0; c < work->cells.count; c++) {
        if (work->resources.items[work->cells.items[c].part.resource].role == TW_ROLE_TEMPORARY)
            continue;
        work->versions.items[current[c]].is_result = true;
        more |= fill(work, current[c]);
    }
    return more;
}

// Node `drawer` draws over the cell's starting value, which for it is `clear`.
static void note_fallback_seers(tw_work *work, uint32_t drawer, uint32_t c) {
    tw_cell *cell = &work->cells.items[c];
    const tw_plan_resource *resource = &work->resources.items[cell->part.resource];
    if (!work->frame->resources.items[resource->declared].has_fallback ||
        starts_with_contents(resource->role))
        return;
    TW_EACH (const uint32_t, reader, work->versions.items[c].readers)
        TW_EACH (tw_access, access, work->nodes.items[*reader].accesses)
            if (*reader != drawer && tw_parts_overlap(access->use.part, cell->part))
                cell->starts_twice = access->sees_fallback = true;
}

void tw_trace_dataflow(tw_work *work) {
    cut_cells(work);
    TW_EACH (tw_pass_node, node, work->nodes)
        TW_EACH (tw_access, access, node->accesses)
            find_cells(work, access);
    uint32_t *current = TW_NEW(work->arena, uint32_t, work->cells.count);
    while (trace(work, current))
        continue;
    for (uint32_t n = 0; n < work->nodes.count; n++)
        TW_EACH (const tw_access, access, work->nodes.items[n].accesses)
            for (uint32_t i = 0; i < access->cells.count; i++)
                if (tw_draws_over_start(access, i))
                    note_fallback_seers(work, n, access->cells.items[i]);
    tw_find_watchers(work);
}
