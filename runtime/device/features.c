// Features and extensions in a VkDeviceCreateInfo: reading which are on, and switching on more.
#include "runtime/device/features.h"

#include "pack/feature_structs.h"
#include "runtime/device/support.h"

#include <string.h>

// Every struct of features starts like this, and goes on with VkBool32s.
typedef struct feature_header {
    VkStructureType type;
    struct feature_header *next;
} feature_header;

// A struct of features, and where a core struct repeats its members.
typedef struct known_struct {
    uint32_t own;
    uint8_t count, minor, first;
} known_struct;

#define KNOWN(structure, count, minor, first, extension, members) {structure, count, minor, first},
static const known_struct known_structs[] = {TW_FEATURE_STRUCTS(KNOWN)};

// tw_rt_enabled has a bit for each member of each struct, in their order.
#define PLUS_MEMBERS(structure, count, minor, first, extension, members) +(count) // NOLINT
_Static_assert(0 TW_FEATURE_STRUCTS(PLUS_MEMBERS) <= 8 * sizeof(((tw_rt_enabled *)0)->features),
               "");

#define BASIC VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2
#define VULKAN_1_1 VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES
#define VULKAN_1_2 VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES
#define LAYERS_EXTENSION "VK_EXT_shader_viewport_index_layer"

_Static_assert(VULKAN_1_2 == VULKAN_1_1 + 2, "");
_Static_assert(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES == VULKAN_1_1 + 4, "");

// The core structs' numbers go up by two a version.
static uint32_t core_structure(const known_struct *known) {
    return known->minor ? VULKAN_1_1 + 2u * (known->minor - 1u) : known->own;
}

static uint32_t bit_of(const known_struct *known, uint32_t member) {
    for (const known_struct *before = known_structs; before < known; before++)
        member += before->count;
    return member;
}

// NULL for a feature from a later pack. Its place is then never used on the application's memory.
static const known_struct *find_known(uint32_t structure, uint32_t member) {
    for (uint32_t i = 0; i < TW_RT_COUNT(known_structs); i++) {
        if (known_structs[i].own == structure)
            return member < known_structs[i].count ? &known_structs[i] : NULL;
    }
    return NULL;
}

static feature_header *find_link(const VkDeviceCreateInfo *info, uint32_t structure) {
    feature_header *link = (feature_header *)info->pNext;
    while (link && (uint32_t)link->type != structure)
        link = link->next;
    return link;
}

// In its own struct or in the core struct that took it in; NULL if there is neither.
static VkBool32 *find_members(const VkDeviceCreateInfo *info, const known_struct *known) {
    if (known->own == BASIC && info->pEnabledFeatures)
        return (VkBool32 *)info->pEnabledFeatures;
    feature_header *own = find_link(info, known->own),
                   *core = find_link(info, core_structure(known));
    if (own)
        return (VkBool32 *)(own + 1);
    return core ? (VkBool32 *)(core + 1) + known->first : NULL;
}

// ---- What a device was created with ----

static void note_feature(tw_rt_enabled *enabled, const known_struct *known, uint32_t member) {
    const uint32_t bit = bit_of(known, member);
    enabled->features[bit / 64] |= (uint64_t)1 << bit % 64;
}

tw_result tw_rt_note_enabled(const tw_rt_host *host, const VkDeviceCreateInfo *info,
                             tw_rt_enabled *enabled) {
    if (!info)
        return TW_RESULT_OK;
    enabled->extensions = tw_rt_allocate(host, info->enabledExtensionCount, sizeof(uint32_t));
    if (!enabled->extensions)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    enabled->extension_count = info->enabledExtensionCount;
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++)
        enabled->extensions[i] = tw_id(info->ppEnabledExtensionNames[i]);
    for (uint32_t i = 0; i < TW_RT_COUNT(known_structs); i++) {
        const VkBool32 *members = find_members(info, &known_structs[i]);
        for (uint32_t member = 0; members && member < known_structs[i].count; member++) {
            if (members[member])
                note_feature(enabled, &known_structs[i], member);
        }
    }
    if (tw_rt_has_extension(enabled, LAYERS_EXTENSION)) { // which stands for these two
        note_feature(enabled, find_known(VULKAN_1_2, 0), TW_RT_MEMBER_1_2(shaderOutputLayer));
        note_feature(enabled, find_known(VULKAN_1_2, 0),
                     TW_RT_MEMBER_1_2(shaderOutputViewportIndex));
    }
    return TW_RESULT_OK;
}

bool tw_rt_has_feature(const tw_rt_enabled *enabled, uint32_t structure, uint32_t member) {
    const known_struct *known = find_known(structure, member);
    const uint32_t bit = known ? bit_of(known, member) : 0;
    return !known || enabled->features[bit / 64] >> bit % 64 & 1;
}

bool tw_rt_has_extension(const tw_rt_enabled *enabled, const char *name) {
    const uint32_t id = tw_id(name);
    for (uint32_t i = 0; i < enabled->extension_count; i++) {
        if (enabled->extensions[i] == id)
            return true;
    }
    return false;
}

