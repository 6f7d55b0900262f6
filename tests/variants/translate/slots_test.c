// In MSL and HLSL no two resources share a slot. The slots are read back from the text.
#include "tests/variants/translate/fixture.h"

#include "support/names.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

#define ALL_THE_REST 300 // registers, for an array without a length

static void take(tw_strings *taken, const char *text, const char *kind, long first, long count) {
    for (long i = first; i < first + count; i++) {
        const char *slot = tw_format(test_arena(), "%s %ld", kind, i);
        if (tw_strings_find(*taken, slot) != TW_NONE)
            fail_msg("%s is taken twice in:\n%s", slot, text);
        *TW_PUSH(test_arena(), taken) = slot;
    }
}

static long number_at(const char *text) {
    return strtol(text, NULL, 10);
}

// "array<texture2d<float>, 3> many [[texture(0)]]"
static const char *check_msl(uint32_t slots) {
    static const char *const kinds[] = {"[[buffer(", "[[texture(", "[[sampler("};
    const char *text = extract("s.pack --shader s", COMPUTE, "msl");
    tw_strings taken = {0};
    for (size_t k = 0; k < TW_COUNT(kinds); k++)
        for (const char *at = text; (at = strstr(at, kinds[k])); at++) {
            const char *type_end = at - 2;
            while (*type_end != ' ')
                type_end--;
            const char *length = type_end - 1;
            while (length[-1] >= '0' && length[-1] <= '9')
                length--;
            bool is_array = type_end[-1] == '>' && length[-1] == ' ';
            take(&taken, text, kinds[k], number_at(at + strlen(kinds[k])),
                 is_array ? number_at(length) : 1);
        }
    assert_int_equal(taken.count, slots);
    return text;
}

// "Texture2D<float4> many[3] : register(t0, space0);"
static const char *check_hlsl(uint32_t slots) {
    static const char mark[] = " : register(";
    const char *text = extract("s.pack --shader s", COMPUTE, "hlsl");
    tw_strings taken = {0};
    for (const char *at = text; (at = strstr(at, mark)); at++) {
        const char *slot = at + strlen(mark), *length = at;
        while (at[-1] == ']' && length[-1] != '[')
            length--;
        const char *kind = tw_format(test_arena(), "space %ld, %c",
                                     number_at(strstr(slot, "space") + strlen("space")), *slot);
        take(&taken, text, kind, number_at(slot + 1),
             length == at     ? 1
             : *length == ']' ? ALL_THE_REST
                              : number_at(length));
    }
    assert_int_equal(taken.count, slots);
    return text;
}

static void compile_compute(const char *keys, const char *declarations, const char *sum) {
    const char *source =
        tw_format(test_arena(),
                  "#extension GL_EXT_nonuniform_qualifier : require\n"
                  "layout(local_size_x = 1) in;\n%s"
                  "layout(set = 0, binding = 40) buffer Result { vec4 result; uint rest[]; };\n"
                  "const vec2 uv = vec2(0);\nconst ivec2 at = ivec2(0);\n"
                  "void main() { result = vec4(%s); }\n",
                  declarations, sum);
    compile_program((program){{[COMPUTE] = source}}, keys, "");
}

static void an_images_atomics_have_a_buffer_of_their_own(void **state) {
    (void)state;
    compile_compute("",
                    "layout(binding = 0, r32ui) uniform uimage2D counts;\n"
                    "layout(binding = 1, r32i) uniform iimage2D others;\n"
                    "layout(binding = 2) uniform U { uint step; };\n"
                    "layout(push_constant) uniform Push { int push; };\n",
                    "imageAtomicAdd(counts, at, step) + imageAtomicMin(others, at, push)");
    assert_contains(check_msl(7), "counts_atomic [[buffer(3)]]");
}

