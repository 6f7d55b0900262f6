// The report as one HTML page.
#include "tools/common/html.h"
#include "tools/report/report.h"

#include <math.h>

#define CHARTED_SHADERS 6
#define SIZE_CLASSES 24

static const char style[] =
    ".bar { min-width: 150px; background: linear-gradient(#2f6fd044, #2f6fd044)\n"
    "  right / calc(var(--share) * 1%) 65% no-repeat }\n"
    ".grew { color: var(--bad) } .shrank { color: var(--good) }\n"
    ".charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(360px, 1fr));\n"
    "  gap: 12px }\n"
    "figure { margin: 0; padding: 10px 14px; background: var(--panel); border-radius: 6px }\n"
    "figcaption { font-weight: 600; overflow-wrap: anywhere }\n"
    ".funnel { display: grid; grid-template-columns: auto 1fr auto; gap: 2px 10px }\n"
    ".funnel span:nth-child(3n) { text-align: right }\n"
    ".funnel i { margin: 3px 0; width: calc(var(--share) * 1%) }\n"
    ".sizes { display: flex; align-items: end; gap: 2px; height: 64px; margin-top: 10px;\n"
    "  border-bottom: 1px solid var(--faint) }\n"
    ".sizes i { flex: 1; height: calc(var(--share) * 1%) }\n"
    "figure i { background: var(--accent) }\n"
    ".axis { display: flex; justify-content: space-between; color: var(--faint) }\n";

static double share_of(double part, double whole) {
    return whole > 0 ? fmin(100 * part / whole, 100) : 0;
}

static void append_cell(tw_text *page, json_t *row, const tw_column *column, double largest) {
    const char *cell = tw_html_escape(page->arena, tw_report_cell(page->arena, row, column));
    double value = json_number_value(json_object_get(row, column->field));
    const char *trend = column->kind != TW_COLUMN_GROWTH ? "" : value > 0 ? " grew" : " shrank";
    if (column->kind == TW_COLUMN_TEXT)
        tw_append(page, "<td>%s", cell);
    else if (column->bar)
        tw_append(page, "<td class=\"number bar\" data-value=%.10g style=--share:%.0f>%s", value,
                  share_of(value, largest), cell);
    else
        tw_append(page, "<td class=\"number%s\" data-value=%.10g>%s", trend, value, cell);
}

static void append_table(tw_text *page, const tw_report_table *table) {
    size_t rows = json_array_size(table->rows);
    double *largest = TW_NEW(page->arena, double, table->columns.count);
    tw_append(page, "<h2>%s</h2>\n<p>%s</p>\n<table class=sortable>\n<thead><tr>", table->title,
              table->caption);
    for (uint32_t c = 0; c < table->columns.count; c++) {
        const tw_column *column = table->columns.items[c];
        tw_append(page, "<th%s>%s", column->kind == TW_COLUMN_TEXT ? "" : " class=number",
                  column->heading);
        for (size_t i = 0; i < rows; i++)
            largest[c] = fmax(largest[c], json_number_value(json_object_get(
                                              json_array_get(table->rows, i), column->field)));
        if (column->kind == TW_COLUMN_SHARE)
            largest[c] = 100;
    }
    tw_append(page, "</thead>\n<tbody>\n");
    for (size_t i = 0; i < rows; i++) {
        tw_append(page, "<tr%s>", i < TW_HTML_ROWS ? "" : " hidden");
        for (uint32_t c = 0; c < table->columns.count; c++)
            append_cell(page, json_array_get(table->rows, i), table->columns.items[c], largest[c]);
        tw_append(page, "\n");
    }
    tw_append(page, "</tbody>\n</table>\n");
}

