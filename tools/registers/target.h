// The GPUs whose compilers tell what shaders use, and opening those that run in this process: AMD's
// families, which need no GPU, and the installed one.
#ifndef TW_TOOLS_REGISTERS_TARGET_H
#define TW_TOOLS_REGISTERS_TARGET_H

#include "tools/drivers/gpus.h"
#include "tools/gpu/gpu.h"

// As a flag's choices. The first is what `budget: {vgprs: N}` counts on, unless told otherwise.
#define TW_REGISTER_TARGETS \
    "navi21|polaris10|vega10|navi10|vangogh|gfx1100" TW_MESA_GPUS(TW_GPU_CHOICE) "|device"

// `choice` is an index into those.
const char *tw_register_target(tw_arena *arena, uint32_t choice);

// For a family this forks and changes the environment, so no other thread may be running. A missing
// driver is reported at `at`. Close the GPU whether or not this succeeds.
bool tw_open_compiler(tw_gpu *gpu, const char *target, tw_diagnostics *diagnostics, tw_location at);

#endif
