// Each shell's completion script, from the tables of subcommands and flags.
#ifndef TW_TOOLS_COMPLETION_SCRIPTS_H
#define TW_TOOLS_COMPLETION_SCRIPTS_H

#include "tools/common/command.h"

void tw_print_bash_completion(const tw_invocation *call, FILE *stream);
void tw_print_fish_completion(const tw_invocation *call, FILE *stream);
void tw_print_powershell_completion(const tw_invocation *call, FILE *stream);
void tw_print_zsh_completion(const tw_invocation *call, FILE *stream);

#endif
