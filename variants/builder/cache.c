// The cache is a short series of files, called generations. Each is a hash table of offsets, and
// then entries in the order written. Entries go into the newest until it is full. The oldest is
// then deleted whole, so an entry that is used while in the older half is written again.
//
// Processes need no lock: an entry is appended in one write, and its slot is set afterwards. Where
// two set one slot, an entry is lost.
#include "variants/builder/cache.h"

#include "support/folders.h"
#include "support/sort.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#define MAX_ENTRY_BYTES ((size_t)256 << 20)
#define GENERATIONS 8                            // that fill the limit, where entries are large
#define MAX_GENERATION_BYTES ((uint64_t)2 << 30) // so that offsets fit 32 bits
#define COMPRESSION_LEVEL (-1) // no entropy coding, which would double the time to read
#define MAX_OPEN 128
#define BUCKET_SLOTS 32
#define BYTES_A_BUCKET 16384 // of a generation's size
#define MIN_BUCKETS 32
#define BLOCK_BYTES 4096 // the least that a file system is taken to give a file or a folder
#define NAME_FORM "%08" PRIx32 "-%" PRIx32 ".entries"
#define LOOSE_NAME_DIGITS 32 // of a file that an earlier release made for one entry

typedef struct slot {
    uint32_t tag, offset; // the offset is 0 in an empty one
} slot;

// Compressed bytes follow.
typedef struct entry {
    tw_hash checksum;
    uint64_t size;
} entry;

typedef struct generation {
    uint32_t serial, buckets;
    uint64_t disk_bytes;
    FILE *table, *end; // or NULL; the second appends
    bool is_old;       // half of the limit is newer
    bool was_there;    // when the cache was opened
} generation;
typedef TW_LIST(generation) generations; // the newest first

typedef struct tw_cache_files {
    const char *folder;
    uint64_t limit, generation_bytes; // 0 if it is only read
    tw_shared_lock lock;
    tw_arena arena;
    generations open;
    bool unwritable;
} cache_files;

// ---- Generations

static const char *path_of(tw_arena *arena, const cache_files *files, const generation *file) {
    return tw_format(arena, "%s/" NAME_FORM, files->folder, file->serial, file->buckets);
}

static uint64_t table_bytes(const generation *file) {
    return (uint64_t)file->buckets * BUCKET_SLOTS * sizeof(slot);
}

static uint64_t in_blocks(uint64_t bytes) {
    return (bytes + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES;
}

static int newest_first(const void *left, const void *right) {
    const generation *a = left, *b = right;
    if (a->serial != b->serial)
        return a->serial > b->serial ? -1 : 1;
    return (a->buckets < b->buckets) - (a->buckets > b->buckets);
}

// Files of other names are someone else's.
static bool parse_name(const char *name, generation *file) {
    char *rest = NULL, again[32];
    file->serial = (uint32_t)strtoul(name, &rest, 16);
    file->buckets = *rest ? (uint32_t)strtoul(rest + 1, NULL, 16) : 0;
    snprintf(again, sizeof again, NAME_FORM, file->serial, file->buckets);
    return file->buckets && file->buckets <= MAX_GENERATION_BYTES / BYTES_A_BUCKET &&
           !strcmp(name, again);
}

static generations list_generations(tw_arena *arena, const cache_files *files) {
    generations found = {0};
    tw_strings names = {0};
    tw_list_folder(arena, files->folder, &names);
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = names.items[i], *path = tw_format(arena, "%s/%s", files->folder, name);
        generation file = {0};
        if (files->limit && strspn(name, "0123456789abcdef") == LOOSE_NAME_DIGITS &&
            tw_status_of(path).kind != TW_FOLDER)
            tw_delete_file(path);
        if (!parse_name(name, &file))
            continue;
        const tw_file_status status = tw_status_of(path);
        const uint64_t size = in_blocks(status.size);
        file.disk_bytes = status.disk_bytes > size ? status.disk_bytes : size;
        if (status.kind)
            *TW_PUSH(arena, &found) = file;
    }
    tw_stable_sort(found.items, found.count, sizeof *found.items, newest_first);
    return found;
}

// Deletes the oldest generations until `needed` more bytes fit, and gives those that are left.
static generations evict(tw_arena *arena, const cache_files *files, uint64_t needed) {
    generations found = list_generations(arena, files);
    uint64_t total = needed + (uint64_t)3 * BLOCK_BYTES; // the folders take some too
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found.count; i++) {
        found.items[i].is_old = total > files->limit / 2 || i >= MAX_OPEN / 2;
        total += found.items[i].disk_bytes;
        if (total <= files->limit && i < MAX_OPEN)
            kept++;
        else
            tw_delete_file(path_of(arena, files, &found.items[i]));
    }
    found.count = kept;
    return found;
}

static void close_generation(generation *file) {
    if (file->table)
        fclose(file->table);
    if (file->end)
        fclose(file->end);
    file->table = file->end = NULL;
}

