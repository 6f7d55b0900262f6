// What benchmarks share. Each is a program, run by `scripts/bench NAME` in an empty scratch folder.
// TW_SOURCE_DIR is the source tree and TW_COMMAND the built command.
#ifndef TW_BENCH_BENCH_H
#define TW_BENCH_BENCH_H

#include <stddef.h>

// Seconds on the wall clock, and of CPU time in this process and its finished children.
double bench_wall_seconds(void);
double bench_cpu_seconds(void);
// Of this thread alone, so that a software driver's threads don't count.
double bench_thread_seconds(void);

// Sorts the samples.
double bench_median(double *samples, size_t count);

#endif
