#include "variants/spirv/foreign/semantics.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// The locations of the scene library's vertex streams. It gives zeros to those after them.
static const char *const streams[] = {"POSITION", "NORMAL",       "TEXCOORD0",   "COLOR",
                                      "TANGENT",  "BLENDINDICES", "BLENDWEIGHT", "TW_OBJECT"};

const char *tw_split_element_index(const tw_spirv *module, uint32_t variable) {
    const char *open = strrchr(tw_spirv_name(module, variable, TW_NONE), '[');
    return open && !strcmp(open + 1 + strspn(open + 1, "0123456789"), "]") ? open + 1 : NULL;
}

// Each element has the array's semantic, and stands for one this much further on.
static uint32_t element_offset(const tw_spirv *module, const tw_instruction *variable) {
    const char *index = tw_split_element_index(module, variable->result);
    return index ? (uint32_t)strtoul(index, NULL, 10) *
                       tw_spirv_locations(module, tw_spirv_pointee(module, variable)->result)
                 : 0;
}

// Case doesn't count, and no index is index 0.
static const char *spell(tw_arena *arena, const char *semantic, uint32_t offset) {
    char *name = tw_format(arena, "%s", semantic);
    size_t length = strlen(name);
    for (size_t i = 0; i < length; i++)
        name[i] = (char)toupper((unsigned char)name[i]);
    while (length > 1 && isdigit((unsigned char)name[length - 1]))
        length--;
    const uint32_t index = (uint32_t)strtoul(name + length, NULL, 10) + offset;
    name[length] = '\0';
    return index || !strcmp(name, "TEXCOORD") ? tw_format(arena, "%s%u", name, index)
           : !strcmp(name, "BLENDWEIGHTS")    ? "BLENDWEIGHT"
                                              : name;
}

// glslang numbers Direct3D 9's outputs as they come, and gives an array's elements one location.
static uint32_t attachment_of(const char *name, uint32_t location, uint32_t offset) {
    if (!strncmp(name, "COLOR", strlen("COLOR")))
        return (uint32_t)strtoul(name + strlen("COLOR"), NULL, 10);
    return location + (strncmp(name, "SV_TARGET", strlen("SV_TARGET")) ? 0 : offset);
}

static uint32_t stream_of(const char *name, uint32_t location) {
    for (uint32_t i = 0; i < TW_COUNT(streams); i++)
        if (!strcmp(name, streams[i]))
            return i;
    return TW_COUNT(streams) + location;
}

const tw_semantic *tw_read_semantics(tw_arena *arena, const tw_spirv *module,
                                     const tw_foreign_module *foreign, tw_table *declarations) {
    tw_semantic *found = TW_NEW(arena, tw_semantic, module->bound);
    const uint32_t first = declarations->count;
    for (int round = 0; foreign->has_semantics && round < 2; round++) {
        const uint32_t storage = round ? SpvStorageClassOutput : SpvStorageClassInput;
        for (uint32_t i = 0; i < module->first_function; i++) {
            const tw_instruction *at = &module->instructions.items[i];
            if (at->opcode != SpvOpDecorateString || at->words[2] != SpvDecorationUserSemantic)
                continue;
            const tw_instruction *variable = tw_spirv_definition(module, at->words[1]);
            const uint32_t *location =
                tw_spirv_decoration(module, at->words[1], SpvDecorationLocation);
            if (!location || variable->opcode != SpvOpVariable || variable->words[3] != storage)
                continue;
            tw_semantic *own = &found[at->words[1]];
            const uint32_t offset = element_offset(module, variable);
            *own = (tw_semantic){spell(arena, (const char *)&at->words[3], offset), *location};
            if (round && foreign->stage == TW_FRAGMENT)
                own->location = attachment_of(own->name, *location, offset);
            else if (!foreign->has_locations)
                own->location = !round && foreign->stage == TW_VERTEX && foreign->is_drawn_by_scene
                                    ? stream_of(own->name, *location)
                                    : TW_NONE;
            const tw_declaration declared = {first + *location, true};
            tw_table_add(arena, declarations, tw_hash_string(own->name),
                         tw_copy(arena, &declared, sizeof declared));
        }
    }
    return found;
}
