// tilewright completion: prints the script with which a shell completes this command.
#include "tools/completion/scripts.h"

#include <string.h>

static const struct {
    const char *name;
    void (*print)(const tw_invocation *call, FILE *stream);
} shells[] = {
    {"bash", tw_print_bash_completion},
    {"zsh", tw_print_zsh_completion},
    {"fish", tw_print_fish_completion},
    {"powershell", tw_print_powershell_completion},
};

static tw_exit completion(tw_invocation *call) {
    for (size_t i = 0; i < TW_COUNT(shells); i++) {
        if (!strcmp(shells[i].name, call->operand)) {
            shells[i].print(call, stdout);
            return TW_EXIT_OK;
        }
    }
    return tw_usage_error(call, "completion takes %s, not '%s'", call->subcommand->operand,
                          call->operand);
}

const tw_subcommand tw_completion_subcommand = {
    "completion",
    "Prints the script with which a shell completes this command.",
    "bash|zsh|fish|powershell",
    (const tw_flag[]){{0}},
    "tilewright completion bash > ~/.tilewright.bash && . ~/.tilewright.bash\n"
    "tilewright completion fish | source\n"
    "tilewright completion powershell | Out-String | Invoke-Expression\n",
    completion,
};
