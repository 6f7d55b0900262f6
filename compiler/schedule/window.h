// A run of consecutive steps, restated in bit masks so that it can be searched quickly. Bit i is
// the window's ith pass in the order written.
//
// Only loads, stores, fetched `read`s and bins depend on the schedule, so costs here leave out the
// rest.
#ifndef TW_COMPILER_SCHEDULE_WINDOW_H
#define TW_COMPILER_SCHEDULE_WINDOW_H

#include "compiler/schedule/schedule.h"

#define TW_WINDOW_PASSES 64
typedef uint64_t tw_mask;

// A search takes steps off the front or off the back of what is left.
typedef enum tw_end { TW_FRONT, TW_BACK } tw_end;

// One pass's use of a slot.
typedef struct tw_touch {
    tw_mask pass;
    tw_mask readers;   // of what it leaves
    bool read_outside; // what it leaves is a result, or is read after the window
    bool loads, has_contents;
    bool replaces_area;
} tw_touch;

// A part that some pass has on tile.
typedef struct tw_slot {
    tw_part part;
    uint64_t bytes;
    uint32_t bits; // 0 for depth
    tw_mask users, attachers, writers;
    bool plain;        // a whole image that is written only on tile
    tw_touch *touches; // by pass
} tw_slot;

// The search meets the same step again and again, and laying out its bins is slow.
#define TW_PRICE_CACHE_BITS 12
typedef struct tw_cached_price {
    tw_mask group;
    uint64_t price;
} tw_cached_price;

typedef struct tw_window {
    const tw_work *work;
    const tw_sizing *sizing;
    const tw_platform *platform;
    uint32_t count;
    uint32_t nodes[TW_WINDOW_PASSES];
    tw_mask all;
    tw_mask beyond[2][TW_WINDOW_PASSES];   // by tw_end: all that must run before it; after it
    tw_mask compatible[TW_WINDOW_PASSES];  // may share a render pass with it, with all between them
    tw_mask partners[TW_WINDOW_PASSES];    // those of them that would share an attachment
    tw_mask rivals[TW_WINDOW_PASSES];      // whether it stores depends on which of the two is first
    uint32_t bit_limits[TW_WINDOW_PASSES]; // of its render pass; 0 is none
    uint64_t bins_alone[TW_WINDOW_PASSES]; // where bins have a price
    tw_mask confined;                      // those with an area
    tw_mask resolving;                     // their render area is whole in any case
    tw_rectangle wholes[TW_WINDOW_PASSES], areas[TW_WINDOW_PASSES]; // of the confined
    tw_cached_price *prices; // by a hash of the group; NULL without GMEM
    TW_LIST(tw_slot) slots;
    uint64_t effort; // groups that may still be tried
} tw_window;

static inline uint32_t tw_first(tw_mask mask) {
    return tw_lowest_bit(mask);
}

static inline tw_mask tw_bit(uint64_t index) {
    return (tw_mask)1 << index;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `index` is declared here
#define TW_EACH_BIT(index, mask)                                   \
    for (tw_mask rest_##index = (mask), index;                     \
         rest_##index && ((index) = tw_first(rest_##index), true); \
         rest_##index &= rest_##index - 1)
// NOLINTEND(bugprone-macro-parentheses)

// Steps `first` to `end` - 1, which have at most TW_WINDOW_PASSES passes. `step_of` is by node.
tw_window *tw_open_window(tw_arena *arena, const tw_work *work, const tw_sizing *sizing,
                          const tw_partition *partition, uint32_t first, uint32_t end,
                          const uint32_t *step_of);

tw_mask tw_window_mask(const tw_window *window, const tw_indices *nodes);
bool tw_may_merge(const tw_window *window, tw_mask group);

// The traffic of one step, given the passes that run after it, and the price of its bins. Merged
// passes that would leave GMEM cost more than any schedule.
uint64_t tw_step_cost(const tw_window *window, tw_mask group, tw_mask later);

// No schedule of `passes`, followed by `later`, costs less.
uint64_t tw_cost_bound(const tw_window *window, tw_mask passes, tw_mask later);

// Visits each step that could be taken off that end of `passes`, has one of `seeds`, and is held
// together by shared attachments; larger steps first. It stops when `visit` is false, or when the
// window's effort is spent.
typedef bool tw_step_visitor(void *context, tw_mask group);
void tw_each_step(tw_window *window, tw_mask passes, tw_end end, tw_mask seeds,
                  tw_step_visitor *visit, void *context);

#endif
