#include "variants/spirv/foreign/miscompiled.h"

#include "variants/spirv/foreign/semantics.h"

#include <string.h>

// Its elements get the array's length in place of the number of vertices.
static bool is_array_in_vertices(const tw_spirv *module, const tw_instruction *variable,
                                 tw_stage stage) {
    const uint32_t storage = variable->words[3], id = variable->result;
    const bool has_vertices =
        storage == SpvStorageClassInput
            ? stage == TW_TESS_CONTROL || stage == TW_TESS_EVALUATION || stage == TW_GEOMETRY
            : storage == SpvStorageClassOutput && stage == TW_TESS_CONTROL;
    return has_vertices && tw_split_element_index(module, id) &&
           tw_spirv_decoration(module, id, SpvDecorationLocation) &&
           !tw_spirv_decoration(module, id, SpvDecorationPatch);
}

static bool lacks_arguments(const tw_spirv *module, const tw_instruction *call) {
    const tw_instruction *function = tw_spirv_definition(module, call->words[3]);
    return call->count - 4 != tw_spirv_definition(module, function->words[4])->count - 3;
}

// Without the structs around it, its index or its parameters.
static const char *bare_name(tw_arena *arena, const tw_spirv *module, uint32_t id) {
    const char *name = tw_spirv_name(module, id, TW_NONE);
    for (size_t length; name[length = strcspn(name, ".(")] == '.';)
        name += length + 1;
    return tw_copy(arena, name, strcspn(name, "[("));
}

const char *tw_find_miscompiled_hlsl(tw_arena *arena, const tw_spirv *module, tw_stage stage) {
    TW_EACH (const tw_instruction, at, module->instructions) {
        if (at->result && tw_spirv_definition(module, at->result) != at)
            return "a local array of textures or samplers";
        if (at->opcode == SpvOpVariable && is_array_in_vertices(module, at, stage))
            return tw_format(arena, "the array '%s' in the vertices of a %s stage",
                             bare_name(arena, module, at->result), tw_stages[stage].key);
        if (at->opcode == SpvOpFunctionCall && lacks_arguments(module, at))
            return tw_format(arena, "the buffer that is passed to '%s'",
                             bare_name(arena, module, at->words[3]));
    }
    return NULL;
}
