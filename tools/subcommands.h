// The list of subcommands. To add one, define a tw_subcommand and list it in subcommands.c.
#ifndef TW_TOOLS_SUBCOMMANDS_H
#define TW_TOOLS_SUBCOMMANDS_H

#include "tools/common/command.h"

// In the order that --help lists them, ended by NULL.
extern const tw_subcommand *const tw_subcommands[];

#endif
