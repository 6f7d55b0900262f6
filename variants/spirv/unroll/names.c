#include "variants/spirv/unroll/names.h"

#include <string.h>

const char *tw_without_first_part(const char *name) {
    const char *dot = strchr(name, '.');
    return dot ? dot + 1 : NULL;
}

bool tw_name_matches(const char *full_name, const char *wanted) {
    for (const char *name = full_name; name; name = tw_without_first_part(name))
        if (strcmp(name, wanted) == 0)
            return true;
    return false;
}

bool tw_name_holds(tw_arena *arena, const char *full_name, const char *wanted) {
    for (const char *dot = strchr(full_name, '.'); dot; dot = strchr(dot + 1, '.'))
        if (tw_name_matches(tw_copy(arena, full_name, (size_t)(dot - full_name)), wanted))
            return true;
    return false;
}

const char *tw_last_part(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

static void list_members(tw_arena *arena, const tw_block *block, const char *root,
                         tw_strings *names) {
    const char **prefixes = TW_NEW(arena, const char *, block->members.count + 1); // by depth
    prefixes[0] = root;
    for (uint32_t i = 0; i < block->members.count; i++) {
        const tw_member *member = &block->members.items[i];
        const char *name = tw_format(arena, "%s.%s", prefixes[member->depth], member->name);
        prefixes[member->depth + 1] = name;
        if (member->array_stride)
            *TW_PUSH(arena, names) = name;
    }
}

void tw_list_arrays(tw_arena *arena, const tw_reflection *reflection, tw_strings *names) {
    for (uint32_t i = 0; i < reflection->globals.count; i++) {
        const tw_global *global = &reflection->globals.items[i];
        const tw_descriptor *descriptor = &global->descriptor;
        if (global->kind != TW_GLOBAL_DESCRIPTOR && global->kind != TW_GLOBAL_PUSH_CONSTANTS)
            continue;
        if (global->kind == TW_GLOBAL_DESCRIPTOR && descriptor->count != 1)
            *TW_PUSH(arena, names) = descriptor->name;
        if (descriptor->block.name) {
            list_members(arena, &descriptor->block, descriptor->name, names);
            list_members(arena, &descriptor->block, descriptor->block.name, names);
        }
    }
}
