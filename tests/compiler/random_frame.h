// Seeded random frames of callback passes, shaped like real ones, for the scheduler's tests and
// benchmarks. Formats and sizes are pinned, so their traffic can be worked out without a compiler.
#ifndef TW_TESTS_COMPILER_RANDOM_FRAME_H
#define TW_TESTS_COMPILER_RANDOM_FRAME_H

#include "graph/frame.h"

typedef enum random_size { RANDOM_FULL, RANDOM_HALF, RANDOM_SQUARE } random_size;
#define RANDOM_SQUARE_SIDE 1024

typedef enum random_role {
    RANDOM_TEMPORARY,
    RANDOM_PRESENT,
    RANDOM_EXPORTED,
    RANDOM_PERSISTENT,
    RANDOM_IMPORTED,
} random_role;

typedef struct random_resource {
    const char *format; // NULL for a buffer
    uint32_t bytes;     // of a pixel, or of the whole buffer
    bool depth;
    random_size size;
    uint32_t samples;
    random_role role;
} random_resource;

typedef struct random_use {
    tw_use_kind kind;
    uint32_t resource;
    bool previous, clear;
} random_use;

typedef struct random_pass {
    TW_LIST(random_use) uses;
    random_size size;
    uint32_t samples;
    bool compute, covers, keep, never_merge;
    uint32_t area[4]; // in quarters; none if its width is 0
} random_pass;

// Resource i is named "r" and i, and pass i "p" and i. Resource 0 is the present image.
typedef struct random_frame {
    TW_LIST(random_resource) resources;
    TW_LIST(random_pass) passes;
} random_frame;

// Most of its passes feed a result.
random_frame random_frame_generate(tw_arena *arena, uint64_t seed, uint32_t pass_count);

// Gives most of its raster passes an area.
void random_frame_add_areas(random_frame *frame, uint64_t seed);

const char *random_frame_yaml(tw_arena *arena, const random_frame *frame);

#endif
