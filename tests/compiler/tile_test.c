// How each family of GPUs counts its tile, and what plans and warnings follow.
#include "tests/compiler/plans.h"

#include <string.h>

static const char narrow[] =
    "resources:\n"
    "  back: {import: present}\n"
    "  albedo: {}\n"
    "  normal: {channels: 2}\n"
    "  rough: {channels: 1}\n"
    "  metal: {channels: 1}\n"
    "passes:\n"
    "  - {name: gbuffer, color: [albedo, normal, rough, metal]}\n"
    "  - {name: light, read: [albedo, normal, rough, metal], color: [back]}";

static uint32_t bits_of(const char *platform, const char *format) {
    const char *frame = tw_format(test_arena(),
                                  "resources: {a: {format: %s}}\n"
                                  "passes: [{name: p, color: [a], keep: true}]",
                                  format);
    return plan_for(platform, frame)->steps.items[0].tile_bits;
}

static void mali_gives_each_blendable_format_a_slot(void **state) {
    (void)state;
    const tw_plan *plan = plan_for("mali-g71", narrow);
    assert_string_equal(steps_of(plan), "gbuffer | light");
    assert_contains(plan->steps.items[0].end_reason,
                    "with 'light' it would hold 160 colour bits a pixel, and the tile has 128");
    assert_string_equal(steps_of(plan_for("android", narrow)), "gbuffer | light");
    plan = plan_for("extends: mali-g71\ntile_slot_bits: 0\n", narrow);
    assert_int_equal(step_with(plan, "light")->tile_bits, 96);

    assert_int_equal(bits_of("mali-g610", "R5G6B5_UNORM_PACK16"), 32);
    assert_int_equal(bits_of("mali-g610", "R8_UINT"), 8);
    assert_int_equal(bits_of("mali-g610", "R16_SFLOAT"), 16);
    assert_int_equal(bits_of("mali-g610", "R16_UNORM"), 16);
}

// `count` images of 64 bits, which a second pass reads into one more.
static const char *wide(uint32_t count, uint32_t samples, uint32_t layers) {
    const char *list = &"d, c, b, a"[3 * (4 - count)];
    return tw_format(test_arena(),
                     "resources:\n"
                     "  a: &g {format: R16G16B16A16_SFLOAT, samples: %u, layers: %u}\n"
                     "  b: *g\n  c: *g\n  d: *g\n  lit: *g\n"
                     "passes:\n"
                     "  - {name: gbuffer, color: [%s]}\n"
                     "  - {name: light, read: [%s], color: [lit], keep: true}",
                     samples, layers, list, list);
}

static void apple_limits_the_whole_tile_too(void **state) {
    (void)state;
    assert_string_equal(steps_of(plan_for("apple-m1", wide(4, 2, 1))), "gbuffer light");
    assert_string_equal(steps_of(plan_for("apple-m1", wide(2, 4, 1))), "gbuffer light");
    const tw_plan *plan = plan_for("apple-m1", wide(3, 4, 1));
    assert_null(tw_diagnostics_find(&reported, "over-tile-budget"));
    assert_contains(step_with(plan, "gbuffer")->end_reason,
                    "256 colour bits a pixel, and the tile has 192 at 4 samples");
    assert_contains(diagnostic_for("apple-m1", "over-tile-budget", wide(4, 4, 1))->hint,
                    "take 64 bits off");
    assert_int_equal(bits_of("apple-m1", "R8_UNORM"), 8);
    assert_int_equal(bits_of("apple-m1", "R5G6B5_UNORM_PACK16"), 48);
}

static const char chain[] =
    "resources:\n"
    "  back: {import: present}\n"
    "  depth: {depth: 24}\n"
    "  albedo: {}\n  normal: {}\n  material: {}\n"
    "  hdr: &hdr {encoding: float}\n  fogged: *hdr\n  graded: *hdr\n"
    "passes:\n"
    "  - {name: gbuffer, color: [albedo, normal, material], depth: depth}\n"
    "  - {name: light, read: [albedo, normal, material, depth], color: [hdr], covers: true}\n"
    "  - {name: fog, read: [hdr, depth], color: [fogged], covers: true}\n"
    "  - {name: grade, read: [fogged], color: [graded], covers: true}\n"
    "  - {name: tonemap, read: [graded], color: [back], covers: true}";

static void adreno_shares_gmem_by_lifetime(void **state) {
    (void)state;
    const tw_plan *plan = plan_for("adreno-640", chain);
    assert_int_equal(plan->steps.count, 1);
    assert_int_equal(plan->traffic_bytes, FULL_IMAGE);
    assert_int_equal(tw_bin_count(plan->steps.items[0].bins), 85);
    assert_int_equal(reported.list.count, 0);
    // A profile that was written for a limit on bits keeps it, here by sharing a slot.
    plan = plan_for("extends: adreno-640\ntile_bits: 256\n", chain);
    assert_int_equal(plan->rewrites.items->kind, TW_SHARED_SLOT);
    assert_in_range(plan->steps.items[0].tile_bits, 1, 256);
}