// Makes the file if need be. The byte past its table, which stays a hole until used, is where
// entries start from; every process sets it, in case another was killed before it could.
static bool open_for_writing(tw_arena *arena, const cache_files *files, generation *file) {
    const char *path = path_of(arena, files, file);
    FILE *table = tw_open_file(path, TW_TO_UPDATE);
    FILE *end = table ? tw_open_file(path, TW_TO_APPEND) : NULL;
    generation opened = {.table = table, .end = end};
    if (!end || !tw_write_at(table, table_bytes(file), "", 1)) {
        close_generation(&opened);
        return false;
    }
    close_generation(file);
    file->table = table;
    file->end = end;
    return true;
}

static bool lists(generations all, const generation *file) {
    for (uint32_t i = 0; i < all.count; i++)
        if (!newest_first(&all.items[i], file))
            return true;
    return false;
}

// Follows the folder. What was there at the start stays open, so that a build which renews its
// entries doesn't push out those that it has yet to read.
static void follow(tw_arena *arena, cache_files *files, generations found) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < files->open.count; i++) {
        generation *file = &files->open.items[i];
        if (file->was_there || lists(found, file))
            files->open.items[kept++] = *file;
        else
            close_generation(file);
    }
    files->open.count = kept;
    for (uint32_t i = 0; i < found.count; i++) {
        generation file = found.items[i];
        if (!lists(files->open, &file) &&
            (file.table = tw_open_file(path_of(arena, files, &file), TW_TO_READ)))
            *TW_PUSH(&files->arena, &files->open) = file;
    }
    tw_stable_sort(files->open.items, files->open.count, sizeof *files->open.items, newest_first);
}

// Moves on from the newest generation that is open: to one that another process has started, or to
// a new one with room for `size` bytes.
static void advance(cache_files *files, size_t size) {
    tw_arena scratch = {0};
    generations found = list_generations(&scratch, files);
    if (!found.count || (files->open.count && newest_first(found.items, files->open.items) >= 0)) {
        generation next = {0};
        uint64_t buckets = files->generation_bytes / BYTES_A_BUCKET;
        next.serial = files->open.count ? files->open.items[0].serial + 1 : 1;
        next.buckets = buckets < MIN_BUCKETS ? MIN_BUCKETS : (uint32_t)buckets;
        uint64_t least = table_bytes(&next) + 1 + size;
        found = evict(&scratch, files,
                      in_blocks(least > files->generation_bytes ? least : files->generation_bytes));
        files->unwritable = !open_for_writing(&scratch, files, &next);
        close_generation(&next);
        if (!lists(found, &next))
            *TW_PUSH(&scratch, &found) = next;
    }
    follow(&scratch, files, found);
    tw_arena_free(&scratch);
}

bool tw_cache_open(tw_cache *cache, tw_arena *arena, const char *folder, uint64_t limit) {
    char *path = tw_format(arena, "%s/shaders", folder);
    if (!tw_make_folders(arena, path))
        return false;
    cache_files *files = TW_NEW(arena, cache_files, 1);
    uint64_t share = limit / GENERATIONS;
    *files = (cache_files){path, limit, share < MAX_GENERATION_BYTES ? share : MAX_GENERATION_BYTES,
                           TW_SHARED_LOCK_INIT};
    follow(arena, files, evict(arena, files, 0));
    for (uint32_t i = 0; i < files->open.count; i++)
        files->open.items[i].was_there = true;
    cache->folder = path;
    cache->files = files;
    return true;
}

bool tw_cache_read_also(tw_cache *cache, tw_arena *arena, const char *folder) {
    if (!tw_list_folder(arena, folder, &(tw_strings){0}))
        return false;
    cache_files *files = *TW_PUSH(arena, &cache->read_only) = TW_NEW(arena, cache_files, 1);
    files->folder = tw_format(arena, "%s/shaders", folder);
    follow(arena, files, list_generations(arena, files));
    return true;
}

static void close_files(cache_files *files) {
    for (uint32_t i = 0; i < files->open.count; i++)
        close_generation(&files->open.items[i]);
    if (files->limit)
        evict(&files->arena, files, 0); // others may have written too
    tw_arena_free(&files->arena);
}

void tw_cache_close(tw_cache *cache) {
    for (uint32_t i = 0; i < cache->read_only.count; i++)
        close_files(cache->read_only.items[i]);
    if (cache->files)
        close_files(cache->files);
    *cache = (tw_cache){0};
}

// ---- Entries

// It covers the key too, so another key's entry is a miss.
static tw_hash checksum(tw_hash key, const void *bytes, size_t size) {
    tw_mix_bytes(&key, bytes, size);
    return key;
}

