// Measuring the variants of a pack.
#ifndef TW_TOOLS_REGISTERS_SURVEY_H
#define TW_TOOLS_REGISTERS_SURVEY_H

#include "pack/reader.h"
#include "tools/registers/driver.h"
#include "variants/builder/cache.h"

// A variant with another module in one of its stages. One that is zero is passed over.
typedef struct tw_substitute {
    const tw_packed_program *program;
    uint32_t number;
    tw_module module;
} tw_substitute;
typedef TW_LIST(tw_substitute) tw_substitutes;

typedef struct tw_register_options {
    const char *target;  // one of TW_REGISTER_TARGETS
    tw_location at;      // what asked for it
    const bool *shaders; // by the pack's shader: whether to measure it; NULL for all
    uint32_t threads;    // 0: one for each core
    bool count_loads;
    tw_cache *cache;            // or NULL. What comes from it lacks the driver's own `statistics`
    tw_substitutes substitutes; // to measure as well
} tw_register_options;

typedef struct tw_register_survey {
    const char *device;       // its name; NULL if it could not be opened
    const char *mesa_version; // for a GPU of tools/drivers/gpus.h, or NULL
    uint32_t pipelines;       // the distinct ones
    // By the pack's variant; NULL for one that was not measured. The built-in vertex stage of a
    // fullscreen pass has no figures.
    const tw_measurement **variants;
    const tw_measurement **substitutes; // by the options'
} tw_register_survey;

// Reports the first variant of each shader that the driver cannot compile, and goes on.
tw_register_survey tw_survey_registers(tw_arena *arena, tw_diagnostics *diagnostics,
                                       const tw_packed *pack, const tw_register_options *options);

// For a message: " (with LIGHTS=8)", or "" for the defaults.
const char *tw_variant_clause(tw_arena *arena, const tw_packed *pack,
                              const tw_packed_program *program, uint32_t number);

#endif
