// Best fit, with neighbouring gaps joined.
#include "scene/base/gaps.h"

#include <string.h>

// Each gap but the last has a taken run after it.
tw_result tw_gaps_reserve(const tw_rt_host *host, tw_gaps *gaps) {
    return TW_RESERVE(host, &gaps->list, (uint64_t)gaps->taken + 2);
}

// A gap at the array's end holds any run, since the array can grow.
static tw_gap *best_for(const tw_gaps *gaps, uint32_t end, uint32_t count) {
    tw_gap *best = NULL;
    for (uint32_t i = 0; i < gaps->list.count && !(best && best->count == count); i++) {
        tw_gap *gap = &gaps->list.items[i];
        if (gap->first + gap->count == end
                ? !best
                : gap->count >= count && (!best || gap->count < best->count))
            best = gap;
    }
    return best;
}

uint32_t tw_gaps_shortfall(const tw_gaps *gaps, uint32_t end, uint32_t count) {
    const tw_gap *gap = best_for(gaps, end, count);
    return gap ? count - tw_rt_min(count, gap->count) : count;
}

static void erase(tw_gaps *gaps, tw_gap *gap) {
    memmove(gap, gap + 1, (size_t)(gaps->list.items + --gaps->list.count - gap) * sizeof *gap);
}

uint32_t tw_gaps_take(tw_gaps *gaps, uint32_t *end, uint32_t count) {
    tw_gap *gap = best_for(gaps, *end, count);
    uint32_t first = gap ? gap->first : *end;
    if (gap && gap->count > count)
        *gap = (tw_gap){first + count, gap->count - count};
    else if (gap)
        erase(gaps, gap);
    *end = tw_rt_max(*end, first + count);
    gaps->taken++;
    return first;
}

// The number of gaps that start at or before an item.
static uint32_t gaps_up_to(const tw_gaps *gaps, uint32_t item) {
    uint32_t low = 0, high = gaps->list.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (gaps->list.items[middle].first <= item)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void tw_gaps_give_back(tw_gaps *gaps, uint32_t first, uint32_t count) {
    uint32_t place = gaps_up_to(gaps, first);
    tw_gap *gap = gaps->list.items + place;
    if (place && gap[-1].first + gap[-1].count == first) {
        (--gap)->count += count;
    } else {
        memmove(gap + 1, gap, (gaps->list.count++ - place) * sizeof *gap);
        *gap = (tw_gap){first, count};
    }
    if (gap + 1 < gaps->list.items + gaps->list.count && gap->first + gap->count == gap[1].first) {
        gap->count += gap[1].count;
        erase(gaps, gap + 1);
    }
    gaps->taken--;
}

bool tw_gaps_is_taken(const tw_gaps *gaps, uint32_t end, uint32_t item) {
    uint32_t place = gaps_up_to(gaps, item);
    const tw_gap *before = place ? &gaps->list.items[place - 1] : NULL;
    return item < end && !(before && item - before->first < before->count);
}
