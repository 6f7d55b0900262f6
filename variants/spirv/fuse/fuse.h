// Joins the finished fragment stages of several passes into one.
#ifndef TW_VARIANTS_SPIRV_FUSE_FUSE_H
#define TW_VARIANTS_SPIRV_FUSE_FUSE_H

#include "graph/fusion.h"
#include "variants/model/code.h"

// `stages` has one for each member, and survey.h allows them all. With `debug` the result is not
// optimised, and keeps names and lines. Gives NULL, or what is wrong. Any thread may call it.
const char *tw_fuse_modules(tw_arena *arena, const tw_fusion_recipe *recipe, const tw_words *stages,
                            bool debug, tw_words *fused);

#endif
