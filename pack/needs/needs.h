// What modules, and the layouts that they run with, need of a device.
#ifndef TW_PACK_NEEDS_NEEDS_H
#define TW_PACK_NEEDS_NEEDS_H

#include "pack/needs/device.h"
#include "variants/spirv/module.h"

typedef struct tw_module_needs {
    tw_strings needs;    // as in registry.h
    const char *refused; // a capability or an extension that it declares; or NULL
    VkSubgroupFeatureFlags subgroup_operations;
    bool interpolates;                 // with interpolateAtOffset or the like
    uint32_t input_span, output_span;  // the locations up to the last that it reads, and writes
    bool makes_isolines, makes_points; // by tessellation
    // From its execution modes; 0 where it has none.
    uint32_t output_vertices, output_primitives, invocations, local_size[3];
} tw_module_needs;

// module.c
tw_module_needs tw_find_module_needs(tw_arena *arena, const tw_module *module);

// block_layout.c. Adds the features for blocks that are packed tighter than Vulkan 1.1 allows.
void tw_add_layout_needs(tw_arena *arena, const tw_spirv *module, tw_strings *needs);

// limits.c. Holds each pass and shader to the platform's limits, and fills in the greatest demands
// of each plan and of all. `modules` is indexed as the build's.
void tw_find_demands(tw_arena *arena, tw_diagnostics *diagnostics, const tw_program *program,
                     const tw_built_passes *built, const tw_module_needs *modules,
                     tw_pack_needs *needs);

#endif
