#include "tools/subcommands.h"

// Each is defined in the file or folder of its name.
extern const tw_subcommand tw_compile_subcommand;
extern const tw_subcommand tw_explain_subcommand;
extern const tw_subcommand tw_report_subcommand;
extern const tw_subcommand tw_audit_subcommand;
extern const tw_subcommand tw_extract_subcommand;
extern const tw_subcommand tw_run_subcommand;
extern const tw_subcommand tw_bake_subcommand;
extern const tw_subcommand tw_init_subcommand;
extern const tw_subcommand tw_platforms_subcommand;
extern const tw_subcommand tw_probe_subcommand;
extern const tw_subcommand tw_schema_subcommand;
extern const tw_subcommand tw_completion_subcommand;
extern const tw_subcommand tw_help_subcommand;

// clang-format off
const tw_subcommand *const tw_subcommands[] = {
    &tw_compile_subcommand,
    &tw_explain_subcommand,
    &tw_report_subcommand,
    &tw_audit_subcommand,
    &tw_extract_subcommand,
    &tw_run_subcommand,
    &tw_bake_subcommand,
    &tw_init_subcommand,
    &tw_platforms_subcommand,
    &tw_probe_subcommand,
    &tw_schema_subcommand,
    &tw_completion_subcommand,
    &tw_help_subcommand,
    NULL,
};
// clang-format on
