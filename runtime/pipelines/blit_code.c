// The two shaders of a shader blit, written out as SPIR-V.
#include "runtime/pipelines/blit_code.h"

#define HEADER(bound) 0x07230203u, 0x10000u, 0, bound, 0, SPV_OP(SPV_CAPABILITY, 1)
#define MAIN_NAME 0x6E69616Du, 0 // "main"
#define END 1u << 16 | SPV_RETURN, 1u << 16 | SPV_FUNCTION_END

// Ids that both have. The `_P` ones are pointer types.
enum {
    MAIN = 1,
    ENTRY,
    NOTHING,
    CALLED,
    REAL,
    VEC2,
    VEC4,
    ZERO,
    UV,
    UV_P,
    OUT,
    OUT_P,
    AT,
    OWN_IDS
};
#define TYPES(uv_storage)                                                            \
    SPV_OP(SPV_TYPE_VOID, NOTHING), SPV_OP(SPV_TYPE_FUNCTION, CALLED, NOTHING),      \
        SPV_OP(SPV_TYPE_FLOAT, REAL, 32), SPV_OP(SPV_TYPE_VECTOR, VEC2, REAL, 2),    \
        SPV_OP(SPV_TYPE_VECTOR, VEC4, REAL, 4), SPV_OP(SPV_CONSTANT, REAL, ZERO, 0), \
        SPV_OP(SPV_TYPE_POINTER, UV_P, uv_storage, VEC2),                            \
        SPV_OP(SPV_VARIABLE, UV_P, UV, uv_storage),                                  \
        SPV_OP(SPV_TYPE_POINTER, OUT_P, SPV_OUTPUT, VEC4),                           \
        SPV_OP(SPV_VARIABLE, OUT_P, OUT, SPV_OUTPUT)
#define BEGIN SPV_OP(SPV_FUNCTION, NOTHING, MAIN, 0, CALLED), SPV_OP(SPV_LABEL, ENTRY)

//     uv = vec2(ivec2(gl_VertexIndex * 2, gl_VertexIndex) & 2);
//     gl_Position = vec4(uv + uv - 1, 0, 1);
tw_rt_code tw_rt_blit_vertex_code(void) {
    enum { WHOLE = OWN_IDS, IVEC2, INDEX, INDEX_P, TWO, TWOS, ONE, ONES, STEPS };
    enum { NUMBER = STEPS, TWICE, PAIR, CORNER, DOUBLED, CLIP, POSITION, BOUND };
    static const uint32_t words[] = {
        HEADER(BOUND),
        SPV_OP(SPV_MEMORY_MODEL, 0, 1),
        SPV_OP(SPV_ENTRY_POINT, 0, MAIN, MAIN_NAME, INDEX, UV, OUT),
        SPV_OP(SPV_DECORATE, INDEX, SPV_BUILT_IN, SPV_VERTEX_INDEX),
        SPV_OP(SPV_DECORATE, OUT, SPV_BUILT_IN, SPV_POSITION),
        SPV_OP(SPV_DECORATE, UV, SPV_LOCATION, 0),
        TYPES(SPV_OUTPUT),
        SPV_OP(SPV_TYPE_INT, WHOLE, 32, 1),
        SPV_OP(SPV_TYPE_VECTOR, IVEC2, WHOLE, 2),
        SPV_OP(SPV_TYPE_POINTER, INDEX_P, SPV_INPUT, WHOLE),
        SPV_OP(SPV_VARIABLE, INDEX_P, INDEX, SPV_INPUT),
        SPV_OP(SPV_CONSTANT, WHOLE, TWO, 2),
        SPV_OP(SPV_CONSTANT_COMPOSITE, IVEC2, TWOS, TWO, TWO),
        SPV_OP(SPV_CONSTANT, REAL, ONE, 0x3F800000),
        SPV_OP(SPV_CONSTANT_COMPOSITE, VEC2, ONES, ONE, ONE),
        BEGIN,
        SPV_OP(SPV_LOAD, WHOLE, NUMBER, INDEX),
        SPV_OP(SPV_I_ADD, WHOLE, TWICE, NUMBER, NUMBER),
        SPV_OP(SPV_COMPOSITE_CONSTRUCT, IVEC2, PAIR, TWICE, NUMBER),
        SPV_OP(SPV_BITWISE_AND, IVEC2, CORNER, PAIR, TWOS),
        SPV_OP(SPV_CONVERT_S_TO_F, VEC2, AT, CORNER),
        SPV_OP(SPV_STORE, UV, AT),
        SPV_OP(SPV_F_ADD, VEC2, DOUBLED, AT, AT),
        SPV_OP(SPV_F_SUB, VEC2, CLIP, DOUBLED, ONES),
        SPV_OP(SPV_COMPOSITE_CONSTRUCT, VEC4, POSITION, CLIP, ZERO, ONE),
        SPV_OP(SPV_STORE, OUT, POSITION),
        END,
    };
    return (tw_rt_code){words, TW_RT_COUNT(words)};
}