// The slot that has the key's tag, or else the first empty one, and its place in the file. The
// place is negative if the bucket is full.
static int64_t find_slot(const generation *file, tw_hash key, slot *found) {
    slot bucket[BUCKET_SLOTS] = {{0}};
    const uint64_t start = key.low % file->buckets * sizeof bucket;
    tw_read_at(file->table, start, bucket, sizeof bucket); // what is not there yet is empty
    for (uint32_t i = 0; i < BUCKET_SLOTS; i++) {
        *found = bucket[i];
        if (!found->offset || found->tag == (uint32_t)key.high)
            return (int64_t)(start + i * sizeof(slot));
    }
    return -1;
}

static const entry *read_entry(tw_arena *arena, const generation *file, tw_hash key) {
    slot found;
    entry head;
    if (find_slot(file, key, &found) < 0 || !found.offset ||
        tw_read_at(file->table, found.offset, &head, sizeof head) != sizeof head ||
        head.size > MAX_ENTRY_BYTES)
        return NULL;
    size_t size = sizeof head + head.size;
    entry *whole = tw_allocate(arena, size, 1);
    bool sound = tw_read_at(file->table, found.offset, whole, size) == size &&
                 whole->size == head.size &&
                 tw_same_hash(whole->checksum, checksum(key, whole + 1, head.size));
    return sound ? whole : NULL;
}

// False if the newest generation can't take it.
static bool append(cache_files *files, tw_hash key, const entry *whole) {
    generation *file = files->open.items;
    size_t size = sizeof *whole + whole->size;
    if (!files->open.count)
        return false;
    const tw_file_status status = tw_status_of_stream(file->table);
    if (!status.kind || status.is_deleted)
        return false;
    bool is_empty = status.size <= table_bytes(file) + 1;
    slot added;
    int64_t place = find_slot(file, key, &added);
    if (place < 0 || (!is_empty && status.size + size > files->generation_bytes))
        return false;
    if (!file->end) {
        if (!is_empty)
            evict(&files->arena, files, files->generation_bytes - status.size);
        if (!open_for_writing(&files->arena, files, file))
            return false;
    }
    const int64_t start = tw_write_at_end(file->end, whole, size);
    added = (slot){(uint32_t)key.high, (uint32_t)start};
    files->unwritable =
        start < 0 || !tw_write_at(file->table, (uint64_t)place, &added, sizeof added);
    return true;
}

static void store(cache_files *files, tw_hash key, const entry *whole) {
    if (whole->size > files->limit / 2 || whole->size > MAX_ENTRY_BYTES)
        return;
    tw_acquire_shared(&files->lock, true);
    // A generation that another process has started may be full already, and then the next is ours.
    for (int attempt = 0; attempt < 3 && !files->unwritable && !append(files, key, whole);
         attempt++)
        advance(files, sizeof *whole + whole->size);
    tw_release_shared(&files->lock, true);
}

static void *unpack(tw_arena *arena, const entry *whole, size_t *size) {
    unsigned long long length = ZSTD_getFrameContentSize(whole + 1, whole->size);
    if (length > MAX_ENTRY_BYTES)
        return NULL;
    *size = (size_t)length;
    void *bytes = tw_allocate(arena, *size + 1, 1);
    return ZSTD_decompress(bytes, *size, whole + 1, whole->size) == *size ? bytes : NULL;
}

static const entry *find_entry(tw_arena *arena, const cache_files *files, tw_hash key,
                               bool *is_old) {
    const entry *whole = NULL;
    for (uint32_t i = 0; i < files->open.count && !whole; i++) {
        whole = read_entry(arena, &files->open.items[i], key);
        *is_old = files->open.items[i].is_old;
    }
    return whole;
}

void *tw_cache_read(tw_cache *cache, tw_arena *arena, tw_hash key, size_t *size) {
    cache_files *files = cache->files;
    const entry *whole = NULL;
    bool is_old = false;
    if (files) {
        tw_acquire_shared(&files->lock, false);
        whole = find_entry(arena, files, key, &is_old);
        tw_release_shared(&files->lock, false);
    }
    if (whole && is_old)
        store(files, key, whole);
    for (uint32_t i = 0; i < cache->read_only.count && !whole; i++)
        whole = find_entry(arena, cache->read_only.items[i], key, &is_old);
    return whole ? unpack(arena, whole, size) : NULL;
}

void tw_cache_write(tw_cache *cache, tw_hash key, const void *bytes, size_t size) {
    if (!cache->files)
        return;
    tw_arena scratch = {0};
    size_t capacity = ZSTD_compressBound(size);
    entry *whole = tw_allocate(&scratch, sizeof *whole + capacity, 1);
    whole->size = ZSTD_compress(whole + 1, capacity, bytes, size, COMPRESSION_LEVEL);
    if (!ZSTD_isError(whole->size)) {
        whole->checksum = checksum(key, whole + 1, whole->size);
        store(cache->files, key, whole);
    }
    tw_arena_free(&scratch);
}
