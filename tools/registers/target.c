#include "tools/registers/target.h"

#include "tools/drivers/mesa.h"
#include "tools/registers/messages.h"

#include <string.h>

// RADV's name for the device that compiles and does nothing else. A real GPU must not stand in.
static const tw_gpu_options compiler_alone = {.statistics = true, .device_name = "Null hardware"};

const char *tw_register_target(tw_arena *arena, uint32_t choice) {
    const char *name = TW_REGISTER_TARGETS;
    for (; choice; choice--)
        name += strcspn(name, "|") + 1;
    return tw_copy(arena, name, strcspn(name, "|"));
}

// A list of drivers that was set for drawing would hide this one.
static void select_radv(void) {
    static const char *const driver_lists[] = {"VK_DRIVER_FILES", "VK_ICD_FILENAMES"};
    tw_arena scratch = {0};
    for (size_t i = 0; i < TW_COUNT(driver_lists); i++) {
        const char *list = tw_get_variable(&scratch, driver_lists[i]);
        if (!list || !strstr(list, "radeon"))
            tw_set_variable(driver_lists[i], NULL);
    }
    tw_arena_free(&scratch);
    tw_set_variable("VK_LOADER_DRIVERS_SELECT", "*radeon*");
}

static bool can_open(void) {
    tw_gpu gpu;
    tw_diagnostics unheard = TW_DIAGNOSTICS_INIT;
    return tw_gpu_open(&gpu, &compiler_alone, &unheard);
}

// RADV aborts on a family that it doesn't know, so a child process tries first.
static bool select_family(const char *family) {
    tw_set_variable("RADV_FORCE_FAMILY", family);
    return tw_succeeds_in_copy(can_open);
}

static bool open_family(tw_gpu *gpu, const char *family, tw_diagnostics *diagnostics,
                        tw_location at) {
    if (!tw_can_run_mesa(diagnostics, at, family))
        return false;
    select_radv();
    // Later versions of Mesa know that chip by its product's name.
    if (select_family(family) || (strcmp(family, "gfx1100") == 0 && select_family("navi31")))
        return tw_gpu_open(gpu, &compiler_alone, diagnostics);
    tw_report_hint(diagnostics, at,
                   "install it; it needs no GPU (Debian, Ubuntu: apt install mesa-vulkan-drivers)",
                   TW_MESSAGE_NO_AMD_COMPILER, family);
    return false;
}

bool tw_open_compiler(tw_gpu *gpu, const char *target, tw_diagnostics *diagnostics,
                      tw_location at) {
    *gpu = (tw_gpu){.diagnostics = diagnostics};
    bool opened = strcmp(target, "device") == 0
                      ? tw_gpu_open(gpu, &(tw_gpu_options){.statistics = true}, diagnostics)
                      : open_family(gpu, target, diagnostics, at);
    if (!opened || tw_gpu_has_extension(gpu, VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME))
        return opened;
    tw_report_hint(
        diagnostics, at,
        "`--registers navi21` needs no GPU, only Mesa's AMD driver (Debian: mesa-vulkan-drivers)",
        TW_MESSAGE_NO_STATISTICS, gpu->properties.deviceName);
    return false;
}
