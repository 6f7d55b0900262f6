// From glslang's log to our diagnostics.
#ifndef TW_VARIANTS_SOURCE_GLSLANG_LOG_H
#define TW_VARIANTS_SOURCE_GLSLANG_LOG_H

#include "variants/source/front_end.h"

// The front end's `explain` and `report_warnings`.
const tw_failure *tw_explain_glslang_log(tw_arena *arena, const tw_shader_use *use,
                                         const tw_stage_input *input, const char *log);
void tw_report_glslang_warnings(tw_diagnostics *diagnostics, const tw_stage_input *input,
                                const char *log);

// Where preprocessing failed with this log because an #if reaches a specialization keyword through
// macros, the failure that says so. Else NULL.
const tw_failure *tw_find_tested_constant(tw_arena *arena, const tw_compilation *compilation,
                                          const char *log);

#endif
