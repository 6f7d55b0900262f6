#include "variants/spirv/validate.h"

#include "variants/spirv/tools.h"

#include <string.h>

uint32_t tw_vulkan_version_for(tw_words words) {
    const uint32_t version =
        words.count > TW_SPIRV_VERSION_WORD ? words.items[TW_SPIRV_VERSION_WORD] : 0;
    return version > 0x10500   ? VK_API_VERSION_1_3
           : version > 0x10300 ? VK_API_VERSION_1_2
                               : VK_API_VERSION_1_1;
}

const char *tw_validate(tw_arena *arena, tw_words words) {
    const uint32_t vulkan = tw_vulkan_version_for(words);
    spv_context context = spvContextCreate(vulkan == VK_API_VERSION_1_3   ? SPV_ENV_VULKAN_1_3
                                           : vulkan == VK_API_VERSION_1_2 ? SPV_ENV_VULKAN_1_2
                                                                          : SPV_ENV_VULKAN_1_1);
    spv_validator_options options = spvValidatorOptionsCreate();
    // Each block is laid out as its shader asked, which may be the scalar way.
    spvValidatorOptionsSetScalarBlockLayout(options, true);
    spvValidatorOptionsSetFriendlyNames(options, false);
    spv_diagnostic complaint = NULL;
    spv_const_binary_t binary = {words.items, words.count};
    const char *text = NULL;
    if (spvValidateWithOptions(context, options, &binary, &complaint) != SPV_SUCCESS) {
        text = complaint ? complaint->error : "the validator gives no reason";
        text = tw_copy(arena, text, strcspn(text, "\n"));
    }
    spvDiagnosticDestroy(complaint);
    spvValidatorOptionsDestroy(options);
    spvContextDestroy(context);
    return text;
}
