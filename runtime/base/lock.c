// Locks on Windows and on POSIX.
#include "runtime/base/lock.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

#ifdef _WIN32

void tw_rt_lock_create(tw_rt_lock *lock) {
    InitializeSRWLock((SRWLOCK *)lock);
}

void tw_rt_lock_destroy(tw_rt_lock *lock) {
    (void)lock;
}

void tw_rt_acquire(tw_rt_lock *lock) {
    AcquireSRWLockExclusive((SRWLOCK *)lock);
}

bool tw_rt_try_acquire(tw_rt_lock *lock) {
    return TryAcquireSRWLockExclusive((SRWLOCK *)lock);
}

void tw_rt_release(tw_rt_lock *lock) {
    ReleaseSRWLockExclusive((SRWLOCK *)lock);
}

#else

void tw_rt_lock_create(tw_rt_lock *lock) {
    *lock = (tw_rt_lock){PTHREAD_MUTEX_INITIALIZER};
}

void tw_rt_lock_destroy(tw_rt_lock *lock) {
    pthread_mutex_destroy(&lock->mutex);
}

void tw_rt_acquire(tw_rt_lock *lock) {
    pthread_mutex_lock(&lock->mutex);
}

bool tw_rt_try_acquire(tw_rt_lock *lock) {
    return pthread_mutex_trylock(&lock->mutex) == 0;
}

void tw_rt_release(tw_rt_lock *lock) {
    pthread_mutex_unlock(&lock->mutex);
}

#endif
