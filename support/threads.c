#include "support/threads.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

// glslang and the SPIR-V optimiser recurse deeply, and some systems' default stacks are small.
#define STACK_BYTES ((size_t)16 << 20)

typedef struct queue {
    tw_job *job;
    void *context;
    uint32_t count;
    atomic_uint next_job, next_worker;
} queue;

uint32_t tw_core_count(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 1 ? 1 : cores > TW_MAX_THREADS ? TW_MAX_THREADS : (uint32_t)cores;
}

static void *work(void *argument) {
    queue *jobs = argument;
    uint32_t worker = jobs->next_worker++;
    for (uint32_t index = jobs->next_job++; index < jobs->count; index = jobs->next_job++)
        jobs->job(jobs->context, index, worker);
    return NULL;
}

void tw_parallel_for(uint32_t threads, uint32_t count, tw_job *job, void *context) {
    queue jobs = {.job = job, .context = context, .count = count};
    pthread_t helpers[TW_MAX_THREADS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    uint32_t started = 0;
    while (started + 1 < threads && started + 1 < count && started + 1 < TW_MAX_THREADS &&
           !pthread_create(&helpers[started], &attributes, work, &jobs))
        started++;
    pthread_attr_destroy(&attributes);
    work(&jobs);
    while (started)
        pthread_join(helpers[--started], NULL);
}
