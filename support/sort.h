// Sorting that gives the same order on every system.
#ifndef TW_SUPPORT_SORT_H
#define TW_SUPPORT_SORT_H

#include <stddef.h>

// As qsort, but items that compare equal keep their order. With no items, `items` may be NULL.
void tw_stable_sort(void *items, size_t count, size_t size,
                    int (*compare)(const void *, const void *));

#endif
