// The application's allocator and message callback, and growable arrays in that memory.
#ifndef TW_SCENE_HOST_H
#define TW_SCENE_HOST_H

#include <tilewright/scene.h>

#define TW_SCENE_NONE UINT32_MAX

// Returns from the caller if `call` fails.
#define TW_TRY(call)               \
    do {                           \
        tw_result tried = (call);  \
        if (tried != TW_RESULT_OK) \
            return tried;          \
    } while (0)

// For a public function's pointers. Without a scene there is no one to tell.
#define TW_NEED(given) TW_TRY((given) ? TW_RESULT_OK : TW_RESULT_INVALID_ARGUMENT)

typedef struct tw_scene_host {
    const VkAllocationCallbacks *allocator;
    tw_message_callback *on_message;
    void *user;
} tw_scene_host;

// Tells the application, and gives `result`.
#ifdef __GNUC__
__attribute__((format(printf, 3, 4)))
#endif
tw_result
tw_scene_fail(const tw_scene_host *host, tw_result result, const char *format, ...);

// Zeroed; or NULL, after a message.
void *tw_scene_allocate(const tw_scene_host *host, size_t size);
void tw_scene_free(const tw_scene_host *host, void *memory);
char *tw_scene_copy_text(const tw_scene_host *host, const char *text, size_t length);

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
tw_result tw_scene_grow(const tw_scene_host *host, void *items, uint32_t *capacity, size_t size,
                        uint64_t wanted);

// Copies a struct that starts with `struct_size` between the application's release and ours.
#define TW_READ_STRUCT(host, ours, theirs) tw_scene_read_struct(host, ours, sizeof *(ours), theirs)
tw_result tw_scene_read_struct(const tw_scene_host *host, void *ours, size_t size,
                               const void *theirs);

// The next word of a list that spaces or commas separate; NULL at its end.
const char *tw_scene_next_word(const char **cursor, size_t *length);

#endif
