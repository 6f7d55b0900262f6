// Running glslang, through shaderc, on one unit. Any thread may.
#ifndef TW_VARIANTS_GLSLANG_H
#define TW_VARIANTS_GLSLANG_H

#include "variants/builder.h"

typedef struct tw_glslang_output {
    const char *text;          // preprocessed; NULL after an error
    tw_words words;            // compiled; none after an error
    const char *log;           // errors or warnings, or NULL
    const tw_failure *failure; // an #include that failed
} tw_glslang_output;

tw_glslang_output tw_preprocess(const tw_builder *builder, tw_arena *arena, const tw_unit *unit);
tw_glslang_output tw_compile_glsl(const tw_builder *builder, tw_arena *arena, const tw_unit *unit);

// The first error in a failed unit's log, at its own file's line and in the pass's terms.
const tw_failure *tw_explain_log(tw_builder *builder, const tw_request *request,
                                 const tw_parsed *parsed);

// Where a unit failed to preprocess with this log because an #if reaches a specialization keyword
// through macros, the failure that says so. Else NULL.
const tw_failure *tw_find_tested_constant(const tw_builder *builder, tw_arena *arena,
                                          const tw_unit *unit, const char *log);

// Reports the warnings in the log of a unit that compiled.
void tw_report_warnings(tw_builder *builder, const tw_parsed *parsed);

// Where a unit declares something. It preprocesses the unit again, so it is for errors.
tw_location tw_locate_global(tw_builder *builder, const tw_unit *unit, const tw_global *global);

#endif
