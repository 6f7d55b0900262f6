// The cost of a step in a window, and a lower bound on that of many.
#include "compiler/model/area.h"
#include "compiler/schedule/window.h"

// Far above any traffic, and low enough for a window's steps to add up.
#define PROHIBITIVE ((uint64_t)1 << 56)

static uint32_t last(tw_mask mask) {
    return tw_highest_bit(mask);
}

static uint32_t count(tw_mask mask) {
    return tw_count_bits(mask);
}

// These two are of a slot that the group attaches.
static bool is_loaded(const tw_slot *slot, tw_mask group) {
    return slot->touches[tw_first(slot->users & group)].loads;
}

static bool is_stored(const tw_window *window, const tw_slot *slot, tw_mask group, tw_mask later) {
    const tw_touch *final = &slot->touches[last(slot->users & group)];
    return slot->writers & group ? final->read_outside || final->readers & ~group
                                 : !window->platform->store_op_none && final->has_contents &&
                                       (final->read_outside || final->readers & later);
}

static uint32_t transfers(const tw_window *window, const tw_slot *slot, tw_mask group,
                          tw_mask later) {
    if (!(slot->attachers & group))
        return count(slot->users & group);
    return (uint32_t)is_loaded(slot, group) + is_stored(window, slot, group, later);
}

// What one pass draws or fetches of a slot.
static uint64_t bytes_in_area(const tw_window *window, const tw_slot *slot, uint64_t pass) {
    return window->confined & tw_bit(pass)
               ? tw_bytes_within(slot->bytes, window->wholes[pass], window->areas[pass])
               : slot->bytes;
}

// Of a group that has a confined pass.
static tw_rectangle render_area(const tw_window *window, tw_mask group, tw_mask later) {
    bool whole = group & (~window->confined | window->resolving);
    TW_EACH (const tw_slot, slot, window->slots)
        whole |= slot->attachers & group && !is_loaded(slot, group) &&
                 is_stored(window, slot, group, later);
    if (whole)
        return window->wholes[tw_first(group & window->confined)];
    tw_rectangle area = {0};
    TW_EACH_BIT (i, group)
        area = tw_enclose(area, window->areas[i]);
    return area;
}

static uint64_t traffic_with_areas(const tw_window *window, tw_mask group, tw_mask later) {
    tw_rectangle whole = window->wholes[tw_first(group & window->confined)];
    tw_rectangle area = render_area(window, group, later);
    uint64_t bytes = 0;
    TW_EACH (const tw_slot, slot, window->slots) {
        if (!(slot->attachers & group)) {
            TW_EACH_BIT (i, slot->users & group)
                bytes += bytes_in_area(window, slot, i);
            continue;
        }
        uint32_t first = tw_first(slot->users & group);
        bool spared = slot->touches[first].loads && slot->touches[first].replaces_area &&
                      tw_same_rectangle(window->areas[first], area);
        bytes += tw_bytes_within(slot->bytes, whole, area) *
                 (transfers(window, slot, group, later) - spared);
    }
    return bytes;
}

// More passes can pack better than fewer, so leaving GMEM is a cost here, and no rule that would
// also bar every larger step.
static uint64_t cost_of_bins(const tw_window *window, tw_mask group) {
    uint32_t nodes[TW_WINDOW_PASSES] = {0}, node_count = 0;
    TW_EACH_BIT (i, group)
        nodes[node_count++] = window->nodes[i];
    tw_bins bins = tw_bins_of(window->work, window->sizing, nodes, node_count);
    if (tw_tiling_of(&window->platform->gmem, bins) != TW_TILING_ON_TILE)
        return PROHIBITIVE;
    uint64_t price = 0;
    TW_EACH_BIT (i, group)
        price += tw_price_of_bins(window->platform, tw_bin_count(bins), window->bins_alone[i]);
    return price;
}

static uint64_t cached_cost_of_bins(const tw_window *window, tw_mask group) {
    tw_cached_price *cached =
        &window->prices[group * 0x9E3779B97F4A7C15u >> (64 - TW_PRICE_CACHE_BITS)];
    if (cached->group != group)
        *cached = (tw_cached_price){group, cost_of_bins(window, group)};
    return cached->price;
}

uint64_t tw_step_cost(const tw_window *window, tw_mask group, tw_mask later) {
    uint64_t bytes = window->prices && count(group) > 1 ? cached_cost_of_bins(window, group) : 0;
    if (group & window->confined)
        return bytes + traffic_with_areas(window, group, later);
    TW_EACH (const tw_slot, slot, window->slots)
        if (slot->users & group)
            bytes += slot->bytes * transfers(window, slot, group, later);
    return bytes;
}

// What one pass costs even if it merges with all that it might.
static uint32_t certain_transfers(const tw_window *window, const tw_slot *slot, uint64_t pass,
                                  tw_mask passes, tw_mask later) {
    const tw_touch *touch = &slot->touches[pass];
    tw_mask reach = window->compatible[pass] & passes;
    if (!(slot->attachers & reach))
        return 1;
    bool first = !(slot->users & reach & (touch->pass - 1));
    bool stores = false;
    if (slot->writers & touch->pass)
        stores = touch->read_outside || touch->readers & ~reach;
    else if (first && slot->attachers & touch->pass && !(slot->writers & reach))
        stores = !window->platform->store_op_none && touch->has_contents &&
                 (touch->read_outside ||
                  touch->readers & (later | (window->beyond[TW_BACK][pass] & passes & ~reach)));
    return (uint32_t)(first && touch->loads && !touch->replaces_area) + stores;
}

static uint32_t divide_up(uint32_t amount, uint32_t limit) {
    return limit ? (amount + limit - 1) / limit : 0;
}

// Passes that share a depth image may have more colour between them than one render pass holds.
static uint32_t crowded_transfers(const tw_window *window, const tw_slot *slot, tw_mask passes) {
    tw_mask sharing = 0;
    TW_EACH_BIT (i, slot->attachers & passes)
        sharing |= window->partners[i] ? tw_bit(i) : 0;
    uint32_t colors = 0, bits = 0, fresh = 0;
    TW_EACH (const tw_slot, other, window->slots) {
        if (other->attachers & sharing) {
            colors += other->bits != 0;
            bits += other->bits;
        }
    }
    uint32_t by_count = divide_up(colors, window->platform->max_attachments);
    uint32_t by_bits = divide_up(bits, window->bit_limits[tw_first(slot->attachers)]);
    uint32_t steps = by_count > by_bits ? by_count : by_bits;
    TW_EACH_BIT (i, slot->users & passes)
        fresh += !slot->touches[i].loads;
    bool starts_fresh = !slot->touches[tw_first(slot->users & passes)].loads;
    if (steps < 2 || fresh != starts_fresh)
        return 0;
    return steps - fresh + (window->platform->store_op_none ? fresh : steps - 1);
}

uint64_t tw_cost_bound(const tw_window *window, tw_mask passes, tw_mask later) {
    uint64_t bytes = 0;
    TW_EACH (const tw_slot, slot, window->slots) {
        uint64_t certain = 0, crowded = 0;
        TW_EACH_BIT (i, slot->users & passes)
            certain +=
                bytes_in_area(window, slot, i) * certain_transfers(window, slot, i, passes, later);
        if (!slot->bits && slot->plain && !(slot->users & window->confined) &&
            count(slot->attachers & passes) > 2)
            crowded = slot->bytes * crowded_transfers(window, slot, passes);
        bytes += certain > crowded ? certain : crowded;
    }
    return bytes;
}
