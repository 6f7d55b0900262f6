// Arithmetic on sizes.
#ifndef TW_COMPILER_MODEL_SIZE_H
#define TW_COMPILER_MODEL_SIZE_H

#include "compiler/model/work.h"

// Whether two sizes agree at every output extent and every value of every scale.
bool tw_same_size(tw_size a, tw_size b);

tw_size tw_mip_size(tw_size size, uint32_t mip);

// The size with its scale's value multiplied into its factor.
tw_size tw_scaled_size(tw_size size, const tw_sizing *sizing);

void tw_size_extent(tw_size size, const tw_sizing *sizing, uint32_t extent[3]);

// Whether it is a buffer whose bytes are known only at run time.
static inline bool tw_is_sized_late(const tw_plan_resource *resource) {
    return resource->buffer_bytes && resource->size.rule;
}

// How many mips an image has at this extent.
uint32_t tw_mips_at(const tw_plan_resource *image, const uint32_t extent[3]);

// Of a resource of the work, whose factor doesn't include its scale yet.
uint64_t tw_part_bytes(const tw_work *work, const tw_sizing *sizing, tw_part part);

// Whether two parts agree in size and format, so that a copy between them converts nothing.
bool tw_same_pixels(const tw_work *work, tw_part from, tw_part to);

// Whether a rate map whose size follows the device has the tiles of attachments of this size.
bool tw_map_covers(tw_size map, tw_size size);

// "0.5 of the output", "scene * 0.5", "512x512".
const char *tw_size_text(tw_arena *arena, const tw_frame *frame, tw_size size);

#endif
