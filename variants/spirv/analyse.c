// What a stage's functions do with its interface, read from the front end's unoptimised code.
#include "variants/spirv/effects.h"
#include "variants/spirv/fuse/survey.h"
#include "variants/spirv/reflection.h"
#include "variants/spirv/samples.h"

typedef struct analyser {
    const tw_spirv *module;
    uint32_t *access;                 // tw_global_access bits, by id
    const tw_instruction **tapped_by; // by id: the last instruction seen to sample through it
    bool *in_loop;                    // by instruction
    bool changed;
} analyser;

// The decoration's operand, or TW_NONE.
static uint32_t decorated_with(const tw_spirv *module, uint32_t target, SpvDecoration decoration) {
    const uint32_t *operand = tw_spirv_decoration(module, target, decoration);
    return operand ? *operand : TW_NONE;
}

static void count_uses(analyser *analyse, const tw_instruction *at) {
    for (uint32_t i = 1; i < at->count; i++)
        if (at->is_id[i])
            analyse->access[at->words[i]] |= TW_ACCESS_USED;
}

static void find_loops(analyser *analyse) {
    uint32_t exit_label = 0; // of the outermost loop
    for (uint32_t i = 0; i < analyse->module->instructions.count; i++) {
        const tw_instruction *at = &analyse->module->instructions.items[i];
        if (at->opcode == SpvOpLoopMerge && !exit_label)
            exit_label = at->words[1];
        else if (at->opcode == SpvOpLabel && at->result == exit_label)
            exit_label = 0;
        analyse->in_loop[i] = exit_label;
    }
}

static void add_access(analyser *analyse, const tw_instruction *at, uint32_t id, uint32_t access) {
    if (access & TW_ACCESS_TAP) {
        if (analyse->in_loop[at - analyse->module->instructions.items] ||
            (analyse->tapped_by[id] && analyse->tapped_by[id] != at))
            access |= TW_ACCESS_MANY_TAPS;
        analyse->tapped_by[id] = at;
    }
    analyse->changed |= (analyse->access[id] | access) != analyse->access[id];
    analyse->access[id] |= access;
}

static bool points_into(const tw_spirv *module, const tw_instruction *at, SpvStorageClass storage) {
    const tw_instruction *type = tw_spirv_definition(module, at->type);
    return type && type->opcode == SpvOpTypePointer && type->words[2] == storage;
}

static void note_read_back(analyser *analyse, const tw_instruction *at) {
    if (at->opcode != SpvOpLoad && at->opcode != SpvOpCopyMemory)
        return;
    const uint32_t pointer = at->words[at->opcode == SpvOpLoad ? 3 : 2];
    const tw_instruction *source = tw_spirv_definition(analyse->module, pointer);
    if (source && points_into(analyse->module, source, SpvStorageClassOutput))
        analyse->access[pointer] |= TW_ACCESS_READ_BACK;
}

// Carries each use of an image or a buffer one step back toward its variable.
static void follow_use(analyser *analyse, const tw_instruction *at) {
    SpvOp opcode = at->opcode;
    if (opcode == SpvOpLoad || opcode == SpvOpImage || opcode == SpvOpSampledImage ||
        opcode == SpvOpAccessChain || opcode == SpvOpInBoundsAccessChain ||
        opcode == SpvOpCopyObject) {
        add_access(analyse, at, at->words[3], analyse->access[at->result]);
    } else if (opcode == SpvOpFunctionCall) {
        const tw_instruction *parameter = tw_spirv_definition(analyse->module, at->words[3]);
        for (uint32_t i = 4; i < at->count; i++) {
            while ((++parameter)->opcode != SpvOpFunctionParameter)
                continue;
            add_access(analyse, at, at->words[i], analyse->access[parameter->result]);
        }
    } else if (opcode == SpvOpImageFetch) {
        add_access(analyse, at, at->words[3], TW_ACCESS_BY_TEXEL | TW_ACCESS_TAP);
    } else if (opcode == SpvOpImageQuerySize || opcode == SpvOpImageQuerySizeLod) {
        add_access(analyse, at, at->words[3], TW_ACCESS_BY_TEXEL);
    } else if (opcode >= SpvOpImageSampleImplicitLod && opcode <= SpvOpImageDrefGather) {
        add_access(analyse, at, at->words[3],
                   TW_ACCESS_FILTERED | TW_ACCESS_TAP |
                       (opcode >= SpvOpImageGather ? TW_ACCESS_MANY_TAPS : 0));
    } else if (tw_spirv_is_atomic(opcode) && opcode != SpvOpAtomicStore) {
        add_access(analyse, at, at->words[3], TW_ACCESS_ATOMIC);
    }
}

