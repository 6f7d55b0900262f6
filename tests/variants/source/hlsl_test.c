// HLSL through glslang.
#include "tests/variants/drawing.h"
#include "tests/variants/fixture.h"

#include <shaderc/shaderc.h>
#include <string.h>

#define PIXEL_SHADER "shaders: {s: {fragment: s.hlsl}}"
#define BOTH_STAGES "vertex: {file: s.hlsl, entry: Vertex}, fragment: {file: s.hlsl, entry: Pixel}"

static void gradient(uint32_t x, uint32_t y, int *color) {
    color[0] = 20 * (int)x;
    color[1] = 30 * (int)y;
    color[2] = 77;
}

// The two stages list their varyings in different orders and spellings.
static void varyings_meet_by_their_semantics(void **state) {
    (void)state;
    test_write(
        "s.hlsl",
        "struct Out { float4 p : SV_Position; float unread : FOG; float blue : COLOR0;\n"
        "             float2 place : TEXCOORD; };\n"
        "Out Vertex(uint id : SV_VertexID) {\n"
        "    Out o = (Out)0;\n"
        "    o.place = float2(id << 1 & 2, id & 2);\n"
        "    o.p = float4(o.place * 2 - 1, 0, 1);\n"
        "    o.unread = sin(id);\n"
        "    o.blue = 77;\n"
        "    return o;\n"
        "}\n"
        "float4 Pixel(float2 uv : texcoord0, nointerpolation float b : Color) : SV_Target {\n"
        "    return float4(floor(uv * float2(12, 8)) * float2(20, 30), b, 255) / 255;\n"
        "}\n");
    const char *description = WITH_SCREEN "shaders: {s: {" BOTH_STAGES "}}\n"
                                          "passes: [{name: p, color: [screen], fullscreen: s}]\n";
    assert_pixels(draw_frame(description, "-p desktop", "--rotate 90"), gradient);
    assert_pixels(draw_frame(description, "-p mali-g76 -g", ""), gradient);
    assert_lacks(disassemble(build_ok(description), 0, 0, TW_VERTEX), "Sin");
    test_run_ok("sed -i 's/b : Color/b : COLOR1/' s.hlsl");
    assert_contains(build_error(description, "no-varying")->text, "'COLOR1'");
}

static void the_pass_header_has_the_same_macros(void **state) {
    (void)state;
    test_write("s.hlsl",
               "#include <tw/pass.hlsl>\n"
               "#if TW_HAS(numbers) && defined(TW_STAGE_COMPUTE)\n"
               "TW_BUFFER(numbers) RWStructuredBuffer<float4> all;\n"
               "[numthreads(1, 1, 1)] void Fill(uint3 id : SV_DispatchThreadID) {\n"
               "    all[0] = float4(0, 0, 70, 0) / 255;\n"
               "    TW_IMAGE(a)[id.xy] = float4(id.xy * float2(20, 30), 7, 255) / 255;\n"
               "}\n"
               "#elif TW_HAS(numbers)\n"
               "TW_UNIFORMS(numbers) { float4 added; };\n"
               "float4 tap(Texture2D t, SamplerState s, float2 uv) { return t.Sample(s, uv); }\n"
               "float4 Add(float2 uv : TEXCOORD0) : SV_Target {\n"
               "    return tap(TW_TEXTURE(a), TW_SAMPLER(a), TW_UV(a, uv)) + added;\n"
               "}\n"
               "#else\n"
               "float4 main() : SV_Target { return TW_READ(b); }\n"
               "#endif\n");
    const char *description = WITH_SCREEN
        "  a: {format: R8G8B8A8_UNORM}\n  b: {format: R8G8B8A8_UNORM}\n  numbers: {bytes: 16}\n"
        "passes:\n"
        "  - {name: fill, storage_write: [a, numbers], compute: {file: s.hlsl, entry: Fill}, "
        "dispatch: a}\n"
        "  - {name: add, sample: [a], uniforms: [numbers], color: [b], fullscreen: {file: s.hlsl, "
        "entry: Add}}\n"
        "  - {name: show, read: [b], color: [screen], fullscreen: s.hlsl}\n";
    assert_pixels(draw_frame(description, "-p desktop", "--poison"), gradient);
    assert_pixels(draw_frame(description, "-p mali-g76", "--rotate 270"), gradient);
    test_run_ok("sed -i 's/TW_READ(b)/TW_READ(c)/' s.hlsl");
    assert_int_equal(build_error(description, "not-in-pass")->line, 15);
}

