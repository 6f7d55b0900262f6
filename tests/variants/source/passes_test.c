// Shaders against their passes, through <tw/pass.glsl>.
#include "tests/variants/fixture.h"

#include <string.h>

#define PASS "#include <tw/pass.glsl>\nlayout(location = 0) out vec4 color;\n"

// The shader under test is in the last pass.
#define FRAME(uses)                                            \
    "resources:\n"                                             \
    "  out: {import: present}\n"                               \
    "  texture: {channels: 4}\n"                               \
    "  ids: {channels: 1, encoding: uint}\n"                   \
    "  depth: {depth: 24}\n"                                   \
    "  Data: {bytes: 64, persistent: true}\n"                  \
    "passes:\n"                                                \
    "  - {name: first, color: [texture, ids], depth: depth}\n" \
    "  - {name: last, color: [out], fullscreen: last.frag, " uses "}\n"

static const tw_pass_facts *facts_of_last(const char *description) {
    built result = build_with("desktop", (tw_build_options){0}, description);
    assert_no_errors(result.diagnostics);
    const tw_plan *plan = &result.program->plans[0];
    const tw_step *step = &plan->steps.items[plan->steps.count - 1];
    return step->passes.items[step->passes.count - 1].facts;
}

static void one_source_reads_inputs_or_fetches(void **state) {
    (void)state;
    const char *body = "precision highp float;\n#define depth 7\n" PASS "#include <tw/pass.glsl>\n"
                       "#if TW_HAS(ids) && !TW_HAS(absent)\n"
                       "void main() { uvec4 id = TW_READ(ids); color = TW_READ(texture) * TW_READ( "
                       "depth ) + vec4(id); }\n"
                       "#endif\n";
    for (int es = 0; es < 2; es++) {
        test_write("last.frag",
                   tw_format(test_arena(), "#version %s\n%s", es ? "310 es" : "450", body));
        built merged =
            build_with("mali-g76", (tw_build_options){0}, FRAME("read: [texture, ids, depth]"));
        assert_no_errors(merged.diagnostics);
        assert_contains(disassemble(merged.build, 0, 0, TW_FRAGMENT), "InputAttachmentIndex 2");
        assert_lacks(disassemble(merged.build, 0, 0, TW_FRAGMENT), "OpImageFetch");
        const tw_build *fetched = build_ok(FRAME("read: [texture, ids, depth]"));
        assert_contains(disassemble(fetched, 0, 0, TW_FRAGMENT), "OpImageFetch");
        assert_lacks(disassemble(fetched, 0, 0, TW_FRAGMENT), "InputAttachment");
        assert_int_equal(fetched->shaders.items[0].layout.descriptors.count, 0);
    }
}

static void names_can_come_through_macros(void **state) {
    (void)state;
    write_glsl("last.frag", PASS "#define LOCAL texture\n#define TAP(name) "
                                 "textureLod(TW_TEXTURE(name), TW_UV(name, uv), 0)\n"
                                 "in vec2 uv;\nTW_BUFFER(Data) { vec4 tint; } data;\n"
                                 "#if TW_HAS(SOURCE) && TW_HAS(LOCAL)\n"
                                 "void main() { color = TAP(depth) + texture(TW_TEXTURE(SOURCE), "
                                 "TW_UV(LOCAL,\n uv)) + data.tint; }\n#endif\n");
    const tw_build *build = build_ok(
        FRAME("sample: [texture, depth], storage_read: [Data], defines: {SOURCE: texture}"));
    assert_contains(disassemble(build, 0, 0, TW_FRAGMENT), "Binding 2");
    assert_contains(disassemble(build, 0, 0, TW_VERTEX), "Location 0");
    assert_int_equal(build->sets.items[0].variants.items[0].storing_stages, 0);
}

