// The report's tables: their columns, and the rows that they take from its JSON.
#include "graph/stage.h"
#include "support/sort.h"
#include "tools/registers/measurement.h"
#include "tools/report/report.h"

#include <string.h>

#define HEAVIEST_IN_TEXT 10

// Appends a table's rows for one shader.
typedef void row_function(json_t *rows, const char *name, json_t *shader);

// Appends a row with the fields of `source`, and gives it.
static json_t *add_row(json_t *rows, const char *shader, json_t *source) {
    json_t *row = json_pack("{ss}", "shader", shader);
    json_object_update_missing(row, source);
    json_array_append_new(rows, row);
    return row;
}

static void shader_rows(json_t *rows, const char *name, json_t *shader) {
    add_row(rows, name, shader);
}

static void budget_rows(json_t *rows, const char *name, json_t *shader) {
    const char *measure;
    json_t *budget;
    json_object_foreach(json_object_get(shader, "budget"), measure, budget) {
        json_t *row = add_row(rows, name, budget);
        const char *figure = tw_json_text(budget, "figure"), *gpu = tw_json_text(budget, "gpu");
        json_object_set_new(row, "measure",
                            *gpu ? json_sprintf("%s on %s", figure, gpu) : json_string(measure));
        double used = (double)tw_json_count(budget, "used"),
               limit = (double)tw_json_count(budget, "limit");
        if (json_object_get(budget, "used") && limit > 0 &&
            !tw_more_is_better(tw_find_figure(figure)))
            json_object_set_new(row, "share", json_real(100 * used / limit));
    }
}

static void keyword_rows(json_t *rows, const char *name, json_t *shader) {
    const char *keyword_name;
    json_t *keyword;
    json_object_foreach(json_object_get(shader, "keywords"), keyword_name, keyword) {
        json_t *row = add_row(rows, name, keyword);
        json_object_set_new(row, "keyword", json_string(keyword_name));
        if (json_is_true(json_object_get(keyword, "specialization")))
            json_object_set_new(row, "stages", json_string("specialization"));
        else if (json_is_true(json_object_get(keyword, "changes_nothing")))
            json_object_set_new(row, "stages", json_string("changes nothing"));
        else if (!json_array_size(json_object_get(keyword, "stages")))
            json_object_set_new(row, "stages", json_string("fixed"));
    }
}

static void variant_rows(json_t *rows, const char *name, json_t *shader) {
    size_t index;
    json_t *variant;
    json_array_foreach(json_object_get(shader, "variant_list"), index, variant) {
        json_t *row = add_row(rows, name, variant);
        if (!*tw_json_text(row, "setting"))
            json_object_set_new(row, "setting", json_string("(defaults)"));
    }
}

// A row for each stage that a variant lists in `field`.
static void stage_rows(json_t *rows, const char *name, json_t *shader, const char *field) {
    json_t *variants = json_array(), *variant, *figures;
    size_t index;
    const char *stage;
    variant_rows(variants, name, shader);
    json_array_foreach(variants, index, variant) {
        json_object_foreach(json_object_get(variant, field), stage, figures) {
            json_t *row = add_row(rows, name, variant);
            json_object_set_new(row, "stage", json_string(stage));
            json_object_update(row, figures);
        }
    }
    json_decref(variants);
}

static void code_rows(json_t *rows, const char *name, json_t *shader) {
    stage_rows(rows, name, shader, "counts");
}

static void register_rows(json_t *rows, const char *name, json_t *shader) {
    stage_rows(rows, name, shader, "registers");
}

static void keyword_register_rows(json_t *rows, const char *name, json_t *shader) {
    const char *keyword_name, *value;
    json_t *keyword, *figures;
    json_object_foreach(json_object_get(shader, "keywords"), keyword_name, keyword) {
        json_t *values = json_object_get(keyword, "registers");
        json_object_foreach(json_object_size(values) > 1 ? values : NULL, value, figures) {
            json_t *row = add_row(rows, name, figures);
            json_object_set_new(row, "keyword", json_string(keyword_name));
            json_object_set_new(row, "value", json_string(value));
        }
    }
}

