// Shaders that know nothing of Tilewright, tied to a pass's resources by `binds`.
#include "tests/variants/drawing.h"
#include "tests/variants/fixture.h"

#define ENDS "layout(location = 0) in vec2 uv;\nlayout(location = 0) out vec4 o;\n"
#define SHOW(uses) "  - {name: show, " uses ", color: [screen], fullscreen: show.frag}\n"
#define PAINTED(image)                                     \
    WITH_SCREEN "  g: {format: R8G8B8A8_UNORM" image "}\n" \
                "passes:\n  - {name: paint, color: [g], fullscreen: paint.frag}\n"

static void painted(uint32_t x, uint32_t y, int *color) {
    color[0] = 20 * (int)x;
    color[1] = 30 * (int)y;
    color[2] = 77;
}

static int write_painter(void **state) {
    (void)state;
    write_glsl("paint.frag", ENDS
               "void main() { o = vec4(floor(gl_FragCoord.xy) * vec2(20, 30), 77, 255) / 255; }\n");
    return 0;
}

static const char *const readers[] = {
    "layout(input_attachment_index = 5, set = 1, binding = 9) uniform subpassInput own;\n"
    "vec4 load(subpassInput from) { return subpassLoad(from); }\n"
    "void main() { o = load(own); }\n",
    "layout(binding = 0) uniform sampler2D own;\n"
    "void main() { ivec2 at = ivec2(gl_FragCoord.xy); o = texelFetch(own, at, 0); }\n",
    "uniform texture2D own;\nuniform sampler nearest;\n"
    "void main() { o = texture(sampler2D(own, nearest), uv); }\n",
};

static void a_read_is_an_input_or_a_fetch_as_the_plan_needs(void **state) {
    (void)state;
    const char *description = PAINTED("") SHOW("read: [{resource: g, binds: own}]");
    for (size_t i = 0; i < TW_COUNT(readers); i++) {
        write_glsl("show.frag", tw_format(test_arena(), ENDS "%s", readers[i]));
        for (int merges = 0; merges < 2; merges++) {
            const char *platform = merges ? "mali-g76" : "desktop";
            const built made = build_with(platform, (tw_build_options){0}, description);
            assert_no_errors(made.diagnostics);
            assert_contains(disassemble(made.build, 1, 0, TW_FRAGMENT),
                            merges ? "SubpassData" : "OpImageFetch");
            assert_int_equal(made.build->shaders.items[1].layout.descriptors.count, 0);
            assert_pixels(
                draw_frame(description,
                           tw_format(test_arena(), "-p %s %s", platform, i == 2 ? "-g" : ""),
                           i == 1 ? "--poison" : "--rotate 90"),
                painted);
        }
    }
}

static void a_read_follows_the_samples_and_the_scale(void **state) {
    (void)state;
    write_glsl("show.frag", tw_format(test_arena(), ENDS "%s", readers[0]));
    const char *description =
        "options: {msaa: [4, 1]}\nscales: {scene: [1.0, 0.5]}\n" WITH_SCREEN
        "  g: {format: R8G8B8A8_UNORM, samples: $msaa, size: scene}\n"
        "  h: {format: R8G8B8A8_UNORM, samples: $msaa, size: scene}\n"
        "passes:\n"
        "  - {name: paint, color: [g], fullscreen: paint.frag}\n"
        "  - {name: light, read: [{resource: g, binds: own}], color: [h], fullscreen: show.frag}\n"
        "  - {name: show, sample: [{resource: h, binds: whole}], color: [screen], fullscreen: "
        "last.frag}\n";
    write_glsl("last.frag", ENDS "uniform sampler2D whole;\n"
                                 "void main() { o = texelFetch(whole, ivec2(gl_FragCoord.xy) % "
                                 "textureSize(whole, 0), 0); }\n");
    assert_pixels(draw_frame(description, "-p desktop", ""), painted);
    assert_pixels(draw_frame(description, "-p mali-g76", "--set msaa=1"), painted);
    const test_image half =
        draw_frame(description, "-p mali-g76", "--scale scene=0.5 --rotate 270");
    assert_between(test_texel(half, 7, 5)[0] * 255, 19.5, 20.5);
    assert_between(test_texel(half, 7, 5)[1] * 255, 29.5, 30.5);
}

static void quarter_red(uint32_t x, uint32_t y, int *color) {
    (void)x;
    (void)y;
    color[0] = 51;
    color[1] = color[2] = 0;
}

