// Settings of the options in `run`, `extract` and `report`, with whole plans and with pieces.
#include "support/text.h"
#include "tests/images.h"

#define RUN "tilewright run frame.pack --extent 8x4 --validate --poison "
#define EXTRACT "tilewright extract frame.pack --shader add.frag --stage fragment "
#define RULE "the setting breaks the rule 'on1 implies on0' [broken-rule]"

// Each switch adds its number, plus one, to the red channel. `green` changes a shader.
static void compile(uint32_t count) {
    test_write("add.frag", "#version 450\nlayout(location = 0) out vec4 color;\n"
                           "void main() { color = vec4(RED + 1, GREEN, 0, 0) / 255; }\n");
    tw_text options = {test_arena()}, passes = {test_arena()};
    for (uint32_t i = 0; i < count; i++) {
        tw_append(&options, "  on%u: [false, true]\n", i);
        tw_append(&passes,
                  "  - {name: add%u, when: on%u, color: screen, blend: add, fullscreen: add.frag,\n"
                  "     defines: {RED: %u, GREEN: %s}}\n",
                  i, i, i, i ? "0" : "$green");
    }
    test_write("frame.yaml",
               tw_format(test_arena(),
                         "tilewright: 1\noptions:\n  green: [0, 40]\n%srules: [on1 implies on0]\n"
                         "resources: {screen: {import: present, format: R8G8B8A8_UNORM}}\n"
                         "passes:\n  - {name: start, color: screen}\n%s",
                         options.data, passes.data));
    test_run_ok("tilewright compile frame.yaml -p mali-g76 -o frame.pack");
}

static void assert_red_and_green(float red, float green) {
    const float *texel = test_texel(test_read_png("out.png"), 7, 3);
    assert_between(texel[0] * 255, red - 0.5, red + 0.5);
    assert_between(texel[1] * 255, green - 0.5, green + 0.5);
}

static void assert_breaks_rule(const char *command) {
    test_result result = test_run("%s", command);
    assert_contains(result.errors, RULE);
    assert_int_equal(result.status, 1);
}

static void try_settings(uint32_t count) {
    compile(count);
    const char *statistics = test_run_ok(RUN "-o out.png --frames 3 --statistics --set on2=true "
                                             "--prepare on0=true,on1=true,green=40 --set "
                                             "on1=true@1 --set on0=true@1 --set green=40@1")
                                 .output;
    assert_red_and_green(1 + 2 + 3, 40);
    assert_contains(statistics, "\"compiled_after_first_frame\": 0, \"made_plans\": 2,");
    test_run_ok(RUN "-o out.png --frames 3 --set on0=true@1 --set on2=true@2");
    assert_red_and_green(1 + 3, 0);

    assert_breaks_rule(RUN "-o out.png --set on1=true");
    assert_breaks_rule(RUN "-o out.png --frames 2 --set on1=true@1");
    assert_breaks_rule(RUN "--statistics --prepare on1=true");
    assert_breaks_rule(EXTRACT "--pass add1 --set on1=true -o a.spv");

    test_run_ok(
        EXTRACT
        "--pass add0 -o a.spv && " EXTRACT "--set on0=true -o b.spv && " EXTRACT
        "--set on0=true --set green=40 -o c.spv && cmp a.spv b.spv && ! cmp -s a.spv c.spv");
    const char *report = test_run_ok("tilewright report frame.pack --format json").output;
    assert_contains(report, "\"options\": \"green=40 on0=true\"");
    assert_contains(report, "\"options\": \"on2=true\"");
}

static void whole_plans_take_settings(void **state) {
    (void)state;
    try_settings(3);
}

static void pieces_take_settings(void **state) {
    (void)state;
    try_settings(20);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(whole_plans_take_settings),
                                       cmocka_unit_test(pieces_take_settings)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
