// Takes images off a scale, for a plan that runs only while that scale is 1.
#ifndef TW_COMPILER_REWRITE_FULL_SCALE_H
#define TW_COMPILER_REWRITE_FULL_SCALE_H

#include "compiler/model/work.h"

#define TW_MOST_FULL_SCALES 32 // the bits of `full_scales`

static inline bool tw_is_full_scale(const tw_sizing *sizing, uint32_t scale) {
    return scale < TW_MOST_FULL_SCALES &&
           sizing->scales[scale].numerator == sizing->scales[scale].denominator;
}

// The scale that just one of two sizes that follow the output is on, or TW_NONE.
uint32_t tw_scale_between(tw_size a, tw_size b);

// By resource, the images that must leave their scale together with this one. NULL if one can't.
const bool *tw_find_tied(const tw_work *work, uint32_t image);

// `scale` is TW_NONE to take them off.
void tw_put_on_scale(tw_work *work, const bool *tied, uint32_t scale);

// Gives each raster pass the scale that its attachments now have.
void tw_reshape_passes(tw_work *work);

#endif