static void a_read_takes_a_fallback_and_a_depth(void **state) {
    (void)state;
    write_glsl("show.frag", tw_format(test_arena(), ENDS "%s", readers[0]));
    const char *optional = "options: {on: [true, false]}\n" WITH_SCREEN
                           "  g: {format: R8G8B8A8_UNORM, fallback: [0.2, 0, 0, 1]}\npasses:\n"
                           "  - {name: paint, when: on, color: [g], fullscreen: paint.frag}\n" SHOW(
                               "read: [{resource: g, binds: own}]");
    assert_pixels(draw_frame(optional, "-p mali-g76", "--set on=false"), quarter_red);
    const char *skipped =
        WITH_SCREEN "  g: {format: R8G8B8A8_UNORM, fallback: [0.2, 0, 0, 1]}\npasses:\n"
                    "  - {name: paint, skippable: true, color: [g], fullscreen: paint.frag}\n" SHOW(
                        "read: [{resource: g, binds: own}]");
    assert_pixels(draw_frame(skipped, "-p desktop", "--skip paint"), quarter_red);
    const char *depth =
        WITH_SCREEN "  z: {depth: 32, clear: 0.2}\npasses:\n"
                    "  - {name: clear, depth: z}\n" SHOW("read: [{resource: z, binds: own}]");
    assert_pixels(draw_frame(depth, "-p mali-g76", ""), quarter_red);
}

static void every_view_reads_its_own_layer(void **state) {
    (void)state;
    write_glsl("show.frag", tw_format(test_arena(), ENDS "%s", readers[0]));
    write_glsl("views.frag", "#extension GL_EXT_multiview : require\n" ENDS
                             "void main() { o = vec4(0.2 * gl_ViewIndex, 0, 0, 1); }\n");
    write_glsl("last.frag", ENDS "uniform sampler2DArray eyes;\n"
                                 "void main() { o = texture(eyes, vec3(uv, 1)); }\n");
    const char *description = WITH_SCREEN
        "  g: {format: R8G8B8A8_UNORM, layers: 2}\n  h: {format: R8G8B8A8_UNORM, layers: 2}\n"
        "passes:\n  - {name: paint, color: [g], fullscreen: views.frag}\n"
        "  - {name: light, read: [{resource: g, binds: own}], color: [h], fullscreen: show.frag}\n"
        "  - {name: show, sample: [{resource: h, binds: eyes}], color: [screen], fullscreen: "
        "last.frag}\n";
    assert_pixels(draw_frame(description, "-p desktop", ""), quarter_red);
}

static void doubled(uint32_t x, uint32_t y, int *color) {
    painted(x, y, color);
    color[2] = 2 * 77 + 5;
}

// The image's format is not the one that the shader declares, and its sets are the pass's own.
static void images_and_blocks_are_moved_into_the_pass_set(void **state) {
    (void)state;
    write_glsl("fill.comp", "layout(set = 3, binding = 4) buffer Numbers { vec4 first; } numbers;\n"
                            "void main() { numbers.first = vec4(0, 0, 5, 0) / 255; }\n");
    write_glsl("work.comp",
               "layout(binding = 0) uniform sampler2D source;\n"
               "layout(binding = 1, rgba32f) uniform image2D target;\n"
               "layout(binding = 2) uniform Extra { vec4 added; };\n"
               "void main() {\n"
               "    ivec2 at = ivec2(gl_GlobalInvocationID.xy);\n"
               "    imageStore(target, at, texelFetch(source, at, 0) * vec4(1, 1, 2, 1) + added);\n"
               "}\n");
    write_glsl("show.frag", tw_format(test_arena(), ENDS "%s", readers[2]));
    const char *description = WITH_SCREEN
        "  g: {format: R8G8B8A8_UNORM}\n  h: {format: R8G8B8A8_UNORM}\n  b: {bytes: 16}\npasses:\n"
        "  - {name: paint, color: [g], fullscreen: paint.frag}\n"
        "  - {name: fill, storage_write: [{resource: b, binds: numbers}], compute: fill.comp}\n"
        "  - name: work\n    sample: [{resource: g, binds: source}]\n"
        "    uniforms: [{resource: b, binds: Extra}]\n"
        "    storage_write: [{resource: h, binds: target}]\n"
        "    compute: work.comp\n    dispatch: h\n" SHOW("sample: [{resource: h, binds: own}]");
    assert_pixels(draw_frame(description, "-p desktop", "--poison"), doubled);
    assert_pixels(draw_frame(description, "-p android", "--rotate 180"), doubled);
}

