#include "support/text.h"
#include "tests/testing.h"

#include <jansson.h>
#include <string.h>

#define OPENWORLD "\"$SOURCE/tests/frames/large_deferred.yaml\" -p mali-g71"

static json_t *explained(const char *arguments) {
    json_t *root =
        json_loads(test_run_ok("tilewright explain %s --format json", arguments).output, 0, NULL);
    assert_non_null(root);
    return root;
}

static void json_has_the_plan(void **state) {
    (void)state;
    json_t *root =
        explained("\"$SOURCE/tests/frames/small_deferred.yaml\" -p mali-g76 --extent 2400x1080");
    json_int_t traffic = 0, memory = 0;
    int proven = 0;
    json_unpack(root, "{s:I, s:I, s:[!], s:b}", "traffic_bytes", &traffic, "memory_bytes", &memory,
                "culled", "proven", &proven);
    assert_int_equal(traffic, 14562304);
    assert_int_equal(memory, 2 << 20);
    assert_true(proven);

    const char *format = "";
    int width = 0, height = 0, transient = 0;
    json_unpack(json_object_get(root, "resources"), "{s:{s:s, s:[i,i], s:b}}", "albedo", "format",
                &format, "extent", &width, &height, "transient", &transient);
    assert_string_equal(format, "R8G8B8A8_SRGB");
    assert_true(transient && width == 2400 && height == 1080);

    const char *pass = "", *resource = "", *load = "", *store = "";
    int resolve = 1;
    json_unpack(json_array_get(json_object_get(root, "steps"), 1),
                "{s:[s], s:[{s:s, s:s, s:s, s:b}]}", "passes", &pass, "attachments", "resource",
                &resource, "load", &load, "store", &store, "resolve", &resolve);
    assert_string_equal(
        tw_format(test_arena(), "%s %s %s %s %d", pass, resource, load, store, resolve),
        "gbuffer albedo clear dont_care 0");
    json_decref(root);
}

static void every_form_shows_adrenos_bins(void **state) {
    (void)state;
    test_write("bins.yaml",
               "tilewright: 1\nresources:\n  screen: {import: present}\n"
               "  huge: {format: R16G16B16A16_SFLOAT, size: [4096, 4096], samples: 4, layers: 4}\n"
               "passes: [{name: a, color: [screen]}, {name: b, color: [huge], keep: true}]");
    json_t *root = explained("bins.yaml -p adreno-640");
    int on_tile[2] = {0, 1}, bins = 0, width = 0, height = 0;
    json_unpack(root, "{s:[{s:b, s:i, s:[i,i]}, {s:b}]}", "steps", "on_tile", &on_tile[0], "bins",
                &bins, "bin_extent", &width, &height, "on_tile", &on_tile[1]);
    assert_true(on_tile[0] && !on_tile[1] && bins == 10 && width == 480 && height == 544);
    json_decref(root);
    const char *text = test_run_ok("tilewright explain bins.yaml -p adreno-640").output;
    assert_contains(text, "10 of 480x544 on Adreno");
    assert_null(strstr(text, "never leaves the tile"));
    assert_contains(test_run_ok("tilewright explain bins.yaml -p adreno-640 --format html").output,
                    "bins: 10 of 480&times;544");
    assert_null(strstr(test_run_ok("tilewright explain bins.yaml -p mali-g610").output, "Adreno"));
}

static void an_option_is_shown_as_the_description_spells_it(void **state) {
    (void)state;
    assert_contains(test_run_ok("tilewright explain " OPENWORLD " --set ssao=1").output,
                    "ssao=true");
}

// The advice for a frame whose last pass samples `hdr`, and has these further keys.
static json_t *advice_with(const char *hdr, const char *keys) {
    test_write("once.frag",
               "#version 450\n#include <tw/pass.glsl>\n"
               "layout(location = 0) in vec2 uv;\nlayout(location = 0) out vec4 color;\n"
               "void main() { color = texture(TW_TEXTURE(hdr), uv.yx); }\n");
    test_write("advised.yaml",
               tw_format(test_arena(),
                         "tilewright: 1\nresources: {out: {import: present}, hdr: {%s}}\n"
                         "passes:\n  - {name: scene, color: hdr}\n"
                         "  - {name: last, sample: hdr, color: out, covers: true, %s}\n",
                         hdr, keys));
    return explained("advised.yaml -p mali-g76 --extent 100x100");
}

