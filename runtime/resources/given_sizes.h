// The sizes that the application gives to `resizable` buffers and imports.
#ifndef TW_RUNTIME_RESOURCES_GIVEN_SIZES_H
#define TW_RUNTIME_RESOURCES_GIVEN_SIZES_H

#include "runtime/state/graph.h"

// Call it once every stored plan has its resources. Sizes carry over from `old`, which may be NULL,
// where they still suit.
tw_result tw_rt_start_given_sizes(tw_rt_build *build, const tw_rt_build *old);

// Checks a size for a resizable resource: `bytes` for a buffer, whose words it then puts in
// `extent`. With no listener it reports nothing.
tw_result tw_rt_check_given_size(const tw_rt_host *listener, const tw_rt_build *build,
                                 const tw_rt_resource *resource, VkDeviceSize bytes,
                                 VkExtent3D *extent);

// Makes the wanted size the current one, where that changes no extent.
void tw_rt_note_current_size(tw_graph *graph, tw_rt_given_size *given);

// Makes a name's wanted size its current one. Temporaries and objects are only marked for a refit.
void tw_rt_apply_given_size(tw_graph *graph, uint32_t name);

void tw_rt_apply_given_sizes(tw_graph *graph);

#endif
