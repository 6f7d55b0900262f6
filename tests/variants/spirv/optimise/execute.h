// Running a compute module on a buffer of seeded noise, at binding 0 of set 0.
#ifndef TW_TESTS_VARIANTS_SPIRV_OPTIMISE_EXECUTE_H
#define TW_TESTS_VARIANTS_SPIRV_OPTIMISE_EXECUTE_H

#include "variants/variants.h"

typedef struct buffer_words {
    uint32_t words[128];
} buffer_words;

// cmocka's group set-up and teardown.
int open_executor(void **state);
int close_executor(void **state);

buffer_words seeded_noise(void);
buffer_words execute(tw_module compute);

#endif
