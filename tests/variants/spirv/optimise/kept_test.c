// What the optimiser must keep, and what it must not.
#include "tests/variants/fixture.h"

#include <string.h>

#define DESCRIPTION "shaders: {s: {fragment: s.frag}}"
#define ENDS "layout(location = 0) in vec4 v;\nlayout(location = 0) out vec4 o;\n"

static const char *optimised(const char *source) {
    write_glsl("s.frag", source);
    const built made = build_with("desktop", (tw_build_options){0}, DESCRIPTION);
    tw_diagnostics_print(made.diagnostics, stderr);
    assert_int_equal(made.diagnostics->list.count, 0);
    return disassemble(made.build, 0, 0, TW_FRAGMENT);
}

static void assert_count(const char *text, const char *wanted, int count) {
    int found = 0;
    for (const char *at = text; (at = strstr(at, wanted)); at++)
        found++;
    if (found != count)
        fail_msg("'%s' should be %d times, not %d, in:\n%s", wanted, count, found, text);
}

static void calls_variables_and_dead_code_go(void **state) {
    (void)state;
    const char *code = optimised(ENDS "struct Pair { vec4 used; float unused[2]; };\n"
                                      "void fill(out Pair p, bool twice) {\n"
                                      "    p.unused = float[2](sin(v.x), cos(v.y));\n"
                                      "    p.used = v;\n"
                                      "    if (!twice) return;\n"
                                      "    p.used *= v;\n"
                                      "}\n"
                                      "void main() { Pair p; fill(p, 2 * 3 < 5); o = p.used; }\n");
    assert_count(code, "OpLabel", 1);
    assert_count(code, "OpLoad", 1);
    assert_count(code, "OpStore", 1);
    assert_count(code, "OpVariable", 2);
    assert_lacks(code, "OpExtInst ");
}

static void floating_point_arithmetic_stays_as_written(void **state) {
    (void)state;
    const char *code = optimised(ENDS "void main() {\n"
                                      "    float one = 1.0, zero = 0.0;\n"
                                      "    o.x = (v.x + 0.1) + 0.2 + zero;\n"
                                      "    o.y = v.y * 3.0 * 7.0 * one * zero;\n"
                                      "    o.z = v.z / 3.0 - (v.z - v.z);\n"
                                      "    precise float sum = v.x * v.y + v.w;\n"
                                      "    o.w = sum;\n"
                                      "}\n");
    assert_count(code, "OpFAdd", 4);
    assert_count(code, "OpFMul", 5);
    assert_count(code, "OpFDiv", 1);
    assert_count(code, "OpFSub", 2);
    assert_count(code, "NoContraction", 2);
    assert_lacks(code, "Fma");
}

static void a_phi_keeps_its_variables_precision(void **state) {
    (void)state;
    const char *code = optimised(ENDS "void main() {\n"
                                      "    mediump float low = 0.0;\n"
                                      "    for (highp float high = 0.0; high < v.x; high += 1.0)\n"
                                      "        low += 0.5;\n"
                                      "    o = vec4(low);\n"
                                      "}\n");
    int relaxed = 0;
    assert_count(code, "OpPhi", 2);
    for (const char *at = code; (at = strstr(at, " = OpPhi")); at++) {
        const char *id = at;
        while (*id != '%')
            id--;
        relaxed += !!strstr(
            code, tw_format(test_arena(), "OpDecorate %.*s RelaxedPrecision", (int)(at - id), id));
    }
    assert_int_equal(relaxed, 1);
}

static const char *with_loop(const char *head) {
    return optimised(tw_format(test_arena(),
                               "#extension GL_EXT_control_flow_attributes : require\n" ENDS
                               "void main() { o = v; %s o = sin(o + i); }\n",
                               head));
}

static void a_marked_loop_is_unrolled_or_keeps_its_mark(void **state) {
    (void)state;
    const char *code = with_loop("[[unroll]] for (int i = 0; i < 5; i++)");
    assert_lacks(code, "OpLoopMerge");
    assert_count(code, " Sin ", 5);
    assert_contains(with_loop("[[unroll]] for (int i = 0; i < int(v.x); i++)"), " Unroll");
    assert_contains(with_loop("[[dont_unroll]] for (int i = 0; i < 5; i++)"), " DontUnroll");
    assert_count(with_loop("for (int i = 0; i < 5; i++)"), " Sin ", 1);
}

static void effects_are_neither_shared_nor_dropped(void **state) {
    (void)state;
    const char *code = optimised(ENDS "layout(binding = 0) buffer B { float x; uint n; };\n"
                                      "void stop() { if (v.w < 0.0) discard; }\n"
                                      "void main() {\n"
                                      "    float before = x;\n"
                                      "    x = v.x;\n"
                                      "    atomicAdd(n, 1u);\n"
                                      "    atomicAdd(n, 1u);\n"
                                      "    stop();\n"
                                      "    o = vec4(before + x);\n"
                                      "}\n");
    assert_count(code, "OpAtomicIAdd", 2);
    assert_count(code, "OpKill", 1);
    assert_count(code, "OpStore", 2);
    assert_count(code, "OpLoad", 4);
}

static void an_unknown_instruction_leaves_the_module_unoptimised(void **state) {
    (void)state;
    write_glsl("s.frag", "#extension GL_AMD_shader_ballot : require\n" ENDS
                         "vec4 twice(vec4 x) { return x + x; }\n"
                         "void main() { o = addInvocationsNonUniformAMD(twice(v)); }\n");
    const built made = build_with("desktop", (tw_build_options){0}, DESCRIPTION);
    assert_no_errors(made.diagnostics);
    assert_contains(assert_reported(made.diagnostics, "not-optimised")->text, "unknown");
    assert_contains(disassemble(made.build, 0, 0, TW_FRAGMENT), "OpFunctionCall");
}

static void a_loops_step_may_call_a_function_that_returns_both_ways(void **state) {
    (void)state;
    assert_lacks(optimised(ENDS "float next(float x) {\n"
                                "    if (x < v.y) return x * 2.0; else return x + 1.0;\n"
                                "}\n"
                                "void main() {\n"
                                "    for (o = v; o.x < 9.0; o.x = next(o.x)) o.y *= o.x;\n"
                                "}\n"),
                 "OpFunctionCall");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calls_variables_and_dead_code_go),
        cmocka_unit_test(floating_point_arithmetic_stays_as_written),
        cmocka_unit_test(a_phi_keeps_its_variables_precision),
        cmocka_unit_test(a_marked_loop_is_unrolled_or_keeps_its_mark),
        cmocka_unit_test(a_loops_step_may_call_a_function_that_returns_both_ways),
        cmocka_unit_test(effects_are_neither_shared_nor_dropped),
        cmocka_unit_test(an_unknown_instruction_leaves_the_module_unoptimised),
    };
    return cmocka_run_group_tests(tests, NULL, free_last_build);
}