static void unroll_rows(json_t *rows, const char *name, json_t *shader) {
    size_t index;
    json_t *entry, *value;
    json_array_foreach(json_object_get(shader, "unroll"), index, entry) {
        json_t *row = add_row(rows, name, entry);
        if (!*tw_json_text(row, "setting"))
            json_object_set_new(
                row, "setting",
                json_string(json_object_get(entry, "stage") ? "(defaults)" : "(no loop)"));
        json_object_update(row, json_object_get(entry, "unrolled"));
        const char *figure;
        json_object_foreach(json_object_get(entry, "added"), figure, value) {
            char field[64];
            snprintf(field, sizeof field, "added_%s", figure);
            json_object_set(row, field, value);
        }
    }
}

static void file_rows(json_t *rows, const char *name, json_t *shader) {
    const char *stage;
    json_t *path;
    json_object_foreach(json_object_get(shader, "files"), stage, path) {
        json_t *includes = json_object_get(json_object_get(shader, "includes"), stage);
        json_array_append_new(rows, json_pack("{ss ss sO sO*}", "shader", name, "stage", stage,
                                              "file", path, "includes", includes));
    }
}

// clang-format off
static const tw_column shader_columns[] = {
    {"shader", "shader"},
    {"declared", "declared", TW_COLUMN_COUNT},
    {"possible", "platform", TW_COLUMN_COUNT},
    {"after_rules", "rules", TW_COLUMN_COUNT},
    {"variants", "variants", TW_COLUMN_COUNT},
    {"modules", "modules", TW_COLUMN_COUNT},
    {"spirv_bytes", "SPIR-V", TW_COLUMN_BYTES, true},
    {"packed_bytes", "packed", TW_COLUMN_BYTES},
    {0},
};

static const tw_column change_columns[] = {
    {"shader", "shader"},
    {"keyword", "keyword"},
    {"measure", "measure"},
    {"old", "old", TW_COLUMN_MEASURE},
    {"new", "new", TW_COLUMN_MEASURE},
    {"growth", "growth", TW_COLUMN_GROWTH},
    {0},
};

static const tw_column budget_columns[] = {
    {"shader", "shader"},
    {"measure", "budget"},
    {"used", "used", TW_COLUMN_MEASURE},
    {"limit", "limit", TW_COLUMN_MEASURE},
    {"share", "share", TW_COLUMN_SHARE, true},
    {0},
};

static const tw_column keyword_columns[] = {
    {"shader", "shader"},
    {"keyword", "keyword"},
    {"values", "values"},
    {"stripped", "stripped"},
    {"stages", "stages"},
    {"variants", "variants", TW_COLUMN_COUNT},
    {"modules", "modules", TW_COLUMN_COUNT},
    {"bytes", "SPIR-V", TW_COLUMN_BYTES, true},
    {0},
};

#define STAGE_COLUMN(number, key, bit, ...) \
    {key "_bytes", key, TW_COLUMN_BYTES, .rare = !((bit) & TW_BASIC_STAGES)},
static const tw_column variant_columns[] = {
    {"shader", "shader"},
    {"passes", "passes"},
    {"options", "options"},
    {"setting", "keywords"},
    TW_STAGES(STAGE_COLUMN)
    {"bytes", "SPIR-V", TW_COLUMN_BYTES, true},
    {0},
};

static const tw_column code_columns[] = {
    {"shader", "shader"},
    {"passes", "passes", .detail = true},
    {"options", "options", .detail = true},
    {"setting", "keywords"},
    {"stage", "stage"},
    {"instructions", "instr.", TW_COLUMN_COUNT, true},
    {"loops", "loops", TW_COLUMN_COUNT},
    {"branches", "branches", TW_COLUMN_COUNT},
    {"dynamic_indices", "dynamic", TW_COLUMN_COUNT},
    {"texture_reads", "reads", TW_COLUMN_COUNT},
    {"half_percent", "16-bit", TW_COLUMN_SHARE},
    {0},
};

