// Specialization constants that cannot be left to the driver. Vulkan changes a constant's value,
// but not the offsets, locations, descriptor counts and dispatch sizes that follow from it. So a
// stage in which a keyword sizes anything is compiled again for each value.
#ifndef TW_VARIANTS_BUILDER_BAKES_H
#define TW_VARIANTS_BUILDER_BAKES_H

#include "variants/builder/request.h"

// Replaces each of a compiled request's units that needs it by one with `bakes`, and queues that.
void tw_queue_bakes(tw_unit_queue *queue, tw_request *request);

#endif
