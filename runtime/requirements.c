// What a pack needs of a device, and whether a device has it.
#include "runtime/device.h"

#include <string.h>

// Each of them brings VK_ATTACHMENT_STORE_OP_NONE.
static const char *const optional_extensions[] = {
    "VK_KHR_load_store_op_none",
    "VK_EXT_load_store_op_none",
    "VK_QCOM_render_pass_store_ops",
};

static void list_extension(tw_pack *pack, const char *name) {
    uint32_t *count = &pack->requirements.extension_count;
    for (uint32_t i = 0; i < *count; i++) {
        if (strcmp(pack->extensions[i], name) == 0)
            return;
    }
    pack->extensions[(*count)++] = name;
}

static void list_features(tw_pack *pack) {
    const tw_packed *tables = &pack->tables;
    for (uint32_t i = 0; i < tables->requirements.count; i++) {
        const tw_packed_requirement *needed = &tables->requirements.items[i];
        const char *extension = tw_packed_text(tables, needed->extension);
        if (*extension)
            list_extension(pack, extension);
        if (!needed->structure)
            continue;
        pack->features[pack->requirements.feature_count++] = (tw_feature_requirement){
            .name = tw_packed_text(tables, needed->name),
            .structure = (VkStructureType)needed->structure,
            .member = needed->member,
            .extension = *extension ? extension : NULL,
            .core_version = needed->core_version,
        };
    }
}

static bool same_requirement(const tw_format_requirement *a, const tw_format_requirement *b) {
    return a->resource == b->resource && a->features == b->features && a->usage == b->usage &&
           a->samples == b->samples && a->format_count == b->format_count &&
           memcmp(a->formats, b->formats, a->format_count * sizeof *a->formats) == 0;
}

// Plans mostly repeat each other's resources, which are listed once.
static void list_format(tw_pack *pack, uint32_t index) {
    const tw_packed_resource *resource = &pack->tables.resources.items[index];
    const tw_format_requirement needed = {
        .resource = tw_rt_resource_name(&pack->tables, resource->name),
        .features = resource->features & ~VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT,
        .usage = resource->usage,
        .samples = (VkSampleCountFlagBits)resource->samples,
        .format_count = resource->formats.count,
        .formats = pack->formats + resource->formats.first,
    };
    uint32_t *count = &pack->requirements.format_count;
    for (uint32_t i = 0; i < *count; i++) {
        if (same_requirement(&pack->format_requirements[i], &needed))
            return;
    }
    pack->format_resources[*count] = index;
    pack->format_requirements[(*count)++] = needed;
}

static void list_formats(tw_pack *pack) {
    const tw_packed *tables = &pack->tables;
    for (uint32_t i = 0; i < tables->formats.count; i++)
        pack->formats[i] = (VkFormat)tables->formats.items[i].format;
    for (uint32_t i = 0; i < tables->resources.count; i++) {
        const tw_packed_resource *resource = &tables->resources.items[i];
        if (tw_rt_is_buffer(resource))
            continue;
        if (resource->role != TW_PACKED_ROLE_PRESENT) {
            list_format(pack, i);
            continue;
        }
        if (!pack->requirements.present_format)
            pack->requirements.present_format = pack->formats[resource->formats.first];
        pack->requirements.present_usage |= resource->usage;
    }
}

tw_result tw_rt_list_requirements(tw_pack *pack) {
    if (!TW_RT_PACK_LIST(pack, extensions, requirements) ||
        !TW_RT_PACK_LIST(pack, features, requirements) ||
        !TW_RT_PACK_LIST(pack, format_requirements, resources) ||
        !TW_RT_PACK_LIST(pack, format_resources, resources))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    const tw_packed_summary *summary = pack->tables.summary.items;
    pack->requirements = (tw_requirements){
        .platform = tw_packed_text(&pack->tables, summary->platform),
        .extent = {summary->extent[0], summary->extent[1]},
        .pass_set = summary->pass_set,
        .api_version = summary->vulkan_version,
        .subgroup_operations = summary->subgroup_operations,
        .extensions = pack->extensions,
        .optional_extension_count = TW_RT_COUNT(optional_extensions),
        .optional_extensions = optional_extensions,
    };
    list_features(pack);
    list_formats(pack);
    return TW_RESULT_OK;
}

const tw_requirements *tw_pack_requirements(const tw_pack *pack) {
    return &pack->requirements;
}

