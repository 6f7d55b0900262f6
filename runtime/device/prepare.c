// Switching on what a pack needs in a VkDeviceCreateInfo.
#include "runtime/device/features.h"
#include "runtime/device/formats.h"
#include "runtime/device/local_read.h"
#include "runtime/device/rate_maps.h"
#include "runtime/device/refusals.h"

#include <string.h>

typedef struct added_struct {
    tw_rt_feature_header header;
    VkBool32 members[TW_RT_MAX_FEATURE_MEMBERS];
} added_struct;

// What a tw_device_additions holds.
typedef struct additions_storage {
    const char *extensions[256];
    added_struct structs[20];
    VkPhysicalDeviceFeatures basic;
} additions_storage;
_Static_assert(sizeof(additions_storage) <= sizeof(tw_device_additions), "");

typedef struct amendment {
    VkDeviceCreateInfo info;
    additions_storage *storage;
    uint32_t struct_count;
    bool overflowed;
} amendment;

static bool lists_extension(const VkDeviceCreateInfo *info, const char *name) {
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++) {
        if (strcmp(info->ppEnabledExtensionNames[i], name) == 0)
            return true;
    }
    return false;
}

static void add_extension(amendment *a, const char *name) {
    uint32_t *count = &a->info.enabledExtensionCount;
    if (lists_extension(&a->info, name))
        return;
    if (*count < TW_RT_COUNT(a->storage->extensions))
        a->storage->extensions[(*count)++] = name;
    else
        a->overflowed = true;
}

// The members of a struct that is ours, linking one in if the chain has none of the type.
static VkBool32 *own_members(amendment *a, uint32_t structure) {
    for (uint32_t i = 0; i < a->struct_count; i++) {
        if ((uint32_t)a->storage->structs[i].header.type == structure)
            return a->storage->structs[i].members;
    }
    if (tw_rt_find_link(&a->info, structure))
        return NULL;
    if (a->struct_count == TW_RT_COUNT(a->storage->structs)) {
        a->overflowed = true;
        return NULL;
    }
    added_struct *added = &a->storage->structs[a->struct_count++];
    *added = (added_struct){{(VkStructureType)structure, (tw_rt_feature_header *)a->info.pNext}};
    a->info.pNext = added;
    return added->members;
}

static void add_feature(amendment *a, uint32_t structure, uint32_t member) {
    const tw_rt_known_struct *known = tw_rt_find_known(structure, member);
    VkBool32 *members = known ? tw_rt_find_members(&a->info, known) : NULL;
    if (!members)
        members = own_members(a, structure);
    if (members && !members[member])
        members[member] = VK_TRUE;
}

// Beside VkPhysicalDeviceVulkan12Features, Vulkan forbids the structs that it took in, and wants
// the member for each enabled extension that it took in to be true.
static void agree_with_vulkan_1_2(amendment *a) {
    tw_rt_feature_header *core = tw_rt_find_link(&a->info, TW_RT_VULKAN_1_2);
    if (!core)
        return;
    VkBool32 *members = (VkBool32 *)(core + 1);
    tw_rt_feature_header head = {.next = (tw_rt_feature_header *)a->info.pNext};
    for (tw_rt_feature_header *before = &head, *link; (link = before->next);) {
        const tw_rt_known_struct *known = tw_rt_find_known((uint32_t)link->type, 0);
        if (!known || known->minor != 2) {
            before = link;
            continue;
        }
        for (uint32_t i = 0; i < known->count; i++)
            members[known->first + i] |= ((const VkBool32 *)(link + 1))[i];
        before->next = link->next;
    }
    a->info.pNext = head.next;

    static const struct {
        char extension[36];
        uint8_t member;
    } implied[] = {
        {"VK_KHR_sampler_mirror_clamp_to_edge", TW_RT_MEMBER_1_2(samplerMirrorClampToEdge)},
        {"VK_KHR_draw_indirect_count", TW_RT_MEMBER_1_2(drawIndirectCount)},
        {"VK_EXT_descriptor_indexing", TW_RT_MEMBER_1_2(descriptorIndexing)},
        {TW_RT_MINMAX_EXTENSION, TW_RT_MEMBER_1_2(samplerFilterMinmax)},
        {TW_RT_LAYERS_EXTENSION, TW_RT_MEMBER_1_2(shaderOutputViewportIndex)},
        {TW_RT_LAYERS_EXTENSION, TW_RT_MEMBER_1_2(shaderOutputLayer)},
    };
    for (uint32_t i = 0; i < TW_RT_COUNT(implied); i++) {
        if (lists_extension(&a->info, implied[i].extension))
            add_feature(a, TW_RT_VULKAN_1_2, implied[i].member);
    }
}

// Vulkan demands the extension where a device has it. That forbids whatever the subset's features
// don't allow, the application's own work included, so all that the device has are switched on.
static void add_portability(amendment *a, const tw_rt_adapter *adapter) {
    if (!tw_rt_offers_extension(adapter, TW_RT_PORTABILITY_EXTENSION))
        return;
    add_extension(a, TW_RT_PORTABILITY_EXTENSION);
    for (uint32_t member = 0; member < TW_RT_PORTABLE_FEATURES; member++) {
        if (tw_rt_offers_feature(adapter, TW_RT_PORTABILITY, member))
            add_feature(a, TW_RT_PORTABILITY, member);
    }
}

