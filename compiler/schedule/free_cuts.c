#include "compiler/schedule/free_cuts.h"

#include "graph/adreno.h"

static const tw_pass_node *node_at(const tw_work *work, tw_indices step, uint32_t place) {
    return &work->nodes.items[step.items[place]];
}

static const tw_access *access_on_tile(const tw_pass_node *node, tw_part part) {
    TW_EACH (const tw_access, access, node->accesses)
        if (access->on_tile && tw_parts_overlap(access->use.part, part))
            return access;
    return NULL;
}

// For each pass: whether the step would move more if it ended just before that pass.
static bool *find_bound_passes(tw_arena *arena, const tw_work *work, tw_indices step) {
    bool *bound = TW_NEW(arena, bool, step.count);
    for (uint32_t p = 0; p < step.count; p++) {
        TW_EACH (const tw_access, access, node_at(work, step, p)->accesses) {
            uint32_t earlier = p;
            while (access->on_tile && access->reads && earlier--) {
                if (!access_on_tile(node_at(work, step, earlier), access->use.part))
                    continue;
                while (earlier < p)
                    bound[++earlier] = true;
                break;
            }
        }
    }
    return bound;
}

static const tw_access *depth_access(const tw_work *work, const tw_pass_node *node, bool resolve) {
    TW_EACH (const tw_access, access, node->accesses) {
        const tw_format_info *format = work->resources.items[access->use.part.resource].format;
        if (format && format->depth_bits &&
            (resolve ? access->use.kind == TW_USE_RESOLVE : tw_is_attachment(access->use.kind)))
            return access;
    }
    return NULL;
}

// Takes the nearest free cut at or before a pass, and after pass `floor`.
static void cut_before(const bool *bound, bool *cuts, uint32_t place, uint32_t floor) {
    while (place > floor && bound[place])
        place--;
    cuts[place] |= place > floor;
}

// Takes the nearest free cut after a pass, and no later than just before pass `ceiling`.
static void cut_after(const bool *bound, bool *cuts, uint32_t place, uint32_t ceiling) {
    while (++place <= ceiling) {
        if (!bound[place]) {
            cuts[place] = true;
            return;
        }
    }
}

static bool is_used_after(const tw_work *work, tw_indices step, const tw_access *access) {
    for (uint32_t i = 0; i < access->cells.count; i++) {
        const tw_version *version = &work->versions.items[access->left[i]];
        if (version->is_result)
            return true;
        TW_EACH (const uint32_t, reader, version->readers)
            if (*reader > step.items[step.count - 1])
                return true;
    }
    return false;
}

// A subpass can be given depth that it doesn't test, unless it has a callback.
static bool *choose_cuts(tw_arena *arena, const tw_work *work, tw_indices step) {
    const bool *bound = find_bound_passes(arena, work, step);
    bool *cuts = TW_NEW(arena, bool, step.count);
    bool tracks = tw_may_be_adreno(work->platform, true);
    uint32_t last_depth = TW_NONE;
    tw_indices callbacks = {0}; // without depth, since then
    for (uint32_t p = 0; p < step.count; p++) {
        const tw_pass_node *node = node_at(work, step, p);
        const tw_access *depth = depth_access(work, node, false);
        if (!depth && node->pass->action == TW_ACTION_CALLBACK)
            *TW_PUSH(arena, &callbacks) = p;
        if (!depth)
            continue;
        if (callbacks.count)
            cut_before(bound, cuts, p, callbacks.items[callbacks.count - 1]);
        if (depth->restarts && last_depth != TW_NONE)
            cut_before(bound, cuts, p, last_depth);
        if (tracks && depth_access(work, node, true)) {
            cut_before(bound, cuts, p, 0);
            cut_after(bound, cuts, p, step.count - 1);
        }
        last_depth = p;
        callbacks.count = 0;
    }
    if (tracks && last_depth != TW_NONE && callbacks.count &&
        is_used_after(work, step, depth_access(work, node_at(work, step, last_depth), false)))
        cut_after(bound, cuts, last_depth, callbacks.items[0]);
    return cuts;
}

tw_partition tw_cut_for_early_depth(tw_arena *arena, const tw_work *work, tw_partition partition) {
    if (!work->platform->lrz)
        return partition;
    tw_partition result = {0};
    TW_EACH (const tw_indices, step, partition) {
        const bool *cuts = choose_cuts(arena, work, *step);
        tw_indices *open = NULL;
        for (uint32_t p = 0; p < step->count; p++) {
            if (!open || cuts[p])
                open = TW_PUSH(arena, &result);
            *TW_PUSH(arena, open) = step->items[p];
        }
    }
    return result;
}
