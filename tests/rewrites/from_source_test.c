// Copies that are only read, compared with the naive plan's pictures.
#include "tests/rewrites/against_naive.h"

#include "support/text.h"

#include <string.h>

#define OUT "layout(location = 0) out vec4 color;\n"
#define KEPT "{resource: kept, as: source}"
#define COPIED "{resource: copied, as: source}"
#define SHOW "  - {name: show, sample: [" COPIED "], color: [screen], fullscreen: shift.frag}\n"

// `kept` is history that counts the frames, so an effect that drew over it would show.
static void write_frame(const char *copied, const char *copy_keys, const char *passes) {
    test_write("count.frag", HEADER OUT
               "void main() { color = texture(TW_TEXTURE(old), uv) + 0.2 * vec4(uv, 1, 1); }\n");
    test_write("shift.frag",
               HEADER OUT "void main() { color = texture(TW_TEXTURE(source), uv * 0.8).gbra; }\n");
    test_write("read.frag", HEADER OUT "void main() { color = TW_READ(source).gbra; }\n");
    test_write(
        "frame.yaml",
        tw_format(test_arena(),
                  "tilewright: 1\n"
                  "options: {first: [true, false], second: [true, false]}\n"
                  "scales: {scene: [1.0]}\n"
                  "resources:\n"
                  "  screen: {import: present}\n"
                  "  other: {}\n"
                  "  kept: {channels: 3, encoding: ufloat, bits: 5, size: scene}\n"
                  "  copied: {channels: 3, encoding: ufloat, bits: 5, size: scene, %s}\n"
                  "passes:\n"
                  "  - {name: count, sample: [{resource: kept.previous, as: old}], color: [kept],\n"
                  "     fullscreen: count.frag}\n"
                  "  - {name: copy, copy: {from: kept, to: copied}, %s}\n%s",
                  copied, copy_keys, passes));
}

static bool is_rewritten(const char *flags) {
    return strstr(test_run_ok("tilewright explain frame.yaml -p mali-g76 %s", flags).output,
                  "[from-source]");
}

static void optional_effects_in_place_need_no_copy(void **state) {
    (void)state;
    write_frame("", "",
                "  - {name: first, when: first, sample: [" COPIED "], color: [copied],\n"
                "     fullscreen: shift.frag}\n"
                "  - {name: second, when: second, sample: [" COPIED "], color: [copied],\n"
                "     fullscreen: shift.frag}\n" SHOW);
    assert_true(is_rewritten("--set first=false") && is_rewritten("--set second=false"));
    assert_true(is_rewritten("--set first=false --set second=false"));
    assert_false(is_rewritten("--no-rewrites"));
    const char *const platforms[] = {"desktop", "android"};
    for (size_t i = 0; i < TW_COUNT(platforms); i++) {
        compile_both("frame.yaml", platforms[i], "[from-source]");
        compare_both("--frames 3");
        compare_both("--frames 4 --set first=false@1 --set second=false@2 --rotate 90");
        compare_both("--frames 4 --scale scene=0.5@1 --set second=false@3");
    }
}

static void a_frame_in_pieces_needs_none_either(void **state) {
    (void)state;
    tw_text passes = {test_arena()}, options = {test_arena()};
    for (int i = 0; i < 9; i++) {
        tw_append(&options, "o%d: [%s], ", i, i == 4 ? "true, false" : "false, true");
        tw_append(&passes,
                  "  - {name: effect%d, when: o%d, sample: [" COPIED "], color: [copied],\n"
                  "     fullscreen: shift.frag}\n",
                  i, i);
    }
    write_frame("", "", tw_format(test_arena(), "%s" SHOW, passes.data));
    test_run_ok("sed -i 's/^options: {/&%s/' frame.yaml", options.data);
    assert_contains(test_run_ok("tilewright compile frame.yaml -p desktop -o best.pack").output,
                    "pieces");
    assert_false(is_rewritten("--no-rewrites"));
    const char *const platforms[] = {"desktop", "mali-g76"};
    for (size_t i = 0; i < TW_COUNT(platforms); i++) {
        compile_both("frame.yaml", platforms[i], "[from-source]");
        compare_both("--frames 4 --set o4=false@1 --scale scene=0.5@2 --rotate 90");
        compare_both("--frames 3 --set o1=true@1 --set o7=true@2");
    }
}

static void a_read_of_the_source_merges_or_is_fused(void **state) {
    (void)state;
    write_frame("", "",
                "  - {name: first, read: [" COPIED "], color: [other], fullscreen: read.frag}\n"
                "  - {name: show, sample: [{resource: other, as: source}], color: [screen],\n"
                "     fullscreen: shift.frag}\n");
    compile_both("frame.yaml", "mali-g76", "render pass: count, first");
    compare_both("--frames 3");
    compile_both("frame.yaml", "desktop", "[fused]");
    compare_both("--frames 3");
}

static void the_copy_stays_where_it_matters(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"", "keep: true", SHOW},
        {"fallback: 1", "skippable: true", SHOW},
        {"export: true", "", SHOW},
        {"mips: 2", "", SHOW},
        {"", "", "  - {name: show, sample: [copied], color: [screen]}\n"},
        {"", "",
         "  - {name: change, color: [kept], blend: add, fullscreen: shift.frag,\n"
         "     sample: [{resource: kept.previous, as: source}]}\n" SHOW},
        {"", "",
         "  - {name: back, sample: [" COPIED "], color: [kept], fullscreen: shift.frag}\n"
         "  - {name: show, sample: [" KEPT "], color: [screen], fullscreen: shift.frag}\n"},
        {"", "",
         "  - {name: over, sample: [" KEPT "], color: [copied], blend: add,\n"
         "     fullscreen: shift.frag}\n" SHOW},
    };
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        write_frame(cases[i][0], cases[i][1], cases[i][2]);
        if (is_rewritten(""))
            fail_msg("case %zu lost its copy", i);
    }
    write_frame("", "", SHOW);
    assert_true(is_rewritten(""));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(optional_effects_in_place_need_no_copy),
                                       cmocka_unit_test(a_frame_in_pieces_needs_none_either),
                                       cmocka_unit_test(a_read_of_the_source_merges_or_is_fused),
                                       cmocka_unit_test(the_copy_stays_where_it_matters)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
