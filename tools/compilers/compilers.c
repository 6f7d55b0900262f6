#include "tools/compilers/compilers.h"

// We must search the folders that a command does, to know which files it reads.
bool tw_choose_compilers(tw_invocation *call, tw_build_options *options) {
    const tw_strings given = tw_arguments(call, "--compiler");
    for (uint32_t i = 0; i < given.count; i++) {
        tw_external_compiler *compiler = TW_PUSH(call->arena, &options->compilers);
        const char *fault = tw_read_compiler(call->arena, given.items[i], compiler);
        if (fault)
            tw_usage_error(call, "--compiler '%s': %s", given.items[i], fault);
        for (uint32_t k = 0; k < compiler->include_folders.count; k++)
            *TW_PUSH(call->arena, &options->include_folders) = compiler->include_folders.items[k];
    }
    const tw_strings folders = tw_arguments(call, "--include");
    for (uint32_t i = 0; i < folders.count; i++)
        *TW_PUSH(call->arena, &options->include_folders) = folders.items[i];
    return !call->diagnostics->errors;
}
