// HLSL to which glslang alone gives another meaning than DXC does, or none.
#include "tests/variants/drawing.h"
#include "tests/variants/fixture.h"

#include <shaderc/shaderc.h>

#define PIXEL_SHADER "shaders: {s: {fragment: s.hlsl}}\n"
#define STAGES "vertex: {file: s.hlsl, entry: Vertex}, fragment: {file: s.hlsl, entry: Pixel}"
#define PASS "passes: [{name: p, color: [screen], fullscreen: s}]\n"
#define CORNER "float4 corner(uint id) { return float4(id << 2 & 4, id << 1 & 4, 1, 2) - 1; }\n"

static void ten_twenty_thirty(uint32_t x, uint32_t y, int *color) {
    (void)x;
    (void)y;
    for (int c = 0; c < 3; c++)
        color[c] = 10 * (c + 1);
}

static void assert_draws(const char *source, const char *description) {
    test_write("s.hlsl", source);
    assert_pixels(draw_frame(description, "-p android", ""), ten_twenty_thirty);
}

static void arithmetic_is_hlsls(void **state) {
    (void)state;
    static const char *const colors[] = {
        "-fmod(-10 * one, 25), -(-20 * one % 25), -(-30 * int(one) % 40)",
        "ldexp(5, one), mad(int(one), 5, 15), any(one) + all(one) + 28",
        "10.xx + float2(0, 10), min(30, 1.#INF)",
        "mul((half2x2)5, vector<half, 2>(1, 1)).x, ((min16float3x3)20)._11, 30",
        "((float4x4)0)._12 + 10, ((Basis)(20))._31, -((Basis)-30)._22",
    };
    for (size_t i = 0; i < TW_COUNT(colors); i++)
        assert_draws(tw_format(test_arena(),
                               "typedef float3x3 Basis;\n"
                               "float4 main(float4 at : SV_Position) : SV_Target {\n"
                               "    float one = at.w;\n    return float4(%s, 255) / 255;\n}\n",
                               colors[i]),
                     WITH_SCREEN PIXEL_SHADER PASS);
}

static void an_array_takes_a_semantic_for_each_element(void **state) {
    (void)state;
    assert_draws(
        CORNER
        "struct Out { float4 p : SV_Position; float a[3] : TEXCOORD1; };\n"
        "struct Two { float a[2] : TEXCOORD1; };\n"
        "struct Targets { float4 all[1] : SV_Target; };\n"
        "Out Vertex(uint id : SV_VertexID) { Out o = {corner(id), {10, 20, 30}}; return o; }\n"
        "Targets Pixel(float last : TEXCOORD3, Two first) {\n"
        "    Targets t = {{float4(first.a[0], EvaluateAttributeAtCentroid(first.a[1]), last, "
        "255) / 255}};\n"
        "    return t;\n}\n",
        WITH_SCREEN "shaders: {s: {" STAGES "}}\n" PASS);
}

static void outputs_go_to_the_attachments_that_they_name(void **state) {
    (void)state;
    static const char *const members[] = {"float4 b : COLOR1; float4 a : COLOR0;",
                                          "float4 both[2] : SV_Target;"};
    static const char *const values[] = {"wanted, -wanted", "{-wanted, wanted}"};
    for (size_t i = 0; i < TW_COUNT(members); i++)
        assert_draws(tw_format(test_arena(),
                               "struct Out { %s };\n"
                               "static const float4 wanted = float4(10, 20, 30, 255) / 255;\n"
                               "Out main() { Out o = {%s}; return o; }\n",
                               members[i], values[i]),
                     WITH_SCREEN "  other: {channels: 4}\n" PIXEL_SHADER
                                 "passes: [{name: p, color: [other, screen], fullscreen: s}]\n");
}

static void position_is_the_position_if_nothing_else_is(void **state) {
    (void)state;
    assert_draws(CORNER "struct Out { float4 p : POSITION; float3 c : COLOR0; };\n"
                        "Out Vertex(uint id : SV_VertexID) { Out o = {corner(id), {10, 20, 30}}; "
                        "return o; }\n"
                        "float4 Pixel(Out i) : COLOR { return float4(i.c, 255) / 255; }\n",
                 WITH_SCREEN "shaders: {s: {" STAGES "}}\n" PASS);
}

static void the_view_has_a_semantic(void **state) {
    (void)state;
    test_write("show.hlsl", "Texture2DArray eyes;\n"
                            "float4 main() : SV_Target { return eyes.Load(int4(0, 0, 1, 0)); }\n");
    assert_draws("float4 main(uint view : SV_ViewID) : SV_Target {\n"
                 "    return float4(10, 20, 30, 255) * view / 255;\n}\n",
                 WITH_SCREEN
                 "  g: {format: R8G8B8A8_UNORM, layers: 2}\n" PIXEL_SHADER
                 "passes:\n  - {name: p, color: [g], fullscreen: s}\n"
                 "  - {name: show, sample: [{resource: g, binds: eyes}], color: [screen], "
                 "fullscreen: show.hlsl}\n");
}

