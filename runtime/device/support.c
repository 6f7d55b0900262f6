// Whether a physical device has what a pack needs.
#include "runtime/device/support.h"

#include "runtime/device/formats.h"

#include <string.h>

const char *tw_rt_needed_extension(const tw_packed *pack, const tw_packed_requirement *needed,
                                   uint32_t version) {
    const char *extension = tw_packed_text(pack, needed->extension);
    return *extension && (!needed->core_version || version < needed->core_version) ? extension
                                                                                   : NULL;
}

// Older releases of Mesa's lavapipe index arrays of images rightly, and report that they can't.
bool tw_rt_is_unreported(const tw_rt_adapter *adapter, const tw_packed_requirement *needed) {
    const size_t offset = needed->member * sizeof(VkBool32);
    return adapter->properties.vendorID == VK_VENDOR_ID_MESA &&
           needed->structure == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2 &&
           (offset == offsetof(VkPhysicalDeviceFeatures, shaderSampledImageArrayDynamicIndexing) ||
            offset == offsetof(VkPhysicalDeviceFeatures, shaderStorageImageArrayDynamicIndexing)) &&
           !tw_rt_offers_feature(adapter, needed->structure, needed->member);
}

static tw_result check_requirement(const tw_rt_host *listener, const tw_packed *pack,
                                   const tw_rt_adapter *adapter,
                                   const tw_packed_requirement *needed) {
    const char *device = adapter->properties.deviceName;
    const char *extension = tw_rt_needed_extension(pack, needed, adapter->version);
    if (extension && !tw_rt_offers_extension(adapter, extension))
        return tw_rt_fail(listener, TW_RT_NO_EXTENSION, device, extension);
    if (needed->structure && !tw_rt_offers_feature(adapter, needed->structure, needed->member) &&
        !tw_rt_is_unreported(adapter, needed))
        return tw_rt_fail(listener, TW_RT_NO_FEATURE, device, tw_packed_text(pack, needed->name));
    return TW_RESULT_OK;
}

static tw_result check_subgroups(const tw_rt_host *listener, const tw_packed_summary *summary,
                                 const tw_rt_adapter *adapter) {
    if (summary->subgroup_operations & ~adapter->subgroups.supportedOperations ||
        summary->subgroup_stages & ~adapter->subgroups.supportedStages)
        return tw_rt_fail(listener, TW_RT_NO_SUBGROUP, adapter->properties.deviceName,
                          summary->subgroup_operations, summary->subgroup_stages);
    if (summary->quad_stages & VK_SHADER_STAGE_VERTEX_BIT &&
        !adapter->subgroups.quadOperationsInAllStages)
        return tw_rt_fail(listener, TW_RT_NO_FEATURE, adapter->properties.deviceName,
                          "quadOperationsInAllStages");
    return TW_RESULT_OK;
}

uint32_t tw_rt_portable_needs(const tw_packed *pack, const tw_rt_adapter *adapter) {
    return tw_rt_offers_extension(adapter, TW_RT_PORTABILITY_EXTENSION)
               ? pack->summary.items->portable_features
               : 0;
}

const char *tw_rt_portable_name(uint32_t member) {
    switch (member) {
    case 5:
        return "multisampleArrayImage";
    case 6:
        return "mutableComparisonSamplers";
    case 10:
        return "shaderSampleRateInterpolationFunctions";
    default:
        return "one of " TW_RT_PORTABILITY_EXTENSION;
    }
}

static tw_result check_portability(const tw_rt_host *listener, const tw_packed *pack,
                                   const tw_rt_adapter *adapter) {
    const uint32_t needs = tw_rt_portable_needs(pack, adapter);
    tw_result result = TW_RESULT_OK;
    for (uint32_t member = 0; member < TW_RT_PORTABLE_FEATURES; member++) {
        if (needs >> member & 1 && !tw_rt_offers_feature(adapter, TW_RT_PORTABILITY, member))
            result = tw_rt_fail(listener, TW_RT_NO_FEATURE, adapter->properties.deviceName,
                                tw_rt_portable_name(member));
    }
    return result;
}

// A descriptor spans its whole buffer. Usage doesn't tell: an export has every kind.
static tw_result check_ranges(const tw_rt_host *listener, const tw_packed *pack,
                              const tw_rt_adapter *adapter, const tw_packed_plan *plan,
                              const tw_packed_pass *pass) {
    for (uint32_t i = 0; i < pass->bindings.count; i++) {
        const tw_packed_binding *binding = TW_PACKED_AT(pack, bindings, pass->bindings) + i;
        const bool uniform = binding->kind == TW_PACKED_BINDING_UNIFORM_BUFFER;
        if (!uniform && binding->kind != TW_PACKED_BINDING_STORAGE_BUFFER)
            continue;
        const tw_packed_resource *resource =
            TW_PACKED_AT(pack, resources, plan->resources) +
            TW_PACKED_AT(pack, uses, pass->uses)[binding->use].part.resource;
        const char *name = tw_rt_resource_name(pack, resource->name);
        const uint64_t bytes = tw_packed_number(resource->buffer_bytes);
        TW_RT_TRY(uniform
                      ? TW_RT_CHECK_LIMIT(listener, adapter, name, bytes, maxUniformBufferRange)
                      : TW_RT_CHECK_LIMIT(listener, adapter, name, bytes, maxStorageBufferRange));
    }
    return TW_RESULT_OK;
}

