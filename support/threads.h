// Running independent jobs on several cores.
#ifndef TW_SUPPORT_THREADS_H
#define TW_SUPPORT_THREADS_H

#include <stdint.h>

#define TW_MAX_THREADS 256

uint32_t tw_core_count(void);

// `worker` is below the thread count, and no two jobs that run at once share it.
typedef void tw_job(void *context, uint32_t index, uint32_t worker);

// Runs jobs 0 to count - 1, started in order, on up to `threads` threads, the caller's among them.
void tw_parallel_for(uint32_t threads, uint32_t count, tw_job *job, void *context);

#endif
