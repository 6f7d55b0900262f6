// The front ends' queue: from units to unoptimised SPIR-V and its reflection, on all cores.
#ifndef TW_VARIANTS_BUILDER_UNITS_H
#define TW_VARIANTS_BUILDER_UNITS_H

#include "variants/builder/workers.h"
#include "variants/link/varyings.h"
#include "variants/source/front_end.h"
#include "variants/spirv/reflection.h"

// What a front end made of all units that preprocess alike.
typedef struct tw_parsed {
    const struct tw_unit *unit;      // the first that gave it
    const tw_failure *failure;       // from an #include or from reflection
    const char *log;                 // the compiler's errors or warnings, or NULL
    const tw_reflection *reflection; // NULL if it failed
    tw_hash code;                    // of the SPIR-V, names and lines aside
    tw_hash declared;                // of the reflection
    // The SPIR-V, held or spilled; or neither, and then it is compiled again when it is wanted.
    tw_words words;
    tw_spilled spilled;
} tw_parsed;

// One stage, with values for only the keywords that it mentions.
typedef struct tw_unit {
    const tw_stage_input *input;
    const uint32_t *values;
    tw_hash key;
    tw_varying_split split;
    const tw_parsed *parsed;
    bool cached; // under its own key
    tw_bakes bakes;
    tw_hash bakes_key;
    const struct tw_unit *unbaked; // the same without `bakes`, or NULL
} tw_unit;

typedef struct tw_unit_queue {
    tw_workers *workers;
    tw_table units;
    TW_LIST(tw_unit *) waiting;
    // Under the workers' lock:
    tw_table parsed, reflections;
    uint64_t kept_words;
} tw_unit_queue;

// The unit for one variant's `values`, queued if it is new.
const tw_unit *tw_find_unit(tw_unit_queue *queue, const tw_stage_input *input,
                            const uint32_t *values, tw_varying_split split);

// The same for a unit with bakes, which are copied.
const tw_unit *tw_find_baked_unit(tw_unit_queue *queue, const tw_unit *unbaked, tw_bakes bakes);

// Gives each waiting unit its `parsed`: from the cache, from a unit that preprocesses alike, or
// from its front end.
void tw_compile_units(tw_unit_queue *queue);

// What the unit's front end is given.
tw_compilation tw_compilation_of(tw_arena *arena, const tw_unit *unit);

// The SPIR-V, compiled again if the cache answered for it. Any thread may call it.
tw_words tw_parsed_words(tw_workers *workers, tw_arena *arena, const tw_parsed *parsed);

// The same, but never put together from parts, which have no lines. Its variables may have other
// ordinals.
tw_words tw_whole_words(tw_workers *workers, tw_arena *arena, const tw_parsed *parsed);

#endif