static const struct {
    const char *extension;
    uint32_t structure;
} dynamic_rendering[] = {{"VK_KHR_dynamic_rendering", TW_RT_DYNAMIC_RENDERING},
                         {"VK_KHR_synchronization2", TW_RT_SYNCHRONIZATION_2}};

static bool offers_dynamic_rendering(const tw_rt_adapter *adapter) {
    bool offered = adapter->version >= VK_API_VERSION_1_2;
    for (uint32_t i = 0; i < TW_RT_COUNT(dynamic_rendering); i++)
        offered = offered &&
                  (adapter->version >= VK_API_VERSION_1_3 ||
                   tw_rt_offers_extension(adapter, dynamic_rendering[i].extension)) &&
                  tw_rt_offers_feature(adapter, dynamic_rendering[i].structure, 0);
    return offered;
}

static void add_dynamic_rendering(amendment *a, const tw_rt_adapter *adapter) {
    for (uint32_t i = 0; i < TW_RT_COUNT(dynamic_rendering); i++) {
        if (adapter->version < VK_API_VERSION_1_3)
            add_extension(a, dynamic_rendering[i].extension);
        add_feature(a, dynamic_rendering[i].structure, 0);
    }
}

static bool is_on(const VkDeviceCreateInfo *info, uint32_t structure, uint32_t member) {
    const VkBool32 *members = tw_rt_find_members(info, tw_rt_find_known(structure, member));
    return members && members[member];
}

static bool has_shading_rates(const VkDeviceCreateInfo *info) {
    return is_on(info, TW_RT_SHADING_RATE, TW_RT_PIPELINE_RATE) ||
           is_on(info, TW_RT_SHADING_RATE, TW_RT_PRIMITIVE_RATE) ||
           is_on(info, TW_RT_SHADING_RATE, TW_RT_ATTACHMENT_RATE);
}

static bool would_use(const tw_packed *pack, tw_rt_rate_maps maps) {
    for (uint32_t p = 0; p < pack->plans.count; p++) {
        const tw_packed_plan *plan = &pack->plans.items[p];
        for (uint32_t i = 0; !tw_rt_is_piece_of_pass(pack, plan) && i < plan->resources.count; i++)
            if (tw_rt_uses_rate_map(&maps, TW_PACKED_AT(pack, resources, plan->resources) + i))
                return true;
    }
    return false;
}

// Each kind rules the other out. A density map goes first, since it saves more than shading.
static void add_rate_maps(amendment *a, const tw_packed *pack, const tw_rt_adapter *adapter) {
    const tw_rt_rate_maps densities = tw_rt_offered_rate_maps(adapter, TW_PACKED_DENSITY_MAP);
    if (!has_shading_rates(&a->info) && would_use(pack, densities)) {
        add_extension(a, VK_EXT_FRAGMENT_DENSITY_MAP_EXTENSION_NAME);
        add_feature(a, TW_RT_DENSITY_MAP, TW_RT_DENSITY);
        add_feature(a, TW_RT_DENSITY_MAP, TW_RT_DENSITY_ON_ANY_IMAGE);
        if (densities.on_device)
            add_feature(a, TW_RT_DENSITY_MAP, TW_RT_DYNAMIC_DENSITY);
    }
    if (is_on(&a->info, TW_RT_DENSITY_MAP, TW_RT_DENSITY) ||
        is_on(&a->info, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADING_RATE_IMAGE_FEATURES_NV, 0) ||
        !would_use(pack, tw_rt_offered_rate_maps(adapter, TW_PACKED_SHADING_RATE)))
        return;
    if (adapter->version < VK_API_VERSION_1_2)
        add_extension(a, VK_KHR_CREATE_RENDERPASS_2_EXTENSION_NAME);
    add_extension(a, VK_KHR_FRAGMENT_SHADING_RATE_EXTENSION_NAME);
    add_feature(a, TW_RT_SHADING_RATE, TW_RT_ATTACHMENT_RATE);
}

static void add_local_read(amendment *a, const tw_rt_adapter *adapter) {
    if (adapter->version < TW_VK_VERSION_1_4)
        add_extension(a, TW_VK_LOCAL_READ_EXTENSION);
    VkBool32 *feature = tw_rt_find_local_read(&a->info);
    if (!feature)
        add_feature(a, TW_VK_LOCAL_READ_FEATURES, 0);
    else if (!*feature)
        *feature = VK_TRUE;
}