static uint32_t vertices_of_mode(SpvExecutionMode mode) {
    switch (mode) {
    case SpvExecutionModeInputPoints:
    case SpvExecutionModePointMode:
        return 1;
    case SpvExecutionModeInputLines:
    case SpvExecutionModeIsolines:
        return 2;
    case SpvExecutionModeTriangles:
    case SpvExecutionModeQuads:
        return 3;
    case SpvExecutionModeInputLinesAdjacency:
        return 4;
    case SpvExecutionModeInputTrianglesAdjacency:
        return 6;
    default:
        return 0;
    }
}

// `point_mode` goes over the shape that is subdivided.
static uint32_t find_primitive_vertices(const tw_spirv *module) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        const uint32_t vertices =
            at->opcode == SpvOpExecutionMode ? vertices_of_mode((SpvExecutionMode)at->words[2]) : 0;
        found = vertices && found != 1 ? vertices : found;
    }
    return found;
}

void tw_analyse(tw_arena *arena, const tw_spirv *module, tw_reflection *reflection) {
    analyser analyse = {module, TW_NEW(arena, uint32_t, module->bound),
                        TW_NEW(arena, const tw_instruction *, module->bound),
                        TW_NEW(arena, bool, module->instructions.count), true};
    const tw_instruction *first = &module->instructions.items[module->first_function];
    const tw_instruction *end = module->instructions.items + module->instructions.count;
    for (const tw_instruction *at = first; at < end; at++) {
        count_uses(&analyse, at);
        reflection->uses_addresses |= points_into(module, at, SpvStorageClassPhysicalStorageBuffer);
        note_read_back(&analyse, at);
        reflection->may_skip_pixels |= at->opcode == SpvOpKill ||
                                       at->opcode == SpvOpTerminateInvocation ||
                                       at->opcode == SpvOpDemoteToHelperInvocationEXT;
    }
    find_loops(&analyse);
    while (analyse.changed) {
        analyse.changed = false;
        for (const tw_instruction *at = end; at > first;)
            follow_use(&analyse, --at);
    }
    for (uint32_t i = 0; i < reflection->globals.count; i++) {
        tw_global *global = &reflection->globals.items[i];
        uint32_t id = module->globals.items[global->ordinal];
        global->access |= analyse.access[id];
        if (tw_spirv_decoration(module, id, SpvDecorationXfbBuffer))
            global->access |= TW_ACCESS_CAPTURED;
    }
    for (uint32_t i = 0; i < module->globals.count; i++) {
        uint32_t id = module->globals.items[i];
        if (!analyse.access[id] ||
            tw_spirv_definition(module, id)->words[3] != SpvStorageClassOutput)
            continue;
        uint32_t builtin = decorated_with(module, id, SpvDecorationBuiltIn);
        reflection->may_skip_pixels |= builtin == SpvBuiltInSampleMask;
        reflection->writes_depth |= builtin == SpvBuiltInFragDepth;
        reflection->writes_layer |= builtin == SpvBuiltInLayer;
    }
    reflection->primitive_vertices = find_primitive_vertices(module);
    reflection->sees_samples = tw_sees_samples(module);
    if (reflection->sees_samples)
        reflection->samples_place = tw_where_sees_samples(arena, module);
    reflection->effects = tw_find_fragment_effects(arena, module);
    reflection->can_fuse = tw_can_fuse_module(module);
    tw_find_sizes(arena, module, analyse.access, reflection);
}
