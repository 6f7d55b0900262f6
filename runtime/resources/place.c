// The best placement is NP-hard to find, so this tries greedy ones and keeps the smallest. Each
// takes the blocks in some order, and puts each as low as it fits. After a trial, a block that
// reached above the peak of live bytes, which no placement can beat, goes first in the next.
#include "runtime/resources/place.h"

#include "runtime/base/host.h"

#define RETRIES_PER_ORDER 24
#define MAX_COMPARISONS 20000000u // over all trials but the first; keeps a resize quick

typedef enum order { LARGEST_FIRST, LONGEST_FIRST, BULKIEST_FIRST, ORDER_COUNT } order;

typedef struct placer {
    tw_rt_block *blocks;
    tw_rt_place_scratch *scratch;
    uint32_t count;
} placer;

static bool alive_together(const tw_rt_block *a, const tw_rt_block *b) {
    return a->first_step <= b->last_step && b->first_step <= a->last_step;
}

static uint64_t peak_bytes(const placer *p) {
    uint64_t peak = 0;
    for (uint32_t i = 0; i < p->count; i++) {
        const uint32_t step = p->blocks[i].first_step;
        uint64_t live = 0;
        for (uint32_t j = 0; j < p->count; j++) {
            if (p->blocks[j].first_step <= step && step <= p->blocks[j].last_step)
                live += tw_rt_round_up(p->blocks[j].size, p->blocks[j].alignment);
        }
        peak = live > peak ? live : peak;
    }
    return peak;
}

static bool goes_before(const tw_rt_block *a, const tw_rt_block *b, order by) {
    const uint64_t a_steps = a->last_step - a->first_step + 1;
    const uint64_t b_steps = b->last_step - b->first_step + 1;
    if (by == BULKIEST_FIRST)
        return a->size * a_steps > b->size * b_steps;
    if (by == LONGEST_FIRST ? a_steps != b_steps : a->size == b->size)
        return a_steps > b_steps;
    return a->size > b->size;
}

static void sort(const placer *p, order by) {
    for (uint32_t i = 0; i < p->count; i++) {
        uint32_t at = i;
        for (; at > 0 && goes_before(&p->blocks[i], &p->blocks[p->scratch[at - 1].in_order], by);
             at--)
            p->scratch[at].in_order = p->scratch[at - 1].in_order;
        p->scratch[at].in_order = i;
    }
}

static uint64_t trial_end(const placer *p, uint32_t block) {
    return p->scratch[block].trial_offset + p->blocks[block].size;
}

// Puts a block into the lowest gap among the `placed` that are there already.
static void place_lowest(const placer *p, uint32_t block, uint32_t placed) {
    tw_rt_place_scratch *scratch = p->scratch;
    const tw_rt_block *added = &p->blocks[block];
    uint64_t offset = 0;
    for (uint32_t i = 0; i < placed; i++) {
        const uint32_t other = scratch[i].by_offset;
        if (offset + added->size <= scratch[other].trial_offset)
            break;
        if (alive_together(added, &p->blocks[other]) && trial_end(p, other) > offset)
            offset = tw_rt_round_up(trial_end(p, other), added->alignment);
    }
    scratch[block].trial_offset = offset;

    uint32_t at = placed;
    for (; at > 0 && scratch[scratch[at - 1].by_offset].trial_offset > offset; at--)
        scratch[at].by_offset = scratch[at - 1].by_offset;
    scratch[at].by_offset = block;
}

// Gives the heap's size, and the place in the order of the first block that reached it.
static uint64_t try_order(const placer *p, uint32_t *highest) {
    uint64_t size = 0;
    for (uint32_t i = 0; i < p->count; i++) {
        const uint32_t block = p->scratch[i].in_order;
        place_lowest(p, block, i);
        if (trial_end(p, block) > size) {
            size = trial_end(p, block);
            *highest = i;
        }
    }
    return size;
}

static void move_to_front(const placer *p, uint32_t position) {
    const uint32_t block = p->scratch[position].in_order;
    for (; position > 0; position--)
        p->scratch[position].in_order = p->scratch[position - 1].in_order;
    p->scratch[0].in_order = block;
}

uint64_t tw_rt_place(tw_rt_block *blocks, tw_rt_place_scratch *scratch, uint32_t count) {
    if (count == 0)
        return 0;
    const placer p = {blocks, scratch, count};
    const uint64_t peak = peak_bytes(&p);
    const uint64_t affordable = 1 + MAX_COMPARISONS / ((uint64_t)count * count * ORDER_COUNT);
    uint64_t best = UINT64_MAX;
    for (order by = LARGEST_FIRST; by < ORDER_COUNT && best > peak; by++) {
        sort(&p, by);
        for (uint32_t trial = 0; trial <= RETRIES_PER_ORDER && trial < affordable && best > peak;
             trial++) {
            uint32_t highest = 0;
            const uint64_t size = try_order(&p, &highest);
            for (uint32_t i = 0; size < best && i < count; i++)
                blocks[i].offset = scratch[i].trial_offset;
            best = size < best ? size : best;
            move_to_front(&p, highest);
        }
    }
    return best;
}
