#include "tools/compile/driver.h"

#include "compiler/compile.h"
#include "support/threads.h"
#include "tools/compile/requests.h"

#include <stdlib.h>

bool tw_compile_pack(tw_arena *arena, tw_diagnostics *diagnostics,
                     const tw_description *description, const tw_driver_options *options,
                     tw_compiled_pack *result) {
    uint32_t errors = diagnostics->errors;
    tw_build_options *shaders = tw_copy(arena, &options->shaders, sizeof *shaders);
    shaders->platform = description->platform;
    shaders->threads = shaders->threads ? shaders->threads : tw_core_count();
    *result = (tw_compiled_pack){.builder = tw_builder_create(diagnostics, shaders)};

    tw_compile_options planning = {.schedule = options->schedule,
                                   .no_rewrites = options->no_rewrites,
                                   .extent = {options->extent[0], options->extent[1]},
                                   .scan = tw_builder_scan,
                                   .scan_context = result->builder};
    if (description->in_pieces)
        result->joined = tw_compile_in_pieces(arena, diagnostics, description, &planning);
    tw_program *program = description->in_pieces
                              ? result->joined.program
                              : tw_compile(arena, diagnostics, description, &planning);
    if (!program)
        return false;
    if (options->amend)
        options->amend(options->amend_context, program);
    result->program = program;
    tw_built_passes requests = tw_build_shaders(arena, result->builder, program);
    result->build = requests.build;
    if (!result->build || result->build->is_share)
        return result->build && diagnostics->errors == errors;

    result->bytes =
        tw_write_pack(arena, diagnostics, program, &requests, shaders->threads, &result->size);
    return result->bytes && diagnostics->errors == errors;
}

void tw_compiled_pack_free(tw_compiled_pack *result) {
    if (result->builder)
        tw_builder_destroy(result->builder);
    result->builder = NULL;
    result->build = NULL;
}