static void what_cannot_be_bound_is_an_error_at_its_declaration(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"sample", "uniform usampler2D own;\nvoid main() { o = texture(own, uv); }", "unsigned"},
        {"sample", "uniform samplerCube own;\nvoid main() { o = texture(own, uv.xyy); }", "cube"},
        {"sample", "uniform own { vec4 v; };\nvoid main() { o = v; }", "a uniform block"},
        {"sample", "uniform sampler2D own[2];\nvoid main() { o = texture(own[1], uv); }", "array"},
        {"sample", "uniform sampler2DShadow own;\nvoid main() { o = texture(own, uv.xyy).xxxx; }",
         "comparison"},
        {"sample",
         "uniform texture2D own; uniform sampler a, b;\nvoid main() { o = texture(sampler2D(own, "
         "a), "
         "uv) + texture(sampler2D(own, b), uv); }",
         "two samplers"},
        {"read", "uniform sampler2D own;\nvoid main() { o = texture(own, uv.yx); }", "`sample`"},
        {"read", "uniform sampler2D own;\nvoid main() { o = textureOffset(own, uv, ivec2(1)); }",
         "`sample`"},
        {"read",
         "uniform sampler2D own;\nvoid main() { o = texelFetch(own, ivec2(gl_FragCoord.xy) + 1, "
         "0); }",
         "`sample`"},
        {"read", "uniform sampler2D own;\nvoid main() { o = texelFetch(own, ivec2(uv), 0); }",
         "`sample`"},
        {"storage_read",
         "layout(rgba8) uniform image2D own;\nvoid main() { imageStore(own, ivec2(0), o = "
         "vec4(1)); }",
         "storage_write"},
    };
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        write_glsl("show.frag", tw_format(test_arena(), ENDS "%s\n", cases[i][1]));
        const tw_diagnostic *error =
            build_error(tw_format(test_arena(), PAINTED("") SHOW("%s: [{resource: g, binds: own}]"),
                                  cases[i][0]),
                        "cannot-bind");
        assert_contains(
            tw_format(test_arena(), "%s %s", error->text, error->hint ? error->hint : ""),
            cases[i][2]);
        assert_int_equal(error->line, 4);
    }
    // In an area, `uv` runs over the area and not over the image.
    write_glsl("show.frag", tw_format(test_arena(), ENDS "%s", readers[2]));
    build_error(PAINTED("") SHOW("area: [1, 1, 4, 4], read: [{resource: g, binds: own}]"),
                "cannot-bind");
}

static void a_name_must_be_declared_and_bound_once(void **state) {
    (void)state;
    write_glsl("show.frag", ENDS "uniform sampler2D scene_color;\n"
                                 "void main() { o = texture(scene_color, uv); }\n");
    const tw_diagnostic *error = build_error(
        PAINTED("") SHOW("sample: [{resource: g, binds: scene_colour}]"), "nothing-to-bind");
    assert_contains(error->hint, "'scene_color'");
    assert_int_equal(error->line, 7);
    assert_contains(compile_errors(PAINTED("") SHOW("sample: [{resource: g, binds: a}], read: "
                                                    "[{resource: g, binds: a}]"),
                                   "-p desktop"),
                    "binds the same name");
    assert_contains(
        compile_errors(
            PAINTED("") "  - {name: own, sample: [{resource: g, binds: a}], color: [screen]}\n",
            "-p desktop"),
        "name its shaders");
    assert_contains(compile_errors(WITH_SCREEN "passes: [{name: p, color: [{resource: screen, "
                                               "binds: o}], fullscreen: paint.frag}]\n",
                                   "-p desktop"),
                    "through a descriptor");
}

static void only_some_variants_need_declare_it(void **state) {
    (void)state;
    write_glsl("show.frag",
               ENDS "#if defined(A) && defined(B) && defined(C) && defined(D) && defined(E)\n"
                    "uniform sampler2D own;\nvoid main() { o = texture(own, uv); }\n"
                    "#else\nvoid main() { o = vec4(1); }\n#endif\n");
    const char *description =
        PAINTED("") "  - {name: show, sample: [{resource: g, binds: own}], color: [screen], "
                    "fullscreen: s, keywords: {A: %d, B: 1, C: 1, D: 1, E: 1}}\n"
                    "shaders: {s: {fragment: show.frag, keywords: {A: flag, B: flag, C: flag, D: "
                    "flag, E: flag}}}\n";
    assert_pixels(draw_frame(tw_format(test_arena(), description, 1), "-p mali-g76", ""), painted);
    build_ok(tw_format(test_arena(), description, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_read_is_an_input_or_a_fetch_as_the_plan_needs),
        cmocka_unit_test(a_read_follows_the_samples_and_the_scale),
        cmocka_unit_test(a_read_takes_a_fallback_and_a_depth),
        cmocka_unit_test(every_view_reads_its_own_layer),
        cmocka_unit_test(images_and_blocks_are_moved_into_the_pass_set),
        cmocka_unit_test(what_cannot_be_bound_is_an_error_at_its_declaration),
        cmocka_unit_test(a_name_must_be_declared_and_bound_once),
        cmocka_unit_test(only_some_variants_need_declare_it),
    };
    return cmocka_run_group_tests(tests, write_painter, free_last_build);
}
