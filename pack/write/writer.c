#include "pack/writer.h"

#include "compiler/compile.h"
#include "pack/messages.h"
#include "pack/write/tables.h"
#include "support/threads.h"

#include <stdlib.h>

// The reader knows every limit of the format, so no pack is written that it would refuse.
static bool can_be_opened(tw_diagnostics *diagnostics, const tw_written_pack *result) {
    tw_packed pack;
    char message[TW_PACKED_MESSAGE_SIZE];
    tw_packed_status status = tw_packed_open(&pack, result->bytes, result->size, NULL, message);
    if (status)
        tw_report(diagnostics, (tw_location){0}, TW_MESSAGE_PACK_LIMIT, message);
    tw_packed_close(&pack);
    return !status;
}

bool tw_write_pack(tw_arena *arena, tw_diagnostics *diagnostics, const tw_description *description,
                   const tw_writer_options *options, tw_written_pack *result) {
    uint32_t errors = diagnostics->errors;
    tw_build_options *shaders = tw_copy(arena, &options->shaders, sizeof *shaders);
    shaders->platform = description->platform;
    shaders->threads = shaders->threads ? shaders->threads : tw_core_count();
    *result = (tw_written_pack){.builder = tw_builder_create(diagnostics, shaders)};

    tw_compile_options planning = {.schedule = options->schedule,
                                   .extent = {options->extent[0], options->extent[1]},
                                   .scan = tw_builder_scan,
                                   .scan_context = result->builder};
    tw_program *program = tw_compile(arena, diagnostics, description, &planning);
    if (!program)
        return false;
    if (options->amend)
        options->amend(options->amend_context, program);
    result->program = program;
    tw_requests requests = tw_build_shaders(arena, result->builder, program);
    result->build = requests.build;
    if (!result->build)
        return false;

    tw_tables tables = {arena, diagnostics, shaders->threads};
    tw_tables_start(&tables);
    tw_put_summary(&tables, program, &requests);
    tw_put_plans(&tables, program, &requests);
    tw_put_shaders(&tables, &requests);
    tw_put_modules(&tables, result->build);
    tw_put_notes(&tables, program, result->build);
    result->bytes = tw_tables_finish(&tables, &result->size);
    return diagnostics->errors == errors && can_be_opened(diagnostics, result);
}

void tw_written_pack_free(tw_written_pack *result) {
    if (result->builder)
        tw_builder_destroy(result->builder);
    result->builder = NULL;
    result->build = NULL;
}

const char *tw_default_cache_folder(tw_arena *arena) {
    const char *caches = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (caches && *caches)
        return tw_format(arena, "%s/tilewright", caches);
    return home && *home ? tw_format(arena, "%s/.cache/tilewright", home) : NULL;
}
