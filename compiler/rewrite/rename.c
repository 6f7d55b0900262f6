// A pass that samples what it writes needs two images. Where it replaces the old contents, they and
// the new are separate live ranges, and one of the two can move to an image of its own for nothing.
#include "compiler/model/edit.h"
#include "compiler/rewrite/rewrite.h"

// A set in a union-find forest. A live range is versions that must be in one image, with the
// accesses that read and write them. The first sets are the versions', and the rest the accesses'.
typedef struct live_range {
    uint32_t parent;
    bool pinned;       // it starts or ends outside the frame, so it stays in its image
    uint32_t moved_to; // a resource, or TW_NONE
} live_range;

typedef struct renamer {
    tw_work *work;
    live_range *ranges;
    uint32_t *first_access; // for each node: the set of its first access
    uint32_t *made;         // for each resource as it was: how many were split from it
} renamer;

static live_range *find(const renamer *state, uint32_t set) {
    while (state->ranges[set].parent != set)
        set = state->ranges[set].parent = state->ranges[state->ranges[set].parent].parent;
    return &state->ranges[set];
}

static live_range *range_of(const renamer *state, uint32_t node, const tw_access *access) {
    const tw_access *first = state->work->nodes.items[node].accesses.items;
    return find(state, state->first_access[node] + (uint32_t)(access - first));
}

static void join(live_range *a, live_range *b) {
    b->parent = a->parent;
    a->pinned |= b->pinned;
}

static void join_node(const renamer *state, uint32_t n) {
    const tw_pass_node *node = &state->work->nodes.items[n];
    TW_EACH (const tw_access, access, node->accesses) {
        for (uint32_t i = 0; i < access->cells.count; i++) {
            if (access->reads || access->keeps)
                join(range_of(state, n, access), find(state, access->seen[i]));
            if (access->writes)
                join(range_of(state, n, access), find(state, access->left[i]));
        }
        // A `read` of what the pass has just cleared sees no version, but is of that attachment.
        TW_EACH (const tw_access, writer, node->accesses)
            if (!access->reads && writer->writes &&
                tw_parts_overlap(access->use.part, writer->use.part))
                join(range_of(state, n, access), range_of(state, n, writer));
    }
}

static renamer find_live_ranges(tw_arena *scratch, tw_work *work) {
    renamer state = {work, .first_access = TW_NEW(scratch, uint32_t, work->nodes.count),
                     .made = TW_NEW(scratch, uint32_t, work->resources.count)};
    uint32_t count = work->versions.count;
    for (uint32_t n = 0; n < work->nodes.count; n++) {
        state.first_access[n] = count;
        count += work->nodes.items[n].accesses.count;
    }
    state.ranges = TW_NEW(scratch, live_range, count);
    for (uint32_t i = 0; i < count; i++)
        state.ranges[i] = (live_range){i, false, TW_NONE};
    for (uint32_t v = 0; v < work->versions.count; v++)
        state.ranges[v].pinned = work->versions.items[v].is_result;
    for (uint32_t c = 0; c < work->cells.count; c++) {
        tw_role role = work->resources.items[work->cells.items[c].part.resource].role;
        state.ranges[c].pinned |= role == TW_ROLE_IMPORTED || role == TW_ROLE_PERSISTENT;
    }
    for (uint32_t n = 0; n < work->nodes.count; n++)
        join_node(&state, n);
    return state;
}

static void separate(const renamer *state, uint32_t n, const tw_access *sampled,
                     const tw_access *writer) {
    tw_work *work = state->work;
    live_range *old = range_of(state, n, sampled), *written = range_of(state, n, writer);
    live_range *moving = old->pinned ? written : old;
    if (old == written || old->moved_to != written->moved_to || moving->pinned)
        return;
    uint32_t from = sampled->use.part.resource, number = ++state->made[from];
    moving->moved_to =
        tw_add_resource(work, from, tw_format(work->arena, "version%u", number), TW_ROLE_TEMPORARY);
    work->resources.items[moving->moved_to].size_reason =
        tw_format(work->arena, "that of '%s', whose contents it holds %s '%s' replaces them",
                  sampled->name, moving == old ? "until" : "once", work->nodes.items[n].pass->name);
}

void tw_rename_in_place(tw_work *work) {
    tw_arena scratch = {0};
    renamer state = find_live_ranges(&scratch, work);
    for (uint32_t n = 0; n < work->nodes.count; n++) {
        TW_EACH (const tw_access, access, work->nodes.items[n].accesses) {
            const tw_access *writer = tw_overwriter(&work->nodes.items[n], access);
            if (writer)
                separate(&state, n, access, writer);
        }
    }
    for (uint32_t n = 0; n < work->nodes.count; n++)
        TW_EACH (tw_access, access, work->nodes.items[n].accesses)
            if (range_of(&state, n, access)->moved_to != TW_NONE)
                access->use.part.resource = range_of(&state, n, access)->moved_to;
    tw_arena_free(&scratch);
}
