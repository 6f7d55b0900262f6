// Changing the size of what is not resampled: buffers, and images that follow an import.
#ifndef TW_RUNTIME_RESOURCES_REFIT_H
#define TW_RUNTIME_RESOURCES_REFIT_H

#include "runtime/state/graph.h"

// Whether it can serve the resource at this extent. A buffer may be longer than it need be.
bool tw_rt_backing_serves(const tw_rt_resource *resource, const tw_rt_backing *backing,
                          VkExtent3D extent);

// Gives a lasting resource of the current plan its placement's size. A resizable buffer keeps the
// contents that it has, if any, and all else starts again.
tw_result tw_rt_refit_object(tw_graph *graph, uint32_t index, bool has_contents);

#endif
