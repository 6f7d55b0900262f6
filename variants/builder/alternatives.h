// An attachment's format is settled at run time: the screen has the swapchain's, and a device may
// lack the planned one. So a shader that names TW_COLORn_ macros is also compiled for each format
// that it can tell apart. An alternative that fails is left out, and is no error.
#ifndef TW_VARIANTS_BUILDER_ALTERNATIVES_H
#define TW_VARIANTS_BUILDER_ALTERNATIVES_H

#include "variants/builder/failures.h"

typedef struct tw_alternative_request {
    tw_request *request; // NULL if it does not compile
    VkFormat formats[TW_MAX_COLOR_ATTACHMENTS];
} tw_alternative_request;

// A request, with those that stand for it where the attachments have other formats.
typedef struct tw_program_request {
    tw_request *planned;
    const tw_pass_interface *interface; // with the possible formats and the buffers' sizes
    TW_LIST(tw_alternative_request) others;
} tw_program_request;
typedef TW_LIST(tw_program_request) tw_program_requests;

// Lists and compiles the alternatives of programs whose planned requests have compiled. Gives the
// requests, other than the planned ones, that they use.
tw_requests tw_compile_alternatives(tw_request_table *table, tw_checker *checker,
                                    tw_program_requests programs);

// Fills the build's `pass_programs`.
void tw_collect_alternatives(tw_arena *arena, tw_program_requests programs, tw_build *build);

#endif
