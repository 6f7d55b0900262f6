// Whether a physical device has what a pack needs.
#include "runtime/device/support.h"

#include "runtime/device/formats.h"

#include <string.h>

tw_rt_needs tw_rt_needs_of(const tw_packed *pack, const tw_packed_plan *plan) {
    if (plan->needs.count) {
        const tw_packed_needs *own = TW_PACKED_AT(pack, needs, plan->needs);
        return (tw_rt_needs){TW_PACKED_AT(pack, plan_requirements, own->requirements),
                             TW_PACKED_AT(pack, plan_demands, own->demands), *own};
    }
    const tw_packed_summary *all = pack->summary.items;
    return (tw_rt_needs){pack->requirements.items,
                         pack->demands.items,
                         {{0, pack->requirements.count},
                          {0, pack->demands.count},
                          all->subgroup_operations,
                          all->subgroup_stages,
                          all->quad_stages,
                          all->portable_features}};
}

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

static tw_result check_subgroups(const tw_rt_host *listener, const tw_packed_needs *needs,
                                 const tw_rt_adapter *adapter) {
    if (needs->subgroup_operations & ~adapter->subgroups.supportedOperations ||
        needs->subgroup_stages & ~adapter->subgroups.supportedStages)
        return tw_rt_fail(listener, TW_RT_NO_SUBGROUP, adapter->properties.deviceName,
                          needs->subgroup_operations, needs->subgroup_stages);
    if (needs->quad_stages &
            ~(uint32_t)(VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT) &&
        !adapter->subgroups.quadOperationsInAllStages)
        return tw_rt_fail(listener, TW_RT_NO_FEATURE, adapter->properties.deviceName,
                          "quadOperationsInAllStages");
    return TW_RESULT_OK;
}

uint32_t tw_rt_portable_needs(const tw_rt_needs *needs, const tw_rt_adapter *adapter) {
    return tw_rt_offers_extension(adapter, TW_RT_PORTABILITY_EXTENSION)
               ? needs->packed.portable_features
               : 0;
}

const char *tw_rt_portable_name(uint32_t member) {
    switch (member) {
    case 0:
        return "constantAlphaColorBlendFactors";
    case 5:
        return "multisampleArrayImage";
    case 6:
        return "mutableComparisonSamplers";
    case 10:
        return "shaderSampleRateInterpolationFunctions";
    case 11:
        return "tessellationIsolines";
    case 12:
        return "tessellationPointMode";
    default:
        return "one of " TW_RT_PORTABILITY_EXTENSION;
    }
}

static tw_result check_portability(const tw_rt_host *listener, uint32_t needs,
                                   const tw_rt_adapter *adapter) {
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
        if (resource->role == TW_PACKED_ROLE_IMPORTED && resource->size.relative)
            continue; // it is checked as it is bound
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

#define LIMIT_OFFSET(number, member) offsetof(tw_rt_adapter, properties.limits.member),
#define MESH_LIMIT_OFFSET(number, member) offsetof(tw_rt_adapter, mesh.member),
#define LIMIT_NAME(number, member) #member "\0"

// What the compiler counted. Vulkan allows none of these limits to be 0, so that means unreported.
static tw_result check_demands(const tw_rt_host *listener, const tw_packed *pack,
                               const tw_rt_adapter *adapter, const tw_rt_needs *needs) {
    static const uint16_t offsets[] = {TW_PACKED_LIMITS(LIMIT_OFFSET)
                                           TW_PACKED_MESH_LIMITS(MESH_LIMIT_OFFSET)};
    tw_result result = TW_RESULT_OK;
    for (uint32_t i = 0; i < needs->packed.demands.count; i++) {
        const tw_packed_demand *demand = &needs->demands[i];
        if (demand->limit >= TW_PACKED_LIMIT_COUNT ||
            (demand->bindless && updates_after_bind(adapter)))
            continue;
        const char *limit = TW_PACKED_LIMITS(LIMIT_NAME) TW_PACKED_MESH_LIMITS(LIMIT_NAME);
        for (uint32_t before = 0; before < demand->limit; before++)
            limit += strlen(limit) + 1;
        uint32_t most;
        memcpy(&most, (const char *)adapter + offsets[demand->limit], sizeof most);
        if (most && demand->amount > most)
            result = tw_rt_check_limit(listener, tw_packed_text(pack, demand->name), demand->amount,
                                       limit, most);
    }
    return result;
}

tw_result tw_rt_check_version(const tw_rt_host *listener, const tw_pack *pack,
                              const tw_rt_adapter *adapter) {
    const uint32_t needed = pack->requirements.api_version, version = adapter->version;
    if (version < needed)
        return tw_rt_fail(listener, TW_RT_OLD_VULKAN, VK_API_VERSION_MAJOR(needed),
                          VK_API_VERSION_MINOR(needed), VK_API_VERSION_MAJOR(version),
                          VK_API_VERSION_MINOR(version), adapter->properties.deviceName,
                          adapter->properties.apiVersion < needed ? "" : ": raise `api_version`");
    return TW_RESULT_OK;
}

tw_result tw_rt_check_needs(const tw_rt_host *listener, const tw_packed *pack,
                            const tw_rt_adapter *adapter, const tw_rt_needs *needs) {
    tw_result first = check_subgroups(listener, &needs->packed, adapter);
    tw_result result = check_portability(listener, tw_rt_portable_needs(needs, adapter), adapter);
    first = first ? first : result;
    for (uint32_t i = 0; i < needs->packed.requirements.count; i++) {
        result = check_requirement(listener, pack, adapter, &needs->requirements[i]);
        first = first ? first : result;
    }
    result = check_demands(listener, pack, adapter, needs);
    return first ? first : result;
}

static tw_result check_image(const tw_rt_host *listener, const tw_packed *pack,
                             const tw_rt_adapter *adapter, const tw_packed_resource *image) {
    tw_packed_format format;
    TW_RT_TRY(tw_rt_choose_format(listener, pack, adapter, image, &format));
    const uint32_t *pixels = image->size.pixels;
    if (image->size.relative)
        return TW_RESULT_OK;
    return tw_rt_check_extent(listener, adapter, tw_rt_resource_name(pack, image->name), image,
                              (VkExtent3D){pixels[0], pixels[1], pixels[2]});
}

tw_result tw_rt_check_resources(const tw_rt_host *listener, const tw_packed *pack,
                                const tw_rt_adapter *adapter, const tw_packed_plan *plan) {
    tw_result first = TW_RESULT_OK;
    for (uint32_t i = 0; i < plan->resources.count; i++) {
        const tw_packed_resource *resource = TW_PACKED_AT(pack, resources, plan->resources) + i;
        if (tw_rt_is_buffer(resource) || resource->role == TW_PACKED_ROLE_PRESENT ||
            resource->like_screen)
            continue;
        const tw_result result = check_image(listener, pack, adapter, resource);
        first = first ? first : result;
    }
    const tw_result within_limits = check_limits(listener, pack, adapter, plan);
    return first ? first : within_limits;
}
