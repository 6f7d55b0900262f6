// Binding the application's images and buffers.
#ifndef TW_RUNTIME_RESOURCES_IMPORTS_H
#define TW_RUNTIME_RESOURCES_IMPORTS_H

#include "runtime/state/graph.h"

// Points the current plan's imports at what the application has bound.
tw_result tw_rt_bind_imports(tw_graph *graph);

// Keeps the old build's bindings that still fit.
void tw_rt_carry_imports(tw_rt_build *build, const tw_rt_build *old);

#endif
