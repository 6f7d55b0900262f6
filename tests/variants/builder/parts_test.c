// A stage with many variants is compiled a function at a time. Nothing but the time may show it.
#include "support/text.h"
#include "tests/variants/fixture.h"

#include <string.h>

#define MANY "{A: flag, B: flag, C: flag, D: flag, E: flag}"
#define DESCRIPTION "shaders:\n  many: {fragment: s.frag, keywords: " MANY "}\n"
#define VARIANTS 32

// `text` starts on line 4, and defines work().
static void write_stage(const char *version, const char *text) {
    test_write("s.frag",
               tw_format(test_arena(),
                         "#version %s\n"
                         "layout(location = 0) in highp vec4 v;\n"
                         "layout(location = 0) out highp vec4 o;\n"
                         "%s\n"
                         "void main() {\n"
                         "    o = work(v);\n"
                         "#ifdef A\n o.x += 1.0;\n#endif\n#ifdef B\n o.y += 2.0;\n#endif\n"
                         "#ifdef C\n o.z += 3.0;\n#endif\n#ifdef D\n o.w += 4.0;\n#endif\n"
                         "#ifdef E\n o *= 5.0;\n#endif\n"
                         "}\n",
                         version, text));
}

// The shader `one` is the first variant of `many`, compiled whole.
static void assert_same_as_whole(const char *version, const char *text, bool is_in_parts) {
    write_stage(version, text);
    const tw_build *build = build_ok(DESCRIPTION "  one: {fragment: s.frag}\n");
    assert_string_equal(disassemble(build, 0, 0, TW_FRAGMENT),
                        disassemble(build, 1, 0, TW_FRAGMENT));
    if ((build->statistics.parsed == 1) != is_in_parts)
        fail_msg("%u stages were compiled whole:\n%s", build->statistics.parsed, text);
}

static void macros_expand_as_in_the_whole(void **state) {
    (void)state;
    static const char *const texts[] = {
        "#define TWICE(x) ((x) + (x))\n#define CALL(f, x) f(x)\n#define NOTHING\n"
        "vec4 work(vec4 p) { return CALL(TWICE, CALL(sin, vec4(p.xy, 1, 2))) NOTHING; }",
        "#define JOIN(a, b) a##b\n#define SIZE 4\n#define VEC(n) JOIN(vec, n)\n"
        "VEC(SIZE) JOIN(wo, rk)(vec4 p) { return p * 1.5e+1 - -p; }",
        "const float scale = 2.0;\n#define scale scale\n#define f(x) (x * 3.0)\n"
        "vec4 work(vec4 p) { float f = scale; return f (\n p) * f; }",
        "#define N 3\n#if N * 2 - 1 == 5 && !defined UNSET && (0x10 >> 2 | 010) == 12\n"
        "#undef N\n#define N \\\n 7.0 // seven\n#elif 1\n#error\n#else\n#endif\n"
        "vec4 work(vec4 p) { return p /* by */ * N; }",
        "#if defined(GL_EXT_multiview) && VULKAN >= 100 && __VERSION__ == 450 && !defined(GL_ES)\n"
        "vec4 work(vec4 p) { return p; }\n#endif",
    };
    for (size_t i = 0; i < TW_COUNT(texts); i++)
        assert_same_as_whole("450", texts[i], true);
    assert_same_as_whole("450", "vec4 work(vec4 p) { return p * float(__LINE__); }", false);
}