static void arrays_of_every_kind_make_room(void **state) {
    (void)state;
    compile_compute("",
                    "layout(binding = 0) uniform sampler2D many[3];\n"
                    "layout(binding = 1) uniform sampler2D one;\n"
                    "layout(binding = 2) uniform sampler ways[2];\n"
                    "layout(binding = 3) uniform texture2D images[2];\n"
                    "layout(binding = 4) readonly buffer Read { vec4 v; } reads[2];\n"
                    "layout(binding = 5) uniform samplerBuffer texels;\n"
                    "layout(binding = 6) buffer Written { vec4 v; } writes[3];\n"
                    "layout(binding = 7, r32f) uniform image2D stored[2];\n"
                    "layout(binding = 8, r32f) uniform imageBuffer list;\n"
                    "layout(binding = 9) uniform Frames { vec4 v; } frames[2];\n"
                    "layout(binding = 10) uniform Frame { vec4 v; } frame;\n"
                    "layout(set = 1, binding = 1) uniform sampler2D other;\n"
                    "layout(push_constant) uniform Push { vec4 push; };\n",
                    "texture(many[1], uv) + texture(one, uv) + reads[1].v + writes[2].v + push + "
                    "texture(sampler2D(images[1], ways[1]), uv) + texelFetch(texels, 0) + "
                    "imageLoad(stored[1], at) + imageLoad(list, 0) + frames[1].v + frame.v + "
                    "texture(other, uv) + gl_NumWorkGroups.x + rest.length()");
    const uint32_t buffers = 2 + 3 + 2 + 1 + 2, textures = 3 + 1 + 2 + 1 + 2 + 1 + 1;
    const uint32_t samplers = 3 + 1 + 2 + 1;
    // One more for the lengths of buffers in MSL, and for the count of groups in HLSL.
    check_msl(buffers + textures + samplers + 1);
    const char *hlsl = check_hlsl(buffers + textures + samplers + 1);
    assert_contains(hlsl, " one : register(t3, space0)");
    assert_contains(hlsl, " other : register(t1, space1)");
    assert_contains(hlsl, "cbuffer Push : register(b0, space2)");
}

static void a_variant_leaves_room_for_what_it_lacks(void **state) {
    (void)state;
    compile_compute("keywords: {MANY: flag}",
                    "#ifdef MANY\nlayout(binding = 0) uniform sampler2D many[3];\n"
                    "#define MORE texture(many[2], uv)\n#else\n#define MORE 0\n#endif\n"
                    "layout(binding = 1) uniform sampler2D one;\n",
                    "texture(one, uv) + MORE");
    assert_contains(check_hlsl(3), " one : register(t3, space0)");
    assert_contains(check_msl(3), " one [[texture(3)]]");
}

static void an_array_without_a_length_has_a_space_to_itself(void **state) {
    (void)state;
    compile_compute("",
                    "layout(binding = 0) uniform texture2D all[];\n"
                    "layout(binding = 1) uniform sampler2D one;\n"
                    "layout(binding = 2) uniform sampler way;\n",
                    "texture(sampler2D(all[rest[0]], way), uv) + texture(one, uv)");
    check_hlsl(ALL_THE_REST + 4);
    assert_contains(try_extract("s.pack --shader s", COMPUTE, "msl").errors, "'all' has no length");
}

static void declarations_at_one_binding_are_kept_apart(void **state) {
    (void)state;
    compile_compute(
        "",
        "layout(binding = 0) uniform sampler2D flat_;\n"
        "layout(binding = 0) uniform sampler3D deep;\n"
        "layout(binding = 1) uniform texture2D image;\n"
        "layout(binding = 1) uniform sampler way;\n",
        "texture(flat_, uv) + texture(deep, uv.xxx) + texture(sampler2D(image, way), uv)");
    check_msl(7);
    check_hlsl(7);
}

static void added_buffers_follow_many_of_the_shaders_own(void **state) {
    (void)state;
    compile_compute("", "layout(binding = 0) buffer U { vec4 v; } u[26];\n",
                    "u[1].v + rest.length()");
    check_msl(28);
    compile_compute("", "layout(binding = 0) buffer U { vec4 v; } u[31];\n", "u[1].v");
    assert_contains(try_extract("s.pack --shader s", COMPUTE, "msl").errors,
                    "needs buffer 31, and Metal has 31");
}

static void each_view_has_its_index_in_msl(void **state) {
    (void)state;
    compile_program((program){{"#extension GL_EXT_multiview : require\n"
                               "void main() { gl_Position = vec4(gl_ViewIndex); }\n"}},
                    "", "");
    test_result result = try_extract("s.pack --shader s", VERTEX, "msl");
    assert_contains(result.output, "spvViewMask [[buffer(24)]]");
    assert_contains(result.errors, "views in buffer 24");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_images_atomics_have_a_buffer_of_their_own),
        cmocka_unit_test(arrays_of_every_kind_make_room),
        cmocka_unit_test(a_variant_leaves_room_for_what_it_lacks),
        cmocka_unit_test(an_array_without_a_length_has_a_space_to_itself),
        cmocka_unit_test(declarations_at_one_binding_are_kept_apart),
        cmocka_unit_test(added_buffers_follow_many_of_the_shaders_own),
        cmocka_unit_test(each_view_has_its_index_in_msl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
