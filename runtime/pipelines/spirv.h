// The little SPIR-V that the runtime writes itself. The numbers are the specification's, stated
// here so that a game needs no header but Vulkan's.
#ifndef TW_RUNTIME_PIPELINES_SPIRV_H
#define TW_RUNTIME_PIPELINES_SPIRV_H

#include "runtime/base/host.h"

enum {
    SPV_EXT_INST_IMPORT = 11,
    SPV_EXT_INST = 12,
    SPV_MEMORY_MODEL = 14,
    SPV_ENTRY_POINT = 15,
    SPV_EXECUTION_MODE = 16,
    SPV_CAPABILITY = 17,
    SPV_TYPE_VOID = 19,
    SPV_TYPE_BOOL = 20,
    SPV_TYPE_INT = 21,
    SPV_TYPE_FLOAT = 22,
    SPV_TYPE_VECTOR = 23,
    SPV_TYPE_IMAGE = 25,
    SPV_TYPE_SAMPLED_IMAGE = 27,
    SPV_TYPE_ARRAY = 28,
    SPV_TYPE_POINTER = 32,
    SPV_TYPE_FUNCTION = 33,
    SPV_CONSTANT_FALSE = 42,
    SPV_CONSTANT = 43,
    SPV_CONSTANT_COMPOSITE = 44,
    SPV_SPEC_CONSTANT_FALSE = 49,
    SPV_FUNCTION = 54,
    SPV_FUNCTION_END = 56,
    SPV_VARIABLE = 59,
    SPV_LOAD = 61,
    SPV_STORE = 62,
    SPV_ACCESS_CHAIN = 65,
    SPV_IN_BOUNDS_ACCESS_CHAIN = 66,
    SPV_DECORATE = 71,
    SPV_MEMBER_DECORATE = 72,
    SPV_VECTOR_EXTRACT_DYNAMIC = 77,
    SPV_VECTOR_SHUFFLE = 79,
    SPV_COMPOSITE_CONSTRUCT = 80,
    SPV_COPY_OBJECT = 83,
    SPV_IMAGE_SAMPLE_EXPLICIT_LOD = 88,
    SPV_CONVERT_F_TO_S = 110,
    SPV_CONVERT_S_TO_F = 111,
    SPV_F_NEGATE = 127,
    SPV_I_ADD = 128,
    SPV_F_ADD = 129,
    SPV_F_SUB = 131,
    SPV_F_MUL = 133,
    SPV_VECTOR_TIMES_SCALAR = 142,
    SPV_SELECT = 169,
    SPV_F_ORD_LESS_THAN = 184,
    SPV_BITWISE_AND = 199,
    SPV_DPDX = 207, // then DPdy and Fwidth; the three again as fine, and as coarse
    SPV_DPDY_COARSE = 214,
    SPV_EMIT_VERTEX = 218,
    SPV_EMIT_STREAM_VERTEX = 220,
    SPV_LABEL = 248,
    SPV_RETURN = 253,
};

enum { SPV_GEOMETRY = 3, SPV_MESH = 5365 };
enum { SPV_INPUT_POINTS = 19 }; // then lines and triangles, each without adjacency and with
enum { SPV_UNIFORM_CONSTANT = 0, SPV_INPUT = 1, SPV_OUTPUT = 3 };
enum { SPV_SPEC_ID = 1, SPV_BUILT_IN = 11, SPV_LOCATION = 30, SPV_BINDING = 33, SPV_SET = 34 };
enum {
    SPV_POSITION = 0,
    SPV_FRAG_COORD = 15,
    SPV_POINT_COORD = 16,
    SPV_SAMPLE_POSITION = 19,
    SPV_VERTEX_INDEX = 42,
};
enum { SPV_GLSL_POW = 26, SPV_GLSL_INTERPOLATE_AT_OFFSET = 78 };
enum { SPV_HEADER_WORDS = 5, SPV_BOUND_WORD = 3 };
#define SPV_GLSL_NAME 0x4C534C47u, 0x6474732Eu, 0x3035342Eu, 0 // "GLSL.std.450"

// An instruction's words, for an initializer.
#define SPV_OP(opcode, ...) \
    (uint32_t)(sizeof((uint32_t[]){0, __VA_ARGS__}) / 4) << 16 | (opcode), __VA_ARGS__

typedef struct tw_rt_code {
    const uint32_t *words;
    uint32_t count;
} tw_rt_code;

#endif