static const tw_descriptor *descriptor_named(const tw_build *build, const char *name) {
    TW_EACH (const tw_descriptor, each, build->shaders.items[0].layout.descriptors)
        if (!strcmp(each->name, name))
            return each;
    fail_msg("there is no descriptor '%s'", name);
    return NULL;
}

static void registers_are_bindings_unless_their_classes_meet(void **state) {
    (void)state;
    test_write("s.hlsl",
               "cbuffer A : register(b0) { float4 a; }\n"
               "Texture2D b : register(t0), c : register(t5, space2);\n"
               "SamplerState d : register(s5, space2);\n"
               "StructuredBuffer<float4> e : register(t1), f;\n"
               "RWStructuredBuffer<float4> g : register(u1);\n"
               "[[vk::binding(7, 1)]] Texture2D h : register(t3);\n"
               "float4 loose;\n"
               "float4 main() : SV_Target {\n"
               "    return a + b.Load(0) + c.Sample(d, 0) + e[0] + f[0] + g[0] + h.Load(0) + "
               "loose;\n"
               "}\n");
    const tw_build *build = build_ok(PIXEL_SHADER);
    static const struct {
        const char *name;
        uint32_t set, binding;
    } wanted[] = {{"A", 0, 0},       {"e", 0, 1}, {"c", 2, 5}, {"h", 1, 7},
                  {"$Global", 0, 2}, {"b", 0, 3}, {"f", 0, 4}, {"g", 0, 5}};
    assert_int_equal(build->shaders.items[0].layout.descriptors.count, TW_COUNT(wanted));
    for (size_t i = 0; i < TW_COUNT(wanted); i++) {
        assert_int_equal(descriptor_named(build, wanted[i].name)->set, wanted[i].set);
        assert_int_equal(descriptor_named(build, wanted[i].name)->binding, wanted[i].binding);
    }
    assert_int_equal(descriptor_named(build, "c")->type, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);
}

// Whether the first instruction with this word has RelaxedPrecision.
static bool is_relaxed(const char *code, const char *word) {
    const char *at = strstr(code, word);
    assert_non_null(at);
    while (at[-1] != '\n')
        at--;
    at += strspn(at, " ");
    return strstr(code, tw_format(test_arena(), "OpDecorate %.*s RelaxedPrecision",
                                  (int)strcspn(at, " "), at));
}

static void an_operation_is_as_precise_as_its_widest_operand(void **state) {
    (void)state;
    test_write("s.hlsl",
               "float3 eye;\n"
               "struct Pair { half3 low; float3 high; };\n"
               "float4 main(float3 place : TEXCOORD0, min16float3 n : NORMAL) : SV_Target {\n"
               "    Pair pair = {place - eye, place};\n"
               "    half3 low = sin(pair.low);\n"
               "    min16float3 least = cos(n) * 2;\n"
               "    return float4(low / pair.high + least, 1);\n"
               "}\n");
    for (int mobile = 0; mobile < 2; mobile++) {
        const built made =
            build_with(mobile ? "android" : "desktop", (tw_build_options){0}, PIXEL_SHADER);
        assert_no_errors(made.diagnostics);
        const char *code = disassemble(made.build, 0, 0, TW_FRAGMENT);
        assert_false(is_relaxed(code, "OpFSub"));
        assert_false(is_relaxed(code, "OpFDiv"));
        assert_true(is_relaxed(code, " Cos "));
        assert_int_equal(is_relaxed(code, " Sin "), mobile);
    }
}

static void from_the_header(uint32_t x, uint32_t y, int *color) {
    // Row r and column c of each matrix hold 10 r + c, and the rest follow on from 41.
    color[0] = y < 3 && x < 4 ? 10 * (int)y + (int)x : 0;
    color[1] = color[0];
    color[2] = x < 9 ? 41 + (int)x : 0;
}

