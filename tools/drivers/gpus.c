#include "tools/drivers/gpus.h"

#include <string.h>

const tw_mesa_driver tw_turnip = {"Turnip", "freedreno", "freedreno",
                                  "A register holds four 32-bit values, and waves are per core."};
const tw_mesa_driver tw_honeykrisp = {"Honeykrisp", "asahi", "asahi",
                                      "A register holds 16 bits, and threads are per core."};
// Without the variable it hides the models on which it has not passed the conformance tests.
const tw_mesa_driver tw_panvk = {
    "PanVK",
    "panfrost",
    "panfrost",
    "A register holds 32 bits. With 32 or fewer the threads double, but not on a G71 or G72.",
    true,
    "PAN_I_WANT_A_BROKEN_VULKAN_DRIVER=1"};

#define ROW(name, driver, ...) {name, &(driver), {__VA_ARGS__}},
const tw_mesa_gpu tw_mesa_gpus[] = {TW_MESA_GPUS(ROW){0}};

const tw_mesa_gpu *tw_find_mesa_gpu(const char *name) {
    for (const tw_mesa_gpu *gpu = tw_mesa_gpus; gpu->name; gpu++)
        if (strcmp(gpu->name, name) == 0)
            return gpu;
    return NULL;
}
