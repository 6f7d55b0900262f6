// A mutex that needs no allocation.
#ifndef TW_RUNTIME_BASE_LOCK_H
#define TW_RUNTIME_BASE_LOCK_H

#include <stdbool.h>

#ifndef _WIN32
#include <pthread.h>
#endif

typedef struct tw_rt_lock {
#ifdef _WIN32
    void *slim_lock; // an SRWLOCK
#else
    pthread_mutex_t mutex;
#endif
} tw_rt_lock;

void tw_rt_lock_create(tw_rt_lock *lock);
void tw_rt_lock_destroy(tw_rt_lock *lock);
void tw_rt_acquire(tw_rt_lock *lock);
bool tw_rt_try_acquire(tw_rt_lock *lock);
void tw_rt_release(tw_rt_lock *lock);

#endif
