// The messages of variants/spirv/. Ids are stable.
#ifndef TW_VARIANTS_SPIRV_MESSAGES_H
#define TW_VARIANTS_SPIRV_MESSAGES_H

#define TW_MESSAGE_INVALID_SPIRV \
    TW_ERROR, "invalid-spirv", "this stage does not give valid SPIR-V for Vulkan: %s"
#define TW_MESSAGE_BAD_SPIRV TW_ERROR, "invalid-spirv", "its SPIR-V is not valid for Vulkan: %s"
#define TW_MESSAGE_SPIRV_TOO_NEW \
    TW_ERROR, "spirv-too-new", "it is SPIR-V 1.%u, which the platform's Vulkan 1.%u does not take"
#define TW_MESSAGE_NO_ENTRY_POINT TW_ERROR, "no-entry-point", "it has no %s entry point '%s'"
#define TW_MESSAGE_MISCOMPILED TW_ERROR, "hlsl-error", "glslang cannot compile %s"
#define TW_MESSAGE_CANNOT_BIND TW_ERROR, "cannot-bind", "'%s' cannot stand for '%s': %s"

#endif
