// What Vulkan asks of a device before it may be given a SPIR-V capability or extension. A "need" is
// the name of a feature, such as "shaderInt8", or of a device extension. The test device/registry
// holds these tables to vk.xml.
#ifndef TW_PACK_NEEDS_REGISTRY_H
#define TW_PACK_NEEDS_REGISTRY_H

#include "support/arena.h"

#include <stdbool.h>

typedef struct tw_spirv_need {
    const char *name;
    // Needs with blanks between; NULL if Tilewright refuses it. Of "a|b", any one will do: the
    // instructions that use the capability choose, and failing that it is the first.
    const char *need;
    uint32_t number; // a capability's; TW_NONE until SPIR-V's headers have it
} tw_spirv_need;

// An extension that isn't listed is in no Vulkan version, and depends on nothing beyond 1.1.
typedef struct tw_vulkan_extension {
    const char *name;
    uint32_t minor;    // Vulkan 1.minor took it in; or 0
    const char *needs; // with blanks between; or NULL
} tw_vulkan_extension;

// A row without a name ends each.
extern const tw_spirv_need tw_capability_needs[], tw_spirv_extension_needs[];
extern const tw_vulkan_extension tw_vulkan_extensions[];

// NULL for one that no table has, which is refused too.
const tw_spirv_need *tw_find_capability(uint32_t number);
const tw_spirv_need *tw_find_spirv_extension(const char *name);

// As in tw_packed_requirement.
typedef struct tw_device_requirement {
    const char *name, *extension;
    uint32_t core_version, structure, member, member_count;
} tw_device_requirement;
typedef TW_LIST(tw_device_requirement) tw_device_requirements;

// The needs, with all that they need in turn. A name that is no feature is left out.
tw_device_requirements tw_resolve_needs(tw_arena *arena, tw_strings given);

// Adds those that the list lacks. `need` is as in tw_spirv_need; NULL adds nothing.
void tw_add_need(tw_arena *arena, tw_strings *needs, const char *need);

#endif
