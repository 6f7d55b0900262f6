#include "tools/gpu/extensions.h"

#include "support/names.h"

#include <string.h>

bool tw_gpu_lists_extension(const VkExtensionProperties *list, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(list[i].extensionName, name) == 0)
            return true;
    return false;
}

bool tw_gpu_has_extension(const tw_gpu *gpu, const char *name) {
    return tw_strings_find(gpu->extensions, name) != TW_NONE;
}

bool tw_gpu_offers_extension(tw_gpu *gpu, const char *name) {
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(gpu->physical_device, NULL, &count, NULL);
    tw_arena scratch = {0};
    VkExtensionProperties *offered = TW_NEW(&scratch, VkExtensionProperties, count);
    vkEnumerateDeviceExtensionProperties(gpu->physical_device, NULL, &count, offered);
    bool listed = tw_gpu_lists_extension(offered, count, name);
    tw_arena_free(&scratch);
    return listed;
}
