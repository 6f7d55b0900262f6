// `tilewright report`, in each format.
#include "support/text.h"
#include "tests/testing.h"

#include <jansson.h>
#include <string.h>

static void compile(const char *pack, const char *keywords) {
    test_write("lit.frag", "#version 450\nlayout(location = 0) out vec4 color;\nvoid main() {\n "
                           "color = vec4(LIGHTS);\n"
                           "#ifdef FOG\n color *= sin(gl_FragCoord);\n#endif\n}\n");
    test_write("lit.yaml",
               tw_format(test_arena(),
                         "tilewright: 1\nshaders:\n  lit:\n    fragment: lit.frag\n    keywords: "
                         "{LIGHTS: [0, 2, 4, 8], FOG: flag, %s}\n"
                         "    rules: [FOG implies LIGHTS > 0]\n    budget: {variants: 20000}\n"
                         "overrides: {mobile: {shaders: {lit: {keywords: {LIGHTS: [0, 2, 4]}}}}}\n",
                         keywords));
    test_run_ok("tilewright compile lit.yaml -p android -o %s", pack);
}

static int compile_packs(void **state) {
    (void)state;
    compile("old.pack", "");
    compile("new.pack", "IDLE: flag");
    tw_text many = {test_arena()};
    for (uint32_t i = 0; i < 11; i++)
        tw_append(&many, "A_KEYWORD_WITH_A_LONG_NAME_%u: flag, ", i);
    compile("many.pack", many.data);
    test_write("=<b>\"x\",&.comp", "#version 450\nvoid main() {}\n");
    test_write("odd.yaml", "tilewright: 1\npasses: [{name: a, keep: true, dispatch: [1, 1, 1], "
                           "compute: '=<b>\"x\",&.comp'}]\n");
    return test_run("tilewright compile odd.yaml -p android -o odd.pack").status;
}

static void json_has_the_funnel_and_each_keywords_cost(void **state) {
    (void)state;
    json_t *report =
               json_loads(test_run_ok("tilewright report new.pack --format json").output, 0, NULL),
           *variants;
    int declared, possible, after_rules, count, modules, bytes, used, fog_modules, fog_idle, idle,
        idle_variants;
    const char *file;
    assert_int_equal(
        json_unpack(report, "{s{s{si si si si si si s{ss} s{s{si}} s{s{si sb} s{sb si}} so}}}",
                    "shaders", "lit", "declared", &declared, "possible", &possible, "after_rules",
                    &after_rules, "variants", &count, "modules", &modules, "spirv_bytes", &bytes,
                    "files", "fragment", &file, "budget", "variants", "used", &used, "keywords",
                    "FOG", "modules", &fog_modules, "changes_nothing", &fog_idle, "IDLE",
                    "changes_nothing", &idle, "variants", &idle_variants, "variant_list",
                    &variants),
        0);
    assert_memory_equal(((int[]){declared, possible, after_rules, count, modules, used}),
                        ((int[]){16, 12, 10, 10, 5, 10}), 6 * sizeof(int));
    assert_memory_equal(((int[]){fog_modules, fog_idle, idle, idle_variants}),
                        ((int[]){2, 0, 1, 5}), 4 * sizeof(int));
    assert_string_equal(file, "lit.frag");
    assert_int_equal(json_array_size(variants), 10);
    json_decref(report);
    test_result extracted = test_run_ok(
        "for set in 0,0 2,0 4,0 2,1 4,1; do tilewright extract new.pack --shader lit --stage "
        "fragment "
        "--set LIGHTS=${set%%,*} --set FOG=${set#*,} -o $set.spv; done; cat *.spv | wc -c");
    assert_string_equal(extracted.output, tw_format(test_arena(), "%d\n", bytes));
}

static void source_files_have_their_includes_wherever_the_checkout_is(void **state) {
    (void)state;
    test_write("game/s.yaml", "tilewright: 1\nshaders: {s: {compute: ./glsl/deep/s.comp}}\n");
    test_write("game/glsl/deep/s.comp", "#version 450\n#include \"../../common/a.glsl\"\n"
                                        "#include <tw/pass.glsl>\nvoid main() {}\n");
    test_write("game/common/a.glsl", "#include \"./b.glsl\"\n#include \"noise/c.glsl\"\n");
    test_write("engine/noise/c.glsl", "#include \"d.glsl\"\n");
    test_run_ok("touch game/common/b.glsl engine/noise/d.glsl && "
                "tilewright compile game/s.yaml -p desktop -I engine -o a.pack && cd game && "
                "tilewright compile s.yaml -p desktop -I \"$PWD/../engine/\" -o ../b.pack && "
                "cmp ../a.pack ../b.pack");
    assert_contains(test_run_ok("tilewright report a.pack --format csv --table files").output,
                    ",common/a.glsl common/b.glsl <noise/c.glsl> <noise/d.glsl>\n");
}

