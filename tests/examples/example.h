// Compiles and draws the examples with the command, as a user would.
#ifndef TW_TESTS_EXAMPLES_EXAMPLE_H
#define TW_TESTS_EXAMPLES_EXAMPLE_H

#include "tests/images.h"

#include <jansson.h>

// A flag for `compile`. Tests of the examples compile many of the same shaders, so scripts/test
// gives them one cache for each build.
#define EXAMPLE_CACHE "--cache \"${TILEWRIGHT_TEST_CACHE:-.cache/tilewright}\""

// An example, and what a test changes in its own copy of it. Only `name` is needed.
typedef struct example {
    const char *name;     // its folder in examples/
    const char *platform; // left out: desktop
    const char *schedule; // left out: best
    const char *extent;   // left out: 240x108
    uint32_t frames;      // left out: 1
    bool built_in_scene;  // in place of its scene.yaml
    // Scripts for `sed -E`, without single quotes. One that changes nothing fails the test.
    const char *edit_frame, *edit_scene;
} example;

// Its pack's name in the scratch folder. Each is compiled only once.
const char *example_pack(example shown);

// The last frame of `tilewright run` with these further flags. Each is drawn only once.
test_image example_draw(example shown, const char *flags);

// The output of `tilewright explain --format json` with these further flags. The caller frees it.
json_t *example_plan(example shown, const char *flags);

// Whether the plan runs both passes, in one step.
bool example_merges(const json_t *plan, const char *pass, const char *other);

// Under a setting, which is flags such as "" or "--set ssao=false": the example passes --validate
// with and without --poison, and draws the very pixels of its naive plan.
void example_check_plan(example shown, const char *setting);

// The same on mali-g71, mali-g76 and desktop, under each of `settings`. The list ends with NULL.
void example_check_every_plan(example shown, const char *const *settings);

#endif
