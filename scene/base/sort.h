// Sorting by 32-bit keys.
#ifndef TW_SCENE_BASE_SORT_H
#define TW_SCENE_BASE_SORT_H

#include <stdint.h>

typedef struct tw_sort_item {
    uint32_t key, value;
} tw_sort_item;

uint32_t tw_scene_sort_key(float value);

// It is stable. `items` has room for as many again; the result is in one half or the other.
const tw_sort_item *tw_scene_sort(tw_sort_item *items, uint32_t count);

#endif
