// A scene for the lighting's tests, and ways to draw and compare it.
#ifndef TW_TESTS_SHADERLIB_COURT_H
#define TW_TESTS_SHADERLIB_COURT_H

#include "tests/shaderlib/render.h"

// A ball 5 metres wide, standing at the origin on a wide ground. Both are of colour 0.7 and
// roughness 0.3. `lighting` is the inside of a YAML map, and `lights` of a list.
const char *court(const char *lighting, const char *lights);

// Draws the scene after the job's own passes, once for each entry of `keys`, which ends in NULL.
// The shader is the job's `plain`; left out, it is `lit`'s stages without their keywords.
const test_image *draw_each(render_job job, const char *const *keys);

// It fails the test at any value that isn't finite.
double worst_relative_difference(test_image image, test_image reference);

#endif