static void an_unlisted_name_is_an_error_at_its_line(void **state) {
    (void)state;
    write_glsl("last.frag", PASS "void main() {\n    color = TW_READ(texure);\n}\n");
    const tw_diagnostic *error = build_error(FRAME("read: [texture]"), "not-in-pass");
    assert_int_equal(error->line, 5);
    assert_int_equal(error->column, 21);
    assert_contains(error->hint, "'texture'");
    write_glsl("last.frag", PASS "void main() { color = TW_READ(texture); }\n");
    assert_contains(build_error(FRAME("sample: [texture]"), "not-in-pass")->hint,
                    "TW_TEXTURE(texture)");
    build_error("shaders: {alone: {fragment: last.frag}}", "no-pass");
    write_glsl("last.frag", PASS "TW_BUFFER(Dato) { int x; };\nvoid main() {}\n");
    error = build_error(FRAME("storage_read: [Data]"), "not-in-pass");
    assert_contains(error->text, "TW_BUFFER(Dato)");
    assert_contains(error->hint, "'Data'");
    write_glsl("last.frag", "void main() { TW_READ(texture); }\n");
    build_error(FRAME("read: [texture]"), "no-pass-glsl");
}

static void declarations_are_checked_at_their_lines(void **state) {
    (void)state;
    test_write("more.glsl", "\n\nlayout(location = 1) out vec4 extra;\n");
    write_glsl("last.frag",
               PASS "#include \"more.glsl\"\nvoid main() { color = extra = vec4(1); }\n");
    const tw_diagnostic *error = build_error(FRAME(""), "no-attachment");
    assert_contains(error->path, "more.glsl");
    assert_int_equal(error->line, 3);
    write_glsl("last.frag",
               "\nlayout(location = 0) out uvec4 color;\nvoid main() { color = uvec4(1); }\n");
    assert_int_equal(build_error(FRAME(""), "output-type")->line, 3);
    write_glsl("last.frag",
               PASS "layout(set = 3, binding = 9) uniform sampler2D mine;\nvoid main() {}\n");
    assert_int_equal(build_error(FRAME(""), "binding-in-pass-set")->line, 4);
    write_glsl("last.frag",
               PASS "layout(location = 1) in vec2 other;\nvoid main() { color = other.xyxy; }\n");
    assert_int_equal(build_error(FRAME(""), "no-varying")->line, 4);
}

static void the_scan_finds_what_planning_needs(void **state) {
    (void)state;
    write_glsl(
        "last.frag",
        PASS "vec4 fetch(sampler2D image) { return texelFetch(image, ivec2(3), 0); }\n"
             "void main() {\n ivec2 pixel = ivec2(gl_FragCoord.xy);\n"
             " color = texelFetch(TW_TEXTURE(texture), pixel, 0) + fetch(TW_TEXTURE(depth));\n}\n");
    const tw_pass_facts *facts = facts_of_last(FRAME("sample: [texture, depth, ids]"));
    assert_true(facts->outputs == 1 && !facts->may_skip_pixels && !facts->writes_depth);
    assert_int_equal(facts->bindings[0].pixel.verdict, TW_PIXEL_FETCHED);
    assert_true(facts->bindings[1].by_texel && !tw_is_own_pixel(facts->bindings[1].pixel));
    assert_int_equal(facts->bindings[1].stages, VK_SHADER_STAGE_FRAGMENT_BIT);
    assert_int_equal(facts->bindings[2].stages, 0);

    write_glsl("last.frag",
               PASS "void main() {\n ivec2 pixel = ivec2(gl_FragCoord.xy);\n pixel.x++;\n"
                    " if (texelFetch(TW_TEXTURE(texture), pixel, 0).a < 0.5) discard;\n "
                    "gl_FragDepth = 0.5;\n}\n");
    facts = facts_of_last(FRAME("sample: [texture]"));
    assert_true(facts->outputs == 0 && facts->may_skip_pixels && facts->writes_depth);
    assert_int_equal(facts->bindings[0].pixel.verdict, TW_PIXEL_ELSEWHERE);
}

