// tilewright(1), from the tables of subcommands and flags.
#ifndef TW_TOOLS_HELP_MAN_PAGE_H
#define TW_TOOLS_HELP_MAN_PAGE_H

#include "tools/common/command.h"

// `subcommands` is ended by NULL.
void tw_print_man_page(const tw_subcommand *const *subcommands, FILE *stream);

#endif
