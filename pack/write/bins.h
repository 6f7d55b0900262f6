// The bins of a packed render pass on any Adreno, whichever GPU it was planned for.
#ifndef TW_PACK_WRITE_BINS_H
#define TW_PACK_WRITE_BINS_H

#include "graph/gmem.h"
#include "pack/reader.h"

// For a raster step whose attachments have this extent and their first choice of format, recorded
// as one render pass; or as one rendering under dynamic rendering. There are
// no bins if it has formats or more images than a plan can have.
tw_bins tw_packed_step_bins(const tw_gmem *gmem, const tw_packed *pack, const tw_packed_plan *plan,
                            const tw_packed_step *step, const uint32_t extent[2],
                            bool as_one_rendering);

#endif
