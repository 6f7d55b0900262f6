// A pass that samples what it writes needs two images: its old and new contents are live ranges
// of which one can move, or else the sampler gets a copy.
#include "pack/join/stages.h"

// A set in a union-find forest. The first sets are the versions', and the rest the uses'.
typedef struct live_range {
    uint32_t parent;
    bool pinned; // it starts or ends outside the frame
    uint32_t moved_to;
} live_range;

typedef struct renamer {
    tw_joiner *joiner;
    live_range *ranges;
    uint32_t *first_use; // for each pass: the set of its first use
} renamer;

static live_range *find(const renamer *state, uint32_t set) {
    while (state->ranges[set].parent != set)
        set = state->ranges[set].parent = state->ranges[state->ranges[set].parent].parent;
    return &state->ranges[set];
}

static live_range *range_of(const renamer *state, uint32_t pass, const tw_joined_use *use) {
    const tw_joined_use *first = state->joiner->passes.items[pass].uses.items;
    return find(state, state->first_use[pass] + (uint32_t)(use - first));
}

static void unite(live_range *a, live_range *b) {
    b->parent = a->parent;
    a->pinned |= b->pinned;
}

static void unite_in_pass(const renamer *state, uint32_t p) {
    const tw_joined_pass *pass = &state->joiner->passes.items[p];
    TW_JOIN_EACH (const tw_joined_use, use, pass->uses) {
        const bool reads = tw_use_has(use, TW_PACKED_READS);
        TW_JOIN_EACH (const tw_joined_touch, touch, use->touches) {
            if (reads || use->keeps)
                unite(range_of(state, p, use), find(state, touch->seen));
            if (tw_use_has(use, TW_PACKED_WRITES))
                unite(range_of(state, p, use), find(state, touch->left));
        }
        // A `read` of what the pass has just cleared sees no version, but is of that attachment.
        TW_JOIN_EACH (const tw_joined_use, writer, pass->uses)
            if (!reads && tw_use_has(writer, TW_PACKED_WRITES) &&
                tw_parts_overlap(use->record.part, writer->record.part))
                unite(range_of(state, p, use), range_of(state, p, writer));
    }
}

static renamer find_live_ranges(tw_joiner *joiner) {
    renamer state = {joiner, .first_use = TW_JOIN_NEW(joiner, uint32_t, joiner->passes.count)};
    uint32_t count = joiner->versions.count;
    for (uint32_t p = 0; p < joiner->passes.count; p++) {
        state.first_use[p] = count;
        count += joiner->passes.items[p].uses.count;
    }
    state.ranges = TW_JOIN_NEW(joiner, live_range, count);
    for (uint32_t i = 0; i < count; i++) {
        const bool pinned = (i < joiner->versions.count && joiner->versions.items[i].is_result) ||
                            (i < joiner->cells.count &&
                             tw_is_cache(tw_record_of(joiner, joiner->cells.items[i].part)));
        state.ranges[i] = (live_range){i, pinned, TW_PACKED_NONE};
    }
    for (uint32_t p = 0; p < joiner->passes.count; p++)
        unite_in_pass(&state, p);
    return state;
}

void tw_join_rename(tw_joiner *joiner) {
    const renamer state = find_live_ranges(joiner);
    for (uint32_t p = 0; p < joiner->passes.count; p++) {
        TW_JOIN_EACH (const tw_joined_use, use, joiner->passes.items[p].uses) {
            const tw_joined_use *writer = tw_join_overwriter(&joiner->passes.items[p], use);
            if (!writer)
                continue;
            live_range *old = range_of(&state, p, use), *written = range_of(&state, p, writer);
            live_range *moving = old->pinned ? written : old;
            const tw_part part = use->record.part;
            if (old != written && old->moved_to == written->moved_to && !moving->pinned)
                moving->moved_to = tw_join_add_temporary(joiner, part.resource,
                                                         tw_traits_of(joiner, part)->version_name);
        }
    }
    for (uint32_t p = 0; p < joiner->passes.count; p++)
        TW_JOIN_EACH (tw_joined_use, use, joiner->passes.items[p].uses)
            if (range_of(&state, p, use)->moved_to != TW_PACKED_NONE)
                use->record.part.resource = range_of(&state, p, use)->moved_to;
}

