// Compiles HLSL through glslang's C++ interface. Its C interface cannot name an entry point, and
// shaderc runs spirv-opt on all HLSL, which fuses arithmetic and loses each variable's precision.
#ifndef TW_VARIANTS_SOURCE_HLSL_BRIDGE_H
#define TW_VARIANTS_SOURCE_HLSL_BRIDGE_H

#include <shaderc/shaderc.h>
#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tw_hlsl_job {
    const char *name, *text, *preamble, *entry;
    VkShaderStageFlags stage;
    bool for_vulkan_1_2, with_lines, is_direct3d_9;
    shaderc_include_resolve_fn include;
    // `count` is 0 after an error. The log is glslang's own.
    void (*finish)(void *context, const uint32_t *words, size_t count, const char *log);
    void *context;
} tw_hlsl_job;

// Any thread may call it, while a shaderc compiler is open.
void tw_compile_hlsl(const tw_hlsl_job *job);

#ifdef __cplusplus
}
#endif

#endif