const tw_feature_requirement *tw_pack_feature(const tw_pack *pack, uint32_t index) {
    return index < pack->requirements.feature_count ? &pack->features[index] : NULL;
}

const tw_format_requirement *tw_pack_format(const tw_pack *pack, uint32_t index) {
    return index < pack->requirements.format_count ? &pack->format_requirements[index] : NULL;
}

tw_result tw_pack_enable_features(const tw_pack *pack, VkPhysicalDeviceFeatures2 *chain) {
    const uint32_t count = pack->requirements.feature_count;
    tw_result result = TW_RESULT_OK;
    for (uint32_t i = 0; i < count; i++) {
        const tw_feature_requirement *feature = &pack->features[i];
        if (!tw_rt_find_feature(chain, feature->structure, feature->member))
            result = tw_rt_fail(&pack->host, TW_RT_FEATURE_NOT_CHAINED, feature->name,
                                (unsigned)feature->structure);
    }
    for (uint32_t i = 0; result == TW_RESULT_OK && i < count; i++)
        *tw_rt_find_feature(chain, pack->features[i].structure, pack->features[i].member) = VK_TRUE;
    return result;
}

VkFormatFeatureFlags tw_rt_format_features(const tw_rt_adapter *adapter, VkFormat format) {
    VkFormatProperties properties;
    adapter->GetPhysicalDeviceFormatProperties(adapter->handle, format, &properties);
    return properties.optimalTilingFeatures;
}

VkImageCreateInfo tw_rt_image_info(const tw_packed_resource *resource, VkFormat format,
                                   VkImageUsageFlags usage) {
    return (VkImageCreateInfo){
        VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = resource->type == TW_PACKED_IMAGE_CUBE ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
        .imageType = resource->type == TW_PACKED_IMAGE_3D ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
        .format = format,
        .mipLevels = resource->mips,
        .arrayLayers = resource->layers,
        .samples = (VkSampleCountFlagBits)resource->samples,
        .tiling = VK_IMAGE_TILING_OPTIMAL,
        .usage = usage,
    };
}

static bool supports(const tw_rt_adapter *adapter, const tw_packed_resource *resource,
                     VkFormat format, VkFormatFeatureFlags features) {
    if ((tw_rt_format_features(adapter, format) & features) != features)
        return false;
    const VkImageCreateInfo image = tw_rt_image_info(resource, format, resource->usage);
    VkImageFormatProperties limits;
    return adapter->GetPhysicalDeviceImageFormatProperties(adapter->handle, format, image.imageType,
                                                           image.tiling, image.usage, image.flags,
                                                           &limits) == VK_SUCCESS &&
           limits.sampleCounts & image.samples && limits.maxArrayLayers >= image.arrayLayers;
}

tw_result tw_rt_choose_format(const tw_rt_host *listener, const tw_packed *pack,
                              const tw_rt_adapter *adapter, const tw_packed_resource *resource,
                              tw_packed_format *format) {
    const tw_packed_format *formats = TW_PACKED_AT(pack, formats, resource->formats);
    // Where no format filters, samplers fall back to nearest.
    const VkFormatFeatureFlags wishes[] = {
        resource->features,
        resource->features & ~VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT,
    };
    for (uint32_t wish = 0; wish < TW_RT_COUNT(wishes); wish++) {
        for (uint32_t i = 0; i < resource->formats.count; i++) {
            *format = formats[i];
            if (supports(adapter, resource, (VkFormat)format->format, wishes[wish]))
                return TW_RESULT_OK;
        }
    }
    return tw_rt_fail(listener, TW_RT_NO_FORMAT, adapter->properties.deviceName,
                      tw_packed_text(pack, formats->name),
                      tw_rt_resource_name(pack, resource->name), wishes[1], resource->usage,
                      resource->samples);
}

static bool supports_feature(const tw_rt_adapter *adapter, const tw_packed_requirement *needed) {
    struct {
        VkStructureType type;
        void *next;
        VkBool32 members[64];
    } own = {(VkStructureType)needed->structure};
    VkPhysicalDeviceFeatures2 features = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
    if (own.type != features.sType)
        features.pNext = &own;
    adapter->GetPhysicalDeviceFeatures2(adapter->handle, &features);
    if (!features.pNext)
        memcpy(own.members, &features.features, sizeof features.features);
    return own.members[needed->member];
}

