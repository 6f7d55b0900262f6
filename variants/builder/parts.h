// Compiles a stage that has many variants in parts, each of which is compiled once for all of them.
// Any thread may call these.
#ifndef TW_VARIANTS_BUILDER_PARTS_H
#define TW_VARIANTS_BUILDER_PARTS_H

#include "variants/builder/workers.h"
#include "variants/source/front_end.h"

// NULL if the stage must be compiled whole, as it must if a function that nothing calls has an
// error.
const tw_outline *tw_outline_stage(tw_workers *workers, tw_arena *arena,
                                   const tw_compilation *compilation);

// Compilations of one stage that agree in this give the same module.
tw_hash tw_outline_key(const tw_outline *outline);

// None if the stage must be compiled whole after all.
tw_words tw_compile_in_parts(tw_workers *workers, tw_arena *arena,
                             const tw_compilation *compilation, const tw_outline *outline);

#endif