// The limits that hold at any extent.
static tw_result check_limits(const tw_rt_host *listener, const tw_packed *pack,
                              const tw_rt_adapter *adapter, const tw_packed_plan *plan) {
    for (uint32_t i = 0; i < plan->steps.count; i++) {
        const tw_packed_step *step = TW_PACKED_AT(pack, steps, plan->steps) + i;
        const tw_packed_pass *passes = TW_PACKED_AT(pack, passes, step->passes);
        for (uint32_t p = 0; p < step->passes.count; p++)
            TW_RT_TRY(check_ranges(listener, pack, adapter, plan, &passes[p]));
        for (uint32_t s = 0; s < step->subpasses.count; s++) {
            const tw_packed_subpass *subpass = TW_PACKED_AT(pack, subpasses, step->subpasses) + s;
            const char *name = tw_rt_pass_name(pack, passes[subpass->first_pass].name);
            TW_RT_TRY(TW_RT_CHECK_LIMIT(listener, adapter, name, subpass->color_count,
                                        maxColorAttachments));
            TW_RT_TRY(TW_RT_CHECK_LIMIT(listener, adapter, name, subpass->inputs.count,
                                        maxPerStageDescriptorInputAttachments));
        }
    }
    return TW_RESULT_OK;
}

static bool updates_after_bind(const tw_rt_adapter *adapter) {
    if (adapter->version < VK_API_VERSION_1_2)
        return tw_rt_offers_extension(adapter, "VK_EXT_descriptor_indexing");
    return tw_rt_offers_feature(adapter, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                TW_RT_MEMBER_1_2(descriptorBindingSampledImageUpdateAfterBind));
}

#define LIMIT_OFFSET(number, member) offsetof(VkPhysicalDeviceLimits, member),
#define LIMIT_NAME(number, member) #member "\0"

// What the compiler counted. Vulkan allows none of these limits to be 0, so that means unreported.
static tw_result check_demands(const tw_rt_host *listener, const tw_packed *pack,
                               const tw_rt_adapter *adapter) {
    static const uint16_t offsets[] = {TW_PACKED_LIMITS(LIMIT_OFFSET)};
    tw_result result = TW_RESULT_OK;
    for (uint32_t i = 0; i < pack->demands.count; i++) {
        const tw_packed_demand *demand = &pack->demands.items[i];
        if (demand->limit >= TW_PACKED_LIMIT_COUNT ||
            (demand->bindless && updates_after_bind(adapter)))
            continue;
        const char *limit = TW_PACKED_LIMITS(LIMIT_NAME);
        for (uint32_t before = 0; before < demand->limit; before++)
            limit += strlen(limit) + 1;
        uint32_t most;
        memcpy(&most, (const char *)&adapter->properties.limits + offsets[demand->limit],
               sizeof most);
        if (most && demand->amount > most)
            result = tw_rt_check_limit(listener, tw_packed_text(pack, demand->name), demand->amount,
                                       limit, most);
    }
    return result;
}

tw_result tw_rt_check_support(const tw_rt_host *listener, const tw_pack *pack,
                              const tw_rt_adapter *adapter) {
    const tw_packed *tables = &pack->tables;
    const uint32_t needed = pack->requirements.api_version, version = adapter->version;
    if (version < needed)
        return tw_rt_fail(listener, TW_RT_OLD_VULKAN, VK_API_VERSION_MAJOR(needed),
                          VK_API_VERSION_MINOR(needed), VK_API_VERSION_MAJOR(version),
                          VK_API_VERSION_MINOR(version), adapter->properties.deviceName,
                          adapter->properties.apiVersion < needed ? "" : ": raise `api_version`");
    tw_result first = check_subgroups(listener, tables->summary.items, adapter);
    const tw_result portable = check_portability(listener, tables, adapter);
    first = first ? first : portable;
    for (uint32_t i = 0; i < tables->requirements.count; i++) {
        const tw_result result =
            check_requirement(listener, tables, adapter, &tables->requirements.items[i]);
        first = first ? first : result;
    }
    for (uint32_t i = 0; i < pack->requirements.format_count; i++) {
        const tw_packed_resource *resource = &tables->resources.items[pack->format_resources[i]];
        tw_packed_format format;
        const tw_result result = tw_rt_choose_format(listener, tables, adapter, resource, &format);
        first = first ? first : result;
    }
    tw_result within_limits = TW_RESULT_OK;
    for (uint32_t i = 0; i < tables->plans.count && !within_limits; i++)
        within_limits = check_limits(listener, tables, adapter, &tables->plans.items[i]);
    if (!within_limits)
        within_limits = check_demands(listener, tables, adapter);
    return first ? first : within_limits;
}

tw_result tw_pack_check_device(const tw_pack *pack, const tw_adapter_desc *adapter) {
    TW_RT_NEED(pack);
    tw_rt_adapter opened;
    tw_result result = tw_rt_open_adapter(&pack->host, adapter, &opened);
    if (result == TW_RESULT_OK)
        result = tw_rt_check_support(&pack->host, pack, &opened);
    tw_rt_close_adapter(&pack->host, &opened);
    return result;
}
