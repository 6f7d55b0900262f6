// What a render pass takes of a tile, in each of the ways that GPUs count it.
#ifndef TW_COMPILER_MODEL_TILE_H
#define TW_COMPILER_MODEL_TILE_H

#include "compiler/model/work.h"

// ---- Mali and Apple: a limit on the bits of colour ----

// What `tile_buffer_bytes` must hold.
#define TW_SMALLEST_TILE_PIXELS (16 * 16)

// The bits a sample that an access takes on tile: 0 unless it is a colour attachment.
uint32_t tw_tile_bits(const tw_work *work, const tw_access *access);

// The most of those in one render pass; 0 is no limit.
uint32_t tw_tile_bit_limit(const tw_platform *platform, uint32_t samples);

// ---- Adreno: bins that shrink until they fit in GMEM ----
//
// `nodes` are those of one render pass, in the order written.

// Before their step is built. If merged passes stay in GMEM by this, they do whatever is stored.
tw_bins tw_bins_of(const tw_work *work, const tw_sizing *sizing, const uint32_t *nodes,
                   uint32_t count);

// A pass is replayed for each bin. Merging pays for the bins beyond those that it has alone.
uint64_t tw_price_of_bins(const tw_platform *platform, uint64_t merged, uint64_t alone);

// That price for all of the passes, in bytes of traffic.
uint64_t tw_price_of_merging(const tw_work *work, const tw_sizing *sizing, const tw_indices *nodes);

#endif
