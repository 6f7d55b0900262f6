#include "support/spill.h"

#include "support/system.h"

#include <stdlib.h>

tw_spilled tw_spill_bytes(tw_spill *spill, const void *bytes, size_t size) {
    if (!spill->file)
        spill->file = tw_open_temporary_file();
    if (!spill->file || !tw_write_at(spill->file, spill->size, bytes, size))
        return (tw_spilled){0};
    spill->size += size;
    return (tw_spilled){spill, spill->size - size};
}

void *tw_read_spilled(tw_arena *arena, tw_spilled spilled, size_t size) {
    void *bytes = tw_allocate(arena, size, 1);
    if (tw_read_at(spilled.spill->file, spilled.offset, bytes, size) != size) {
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
