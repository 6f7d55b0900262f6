// Parts of resources, which the compiler's plans, packed plans and their outlines all name alike.
#ifndef TW_PACK_PARTS_PART_H
#define TW_PACK_PARTS_PART_H

#include <stdbool.h>
#include <stdint.h>

// Mips and layers of an image, or a whole buffer (one of each). It lies within its resource, and
// isn't empty. Packs store it as it is.
typedef struct tw_part {
    uint32_t resource; // in the plan
    uint32_t mip, mip_count, layer, layer_count;
} tw_part;

static inline bool tw_same_part(tw_part a, tw_part b) {
    return a.resource == b.resource && a.mip == b.mip && a.mip_count == b.mip_count &&
           a.layer == b.layer && a.layer_count == b.layer_count;
}

static inline bool tw_parts_overlap(tw_part a, tw_part b) {
    return a.resource == b.resource && a.mip < b.mip + b.mip_count && b.mip < a.mip + a.mip_count &&
           a.layer < b.layer + b.layer_count && b.layer < a.layer + a.layer_count;
}

// Adds `more` to the part, if it is the mips or the layers that follow it.
static inline bool tw_extend_part(tw_part *part, tw_part more) {
    if (part->resource != more.resource)
        return false;
    if (part->layer == more.layer && part->layer_count == more.layer_count &&
        part->mip + part->mip_count == more.mip)
        part->mip_count += more.mip_count;
    else if (part->mip == more.mip && part->mip_count == more.mip_count &&
             part->layer + part->layer_count == more.layer)
        part->layer_count += more.layer_count;
    else
        return false;
    return true;
}

#endif
