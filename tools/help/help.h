// Listing the subcommands, and finding one.
#ifndef TW_TOOLS_HELP_HELP_H
#define TW_TOOLS_HELP_HELP_H

#include "tools/common/command.h"

// `subcommands` is ended by NULL.
void tw_print_overview(const tw_subcommand *const *subcommands, FILE *stream);

// NULL after a usage error.
const tw_subcommand *tw_find_subcommand(tw_invocation *call, const char *name);

#endif
