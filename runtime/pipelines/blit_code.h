// A shader blit's SPIR-V.
#ifndef TW_RUNTIME_PIPELINES_BLIT_CODE_H
#define TW_RUNTIME_PIPELINES_BLIT_CODE_H

#include "runtime/pipelines/spirv.h"

// Three vertices that cover the target with the image at set 0, binding 0. Where
// specialization constant 0 is true, the image's colours are decoded from sRGB.
tw_rt_code tw_rt_blit_vertex_code(void);

tw_rt_code tw_rt_blit_fragment_code(void);

#endif
