// From a shader's files to what a front end compiles. A file's extension chooses its front end.
#ifndef TW_VARIANTS_SOURCE_SOURCE_H
#define TW_VARIANTS_SOURCE_SOURCE_H

#include "variants/source/front_end.h"

// The front ends of one build, and the files that they have read.
typedef struct tw_front_ends tw_front_ends;

tw_front_ends *tw_open_front_ends(const tw_build_context *context);
void tw_close_front_ends(tw_front_ends *front_ends);

// Their compilers and versions, on one line.
const char *tw_front_end_versions(tw_arena *arena);

// The files of a stage that the shader has. NULL after an error.
const tw_source_tree *tw_load_stage(tw_front_ends *front_ends, const tw_shader *shader,
                                    tw_stage stage);

// A shader without a vertex stage of its own gets the fullscreen one. NULL after an error.
const tw_stage_input *tw_prepare_stage(tw_front_ends *front_ends, const tw_shader_use *use,
                                       tw_stage stage);

// How many vertices the built-in fullscreen stage draws.
uint32_t tw_fullscreen_vertices(const tw_pass_interface *interface);

// Every file read so far, sorted; built-in ones left out.
tw_strings tw_files_read(tw_front_ends *front_ends);

#endif
