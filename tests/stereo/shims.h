// Running a program on drivers that have rate maps, over shims that execute nothing. It gets the
// validation layer that this process would, and the test fails unless it exits with 0. The
// program's path is the first argument, and NULL the last.
#ifndef TW_TESTS_STEREO_SHIMS_H
#define TW_TESTS_STEREO_SHIMS_H

#include "tests/testing.h"

// Turnip, which has both kinds of map on an Adreno 750.
void run_on_adreno(const char *gpu, const char *const *arguments);

// The system's RADV as a Navi 21, which has shading rates.
void run_on_radeon(const char *const *arguments);

#endif