typedef struct support_check {
    const tw_rt_host *listener;
    const tw_packed *pack;
    const tw_rt_adapter *adapter;
    uint32_t version;
    VkExtensionProperties *extensions;
    uint32_t extension_count;
} support_check;

static tw_result check_requirement(const support_check *check,
                                   const tw_packed_requirement *needed) {
    const char *device = check->adapter->properties.deviceName;
    const char *extension = tw_packed_text(check->pack, needed->extension);
    bool known = !*extension || (needed->core_version && check->version >= needed->core_version);
    for (uint32_t i = 0; !known && i < check->extension_count; i++)
        known = strcmp(check->extensions[i].extensionName, extension) == 0;
    if (!known)
        return tw_rt_fail(check->listener, TW_RT_NO_EXTENSION, device, extension);
    if (needed->structure && !supports_feature(check->adapter, needed))
        return tw_rt_fail(check->listener, TW_RT_NO_FEATURE, device,
                          tw_packed_text(check->pack, needed->name));
    return TW_RESULT_OK;
}

static tw_result check_subgroups(const support_check *check) {
    const tw_packed_summary *summary = check->pack->summary.items;
    const VkPhysicalDeviceSubgroupProperties *has = &check->adapter->subgroups;
    if (summary->subgroup_operations & ~has->supportedOperations ||
        summary->subgroup_stages & ~has->supportedStages)
        return tw_rt_fail(check->listener, TW_RT_NO_SUBGROUP, check->adapter->properties.deviceName,
                          summary->subgroup_operations, summary->subgroup_stages);
    return TW_RESULT_OK;
}

static tw_result check_everything(const support_check *check, const tw_pack *pack) {
    const tw_packed *tables = check->pack;
    tw_result first = TW_RESULT_OK;
    for (uint32_t i = 0; i < tables->requirements.count; i++) {
        const tw_result result = check_requirement(check, &tables->requirements.items[i]);
        first = first ? first : result;
    }
    for (uint32_t i = 0; i < pack->requirements.format_count; i++) {
        const tw_packed_resource *resource = &tables->resources.items[pack->format_resources[i]];
        tw_packed_format format;
        const tw_result result =
            tw_rt_choose_format(check->listener, tables, check->adapter, resource, &format);
        first = first ? first : result;
    }
    const tw_result result = check_subgroups(check);
    return first ? first : result;
}

static tw_result list_device_extensions(const tw_rt_host *host, support_check *check) {
    const tw_rt_adapter *adapter = check->adapter;
    VkResult result = adapter->EnumerateDeviceExtensionProperties(adapter->handle, NULL,
                                                                  &check->extension_count, NULL);
    if (result == VK_SUCCESS) {
        check->extensions = tw_rt_allocate(host, check->extension_count, sizeof *check->extensions);
        if (!check->extensions)
            return TW_RESULT_OUT_OF_HOST_MEMORY;
        result = adapter->EnumerateDeviceExtensionProperties(
            adapter->handle, NULL, &check->extension_count, check->extensions);
    }
    return tw_rt_check(host, result, "vkEnumerateDeviceExtensionProperties",
                       adapter->properties.deviceName);
}

tw_result tw_rt_check_support(const tw_rt_host *listener, const tw_pack *pack,
                              const tw_rt_adapter *adapter, uint32_t version) {
    const uint32_t needed = pack->requirements.api_version;
    if (version < needed)
        return tw_rt_fail(listener, TW_RT_OLD_VULKAN, VK_API_VERSION_MAJOR(needed),
                          VK_API_VERSION_MINOR(needed), VK_API_VERSION_MAJOR(version),
                          VK_API_VERSION_MINOR(version), adapter->properties.deviceName);
    support_check check = {listener, &pack->tables, adapter, version};
    tw_result result = list_device_extensions(&pack->host, &check);
    if (result == TW_RESULT_OK)
        result = check_everything(&check, pack);
    tw_rt_free(&pack->host, check.extensions);
    return result;
}

tw_result tw_pack_check_device(const tw_pack *pack, PFN_vkGetInstanceProcAddr loader,
                               VkInstance instance, VkPhysicalDevice device) {
    tw_rt_adapter adapter;
    TW_RT_TRY(tw_rt_open_adapter(&pack->host, loader, instance, device, &adapter));
    return tw_rt_check_support(&pack->host, pack, &adapter, adapter.properties.apiVersion);
}
