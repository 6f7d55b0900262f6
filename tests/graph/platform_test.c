// Profiles, and `tilewright platforms`.
#include "tests/graph/reading.h"

#include "support/names.h"

static uint32_t features(const tw_platform *platform, const char *format) {
    return platform->format_features[tw_format_named(format) - tw_formats];
}

// The row of the manual's table is made from the profile.
static void the_built_in_profiles_are_as_the_manual_says(void **state) {
    (void)state;
    const char *manual = test_read(TW_SOURCE_DIR "/docs/platforms.md", NULL);
    tw_strings names = tw_platform_names(test_arena());
    assert_string_equal(
        tw_strings_join(test_arena(), names),
        "adreno-640, adreno-750, android, apple-m1, desktop, mali-g610, mali-g71, mali-g76");
    for (uint32_t i = 0; i < names.count; i++) {
        const tw_platform *platform = load_platform(names.items[i]);
        const char *tags = tw_platform_has_tag(platform, "mobile")  ? " `tiler`, `mobile`"
                           : tw_platform_has_tag(platform, "tiler") ? " `tiler`"
                                                                    : "";
        const char *bits = !platform->merge_reads ? "never merges across a `read`"
                           : platform->tile_bits
                               ? tw_format(test_arena(), "%u", platform->tile_bits)
                               : "no limit";
        const char *gmem = platform->gmem.bytes
                               ? tw_format(test_arena(), " %u MiB", platform->gmem.bytes >> 20)
                               : "";
        assert_contains(manual, tw_format(test_arena(), "| `%s` |%s | %s |%s | %s | %ux%u |",
                                          platform->name, tags, bits, gmem,
                                          platform->store_op_none ? "yes" : "no",
                                          platform->extent[0], platform->extent[1]));
    }
}

static void no_profile_can_do_more_than_any_device(void **state) {
    (void)state;
    const tw_platform *any = load_platform(TW_ANY_DEVICE);
    tw_strings names = tw_platform_names(test_arena());
    for (uint32_t i = 0; i < names.count; i++) {
        const tw_platform *platform = load_platform(names.items[i]);
        for (uint32_t j = 0; j < tw_format_count; j++)
            assert_int_equal(platform->format_features[j] & ~any->format_features[j], 0);
    }
    write_description("frame.yaml", "resources: {z: {format: D24_UNORM_S8_UINT}}\n"
                                    "passes: [{name: p, depth: z, keep: true}]");
    assert_contains(test_run_ok("tilewright explain frame.yaml -p desktop").errors,
                    "[unsure-format]");
}

static void a_profile_changes_what_it_extends_entry_by_entry(void **state) {
    (void)state;
    save_examples("platforms", "base");
    const tw_platform *own = load_platform(
        test_write("phones/my.phone.yaml", "extends: ../base/handheld.yaml\ntile_bits: 96\n"
                                           "max_attachments: 3\nstore_op_none: false\n"
                                           "limits: {samples: 2}\nformats: {r8_unorm: []}"));
    assert_string_equal(own->name, "my.phone");
    assert_string_equal(tw_strings_join(test_arena(), own->tags), "tiler, mobile, handheld");
    assert_true(own->tile_bits == 96 && own->max_attachments == 3 && !own->store_op_none);
    assert_true(own->max_samples == 2 && own->max_storage_buffers == 8 && own->extent[0] == 1280);
    assert_int_equal(features(own, "R8_UNORM"), 0);
    assert_true(features(own, "R16G16_UNORM") & TW_CAN_BLEND);
    assert_true(features(own, "B10G11R11_UFLOAT_PACK32") & TW_CAN_ATTACH);
}

static bool merges_reads(const char *profile) {
    return load_platform(test_write("own.yaml", profile))->merge_reads;
}

static void tile_memory_implies_merging(void **state) {
    (void)state;
    assert_false(merges_reads("tags: []"));
    assert_false(merges_reads("extends: DESKTOP"));
    assert_true(merges_reads("tile_bits: 128"));
    assert_true(merges_reads("tile_bytes: 2MiB"));
    assert_true(merges_reads("extends: desktop\ntags: [tiler]"));
    assert_false(merges_reads("extends: android\nmerge_reads: false"));
}

static void faults_in_profiles(void **state) {
    (void)state;
    static const fault_case cases[] = {
        {"unknown-platform", "did you mean 'mali-g71'?", "extends: @malig71"},
        {"cannot-read", "", "extends: @gone.yaml"},
        {"file-cycle", "", "extends: @frame.yaml"},
        {"file-cycle", "", "extends: @./frame.yaml"},
        {"unknown-key bad-value unknown-key", "did you mean 'tile_bits'?",
         "@tilebits: 1\nmax_attachments: @0\nlimits: {@sample: 4}"},
        {"unknown-format unknown-word", "", "formats: {@RGB565: [], R8_UNORM: [@render]}"},
        {"bad-value", "[width, height]", "extent: @1920x1080"},
        {"bad-value", "a colour format", "present_format: @D16_UNORM"},
        {"bad-value unknown-key", "", "tile_bytes: @lots\nbins: {@align: [32, 32]}"},
        {"bad-value bad-value", "", "bins: {alignment: [@0, 16], pipes: @0}"},
        {"over-limit", "", "tile_bytes: @1GiB"},
        {"no-tile-memory", "", "extends: adreno-750\ntile_bytes: @256KiB"},
        {"bad-name", "a tag", "tags: @tiler, mobile"},
        {"decimal-comma", "", "vulkan: @1,3"},
        {"tab-indentation", "", "limits:\n@\tsamples: 4"},
    };
    assert_fault_cases(cases, TW_COUNT(cases), true);
}

static void a_printed_profile_reads_back_the_same(void **state) {
    (void)state;
    assert_contains(test_run_ok("tilewright platforms").output,
                    "mali-g76    tiler, mobile  256        -           2400x1080  Arm");
    test_run_ok("set -e; for name in $(tilewright platforms | sed '1d; s/ .*//'); do\n"
                "  tilewright platforms $name --format json >wanted\n"
                "  for format in text json; do\n"
                "    tilewright platforms $name --format $format -o copy.yaml\n"
                "    tilewright platforms copy.yaml --format json | cmp - wanted\n"
                "  done\n"
                "done; grep -q tile_bits wanted");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_built_in_profiles_are_as_the_manual_says),
        cmocka_unit_test(no_profile_can_do_more_than_any_device),
        cmocka_unit_test(a_profile_changes_what_it_extends_entry_by_entry),
        cmocka_unit_test(tile_memory_implies_merging),
        cmocka_unit_test(faults_in_profiles),
        cmocka_unit_test(a_printed_profile_reads_back_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
