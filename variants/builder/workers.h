// What the threads of a build share.
#ifndef TW_VARIANTS_BUILDER_WORKERS_H
#define TW_VARIANTS_BUILDER_WORKERS_H

#include "support/system.h"
#include "variants/builder/cache.h"
#include "variants/model/build.h"
#include "variants/model/options.h"

typedef struct tw_workers {
    const tw_build_context *context;
    tw_cache cache;
    tw_hash toolchain; // of all that every result depends on

    tw_lock lock; // a worker holds it to use what follows, or the context's arena
    tw_build_statistics statistics;
    uint32_t done, total;
    tw_spill spill;
    // For parts.c:
    tw_table parts;
    tw_arena parts_arena;
    uint64_t held_words;
} tw_workers;

void tw_open_workers(tw_workers *workers, const tw_build_context *context);
void tw_close_workers(tw_workers *workers);

// Adds one to a figure of the statistics. Any thread may call it.
void tw_count_work(tw_workers *workers, uint32_t *counter);

// Counts one more piece of work as done. Any thread may call it.
void tw_advance_progress(tw_workers *workers);

#endif
