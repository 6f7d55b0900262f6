// tilewright report: what a pack's shaders and keywords cost.
#include "tools/report/report.h"

#include "tools/common/command.h"
#include "tools/common/pack_file.h"
#include "tools/registers/figures.h"
#include "tools/registers/target.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { AS_TEXT, AS_JSON, AS_CSV, AS_HTML };
#define FORMATS(X) X(AS_TEXT, "text") X(AS_JSON, "json") X(AS_CSV, "csv") X(AS_HTML, "html")

// clang-format off
#define TABLES(X)                                      \
    X(TW_TABLE_SHADERS, "shaders")                     \
    X(TW_TABLE_CHANGES, "changes")                     \
    X(TW_TABLE_BUDGETS, "budgets")                     \
    X(TW_TABLE_KEYWORDS, "keywords")                   \
    X(TW_TABLE_VARIANTS, "variants")                   \
    X(TW_TABLE_CODE, "code")                           \
    X(TW_TABLE_REGISTERS, "registers")                 \
    X(TW_TABLE_KEYWORD_REGISTERS, "keyword-registers") \
    X(TW_TABLE_UNROLL, "unroll")                       \
    X(TW_TABLE_FILES, "files")
// clang-format on

static int append_json(const char *bytes, size_t size, void *text) {
    tw_append_bytes(text, bytes, size);
    return 0;
}

static tw_report_table_name table_for_csv(const tw_invocation *call) {
    if (tw_argument(call, "--table"))
        return TW_CHOSEN(call, "--table", TABLES);
    if (tw_argument(call, "--against"))
        return TW_TABLE_CHANGES;
    return tw_argument(call, "--registers") ? TW_TABLE_REGISTERS : TW_TABLE_SHADERS;
}

static tw_exit write_report(tw_invocation *call, json_t *report) {
    tw_text text = {call->arena};
    const char *slash = strrchr(call->operand, '/');
    switch (TW_CHOSEN(call, "--format", FORMATS)) {
    case AS_TEXT:
        tw_report_as_text(&text, report, !tw_argument(call, "--output") && tw_use_colour(stdout));
        break;
    case AS_JSON:
        json_dump_callback(report, append_json, &text, JSON_INDENT(1) | JSON_REAL_PRECISION(6));
        tw_append(&text, "\n");
        break;
    case AS_CSV:
        tw_report_as_csv(&text, report, table_for_csv(call));
        break;
    case AS_HTML:
        tw_report_as_html(
            &text, report,
            tw_format(call->arena, "Variants of %s", slash ? slash + 1 : call->operand));
        break;
    }
    return tw_write_result(call, text.data, text.size);
}

// As "5", "2.5" or "5%".
static bool read_percent(const char *text, double *percent) {
    char *end;
    *percent = strtod(text, &end);
    return isdigit((unsigned char)*text) && (!*end || !strcmp(end, "%"));
}

static tw_exit run_report(tw_invocation *call) {
    const char *against = tw_argument(call, "--against"),
               *threshold = tw_argument(call, "--threshold");
    double percent = 0;
    if (threshold && !against)
        return tw_usage_error(call, "--threshold needs --against");
    if (threshold && !read_percent(threshold, &percent))
        return tw_usage_error(call, "--threshold takes a percentage, as 5 or 2.5%%, not '%s'",
                              threshold);
    if (tw_argument(call, "--table") && TW_CHOSEN(call, "--format", FORMATS) != AS_CSV)
        return tw_usage_error(call, "--table needs --format csv");
    tw_report_table_name table = table_for_csv(call);
    if ((table == TW_TABLE_REGISTERS || table == TW_TABLE_KEYWORD_REGISTERS ||
         table == TW_TABLE_UNROLL) &&
        !tw_argument(call, "--registers"))
        return tw_usage_error(call, "that table needs --registers");
    const tw_packed *pack = tw_load_pack(call->arena, call->diagnostics, call->operand);
    const tw_packed *old = against ? tw_load_pack(call->arena, call->diagnostics, against) : NULL;
    if (call->diagnostics->errors)
        return TW_EXIT_FAILED;

    json_t *report = tw_report_model(call->arena, pack);
    tw_add_counts(call->arena, call->diagnostics, pack, report);
    const char *target = tw_register_target(call->arena, tw_choice_argument(call, "--registers"));
    if (tw_argument(call, "--registers") &&
        !tw_add_registers(call->arena, call->diagnostics, pack, target, report)) {
        json_decref(report);
        return TW_EXIT_FAILED;
    }
    if (old) {
        json_t *old_report = tw_report_model(call->arena, old);
        tw_report_compare(report, old_report);
        json_decref(old_report);
    }
    if (threshold)
        tw_report_check_growth(call->arena, call->diagnostics, report, percent);
    tw_exit status = write_report(call, report);
    json_decref(report);
    return call->diagnostics->errors ? TW_EXIT_FAILED : status;
}

static const tw_flag flags[] = {
    {"--format", NULL, TW_CHOICES(FORMATS), "the form of the report (default: text)"},
    {"--table", NULL, TW_CHOICES(TABLES), "which table to write as CSV"},
    {"--registers", NULL, TW_REGISTER_TARGETS,
     "also ask Mesa's compiler for this GPU, or the installed driver"},
    {"--against", NULL, "OLD_PACK", "also show what changed since this pack"},
    {"--threshold", NULL, "PERCENT", "fail if the pack or a shader grew by more than this"},
    {"--output", "-o", "FILE", "write it here, not to standard output"},
    {0},
};

const tw_subcommand tw_report_subcommand = {
    .name = "report",
    .summary = "Shows what a pack's shaders, keywords and variants cost.",
    .operand = "PACK",
    .flags = flags,
    .examples = "tilewright report frame.pack\n"
                "tilewright report frame.pack --format html -o variants.html\n"
                "tilewright report frame.pack --registers adreno-750\n"
                "tilewright report frame.pack --against released.pack --threshold 5\n",
    .run = run_report,
};