// Without STORE_OP_NONE, storing an attachment is a write.
static bool needs_snapshot(const tw_joiner *joiner, const tw_joined_pass *pass,
                           const tw_joined_use *use) {
    if (use->on_tile || tw_use_has(use, TW_PACKED_WRITES))
        return false;
    TW_JOIN_EACH (const tw_joined_use, other, pass->uses)
        if (!joiner->rules->has_store_none && tw_use_attaches(other) &&
            tw_parts_overlap(other->record.part, use->record.part))
            return true;
    return tw_join_overwriter(pass, use);
}

static tw_joined_pass copy_for(tw_joiner *joiner, const tw_joined_pass *reader,
                               const tw_joined_use *sampled) {
    if (sampled->traits.copy_name == TW_PACKED_NONE)
        tw_join_fail(joiner, "a use that needs a copy has a name for it");
    tw_joined_pass copy = {{sampled->traits.copy_name, TW_PACKED_ACTION_COPY,
                            reader->record.skippable, .state = reader->record.state,
                            .cover = reader->record.cover},
                           TW_PACKED_NONE,
                           TW_PACKED_NONE,
                           TW_PACKED_STEP_COPY,
                           1,
                           1,
                           .gates = reader->gates};
    const tw_part part = sampled->record.part;
    tw_joined_use use = {{TW_PACKED_USE_COPY_FROM, sampled->record.id, sampled->record.name, part,
                          .binding = TW_PACKED_NONE},
                         {TW_PACKED_READS,
                          {VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT},
                          VK_IMAGE_USAGE_TRANSFER_SRC_BIT},
                         sampled->source};
    *TW_JOIN_PUSH(joiner, &copy.uses) = use;
    use.record.kind = TW_PACKED_USE_COPY_TO;
    use.record.part.resource =
        tw_join_add_temporary(joiner, part.resource, tw_traits_of(joiner, part)->copy_name);
    use.traits.flags = TW_PACKED_WRITES | TW_PACKED_REPLACES;
    use.traits.scope.access = VK_ACCESS_TRANSFER_WRITE_BIT;
    use.traits.usage = VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    *TW_JOIN_PUSH(joiner, &copy.uses) = use;
    tw_record_of(joiner, part)->by_uv = false;
    return copy;
}

// A copy serves later passes too, until its source is written.
static const tw_joined_use *find_snapshot(const tw_joiner *joiner, tw_join_indices fresh,
                                          const tw_joined_pass *reader, tw_part part) {
    TW_JOIN_EACH (const uint32_t, index, fresh) {
        const tw_joined_pass *copy = &joiner->passes.items[*index];
        if (tw_same_part(copy->uses.items[0].record.part, part) && tw_join_implies(reader, copy))
            return &copy->uses.items[1];
    }
    return NULL;
}

void tw_join_add_snapshots(tw_joiner *joiner) {
    const tw_joined_pass *written = joiner->passes.items;
    const uint32_t count = joiner->passes.count;
    joiner->passes.items = NULL;
    joiner->passes.count = 0;
    tw_join_indices fresh = {0};
    for (uint32_t p = 0; p < count; p++) {
        const tw_joined_pass *pass = &written[p];
        tw_join_spend(joiner, (uint64_t)pass->uses.count * fresh.count);
        TW_JOIN_EACH (tw_joined_use, use, pass->uses) {
            if (!needs_snapshot(joiner, pass, use))
                continue;
            const tw_joined_use *target = find_snapshot(joiner, fresh, pass, use->record.part);
            if (!target) {
                const tw_joined_pass copy = copy_for(joiner, pass, use);
                *TW_JOIN_PUSH(joiner, &fresh) = joiner->passes.count;
                *TW_JOIN_PUSH(joiner, &joiner->passes) = copy;
                target = &copy.uses.items[1];
            }
            use->record.part.resource = target->record.part.resource;
        }
        TW_JOIN_EACH (const tw_joined_use, use, pass->uses)
            for (uint32_t i = fresh.count; tw_use_has(use, TW_PACKED_WRITES) && i--;)
                if (tw_parts_overlap(joiner->passes.items[fresh.items[i]].uses.items->record.part,
                                     use->record.part))
                    fresh.items[i] = fresh.items[--fresh.count];
        *TW_JOIN_PUSH(joiner, &joiner->passes) = *pass;
    }
}
