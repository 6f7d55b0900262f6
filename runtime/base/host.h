// What the runtime needs of the host: memory, messages and the caller's structs.
//
// Names that the runtime's files share start with tw_rt_, and are no part of its interface.
// The scene library calls some of them. Keep public functions out of the files that it uses, so
// that it can be linked into one module, and the runtime exported from another.
#ifndef TW_RUNTIME_BASE_HOST_H
#define TW_RUNTIME_BASE_HOST_H

#include "runtime/base/messages.h"

// A shared library that the runtime is linked into exports the interface, and nothing else of it.
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif
#include <tilewright/tilewright.h>
#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define TW_RT_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define TW_RT_PRINTF(text, first)
#endif

#define TW_RT_COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

// Returns from the calling function if `call` fails, which has then reported why.
#define TW_RT_TRY(call)                 \
    do {                                \
        const tw_result tried = (call); \
        if (tried != TW_RESULT_OK)      \
            return tried;               \
    } while (0)

// For pointers without which there may be no one to tell.
#define TW_RT_NEED(given)                      \
    do {                                       \
        if (!(given))                          \
            return TW_RESULT_INVALID_ARGUMENT; \
    } while (0)

typedef struct tw_rt_host {
    VkAllocationCallbacks allocator; // zero for the C library's
    tw_message_callback *on_message;
    void *user;
} tw_rt_host;

static inline uint32_t tw_rt_min(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t tw_rt_max(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static inline uint64_t tw_rt_round_up(uint64_t value, uint64_t multiple) {
    return multiple > 1 ? (value + multiple - 1) / multiple * multiple : value;
}

// Tells the application, and returns `result`. A NULL host tells no one.
tw_result tw_rt_fail(const tw_rt_host *host, tw_result result, const char *format, ...)
    TW_RT_PRINTF(3, 4);

// Turns the outcome of a Vulkan call made for `subject` into a result.
tw_result tw_rt_check(const tw_rt_host *host, VkResult result, const char *call,
                      const char *subject);

// Memory for the pack reader, which reports for itself. It is not zeroed.
void *tw_rt_allocate_quietly(void *host, size_t size);

// Zeroed. NULL after a report.
void *tw_rt_allocate(const tw_rt_host *host, size_t count, size_t size);

void tw_rt_free(const tw_rt_host *host, void *memory);

// A caller's struct may come from an earlier or a later release than ours. A new field must start
// past the struct's old sizeof, since an earlier program's padding may hold anything.
tw_result tw_rt_read_struct(const tw_rt_host *host, void *ours, size_t size, const void *theirs,
                            const char *type);

tw_result tw_rt_write_struct(const tw_rt_host *host, void *theirs, const void *ours, size_t size,
                             const char *type);

#endif
