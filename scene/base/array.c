// Growing arrays.
#include "scene/base/array.h"

#include <string.h>

tw_result tw_scene_grow(const tw_rt_host *host, void *items, uint32_t *capacity, size_t size,
                        uint64_t wanted) {
    uint64_t grown = (uint64_t)*capacity * 3 / 2 + 4;
    grown = grown > wanted ? grown : wanted;
    if (grown > INT32_MAX || grown > SIZE_MAX / size)
        return tw_rt_fail(host, TW_RESULT_OUT_OF_HOST_MEMORY, "the scene is too large");
    void *old, *fresh = tw_rt_allocate(host, (size_t)grown, size);
    if (!fresh)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    memcpy(&old, items, sizeof old);
    if (old)
        memcpy(fresh, old, *capacity * size);
    tw_rt_free(host, old);
    memcpy(items, &fresh, sizeof fresh);
    *capacity = (uint32_t)grown;
    return TW_RESULT_OK;
}
