// Shaders that sample only their own pixel merge as if they read it, and those that only seem to
// are left alone. The naive plan's picture is the reference.
#include "support/text.h"
#include "tests/variants/drawing.h"
#include "tests/variants/fixture.h"

#include <string.h>

#define ENDS "layout(location = 0) in vec2 uv;\nlayout(location = 0) out vec4 o;\n"
#define G "TW_TEXTURE(g)"
#define PAINTED(image)                                     \
    WITH_SCREEN "  g: {format: R8G8B8A8_UNORM" image "}\n" \
                "passes:\n  - {name: paint, color: [g], fullscreen: paint.frag}\n"
#define SHOW(keys) "  - {name: show, color: [screen], " keys "}\n"
#define PLAIN PAINTED("") SHOW("sample: [g], fullscreen: show.frag")
#define OWN_VERTICES                                                      \
    "shaders: {s: {vertex: own.vert, fragment: show.frag}}\n" PAINTED("") \
        SHOW("sample: [g], fullscreen: s")

static void write_shader(const char *name, const char *declarations, const char *body) {
    test_write(name, tw_format(test_arena(),
                               "#version 450\n#include <tw/pass.glsl>\n%s\nvoid main() { %s }\n",
                               declarations, body));
}

static int write_painter(void **state) {
    (void)state;
    write_shader("paint.frag", ENDS,
                 "ivec2 p = ivec2(gl_FragCoord.xy); o = vec4(p * ivec2(20, 30), p.x * p.y * 37 % "
                 "256, 255) / 255;");
    return 0;
}

static const char *explained(const char *flags) {
    return test_run_ok("tilewright explain frame.yaml %s --format json", flags).output;
}

static bool is_rewritten(const char *description, const char *platform, const char *run_flags) {
    const char *flags = tw_format(test_arena(), "-p %s", platform);
    const test_image wanted =
        draw_frame(description, tw_format(test_arena(), "%s --schedule naive", flags), run_flags);
    assert_between(test_greatest_difference(wanted, draw_frame(description, flags, run_flags)), 0,
                   1.01 / 255);
    return strstr(explained(flags), "\"own-pixel\"");
}

static void the_own_texel_is_found_through_calls_and_variables(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"", "o = texture(" G ", uv);", "--rotate 90"},
        {"vec4 tap(sampler2D s, vec2 at) { return textureLod(s, at, 2.0); }",
         "vec2 at = TW_UV(g, uv); o = tap(" G ", at) * tap(" G ", vec2(at.x, at.y)).yxzw;",
         "--poison"},
        {"ivec2 here() { return ivec2(gl_FragCoord); }",
         "for (int i = 0; i < 2; i++) o[i] = texelFetch(" G ", here(), 0)[2 - i]; o.zw = vec2(1);",
         "--rotate 270"},
    };
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        write_shader("show.frag", tw_format(test_arena(), ENDS "%s", cases[i][0]), cases[i][1]);
        assert_true(is_rewritten(PLAIN, i ? "adreno-640" : "mali-g76", cases[i][2]));
    }
    assert_contains(explained("-p mali-g76 --extent 100x100"), "\"saved_bytes\": 80000");
    assert_contains(test_run_ok("tilewright explain frame.yaml -p android").output, "as rewritten");
    assert_lacks(explained("-p mali-g76 --no-rewrites"), "\"own-pixel\"");
    assert_contains(explained("-p mali-g76 --no-rewrites"), "read-would-do");
    assert_lacks(explained("-p mali-g76 --schedule declared"), "\"own-pixel\"");
}