// A C program fills the header's struct, and a compute pass puts its bytes into the buffer.
static void the_header_has_the_layout_that_the_shader_reads(void **state) {
    (void)state;
    test_write("s.hlsl",
               "struct Inner { float2 pair; uint last; };\n"
               "cbuffer Block { float first; float3 packed; float3x4 by_columns; float2 two[2];\n"
               "                half small; row_major float3x4 by_rows; Inner inner; bool flag; }\n"
               "float4 main(float4 at : SV_Position) : SV_Target {\n"
               "    uint x = at.x, y = at.y;\n"
               "    float rest[9] = {first, packed.x, packed.z, two[0].y, two[1].x, small,\n"
               "                     inner.pair.y, inner.last, flag ? 49 : 0};\n"
               "    float4 unit = x == uint4(0, 1, 2, 3);\n"
               "    float3 row = y == uint3(0, 1, 2);\n"
               "    return float4(dot(mul(by_columns, unit), row), dot(mul(row, by_rows), unit),\n"
               "                  x < 9 ? rest[min(x, 8)] : 0, 255) / 255;\n"
               "}\n");
    test_write("alone.yaml", "tilewright: 1\n" PIXEL_SHADER);
    test_write(
        "fill.c",
        "#include \"h.h\"\n#include <stdio.h>\n"
        "int main(void) {\n"
        "    union { h_s_Block b; unsigned words[64]; } u = {.words = {0}};\n"
        "    u.b.first = 41, u.b.packed[0] = 42, u.b.packed[2] = 43, u.b.two[0][1] = 44;\n"
        "    u.b.two[1][0] = 45, u.b.small_ = 46, u.b.inner.pair[1] = 47, u.b.inner.last = 48;\n"
        "    u.b.flag = 1;\n"
        "    for (int r = 0; r < 3; r++)\n"
        "        for (int c = 0; c < 4; c++)\n"
        "            u.b.by_columns[c][r] = u.b.by_rows[r][c] = 10 * r + c;\n"
        "    puts(\"#version 450\\nbuffer Words { uint w[64]; };\\nvoid main() {\");\n"
        "    for (int i = 0; i < 64; i++)\n"
        "        printf(\"w[%d] = %uu;\\n\", i, u.words[i]);\n"
        "    puts(\"}\");\n"
        "}\n");
    test_run_ok("tilewright compile alone.yaml -p android -o alone.pack --header h.h && "
                "cc fill.c -o fill && ./fill >fill.comp");
    assert_pixels(draw_frame(WITH_SCREEN
                             "  b: {bytes: 256}\npasses:\n"
                             "  - {name: fill, storage_write: [{resource: b, binds: Words}], "
                             "compute: fill.comp}\n"
                             "  - {name: show, uniforms: [{resource: b, binds: Block}], color: "
                             "[screen], fullscreen: s.hlsl}\n",
                             "-p android", ""),
                  from_the_header);
}

static void keywords_and_unrolling_work_as_in_glsl(void **state) {
    (void)state;
    test_write("s.hlsl", "cbuffer Lights { float4 lights[8]; int count; }\n"
                         "float4 main(float4 v : COLOR) : SV_Target {\n"
                         "#if TAPS > 1\n    v = sqrt(v);\n#endif\n"
                         "    for (int i = 0; i < min(count, 3); i++) v = sin(v * lights[i]);\n"
                         "    if (FOG && MODE_FAST) v *= STEPS;\n"
                         "    return v;\n"
                         "}\n");
    const char *description =
        "shaders:\n  s:\n    fragment: s.hlsl\n    unroll: {lights: 3}\n    keywords:\n"
        "      TAPS: [1, 2, 3]\n      FOG: {values: flag, specialization: true}\n"
        "      STEPS: {values: [-2, 4], specialization: true}\n"
        "      MODE: {values: [FAST, FINE], specialization: true}\n";
    const tw_build_options options = {.cache_folder = test_path("cache")};
    const tw_build *build = build_with("desktop", options, description).build;
    assert_non_null(build);
    assert_int_equal(build->statistics.variants, 24);
    assert_int_equal(build->modules.count, 2);
    assert_lacks(disassemble(build, 0, 0, TW_FRAGMENT), "OpLoopMerge");
    assert_contains(disassemble(build, 0, 0, TW_FRAGMENT), "SpecId 1003");
    const tw_hash first = hash_build(build);
    test_run_ok("echo '// more' >>s.hlsl");
    build = build_with("desktop", options, description).build;
    assert_int_equal(build->statistics.parsed + build->statistics.compiled, 0);
    assert_same_hash(hash_build(build), first);
}

