#include "tests/stereo/shims.h"

#include "tools/drivers/mesa.h"

#include <stdlib.h>
#include <string.h>

typedef struct settings {
    const char *items[5];
    size_t count;
} settings;

static void run_on(const tw_mesa_gpu *gpu, settings variables, const char *const *arguments) {
    tw_arena *arena = test_arena();
    const char *command = TW_COMMAND;
    const int folder = (int)(strrchr(command, '/') - command);
    setenv("TILEWRIGHT_DRIVERS", tw_format(arena, "%.*s/drivers", folder, command), false);
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    tw_mesa mesa;
    tw_find_mesa(arena, &diagnostics, (tw_location){0}, gpu, &mesa);
    assert_no_errors(&diagnostics);
    const char *layers = getenv("VK_LAYER_PATH");
    if (layers)
        variables.items[variables.count] = tw_format(arena, "VK_LAYER_PATH=%s", layers);
    // A layer's manifest names its library without a folder, and the system may have another.
    const tw_child child = {arguments, variables.items, .libraries = getenv("LD_LIBRARY_PATH")};
    const tw_child_result result = tw_run_on_mesa(arena, &mesa, &child);
    if (result.status != 0) {
        fputs(result.errors, stderr);
        fail_msg("on %s, it %s", gpu->name, tw_describe_failure(arena, &result));
    }
}

void run_on_adreno(const char *gpu, const char *const *arguments) {
    run_on(tw_find_mesa_gpu(gpu), (settings){0}, arguments);
}

// scripts/drivers unpacks AMD's shim, but not its driver.
void run_on_radeon(const char *const *arguments) {
    static const tw_mesa_driver radv = {.name = "RADV", .manifest = "radeon", .shim = "amdgpu"};
    const settings variables = {{"AMDGPU_GPU_ID=navi21", "VK_DRIVER_FILES=/usr/share/vulkan/icd.d",
                                 "VK_LOADER_DRIVERS_SELECT=*radeon*"},
                                3};
    run_on(&(tw_mesa_gpu){.name = "navi21", .driver = &radv}, variables, arguments);
}