static void a_depth_pass_binds_positions_alone(void **state) {
    (void)state;
    write_glsl("lit.vert",
               "#include <tw/pass.glsl>\nin vec4 position;\nin vec3 normal;\nin vec2 in_uv;\nout "
               "vec3 n;\nout vec2 uv;\n"
               "void main() { n = normalize(normal); uv = in_uv; gl_Position = position; }\n");
    write_glsl("lit.frag",
               PASS "in vec3 n;\nin vec2 uv;\nvoid main() {\n color = vec4(n, 1);\n"
                    "#ifdef CUTOUT\n if (uv.x < 0.5) discard;\n#endif\n color.r += TINT;\n}\n");
    const tw_build *build =
        build_ok("resources: {out: {import: present}, shadow: {depth: 16, size: [64, 64]}}\n"
                 "passes:\n"
                 "  - {name: shadow, depth: shadow, shaders: [lit], keywords: {TINT: 2}}\n"
                 "  - {name: main, color: [out], sample: [shadow], shaders: [lit]}\n"
                 "shaders: {lit: {vertex: lit.vert, fragment: lit.frag, keywords: {CUTOUT: flag, "
                 "TINT: [1, 2]}}}\n");
    const tw_variant_set *shadow = &build->sets.items[0], *main_pass = &build->sets.items[1];
    assert_int_equal(shadow->variants.count, 2);
    assert_int_equal(shadow->fixed[1], 1);
    assert_int_equal(shadow->variants.items[0].vertex_inputs, 1);
    assert_int_equal(shadow->variants.items[1].vertex_inputs, 1 | 4);
    assert_int_equal(shadow->variants.items[0].color_outputs, 0);
    assert_lacks(disassemble(build, 0, 0, TW_FRAGMENT), "Location");
    assert_lacks(disassemble(build, 0, 0, TW_VERTEX), "Normalize");
    assert_int_equal(main_pass->variants.count, 4);
    assert_int_equal(main_pass->variants.items[0].vertex_inputs, 1 | 2);
    assert_int_equal(main_pass->variants.items[0].color_outputs, 1);
    assert_int_equal(build->statistics.parsed, 1 + 4); // the passes share the front end
}

static void a_stripped_keyword_leaves_the_shadow_pass_too(void **state) {
    (void)state;
    write_glsl("lit.vert", "void main() {\n#ifdef WIND\n gl_Position.x = 7;\n#endif\n}\n");
    const char *frame = "resources: {out: {import: present}, shadow: {depth: 16, size: [64, 64]}}\n"
                        "passes:\n"
                        "  - {name: shadow, depth: shadow, shaders: [lit]}\n"
                        "  - {name: main, color: [out], sample: [shadow], shaders: [lit]}\n"
                        "shaders: {lit: {vertex: lit.vert, keywords: {WIND: flag}}}\n"
                        "overrides: {mobile: {shaders: {lit: {keywords: {WIND: null}}}}}\n";
    assert_contains(disassemble(build_ok(frame), 0, 1, TW_VERTEX), "%float_7");
    const tw_build *build = build_with("android", (tw_build_options){0}, frame).build;
    assert_non_null(build);
    assert_int_equal(build->sets.items[0].variants.count, 1);
    assert_lacks(disassemble(build, 0, 0, TW_VERTEX), "%float_7");
}

static void the_fullscreen_stage_fits_its_pass(void **state) {
    (void)state;
    write_glsl("last.frag", PASS "void main() { color = vec4(1); }\n");
    const tw_build *build = build_ok(FRAME("depth_test: depth"));
    assert_int_equal(build->sets.items[0].fullscreen_vertices, 3);
    assert_lacks(disassemble(build, 0, 0, TW_VERTEX), "Location");
    assert_contains(disassemble(build, 0, 0, TW_VERTEX), "%float_1 %float_1\n");
    build = build_ok(FRAME("depth_test: depth, state: {depth_compare: greater_or_equal}"));
    assert_contains(disassemble(build, 0, 0, TW_VERTEX), "%float_0 %float_1\n");
}

static void reads_follow_samples_and_fallbacks(void **state) {
    (void)state;
    write_glsl("last.frag", PASS "void main() { color = TW_READ(scene) + TW_READ(glow); }\n");
    const char *description =
        "options: {glow: [false, true]}\n"
        "resources:\n"
        "  out: {channels: 4, samples: 4, export: true}\n"
        "  scene: {channels: 4, samples: 4}\n"
        "  glow: {channels: 1, samples: 4, fallback: 0.25}\n"
        "passes:\n"
        "  - {name: scene, color: [scene]}\n"
        "  - {name: glow, color: [glow], when: glow}\n"
        "  - {name: last, color: [out], read: [scene, glow], fullscreen: last.frag}\n";
    const char *platforms[] = {"desktop", "mali-g76"};
    for (size_t i = 0; i < TW_COUNT(platforms); i++) {
        built result = build_with(platforms[i], (tw_build_options){0}, description);
        assert_no_errors(result.diagnostics);
        const char *without_glow = disassemble(result.build, 0, 0, TW_FRAGMENT);
        assert_contains(without_glow, "BuiltIn SampleId");
        assert_contains(without_glow, "%float_0_250980407 %float_0 %float_0 %float_1");
        assert_lacks(without_glow, "Binding 1");
        assert_contains(disassemble(result.build, 1, 0, TW_FRAGMENT), "Binding 1");
    }
}

