#include "variants/spirv/foreign/semantics.h"

#include <ctype.h>
#include <string.h>

// The locations of the scene library's vertex streams. It gives zeros to those after them.
static const char *const streams[] = {"POSITION", "NORMAL",       "TEXCOORD0",   "COLOR",
                                      "TANGENT",  "BLENDINDICES", "BLENDWEIGHT", "TW_OBJECT"};

// Case doesn't count, and no index is index 0.
static const char *spell(tw_arena *arena, const char *semantic) {
    char *name = tw_format(arena, "%s", semantic);
    size_t length = strlen(name);
    for (size_t i = 0; i < length; i++)
        name[i] = (char)toupper((unsigned char)name[i]);
    if (length > 1 && name[length - 1] == '0' && !isdigit((unsigned char)name[length - 2]))
        name[length - 1] = '\0';
    return !strcmp(name, "TEXCOORD")       ? "TEXCOORD0"
           : !strcmp(name, "BLENDWEIGHTS") ? "BLENDWEIGHT"
                                           : name;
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
            *own = (tw_semantic){spell(arena, (const char *)&at->words[3]), *location};
            if (!foreign->has_locations && !(round && foreign->stage == TW_FRAGMENT))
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
