// From a description to a pack.
#ifndef TW_TOOLS_COMPILE_DRIVER_H
#define TW_TOOLS_COMPILE_DRIVER_H

#include "pack/write/writer.h"
#include "tools/joining/joining.h"

typedef struct tw_driver_options {
    tw_schedule schedule;
    bool no_rewrites;
    uint32_t extent[2];       // zero: the platform's default
    tw_build_options shaders; // its platform is taken from the description
    // Called between planning and packing, if not NULL, and may change the plans.
    void (*amend)(void *context, tw_program *program);
    void *amend_context;
} tw_driver_options;

typedef struct tw_compiled_pack {
    const void *bytes;
    size_t size;
    const tw_program *program;
    tw_joined_program joined;
    const tw_build *build;
    tw_builder *builder; // after a failure too, for the files that it read
} tw_compiled_pack;

// Plans the description, builds its shaders and packs both. The bytes depend on the inputs alone.
// A shard has none. False after an error. Either way, free the result.
bool tw_compile_pack(tw_arena *arena, tw_diagnostics *diagnostics,
                     const tw_description *description, const tw_driver_options *options,
                     tw_compiled_pack *result);
// `bytes` and `program` are the arena's, and outlive this.
void tw_compiled_pack_free(tw_compiled_pack *result);

#endif
