// Whether a fragment stage can tell how many samples its attachments have.
#ifndef TW_VARIANTS_SPIRV_SAMPLES_H
#define TW_VARIANTS_SPIRV_SAMPLES_H

#include "variants/spirv/module.h"

// False only if the stage gives each pixel the same result whatever its samples, and however often
// it runs there. Vulkan may run it more than once in a multisampled pixel.
bool tw_sees_samples(const tw_spirv *module);

// The first line of code that makes it so, if the module has lines.
tw_code_place tw_where_sees_samples(tw_arena *arena, const tw_spirv *module);

#endif