static void expect_advice(const char *hdr, const char *keys, const char *id, json_int_t saved) {
    json_t *root = advice_with(hdr, keys), *advice = json_object_get(root, "advice");
    assert_int_equal(json_array_size(advice), id != NULL);
    if (id) {
        json_t *first = json_array_get(advice, 0);
        assert_string_equal(json_string_value(json_object_get(first, "id")), id);
        assert_int_equal(json_integer_value(json_object_get(first, "saved_bytes")), saved);
    }
    json_decref(root);
}

static void advice_needs_a_shader_and_can_be_dismissed(void **state) {
    (void)state;
    expect_advice("", "fullscreen: once.frag", "read-instead", 80000);
    expect_advice("", "keep: true", NULL, 0);
    expect_advice("", "fullscreen: once.frag, dismiss: read-instead", NULL, 0);
    expect_advice("", "fullscreen: once.frag, dismiss: allow-merge", "read-instead", 80000);
    expect_advice("encoding: float", "keep: true", "narrower-format", 80000);
    expect_advice("encoding: float, dismiss: [narrower-format]", "keep: true", NULL, 0);
}

static void barriers_are_printed_on_request(void **state) {
    (void)state;
    json_decref(advice_with("", "fullscreen: once.frag"));
    assert_null(
        strstr(test_run_ok("tilewright explain advised.yaml -p mali-g76").output, "barrier"));
    const char *text =
        test_run_ok("tilewright explain advised.yaml -p mali-g76 --barriers | tr -s ' \\n' ' '")
            .output;
    assert_contains(text,
                    "hdr barrier color_attachment_output (color_attachment_write) -> "
                    "fragment_shader (shader_read); layout color_attachment -> shader_read_only");
    assert_contains(text, "layout color_attachment -> the application's");
    assert_contains(test_run_ok("tilewright explain " OPENWORLD " --barriers").output,
                    "on subpass 0: ");
}

static void assert_documented(const char *manual, json_t *value, const char *name) {
    bool keyed_by_names = strstr(" resources options scales cull_reasons move_reasons ",
                                 tw_format(test_arena(), " %s ", name));
    for (size_t i = 0; i < json_array_size(value); i++)
        assert_documented(manual, json_array_get(value, i), "");
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        const char *key = json_object_iter_key(at);
        if (!keyed_by_names)
            assert_contains(manual, tw_format(test_arena(), "`%s`", key));
        assert_documented(manual, json_object_iter_value(at), key);
    }
}

static void every_json_field_is_documented(void **state) {
    (void)state;
    json_t *root = explained(OPENWORLD " --set ssao=true");
    assert_documented(test_read(TW_SOURCE_DIR "/docs/explain.md", NULL), root, "");
    json_decref(root);
}

static void assert_fits_100_columns(const char *text) {
    for (; *text; text += strcspn(text, "\n") + 1)
        assert_in_range(strcspn(text, "\n"), 0, 100);
}

static void text_gives_reasons_within_100_columns(void **state) {
    (void)state;
    const char *text = test_run_ok("tilewright explain " OPENWORLD).output;
    assert_fits_100_columns(text);
    assert_contains(text, "'taa' samples 'hdr', which 'lighting' writes");
    assert_contains(text, "'gbuffer': it runs before 'hiz', to share a render pass");
    assert_contains(text, "nothing reads 'debug'");
    assert_contains(text, "32 fewer colour bits");
    assert_contains(text, "at 60 frames");

    const char *name = "a_name_that_goes_on_and_on_and_on_and_on_for_sixty_letters";
    test_write(
        "long.yaml",
        tw_format(
            test_arena(),
            "tilewright: 1\nresources: {%s: {export: true}}\npasses: [{name: %s, color: %s}]\n",
            name, name, name));
    assert_fits_100_columns(test_run_ok("tilewright explain long.yaml -p desktop").output);
}

