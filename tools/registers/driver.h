// Asking a Vulkan driver what its compiler makes of some modules. Any thread may ask.
#ifndef TW_TOOLS_REGISTERS_DRIVER_H
#define TW_TOOLS_REGISTERS_DRIVER_H

#include "tools/drivers/mesa.h"
#include "tools/gpu/gpu.h"
#include "tools/registers/measurement.h"
#include "tools/registers/pipeline.h"

// On a driver in this process. Loads are counted in its assembly, which takes longer.
tw_measurement tw_measure(tw_arena *arena, const tw_gpu *gpu, const tw_pipeline_code *code,
                          bool count_loads);

// On one of Mesa's drivers for phones, in another process, which is slow to start: give it many at
// once. One that crashes the driver gets a `failure`. Gives the device's name; or NULL, after an
// error at `at`, if the driver does not start.
const char *tw_measure_on_mesa(tw_arena *arena, tw_diagnostics *diagnostics, tw_location at,
                               const tw_mesa *mesa, const tw_pipeline_code *codes, uint32_t count,
                               tw_measurement *results);

#endif
