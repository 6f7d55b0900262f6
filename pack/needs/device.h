// All that a pack needs of a device: features, extensions, subgroup operations and limits.
#ifndef TW_PACK_NEEDS_DEVICE_H
#define TW_PACK_NEEDS_DEVICE_H

#include "pack/format.h"
#include "pack/needs/built_passes.h"
#include "pack/needs/registry.h"

// As in tw_packed_demand.
typedef struct tw_limit_demand {
    tw_packed_limit limit;
    uint32_t amount;
    const char *name;
    bool bindless;
} tw_limit_demand;
typedef TW_LIST(tw_limit_demand) tw_limit_demands;

typedef struct tw_device_needs {
    tw_device_requirements requirements;
    tw_limit_demands demands;
    uint32_t subgroup_operations, subgroup_stages, quad_stages; // as in tw_packed_summary
    uint32_t portable_features;                                 // likewise
} tw_device_needs;

typedef struct tw_pack_needs {
    tw_device_needs all;
    tw_device_needs *of_plan; // each includes those of the shaders that no pass names
} tw_pack_needs;

// Reports the SPIR-V that Tilewright refuses, and what is over the platform's limits.
tw_pack_needs tw_find_device_needs(tw_arena *arena, tw_diagnostics *diagnostics,
                                   const tw_program *program, const tw_built_passes *built,
                                   uint32_t threads);

#endif