static void what_only_looks_like_it_is_left_alone(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"o = texture(" G ", uv.yx);", "show.frag:6 computes"},
        {"vec2 at = uv; if (uv.x > 0.5) at.y *= 0.5; o = texture(" G ", at);", "computes"},
        {"o = texture(" G ", uv) * textureOffset(" G ", uv, ivec2(1, 0));", ""},
        {"o = textureOffset(" G ", uv, ivec2(1, 0));", "show.frag:6 adds an offset"},
        {"o = textureGather(" G ", uv);", ""},
        {"o = texture(" G ", vec2(ivec2(uv)));", "computes"},
        {"o = texture(" G ", gl_FragCoord.xy);", "computes"},
        {"o = texelFetch(" G ", ivec2(gl_FragCoord.xx) & 7, 0);", "computes"},
        {"o = texture(" G ", uv) * 6.0 / textureSize(" G ", 0).x;", "size"},
    };
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        write_shader("show.frag", ENDS, cases[i][0]);
        test_write("frame.yaml", "tilewright: 1\n" PLAIN);
        const char *text = explained("-p mali-g76");
        assert_lacks(text, "\"own-pixel\"");
        assert_contains(text, cases[i][1]);
    }
    write_shader("show.frag", ENDS, "o = texture(" G ", uv);");
    static const char *const frames[] = {
        PAINTED(", size: 0.5") SHOW("sample: [g], fullscreen: show.frag"),
        PAINTED(", size: [12, 8]") SHOW("sample: [g], fullscreen: show.frag"),
        "scales: {s: [0.5]}\n" PAINTED(", size: s") SHOW("sample: [g], fullscreen: show.frag"),
        PAINTED("") SHOW("sample: [g], fullscreen: show.frag, area: [2, 1, 6, 4]"),
        PAINTED(", sampler: {reduction: min}") SHOW("sample: [g], fullscreen: show.frag"),
    };
    for (size_t i = 0; i < TW_COUNT(frames); i++)
        assert_false(is_rewritten(frames[i], "mali-g76", ""));
}

static void one_variant_or_a_sampler_of_the_applications_blocks_it(void **state) {
    (void)state;
    write_shader("show.frag", ENDS "#ifdef FLIP\n#define AT uv.yx\n#else\n#define AT uv\n#endif",
                 "o = texture(" G ", AT);");
    assert_false(
        is_rewritten("shaders: {s: {fragment: show.frag, keywords: {FLIP: flag}}}\n" PAINTED("")
                         SHOW("sample: [g], fullscreen: s"),
                     "mali-g76", ""));
    write_shader("show.frag", ENDS "layout(binding = 0) uniform sampler2D own, other;",
                 "o = texture(" G ", uv) * texture(other, uv.yx);");
    test_run_ok("sed -i 's/layout(binding = 0) //' show.frag");
    assert_false(is_rewritten(PLAIN, "mali-g76", ""));
    test_run_ok("sed -i 's/" G "/own/' show.frag");
    assert_true(is_rewritten(PAINTED("")
                                 SHOW("sample: [{resource: g, binds: own}], fullscreen: show.frag"),
                             "mali-g76", ""));
}

static void a_vertex_shader_is_followed(void **state) {
    (void)state;
    static const struct {
        const char *body;
        bool is_screen_uv;
    } cases[] = {
        {"uv = vec2((gl_VertexIndex << 1) & 2, gl_VertexIndex & 2); gl_Position = vec4(uv * 2.0 - "
         "1.0, 0, 1);",
         true},
        {"const vec2 at[] = {{-1, -1}, {-1, 3}, {3, -1}}; gl_Position = vec4(at[gl_VertexIndex], "
         "0, "
         "1); uv = gl_Position.xy / 2.0 + 0.5;",
         true},
        {"uv = vec2(0); if (gl_VertexIndex == 1) uv.x = 2.0; uv.y = gl_VertexIndex > 1 ? 2.0 : "
         "0.0; "
         "gl_Position = vec4(uv + uv - 1.0, 0, 1);",
         true},
        {"uv = vec2((gl_VertexIndex << 1) & 2, gl_VertexIndex & 2); gl_Position = vec4(uv * 2.0 - "
         "1.0, 0, 1); uv.y = 1.0 - uv.y;",
         false},
        {"uv = vec2((gl_VertexIndex << 1) & 2, gl_VertexIndex & 2); gl_Position = vec4(uv * 2.0 - "
         "1.0, 0, 1 + gl_VertexIndex / 2);",
         false},
        {"uv = vec2((gl_VertexIndex << 1) & 2, gl_VertexIndex & 2); gl_Position = vec4(uv * 2.0 - "
         "1.0, 0, 1); uv += p.shift;",
         false},
        {"uv = vec2((gl_VertexIndex << 1) & 2, gl_VertexIndex & 2); gl_Position = vec4(uv * 2.0 - "
         "1.0, 0, 1); modf(p.shift, uv);",
         false},
    };
    write_shader("show.frag", ENDS, "o = texture(" G ", uv);");
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        write_shader("own.vert",
                     "layout(location = 0) out vec2 uv;\n"
                     "layout(push_constant) uniform P { vec2 shift; } p;",
                     cases[i].body);
        if (is_rewritten(OWN_VERTICES, "mali-g76", i % 2 ? "--rotate 90" : "") !=
            cases[i].is_screen_uv)
            fail_msg("%s", cases[i].body);
    }
}

