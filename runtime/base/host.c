// Allocating, reporting, and copying the caller's structs.
#include "runtime/base/host.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

tw_result tw_rt_fail(const tw_rt_host *host, tw_result result, const char *format, ...) {
    if (!host || !host->on_message)
        return result;
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    host->on_message(host->user, result, text);
    return result;
}

tw_result tw_rt_check(const tw_rt_host *host, VkResult result, const char *call,
                      const char *subject) {
    if (result >= VK_SUCCESS)
        return TW_RESULT_OK;
    tw_result ours = TW_RESULT_VULKAN_FAILED;
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY)
        ours = TW_RESULT_OUT_OF_HOST_MEMORY;
    else if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY)
        ours = TW_RESULT_OUT_OF_DEVICE_MEMORY;
    return tw_rt_fail(host, ours, TW_RT_VULKAN_TEXT, call, (int)result, subject);
}

void *tw_rt_allocate_quietly(void *host, size_t size) {
    const VkAllocationCallbacks *allocator = &((const tw_rt_host *)host)->allocator;
    if (size == 0)
        size = 1;
    if (!allocator->pfnAllocation)
        return malloc(size);
    return allocator->pfnAllocation(allocator->pUserData, size, sizeof(uint64_t),
                                    VK_SYSTEM_ALLOCATION_SCOPE_OBJECT);
}

void *tw_rt_allocate(const tw_rt_host *host, size_t count, size_t size) {
    const bool fits = size == 0 || count <= SIZE_MAX / size;
    const bool zeroed = !host->allocator.pfnAllocation; // calloc leaves fresh pages untouched
    void *memory = NULL;
    if (fits)
        memory = zeroed ? calloc(1, count && size ? count * size : 1)
                        : tw_rt_allocate_quietly((void *)host, count * size);
    if (!memory) {
        tw_rt_fail(host, TW_RT_NO_HOST_MEMORY);
        return NULL;
    }
    return zeroed ? memory : memset(memory, 0, count * size);
}

void tw_rt_free(const tw_rt_host *host, void *memory) {
    if (!host->allocator.pfnAllocation)
        free(memory);
    else if (memory)
        host->allocator.pfnFree(host->allocator.pUserData, memory);
}

// The bytes that both releases know; 0 if the struct isn't usable.
static size_t common_size(const void *theirs, size_t size) {
    const size_t stated = theirs ? *(const size_t *)theirs : 0;
    if (stated <= sizeof stated)
        return 0;
    return stated < size ? stated : size;
}

tw_result tw_rt_read_struct(const tw_rt_host *host, void *ours, size_t size, const void *theirs,
                            const char *type) {
    const size_t common = common_size(theirs, size);
    memset(ours, 0, size);
    if (!common)
        return tw_rt_fail(host, TW_RT_BAD_STRUCT, type);
    memcpy(ours, theirs, common);
    return TW_RESULT_OK;
}

tw_result tw_rt_write_struct(const tw_rt_host *host, void *theirs, const void *ours, size_t size,
                             const char *type) {
    const size_t common = common_size(theirs, size);
    if (!common)
        return tw_rt_fail(host, TW_RT_BAD_STRUCT, type);
    const size_t start = sizeof(size_t); // `struct_size` stays theirs
    memcpy((char *)theirs + start, (const char *)ours + start, common - start);
    return TW_RESULT_OK;
}
