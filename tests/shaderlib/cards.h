// Scenes of glowing cards, and the widths of their edges, for the camera's blurs.
#ifndef TW_TESTS_SHADERLIB_CARDS_H
#define TW_TESTS_SHADERLIB_CARDS_H

#include "tests/shaderlib/render.h"

// `camera` is the inside of a YAML map, and `objects` of a list. The mesh `card` faces +z, and the
// materials `bright` and `dark` show BRIGHT and DARK.
#define BRIGHT 8.0
#define DARK 0.5
const char *cards(const char *camera, const char *objects);

// The step from bright on the left to dark on the right, or from top to bottom, as the distribution
// of which it is the integral. It is taken over the middle 32 rows, or columns.
typedef struct edge {
    double position, deviation; // in pixels
} edge;
edge measure_edge(test_image image, bool across);

// Over the pixels at which `sharp` has this red.
double worst_change(test_image image, test_image sharp, double red);

#endif
