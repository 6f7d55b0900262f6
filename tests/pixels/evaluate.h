// A recipe on the CPU: every pass, in the order written, on images that are never discarded.
#ifndef TW_TESTS_PIXELS_EVALUATE_H
#define TW_TESTS_PIXELS_EVALUATE_H

#include "tests/pixels/recipe.h"

#define RECIPE_MAX_MIPS 3

typedef struct cpu_image {
    uint32_t *texels[RECIPE_MAX_MIPS]; // by mip: row after row, then layer after layer
    uint32_t written;                  // the cells, in this frame
} cpu_image;

typedef struct evaluation {
    tw_arena *arena;
    const recipe *frame;
    VkExtent2D output;
    bool lowered; // the scale
    cpu_image images[RECIPE_MAX_RESOURCES], previous[RECIPE_MAX_RESOURCES];
    bool remembered[RECIPE_MAX_RESOURCES]; // the last frame kept it as history
    const struct evaluation *before_pass;  // what the running pass samples
} evaluation;

// Imported resources start as zeros.
evaluation *evaluation_start(tw_arena *arena, const recipe *frame, VkExtent2D output);

// What changes size starts again.
void evaluation_resize(evaluation *state, VkExtent2D output);

// Images on the scale keep their nearest texels. Imports on it start again.
void evaluation_rescale(evaluation *state, bool lowered);

// See gates.h for `choice`.
void evaluate_frame(evaluation *state, uint64_t setting, uint32_t choice);

uint32_t evaluation_texel_count(const evaluation *state, uint32_t resource, uint32_t mip);

#endif