static void colour_needs_a_terminal_and_honours_no_color(void **state) {
    (void)state;
    const char *on_terminal = "script -qec 'tilewright explain " OPENWORLD "' /dev/null </dev/null";
    assert_non_null(strchr(test_run_ok("NO_COLOR= %s", on_terminal).output, '\033'));
    assert_null(strchr(test_run_ok("NO_COLOR=1 %s", on_terminal).output, '\033'));
    assert_null(strchr(test_run_ok("NO_COLOR= tilewright explain " OPENWORLD).output, '\033'));
}

static void shaders_decide_what_covers_and_what_read_would_do(void **state) {
    (void)state;
    test_write("shaded.yaml",
               "tilewright: 1\n"
               "resources: {out: {import: present}, hdr: {}}\n"
               "passes:\n"
               "  - {name: holes, color: hdr, fullscreen: holes.frag}\n"
               "  - {name: tonemap, sample: hdr, color: out, fullscreen: fetch.frag}\n");
    test_write("holes.frag", "#version 450\n"
                             "layout(location = 0) out vec4 color;\n"
                             "void main() { if (gl_FragCoord.x < 9) discard; color = vec4(1); }\n");
    test_write("fetch.frag",
               "#version 450\n"
               "#include <tw/pass.glsl>\n"
               "layout(location = 0) out vec4 color;\n"
               "void main() { color = texelFetch(TW_TEXTURE(hdr), ivec2(gl_FragCoord.xy), 0); }\n");
    const char *text = test_run_ok("tilewright explain shaded.yaml -p mali-g76").output;
    assert_contains(text, "'holes' is the first to use it");
    assert_contains(text, "'tonemap' overwrites every pixel");
    assert_contains(text, "now a `read`: 19.8 MiB less");
    assert_contains(test_run_ok("tilewright explain shaded.yaml -p mali-g76 --no-rewrites").output,
                    "so `read` would do: 19.8 MiB less");
}

static bool advised_to_read(const char *body) {
    test_write("taps.yaml", "tilewright: 1\n"
                            "resources: {out: {import: present}, hdr: {}}\n"
                            "passes:\n"
                            "  - {name: scene, color: hdr}\n"
                            "  - {name: post, sample: hdr, color: out, fullscreen: taps.frag}\n");
    test_write("taps.frag",
               tw_format(test_arena(),
                         "#version 450\n"
                         "#include <tw/pass.glsl>\n"
                         "layout(location = 0) in vec2 uv;\n"
                         "layout(location = 0) out vec4 color;\n"
                         "#define HDR TW_TEXTURE(hdr)\n"
                         "vec4 tap(sampler2D image, float x) { return texture(image, uv + x); }\n"
                         "void main() { color = vec4(0); %s }\n",
                         body));
    return strstr(test_run_ok("tilewright explain taps.yaml -p mali-g76").output,
                  "if 'post' read 'hdr' at its own pixel (taps.frag:");
}

static void a_blur_is_not_advised_to_read_one_pixel(void **state) {
    (void)state;
    assert_true(advised_to_read("color = texture(HDR, uv.yx);"));
    assert_true(advised_to_read("for (int i = 0; i < 3; i++) color += 0.1; color *= tap(HDR, 0);"));
    assert_true(advised_to_read("color = texture(HDR, gl_FragCoord.xy / textureSize(HDR, 0));"));
    assert_false(advised_to_read("color = texture(HDR, uv) + texture(HDR, uv + 0.1);"));
    assert_false(advised_to_read("color = tap(HDR, 0) + tap(HDR, 0.1);"));
    assert_false(advised_to_read("for (int i = 0; i < 3; i++) color += tap(HDR, 0.1 * i);"));
    assert_false(advised_to_read("color = textureGather(HDR, uv);"));
}

#define ODD_PATH "<b>&amp; \"x\\N.yaml"

