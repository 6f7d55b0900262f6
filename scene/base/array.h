// Growable arrays, in memory from the application's allocator.
#ifndef TW_SCENE_BASE_ARRAY_H
#define TW_SCENE_BASE_ARRAY_H

#include "scene/base/common.h"

// Zero is an empty array.
#define TW_ARRAY(type)                                 \
    struct {                                           \
        type *items; /* NOLINT(*-macro-parentheses) */ \
        uint32_t count, capacity;                      \
    }

// Makes room for `wanted` items in all. What lies past the old capacity is zero.
#define TW_RESERVE(host, array, wanted)                                                       \
    ((wanted) <= (array)->capacity ? TW_RESULT_OK                                             \
                                   : tw_scene_grow(host, &(array)->items, &(array)->capacity, \
                                                   sizeof *(array)->items, wanted))
#define TW_RESERVE_MORE(host, array, more) \
    TW_RESERVE(host, array, (uint64_t)(array)->count + (more))

// `items` is the address of the array's pointer.
tw_result tw_scene_grow(const tw_rt_host *host, void *items, uint32_t *capacity, size_t size,
                        uint64_t wanted);

#endif
