// A run of passes as bit masks, and the steps that can be made of them.
#include "compiler/schedule/window.h"

#include "compiler/model/area.h"
#include "compiler/model/size.h"
#include "support/sort.h"

#include <stdlib.h>

static int ascending(const void *a, const void *b) {
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

static tw_mask bit_of(const tw_window *window, uint32_t node) {
    const uint32_t *found = bsearch(&node, window->nodes, window->count, sizeof node, ascending);
    return found ? tw_bit(found - window->nodes) : 0;
}

tw_mask tw_window_mask(const tw_window *window, const tw_indices *nodes) {
    tw_mask mask = 0;
    TW_EACH (const uint32_t, node, *nodes)
        mask |= bit_of(window, *node);
    return mask;
}

static tw_slot *slot_for(tw_arena *arena, tw_window *window, const tw_work *work,
                         const tw_sizing *sizing, tw_part part) {
    TW_EACH (tw_slot, slot, window->slots)
        if (tw_same_part(slot->part, part))
            return slot;
    tw_slot *slot = TW_PUSH(arena, &window->slots);
    slot->part = part;
    slot->touches = TW_NEW(arena, tw_touch, window->count);
    slot->bytes = tw_part_bytes(work, sizing, part);
    slot->plain = work->first_cell[part.resource + 1] - work->first_cell[part.resource] == 1;
    return slot;
}

static void add_touch(const tw_window *window, const tw_work *work, tw_slot *slot, uint32_t pass,
                      const tw_access *access, const uint32_t *step_of, uint32_t end) {
    tw_touch *touch = &slot->touches[pass];
    touch->pass = tw_bit(pass);
    touch->loads |= tw_needs_load(access);
    touch->has_contents |= access->has_contents;
    touch->replaces_area |= access->replaces_area;
    slot->users |= touch->pass;
    slot->attachers |= tw_is_attachment(access->use.kind) ? touch->pass : 0;
    slot->writers |= access->writes ? touch->pass : 0;
    slot->bits |= tw_tile_bits(work, access);
    for (uint32_t i = 0; i < access->cells.count; i++) {
        const tw_version *version = &work->versions.items[access->left[i]];
        touch->read_outside |= version->is_result;
        touch->readers |= tw_window_mask(window, &version->readers) & ~touch->pass;
        TW_EACH (const uint32_t, reader, version->readers)
            touch->read_outside |= step_of[*reader] >= end;
    }
}

static void find_order(tw_window *window, const tw_work *work) {
    for (uint32_t i = 0; i < window->count; i++) {
        tw_mask before = tw_window_mask(window, &work->nodes.items[window->nodes[i]].predecessors);
        TW_EACH_BIT (j, before)
            before |= window->beyond[TW_FRONT][j];
        window->beyond[TW_FRONT][i] = before;
        TW_EACH_BIT (j, before)
            window->beyond[TW_BACK][j] |= tw_bit(i);
    }
}

bool tw_may_merge(const tw_window *window, tw_mask group) {
    if (!(group & (group - 1)))
        return true;
    TW_EACH_BIT (i, group)
        if (group & ~window->compatible[i])
            return false;
    uint32_t colors = 0, bits = 0;
    TW_EACH (const tw_slot, slot, window->slots) {
        if (slot->attachers & group) {
            colors += slot->bits != 0;
            bits += slot->bits;
        }
    }
    uint32_t limit = window->bit_limits[tw_first(group)];
    return colors <= window->platform->max_attachments && (!limit || bits <= limit);
}

static void measure_tiles(tw_arena *arena, tw_window *window) {
    if (window->platform->gmem.bytes)
        window->prices = TW_NEW(arena, tw_cached_price, 1u << TW_PRICE_CACHE_BITS);
    for (uint32_t i = 0; i < window->count; i++) {
        const tw_pass_node *node = &window->work->nodes.items[window->nodes[i]];
        if (node->pass->kind != TW_PASS_RASTER)
            continue;
        window->bit_limits[i] = tw_tile_bit_limit(window->platform, node->shape.samples);
        if (tw_prices_bins(window->platform))
            window->bins_alone[i] =
                tw_bin_count(tw_bins_of(window->work, window->sizing, &window->nodes[i], 1));
    }
}

static void measure_areas(tw_window *window) {
    for (uint32_t i = 0; i < window->count; i++) {
        const tw_pass_node *node = &window->work->nodes.items[window->nodes[i]];
        if (!node->pass->has_area)
            continue;
        window->confined |= tw_bit(i);
        window->wholes[i] = tw_whole_rectangle(node, window->sizing);
        window->areas[i] = tw_drawn_rectangle(node, window->sizing);
        TW_EACH (const tw_access, access, node->accesses)
            window->resolving |= access->use.kind == TW_USE_RESOLVE ? tw_bit(i) : 0;
    }
}

static void find_compatible(tw_arena *arena, tw_window *window, const tw_work *work) {
    for (uint32_t i = 0; i < window->count; i++) {
        tw_group alone = {0};
        tw_group_add(arena, work, &alone, &work->nodes.items[window->nodes[i]]);
        window->compatible[i] |= tw_bit(i);
        for (uint32_t j = i + 1; j < window->count; j++) {
            if (!tw_group_refusal(work, &alone, &work->nodes.items[window->nodes[j]]).kind) {
                window->compatible[i] |= tw_bit(j);
                window->compatible[j] |= tw_bit(i);
            }
        }
    }
    for (uint32_t i = 0; i < window->count; i++) {
        TW_EACH_BIT (j, window->compatible[i] & window->beyond[TW_BACK][i]) {
            tw_mask between = window->beyond[TW_BACK][i] & window->beyond[TW_FRONT][j];
            if (!tw_may_merge(window, between | tw_bit(i) | tw_bit(j))) {
                window->compatible[i] &= ~tw_bit(j);
                window->compatible[j] &= ~tw_bit(i);
            }
        }
    }
}

static void find_partners_and_rivals(tw_window *window) {
    TW_EACH (const tw_slot, slot, window->slots) {
        TW_EACH_BIT (i, slot->users) {
            tw_mask sharing = slot->attachers >> i & 1 ? slot->users : slot->attachers;
            window->partners[i] |= sharing & window->compatible[i] & ~tw_bit(i);
        }
        if (window->platform->store_op_none)
            continue;
        TW_EACH_BIT (i, slot->attachers & ~slot->writers) {
            window->rivals[i] |= slot->touches[i].readers;
            TW_EACH_BIT (j, slot->touches[i].readers)
                window->rivals[j] |= tw_bit(i);
        }
    }
}

tw_window *tw_open_window(tw_arena *arena, const tw_work *work, const tw_sizing *sizing,
                          const tw_partition *partition, uint32_t first, uint32_t end,
                          const uint32_t *step_of) {
    tw_window *window = TW_NEW(arena, tw_window, 1);
    *window = (tw_window){work, sizing, work->platform};
    for (uint32_t step = first; step < end; step++)
        TW_EACH (const uint32_t, node, partition->items[step])
            window->nodes[window->count++] = *node;
    tw_stable_sort(window->nodes, window->count, sizeof *window->nodes, ascending);
    window->all = UINT64_MAX >> (TW_WINDOW_PASSES - window->count);

    for (uint32_t i = 0; i < window->count; i++)
        TW_EACH (const tw_access, access, work->nodes.items[window->nodes[i]].accesses)
            if (access->on_tile)
                add_touch(window, work, slot_for(arena, window, work, sizing, access->use.part), i,
                          access, step_of, end);
    for (uint32_t i = 0; i < window->count; i++)
        TW_EACH (const tw_access, access, work->nodes.items[window->nodes[i]].accesses)
            TW_EACH (tw_slot, slot, window->slots)
                slot->plain &= access->on_tile || !access->writes ||
                               access->use.part.resource != slot->part.resource;
    find_order(window, work);
    measure_tiles(arena, window);
    measure_areas(window);
    find_compatible(arena, window, work);
    find_partners_and_rivals(window);
    return window;
}

typedef struct growth {
    tw_window *window;
    tw_mask passes;
    tw_end end;
    tw_step_visitor *visit;
    void *context;
} growth;

// Each candidate is first taken, with all that it drags along, and then ruled out, so that no group
// is visited twice.
static bool grow(const growth *state, tw_mask group, tw_mask ruled_out) {
    tw_window *window = state->window;
    tw_mask candidates = 0, allowed = state->passes & ~group;
    TW_EACH_BIT (i, group) {
        candidates |= window->partners[i];
        allowed &= window->compatible[i];
    }
    TW_EACH_BIT (i, candidates & allowed & ~ruled_out) {
        tw_mask grown = group | tw_bit(i) | (window->beyond[state->end][i] & state->passes);
        if (!(grown & ruled_out) && tw_may_merge(window, grown) && !grow(state, grown, ruled_out))
            return false;
        ruled_out |= tw_bit(i);
    }
    if (!window->effort)
        return false;
    window->effort--;
    return state->visit(state->context, group);
}

void tw_each_step(tw_window *window, tw_mask passes, tw_end end, tw_mask seeds,
                  tw_step_visitor *visit, void *context) {
    growth state = {window, passes, end, visit, context};
    tw_mask ruled_out = 0;
    TW_EACH_BIT (seed, seeds) {
        if (window->beyond[end][seed] & passes)
            continue;
        if (!grow(&state, tw_bit(seed), ruled_out))
            return;
        ruled_out |= tw_bit(seed);
    }
}