// A vec4 of one number, whose scalar takes the next id.
#define SPLAT(id, bits)                         \
    SPV_OP(SPV_CONSTANT, REAL, (id) + 1, bits), \
        SPV_OP(SPV_CONSTANT_COMPOSITE, VEC4, id, (id) + 1, (id) + 1, (id) + 1, (id) + 1)

//     vec4 texel = textureLod(image, uv, 0);
//     vec4 linear = mix(pow((texel + 0.055) / 1.055, 2.4), texel / 12.92, texel < 0.04045);
//     colour = mix(texel, linear, bvec4(DECODES, DECODES, DECODES, false));
tw_rt_code tw_rt_blit_fragment_code(void) {
    enum { GLSL = OWN_IDS, TRUTH, BVEC4, PICTURE, SAMPLED, IMAGE, IMAGE_P, DECODES, NO, NUMBERS };
    enum { SLOPE = NUMBERS, GAIN, BIAS, GAMMA = BIAS + 2, KNEE = GAMMA + 2, STEPS = KNEE + 2 };
    enum { HANDLE = STEPS, TEXEL, LOW, RAISED, BASE, HIGH, DARK, LINEAR, WHICH, COLOR, BOUND };
    static const uint32_t words[] = {
        HEADER(BOUND),
        SPV_OP(SPV_EXT_INST_IMPORT, GLSL, SPV_GLSL_NAME),
        SPV_OP(SPV_MEMORY_MODEL, 0, 1),
        SPV_OP(SPV_ENTRY_POINT, 4, MAIN, MAIN_NAME, UV, OUT),
        SPV_OP(SPV_EXECUTION_MODE, MAIN, 7), // the origin is the upper left
        SPV_OP(SPV_DECORATE, UV, SPV_LOCATION, 0),
        SPV_OP(SPV_DECORATE, OUT, SPV_LOCATION, 0),
        SPV_OP(SPV_DECORATE, IMAGE, SPV_SET, 0),
        SPV_OP(SPV_DECORATE, IMAGE, SPV_BINDING, 0),
        SPV_OP(SPV_DECORATE, DECODES, SPV_SPEC_ID, 0),
        TYPES(SPV_INPUT),
        SPV_OP(SPV_TYPE_BOOL, TRUTH),
        SPV_OP(SPV_TYPE_VECTOR, BVEC4, TRUTH, 4),
        SPV_OP(SPV_TYPE_IMAGE, PICTURE, REAL, 1, 0, 0, 0, 1, 0), // 2D, and sampled
        SPV_OP(SPV_TYPE_SAMPLED_IMAGE, SAMPLED, PICTURE),
        SPV_OP(SPV_TYPE_POINTER, IMAGE_P, SPV_UNIFORM_CONSTANT, SAMPLED),
        SPV_OP(SPV_VARIABLE, IMAGE_P, IMAGE, SPV_UNIFORM_CONSTANT),
        SPV_OP(SPV_SPEC_CONSTANT_FALSE, TRUTH, DECODES),
        SPV_OP(SPV_CONSTANT_FALSE, TRUTH, NO),
        SPV_OP(SPV_CONSTANT, REAL, SLOPE, 0x3D9E8391), // 1 / 12.92
        SPV_OP(SPV_CONSTANT, REAL, GAIN, 0x3F72A76E),  // 1 / 1.055
        SPLAT(BIAS, 0x3D6147AE),                       // 0.055
        SPLAT(GAMMA, 0x4019999A),                      // 2.4
        SPLAT(KNEE, 0x3D25AEE6),                       // 0.04045
        BEGIN,
        SPV_OP(SPV_LOAD, SAMPLED, HANDLE, IMAGE),
        SPV_OP(SPV_LOAD, VEC2, AT, UV),
        SPV_OP(SPV_IMAGE_SAMPLE_EXPLICIT_LOD, VEC4, TEXEL, HANDLE, AT, 2, ZERO),
        SPV_OP(SPV_VECTOR_TIMES_SCALAR, VEC4, LOW, TEXEL, SLOPE),
        SPV_OP(SPV_F_ADD, VEC4, RAISED, TEXEL, BIAS),
        SPV_OP(SPV_VECTOR_TIMES_SCALAR, VEC4, BASE, RAISED, GAIN),
        SPV_OP(SPV_EXT_INST, VEC4, HIGH, GLSL, SPV_GLSL_POW, BASE, GAMMA),
        SPV_OP(SPV_F_ORD_LESS_THAN, BVEC4, DARK, TEXEL, KNEE),
        SPV_OP(SPV_SELECT, VEC4, LINEAR, DARK, LOW, HIGH),
        SPV_OP(SPV_COMPOSITE_CONSTRUCT, BVEC4, WHICH, DECODES, DECODES, DECODES, NO),
        SPV_OP(SPV_SELECT, VEC4, COLOR, WHICH, LINEAR, TEXEL),
        SPV_OP(SPV_STORE, OUT, COLOR),
        END,
    };
    return (tw_rt_code){words, TW_RT_COUNT(words)};
}