static void declarations_mean_what_they_do_in_the_whole(void **state) {
    (void)state;
    static const char *const texts[] = {
        "vec4 later(vec4 p);\nvec4 first(vec4 p) { return later(p); }\n"
        "vec4 work(vec4 p) { return first(p); }\nvec4 later(vec4 p) { return p.wzyx; }",
        "float pick(float x) { return x + 1.0; }\nvec4 early(vec4 p) { return p * pick(2); }\n"
        "float pick(int x) { return 9.0; }\nvec4 work(vec4 p) { return early(p) * pick(2); }",
        "float seed() { return v.x; }\nfloat a = seed(), b = 2.0;\n"
        "void bump() { a += b; }\nvec4 work(vec4 p) { bump(); bump(); return p * a; }",
        "layout(row_major) uniform;\nstruct L { mat3x4 m; float w[2]; };\n"
        "layout(binding = 0) uniform U { L lights[2]; };\n"
        "vec4 use(L l, out float w[2]) { w = l.w; return l.m[1]; }\n"
        "vec4 work(vec4 p) { float w[2]; return use(lights[int(p.x)], w) * w[1]; }",
        "layout(binding = 1) uniform texture2D t;\nlayout(binding = 2) uniform sampler s;\n"
        "layout(constant_id = 3) const int N = 2;\nconst int M = N + 1;\n"
        "vec4 tap(texture2D a, sampler b, vec2 at) { return texture(sampler2D(a, b), at); }\n"
        "vec4 work(vec4 p) { return tap(t, s, p.xy) * M; }",
        "layout(depth_greater) out float gl_FragDepth;\n"
        "void sink() { gl_FragDepth = gl_FragCoord.z + v.z; }\n"
        "vec4 work(vec4 p) { sink(); return dFdxFine(p); }",
        "void sink() { gl_FragDepth = v.z; }\nvec4 work(vec4 p) { sink(); return p; }",
        "layout(early_fragment_tests) in;\nvec4 work(vec4 p) { return p * gl_SampleID; }",
    };
    for (size_t i = 0; i < TW_COUNT(texts); i++)
        assert_same_as_whole("450", texts[i], true);
    assert_same_as_whole("310 es",
                         "precision mediump float;\nvec4 low(vec4 p) { return p * p; }\n"
                         "precision highp float;\nvec4 work(vec4 p) { return low(p) * p; }",
                         true);
    assert_same_as_whole("450",
                         "float sum(vec4 p) { return p.x * p.y + p.z; }\n"
                         "vec4 work(vec4 p) { precise float s = sum(p); return vec4(s); }",
                         false);
}

// A long work() with a choice after each of these statements.
static const char *in_sections(const char *const *statements, size_t count) {
    tw_text text = {test_arena()};
    tw_append(&text, "float g = 5.0;\nconst float h = 6.0;\nvec4 work(vec4 p) {\n");
    for (size_t i = 0; i < count; i++)
        tw_append(&text, "%s\n#ifdef %c\np = p.yzwx;\n#endif\n", statements[i], "ABCDE"[i % 5]);
    for (int i = 0; i < 30; i++)
        tw_append(&text, "p = sin(p) * p; ");
    return tw_format(test_arena(), "%sreturn p; }", text.data);
}

static void a_long_function_is_shared_in_sections(void **state) {
    (void)state;
    static const char *const cases[][5] = {
        {"float a = p.x, b[2] = {1.0, p.y}, c;", "mediump vec2[2] d; d[0] = p.xy; d[1] = p.zw;",
         "c = a++;", "{ float a = 9.0; p += a; }", "p *= a + b[1] + c + d[int(p.x)].y;"},
        {"const int n = 2, m = n + 1;", "const float k = h * 2.0, q = p.x + g;",
         "float t[m] = float[m](k, q, 1.0);", "p += g; float g = g * q, h = 1.5;",
         "p *= t[n] * g * h * k;"},
        {"if (p.x > 0.0) p.y = 1.0; else { p.y = 2.0; } float g = p.y;",
         "do p.x += 1.0; while (p.x < 3.0); float h = p.x;",
         "for (int i = 0; i < 2; i++) { p.z += g; } int i = int(p.z);",
         "if (p.w > h) return p; if (p.w < 0.0) discard;", "p += g * h * i;"},
        {"float a = p.x;", "p += a;", "return p * a;", "float b = a;", "p += b;"},
    };
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        assert_same_as_whole("450", in_sections(cases[i], 5), true);
        // work() alone has 32 forms, and so has main().
        assert_true(build_ok(DESCRIPTION)->statistics.parts < 2 * VARIANTS);
    }
    static const char *const uncut[] = {"struct T { float x; } g = T(p.x);", "float h[] = {p.y};",
                                        "", "", "p *= g.x * h[0];"};
    assert_same_as_whole("450", in_sections(uncut, 5), true);
    static const char *const wrong[][5] = {{"const float a = p.x;", "", "", "", "a = 1.0;"},
                                           {"float a;", "", "", "", "float a;"},
                                           {"", "", "return p;", "", "p += a;"}};
    for (size_t i = 0; i < TW_COUNT(wrong); i++) {
        write_stage("450", in_sections(wrong[i], 5));
        assert_int_equal(build_error(DESCRIPTION, "glsl-error")->line, 23);
    }
}

