// What a module's code holds, counted without a driver.
#ifndef TW_VARIANTS_SPIRV_COUNTS_H
#define TW_VARIANTS_SPIRV_COUNTS_H

#include "support/arena.h"

// Each instruction counts once, however often it runs.
typedef struct tw_spirv_counts {
    uint32_t instructions; // in functions, without labels, lines and merge declarations
    uint32_t loops;
    uint32_t branches;         // that have a choice of targets
    uint32_t dynamic_indices;  // into arrays, vectors and matrices: those that aren't constants
    uint32_t texture_reads;    // samples, fetches, gathers and reads of attachments and images
    uint32_t float_operations; // one for each component
    uint32_t half_operations;  // those of them that are 16-bit or of relaxed precision
} tw_spirv_counts;

// All zeros if the words aren't SPIR-V.
tw_spirv_counts tw_count_spirv(const uint32_t *words, size_t word_count);

#endif
