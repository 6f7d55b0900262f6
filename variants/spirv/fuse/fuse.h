// Joins the finished fragment or compute stages of several passes into one.
#ifndef TW_VARIANTS_SPIRV_FUSE_FUSE_H
#define TW_VARIANTS_SPIRV_FUSE_FUSE_H

#include "graph/fusion.h"
#include "variants/model/code.h"

// The variants of a member among which a fused shader chooses as it runs. Those with the same code
// have the same `items`.
typedef TW_LIST(tw_words) tw_member_code;

// `members` has one for each, and survey.h allows them all. With `debug` the result is not
// optimised, and keeps names and lines. Gives NULL, or what is wrong. Any thread may call it.
const char *tw_fuse_modules(tw_arena *arena, const tw_fusion_recipe *recipe,
                            const tw_member_code *members, const uint32_t local_size[3], bool debug,
                            tw_words *fused);

// The same for the stage that runs in the place of a captured member's: see capture.h.
const char *tw_make_capture(tw_arena *arena, const tw_fusion_recipe *recipe, uint32_t member,
                            tw_words stage, tw_words *capture);

#endif