static const tw_column register_columns[] = {
    {"shader", "shader"},
    {"passes", "passes", .detail = true},
    {"options", "options", .detail = true},
    {"setting", "keywords"},
    {"stage", "stage"},
    {"vgprs", "VGPRs", TW_COLUMN_COUNT, true},
    {"sgprs", "SGPRs", TW_COLUMN_COUNT, .detail = true},
    {"spills", "spills", TW_COLUMN_COUNT},
    {"waves", "waves", TW_COLUMN_COUNT},
    {"instructions", "instr.", TW_COLUMN_COUNT},
    {"scalar_clauses", "SMEM", TW_COLUMN_COUNT},
    {"vector_clauses", "VMEM", TW_COLUMN_COUNT},
    {"scalar_loads", "s.loads", TW_COLUMN_COUNT, .detail = true},
    {"vector_loads", "v.loads", TW_COLUMN_COUNT},
    {0},
};

static const tw_column phone_register_columns[] = {
    {"shader", "shader"},
    {"passes", "passes"},
    {"options", "options"},
    {"setting", "keywords"},
    {"stage", "stage"},
    {"registers", "registers", TW_COLUMN_COUNT, true},
    {"spills", "spills", TW_COLUMN_COUNT},
    {"waves", "waves", TW_COLUMN_COUNT},
    {"threads", "threads", TW_COLUMN_COUNT},
    {"instructions", "instr.", TW_COLUMN_COUNT},
    {0},
};

static const tw_column keyword_register_columns[] = {
    {"shader", "shader"},
    {"keyword", "keyword"},
    {"value", "value"},
    {"vgprs", "VGPRs", TW_COLUMN_COUNT, true},
    {"spills", "spills", TW_COLUMN_COUNT},
    {"waves", "waves", TW_COLUMN_COUNT},
    {"instructions", "instr.", TW_COLUMN_COUNT},
    {"added_vgprs", "+VGPRs", TW_COLUMN_COUNT},
    {"added_instructions", "+instr.", TW_COLUMN_COUNT},
    {0},
};

static const tw_column phone_keyword_register_columns[] = {
    {"shader", "shader"},
    {"keyword", "keyword"},
    {"value", "value"},
    {"registers", "registers", TW_COLUMN_COUNT, true},
    {"spills", "spills", TW_COLUMN_COUNT},
    {"waves", "waves", TW_COLUMN_COUNT},
    {"threads", "threads", TW_COLUMN_COUNT},
    {"instructions", "instr.", TW_COLUMN_COUNT},
    {"added_registers", "+registers", TW_COLUMN_COUNT},
    {"added_instructions", "+instr.", TW_COLUMN_COUNT},
    {0},
};

static const tw_column unroll_columns[] = {
    {"shader", "shader"},
    {"array", "array"},
    {"setting", "keywords"},
    {"stage", "stage"},
    {"registers", "registers", TW_COLUMN_COUNT},
    {"added_registers", "+/-", TW_COLUMN_CHANGE},
    {"spills", "spills", TW_COLUMN_COUNT},
    {"added_spills", "+/-", TW_COLUMN_CHANGE},
    {"waves", "waves", TW_COLUMN_COUNT},
    {"added_waves", "+/-", TW_COLUMN_CHANGE},
    {"threads", "threads", TW_COLUMN_COUNT},
    {"added_threads", "+/-", TW_COLUMN_CHANGE},
    {"instructions", "instr.", TW_COLUMN_COUNT},
    {"added_instructions", "+/-", TW_COLUMN_CHANGE},
    {0},
};

static const tw_column file_columns[] = {
    {"shader", "shader"},
    {"stage", "stage"},
    {"file", "file"},
    {"includes", "includes"},
    {0},
};

