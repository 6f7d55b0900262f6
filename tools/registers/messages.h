// The messages of tools/registers/. Ids are stable.
#ifndef TW_TOOLS_REGISTERS_MESSAGES_H
#define TW_TOOLS_REGISTERS_MESSAGES_H

#define TW_MESSAGE_NO_AMD_COMPILER \
    TW_ERROR, "no-amd-compiler",   \
        "counting registers for %s needs Mesa's AMD driver, RADV, and none here compiles for it"
#define TW_MESSAGE_NO_STATISTICS                                           \
    TW_ERROR, "no-statistics",                                             \
        "the driver of '%s' does not tell what its shaders use: it lacks " \
        "VK_KHR_pipeline_executable_properties"
#define TW_MESSAGE_NO_REGISTER_COUNT \
    TW_ERROR, "no-register-count", "the driver of '%s' gives no count of `%s` to hold to this"
#define TW_MESSAGE_UNKNOWN_GPU TW_ERROR, "unknown-gpu", "there is no compiler for a GPU named '%s'"
#define TW_MESSAGE_NO_BUDGET_GPU \
    TW_ERROR, "no-budget-gpu",   \
        "a budget of `%s` is counted on one GPU, and platform '%s' names none"
#define TW_MESSAGE_GPU_BUDGET \
    TW_ERROR, "gpu-budget", "shader '%s'%s has %lld %s in its %s stage on %s, %s its budget of %llu"
#define TW_MESSAGE_CANNOT_MEASURE TW_ERROR, "cannot-measure", "%s cannot compile shader '%s'%s: %s"
#define TW_MESSAGE_VGPR_BUDGET \
    TW_ERROR, "vgpr-budget",   \
        "shader '%s'%s takes %lld VGPRs in its %s stage on %s, over its budget of %llu"

#endif
