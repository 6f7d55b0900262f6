// Entries on disk, named by a key of everything that they depend on.
//
// An entry carries a checksum, so concurrent builds, kills and damage can cost a miss and nothing
// else. For the same reason no failure here is an error.
#ifndef TW_VARIANTS_BUILDER_CACHE_H
#define TW_VARIANTS_BUILDER_CACHE_H

#include "support/table.h"

// Zero is a cache that keeps nothing.
typedef struct tw_cache {
    const char *folder; // NULL: nothing is kept
    struct tw_cache_files *files;
    TW_LIST(struct tw_cache_files *) read_only;
} tw_cache;

// Makes the folder. False, with errno set and the cache left off, if it can't. `limit` is on what
// the files take of the disk.
bool tw_cache_open(tw_cache *cache, tw_arena *arena, const char *folder, uint64_t limit);

// Adds a cache that is read where this one misses, and never changed. False, with errno set, if its
// folder can't be read.
bool tw_cache_read_also(tw_cache *cache, tw_arena *arena, const char *folder);
void tw_cache_close(tw_cache *cache);

// Any thread may call these two. A miss is NULL.
void *tw_cache_read(tw_cache *cache, tw_arena *arena, tw_hash key, size_t *size);
void tw_cache_write(tw_cache *cache, tw_hash key, const void *bytes, size_t size);

#endif