static const struct table_definition {
    const char *title;
    const tw_column *columns;
    row_function *add_rows;
    const char *caption;
    const char *weights[2]; // fields by which the heaviest rows come first, or none
    const tw_column *phone_columns; // for a GPU that has registers and no VGPRs, or NULL
} definitions[TW_REPORT_TABLE_COUNT] = {
    [TW_TABLE_SHADERS] = {"Shaders", shader_columns, shader_rows,
        "Variants declared, then left by the platform, the rules, and passes and usage files."},
    [TW_TABLE_CHANGES] = {"Changes", change_columns, NULL,
        "Against the old pack."},
    [TW_TABLE_BUDGETS] = {"Budgets", budget_columns, budget_rows,
        "The build fails past a limit."},
    [TW_TABLE_KEYWORDS] = {"Keywords", keyword_columns, keyword_rows,
        "What each one costs: what would be saved if it kept one value."},
    [TW_TABLE_VARIANTS] = {"Heaviest variants", variant_columns, variant_rows,
        "Keywords at their defaults are left out.", {"bytes"}},
    [TW_TABLE_CODE] = {"Longest code", code_columns, code_rows,
        "Counted in SPIR-V: `dynamic` indices are not constants, and `reads` are of textures.",
        {"instructions"}},
    [TW_TABLE_REGISTERS] = {"Registers", register_columns, register_rows,
        "SMEM, VMEM: scalar and vector memory clauses. v.loads: from buffers.",
        {"registers", "instructions"}, phone_register_columns},
    [TW_TABLE_KEYWORD_REGISTERS] = {"Registers by keyword", keyword_register_columns,
        keyword_register_rows,
        "The worst stage with each value, and the most that it adds to the default's.",
        {0}, phone_keyword_register_columns},
    [TW_TABLE_UNROLL] = {"Unrolling", unroll_columns, unroll_rows,
        "The largest variant that each entry unrolls, and the change from leaving its loops."},
    [TW_TABLE_FILES] = {"Source files", file_columns, file_rows,
        "Relative to the description; one in angle brackets is built in, or in a -I folder."},
};
// clang-format on

typedef struct weighed_row {
    json_t *row;
    json_int_t keys[3]; // the greatest comes first
} weighed_row;

static int compare_heaviest_first(const void *left, const void *right) {
    const weighed_row *a = left, *b = right;
    for (size_t i = 0; i < TW_COUNT(a->keys); i++)
        if (a->keys[i] != b->keys[i])
            return a->keys[i] < b->keys[i] ? 1 : -1;
    return 0;
}

static json_t *sort_heaviest_first(tw_arena *arena, json_t *rows, const char *const weights[2]) {
    size_t count = json_array_size(rows);
    weighed_row *items = TW_NEW(arena, weighed_row, count);
    for (size_t i = 0; i < count; i++) {
        json_t *row = json_array_get(rows, i);
        items[i] = (weighed_row){
            row, {tw_json_count(row, weights[0]), tw_json_count(row, weights[1]), -(json_int_t)i}};
    }
    tw_stable_sort(items, count, sizeof *items, compare_heaviest_first);
    json_t *sorted = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append(sorted, items[i].row);
    json_decref(rows);
    return sorted;
}

static json_t *gather_rows(json_t *report, tw_report_table_name name) {
    static const char whole_pack[] = "(pack)";
    json_t *rows = json_array(), *item;
    if (name == TW_TABLE_CHANGES) {
        size_t index;
        json_array_foreach(json_object_get(report, "changes"), index, item) {
            const char *shader = tw_json_text(item, "shader");
            add_row(rows, *shader ? shader : whole_pack, item);
        }
        return rows;
    }
    if (name == TW_TABLE_BUDGETS)
        budget_rows(rows, whole_pack, report);
    const char *shader;
    json_object_foreach(json_object_get(report, "shaders"), shader, item) {
        definitions[name].add_rows(rows, shader, item);
    }
    return rows;
}

static bool some_row_has(json_t *rows, const char *field) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *value = json_object_get(json_array_get(rows, i), field);
        if (value && (!json_is_array(value) || json_array_size(value)))
            return true;
    }
    return false;
}

static bool names_variant(const char *field) {
    return !strcmp(field, "setting") || !strcmp(field, "passes") || !strcmp(field, "options");
}

static bool repeats(const tw_report_table *table, const json_t *row, const json_t *other) {
    for (uint32_t c = 0; c < table->columns.count; c++) {
        const char *field = table->columns.items[c]->field;
        const json_t *left = json_object_get(row, field), *right = json_object_get(other, field);
        if (!names_variant(field) && left != right && !json_equal(left, right))
            return false;
    }
    return true;
}

