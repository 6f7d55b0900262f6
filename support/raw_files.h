// Reads that the journal does not note. For an input, use files.h.
#ifndef TW_SUPPORT_RAW_FILES_H
#define TW_SUPPORT_RAW_FILES_H

#include "support/system.h"

#define TW_MAX_SOURCE_BYTES ((size_t)16 << 20)

// As tw_read_file, of a file with this status.
void *tw_read_raw(tw_arena *arena, const char *path, const tw_file_status *status, size_t limit,
                  size_t *size);

// All that is in a temporary file, up to `limit` bytes, and a zero. `size` may be NULL.
char *tw_read_back(tw_arena *arena, FILE *stream, size_t limit, size_t *size);

// Whether the file has just these bytes.
bool tw_file_holds(const char *path, const void *bytes, size_t size);

#endif
