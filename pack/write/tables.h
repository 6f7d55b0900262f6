// A pack's tables as they are filled, and the functions that fill them.
#ifndef TW_PACK_WRITE_TABLES_H
#define TW_PACK_WRITE_TABLES_H

#include "pack/reader.h"
#include "pack/write/writer.h"
#include "support/table.h"
#include "support/text.h"

typedef struct tw_tables {
    tw_arena *arena;
    tw_diagnostics *diagnostics;
    uint32_t threads;
    uint32_t features; // of the header, that its records call for
    tw_text bytes[TW_PACKED_TABLE_COUNT];
    tw_table shared; // ranges, by their table and contents
} tw_tables;

void tw_tables_start(tw_tables *tables);

// Appends a record and gives its index.
uint32_t tw_put(tw_tables *tables, tw_packed_table table, const void *record);
// Gives a range with these records, which is appended only if the table has none like it.
tw_packed_range tw_put_shared(tw_tables *tables, tw_packed_table table, const void *records,
                              uint32_t count);
// NULL is "".
tw_packed_string tw_put_string(tw_tables *tables, const char *text);
tw_packed_name tw_put_name(tw_tables *tables, const char *name);
// The values of an option or a keyword. `constants` may be NULL.
tw_packed_range tw_put_values(tw_tables *tables, tw_strings values, const uint32_t *constants);

// The range that the next `count` records of the table will take.
tw_packed_range tw_next_range(const tw_tables *tables, tw_packed_table table, uint32_t count);

// Each distinct name once, in the order of their ids. Names with the same id are reported.
tw_strings tw_sort_by_id(tw_tables *tables, tw_strings names);
// The place of a name in such a list.
uint32_t tw_index_by_id(tw_strings sorted, const char *name);

// The file. NULL after an error.
void *tw_tables_finish(tw_tables *tables, size_t *size);

// Each fills its own tables. Options' values come before keywords', so plans come before shaders.
// Without `requests` and `needs`, plans have no programs.
void tw_put_plans(tw_tables *tables, const tw_program *program, const tw_built_passes *requests,
                  const tw_packed_range *needs);
void tw_put_shaders(tw_tables *tables, const tw_built_passes *requests);
void tw_put_modules(tw_tables *tables, const tw_build *build);
// Gives each plan's `needs`.
const tw_packed_range *tw_put_summary(tw_tables *tables, const tw_program *program,
                                      const tw_built_passes *requests);
void tw_put_notes(tw_tables *tables, const tw_program *program, const tw_build *build);

// Gives a variant's record its modules: the first few in place, and the rest as a range.
void tw_put_module_list(tw_tables *tables, const uint32_t *modules, uint32_t count,
                        tw_packed_variant *record);

// The built shaders' names, in the order of the pack's.
tw_strings tw_shader_order(tw_tables *tables, const tw_build *build);

static inline tw_packed_wide tw_wide(uint64_t number) {
    return (tw_packed_wide){(uint32_t)number, (uint32_t)(number >> 32)};
}

#endif
