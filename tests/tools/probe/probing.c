#include "tests/tools/probe/probing.h"

#include "support/paths.h"

#include <stdlib.h>

static tw_mesa find(const char *gpu) {
    setenv("TILEWRIGHT_DRIVERS", tw_path_beside(test_arena(), TW_COMMAND, "drivers"), false);
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    tw_mesa mesa;
    tw_find_mesa(test_arena(), &diagnostics, (tw_location){0}, tw_find_mesa_gpu(gpu), &mesa);
    assert_no_errors(&diagnostics);
    return mesa;
}

const char *run_on(const char *gpu, tw_child child) {
    tw_mesa mesa = find(gpu);
    tw_child_result result = tw_run_on_mesa(test_arena(), &mesa, &child);
    if (result.status)
        fail_msg("on %s: %s", gpu, tw_describe_failure(test_arena(), &result));
    return result.output;
}

const char *probe_on(const char *gpu) {
    tw_mesa mesa = find(gpu);
    const char *arguments[] = {TW_COMMAND, "probe", NULL};
    if (mesa.emulated) {
        test_run_ok("[ -f guest ] && exit; here=$PWD usr='%s/mesa/arm64/usr'; cd \"$SOURCE\"\n"
                    "aarch64-linux-gnu-gcc -I. -idirafter \"$usr/include\" -o \"$here/guest\" "
                    "tests/tools/probe/guest.c tools/probe/profile.c tools/probe/family.c "
                    "tools/drivers/gpus.c graph/format.c graph/gmem.c graph/stage.c "
                    "support/any_case.c support/arena.c support/text.c "
                    "\"$usr/lib/aarch64-linux-gnu/libvulkan.so.1\" -Wl,--allow-shlib-undefined",
                    mesa.folder);
        arguments[0] = test_path("guest");
    }
    return test_write(tw_format(test_arena(), "%s.yaml", gpu), run_on(gpu, (tw_child){arguments}));
}

const tw_platform *load_profile(const char *name) {
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    const tw_platform *platform = tw_platform_load(test_arena(), &diagnostics, name);
    assert_no_errors(&diagnostics);
    return platform;
}
