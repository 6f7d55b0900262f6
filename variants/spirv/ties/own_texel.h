// Proves that a fragment stage takes from an image only the texel at its own pixel.
#ifndef TW_VARIANTS_SPIRV_TIES_OWN_TEXEL_H
#define TW_VARIANTS_SPIRV_TIES_OWN_TEXEL_H

#include "variants/spirv/reflection.h"

// Judges an instruction that uses an image, in a module that is in SSA form. For TW_PIXEL_BY_UV,
// `varying` gets the input whose first two components are the coordinate: whether that is the
// pixel's place is for the caller to know.
tw_pixel_verdict tw_judge_texel(const tw_spirv *module, const tw_instruction *at, bool has_layers,
                                uint32_t *varying);

// The same for a compute stage: whether it loads, fetches or stores at gl_GlobalInvocationID.xy.
bool tw_is_invocations_texel(const tw_spirv *module, const tw_instruction *at);

// Sets `pixel` and `pixel_varying` for each sampled image in a descriptor set.
void tw_find_pixel_uses(tw_arena *arena, const tw_spirv *module, uint32_t set,
                        tw_reflection *reflection);

#endif