static void a_constant_buffer_is_its_struct(void **state) {
    (void)state;
    write_glsl("fill.comp", "buffer Words { float w[16]; };\n"
                            "void main() { for (int i = 0; i < 16; i++) w[i] = 5 * i; }\n");
    assert_draws(
        "struct Data { float4 v; row_major float2x4 m; float third() { return v.z; } };\n"
        "ConstantBuffer<Data> data : register(b3);\n"
        "float first(Data from) { return from.m[0][0]; }\n"
        "float4 main() : SV_Target {\n"
        "    return float4(data.third(), first(data), data.m[0][2], 255) / 255;\n}\n",
        WITH_SCREEN
        "  b: {bytes: 64}\n" PIXEL_SHADER "passes:\n"
        "  - {name: fill, storage_write: [{resource: b, binds: Words}], compute: fill.comp}\n"
        "  - {name: p, uniforms: [{resource: b, binds: data}], color: [screen], fullscreen: s}\n");
}

static void attributes_for_vulkan_are_followed(void **state) {
    (void)state;
    test_write("common.hlsl", "#define PUSHED [[vk::push_constant]]\n");
    test_write("s.hlsl", "#include \"common.hlsl\"\n"
                         "struct Draw { [[vk::offset(64)]] float a; float b[2]; };\n"
                         "PUSHED Draw draw;\n"
                         "[[vk::image_format(\"rgba8\")]] RWTexture2D<float4> image;\n"
                         "[RootSignature(\"\")] float4 main() : SV_Target {\n"
                         "    return draw.a + draw.b[1] + image[uint2(0, 0)];\n}\n");
    assert_contains(disassemble(build_ok(PIXEL_SHADER), 0, 0, TW_FRAGMENT), "PushConstant");
    assert_contains(disassemble(build_ok(PIXEL_SHADER), 0, 0, TW_FRAGMENT), "Rgba8");
    test_write("s.yaml", "tilewright: 1\n" PIXEL_SHADER);
    test_write("use.c",
               "#include \"h.h\"\n#include <stddef.h>\n"
               "_Static_assert(offsetof(h_s_draw, b) == 68 && sizeof(h_s_draw) == 76, \"\");\n");
    assert_string_equal(
        test_run_ok("tilewright compile s.yaml -q -p desktop -o s.pack --header h.h && cc -c use.c")
            .errors,
        "");
    test_run_ok("sed -i 's/draw.a/nope/' s.hlsl");
    assert_int_equal(build_error(PIXEL_SHADER, "hlsl-error")->line, 6);
    test_write("s.hlsl", "\nfloat4 main() : SV_Target { return 0.xxxx + nope; }\n");
    assert_int_equal(build_error(PIXEL_SHADER, "hlsl-error")->line, 2);
}

static void old_samplers_go_with_new_textures(void **state) {
    (void)state;
    test_write("s.hlsl", "sampler2D old;\nTexture2D t;\nsampler s;\n"
                         "float4 main(float2 uv : UV) : SV_Target { return tex2D(old, uv) + "
                         "t.Sample(s, uv); }\n");
    assert_int_equal(build_ok(PIXEL_SHADER)->shaders.items[0].layout.descriptors.count, 3);
}

static void a_functions_semantic_does_not_move_a_vertex_input(void **state) {
    (void)state;
    test_write(
        "s.hlsl",
        "float4 Vertex(float4 p : POSITION, float4 c : COLOR) : SV_Position { return p + c; }\n"
        "float4 Pixel() : COLOR { return 1; }\n");
    test_write("s.yaml", "tilewright: 1\nshaders: {s: {" STAGES "}}\n");
    assert_contains(
        test_run_ok("tilewright compile s.yaml -p desktop -o s.pack --header h.h && cat h.h")
            .output,
        "H_LOCATION_S_COLOR 1");
}

static void what_glslang_cannot_compile_is_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"Texture2D a, b;\nfloat4 main() : SV_Target { Texture2D both[2] = {a, b}; return "
         "both[1].Load(0); }\n",
         "a local array of textures"},
        {"RWStructuredBuffer<uint> a;\nvoid clear(RWStructuredBuffer<uint> b) { b[0] = 0; }\n"
         "void main() { clear(a); }\n",
         "passed to 'clear'"},
        {"float later();\nfloat4 main() : SV_Target { return later(); }\n", "found: later"}};
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        test_write("s.hlsl", cases[i][0]);
        assert_contains(build_error(PIXEL_SHADER, "hlsl-error")->text, cases[i][1]);
    }
    test_write("s.hlsl", "struct V { float4 p : SV_Position; float pair[2] : PAIR; };\n"
                         "V Vertex() { return (V)0; }\n"
                         "[maxvertexcount(1)] void Pass(triangle V v[3], inout PointStream<V> s) { "
                         "s.Append(v[2]); }\n");
    assert_contains(build_error("shaders: {s: {vertex: {file: s.hlsl, entry: Vertex}, geometry: "
                                "{file: s.hlsl, entry: Pass}}}",
                                "hlsl-error")
                        ->text,
                    "the array 'pair'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_is_hlsls),
        cmocka_unit_test(an_array_takes_a_semantic_for_each_element),
        cmocka_unit_test(outputs_go_to_the_attachments_that_they_name),
        cmocka_unit_test(position_is_the_position_if_nothing_else_is),
        cmocka_unit_test(the_view_has_a_semantic),
        cmocka_unit_test(a_constant_buffer_is_its_struct),
        cmocka_unit_test(attributes_for_vulkan_are_followed),
        cmocka_unit_test(old_samplers_go_with_new_textures),
        cmocka_unit_test(a_functions_semantic_does_not_move_a_vertex_input),
        cmocka_unit_test(what_glslang_cannot_compile_is_named),
    };
    // While one of these lasts, glslang keeps its built-ins from one build to the next.
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    const int failures = cmocka_run_group_tests(tests, NULL, free_last_build);
    shaderc_compiler_release(compiler);
    return failures;
}
