// What the threads of a build share.
#ifndef TW_VARIANTS_BUILDER_WORKERS_H
#define TW_VARIANTS_BUILDER_WORKERS_H

#include "variants/builder/cache.h"
#include "variants/model/build.h"
#include "variants/model/options.h"

#include <pthread.h>

typedef struct tw_workers {
    const tw_build_context *context;
    tw_cache cache;
    tw_hash toolchain; // of all that every result depends on

    pthread_mutex_t lock; // a worker holds it to use what follows, or the context's arena
    tw_build_statistics statistics;
    uint32_t done, total;
} tw_workers;

void tw_open_workers(tw_workers *workers, const tw_build_context *context);
void tw_close_workers(tw_workers *workers);

// Counts one more piece of work as done. Any thread may call it.
void tw_advance_progress(tw_workers *workers);

#endif
