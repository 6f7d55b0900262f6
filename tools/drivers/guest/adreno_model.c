// Preloaded ahead of Mesa's Adreno shim, to answer as a 600-series model that the shim lacks:
// $TW_ADRENO_MODEL, with $TW_ADRENO_GMEM bytes of tile memory.
#define _GNU_SOURCE // NOLINT(*-reserved-identifier,cert-dcl*): for RTLD_NEXT

#include <dlfcn.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/ioctl.h>

// From Linux's msm_drm.h.
typedef struct msm_parameter {
    uint32_t pipe, name;
    uint64_t value;
    uint32_t length, padding;
} msm_parameter;
#define MSM_GET_PARAM _IOWR('d', 0x40, msm_parameter)
enum { MSM_GPU_ID = 1, MSM_GMEM_SIZE, MSM_CHIP_ID };

static void correct(msm_parameter *parameter) {
    const char *model_text = getenv("TW_ADRENO_MODEL"), *gmem_text = getenv("TW_ADRENO_GMEM");
    if (!model_text || !gmem_text)
        return;
    uint64_t model = strtoull(model_text, NULL, 10);
    if (parameter->name == MSM_GPU_ID)
        parameter->value = model;
    else if (parameter->name == MSM_GMEM_SIZE)
        parameter->value = strtoull(gmem_text, NULL, 10);
    else if (parameter->name == MSM_CHIP_ID) // a byte for each digit, then any revision
        parameter->value = model / 100 << 24 | model / 10 % 10 << 16 | model % 10 << 8 | 0xFF;
}

int ioctl(int fd, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    int (*shim)(int, unsigned long, ...);
    *(void **)&shim = dlsym(RTLD_NEXT, "ioctl");
    int result = shim(fd, request, argument);
    if (result == 0 && (uint32_t)request == MSM_GET_PARAM)
        correct(argument);
    return result;
}