static void errors_are_at_the_files_own_lines(void **state) {
    (void)state;
    test_write("inc/common.hlsl",
               "\xEF\xBB\xBF#pragma once\r\nfloat4 shade() {\r\n  return nope;\r\n}\r\n");
    test_write("s.hlsl",
               "#include \"inc\\common.hlsl\"\nfloat4 main() : SV_Target { return shade(); }\n");
    const tw_diagnostic *error = build_error(PIXEL_SHADER, "hlsl-error");
    assert_contains(error->path, "common.hlsl");
    assert_int_equal(error->line, 3);
    assert_int_equal(error->column, 10);
    test_write("s.hlsl", "\nfloat4 Pixel() : SV_Target { return FOG * nope; }\n");
    assert_int_equal(build_error("shaders: {s: {fragment: {file: s.hlsl, entry: Pixel}, keywords: "
                                 "{FOG: {values: flag, specialization: true}}}}",
                                 "hlsl-error")
                         ->line,
                     2);
    test_write("s.hlsl", "float4 Pixel() : SV_Target { return 1; }\n");
    assert_contains(build_error(PIXEL_SHADER, "no-entry-point")->text, "'main'");
}

// What glslang had allocated by then is lost.
static void an_error_that_glslang_faults_after_is_reported(void **state) {
    (void)state;
    test_write("s.hlsl", "\nfloat4 main(float f : A) : SV_Target { return f > 0 ? 1 : nope; }\n");
    test_write("s.yaml", "tilewright: 1\n" PIXEL_SHADER);
    test_run_ok("ASAN_OPTIONS=detect_leaks=0 tilewright compile s.yaml -p desktop -o s.pack 2>log;"
                "test $? = 1");
    assert_contains(test_read(test_path("log"), NULL), "s.hlsl:2:59: error: ");
}

static void resources_may_be_kept_in_structs_and_written_the_old_way(void **state) {
    (void)state;
    static const char *const sources[] = {
        "Texture2D t; SamplerState s;\nstruct Both { Texture2D t; SamplerState s; };\n"
        "float4 tap(Both b, float2 uv) { return b.t.Sample(b.s, uv); }\n"
        "float4 main(float2 uv : TEXCOORD0) : SV_Target { Both b = {t, s}; return tap(b, uv); }\n",
        "sampler2D t;\nfloat4 main(float2 uv : TEXCOORD0) : COLOR { return tex2D(t, uv); }\n"};
    for (size_t i = 0; i < TW_COUNT(sources); i++) {
        test_write("s.hlsl", sources[i]);
        assert_contains(disassemble(build_ok(PIXEL_SHADER), 0, 0, TW_FRAGMENT), "OpImageSample");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(varyings_meet_by_their_semantics),
        cmocka_unit_test(the_pass_header_has_the_same_macros),
        cmocka_unit_test(registers_are_bindings_unless_their_classes_meet),
        cmocka_unit_test(an_operation_is_as_precise_as_its_widest_operand),
        cmocka_unit_test(the_header_has_the_layout_that_the_shader_reads),
        cmocka_unit_test(keywords_and_unrolling_work_as_in_glsl),
        cmocka_unit_test(errors_are_at_the_files_own_lines),
        cmocka_unit_test(an_error_that_glslang_faults_after_is_reported),
        cmocka_unit_test(resources_may_be_kept_in_structs_and_written_the_old_way),
    };
    // While one of these lasts, glslang keeps its built-ins from one build to the next.
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    const int failures = cmocka_run_group_tests(tests, NULL, free_last_build);
    shaderc_compiler_release(compiler);
    return failures;
}
