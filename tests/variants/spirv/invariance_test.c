// A prepass and a colour pass must compute the same depth, whatever linking prunes from either.
#include "support/text.h"
#include "tests/images.h"
#include "tests/variants/fixture.h"

#include <string.h>

#define PASSES(how)                                                                            \
    "resources: {screen: {import: present, format: R8G8B8A8_UNORM}, depth: {depth: 32}}\n"     \
    "shaders: {s: {vertex: s.vert, fragment: s.frag}}\n"                                       \
    "passes:\n"                                                                                \
    "  - {name: prepass, depth: depth, " how "}\n"                                             \
    "  - {name: main, color: [screen], depth_test: depth, state: {depth_compare: equal}, " how \
    "}\n"

// The floating-point operations of a stage, in order.
static const char *arithmetic(const tw_build *build, uint32_t set, tw_stage stage) {
    static const char *const names[] = {"OpFAdd", "OpFSub", "OpFMul", "OpFDiv", "Fma", "OpMatrix"};
    tw_text found = {test_arena()};
    for (const char *at = disassemble(build, set, 0, stage); *at; at++)
        for (size_t i = 0; i < TW_COUNT(names); i++)
            if (!strncmp(at, names[i], strlen(names[i])))
                tw_append(&found, "%s ", names[i]);
    return tw_text_string(&found);
}

static void positions_are_computed_as_written(void **state) {
    (void)state;
    static const char *const declarations[] = {"invariant gl_Position;", "",
                                               "#pragma STDGL invariant(all)"};
    write_glsl("s.frag",
               "in vec3 local;\nout vec4 color;\nvoid main() { color = vec4(local, 1); }\n");
    for (size_t i = 0; i < TW_COUNT(declarations); i++) {
        write_glsl(
            "s.vert",
            tw_format(
                test_arena(),
                "%s\nin vec3 p;\nuniform U { mat4 m; vec3 scale, shift; };\nout vec3 local;\n"
                "vec3 moved(vec3 at) { return at + shift; }\n"
                "void main() { local = p * scale; gl_Position = m * vec4(moved(local), 1); }\n",
                declarations[i]));
        const tw_build *build = build_ok(PASSES("shaders: [s]"));
        for (uint32_t set = 0; set < 2; set++) {
            assert_string_equal(arithmetic(build, set, TW_VERTEX), "OpFMul OpFAdd OpMatrix ");
            assert_contains(disassemble(build, set, 0, TW_VERTEX), " 0 Invariant");
            assert_lacks(disassemble(build, set, 0, TW_VERTEX), "NoContraction");
        }
    }
}

static void precise_stays_precise(void **state) {
    (void)state;
    write_glsl("s.frag", "void main() {}\n");
    write_glsl("s.vert",
               "in vec4 a, b;\nvec4 exact() { precise vec4 sum = a * b + a; return sum; }\n"
               "void main() { gl_Position = exact() - b; }\n");
    const char *text = disassemble(build_ok(PASSES("shaders: [s]")), 0, 0, TW_VERTEX);
    uint32_t count = 0;
    for (const char *at = text; (at = strstr(at, "NoContraction")); at++)
        count++;
    assert_int_equal(count, 2);
}

static void a_fragments_depth_is_computed_as_written(void **state) {
    (void)state;
    write_glsl("s.vert", "in vec4 p;\nout vec4 v;\nvoid main() { gl_Position = v = p; }\n");
    write_glsl("s.frag",
               "in vec4 v;\nout vec2 color;\n"
               "void main() { float d = v.x * v.y; color = vec2(d); gl_FragDepth = d + v.z; }\n");
    const tw_build *build = build_ok(PASSES("shaders: [s]"));
    assert_string_equal(arithmetic(build, 0, TW_FRAGMENT), "OpFMul OpFAdd ");
    assert_string_equal(arithmetic(build, 1, TW_FRAGMENT), "OpFMul OpFAdd ");
}

// With `part` pruned, the optimiser could cancel the two hundreds, which rounds differently.
static void an_equal_test_leaves_no_holes(void **state) {
    (void)state;
    write_glsl("s.vert", "out float part;\nvoid main() {\n"
                         " vec2 corner = (ivec2(2, 1) * gl_VertexIndex & 2) * 2 - 1;\n"
                         " part = 0.23 * gl_VertexIndex + 0.1;\n part += 100.0;\n"
                         " gl_Position = vec4(corner, part - 100.0, 1);\n}\n");
    write_glsl("s.frag",
               "in float part;\nout vec4 color;\nvoid main() { color = vec4(1 + part); }\n");
    test_write("draw.yaml", "tilewright: 1\n" PASSES("fullscreen: s"));
    test_run_ok("tilewright compile draw.yaml -p desktop -o s.pack && "
                "tilewright run s.pack --validate --extent 32x32 -o s.png");
    assert_between(test_mean_luminance(test_read_png("s.png")), 0.9999, 1.0001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positions_are_computed_as_written),
        cmocka_unit_test(precise_stays_precise),
        cmocka_unit_test(a_fragments_depth_is_computed_as_written),
        cmocka_unit_test(an_equal_test_leaves_no_holes),
    };
    return cmocka_run_group_tests(tests, NULL, free_last_build);
}
