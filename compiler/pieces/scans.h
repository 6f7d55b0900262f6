// Scans a pass once for all the settings in which it is the same. The shader builder keeps pointers
// into what it has scanned, so this also tells which frames must be kept.
#ifndef TW_COMPILER_PIECES_SCANS_H
#define TW_COMPILER_PIECES_SCANS_H

#include "compiler/model/work.h"

typedef struct tw_scans {
    tw_arena *arena;
    tw_scan_function *scan; // or NULL
    void *context;
    tw_table facts;
    bool has_scanned; // set whenever `scan` is called
} tw_scans;

// Its context is a tw_scans that has a `scan`.
tw_scan_function tw_scan_once;

// Of all that the description says of a pass and its shaders, but for the resources that it names.
tw_hash tw_hash_pass(const tw_frame *frame, const tw_pass *pass);

#endif
