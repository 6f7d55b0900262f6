// The GPUs whose Mesa drivers run without the hardware, on a shim in place of the kernel's driver.
#ifndef TW_TOOLS_DRIVERS_GPUS_H
#define TW_TOOLS_DRIVERS_GPUS_H

#include <stdbool.h>

// PanVK reports Vulkan 1.0 on Bifrost, though it has what the tools use of 1.1.
#define TW_BIFROST "MESA_VK_VERSION_OVERRIDE=1.1"

// X(name, driver, the variables that make the shim answer as it). GMEM sizes are Linux's.
#define TW_ADRENO_GPUS(X)                                                                        \
    X("adreno-618", tw_turnip, "FD_GPU_ID=618")                                                  \
    X("adreno-630", tw_turnip, "FD_GPU_ID=630")                                                  \
    X("adreno-640", tw_turnip, "FD_GPU_ID=630", "TW_ADRENO_MODEL=640", "TW_ADRENO_GMEM=1048576") \
    X("adreno-650", tw_turnip, "FD_GPU_ID=630", "TW_ADRENO_MODEL=650", "TW_ADRENO_GMEM=1179648") \
    X("adreno-660", tw_turnip, "FD_GPU_ID=660")                                                  \
    X("adreno-730", tw_turnip, "FD_GPU_ID=730")                                                  \
    X("adreno-740", tw_turnip, "FD_GPU_ID=740")                                                  \
    X("adreno-750", tw_turnip, "FD_GPU_ID=750")                                                  \
    X("adreno-810", tw_turnip, "FD_GPU_ID=810")                                                  \
    X("adreno-830", tw_turnip, "FD_GPU_ID=830")
#define TW_MESA_GPUS(X)                                    \
    TW_ADRENO_GPUS(X)                                      \
    X("mali-g52", tw_panvk, "PAN_GPU_ID=7212", TW_BIFROST) \
    X("mali-g71", tw_panvk, "PAN_GPU_ID=6000", TW_BIFROST) \
    X("mali-g72", tw_panvk, "PAN_GPU_ID=6221", TW_BIFROST) \
    X("mali-g76", tw_panvk, "PAN_GPU_ID=7211", TW_BIFROST) \
    X("mali-g610", tw_panvk, "PAN_GPU_ID=a867")            \
    X("mali-g720", tw_panvk, "PAN_GPU_ID=c800:4")          \
    X("mali-g725", tw_panvk, "PAN_GPU_ID=d800:4")          \
    X("apple-m1", tw_honeykrisp, NULL)

// TW_MESA_GPUS(TW_GPU_CHOICE) is "|adreno-618|adreno-630...", to follow a flag's other choices.
#define TW_GPU_CHOICE(name, ...) "|" name

typedef struct tw_mesa_driver {
    const char *name;     // "Turnip"
    const char *manifest; // NAME_icd.json
    const char *shim;     // libNAME_noop_drm_shim.so
    const char *units;    // of its figures, as a sentence
    bool aarch64_only;    // Debian builds it for nothing else
    const char *variable; // that it needs, or NULL
} tw_mesa_driver;

extern const tw_mesa_driver tw_turnip, tw_panvk, tw_honeykrisp;

typedef struct tw_mesa_gpu {
    const char *name;
    const tw_mesa_driver *driver;
    const char *variables[4]; // NULL ends them
} tw_mesa_gpu;

// One without a name ends them.
extern const tw_mesa_gpu tw_mesa_gpus[];

// NULL if there is none of that name.
const tw_mesa_gpu *tw_find_mesa_gpu(const char *name);

#endif
