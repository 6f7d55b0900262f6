// The messages of variants/spirv/. Ids are stable.
#ifndef TW_VARIANTS_SPIRV_MESSAGES_H
#define TW_VARIANTS_SPIRV_MESSAGES_H

#define TW_MESSAGE_INVALID_SPIRV \
    TW_ERROR, "invalid-spirv", "this stage does not give valid SPIR-V for Vulkan: %s"

#endif
