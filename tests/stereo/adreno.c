#include "tests/stereo/adreno.h"

#include "tools/drivers/mesa.h"

#include <stdlib.h>
#include <string.h>

void run_on_adreno(const char *gpu, const char *const *arguments) {
    tw_arena *arena = test_arena();
    const char *command = TW_COMMAND;
    const int folder = (int)(strrchr(command, '/') - command);
    setenv("TILEWRIGHT_DRIVERS", tw_format(arena, "%.*s/drivers", folder, command), false);
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    tw_mesa mesa;
    tw_find_mesa(arena, &diagnostics, (tw_location){0}, tw_find_mesa_gpu(gpu), &mesa);
    assert_no_errors(&diagnostics);
    const char *layers = getenv("VK_LAYER_PATH");
    const char *variables[] = {layers ? tw_format(arena, "VK_LAYER_PATH=%s", layers) : NULL, NULL};
    const tw_child_result result = tw_run_on_mesa(arena, &mesa, &(tw_child){arguments, variables});
    if (result.status != 0) {
        fputs(result.errors, stderr);
        fail_msg("on %s, it %s", gpu, tw_describe_failure(arena, &result));
    }
}
