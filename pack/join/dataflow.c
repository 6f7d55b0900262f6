#include "pack/join/dataflow.h"

#include "pack/join/gates.h"

// Whatever comes from one source is cut alike, which history and its partner need.
static bool *cuts_of(tw_joiner *joiner, bool **by_source, uint32_t resource) {
    const tw_packed_resource *record = &joiner->resources.items[resource].record;
    if (!by_source[record->declared])
        by_source[record->declared] = TW_JOIN_NEW(joiner, bool, record->layers + 1);
    return by_source[record->declared];
}

static void find_touches(tw_joiner *joiner, tw_joined_use *use) {
    const tw_joined_resource *resource = &joiner->resources.items[use->record.part.resource];
    tw_join_spend(joiner, 1 + resource->end_cell - resource->first_cell);
    use->touches.count = 0;
    for (uint32_t cell = resource->first_cell; cell < resource->end_cell; cell++)
        if (tw_parts_overlap(joiner->cells.items[cell].part, use->record.part))
            *TW_JOIN_PUSH(joiner, &use->touches) = (tw_joined_touch){cell};
}

void tw_join_cut_cells(tw_joiner *joiner) {
    bool **cuts = TW_JOIN_NEW(joiner, bool *, joiner->pack->resource_names.count);
    TW_JOIN_EACH (const tw_joined_pass, pass, joiner->passes) {
        TW_JOIN_EACH (const tw_joined_use, use, pass->uses) {
            const tw_part part = use->record.part;
            const tw_packed_resource *record = tw_record_of(joiner, part);
            if (part.mip + part.mip_count > record->mips ||
                part.layer + part.layer_count > record->layers)
                tw_join_fail(joiner, "a part lies within its resource");
            bool *cut = cuts_of(joiner, cuts, part.resource);
            cut[part.layer] = cut[part.layer + part.layer_count] = true;
        }
    }
    joiner->cells.count = 0;
    for (uint32_t r = 0; r < joiner->resources.count; r++) {
        tw_joined_resource *resource = &joiner->resources.items[r];
        const bool *cut = cuts_of(joiner, cuts, r);
        resource->first_cell = joiner->cells.count;
        for (uint32_t first = 0, end = 1; end <= resource->record.layers; end++) {
            if (end < resource->record.layers && !cut[end])
                continue;
            for (uint32_t mip = 0; mip < resource->record.mips; mip++)
                *TW_JOIN_PUSH(joiner, &joiner->cells) =
                    (tw_joined_cell){{r, mip, 1, first, end - first}};
            first = end;
        }
        resource->end_cell = joiner->cells.count;
    }
    TW_JOIN_EACH (tw_joined_pass, pass, joiner->passes)
        TW_JOIN_EACH (tw_joined_use, use, pass->uses)
            find_touches(joiner, use);
}

static void add_once(tw_joiner *joiner, tw_join_indices *list, uint32_t index) {
    if (!list->count || list->items[list->count - 1] != index)
        *TW_JOIN_PUSH(joiner, list) = index;
}

static void order(tw_joiner *joiner, uint32_t earlier, uint32_t later) {
    if (earlier != TW_PACKED_NONE && earlier != later)
        add_once(joiner, &joiner->passes.items[later].predecessors, earlier);
}

static void see(tw_joiner *joiner, uint32_t pass, tw_joined_use *use, const uint32_t *current) {
    use->has_contents = use->keeps = use->sees_fallback = false;
    TW_JOIN_EACH (tw_joined_touch, touch, use->touches) {
        touch->seen = current[touch->cell];
        tw_joined_version *version = &joiner->versions.items[touch->seen];
        use->has_contents |= version->has_contents;
        order(joiner, version->writer, pass);
        if (tw_use_has(use, TW_PACKED_READS))
            add_once(joiner, &version->readers, pass);
    }
}

static void overwrite(tw_joiner *joiner, uint32_t pass, const tw_joined_use *use,
                      uint32_t *current) {
    TW_JOIN_EACH (const tw_joined_touch, touch, use->touches) {
        TW_JOIN_EACH (const uint32_t, reader, joiner->versions.items[touch->seen].readers)
            order(joiner, *reader, pass);
        current[touch->cell] = joiner->versions.count;
        *TW_JOIN_PUSH(joiner, &joiner->versions) = (tw_joined_version){pass, touch->seen, true};
    }
}

// A load op can give an attachment its starting value, but only to all of it.
static bool needs_fill(const tw_joined_pass *pass, const tw_joined_use *use) {
    if (!tw_use_has(use, TW_PACKED_READS) || use->has_contents)
        return tw_use_has(use, TW_PACKED_READS);
    TW_JOIN_EACH (const tw_joined_use, other, pass->uses)
        if (tw_use_attaches(other) && use->on_tile &&
            tw_same_part(other->record.part, use->record.part))
            return false;
    return true;
}