tw_result tw_rt_check_enabled(const tw_rt_device *device, const tw_packed *pack) {
    const tw_rt_enabled *enabled = &device->enabled;
    tw_result first = TW_RESULT_OK;
    for (uint32_t i = 0; enabled->extensions && i < pack->requirements.count; i++) {
        const tw_packed_requirement *needed = &pack->requirements.items[i];
        const char *extension = tw_rt_needed_extension(pack, needed, device->adapter.version);
        tw_result result = TW_RESULT_OK;
        if (extension && !tw_rt_has_extension(enabled, extension))
            result = tw_rt_fail(&device->host, TW_RT_EXTENSION_OFF, extension);
        else if (!tw_rt_has_feature(enabled, needed->structure, needed->member) &&
                 !tw_rt_is_unreported(&device->adapter, needed))
            result =
                tw_rt_fail(&device->host, TW_RT_FEATURE_OFF, tw_packed_text(pack, needed->name));
        first = first ? first : result;
    }
    const uint32_t portable =
        enabled->extensions ? tw_rt_portable_needs(pack, &device->adapter) : 0;
    for (uint32_t member = 0; member < TW_RT_PORTABLE_FEATURES && !first; member++) {
        if (portable >> member & 1 && !tw_rt_has_feature(enabled, TW_RT_PORTABILITY, member))
            first = tw_rt_fail(&device->host, TW_RT_FEATURE_OFF, tw_rt_portable_name(member));
    }
    return first;
}

// ---- What a device will be created with ----

typedef struct added_struct {
    feature_header header;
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
    if (find_link(&a->info, structure))
        return NULL;
    if (a->struct_count == TW_RT_COUNT(a->storage->structs)) {
        a->overflowed = true;
        return NULL;
    }
    added_struct *added = &a->storage->structs[a->struct_count++];
    *added = (added_struct){{(VkStructureType)structure, (feature_header *)a->info.pNext}};
    a->info.pNext = added;
    return added->members;
}

static void add_feature(amendment *a, uint32_t structure, uint32_t member) {
    const known_struct *known = find_known(structure, member);
    VkBool32 *members = known ? find_members(&a->info, known) : NULL;
    if (!members)
        members = own_members(a, structure);
    if (members && !members[member])
        members[member] = VK_TRUE;
}

// Beside VkPhysicalDeviceVulkan12Features, Vulkan forbids the structs that it took in, and wants
// the member for each enabled extension that it took in to be true.
static void agree_with_vulkan_1_2(amendment *a) {
    feature_header *core = find_link(&a->info, VULKAN_1_2);
    if (!core)
        return;
    VkBool32 *members = (VkBool32 *)(core + 1);
    feature_header head = {.next = (feature_header *)a->info.pNext};
    for (feature_header *before = &head, *link; (link = before->next);) {
        const known_struct *known = find_known((uint32_t)link->type, 0);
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
        {"VK_EXT_sampler_filter_minmax", TW_RT_MEMBER_1_2(samplerFilterMinmax)},
        {LAYERS_EXTENSION, TW_RT_MEMBER_1_2(shaderOutputViewportIndex)},
        {LAYERS_EXTENSION, TW_RT_MEMBER_1_2(shaderOutputLayer)},
    };
    for (uint32_t i = 0; i < TW_RT_COUNT(implied); i++) {
        if (lists_extension(&a->info, implied[i].extension))
            add_feature(a, VULKAN_1_2, implied[i].member);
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

static void add_dynamic_rendering(amendment *a, const tw_rt_adapter *adapter) {
    static const char *const extensions[] = {"VK_KHR_dynamic_rendering", "VK_KHR_synchronization2"};
    static const uint32_t structures[] = {TW_RT_DYNAMIC_RENDERING, TW_RT_SYNCHRONIZATION_2};
    const bool core = adapter->version >= VK_API_VERSION_1_3;
    bool offered = adapter->version >= VK_API_VERSION_1_2;
    for (uint32_t i = 0; i < TW_RT_COUNT(structures); i++)
        offered = offered && (core || tw_rt_offers_extension(adapter, extensions[i])) &&
                  tw_rt_offers_feature(adapter, structures[i], 0);
    for (uint32_t i = 0; offered && i < TW_RT_COUNT(structures); i++) {
        if (!core)
            add_extension(a, extensions[i]);
        add_feature(a, structures[i], 0);
    }
}

static void add_everything(amendment *a, const tw_pack *pack, const tw_rt_adapter *adapter) {
    const tw_packed *tables = &pack->tables;
    for (uint32_t i = 0; i < tables->requirements.count; i++) {
        const tw_packed_requirement *needed = &tables->requirements.items[i];
        const char *extension = tw_rt_needed_extension(tables, needed, adapter->version);
        if (extension)
            add_extension(a, extension);
        if (needed->structure && !tw_rt_is_unreported(adapter, needed))
            add_feature(a, needed->structure, needed->member);
    }
    for (uint32_t i = 0; i < pack->requirements.optional_extension_count; i++) {
        if (tw_rt_offers_extension(adapter, pack->requirements.optional_extensions[i]))
            add_extension(a, pack->requirements.optional_extensions[i]);
    }
    if (tw_rt_offers_feature(adapter, BASIC, TW_RT_INDEPENDENT_BLEND))
        add_feature(a, BASIC, TW_RT_INDEPENDENT_BLEND);
    if (!tables->summary.items->tiler)
        add_dynamic_rendering(a, adapter);
    add_portability(a, adapter);
    agree_with_vulkan_1_2(a);
}

static tw_result amend(const tw_pack *pack, const tw_rt_adapter *adapter, VkDeviceCreateInfo *info,
                       additions_storage *storage) {
    TW_RT_TRY(tw_rt_check_support(&pack->host, pack, adapter));
    amendment a = {*info, storage};
    a.info.enabledExtensionCount = 0;
    a.info.ppEnabledExtensionNames = storage->extensions;
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++)
        add_extension(&a, info->ppEnabledExtensionNames[i]);
    if (!find_link(info, BASIC)) {
        storage->basic =
            info->pEnabledFeatures ? *info->pEnabledFeatures : (VkPhysicalDeviceFeatures){0};
        a.info.pEnabledFeatures = &storage->basic;
    }
    add_everything(&a, pack, adapter);
    if (a.overflowed)
        return tw_rt_fail(&pack->host, TW_RT_BAD_ARGUMENT,
                          "there are over 256 extensions, or 20 structs of features to add");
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
