#include "runtime/host.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

const char *tw_result_name(tw_result result) {
    static const char *const names[] = {
        [TW_RESULT_OK] = "ok",
        [TW_RESULT_INVALID_ARGUMENT] = "invalid-argument",
        [TW_RESULT_OUT_OF_ORDER] = "out-of-order",
        [TW_RESULT_OUT_OF_HOST_MEMORY] = "out-of-host-memory",
        [TW_RESULT_OUT_OF_DEVICE_MEMORY] = "out-of-device-memory",
        [TW_RESULT_VULKAN_FAILED] = "vulkan-failed",
        [TW_RESULT_DAMAGED_PACK] = "damaged-pack",
        [TW_RESULT_NEWER_PACK] = "newer-pack",
        [TW_RESULT_MISSING_FEATURE] = "missing-feature",
        [TW_RESULT_MISSING_EXTENSION] = "missing-extension",
        [TW_RESULT_MISSING_FORMAT] = "missing-format",
        [TW_RESULT_OVER_DEVICE_LIMIT] = "over-device-limit",
        [TW_RESULT_UNKNOWN_NAME] = "unknown-name",
        [TW_RESULT_MISSING_VARIANT] = "missing-variant",
        [TW_RESULT_FALLBACK_VARIANT] = "fallback-variant",
        [TW_RESULT_LAYOUT_MISMATCH] = "layout-mismatch",
        [TW_RESULT_UNBOUND_IMPORT] = "unbound-import",
        [TW_RESULT_OUT_OF_CONSTANTS] = "out-of-constants",
        [TW_RESULT_NOT_READY] = "not-ready",
        [TW_RESULT_NOT_IN_PLAN] = "not-in-plan",
        [TW_RESULT_CALLBACK_FAILED] = "callback-failed",
    };
    return (uint32_t)result < TW_RT_COUNT(names) ? names[result] : "unknown-result";
}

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
    void *memory = fits ? tw_rt_allocate_quietly((void *)host, count * size) : NULL;
    if (!memory) {
        tw_rt_fail(host, TW_RT_NO_HOST_MEMORY);
        return NULL;
    }
    return memset(memory, 0, count * size);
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

#ifdef _WIN32

void tw_rt_lock_create(tw_rt_lock *lock) {
    InitializeSRWLock((SRWLOCK *)lock);
}

void tw_rt_lock_destroy(tw_rt_lock *lock) {
    (void)lock;
}

void tw_rt_acquire(tw_rt_lock *lock) {
    AcquireSRWLockExclusive((SRWLOCK *)lock);
}

void tw_rt_release(tw_rt_lock *lock) {
    ReleaseSRWLockExclusive((SRWLOCK *)lock);
}

#else

void tw_rt_lock_create(tw_rt_lock *lock) {
    *lock = (tw_rt_lock){PTHREAD_MUTEX_INITIALIZER};
}

void tw_rt_lock_destroy(tw_rt_lock *lock) {
    pthread_mutex_destroy(&lock->mutex);
}

void tw_rt_acquire(tw_rt_lock *lock) {
    pthread_mutex_lock(&lock->mutex);
}

void tw_rt_release(tw_rt_lock *lock) {
    pthread_mutex_unlock(&lock->mutex);
}

#endif

// Copies up to the next of `ends`. False if that is nothing, or too much.
static bool take_word(const char **text, const char *ends, char *word, size_t capacity) {
    const size_t length = strcspn(*text, ends);
    if (length == 0 || length >= capacity)
        return false;
    memcpy(word, *text, length);
    word[length] = '\0';
    *text += length;
    return true;
}

#define SEPARATORS " ,\t\r\n"

bool tw_rt_next_setting(const char **text, tw_rt_setting *setting) {
    setting->malformed = false;
    if (!*text)
        return false;
    *text += strspn(*text, SEPARATORS);
    if (!**text)
        return false;
    memcpy(setting->value, "1", sizeof "1");
    bool whole = take_word(text, SEPARATORS "=", setting->name, sizeof setting->name);
    if (whole && **text == '=') {
        ++*text;
        whole = take_word(text, SEPARATORS, setting->value, sizeof setting->value);
    }
    setting->malformed = !whole;
    return whole;
}
