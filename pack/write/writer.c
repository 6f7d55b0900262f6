#include "pack/write/writer.h"

#include "pack/messages.h"
#include "pack/write/tables.h"

// The reader knows every limit of the format, so no pack is written that it would refuse.
static bool can_be_opened(tw_diagnostics *diagnostics, const void *bytes, size_t size) {
    tw_packed pack;
    char message[TW_PACKED_MESSAGE_SIZE];
    tw_packed_status status = tw_packed_open(&pack, bytes, size, NULL, message);
    if (status)
        tw_report(diagnostics, (tw_location){0}, TW_MESSAGE_PACK_LIMIT, message);
    tw_packed_close(&pack);
    return !status;
}

tw_packed tw_tabulate_plans(tw_arena *arena, tw_diagnostics *diagnostics,
                            const tw_program *program) {
    tw_tables tables = {arena, diagnostics};
    tw_tables_start(&tables);
    const tw_packed_summary summary = {.share_memory = program->schedule != TW_SCHEDULE_NAIVE,
                                       .object_count = program->object_count};
    tw_put(&tables, TW_PACKED_SUMMARY, &summary);
    tw_put_plans(&tables, program, NULL, NULL);
    tw_packed pack = {0};
#define SHOW(number, name, record)                             \
    pack.name.count = tw_next_range(&tables, number, 0).first; \
    pack.name.items =                                          \
        (const void *)(pack.name.count ? tables.bytes[number].data : tables.bytes->data);
    TW_PACKED_TABLES(SHOW)
    return pack;
}

const void *tw_write_pack(tw_arena *arena, tw_diagnostics *diagnostics, const tw_program *program,
                          const tw_built_passes *built, uint32_t threads, size_t *size) {
    uint32_t errors = diagnostics->errors;
    tw_tables tables = {arena, diagnostics, threads};
    tw_tables_start(&tables);
    const tw_packed_range *needs = tw_put_summary(&tables, program, built);
    tw_put_plans(&tables, program, built, needs);
    tw_put_shaders(&tables, built);
    tw_put_modules(&tables, built->build);
    tw_put_notes(&tables, program, built->build);
    const void *bytes = tw_tables_finish(&tables, size);
    return diagnostics->errors == errors && can_be_opened(diagnostics, bytes, *size) ? bytes : NULL;
}
