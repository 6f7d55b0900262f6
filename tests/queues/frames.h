// Seeded random descriptions of callback passes, of which many are async.
#ifndef TW_TESTS_QUEUES_FRAMES_H
#define TW_TESTS_QUEUES_FRAMES_H

#include <stdbool.h>
#include <stdint.h>

#define RANDOM_PASSES 14
#define RANDOM_OPTIONS 2

// It has the scale "scene", the flags "o0" and "o1", and passes named "p" and a number. Of those,
// each third is skippable, and "p4" has the two turns of "n". Without `async` it is the same frame
// for one queue.
const char *random_async_frame(uint64_t seed, bool async);

#endif
