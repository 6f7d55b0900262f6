#include "support/spill.h"

#include <stdlib.h>
#include <unistd.h>

tw_spilled tw_spill_bytes(tw_spill *spill, const void *bytes, size_t size) {
    if (!spill->file)
        spill->file = tmpfile();
    if (!spill->file ||
        pwrite(fileno(spill->file), bytes, size, (off_t)spill->size) != (ssize_t)size)
        return (tw_spilled){0};
    spill->size += size;
    return (tw_spilled){spill, spill->size - size};
}

void *tw_read_spilled(tw_arena *arena, tw_spilled spilled, size_t size) {
    void *bytes = tw_allocate(arena, size, 1);
    if (pread(fileno(spilled.spill->file), bytes, size, (off_t)spilled.offset) != (ssize_t)size) {
        fputs("tilewright: error: cannot read its own temporary file [cannot-read]\n", stderr);
        exit(1);
    }
    return bytes;
}

void tw_close_spill(tw_spill *spill) {
    if (spill->file)
        fclose(spill->file);
    *spill = (tw_spill){0};
}