static void append_funnel(tw_text *page, json_t *shader) {
    static const tw_column steps[] = {
        {"declared", "declared", TW_COLUMN_COUNT},
        {"possible", "on this platform", TW_COLUMN_COUNT},
        {"after_rules", "after rules", TW_COLUMN_COUNT},
        {"variants", "built", TW_COLUMN_COUNT},
        {"modules", "distinct modules", TW_COLUMN_COUNT},
    };
    double largest =
        fmax((double)tw_json_count(shader, "declared"), (double)tw_json_count(shader, "modules"));
    tw_append(page, "<div class=funnel>");
    for (size_t i = 0; i < TW_COUNT(steps); i++)
        tw_append(page, "<span>%s</span><i style=--share:%.0f></i><span>%s</span>",
                  steps[i].heading,
                  ceil(share_of((double)tw_json_count(shader, steps[i].field), largest)),
                  tw_report_cell(page->arena, shader, &steps[i]));
    tw_append(page, "</div>\n");
}

// A histogram of the variants' sizes.
static void append_sizes(tw_text *page, const json_t *variants) {
    json_int_t least = INT64_MAX, most = 0;
    for (size_t i = 0; i < json_array_size(variants); i++) {
        json_int_t bytes = tw_json_count(json_array_get(variants, i), "bytes");
        least = bytes < least ? bytes : least;
        most = bytes > most ? bytes : most;
    }
    if (least >= most)
        return;
    json_int_t width = (most - least) / SIZE_CLASSES + 1;
    uint32_t counts[SIZE_CLASSES] = {0}, tallest = 0;
    for (size_t i = 0; i < json_array_size(variants); i++) {
        uint32_t count =
            ++counts[(tw_json_count(json_array_get(variants, i), "bytes") - least) / width];
        tallest = count > tallest ? count : tallest;
    }
    tw_append(page, "<div class=sizes>");
    for (json_int_t i = 0; i < SIZE_CLASSES; i++)
        tw_append(page, "<i style=--share:%.0f title=\"%u from %s\"></i>",
                  ceil(share_of(counts[i], tallest)), counts[i],
                  tw_format_bytes(page->arena, (uint64_t)(least + i * width)));
    tw_append(page,
              "</div>\n<div class=axis><span>%s</span><span>variants by "
              "size</span><span>%s</span></div>\n",
              tw_format_bytes(page->arena, (uint64_t)least),
              tw_format_bytes(page->arena, (uint64_t)most));
}

// The shaders with keywords that take the most bytes. It takes them out of `rows`.
static void append_charts(tw_text *page, json_t *rows) {
    tw_text figures = {page->arena};
    for (uint32_t charted = 0; charted < CHARTED_SHADERS && json_array_size(rows);) {
        size_t heaviest = 0;
        for (size_t i = 1; i < json_array_size(rows); i++)
            if (tw_json_count(json_array_get(rows, i), "spirv_bytes") >
                tw_json_count(json_array_get(rows, heaviest), "spirv_bytes"))
                heaviest = i;
        json_t *shader = json_array_get(rows, heaviest);
        if (tw_json_count(shader, "declared") > 1) {
            tw_append(&figures, "<figure><figcaption>%s</figcaption>\n",
                      tw_html_escape(page->arena, tw_json_text(shader, "shader")));
            append_funnel(&figures, shader);
            append_sizes(&figures, json_object_get(shader, "variant_list"));
            tw_append(&figures, "</figure>\n");
            charted++;
        }
        json_array_remove(rows, heaviest);
    }
    if (figures.size)
        tw_append(page, "<h2>Largest shaders</h2>\n<div class=charts>\n%s</div>\n", figures.data);
}

void tw_report_as_html(tw_text *page, json_t *report, const char *title) {
    tw_html_begin(page, title, style);
    tw_append(page, "<p>%s</p>\n",
              tw_html_escape(page->arena, tw_report_totals(page->arena, report)));
    for (tw_report_table_name name = 0; name < TW_REPORT_TABLE_COUNT; name++) {
        tw_report_table table = tw_report_make_table(page->arena, report, name, false);
        if (json_array_size(table.rows))
            append_table(page, &table);
        if (name == TW_TABLE_SHADERS)
            append_charts(page, table.rows);
        json_decref(table.rows);
    }
    tw_html_end(page, "");
}
