// A radix sort, a byte at a time. Unlike qsort it is stable and allocates nothing.
#include "scene/base/sort.h"

#include <string.h>

uint32_t tw_scene_sort_key(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000u;
}

const tw_sort_item *tw_scene_sort(tw_sort_item *items, uint32_t count) {
    if (count < 2)
        return items;
    tw_sort_item *spare = items + count;
    for (int shift = 0; shift < 32; shift += 8) {
        uint32_t starts[256] = {0};
        for (uint32_t i = 0; i < count; i++)
            starts[items[i].key >> shift & 255]++;
        if (starts[items[0].key >> shift & 255] == count)
            continue;
        for (uint32_t digit = 0, total = 0; digit < 256; digit++) {
            total += starts[digit];
            starts[digit] = total - starts[digit];
        }
        for (uint32_t i = 0; i < count; i++)
            spare[starts[items[i].key >> shift & 255]++] = items[i];
        tw_sort_item *sorted = spare;
        spare = items;
        items = sorted;
    }
    return items;
}
