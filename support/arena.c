#include "support/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Under ASan each allocation is a block of its own, so that overruns are caught.
#ifndef __has_feature
#define __has_feature(feature) 0 // NOLINT(*-reserved-identifier,cert-dcl*)
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#define BLOCK_SIZE ((size_t)0)
#else
#define BLOCK_SIZE ((size_t)32 * 1024)
#endif

typedef struct tw_arena_block {
    struct tw_arena_block *next;
    size_t used, size;
    alignas(TW_ALIGNMENT) unsigned char bytes[];
} block;

static _Noreturn void out_of_memory(void) {
    fputs("tilewright: error: out of memory [out-of-memory]\n", stderr);
    exit(1);
}

static block *add_block(block **link, size_t size) {
    block *added = calloc(1, sizeof(block) + size);
    if (!added)
        out_of_memory();
    added->size = size;
    added->next = *link;
    return *link = added;
}

void *tw_allocate(tw_arena *arena, size_t count, size_t size) {
    if (size && count > SIZE_MAX / 2 / size)
        out_of_memory();
    size_t bytes = (count * size + TW_ALIGNMENT - 1) & ~(size_t)(TW_ALIGNMENT - 1);
    block *from = arena->blocks;
    if (!from || from->size - from->used < bytes) {
        // A large allocation goes behind the current block, which keeps its free space.
        if (from && bytes > BLOCK_SIZE / 4)
            from = add_block(&from->next, bytes);
        else
            from = add_block(&arena->blocks, bytes > BLOCK_SIZE ? bytes : BLOCK_SIZE);
    }
    from->used += bytes;
    return from->bytes + from->used - bytes;
}

void tw_arena_adopt(tw_arena *arena, tw_arena *other) {
    block **end = &other->blocks;
    while (*end)
        end = &(*end)->next;
    *end = arena->blocks;
    arena->blocks = other->blocks;
    other->blocks = NULL;
}

void tw_arena_free(tw_arena *arena) {
    while (arena->blocks) {
        block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
}

void *tw_copy(tw_arena *arena, const void *bytes, size_t size) {
    void *copy = tw_allocate(arena, size + 1, 1);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *tw_format_list(tw_arena *arena, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1; // NOLINT(*-valist.Uninitialized)
    va_end(again);
    char *text = tw_allocate(arena, size, 1);
    vsnprintf(text, size, format, arguments); // NOLINT(*-valist.Uninitialized)
    return text;
}

char *tw_format(tw_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = tw_format_list(arena, format, arguments);
    va_end(arguments);
    return text;
}

void *tw_list_reserve(tw_arena *arena, void *items, uint32_t count, uint32_t *capacity,
                      size_t size) {
    if (count < *capacity)
        return items;
    *capacity = count ? count * 2 : 4;
    void *grown = tw_allocate(arena, *capacity, size);
    return count ? memcpy(grown, items, count * size) : grown;
}
