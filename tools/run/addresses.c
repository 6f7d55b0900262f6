#include "tools/run/addresses.h"

#include <string.h>

// Deeper structs than this are left as they are.
#define MAX_DEPTH 16

// A shader has `_` in place of each other character that no identifier has.
static bool is_called(const char *use, const char *identifier) {
    for (; *use && *identifier; use++, identifier++)
        if (*use != *identifier && !(*identifier == '_' && strchr(".-", *use)))
            return false;
    return *use == *identifier;
}

static VkDeviceAddress address_named(const tw_pass_context *context, const char *name) {
    for (uint32_t i = 0; i < context->pass->use_count; i++) {
        tw_resource_info use = {sizeof use};
        if (tw_pass_use(context, i, &use) == TW_RESULT_OK && is_called(use.name, name))
            return use.address;
    }
    return 0;
}

void tw_fill_addresses(const tw_packed *pack, tw_packed_structure block,
                       const tw_pass_context *context, VkDeviceAddress spare, void *bytes,
                       size_t size) {
    uint64_t starts[MAX_DEPTH + 1] = {0}; // of the struct around each depth
    for (uint32_t i = 0; i < block.members.count; i++) {
        const tw_packed_member *member = TW_PACKED_AT(pack, members, block.members) + i;
        if (member->depth >= MAX_DEPTH)
            continue;
        uint64_t offset = starts[member->depth + 1] = starts[member->depth] + member->offset;
        if (member->scalar != TW_PACKED_SCALAR_UINT || member->bits * member->rows != 64)
            continue;
        VkDeviceAddress address = address_named(context, tw_packed_text(pack, member->name));
        address = address || member->bits != 64 ? address : spare;
        for (uint32_t element = 0;
             (!element || element < member->array_length) && offset + sizeof address <= size;
             element++, offset += member->array_stride)
            memcpy((char *)bytes + offset, &address, sizeof address);
    }
}
