// Alpha-to-coverage in a pass that has no colour attachment.
#include "tests/runtime/engine.h"
#include "tests/variants/fixture.h"

#define FRAME(samples)                                                         \
    "resources:\n"                                                             \
    "  screen: {import: present, format: R8G8B8A8_UNORM}\n"                    \
    "  color: {format: R8G8B8A8_UNORM, samples: " samples "}\n"                \
    "  depth: {depth: 16, samples: " samples "}\n"                             \
    "shaders: {paint: {vertex: s.vert, fragment: s.frag}}\n"                   \
    "passes:\n"                                                                \
    "  - {name: shadow, depth: depth, shaders: [paint]}\n"                     \
    "  - {name: scene, color: [color], depth_test: depth, shaders: [paint],\n" \
    "     state: {depth_compare: equal}}\n"                                    \
    "  - {name: show, copy: {from: color, to: screen}}\n"                      \
    "  - {name: badge, color: [screen], area: [0, 0, 1, 1], shaders: [paint]}\n"

#define VERTEX(guard)                                                                         \
    "layout(location = 0) in vec2 position;\nlayout(location = 1) in vec4 tint;\n"            \
    "#if " guard "\nout vec4 shade;\n#endif\n"                                                \
    "void main() {\n gl_Position = vec4(position, 0.25, 1);\n#if " guard "\n shade = tint;\n" \
    "#endif\n}\n"

static void write_shaders(void) {
    write_glsl("s.vert", VERTEX("1"));
    write_glsl("s.frag", "in vec4 shade;\nout vec4 color;\n"
                         "layout(binding = 0) uniform Material { vec4 paint; };\n"
                         "void main() { color = vec4(sqrt(paint.rgb), paint.a * shade.a); }\n");
}

// How red the quad is, where only the samples that the prepass covered are drawn.
static uint32_t red_with(float alpha, bool alpha_to_coverage) {
    tw_pipeline_desc desc = paint_desc("shadow", NULL);
    desc.alpha_to_coverage = alpha_to_coverage;
    assert_ok(tw_graph_add_pipeline(engine.graph, &desc, &engine.shadow));
    // Without it, the prepass binds positions alone.
    assert_int_equal(tw_graph_pipeline(engine.graph, engine.shadow)->vertex_bindings,
                     alpha_to_coverage ? 3 : 1);
    engine.color[3] = alpha;
    engine_frame();
    return engine_pixel(5, 2) >> 16;
}

static void start(const char *name, const char *frame, const engine_setting *setting) {
    write_shaders();
    test_write(name, tw_format(test_arena(), "tilewright: 1\n%s", frame));
    tw_pack *pack;
    assert_ok(try_open_pack(
        compile_pack(tw_format(test_arena(), "%s -p %s", name, setting->platform)), &pack));
    engine_start_with(pack);
}

static void a_multisampled_prepass_covers_by_alpha(void **state) {
    start("four.yaml", FRAME("4"), *state);
    assert_int_equal(red_with(1, true), 255);
    assert_in_range(red_with(0.5f, true), 64, 192);
    assert_int_equal(red_with(0, true), 0);
    assert_int_equal(red_with(0, false), 255);
}

static void so_does_one_with_a_single_sample(void **state) {
    start("one.yaml", FRAME("1"), *state);
    assert_int_equal(red_with(1, true), 255);
    assert_int_equal(red_with(0, true), 0);
    assert_int_equal(red_with(0, false), 255);
}

static void only_the_alpha_is_kept(void **state) {
    (void)state;
    write_shaders();
    const char *prepass = disassemble(build_ok(FRAME("4")), 0, 0, TW_FRAGMENT);
    assert_contains(prepass, "Output");
    assert_lacks(prepass, "Sqrt");
    assert_lacks(disassemble(build_ok(FRAME("1")), 0, 0, TW_FRAGMENT), "Output");
    write_glsl("s.vert", VERTEX("TW_COLOR_COUNT"));
    assert_lacks(disassemble(build_ok(FRAME("4")), 0, 0, TW_FRAGMENT), "Output");
    free_last_build(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_EACH_BACK_END(a_multisampled_prepass_covers_by_alpha),
        ENGINE_TEST(so_does_one_with_a_single_sample, 0, ""),
        cmocka_unit_test(only_the_alpha_is_kept),
    };
    return cmocka_run_group_tests(tests, engine_open, engine_close);
}