// True if the cell is filled only now.
static bool fill(tw_joiner *joiner, uint32_t version) {
    if (joiner->versions.items[version].has_contents)
        return false;
    return joiner->cells.items[version].filled = true;
}

bool tw_join_draws_over_start(const tw_joined_use *use, const tw_joined_touch *touch) {
    return tw_use_has(use, TW_PACKED_WRITES) && tw_use_has(use, TW_PACKED_READS) &&
           use->record.kind != TW_PACKED_USE_DEPTH_TEST && touch->seen == touch->cell;
}

static bool trace_pass(tw_joiner *joiner, uint32_t index, uint32_t *current) {
    tw_joined_pass *pass = &joiner->passes.items[index];
    pass->predecessors.count = 0;
    tw_join_spend(joiner, (uint64_t)pass->uses.count * pass->uses.count);
    TW_JOIN_EACH (tw_joined_use, use, pass->uses)
        see(joiner, index, use, current);
    TW_JOIN_EACH (const tw_joined_use, use, pass->uses)
        if (tw_use_has(use, TW_PACKED_WRITES))
            overwrite(joiner, index, use, current);
    bool more = false;
    TW_JOIN_EACH (const tw_joined_use, use, pass->uses) {
        const bool fills = needs_fill(pass, use);
        TW_JOIN_EACH (tw_joined_touch, touch, use->touches) {
            touch->left = current[touch->cell];
            more |= fills && fill(joiner, touch->seen);
            joiner->cells.items[touch->cell].drawn_over |= tw_join_draws_over_start(use, touch);
        }
    }
    return more;
}

static bool starts_with_contents(const tw_joiner *joiner, const tw_joined_cell *cell) {
    const tw_packed_resource *record = tw_record_of(joiner, cell->part);
    return tw_is_cache(record) || record->role >= TW_PACKED_ROLE_PREVIOUS;
}

// True if it found more cells to fill, which changes what earlier uses see.
static bool trace(tw_joiner *joiner, uint32_t *current) {
    joiner->versions.count = 0;
    for (uint32_t c = 0; c < joiner->cells.count; c++) {
        const tw_joined_cell *cell = &joiner->cells.items[c];
        const bool starts_full = cell->filled || starts_with_contents(joiner, cell);
        *TW_JOIN_PUSH(joiner, &joiner->versions) =
            (tw_joined_version){TW_PACKED_NONE, TW_PACKED_NONE, starts_full};
        current[c] = c;
    }
    bool more = false;
    for (uint32_t pass = 0; pass < joiner->passes.count; pass++)
        more |= trace_pass(joiner, pass, current);
    for (uint32_t c = 0; c < joiner->cells.count; c++) {
        if (tw_record_of(joiner, joiner->cells.items[c].part)->role == TW_PACKED_ROLE_TEMPORARY)
            continue;
        joiner->versions.items[current[c]].is_result = true;
        more |= fill(joiner, current[c]);
    }
    return more;
}

// Pass `drawer` draws over the cell's starting value, which for it is `clear`.
static void note_fallback_seers(tw_joiner *joiner, uint32_t drawer, uint32_t c) {
    tw_joined_cell *cell = &joiner->cells.items[c];
    if (!tw_traits_of(joiner, cell->part)->has_fallback || starts_with_contents(joiner, cell))
        return;
    tw_join_spend(joiner, joiner->versions.items[c].readers.count);
    TW_JOIN_EACH (const uint32_t, reader, joiner->versions.items[c].readers)
        TW_JOIN_EACH (tw_joined_use, use, joiner->passes.items[*reader].uses)
            if (*reader != drawer && tw_parts_overlap(use->record.part, cell->part))
                cell->starts_twice = use->sees_fallback = true;
}

void tw_join_trace(tw_joiner *joiner) {
    tw_join_cut_cells(joiner);
    uint32_t *current = TW_JOIN_NEW(joiner, uint32_t, joiner->cells.count);
    while (trace(joiner, current))
        tw_join_spend(joiner, joiner->versions.count);
    for (uint32_t p = 0; p < joiner->passes.count; p++)
        TW_JOIN_EACH (const tw_joined_use, use, joiner->passes.items[p].uses)
            TW_JOIN_EACH (const tw_joined_touch, touch, use->touches)
                if (tw_join_draws_over_start(use, touch))
                    note_fallback_seers(joiner, p, touch->cell);
    tw_join_find_watchers(joiner);
}
