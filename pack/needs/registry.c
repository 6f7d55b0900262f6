#include "pack/needs/registry.h"

#include "pack/feature_structs.h"
#include "support/names.h"

#include <string.h>
#include <vulkan/vulkan_core.h>

#define ROW(structure, count, minor, first, extension, members) \
    {structure, count, minor, extension, members},
static const struct {
    uint32_t structure, count, minor;
    const char *extension, *members;
} feature_structs[] = {TW_FEATURE_STRUCTS(ROW)};

const tw_spirv_need *tw_find_capability(uint32_t number) {
    for (const tw_spirv_need *row = tw_capability_needs; row->name; row++)
        if (row->number == number)
            return row;
    return NULL;
}

const tw_spirv_need *tw_find_spirv_extension(const char *name) {
    for (const tw_spirv_need *row = tw_spirv_extension_needs; row->name; row++)
        if (!strcmp(row->name, name))
            return row;
    return NULL;
}

static tw_vulkan_extension find_extension(const char *name) {
    const tw_vulkan_extension *row = tw_vulkan_extensions;
    while (row->name && strcmp(row->name, name) != 0)
        row++;
    return *row;
}

static tw_strings split(tw_arena *arena, const char *text, const char *separator) {
    tw_strings words = {0};
    for (size_t length; text && *text; text += length + (text[length] != 0)) {
        length = strcspn(text, separator);
        *TW_PUSH(arena, &words) = tw_copy(arena, text, length);
    }
    return words;
}

static void add_choice(tw_arena *arena, tw_strings *needs, tw_strings choices) {
    for (uint32_t i = 0; i < choices.count; i++)
        if (tw_strings_find(*needs, choices.items[i]) != TW_NONE)
            return;
    *TW_PUSH(arena, needs) = choices.items[0];
}

void tw_add_need(tw_arena *arena, tw_strings *needs, const char *need) {
    tw_strings each = split(arena, need, " ");
    for (uint32_t i = 0; i < each.count; i++)
        add_choice(arena, needs, split(arena, each.items[i], "|"));
}

static uint32_t version_of(uint32_t minor) {
    return minor > 1 ? VK_MAKE_API_VERSION(0, 1, minor, 0) : 0;
}

// Where several extensions have a feature of this name, those that `needs` lists are meant, and
// failing that the first.
static tw_device_requirements find_feature(tw_arena *arena, tw_strings needs, const char *name) {
    tw_device_requirements first = {0}, meant = {0};
    for (size_t i = 0; i < TW_COUNT(feature_structs); i++) {
        if (!strstr(feature_structs[i].members, name))
            continue;
        uint32_t member = tw_strings_find(split(arena, feature_structs[i].members, " "), name);
        if (member == TW_NONE)
            continue;
        const char *extension = feature_structs[i].extension;
        uint32_t structure = feature_structs[i].structure;
        bool core_only = structure == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES;
        tw_device_requirement found = {
            name,      extension, version_of(core_only ? 2 : feature_structs[i].minor),
            structure, member,    feature_structs[i].count};
        if (!first.count)
            *TW_PUSH(arena, &first) = found;
        if (tw_strings_find(needs, extension) != TW_NONE)
            *TW_PUSH(arena, &meant) = found;
    }
    return meant.count ? meant : first;
}

tw_device_requirements tw_resolve_needs(tw_arena *arena, tw_strings given) {
    tw_strings needs = {0};
    for (uint32_t i = 0; i < given.count; i++)
        tw_add_need(arena, &needs, given.items[i]);
    tw_device_requirements all = {0};
    for (uint32_t i = 0; i < needs.count; i++) {
        const char *name = needs.items[i];
        tw_device_requirements found = {0};
        if (strncmp(name, "VK_", 3) != 0)
            found = find_feature(arena, given, name);
        else
            *TW_PUSH(arena, &found) =
                (tw_device_requirement){name, name, version_of(find_extension(name).minor)};
        for (uint32_t k = 0; k < found.count; k++) {
            *TW_PUSH(arena, &all) = found.items[k];
            tw_add_need(arena, &needs, find_extension(found.items[k].extension).needs);
        }
    }
    return all;
}
