// A trial plays a recipe on the device and on the CPU side by side, and compares their results.
#ifndef TW_TESTS_PIXELS_TRIAL_H
#define TW_TESTS_PIXELS_TRIAL_H

#include "tests/pixels/evaluate.h"
#include "tests/pixels/rig.h"

// Odd, so that halves and mips round.
#define TRIAL_EXTENT ((VkExtent2D){21, 13})

typedef struct trial {
    const recipe *frame;
    rig *device;
    evaluation *reference;
} trial;

// Writes the description and its shaders into the scratch folder, and gives the description's path.
const char *write_recipe(const recipe *frame);

trial trial_start(const recipe *frame, const rig_options *options);
// See gates.h for `choice`.
void trial_frame(trial *both, uint64_t setting, uint32_t choice);
void trial_resize(trial *both, VkExtent2D extent, rig_screen screen);

// At this extent an image on the scale has odd sides at every mip, lowered or not, so that no
// texel's centre lies between two of the other size.
#define TRIAL_SCALING_EXTENT ((VkExtent2D){84, 41})
void trial_rescale(trial *both, bool lowered);

// Finishes the frames so far. Describes the first texel of a result that differs, or is NULL.
const char *trial_difference(trial *both);

// The same, failing the test.
void trial_compare(trial *both);

#endif
