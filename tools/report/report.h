// The variant report is made as the JSON that `--format json` prints. The other formats draw tables
// from that, so a new figure takes a field in model.c and a column in tables.c.
#ifndef TW_TOOLS_REPORT_REPORT_H
#define TW_TOOLS_REPORT_REPORT_H

#include "pack/reader.h"
#include "support/diagnostics.h"
#include "support/text.h"

#include <jansson.h>

// A new reference. Each entry of a shader's `variant_list` has its `index` in the pack's variants.
json_t *tw_report_model(tw_arena *arena, const tw_packed *pack);

// Adds `changes` to the report: every figure that differs from the old one's.
void tw_report_compare(json_t *report, json_t *old);
// Reports an error for each figure that grew by more than `percent`.
void tw_report_check_growth(tw_arena *arena, tw_diagnostics *diagnostics, json_t *report,
                            double percent);

typedef enum tw_column_kind {
    TW_COLUMN_TEXT, // a string, or a list of them
    TW_COLUMN_COUNT,
    TW_COLUMN_BYTES,
    TW_COLUMN_MEASURE, // bytes if the row's `measure` ends in "bytes", else a count
    TW_COLUMN_CHANGE,  // a count with its sign
    TW_COLUMN_SHARE,   // a percentage
    TW_COLUMN_GROWTH,  // a percentage with its sign
} tw_column_kind;

typedef struct tw_column {
    const char *field, *heading;
    tw_column_kind kind;
    bool bar;    // the page draws it as one
    bool detail; // left out on a terminal, which is too narrow
    bool rare;   // left out where no row has it, even of a complete table
} tw_column;

typedef struct tw_report_table {
    const char *title, *caption;
    TW_LIST(const tw_column *) columns;
    json_t *rows;
    size_t rows_in_text; // 0 for all
} tw_report_table;

// In the order that they are shown.
typedef enum tw_report_table_name {
    TW_TABLE_SHADERS,
    TW_TABLE_CHANGES,
    TW_TABLE_BUDGETS,
    TW_TABLE_KEYWORDS,
    TW_TABLE_VARIANTS,
    TW_TABLE_CODE,
    TW_TABLE_REGISTERS,
    TW_TABLE_KEYWORD_REGISTERS,
    TW_TABLE_UNROLL,
    TW_TABLE_FILES,
    TW_REPORT_TABLE_COUNT,
} tw_report_table_name;

// Release its `rows`. Unless it is `complete`, it lacks the columns that no row has, and
// stages that repeat the figures of the row above.
tw_report_table tw_report_make_table(tw_arena *arena, json_t *report, tw_report_table_name name,
                                     bool complete);

// For people. "" where the row lacks the field.
const char *tw_report_cell(tw_arena *arena, json_t *row, const tw_column *column);
// One line about the whole pack.
const char *tw_report_totals(tw_arena *arena, json_t *report);

void tw_report_as_text(tw_text *text, json_t *report, bool colour);
void tw_report_as_csv(tw_text *text, json_t *report, tw_report_table_name name);
void tw_report_as_html(tw_text *page, json_t *report, const char *title);

// 0 and "" where the field is missing.
static inline json_int_t tw_json_count(const json_t *object, const char *field) {
    return json_integer_value(json_object_get(object, field));
}

static inline const char *tw_json_text(const json_t *object, const char *field) {
    const char *text = json_string_value(json_object_get(object, field));
    return text ? text : "";
}

#endif
