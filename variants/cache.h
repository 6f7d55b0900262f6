// Entries on disk, named by a key of everything that they depend on.
//
// An entry appears by a rename and carries a checksum, so concurrent builds, kills and damage can
// cost a miss and nothing else. For the same reason no failure here is an error.
#ifndef TW_VARIANTS_CACHE_H
#define TW_VARIANTS_CACHE_H

#include "variants/hash.h"

#include <stdatomic.h>

typedef struct tw_cache {
    const char *folder; // NULL: nothing is kept
    uint64_t limit;
    atomic_uint writes;
} tw_cache;

// Makes the folder. False, with errno set and the cache left off, if it can't.
bool tw_cache_open(tw_cache *cache, tw_arena *arena, const char *folder, uint64_t limit);

// Any thread may call these two. A miss is NULL.
void *tw_cache_read(tw_cache *cache, tw_arena *arena, tw_hash key, size_t *size);
void tw_cache_write(tw_cache *cache, tw_hash key, const void *bytes, size_t size);

// If anything was written, removes the least recently used entries down to the limit.
void tw_cache_trim(tw_cache *cache);

#endif
