// What `report --registers` says of each `unroll`, against packs that were built without it.
#include "tests/tools/registers/fixture.h"

// `lights` and `tints` share a loop, `bands` has its own, and `fixed_` is in none.
static const char shader[] =
    "#version 450\n"
    "layout(binding = 0) uniform Scene {\n"
    "    vec4 lights[8], tints[8], bands[6], fixed_[2]; int count, band_count; };\n"
    "layout(location = 0) in vec4 position;\n"
    "layout(location = 0) out vec4 color;\n"
    "void main() {\n"
    "    color = position * fixed_[1];\n"
    "    for (int i = 0; i < count; i++) {\n"
    "        color += normalize(lights[i] - position) * tints[i];\n"
    "#if WAY == 1\n"
    "        color = sin(color);\n"
    "#endif\n"
    "    }\n"
    "    for (int i = 0; i < band_count; i++)\n"
    "        color *= cos(color + bands[i]);\n"
    "}\n";

static void compile(const char *name, const char *arrays) {
    describe("", tw_format(test_arena(), "unroll: [%s]", arrays));
    test_run_ok("tilewright compile lit.yaml -p desktop -o %s.pack", name);
}

static int compile_packs(void **state) {
    (void)state;
    test_write("lit.frag", shader);
    compile("all", "lights, tints, bands, fixed_");
    compile("no_lights", "bands");
    compile("no_bands", "lights, tints");
    return 0;
}

static json_int_t of_entry(const json_t *json, int entry, const char *part, const char *name) {
    return number_at(json,
                     tw_format(test_arena(), "shaders.lit.unroll.%d.%s.%s", entry, part, name));
}

static void the_loop_is_what_a_build_without_the_entry_gives(void **state) {
    (void)state;
    static const char *const gpus[] = {"navi21", "adreno-640"};
    static const char *const figures[] = {"registers", "waves", "instructions"};
    static const char *const without[] = {"no_lights", "no_lights", "no_bands"};
    for (size_t g = 0; g < TW_COUNT(gpus); g++) {
        json_t *all = report("", tw_format(test_arena(), "all.pack --registers %s", gpus[g]));
        for (int entry = 0; entry < 3; entry++) {
            json_t *other = report(
                "", tw_format(test_arena(), "%s.pack --registers %s", without[entry], gpus[g]));
            for (size_t i = 0; i < TW_COUNT(figures); i++) {
                json_int_t unrolled = figure(all, 1, figures[i]),
                           loop = figure(other, 1, figures[i]);
                assert_int_equal(of_entry(all, entry, "unrolled", figures[i]), unrolled);
                assert_int_equal(of_entry(all, entry, "loop", figures[i]), loop);
                assert_int_equal(of_entry(all, entry, "added", figures[i]), unrolled - loop);
            }
            json_decref(other);
        }
        assert_int_not_equal(of_entry(all, 0, "added", "instructions"), 0);
        json_decref(all);
    }
}

static void the_tables_have_a_row_for_each_entry(void **state) {
    (void)state;
    const char *command = "tilewright report all.pack --registers adreno-750";
    const char *rows = test_run_ok("%s --format csv --table unroll", command).output;
    assert_contains(rows, "lit,lights,WAY=1,fragment,");
    assert_contains(rows, "lit,bands,WAY=1,fragment,");
    assert_contains(rows, "lit,fixed_,(no loop),,");
    assert_contains(test_run_ok("%s", command).output, "\nUnrolling.");
    assert_int_equal(test_run("tilewright report all.pack --format csv --table unroll").status, 2);
}

static void the_loops_do_not_count_as_the_packs_modules(void **state) {
    (void)state;
    json_t *json = report("", "all.pack");
    assert_int_equal(number_at(json, "modules"), 2);
    assert_int_equal(number_at(json, "spirv_bytes"), number_at(json, "shaders.lit.spirv_bytes"));
    json_decref(json);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_loop_is_what_a_build_without_the_entry_gives),
        cmocka_unit_test(the_tables_have_a_row_for_each_entry),
        cmocka_unit_test(the_loops_do_not_count_as_the_packs_modules),
    };
    return cmocka_run_group_tests(tests, compile_packs, NULL);
}
