#include "variants/cache.h"

#include "support/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <zstd.h>

#define KEY_DIGITS 32
#define MAX_ENTRY_BYTES ((size_t)256 << 20)
// A hit renews an entry's time only this often, to spare writes.
#define RENEW_SECONDS 600

typedef struct stored_file {
    const char *path;
    uint64_t size;
    struct timespec used;
} stored_file;

bool tw_cache_open(tw_cache *cache, tw_arena *arena, const char *folder, uint64_t limit) {
    char *path = tw_format(arena, "%s/shaders", folder);
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    if (mkdir(path, 0777) && errno != EEXIST)
        return false;
    cache->folder = path;
    cache->limit = limit;
    return true;
}

static const char *entry_path(const tw_cache *cache, tw_arena *arena, tw_hash key) {
    return tw_format(arena, "%s/%016" PRIx64 "%016" PRIx64, cache->folder, key.high, key.low);
}

// It covers the key too, so an entry under another's name is a miss.
static tw_hash checksum(tw_hash key, const void *bytes, size_t size) {
    tw_mix_bytes(&key, bytes, size);
    return key;
}

static void *unpack(tw_arena *arena, tw_hash key, const char *entry, size_t *size) {
    if (*size < sizeof(tw_hash))
        return NULL;
    const char *packed = entry + sizeof(tw_hash);
    size_t packed_size = *size - sizeof(tw_hash);
    tw_hash expected = checksum(key, packed, packed_size);
    if (memcmp(entry, &expected, sizeof expected) != 0)
        return NULL;
    unsigned long long length = ZSTD_getFrameContentSize(packed, packed_size);
    if (length > MAX_ENTRY_BYTES)
        return NULL;
    *size = (size_t)length;
    void *bytes = tw_allocate(arena, *size + 1, 1);
    return ZSTD_decompress(bytes, *size, packed, packed_size) == *size ? bytes : NULL;
}

void *tw_cache_read(tw_cache *cache, tw_arena *arena, tw_hash key, size_t *size) {
    if (!cache->folder)
        return NULL;
    tw_arena scratch = {0};
    const char *path = entry_path(cache, &scratch, key);
    const char *entry = tw_read_file(&scratch, path, MAX_ENTRY_BYTES, size);
    void *bytes = entry ? unpack(arena, key, entry, size) : NULL;
    struct stat status;
    if (bytes && !stat(path, &status) && time(NULL) - status.st_mtime > RENEW_SECONDS)
        utimensat(AT_FDCWD, path, NULL, 0);
    tw_arena_free(&scratch);
    return bytes;
}

void tw_cache_write(tw_cache *cache, tw_hash key, const void *bytes, size_t size) {
    if (!cache->folder)
        return;
    tw_arena scratch = {0};
    size_t room = ZSTD_compressBound(size);
    char *entry = tw_allocate(&scratch, sizeof(tw_hash) + room, 1);
    size_t packed_size = ZSTD_compress(entry + sizeof(tw_hash), room, bytes, size, 1);
    if (!ZSTD_isError(packed_size)) {
        tw_hash sum = checksum(key, entry + sizeof(tw_hash), packed_size);
        memcpy(entry, &sum, sizeof sum);
        tw_diagnostics ignored = TW_DIAGNOSTICS_INIT;
        tw_write_file(&ignored, entry_path(cache, &scratch, key), entry, sizeof sum + packed_size);
        tw_diagnostics_free(&ignored);
        cache->writes++;
    }
    tw_arena_free(&scratch);
}

static int oldest_first(const void *left, const void *right) {
    const struct timespec *a = &((const stored_file *)left)->used;
    const struct timespec *b = &((const stored_file *)right)->used;
    if (a->tv_sec != b->tv_sec)
        return a->tv_sec < b->tv_sec ? -1 : 1;
    return (a->tv_nsec > b->tv_nsec) - (a->tv_nsec < b->tv_nsec);
}

void tw_cache_trim(tw_cache *cache) {
    DIR *listing = cache->writes ? opendir(cache->folder) : NULL;
    if (!listing)
        return;
    tw_arena arena = {0};
    TW_LIST(stored_file) files = {0};
    uint64_t total = 0;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        // Entries, and what killed builds left of them; never anyone else's files.
        struct stat status;
        if (strspn(entry->d_name, "0123456789abcdef") != KEY_DIGITS ||
            fstatat(dirfd(listing), entry->d_name, &status, 0))
            continue;
        *TW_PUSH(&arena, &files) =
            (stored_file){tw_format(&arena, "%s/%s", cache->folder, entry->d_name),
                          (uint64_t)status.st_size, status.st_mtim};
        total += (uint64_t)status.st_size;
    }
    closedir(listing);
    if (total > cache->limit && files.count)
        qsort(files.items, files.count, sizeof *files.items, oldest_first);
    for (uint32_t i = 0; i < files.count && total > cache->limit; i++) {
        unlink(files.items[i].path);
        total -= files.items[i].size;
    }
    cache->writes = 0;
    tw_arena_free(&arena);
}