static tw_result check_backend(const tw_rt_host *host, const tw_rt_adapter *adapter) {
    const char *device = adapter->properties.deviceName;
    if ((uint32_t)adapter->backend > TW_BACKEND_LOCAL_READ)
        return tw_rt_fail(host, TW_RT_BAD_ARGUMENT, "`backend` is not a tw_backend");
    if (adapter->backend >= TW_BACKEND_DYNAMIC && !offers_dynamic_rendering(adapter))
        return tw_rt_fail(host, TW_RT_NO_FEATURE, device, "dynamicRendering or synchronization2");
    if (adapter->backend == TW_BACKEND_LOCAL_READ && !tw_rt_offers_local_read(adapter))
        return tw_rt_fail(host, TW_RT_NO_FEATURE, device, TW_RT_LOCAL_READ_NAME);
    return TW_RESULT_OK;
}

static void add_plan(amendment *a, const tw_packed *pack, const tw_rt_adapter *adapter,
                     const tw_packed_plan *plan) {
    const tw_rt_needs needs = tw_rt_needs_of(pack, plan);
    if (tw_rt_check_needs(NULL, pack, adapter, &needs) != TW_RESULT_OK)
        return;
    for (uint32_t i = 0; i < needs.packed.requirements.count; i++) {
        const tw_packed_requirement *needed = &needs.requirements[i];
        const char *extension = tw_rt_needed_extension(pack, needed, adapter->version);
        if (extension)
            add_extension(a, extension);
        // From Vulkan 1.2 on, older validation layers take only the feature as proof.
        if (extension && !strcmp(extension, TW_RT_MINMAX_EXTENSION) &&
            adapter->version >= VK_API_VERSION_1_2)
            add_feature(a, TW_RT_VULKAN_1_2, TW_RT_MEMBER_1_2(samplerFilterMinmax));
        if (needed->structure && !tw_rt_is_unreported(adapter, needed))
            add_feature(a, needed->structure, needed->member);
    }
}

static void add_everything(amendment *a, const tw_pack *pack, const tw_rt_adapter *adapter) {
    const tw_packed *tables = &pack->tables;
    for (uint32_t i = 0; i < tables->plans.count; i++)
        add_plan(a, tables, adapter, &tables->plans.items[i]);
    for (uint32_t i = 0; i < pack->requirements.optional_extension_count; i++) {
        if (tw_rt_offers_extension(adapter, pack->requirements.optional_extensions[i]))
            add_extension(a, pack->requirements.optional_extensions[i]);
    }
    if (tw_rt_offers_feature(adapter, TW_RT_BASIC, TW_RT_INDEPENDENT_BLEND))
        add_feature(a, TW_RT_BASIC, TW_RT_INDEPENDENT_BLEND);
    if (adapter->backend >= TW_BACKEND_DYNAMIC ||
        (!tables->summary.items->tiler && offers_dynamic_rendering(adapter)))
        add_dynamic_rendering(a, adapter);
    add_rate_maps(a, tables, adapter);
    if (adapter->backend == TW_BACKEND_LOCAL_READ)
        add_local_read(a, adapter);
    add_portability(a, adapter);
    agree_with_vulkan_1_2(a);
}

static tw_result amend(const tw_pack *pack, const tw_rt_adapter *adapter, VkDeviceCreateInfo *info,
                       additions_storage *storage) {
    TW_RT_TRY(tw_rt_check_pack(&pack->host, pack, adapter, NULL, NULL));
    TW_RT_TRY(check_backend(&pack->host, adapter));
    amendment a = {*info, storage};
    a.info.enabledExtensionCount = 0;
    a.info.ppEnabledExtensionNames = storage->extensions;
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++)
        add_extension(&a, info->ppEnabledExtensionNames[i]);
    if (!tw_rt_find_link(info, TW_RT_BASIC)) {
        storage->basic =
            info->pEnabledFeatures ? *info->pEnabledFeatures : (VkPhysicalDeviceFeatures){0};
        a.info.pEnabledFeatures = &storage->basic;
    }
    add_everything(&a, pack, adapter);
    if (a.overflowed)
        return tw_rt_fail(&pack->host, TW_RT_BAD_ARGUMENT,
                          "there are over 256 extensions, or 20 structs of features to add");
    if (has_shading_rates(&a.info) && is_on(&a.info, TW_RT_DENSITY_MAP, TW_RT_DENSITY))
        return tw_rt_fail(&pack->host, TW_RT_BOTH_RATE_FEATURES);
    *info = a.info;
    return TW_RESULT_OK;
}

tw_result tw_pack_prepare_device(const tw_pack *pack, const tw_adapter_desc *adapter,
                                 VkDeviceCreateInfo *info, tw_device_additions *additions) {
    TW_RT_NEED(pack);
    if (!info || !additions)
        return tw_rt_fail(&pack->host, TW_RT_BAD_ARGUMENT,
                          "tw_pack_prepare_device needs `info` and `additions`");
    if (info->ppEnabledExtensionNames == ((additions_storage *)additions)->extensions)
        return tw_rt_fail(&pack->host, TW_RT_BAD_ARGUMENT,
                          "`info` already points into `additions`: give each call its own");
    tw_rt_adapter opened;
    tw_result result = tw_rt_open_adapter(&pack->host, adapter, &opened);
    if (result == TW_RESULT_OK)
        result = amend(pack, &opened, info, (additions_storage *)additions);
    tw_rt_close_adapter(&pack->host, &opened);
    return result;
}
