#include "scene/host.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

tw_result tw_scene_fail(const tw_scene_host *host, tw_result result, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (host->on_message)
        host->on_message(host->user, result, text);
    return result;
}

void *tw_scene_allocate(const tw_scene_host *host, size_t size) {
    const VkAllocationCallbacks *allocator = host->allocator;
    void *memory = allocator ? allocator->pfnAllocation(allocator->pUserData, size, 16,
                                                        VK_SYSTEM_ALLOCATION_SCOPE_OBJECT)
                             : calloc(1, size);
    if (!memory)
        tw_scene_fail(host, TW_RESULT_OUT_OF_HOST_MEMORY, "the scene is out of host memory");
    return memory && allocator ? memset(memory, 0, size) : memory;
}

void tw_scene_free(const tw_scene_host *host, void *memory) {
    if (!host->allocator)
        free(memory);
    else if (memory)
        host->allocator->pfnFree(host->allocator->pUserData, memory);
}

char *tw_scene_copy_text(const tw_scene_host *host, const char *text, size_t length) {
    char *copy = tw_scene_allocate(host, length + 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

tw_result tw_scene_grow(const tw_scene_host *host, void *items, uint32_t *capacity, size_t size,
                        uint64_t wanted) {
    uint64_t grown = (uint64_t)*capacity * 3 / 2 + 4;
    grown = grown > wanted ? grown : wanted;
    if (grown > INT32_MAX || grown > SIZE_MAX / size)
        return tw_scene_fail(host, TW_RESULT_OUT_OF_HOST_MEMORY, "the scene is too large");
    void *old, *fresh = tw_scene_allocate(host, (size_t)grown * size);
    if (!fresh)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    memcpy(&old, items, sizeof old);
    if (old)
        memcpy(fresh, old, *capacity * size);
    tw_scene_free(host, old);
    memcpy(items, &fresh, sizeof fresh);
    *capacity = (uint32_t)grown;
    return TW_RESULT_OK;
}

tw_result tw_scene_read_struct(const tw_scene_host *host, void *ours, size_t size,
                               const void *theirs) {
    memset(ours, 0, size);
    size_t their_size = theirs ? *(const size_t *)theirs : 0;
    if (their_size < sizeof their_size)
        return tw_scene_fail(host, TW_RESULT_INVALID_ARGUMENT,
                             "a struct is NULL, or its struct_size isn't set");
    memcpy(ours, theirs, their_size < size ? their_size : size);
    return TW_RESULT_OK;
}

const char *tw_scene_next_word(const char **cursor, size_t *length) {
    const char *word = *cursor + strspn(*cursor, " ,");
    *length = strcspn(word, " ,");
    *cursor = word + *length;
    return *length ? word : NULL;
}