static void a_keyword_that_passes_set_has_its_stages(void **state) {
    (void)state;
    test_write("two.yaml",
               "tilewright: 1\nresources: {screen: {import: present}}\npasses:\n"
               "- {name: a, color: [screen], fullscreen: lit, keywords: {LIGHTS: 0}}\n"
               "- {name: b, color: [screen], fullscreen: lit, keywords: {LIGHTS: 2}, blend: add}\n"
               "shaders: {lit: {fragment: lit.frag, keywords: {LIGHTS: [0, 2]}}}\n");
    assert_contains(test_run_ok("tilewright compile two.yaml -p android -o two.pack && "
                                "tilewright report two.pack --format csv --table keywords")
                        .output,
                    "\nlit,LIGHTS,0 2,,fragment,1,1,");
}

static void text_fits_100_columns_without_colour(void **state) {
    (void)state;
    const char *text = test_run_ok("tilewright report many.pack --against old.pack").output;
    assert_contains(text, "changes nothing");
    assert_contains(text, "and 10230 more");
    assert_null(strchr(text, '\033'));
    for (; *text; text = strchr(text, '\n') + 1)
        assert_in_range(strcspn(text, "\n"), 0, 100);
}

static void a_terminal_gets_colour_unless_told_not_to(void **state) {
    (void)state;
    const char *report = "TERM=xterm script -qec 'tilewright report new.pack' /dev/null";
    assert_contains(test_run_ok("unset NO_COLOR; %s", report).output, "\033[1mShaders.");
    assert_null(strchr(test_run_ok("NO_COLOR=1 %s", report).output, '\033'));
}

static void growth_past_the_threshold_fails(void **state) {
    (void)state;
    test_result grown =
        test_run("tilewright report new.pack --against old.pack --threshold 99%% --format csv");
    assert_int_equal(grown.status, 1);
    assert_contains(
        grown.errors,
        "variants of shader 'lit' grew from 5 to 10, which is more than 99% [pack-grew]");
    assert_contains(grown.output, "lit,IDLE,values,0,2,\n");
    test_run_ok("tilewright report new.pack --against old.pack --threshold 100");
    test_run_ok("tilewright report old.pack --against new.pack --threshold 0");
    assert_int_equal(
        test_run("tilewright report new.pack --against old.pack --threshold 0,5").status, 2);
    assert_int_equal(test_run("tilewright report new.pack --against missing.pack").status, 1);
}

static void names_stay_text(void **state) {
    (void)state;
    assert_contains(test_run_ok("tilewright report odd.pack --format csv").output,
                    "\n\"'=<b>\"\"x\"\",&.comp\",1,");
    const char *page = test_run_ok("tilewright report odd.pack --format html").output;
    assert_contains(page, "=&#60;b&#62;");
    assert_null(strstr(page, "<b>"));
}

static void the_page_sorts_and_filters_ten_thousand_variants(void **state) {
    (void)state;
    test_write("probe.html",
               "<script>\n"
               "const table = [...document.querySelectorAll('table')].find(t => "
               "t.nextSibling.tagName == 'BUTTON');\n"
               "const rows = table.tBodies[0].rows, size = () => "
               "+rows[0].lastElementChild.dataset.value;\n"
               "const heading = table.tHead.rows[0].lastElementChild, seen = [rows.length], "
               "heaviest = size();\n"
               "heading.click(); seen.push(size() == heaviest);\n"
               "heading.click(); seen.push(size() < heaviest);\n"
               "table.nextSibling.click(); seen.push(rows.length);\n"
               "table.previousSibling.value = 'fog lights=4'; table.previousSibling.oninput();\n"
               "document.body.textContent = `seen: ${seen}; ${table.nextSibling.textContent}`;\n"
               "</script>\n");
    test_run_ok(
        "tilewright report many.pack --format html -o page.html && ! grep -E 'https?:|src=|href=' "
        "page.html && "
        "cat probe.html >> page.html");
    assert_contains(test_browse("page.html"), "seen: 50,true,true,200; Show more (50 of 2048)");
}

static void version_1_still_reports(void **state) {
    (void)state;
    assert_contains(
        test_run_ok("tilewright report \"$SOURCE/tests/pack/version1.pack\" --format csv").output,
        "\nlit,18,12,10,10,");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_has_the_funnel_and_each_keywords_cost),
        cmocka_unit_test(source_files_have_their_includes_wherever_the_checkout_is),
        cmocka_unit_test(a_keyword_that_passes_set_has_its_stages),
        cmocka_unit_test(text_fits_100_columns_without_colour),
        cmocka_unit_test(a_terminal_gets_colour_unless_told_not_to),
        cmocka_unit_test(growth_past_the_threshold_fails),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(the_page_sorts_and_filters_ten_thousand_variants),
        cmocka_unit_test(version_1_still_reports),
    };
    return cmocka_run_group_tests(tests, compile_packs, NULL);
}
