#include "support/threads.h"

#include "support/system.h"

typedef struct queue {
    tw_job *job;
    void *context;
    uint32_t count;
    tw_lock lock; // of the rest
    uint32_t next_job, next_worker;
} queue;

uint32_t tw_core_count(void) {
    const uint32_t cores = tw_processor_count();
    return cores > TW_MAX_THREADS ? TW_MAX_THREADS : cores;
}

static uint32_t take(queue *jobs, uint32_t *next) {
    tw_acquire(&jobs->lock);
    const uint32_t taken = (*next)++;
    tw_release(&jobs->lock);
    return taken;
}

static void work(void *argument) {
    queue *jobs = argument;
    const uint32_t worker = take(jobs, &jobs->next_worker);
    for (uint32_t index; (index = take(jobs, &jobs->next_job)) < jobs->count;)
        jobs->job(jobs->context, index, worker);
}

void tw_parallel_for(uint32_t threads, uint32_t count, tw_job *job, void *context) {
    queue jobs = {job, context, count, TW_LOCK_INIT};
    tw_thread helpers[TW_MAX_THREADS];
    uint32_t started = 0;
    while (started + 1 < threads && started + 1 < count && started + 1 < TW_MAX_THREADS &&
           tw_start_thread(&helpers[started], work, &jobs))
        started++;
    work(&jobs);
    while (started)
        tw_join_thread(&helpers[--started]);
}
