// The tilewright command: picks a subcommand, runs it and prints what it reported.
#include "support/journal.h"
#include "support/messages.h"
#include "tools/help/help.h"
#include "tools/scene_file/model_trial.h"
#include "tools/subcommands.h"
#include "variants/variants.h"

#include <errno.h>
#include <string.h>

static bool is_help(const char *argument) {
    return !strcmp(argument, "--help") || !strcmp(argument, "-h");
}

static tw_exit run_subcommand(tw_invocation *call, int count, char **arguments) {
    for (int i = 0; i < count; i++) {
        if (is_help(arguments[i])) {
            tw_print_help(call->subcommand, stdout);
            return TW_EXIT_OK;
        }
    }
    return tw_parse_arguments(call, count, arguments) ? call->subcommand->run(call) : TW_EXIT_USAGE;
}

static tw_exit dispatch(tw_invocation *call, int count, char **arguments) {
    if (count == 0 || is_help(arguments[0])) {
        tw_print_overview(tw_subcommands, count ? stdout : stderr);
        return count ? TW_EXIT_OK : TW_EXIT_USAGE;
    }
    if (!strcmp(arguments[0], "--version")) {
        printf("tilewright " TW_VERSION "\n%s\n", tw_shader_tool_versions(call->arena));
        return TW_EXIT_OK;
    }
    call->subcommand = tw_find_subcommand(call, arguments[0]);
    return call->subcommand ? run_subcommand(call, count - 1, arguments + 1) : TW_EXIT_USAGE;
}

int main(int argc, char **argv) {
    tw_start_system(&argc, &argv);
    tw_serve_model_trials(argc, argv);

    tw_arena arena = {0};
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    tw_invocation call = {
        .arena = &arena, .diagnostics = &diagnostics, .subcommands = tw_subcommands};
    tw_journal_start();
    tw_exit status = dispatch(&call, argc - 1, argv + 1);
    tw_journal_stop();
    if (fflush(stdout) || ferror(stdout)) {
        tw_report(&diagnostics, (tw_location){0}, TW_MESSAGE_CANNOT_WRITE, "standard output",
                  strerror(errno));
        status = TW_EXIT_FAILED;
    }
    tw_diagnostics_print(&diagnostics, stderr);
    tw_diagnostics_free(&diagnostics);
    tw_arena_free(&arena);
    return status;
}
