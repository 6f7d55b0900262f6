// Features and extensions in a VkDeviceCreateInfo: reading which are on.
#include "runtime/device/features.h"

#include "pack/feature_structs.h"
#include "runtime/device/formats.h"

#include <string.h>

#define KNOWN(structure, count, minor, first, extension, members) {structure, count, minor, first},
static const tw_rt_known_struct known_structs[] = {TW_FEATURE_STRUCTS(KNOWN)};

// tw_rt_enabled has a bit for each member of each struct, in their order.
#define PLUS_MEMBERS(structure, count, minor, first, extension, members) +(count) // NOLINT
_Static_assert(0 TW_FEATURE_STRUCTS(PLUS_MEMBERS) <= 8 * sizeof(((tw_rt_enabled *)0)->features),
               "");

#define VULKAN_1_1 VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES

_Static_assert(TW_RT_VULKAN_1_2 == VULKAN_1_1 + 2, "");
_Static_assert(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES == VULKAN_1_1 + 4, "");

// The core structs' numbers go up by two a version.
static uint32_t core_structure(const tw_rt_known_struct *known) {
    return known->minor ? VULKAN_1_1 + 2u * (known->minor - 1u) : known->own;
}

static uint32_t bit_of(const tw_rt_known_struct *known, uint32_t member) {
    for (const tw_rt_known_struct *before = known_structs; before < known; before++)
        member += before->count;
    return member;
}

// NULL for a feature from a later pack. Its place is then never used on the application's memory.
const tw_rt_known_struct *tw_rt_find_known(uint32_t structure, uint32_t member) {
    for (uint32_t i = 0; i < TW_RT_COUNT(known_structs); i++) {
        if (known_structs[i].own == structure)
            return member < known_structs[i].count ? &known_structs[i] : NULL;
    }
    return NULL;
}

tw_rt_feature_header *tw_rt_find_link(const VkDeviceCreateInfo *info, uint32_t structure) {
    tw_rt_feature_header *link = (tw_rt_feature_header *)info->pNext;
    while (link && (uint32_t)link->type != structure)
        link = link->next;
    return link;
}

// In its own struct or in the core struct that took it in; NULL if there is neither.
VkBool32 *tw_rt_find_members(const VkDeviceCreateInfo *info, const tw_rt_known_struct *known) {
    if (known->own == TW_RT_BASIC && info->pEnabledFeatures)
        return (VkBool32 *)info->pEnabledFeatures;
    tw_rt_feature_header *own = tw_rt_find_link(info, known->own),
                         *core = tw_rt_find_link(info, core_structure(known));
    if (own)
        return (VkBool32 *)(own + 1);
    return core ? (VkBool32 *)(core + 1) + known->first : NULL;
}

static void note_feature(tw_rt_enabled *enabled, const tw_rt_known_struct *known, uint32_t member) {
    const uint32_t bit = bit_of(known, member);
    enabled->features[bit / 64] |= (uint64_t)1 << bit % 64;
}

tw_result tw_rt_note_enabled(const tw_rt_host *host, const VkDeviceCreateInfo *info,
                             tw_rt_enabled *enabled) {
    if (!info)
        return TW_RESULT_OK;
    enabled->extensions = tw_rt_allocate(host, info->enabledExtensionCount + 1, sizeof(uint32_t));
    if (!enabled->extensions)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    enabled->extension_count = info->enabledExtensionCount;
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++)
        enabled->extensions[i] = tw_id(info->ppEnabledExtensionNames[i]);
    for (uint32_t i = 0; i < TW_RT_COUNT(known_structs); i++) {
        const VkBool32 *members = tw_rt_find_members(info, &known_structs[i]);
        for (uint32_t member = 0; members && member < known_structs[i].count; member++) {
            if (members[member])
                note_feature(enabled, &known_structs[i], member);
        }
    }
    if (tw_rt_has_feature(enabled, TW_RT_VULKAN_1_2, TW_RT_MEMBER_1_2(samplerFilterMinmax)))
        enabled->extensions[enabled->extension_count++] = tw_id(TW_RT_MINMAX_EXTENSION);
    if (tw_rt_has_extension(enabled, TW_RT_LAYERS_EXTENSION)) { // which stands for these two
        note_feature(enabled, tw_rt_find_known(TW_RT_VULKAN_1_2, 0),
                     TW_RT_MEMBER_1_2(shaderOutputLayer));
        note_feature(enabled, tw_rt_find_known(TW_RT_VULKAN_1_2, 0),
                     TW_RT_MEMBER_1_2(shaderOutputViewportIndex));
    }
    return TW_RESULT_OK;
}

bool tw_rt_has_feature(const tw_rt_enabled *enabled, uint32_t structure, uint32_t member) {
    const tw_rt_known_struct *known = tw_rt_find_known(structure, member);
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

tw_result tw_rt_check_enabled(const tw_rt_host *listener, const tw_packed *pack,
                              const tw_rt_adapter *adapter, const tw_rt_enabled *enabled,
                              const tw_rt_needs *needs) {
    tw_result first = TW_RESULT_OK;
    for (uint32_t i = 0; enabled->extensions && i < needs->packed.requirements.count; i++) {
        const tw_packed_requirement *needed = &needs->requirements[i];
        const char *extension = tw_rt_needed_extension(pack, needed, adapter->version);
        tw_result result = TW_RESULT_OK;
        if (extension && !tw_rt_has_extension(enabled, extension))
            result = tw_rt_fail(listener, TW_RT_EXTENSION_OFF, extension);
        else if (!tw_rt_has_feature(enabled, needed->structure, needed->member) &&
                 !tw_rt_is_unreported(adapter, needed))
            result = tw_rt_fail(listener, TW_RT_FEATURE_OFF, tw_packed_text(pack, needed->name));
        first = first ? first : result;
    }
    const uint32_t portable = enabled->extensions ? tw_rt_portable_needs(needs, adapter) : 0;
    for (uint32_t member = 0; member < TW_RT_PORTABLE_FEATURES && !first; member++) {
        if (portable >> member & 1 && !tw_rt_has_feature(enabled, TW_RT_PORTABILITY, member))
            first = tw_rt_fail(listener, TW_RT_FEATURE_OFF, tw_rt_portable_name(member));
    }
    return first;
}
