// Running a program on Turnip, which has both kinds of rate map and executes nothing.
#ifndef TW_TESTS_STEREO_ADRENO_H
#define TW_TESTS_STEREO_ADRENO_H

#include "tests/testing.h"

// Fails the test unless it exits with 0. The program's path is the first argument, and NULL the
// last. It gets the validation layer that this process would.
void run_on_adreno(const char *gpu, const char *const *arguments);

#endif
