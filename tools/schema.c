// tilewright schema: prints a JSON Schema, for editors.
#include "support/files.h"
#include "tools/common/command.h"

static tw_exit schema(tw_invocation *call) {
    static const char *const paths[] = {"<description.json>", "<platform.json>"};
    const tw_source *file = tw_try_source(call->arena, paths[tw_choice_argument(call, "--for")]);
    return tw_write_result(call, file->text, file->size);
}

static const tw_flag flags[] = {
    {"--for", NULL, "description|platform", "the kind of file"},
    {"--output", "-o", "FILE", "where to write it (default: standard output)"},
    {0},
};

const tw_subcommand tw_schema_subcommand = {
    "schema",
    "Prints the JSON Schema of descriptions or profiles, for editors.",
    NULL,
    flags,
    "tilewright schema -o tilewright.schema.json\n",
    schema,
};
