// Specialization constants that cannot be left to the driver. Vulkan changes a constant's value,
// but not the offsets, locations, descriptor counts and dispatch sizes that follow from it. So a
// stage in which a keyword sizes anything is compiled again for each value.
#ifndef TW_VARIANTS_BAKE_H
#define TW_VARIANTS_BAKE_H

#include "variants/builder.h"

// Replaces each of a compiled request's units that needs it by one with `bakes`, and queues that.
void tw_queue_bakes(tw_builder *builder, tw_request *request);

// Preprocessed text in which the bakes that place something are ordinary constants.
const char *tw_bake_text(tw_arena *arena, const char *text, tw_bakes bakes);

// Makes the bakes, and all that follows from them alone, ordinary constants of `module`. Gives
// NULL, or what is wrong with the result.
const char *tw_bake_module(tw_arena *arena, tw_bakes bakes, tw_spirv *module);

#endif
