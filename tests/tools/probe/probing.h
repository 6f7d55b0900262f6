// Running the command on Mesa's drivers, for a test.
#ifndef TW_TESTS_TOOLS_PROBE_PROBING_H
#define TW_TESTS_TOOLS_PROBE_PROBING_H

#include "graph/platform.h"
#include "tests/testing.h"
#include "tools/drivers/mesa.h"

// What the child wrote. A failure, or a missing driver, fails the test.
const char *run_on(const char *gpu, tw_child child);

// Writes the scratch file GPU.yaml with `probe`, and gives its path.
const char *probe_on(const char *gpu);

const tw_platform *load_profile(const char *name);

#endif
