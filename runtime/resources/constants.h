// The buffer for the application's constants.
#ifndef TW_RUNTIME_RESOURCES_CONSTANTS_H
#define TW_RUNTIME_RESOURCES_CONSTANTS_H

#include "runtime/state/graph.h"

tw_result tw_rt_create_constant_ring(tw_graph *graph);

#endif
