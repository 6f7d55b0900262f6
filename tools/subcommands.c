#include "tools/command.h"

// Each is defined in the file or folder of its name.

// clang-format off
const tw_subcommand *const tw_subcommands[] = {
    NULL,
};
// clang-format on
