// The arithmetic of `$(...)`.
#ifndef TW_GRAPH_READ_ARITHMETIC_H
#define TW_GRAPH_READ_ARITHMETIC_H

#include <stdbool.h>

typedef bool tw_lookup(void *context, const char *name, double *value);

// Works out the "(...)" that `*text` starts with, and moves past it. Gives a fault, or NULL.
const char *tw_calculate(const char **text, tw_lookup *lookup, void *context, double *result);

#endif