static void errors_have_their_lines_whether_or_not_they_are_called(void **state) {
    (void)state;
    static const struct {
        const char *text;
        uint32_t line;
    } cases[] = {
        {"vec4 work(vec4 p) {\n    return p * missing;\n}", 5},
        {"vec4 work(vec4 p) { return p; }\nfloat idle() {\n    return missing;\n}", 6},
        {"vec4 work(vec4 p) { return p; }\nvoid idle() {\n#if defined(B) && defined(E)\n"
         "    missing++;\n#endif\n}",
         7},
        {"vec4 work(vec4 p) { return p * missing; }\nconst float missing = 1.0;", 4},
        {"vec4 work(vec4 p) { return missing(p); }\nvec4 missing(vec4 p) { return p; }", 4},
        {"vec4 work(vec4 p) { return p; }\nvoid missing() {}\nvoid missing() {}", 6},
        {"vec4 work(vec4 p) { return p; }\nvoid missing() {}\nfloat missing;", 6},
    };
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        write_stage("450", cases[i].text);
        const tw_diagnostic *error = build_error(DESCRIPTION, "glsl-error");
        assert_contains(error->text, "missing");
        assert_int_equal(error->line, cases[i].line);
    }
    write_stage("310 es",
                "#define JOIN(a, b) a##b\nhighp vec4 JOIN(wo, rk)(highp vec4 p) { return p; }");
    assert_int_equal(build_error(DESCRIPTION, "glsl-error")->line, 5);
}

static void a_warning_has_its_line_and_costs_no_sharing(void **state) {
    (void)state;
    write_stage("450",
                "vec4 work(vec4 p) {\n#ifdef C\n"
                "    switch (int(p.x)) { case 1: p.x = 0.0; case 2: }\n#endif\n return p; }");
    const built made = build_with("desktop", (tw_build_options){0}, DESCRIPTION);
    assert_int_equal(made.build->statistics.parsed, 0);
    assert_int_equal(made.diagnostics->list.count, 1);
    assert_contains(made.diagnostics->list.items[0].text, "switch");
    assert_int_equal(made.diagnostics->list.items[0].line, 6);
}

static const tw_build *build_edited(const char *cache, uint32_t threads, int rare, int idle) {
    write_stage("450",
                tw_format(test_arena(),
                          "vec4 rare(vec4 p) { return p * %d.0; }\n"
                          "vec4 idle(vec4 p) { return p * %d.0; }\n"
                          "vec4 work(vec4 p) {\n"
                          "#if defined(A) && defined(B) && defined(C)\n p = rare(p);\n#endif\n"
                          " return p;\n}",
                          rare, idle));
    const tw_build_options options = {.cache_folder = cache ? test_path(cache) : NULL,
                                      .threads = threads};
    const built made = build_with("desktop", options, DESCRIPTION);
    assert_no_errors(made.diagnostics);
    return made.build;
}

static void an_edit_costs_only_what_calls_it(void **state) {
    (void)state;
    const tw_build *build = build_edited("edits", 1, 2, 2);
    const tw_hash first = hash_build(build);
    assert_int_equal(build->statistics.compiled, VARIANTS);
    assert_int_equal(build->statistics.parsed, 0);

    build = build_edited("edits", 1, 2, 3);
    assert_int_equal(build->statistics.parts + build->statistics.parsed, 0);
    assert_int_equal(build->statistics.compiled, 0);
    assert_same_hash(hash_build(build), first);

    build = build_edited("edits", 4, 7, 3);
    assert_int_equal(build->statistics.parts, 1);
    assert_int_equal(build->statistics.compiled, VARIANTS / 8);
    const tw_hash edited = hash_build(build);
    assert_same_hash(hash_build(build_edited(NULL, 1, 7, 3)), edited);
    assert_same_hash(hash_build(build_edited("other", 7, 7, 3)), edited);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(macros_expand_as_in_the_whole),
        cmocka_unit_test(declarations_mean_what_they_do_in_the_whole),
        cmocka_unit_test(a_long_function_is_shared_in_sections),
        cmocka_unit_test(errors_have_their_lines_whether_or_not_they_are_called),
        cmocka_unit_test(a_warning_has_its_line_and_costs_no_sharing),
        cmocka_unit_test(an_edit_costs_only_what_calls_it),
    };
    return cmocka_run_group_tests(tests, NULL, free_last_build);
}
