// What shaders must do where an image's format differs from what its need asks for.
#ifndef TW_COMPILER_MODEL_TEXELS_H
#define TW_COMPILER_MODEL_TEXELS_H

#include "compiler/model/work.h"

// What the need's own formats would clamp to, where a float may replace them.
tw_value_range tw_range_of_need(const tw_resource *declared);
bool tw_meets_need(const tw_format_info *format, const tw_need *need);

// Whether the pass, or one of its sweeps, blends into it; and whether in a way that adds.
bool tw_access_blends(const tw_pass_node *node, const tw_access *access);
bool tw_access_adds(const tw_pass_node *node, const tw_access *access);

// Whether its sampler takes the least or the greatest texel, and the shaders do that themselves.
bool tw_shaders_reduce(const tw_work *work, const tw_pass_node *node, const tw_access *access);

// Whether some device lacks its format, and takes a substitute.
bool tw_may_be_replaced(const tw_plan_resource *image);

// Fills in `texel_rules`, for the formats that are chosen.
void tw_find_texel_rules(tw_work *work);

// False where shaders that can are to do the linear filtering of this format.
bool tw_counts_on_filter(const tw_platform *platform, const tw_format_info *format);

// Whether shaders could filter this use themselves, if its format can't.
bool tw_can_interpolate(const tw_work *work, const tw_pass_node *node, const tw_access *access);

// The rules for one use of an image that the description lists.
tw_texel_rules tw_rules_of_use(const tw_work *work, const tw_pass_node *node,
                               const tw_access *access);

// Whether it writes in a way that no shader of the pack can clamp.
bool tw_is_unseen_write(const tw_pass_node *node, const tw_access *access);

#endif
