// Drawing with a fragment module, once for each count of lights.
#ifndef TW_TESTS_VARIANTS_SPIRV_UNROLL_RENDER_H
#define TW_TESTS_VARIANTS_SPIRV_UNROLL_RENDER_H

#include "variants/variants.h"

#define LIGHT_COUNT 6
#define PICTURE_WIDTH 64

// Row i is drawn with `draw.count` at i. A pixel that is discarded stays 0.
typedef struct picture {
    uint32_t rows[LIGHT_COUNT + 1][PICTURE_WIDTH];
} picture;

// cmocka's group set-up and teardown.
int open_renderer(void **state);
int close_renderer(void **state);

// Binding 0 of set 0 is a uniform buffer of seeded noise.
picture render(tw_module fragment);

#endif