// Variants often share a stage. The first stands for them all.
static void drop_repeats(tw_report_table *table) {
    json_t *kept = json_array(), *row, *last = NULL;
    size_t index;
    json_array_foreach(table->rows, index, row) {
        if (!last || !repeats(table, row, last))
            json_array_append(kept, last = row);
    }
    json_decref(table->rows);
    table->rows = kept;
}

tw_report_table tw_report_make_table(tw_arena *arena, json_t *report, tw_report_table_name name,
                                     bool complete) {
    const struct table_definition *definition = &definitions[name];
    tw_report_table table = {definition->title, definition->caption,
                             .rows = gather_rows(report, name)};
    const json_t *worst = json_object_get(report, "registers");
    const char *gpu = tw_json_text(worst, "gpu"), *mesa = tw_json_text(worst, "mesa");
    bool is_phone =
        *mesa || (json_object_get(worst, "registers") && !json_object_get(worst, "vgprs"));
    if (name == TW_TABLE_REGISTERS && *gpu)
        table.title = tw_format(arena, "%s on %s", table.title, gpu);
    if (name == TW_TABLE_REGISTERS && is_phone)
        table.caption = *mesa
                            ? tw_format(arena, "From Mesa %.*s, not the vendor's driver.\n%s",
                                        (int)strcspn(mesa, "-"), mesa, tw_json_text(worst, "units"))
                            : "In the driver's own units.";
    if (definition->weights[0]) {
        table.rows = sort_heaviest_first(arena, table.rows, definition->weights);
        table.rows_in_text = HEAVIEST_IN_TEXT;
    }
    const tw_column *column =
        is_phone && definition->phone_columns ? definition->phone_columns : definition->columns;
    for (; column->field; column++)
        if ((complete && !column->rare) || some_row_has(table.rows, column->field))
            *TW_PUSH(arena, &table.columns) = column;
    if (!complete && (name == TW_TABLE_CODE || name == TW_TABLE_REGISTERS))
        drop_repeats(&table);
    return table;
}

static const char *joined(tw_arena *arena, const json_t *value) {
    tw_text text = {arena};
    for (size_t i = 0; i < json_array_size(value); i++) {
        const char *item = json_string_value(json_array_get(value, i));
        tw_append(&text, "%s%s", i ? " " : "", item ? item : "");
    }
    return json_is_string(value) ? json_string_value(value) : tw_text_string(&text);
}

const char *tw_report_cell(tw_arena *arena, json_t *row, const tw_column *column) {
    const json_t *value = json_object_get(row, column->field);
    if (column->kind == TW_COLUMN_TEXT || !json_is_number(value))
        return joined(arena, value);
    if (column->kind == TW_COLUMN_SHARE)
        return tw_format(arena, "%.0f%%", json_number_value(value));
    if (column->kind == TW_COLUMN_GROWTH)
        return tw_format(arena, "%+.1f%%", json_number_value(value));
    json_int_t number = json_integer_value(value);
    if (column->kind == TW_COLUMN_BYTES ||
        (column->kind == TW_COLUMN_MEASURE && strstr(tw_json_text(row, "measure"), "bytes")))
        return tw_format_bytes(arena, (uint64_t)number);
    if (column->kind == TW_COLUMN_CHANGE && number)
        return tw_format(arena, "%+lld", (long long)number);
    if (number == INT64_MAX)
        return "uncounted";
    return number < 100000000 ? tw_format(arena, "%lld", (long long)number)
                              : tw_format(arena, "%.1e", (double)number);
}

const char *tw_report_totals(tw_arena *arena, json_t *report) {
    json_int_t raw = tw_json_count(report, "spirv_bytes"),
               packed = tw_json_count(report, "pack_bytes");
    return tw_format(
        arena, "%s: variants %lld, modules %lld, SPIR-V %s, pack %s%s",
        tw_json_text(report, "platform"), (long long)tw_json_count(report, "variants"),
        (long long)tw_json_count(report, "modules"), tw_format_bytes(arena, (uint64_t)raw),
        tw_format_bytes(arena, (uint64_t)packed),
        raw > packed ? tw_format(arena, " (%.1f%%)", 100.0 * (double)packed / (double)raw) : "");
}
