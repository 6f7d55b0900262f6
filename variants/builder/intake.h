// From a front end's output to a module that is the same whatever its language was: adopted, baked,
// tied to its pass and with its blocks of varyings split. Any thread may call these.
#ifndef TW_VARIANTS_BUILDER_INTAKE_H
#define TW_VARIANTS_BUILDER_INTAKE_H

#include "variants/link/varyings.h"
#include "variants/source/front_end.h"
#include "variants/spirv/reflection.h"

typedef struct tw_intake {
    const tw_failure *failure; // or NULL
    tw_spirv module;
    tw_table declarations;
    tw_indices unplaced, tied; // variables
} tw_intake;

tw_intake tw_take_in(tw_arena *arena, const tw_compilation *compilation, tw_varying_split split,
                     const tw_front_end_output *output);

// Gives NULL, or what is wrong.
const tw_failure *tw_reflect_intake(tw_arena *arena, const tw_stage_input *input,
                                    const tw_intake *intake, tw_reflection *reflection);

#endif
