// Models the heap that temporaries share. The runtime places them again, from the same lifetimes,
// with the device's real sizes and alignments.
//
// Each block goes at the lowest offset that is free for its whole life. The order matters, so the
// largest go first, and then blocks that ended above the peak of live bytes move ahead and the
// placement is tried again.
#include "compiler/plan/draft.h"
#include "support/sort.h"

#include <stdlib.h>

#define ATTEMPTS 24

typedef struct block {
    uint32_t resource, first, last;
    uint64_t bytes, offset;
    double priority;
} block;

static int by_priority(const void *a, const void *b) {
    const block *left = a, *right = b;
    if (left->priority != right->priority)
        return left->priority > right->priority ? -1 : 1;
    if (left->first != right->first)
        return left->first < right->first ? -1 : 1;
    return left->resource < right->resource ? -1 : 1;
}

static int by_offset(const void *a, const void *b) {
    const block *left = *(const block *const *)a, *right = *(const block *const *)b;
    return (left->offset > right->offset) - (left->offset < right->offset);
}

static uint64_t place(block *blocks, uint32_t count, const block **neighbours) {
    uint64_t heap = 0;
    for (block *next = blocks; next < blocks + count; next++) {
        size_t found = 0;
        for (const block *placed = blocks; placed < next; placed++)
            if (placed->first <= next->last && next->first <= placed->last)
                neighbours[found++] = placed;
        tw_stable_sort(neighbours, found, sizeof *neighbours, by_offset);
        next->offset = 0;
        for (size_t i = 0; i < found && neighbours[i]->offset < next->offset + next->bytes; i++)
            if (neighbours[i]->offset + neighbours[i]->bytes > next->offset)
                next->offset = neighbours[i]->offset + neighbours[i]->bytes;
        heap = next->offset + next->bytes > heap ? next->offset + next->bytes : heap;
    }
    return heap;
}

static uint64_t peak_of(tw_arena *arena, const block *blocks, uint32_t count, uint32_t steps) {
    uint64_t *changes = TW_NEW(arena, uint64_t, steps + 1), live = 0, peak = 0;
    for (uint32_t i = 0; i < count; i++) {
        changes[blocks[i].first] += blocks[i].bytes;
        changes[blocks[i].last + 1] -= blocks[i].bytes;
    }
    for (uint32_t step = 0; step < steps; step++) {
        live += changes[step];
        peak = live > peak ? live : peak;
    }
    return peak;
}

static uint64_t alias(tw_draft *draft, block *blocks, uint32_t count) {
    const block **neighbours = TW_NEW(draft->arena, const block *, count);
    uint64_t peak = peak_of(draft->arena, blocks, count, draft->plan.steps.count);
    uint64_t best = UINT64_MAX;
    for (int attempt = 0; attempt < ATTEMPTS && best > peak; attempt++) {
        tw_stable_sort(blocks, count, sizeof *blocks, by_priority);
        uint64_t heap = place(blocks, count, neighbours);
        for (block *each = blocks; each < blocks + count; each++) {
            if (heap < best)
                draft->plan.resources.items[each->resource].offset = each->offset;
            if (each->offset + each->bytes > peak)
                each->priority += each->priority / 2 + (double)peak / 32;
        }
        best = heap < best ? heap : best;
    }
    return best;
}

void tw_place_memory(tw_draft *draft) {
    tw_plan *plan = &draft->plan;
    block *blocks = TW_NEW(draft->arena, block, plan->resources.count);
    uint32_t count = 0;
    uint64_t unaliased = 0, lasting = 0;
    for (uint32_t r = 0; r < plan->resources.count; r++) {
        tw_plan_resource *resource = &plan->resources.items[r];
        if (resource->role >= TW_ROLE_EXPORTED)
            lasting += resource->bytes;
        if (resource->role != TW_ROLE_TEMPORARY || resource->transient)
            continue;
        blocks[count++] = (block){r, resource->first_step,   resource->last_step, resource->bytes,
                                  0, (double)resource->bytes};
        resource->offset = unaliased;
        unaliased += resource->bytes;
    }
    plan->memory_bytes = lasting + (draft->naive ? unaliased : alias(draft, blocks, count));
}
