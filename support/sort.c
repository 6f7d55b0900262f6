// A merge sort. Each C library's qsort puts equal items in an order of its own, and packs would
// differ by it.
#include "support/sort.h"

#include "support/arena.h"

#include <stdalign.h>
#include <string.h>

typedef struct sorter {
    size_t size;
    int (*compare)(const void *, const void *);
    char *spare; // for half of the items
} sorter;

static void merge_sort(const sorter *sort, char *items, size_t count) {
    if (count < 2)
        return;
    const size_t size = sort->size, half = count / 2;
    char *right = items + half * size;
    merge_sort(sort, items, half);
    merge_sort(sort, right, count - half);
    if (sort->compare(right - size, right) <= 0)
        return;
    const char *left = memcpy(sort->spare, items, half * size), *end = items + count * size;
    for (; items < right; items += size) {
        if (right == end || sort->compare(left, right) <= 0) {
            memcpy(items, left, size);
            left += size;
        } else {
            memcpy(items, right, size);
            right += size;
        }
    }
}

void tw_stable_sort(void *items, size_t count, size_t size,
                    int (*compare)(const void *, const void *)) {
    alignas(TW_ALIGNMENT) char few[2048];
    tw_arena scratch = {0};
    char *spare = count / 2 * size <= sizeof few ? few : tw_allocate(&scratch, count / 2, size);
    merge_sort(&(sorter){size, compare, spare}, items, count);
    tw_arena_free(&scratch);
}
