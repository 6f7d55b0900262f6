// Adreno's tile memory (GMEM), and the bins that a render pass is drawn in.
#ifndef TW_GRAPH_GMEM_H
#define TW_GRAPH_GMEM_H

#include "graph/format.h"

typedef struct tw_gmem {
    uint32_t bytes; // 0 for a GPU that has none
    // What the GPU keeps for its caches: in most render passes, and in one that has a resolve or a
    // store that it must draw instead of copying.
    uint32_t reserved, reserved_to_resolve;
    uint32_t alignment[2], max_extent[2]; // of a bin
    uint32_t pipes;                       // each sorts triangles into up to TW_BINS_IN_PIPE bins
} tw_gmem;

#define TW_BINS_IN_PIPE 32

// Of "Adreno 640" and so on. NULL for a model that isn't listed.
const tw_gmem *tw_adreno_gmem(uint32_t model);
// The listed model that is most like this one.
uint32_t tw_nearest_adreno(uint32_t model);

// A colour or depth attachment. The target of a resolve takes no GMEM.
typedef struct tw_gmem_image {
    const tw_format_info *format;
    uint32_t first, last; // the subpasses that use it, as an input too
    bool resolved, stored;
} tw_gmem_image;

// As many colour images as a profile may allow, and depth.
#define TW_MAX_GMEM_IMAGES 1025

typedef struct tw_gmem_request {
    const tw_gmem_image *images; // in the order of the render pass's attachments
    uint32_t image_count;
    uint32_t samples, layers; // views count as layers
    uint32_t extent[2];
    uint32_t area[4];   // the render area's left, top, right and bottom edges; all 0 for the whole
    bool has_densities; // the driver uses a density map, and gives each bin one density
} tw_gmem_request;

// Columns and rows of bins, and the pixels of one. All are 0 if not even the smallest bin fits.
typedef struct tw_bins {
    uint32_t count[2], extent[2];
} tw_bins;

tw_bins tw_lay_out_bins(const tw_gmem *gmem, const tw_gmem_request *request);

static inline uint64_t tw_bin_count(tw_bins bins) {
    return (uint64_t)bins.count[0] * bins.count[1];
}

typedef enum tw_tiling {
    TW_TILING_UNKNOWN, // it isn't a render pass, or the GPU has no GMEM
    TW_TILING_ON_TILE,
    TW_TILING_NO_ROOM, // the driver draws it in main memory
    // Likewise, since it can't sort triangles into so many bins and would draw them all in each.
    TW_TILING_TOO_MANY_BINS,
    TW_TILING_TESSELLATED, // likewise, whatever its size
} tw_tiling;

tw_tiling tw_tiling_of(const tw_gmem *gmem, tw_bins bins);

#endif
