// The report for a terminal, and for a spreadsheet.
#include "tools/report/report.h"

#include <string.h>

#define LINE_WIDTH 100
#define GAP 2
#define NARROWEST_COLUMN 8
#define SHORT_PHRASE 15

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static size_t width_of(const char *text) {
    size_t width = 0;
    for (; *text; text++)
        width += !continues_character(*text);
    return width;
}

// A name must not be able to send commands to a terminal.
static void append_printable(tw_text *text, const char *start, const char *end) {
    for (; start < end; start++)
        tw_append_bytes(text, (unsigned char)*start < ' ' || *start == 0x7F ? "?" : start, 1);
}

// Where a line of at most `width` characters ends: between words if it can, or else folders.
static const char *line_end(const char *text, size_t width) {
    const char *end = text, *space = NULL, *slash = NULL;
    for (size_t used = 0; *end && (used < width || continues_character(*end)); end++) {
        used += !continues_character(*end);
        space = end[1] == ' ' ? end + 1 : space;
        slash = *end == '/' ? end + 1 : slash;
    }
    return !*end ? end : space ? space : slash ? slash : end;
}

// A cell that is wider than its column goes on in the lines below.
static void append_row(tw_text *text, const tw_report_table *table, const size_t *widths,
                       const char **cells) {
    for (bool more = true; more;) {
        size_t pending = GAP;
        more = false;
        for (uint32_t c = 0; c < table->columns.count; c++) {
            const char *end = line_end(cells[c], widths[c]);
            size_t spare = widths[c] - (width_of(cells[c]) - width_of(end));
            bool to_the_left = table->columns.items[c]->kind == TW_COLUMN_TEXT;
            pending += to_the_left ? 0 : spare;
            if (end > cells[c]) {
                tw_append(text, "%*s", (int)pending, "");
                append_printable(text, cells[c], end);
                pending = 0;
            }
            pending += GAP + (to_the_left ? spare : 0);
            cells[c] = end + (*end == ' ');
            more |= *cells[c] != '\0';
        }
        tw_append(text, "\n");
    }
}

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

// A short phrase counts as one word.
static size_t longest_word(const char *text) {
    if (width_of(text) <= SHORT_PHRASE)
        return width_of(text);
    size_t longest = 0, length = 0;
    for (; *text; text++) {
        length = *text == ' ' ? 0 : length + !continues_character(*text);
        longest = larger(longest, length);
    }
    return longest;
}

// Narrows the widest column of text until the table fits, but none past `least`, where that is
// given.
static void fit_widths(const tw_report_table *table, size_t *widths, const size_t *least) {
    size_t total = 0;
    for (uint32_t c = 0; c < table->columns.count; c++)
        total += widths[c] + GAP;
    for (; total > LINE_WIDTH; total--) {
        size_t *widest = NULL;
        for (uint32_t c = 0; c < table->columns.count; c++)
            if (table->columns.items[c]->kind == TW_COLUMN_TEXT &&
                widths[c] > (least ? least[c] : NARROWEST_COLUMN) &&
                (!widest || widths[c] > *widest))
                widest = &widths[c];
        if (!widest)
            return;
        --*widest;
    }
}

static void append_table(tw_text *text, const tw_report_table *table, bool colour) {
    size_t rows = json_array_size(table->rows), columns = table->columns.count;
    size_t shown = table->rows_in_text && rows > table->rows_in_text ? table->rows_in_text : rows;
    const char **cells = TW_NEW(text->arena, const char *, (shown + 1) * columns);
    size_t *widths = TW_NEW(text->arena, size_t, columns),
           *words = TW_NEW(text->arena, size_t, columns);
    for (size_t row = 0; row <= shown; row++) {
        for (size_t c = 0; c < columns; c++) {
            const tw_column *column = table->columns.items[c];
            const char *cell =
                row ? tw_report_cell(text->arena, json_array_get(table->rows, row - 1), column)
                    : column->heading;
            cells[row * columns + c] = cell;
            widths[c] = larger(widths[c], width_of(cell));
            words[c] = larger(words[c], longest_word(cell));
        }
    }
    fit_widths(table, widths, words);
    fit_widths(table, widths, NULL);
    tw_append(text, "\n%s%s.%s %s\n", colour ? "\033[1m" : "", table->title,
              colour ? "\033[0m" : "", table->caption);
    for (size_t row = 0; row <= shown; row++)
        append_row(text, table, widths, &cells[row * columns]);
    if (shown < rows)
        tw_append(text, "  and %zu more, which the other formats list\n", rows - shown);
}

static void drop_details(tw_report_table *table) {
    uint32_t kept = 0;
    for (uint32_t c = 0; c < table->columns.count; c++)
        if (!table->columns.items[c]->detail)
            table->columns.items[kept++] = table->columns.items[c];
    table->columns.count = kept;
}

void tw_report_as_text(tw_text *text, json_t *report, bool colour) {
    for (const char *rest = tw_report_totals(text->arena, report), *end; *rest;
         rest = end + (*end == ' ')) {
        end = line_end(rest, LINE_WIDTH);
        append_printable(text, rest, end);
        tw_append(text, "\n");
    }
    for (tw_report_table_name name = 0; name < TW_REPORT_TABLE_COUNT; name++) {
        tw_report_table table = tw_report_make_table(text->arena, report, name, false);
        drop_details(&table);
        if (json_array_size(table.rows))
            append_table(text, &table, colour);
        else if (name == TW_TABLE_CHANGES && json_object_get(report, "changes"))
            tw_append(text, "\nNo figure differs from the old pack's.\n");
        json_decref(table.rows);
    }
}

// A leading apostrophe keeps a spreadsheet from taking text for a formula.
static void append_csv_text(tw_text *text, const char *cell) {
    const char *start = cell + strspn(cell, " ");
    const char *quote = strpbrk(cell, ",;\"\t\r\n") ? "\"" : "";
    tw_append(text, "%s%s", quote, *start && strchr("=+-@\t\r\n", *start) ? "'" : "");
    for (; *cell; cell++)
        tw_append_bytes(text, *cell == '"' ? "\"\"" : cell, *cell == '"' ? 2 : 1);
    tw_append(text, "%s", quote);
}

void tw_report_as_csv(tw_text *text, json_t *report, tw_report_table_name name) {
    tw_report_table table = tw_report_make_table(text->arena, report, name, true);
    for (uint32_t c = 0; c < table.columns.count; c++)
        tw_append(text, "%s%c", table.columns.items[c]->field,
                  c + 1 < table.columns.count ? ',' : '\n');
    for (size_t i = 0; i < json_array_size(table.rows); i++) {
        json_t *row = json_array_get(table.rows, i);
        for (uint32_t c = 0; c < table.columns.count; c++) {
            const json_t *value = json_object_get(row, table.columns.items[c]->field);
            if (json_is_integer(value))
                tw_append(text, "%lld", (long long)json_integer_value(value));
            else if (json_is_real(value))
                tw_append(text, "%.2f", json_real_value(value));
            else
                append_csv_text(text, tw_report_cell(text->arena, row, table.columns.items[c]));
            tw_append(text, "%c", c + 1 < table.columns.count ? ',' : '\n');
        }
    }
    json_decref(table.rows);
}
