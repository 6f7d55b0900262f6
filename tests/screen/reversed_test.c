// Reversed Z, stated by the first pass alone.
#include "tests/screen/screen.h"

static void write_layer(const char *name, const char *color, const char *depth) {
    test_write(name, tw_format(test_arena(),
                               "#version 450\nlayout(location = 0) in vec2 uv;\n"
                               "layout(location = 0) out vec4 color;\n"
                               "void main() { color = vec4(%s, 1); gl_FragDepth = %s; }\n",
                               color, depth));
}

static void nearer_of_two(float u, float v, float color[3]) {
    (void)v;
    color[0] = u > 0.5F;
    color[1] = u < 0.5F;
    color[2] = 0;
}

static void the_clear_and_later_tests_follow_the_first_pass(void **state) {
    (void)state;
    write_layer("sloping.frag", "1, 0, 0", "uv.x");
    write_layer("level.frag", "0, 1, 0", "0.5");
    screen_compile("z: {depth: 32}",
                   "{name: a, color: screen, depth: z, fullscreen: sloping.frag, "
                   "state: {depth_compare: greater}}, "
                   "{name: b, color: screen, depth_test: z, fullscreen: level.frag}",
                   "", "-p android");
    screen_expect("", nearer_of_two, 0);
}

static void a_persistent_image_starts_at_zero_in_every_setting(void **state) {
    (void)state;
    write_layer("sloping.frag", "1, 0, 0", "uv.x");
    write_layer("level.frag", "0, 1, 0", "0.5");
    screen_compile("z: {depth: 32, persistent: true}",
                   "{name: a, when: slope, color: screen, depth: z, fullscreen: sloping.frag, "
                   "state: {depth_compare: greater_or_equal}}, "
                   "{name: b, color: screen, depth_test: z, fullscreen: level.frag}",
                   "options: {slope: [true, false]}", "-p android");
    screen_expect("", nearer_of_two, 0);
    screen_expect("--set slope=false --set slope=true@1 --frames 2", nearer_of_two, 0);
}

static void an_equal_test_finds_the_background(void **state) {
    (void)state;
    write_layer("half.frag", "1, 0, 0", "uv.x > 0.5 ? 0.5 : 0.0");
    test_write("sky.frag", "#version 450\nlayout(location = 0) out vec4 color;\n"
                           "void main() { color = vec4(0, 1, 0, 1); }\n");
    screen_compile("z: {depth: 32}",
                   "{name: a, color: screen, depth: z, fullscreen: half.frag, "
                   "state: {depth_compare: greater}}, "
                   "{name: b, color: screen, depth_test: z, fullscreen: sky.frag, "
                   "state: {depth_compare: equal}}",
                   "", "-p android");
    screen_expect("", nearer_of_two, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_clear_and_later_tests_follow_the_first_pass),
        cmocka_unit_test(a_persistent_image_starts_at_zero_in_every_setting),
        cmocka_unit_test(an_equal_test_finds_the_background),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