static void graphviz_renders_the_dot_and_paths_stay_text(void **state) {
    (void)state;
    const char *svg =
        test_run_ok("cp \"$SOURCE/tests/frames/reflective_water.yaml\" '" ODD_PATH
                    "' && tilewright explain './" ODD_PATH "' -p mali-g76 --format dot | dot -Tsvg")
            .output;
    assert_contains(svg, ">clouds_and_spray</text>");
    assert_contains(svg, "&lt;b&gt;&amp;amp; &quot;x\\N.yaml");
}

static const char *chain_of(int passes) {
    tw_text text = {test_arena()};
    tw_append(&text, "tilewright: 1\nresources:\n  r0: {import: keep}\n");
    for (int i = 1; i <= passes; i++)
        tw_append(&text, "  r%d: {export: %s}\n", i, i == passes ? "true" : "false");
    tw_append(&text, "passes:\n");
    for (int i = 1; i <= passes; i++)
        tw_append(&text, "  - {name: p%d, %s: r%d, color: r%d}\n", i, i % 3 ? "read" : "sample",
                  i - 1, i);
    return text.data;
}

static void the_page_tells_reasons_at_200_passes(void **state) {
    (void)state;
    test_write(ODD_PATH, chain_of(200));
    test_write(
        "probe.html",
        "<script>\n"
        "const told = () => document.getElementById('why').textContent;\n"
        "const all = selector => document.querySelectorAll(selector);\n"
        "const hover = item => item.dispatchEvent(new MouseEvent('mouseover', {bubbles: true}));\n"
        "hover(all('.grid .stored')[0]);\n"
        "const hovered = told();\n"
        "all('.grid .stored')[1].click();\n"
        "hover(document.body);\n"
        "document.title = ['seen', hovered, told(), all('.steps .pass').length,\n"
        "  all('.grid tbody tr').length, all('h1 *').length,\n"
        "  document.documentElement.scrollWidth <= innerWidth].join('|');\n"
        "</script>\n");
    test_run_ok("tilewright explain './" ODD_PATH "' -p mali-g76 --format html -o page.html && "
                "! grep -E 'https?:|src=|href=' page.html && cat probe.html >> page.html");
    assert_contains(test_browse("page.html"),
                    "seen|'r2' is stored, as 'p3' samples it in step 2.|"
                    "'r5' is stored, as 'p6' samples it in step 3.|200|201|0|true");
}

static void long_names_leave_the_grid_room(void **state) {
    (void)state;
    const char *name = tw_format(test_arena(), "n%0120d", 0);
    test_write("wide.yaml", tw_format(test_arena(),
                                      "tilewright: 1\nresources: {%s: {export: true}}\n"
                                      "passes: [{name: %s, color: %s}]\n",
                                      name, name, name));
    test_write("probe.html",
               "<script>\n"
               "const grid = document.querySelector('.grid');\n"
               "document.title = 'small: ' + (grid.offsetWidth < 400 && grid.offsetHeight < 400);\n"
               "</script>\n");
    test_run_ok(
        "tilewright explain wide.yaml -p mali-g76 --format html | cat - probe.html > wide.html");
    assert_contains(test_browse("wide.html"), "small: true");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_has_the_plan),
        cmocka_unit_test(every_form_shows_adrenos_bins),
        cmocka_unit_test(advice_needs_a_shader_and_can_be_dismissed),
        cmocka_unit_test(barriers_are_printed_on_request),
        cmocka_unit_test(an_option_is_shown_as_the_description_spells_it),
        cmocka_unit_test(every_json_field_is_documented),
        cmocka_unit_test(text_gives_reasons_within_100_columns),
        cmocka_unit_test(colour_needs_a_terminal_and_honours_no_color),
        cmocka_unit_test(shaders_decide_what_covers_and_what_read_would_do),
        cmocka_unit_test(a_blur_is_not_advised_to_read_one_pixel),
        cmocka_unit_test(graphviz_renders_the_dot_and_paths_stay_text),
        cmocka_unit_test(the_page_tells_reasons_at_200_passes),
        cmocka_unit_test(long_names_leave_the_grid_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