static void it_works_in_hlsl_and_at_a_lowered_scale(void **state) {
    (void)state;
    test_write("s.hlsl",
               "Texture2D own; SamplerState s;\n"
               "struct V { float4 at : SV_Position; float2 uv : TEXCOORD0; };\n"
               "V Corner(uint id : SV_VertexID) { V v; v.uv = float2((id << 1) & 2, id & 2);\n"
               "    v.at = float4(v.uv * 2 - 1, 0, 1); return v; }\n"
               "float4 Turn(V v) : SV_Target { return own.Sample(s, v.uv).gbra; }\n");
    write_shader("show.frag", ENDS, "o = texture(TW_TEXTURE(h), uv);");
    assert_true(is_rewritten(
        "scales: {s: [1.0, 0.5]}\nshaders: {turn: {vertex: {file: s.hlsl, entry: Corner}, "
        "fragment: "
        "{file: s.hlsl, entry: Turn}}}\n" WITH_SCREEN
        "  g: {format: R8G8B8A8_UNORM, size: s}\n  h: {format: R8G8B8A8_UNORM, size: s}\npasses:\n"
        "  - {name: paint, color: [g], fullscreen: paint.frag}\n"
        "  - {name: turn, sample: [{resource: g, binds: own}], color: [h], fullscreen: "
        "turn}\n" SHOW("sample: [h], fullscreen: show.frag"),
        "android", "--scale s=0.5 --rotate 90"));
}

static void a_pass_that_samples_at_uv_then_takes_no_area(void **state) {
    (void)state;
    write_shader("show.frag", ENDS, "o = texture(" G ", uv);");
    draw_frame(PLAIN, "-p mali-g76", "");
    const test_result result = test_run("tilewright run frame.pack --area show=1,1,4,4 -o a.png");
    assert_int_not_equal(result.status, 0);
    assert_contains(result.errors, "area");
    write_shader("show.frag", ENDS, "o = texelFetch(" G ", ivec2(gl_FragCoord.xy), 0);");
    assert_true(is_rewritten(PLAIN, "mali-g76", "--area show=1,1,4,4"));
}

// Each switch adds a pass, and `size` makes the first image too small to be read.
static void pieces_have_it_in_the_settings_where_it_holds(void **state) {
    (void)state;
    write_shader("step.frag", ENDS, "o = texture(TW_TEXTURE(from), uv).gbra;");
    tw_text frame = {test_arena()};
    tw_append(&frame, "options: {size: [1.0, 0.5], first: [true, false]");
    for (int i = 0; i < 9; i++)
        tw_append(&frame, ", e%d: [true, false]", i);
    tw_append(&frame,
              "}\n" WITH_SCREEN "  h: {format: R8G8B8A8_UNORM, size: 1.0}\n"
              "  g: {format: R8G8B8A8_UNORM, size: $size, fallback: [1, 0.5, 0, 1]}\npasses:\n"
              "  - {name: paint, when: first, color: [g], fullscreen: paint.frag}\n"
              "  - {name: turn, sample: [{resource: g, as: from}], color: [h], fullscreen: "
              "step.frag}\n" SHOW("sample: [{resource: h, as: from}], fullscreen: step.frag"));
    for (int i = 0; i < 9; i++)
        tw_append(&frame, "  - {name: e%d, when: e%d, color: [screen]}\n", i, i);
    static const char *const settings[] = {"--rotate 90", "--set size=0.5", "--set first=false"};
    for (size_t i = 0; i < TW_COUNT(settings); i++)
        assert_true(is_rewritten(frame.data, "mali-g76", settings[i]));
    assert_contains(explained("-p mali-g76 --extent 100x100"), "\"traffic_bytes\": 40000,");
    assert_lacks(explained("-p mali-g76 --set size=0.5"), "'turn' samples 'g' only");
    assert_lacks(explained("-p mali-g76 --no-rewrites"), "\"own-pixel\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_own_texel_is_found_through_calls_and_variables),
        cmocka_unit_test(what_only_looks_like_it_is_left_alone),
        cmocka_unit_test(one_variant_or_a_sampler_of_the_applications_blocks_it),
        cmocka_unit_test(a_vertex_shader_is_followed),
        cmocka_unit_test(it_works_in_hlsl_and_at_a_lowered_scale),
        cmocka_unit_test(a_pass_that_samples_at_uv_then_takes_no_area),
        cmocka_unit_test(pieces_have_it_in_the_settings_where_it_holds),
    };
    return cmocka_run_group_tests(tests, write_painter, NULL);
}