static void compute_passes_get_images_and_blocks(void **state) {
    (void)state;
    write_glsl("c.comp", "#include <tw/pass.glsl>\nTW_UNIFORMS(settings) { vec2 at; };\n"
                         "void main() {\n"
                         "    float lit = texture(TW_TEXTURE(shadow), vec4(at, 1, 0.5));\n"
                         "    imageStore(TW_IMAGE(out_mip1), ivec2(0), uvec4(lit));\n"
                         "}\n");
    const char *text = disassemble(build_ok("resources:\n"
                                            "  out: {format: R32_UINT, mips: 2, export: true}\n"
                                            "  shadow: {depth: 16, layers: 2, size: [8, 8], "
                                            "persistent: true, sampler: {compare: less}}\n"
                                            "  settings: {bytes: 16, import: keep}\n"
                                            "passes:\n"
                                            "  - {name: c, compute: c.comp, sample: [shadow], "
                                            "uniforms: [settings], storage_write: [out.mip1]}\n"),
                                   0, 0, TW_COMPUTE);
    assert_contains(text, "R32ui");
    assert_contains(text, "NonReadable");
    assert_contains(text, "OpImageSampleDref");
}

#define COUNTING(reads)                                                                       \
    "resources: {tally: {bytes: 8, export: true}, heat: {format: R32_UINT, export: true}}\n"  \
    "passes: [{name: c, compute: c.comp, storage_write: [tally, heat], storage_read: [" reads \
    "]}]"

static void atomics_need_their_storage_read(void **state) {
    (void)state;
    write_glsl("c.comp", "#include <tw/pass.glsl>\nTW_BUFFER(tally) { uint counts[2]; };\n"
                         "void main() {\n"
                         "    atomicAdd(counts[1], 1u);\n"
                         "    imageAtomicMax(TW_IMAGE(heat), ivec2(0), 1u);\n"
                         "}\n");
    assert_int_equal(build_error(COUNTING("heat"), "atomic-reads")->line, 5);
    assert_contains(build_error(COUNTING("tally"), "glsl-error")->hint, "storage_read too");
    build_ok(COUNTING("tally, heat"));
}

static void multiview_reads_its_own_view(void **state) {
    (void)state;
    write_glsl("last.frag", PASS "void main() { color = TW_READ(scene); }\n");
    const tw_build *build =
        build_ok("resources: {out: {layers: 2, export: true}, scene: {layers: 2}}\n"
                 "passes:\n"
                 "  - {name: scene, color: [scene]}\n"
                 "  - {name: last, color: [out], read: [scene], fullscreen: last.frag}\n");
    assert_int_equal(build->sets.items[0].fullscreen_vertices, 6);
    assert_contains(disassemble(build, 0, 0, TW_FRAGMENT), "BuiltIn ViewIndex");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_follow_samples_and_fallbacks),
        cmocka_unit_test(compute_passes_get_images_and_blocks),
        cmocka_unit_test(atomics_need_their_storage_read),
        cmocka_unit_test(multiview_reads_its_own_view),
        cmocka_unit_test(one_source_reads_inputs_or_fetches),
        cmocka_unit_test(names_can_come_through_macros),
        cmocka_unit_test(an_unlisted_name_is_an_error_at_its_line),
        cmocka_unit_test(declarations_are_checked_at_their_lines),
        cmocka_unit_test(the_scan_finds_what_planning_needs),
        cmocka_unit_test(a_depth_pass_binds_positions_alone),
        cmocka_unit_test(a_stripped_keyword_leaves_the_shadow_pass_too),
        cmocka_unit_test(the_fullscreen_stage_fits_its_pass),
    };
    return cmocka_run_group_tests(tests, NULL, free_last_build);
}
