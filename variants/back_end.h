// From unoptimised SPIR-V to finished modules, on all cores.
#ifndef TW_VARIANTS_BACK_END_H
#define TW_VARIANTS_BACK_END_H

#include "variants/builder.h"

// The job that makes this code into a module with these edits, queued if it is new.
const tw_back_end_job *tw_find_job(tw_builder *builder, const tw_unit *unit,
                                   const tw_shader *shader, const tw_edit *edits,
                                   uint32_t edit_count);

// Gives each waiting job its module or its failure.
void tw_run_back_end(tw_builder *builder);

#endif
