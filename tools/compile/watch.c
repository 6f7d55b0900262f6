// It polls, which works on every file system, and with editors that save by renaming.
#include "tools/compile/watch.h"

#include <stdbool.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

#define NANOSECONDS 1000000000
static const struct timespec poll_interval = {0, NANOSECONDS / 20};

static int64_t in_nanoseconds(struct timespec time) {
    return (int64_t)time.tv_sec * NANOSECONDS + time.tv_nsec;
}

// When the file last changed, or 0 if it is missing. Unlike the time of modification, a checkout or
// a copy can't set this back.
static int64_t changed_at(const char *path) {
    struct stat status;
    return stat(path, &status) ? 0 : in_nanoseconds(status.st_ctim);
}

static bool is_file(const char *path) {
    struct stat status;
    return !stat(path, &status) && S_ISREG(status.st_mode);
}

// Files' times come from a clock that lags by up to a tick, so let it catch up.
struct timespec tw_watch_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    nanosleep(&poll_interval, NULL);
    return now;
}

void tw_watch_wait(tw_arena *arena, tw_strings paths, struct timespec start) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    int64_t *times = TW_NEW(arena, int64_t, paths.count);
    for (uint32_t i = 0; i < paths.count; i++) {
        times[i] = changed_at(paths.items[i]);
        // Saved during the build. A folder doesn't count, since the build itself may write there.
        if (times[i] > in_nanoseconds(start) && times[i] <= in_nanoseconds(now) &&
            is_file(paths.items[i]))
            return;
    }
    for (bool changed = false; !changed;) {
        nanosleep(&poll_interval, NULL);
        for (uint32_t i = 0; i < paths.count; i++)
            changed |= changed_at(paths.items[i]) != times[i];
    }
}