static void a_merge_must_be_worth_its_bins(void **state) {
    (void)state;
    static const char frame[] = "resources:\n"
                                "  mask: {channels: 1}\n"
                                "  a: &g {format: R32G32B32A32_UINT, export: true}\n"
                                "  b: *g\n  c: *g\n  d: *g\n"
                                "passes:\n"
                                "  - {name: mask, color: [mask]}\n"
                                "  - {name: wide, read: [mask], color: [a, b, c, d]}";
    const tw_plan *plan = plan_for("adreno-640", frame);
    assert_string_equal(steps_of(plan), "mask | wide");
    assert_contains(plan->steps.items[0].end_reason, "merging with 'wide' would save 4.9 MiB, but");
    assert_string_equal(steps_of(plan_for("extends: adreno-640\nbins: {price: 16KiB}\n", frame)),
                        "mask wide");
}

static void small_bins_get_a_warning(void **state) {
    (void)state;
    static const char frame[] = "resources:\n"
                                "  a: &g {encoding: float, samples: 4}\n  b: *g\n  c: *g\n  d: *g\n"
                                "passes: [{name: p, color: [a, b, c, d], keep: true}]";
    assert_contains(diagnostic_for("adreno-640", "small-bins", frame)->text,
                    "256 bits a pixel at 4 samples, so Adreno draws it in 323 bins");
    plan_for("adreno-750", frame);
    assert_null(tw_diagnostics_find(&reported, "small-bins"));
    plan_for("mali-g76", frame);
    assert_null(tw_diagnostics_find(&reported, "small-bins"));
}

static void no_schedule_merges_passes_out_of_gmem(void **state) {
    (void)state;
    for (tw_schedule schedule = TW_SCHEDULE_BEST; schedule <= TW_SCHEDULE_DECLARED; schedule++) {
        const tw_plan *plan = try_compile("adreno-640", schedule, wide(2, 4, 5))->plans;
        assert_string_equal(steps_of(plan), "gbuffer | light");
        assert_contains(plan->steps.items[0].end_reason, "Adreno would draw it in main memory");
        assert_null(tw_diagnostics_find(&reported, "tile-memory-lost"));
    }
    assert_contains(diagnostic_for("android", "tile-memory-lost", wide(4, 4, 5))->text,
                    "too many to sort triangles into");
    assert_contains(
        diagnostic_for("extends: android\ntile_bytes: 256KiB\n", "tile-memory-lost", wide(4, 4, 5))
            ->text,
        "not even the smallest bin fits");
}

static void a_read_past_the_input_attachments_is_given_as_the_reason(void **state) {
    (void)state;
    const tw_plan *plan = plan_for("extends: adreno-640\nlimits: {input_attachments: 3}\n", narrow);
    assert_contains(plan->steps.items[0].end_reason, "only its first 3 `read`s");
}

static void a_mip_that_the_extent_lacks_loses_no_early_depth(void **state) {
    (void)state;
    plan_for("adreno-640", "resources: {z: {depth: 32, mips: full, export: true}}\n"
                           "passes: [{name: p$i, repeat: {i: z.mips}, depth: z.mip$i,\n"
                           "          state: {depth_compare: always}}]\n");
    uint32_t warnings = 0;
    TW_EACH (const tw_diagnostic, each, reported.list)
        warnings += !strcmp(each->id, "early-depth-lost");
    assert_int_equal(warnings, 12);
}

static void the_hint_for_loaded_depth_names_the_pass_that_parts_the_two(void **state) {
    (void)state;
    const tw_diagnostic *warning = diagnostic_for(
        "adreno-640", "early-depth-lost",
        "resources: {out: {import: present}, z: {depth: 24}, foam: {size: 0.5}, blur: {size: "
        "0.5}}\n"
        "passes: [{name: opaque, color: out, depth: z}, {name: foam, color: foam},\n"
        "         {name: blur, sample: out, color: blur},\n"
        "         {name: water, sample: [foam, blur], color: out, depth_test: z}]\n");
    assert_contains(warning->hint, "'blur' samples 'out' between the two");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mali_gives_each_blendable_format_a_slot),
        cmocka_unit_test(apple_limits_the_whole_tile_too),
        cmocka_unit_test(adreno_shares_gmem_by_lifetime),
        cmocka_unit_test(a_merge_must_be_worth_its_bins),
        cmocka_unit_test(small_bins_get_a_warning),
        cmocka_unit_test(no_schedule_merges_passes_out_of_gmem),
        cmocka_unit_test(a_read_past_the_input_attachments_is_given_as_the_reason),
        cmocka_unit_test(a_mip_that_the_extent_lacks_loses_no_early_depth),
        cmocka_unit_test(the_hint_for_loaded_depth_names_the_pass_that_parts_the_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
