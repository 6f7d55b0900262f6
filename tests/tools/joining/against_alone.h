// Proving a description's settings as they are joined, and pricing each against itself compiled
// alone.
#ifndef TW_TESTS_TOOLS_JOINING_AGAINST_ALONE_H
#define TW_TESTS_TOOLS_JOINING_AGAINST_ALONE_H

#include "compiler/model/plan.h"

// Ratios are of joined traffic to traffic alone.
typedef struct comparison {
    uint32_t settings, over; // all, and those whose ratio is over 1.05
    uint32_t unfollowed;     // those whose joined plan the compiler's own rules don't allow
    double sum, worst, of_defaults;
    uint32_t having[TW_REWRITE_KIND_COUNT]; // the settings with such a rewrite
} comparison;

// Adds the defaults and some random settings, none of which the compiler has tried, to `sum`.
void compare_with_alone(const char *path, const char *platform, uint32_t settings, comparison *sum);

void print_comparison(const char *name, const comparison *sum);

#endif
