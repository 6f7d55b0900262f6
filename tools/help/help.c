// tilewright help: lists the subcommands, shows one's flags, or prints the man page.
#include "tools/help/help.h"

#include "support/suggest.h"
#include "tools/help/man_page.h"

#include <string.h>

void tw_print_overview(const tw_subcommand *const *subcommands, FILE *stream) {
    fputs("Usage: tilewright COMMAND [ARGUMENT]...\n"
          "Compiles a frame's render graph and shaders for Vulkan.\n\n",
          stream);
    for (const tw_subcommand *const *each = subcommands; *each; each++)
        fprintf(stream, "  %-12s%s\n", (*each)->name, (*each)->summary);
    fputs("\n'tilewright COMMAND --help' has each one's flags and examples; "
          "'tilewright --version' the versions.\n",
          stream);
}

const tw_subcommand *tw_find_subcommand(tw_invocation *call, const char *name) {
    tw_suggestion nearest = {name};
    for (const tw_subcommand *const *each = call->subcommands; *each; each++) {
        if (!strcmp((*each)->name, name))
            return *each;
        tw_suggest(&nearest, (*each)->name);
    }
    const char *hint = tw_suggestion_hint(call->arena, &nearest);
    tw_report_hint(call->diagnostics, (tw_location){0}, hint ? hint : "see 'tilewright --help'",
                   TW_ERROR, "usage", "unknown command '%s'", name);
    return NULL;
}

static tw_exit help(tw_invocation *call) {
    bool as_man_page = tw_argument(call, "--man");
    if (as_man_page && call->operand)
        return tw_usage_error(call, "--man takes no COMMAND, as one page has them all");
    if (as_man_page) {
        tw_print_man_page(call->subcommands, stdout);
    } else if (!call->operand) {
        tw_print_overview(call->subcommands, stdout);
    } else {
        const tw_subcommand *subcommand = tw_find_subcommand(call, call->operand);
        if (!subcommand)
            return TW_EXIT_USAGE;
        tw_print_help(subcommand, stdout);
    }
    return TW_EXIT_OK;
}

const tw_subcommand tw_help_subcommand = {
    "help",
    "Lists the commands, or shows one's flags and examples.",
    "[COMMAND]",
    (const tw_flag[]){{"--man", NULL, NULL, "prints the source of the man page"}, {0}},
    "tilewright help compile\n"
    "tilewright help --man | man -l -\n",
    help,
};
