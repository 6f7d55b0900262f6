// Formats, sizes, culling, copies and the errors that come before scheduling.
#include "tests/compiler/plans.h"

#include <string.h>

static const char *format_for(const char *platform, const char *need, const char *use) {
    const char *text = tw_format(
        test_arena(), "resources: {image: {%s}}\npasses: [{name: p, keep: true, %s}]\n", need, use);
    return resource_named(plan_for(platform, text), "image")->format->name;
}

static void a_need_gets_the_smallest_format_for_its_uses(void **state) {
    (void)state;
    const char *hdr = "channels: 3, encoding: ufloat, bits: 5", *color = "color: image";
    assert_string_equal(format_for("mali-g76", hdr, color), "B10G11R11_UFLOAT_PACK32");
    assert_string_equal(format_for("android", hdr, color), "R16G16B16A16_SFLOAT");
    assert_string_equal(format_for("android", hdr, "kind: compute, storage_write: image"),
                        "R16G16B16A16_SFLOAT");
    assert_string_equal(format_for("mali-g76", "channels: 1", color), "R8_UNORM");
    assert_string_equal(format_for("mali-g76", "channels: 3, bits: 10", color),
                        "A2B10G10R10_UNORM_PACK32");
    assert_string_equal(format_for("mali-g76", "channels: 4, bits: 10, alpha_bits: 2", color),
                        "A2B10G10R10_UNORM_PACK32");
    assert_string_equal(format_for("desktop", "channels: 4, bits: 10", color),
                        "R16G16B16A16_UNORM");
    assert_string_equal(format_for("mali-g76", "channels: 4, encoding: srgb", color),
                        "R8G8B8A8_SRGB");
    assert_string_equal(format_for("mali-g76", "depth: 16", "depth: image"), "D16_UNORM");
    assert_string_equal(format_for("mali-g76", "depth: 24, stencil: true", "depth: image"),
                        "D24_UNORM_S8_UINT");
}

static void a_swapchain_written_as_storage_is_not_srgb(void **state) {
    (void)state;
    const char *present = "import: present";
    assert_string_equal(format_for("mali-g76", present, "color: image"), "R8G8B8A8_SRGB");
    assert_string_equal(format_for("mali-g76", present, "kind: compute, storage_write: image"),
                        "R8G8B8A8_UNORM");
}

static void other_formats_are_kept_for_devices_that_lack_the_first(void **state) {
    (void)state;
    const tw_plan_resource *image = resource_named(
        plan_for("mali-g76", "resources: {image: {channels: 3, encoding: ufloat, bits: 5}}\n"
                             "passes: [{name: p, keep: true, color: image}]\n"),
        "image");
    assert_true(image->other_formats.count > 0);
    assert_int_equal(image->other_formats.items[0], VK_FORMAT_R16G16B16A16_SFLOAT);

    image = resource_named(plan_for("desktop", "resources: {image: {encoding: snorm, bits: 10}}\n"
                                               "passes: [{name: p, keep: true, color: image}]\n"),
                           "image");
    assert_string_equal(image->format->name, "R16G16B16A16_SNORM");
    assert_int_equal(image->other_formats.items[0], VK_FORMAT_R16G16B16A16_SFLOAT);
}

static void a_need_that_no_format_filters_is_a_warning(void **state) {
    (void)state;
    const char *text = "resources: {image: {channels: 1, encoding: float, bits: 23}, out: {}}\n"
                       "passes: [{name: p, color: image},\n"
                       "         {name: q, keep: true, sample: image, color: out}]\n";
    diagnostic_for("android", "unsure-format", text);
    assert_string_equal(resource_named(plan_for("android", text), "image")->format->name,
                        "R32_SFLOAT");
}

static void a_float_stands_in_for_a_normalized_format_that_phones_lack(void **state) {
    (void)state;
    const char *color = "color: image";
    assert_string_equal(format_for("desktop", "channels: 2, encoding: snorm", color), "R8G8_SNORM");
    assert_int_equal(reported.list.count, 0);
    assert_string_equal(format_for("android", "channels: 2, encoding: snorm", color),
                        "R16G16_SFLOAT");
    assert_string_equal(format_for("android", "channels: 4, bits: 10", color),
                        "R16G16B16A16_SFLOAT");
    assert_string_equal(format_for("android", "channels: 1, bits: 16", color), "R32_SFLOAT");
    const char *frame =
        "resources: {image: {bits: %d}}\npasses: [{name: p, keep: true, color: image}]\n";
    plan_for("android", tw_format(test_arena(), frame, 16));
    diagnostic_for("android", "no-format", tw_format(test_arena(), frame, 17));
}

static void impossible_formats_are_errors(void **state) {
    (void)state;
    diagnostic_for("mali-g76", "no-format",
                   "resources: {image: {channels: 4, encoding: srgb, export: true}}\n"
                   "passes: [{name: p, kind: compute, storage_write: image}]\n");
    diagnostic_for("desktop", "impossible-format",
                   "resources: {image: {format: R32_UINT, export: true}}\n"
                   "passes: [{name: p, color: image, blend: add}]\n");
}

static void sizes_are_inherited_and_round_up(void **state) {
    (void)state;
    const tw_plan *plan =
        plan_for("mali-g76", "resources:\n"
                             "  out: {import: present}\n"
                             "  depth: {depth: 16, size: 0.333}\n"
                             "  albedo: {}\n"
                             "  lit: {}\n"
                             "  chain: {mips: 3, size: 0.333}\n"
                             "  beside_mip: {}\n"
                             "passes:\n"
                             "  - {name: a, color: albedo, depth: depth}\n"
                             "  - {name: b, read: albedo, color: lit}\n"
                             "  - {name: c, color: [chain.mip2, beside_mip]}\n"
                             "  - {name: d, sample: [lit, beside_mip], color: out}\n");
    assert_int_equal(resource_named(plan, "lit")->extent[0], 800);
    assert_int_equal(resource_named(plan, "lit")->extent[1], 360);
    assert_int_equal(resource_named(plan, "beside_mip")->extent[0], 200);
    assert_int_equal(resource_named(plan, "out")->extent[0], 2400);
}

static const char *budgeted(const char *budget) {
    return tw_format(test_arena(), "budget: {%s}\n%s", budget,
                     "options: {glow: [false, true]}\n"
                     "scales: {scene: [1, 0.5], glow: [1, 0.5, 0.25]}\n"
                     "resources:\n"
                     "  out: {import: present}\n"
                     "  scene: {size: scene}\n"
                     "  glow: {size: glow, fallback: 0}\n"
                     "passes:\n"
                     "  - {name: scene, color: scene}\n"
                     "  - {name: glow, when: glow, color: glow}\n"
                     "  - {name: out, sample: [scene, glow], color: out}\n");
}

static void earlier_scales_come_first_under_every_option(void **state) {
    (void)state;
    // With glow on, traffic is 1 + 2 * scene^2 + 2 * glow^2 full images of 9.89 MiB.
    const tw_program *program =
        try_compile("mali-g76", TW_SCHEDULE_BEST, budgeted("traffic: 32MiB"));
    assert_int_equal(program->scales[0].denominator, 1);
    assert_int_equal(program->scales[1].denominator, 4);
    program = try_compile("mali-g76", TW_SCHEDULE_NAIVE, budgeted("traffic: 20MiB"));
    assert_int_equal(program->scales[0].denominator, 2);
    assert_int_equal(program->scales[1].denominator, 2);
    program = try_compile("mali-g76", TW_SCHEDULE_BEST, budgeted("memory: 13MiB"));
    assert_int_equal(program->scales[0].denominator, 1);
    assert_int_equal(program->scales[1].denominator, 2);
}

static void a_budget_that_nothing_fits_names_the_largest_costs(void **state) {
    (void)state;
    assert_contains(diagnostic_for("mali-g76", "over-budget", budgeted("traffic: 12MiB"))->text,
                    "'out' (9.9 MiB), 'scene' (4.9 MiB)");
}

static void passes_that_feed_no_result_are_culled(void **state) {
    (void)state;
    const tw_plan *plan =
        plan_for("desktop", "resources: {out: {import: present}, a: {}, b: {}, kept: {}, old: {}}\n"
                            "passes:\n"
                            "  - {name: overwritten, color: out}\n"
                            "  - {name: a, color: a}\n"
                            "  - {name: history, color: old}\n"
                            "  - {name: b, sample: [a, old.previous], color: b}\n"
                            "  - {name: kept, color: kept, keep: true, merge: false}\n"
                            "  - {name: out, color: out, covers: true}\n");
    assert_string_equal(steps_of(plan), "kept | out");
    assert_int_equal(plan->culled.count, 4);
    assert_contains(plan->culled.items[0].reason, "'out' overwrites 'out'");
    assert_contains(plan->culled.items[3].reason, "export: true");
}

static const tw_plan *blit(const char *scene, const char *between) {
    return plan_for(
        "mali-g76",
        tw_format(test_arena(),
                  "resources: {out: {import: present, format: R8G8B8A8_SRGB}, scene: {%s}}\n"
                  "passes:\n"
                  "  - {name: scene, color: scene}\n"
                  "%s  - {name: blit, copy: {from: scene, to: out}}\n"
                  "  - {name: ui, color: out}\n",
                  scene, between));
}

static void a_needless_copy_is_removed(void **state) {
    (void)state;
    const tw_plan *plan = blit("format: R8G8B8A8_SRGB, clear: 0.5", "");
    assert_string_equal(steps_of(plan), "scene ui");
    assert_int_equal(plan->traffic_bytes, FULL_IMAGE);
    assert_true(attachment_in(plan, "scene", "out")->clear.channels[0] == 0.5);

    plan = blit("format: R8G8B8A8_SRGB, samples: 4", "");
    assert_string_equal(steps_of(plan), "scene | ui");
    assert_true(attachment_in(plan, "scene", "out")->resolve_target);
    assert_true(resource_named(plan, "scene")->transient);
}

static void a_copy_to_a_bgra_swapchain_is_removed_too(void **state) {
    (void)state;
    const char *text = "resources: {out: {import: present}, scene: {encoding: srgb, samples: 4}}\n"
                       "passes: [{name: scene, color: scene},\n"
                       "         {name: blit, copy: {from: scene, to: out}}]\n";
    const tw_plan *plan = plan_for("apple-m1", text);
    assert_string_equal(steps_of(plan), "scene");
    assert_string_equal(resource_named(plan, "scene")->format->name, "B8G8R8A8_SRGB");
    plan = try_compile("apple-m1", TW_SCHEDULE_NAIVE, text)->plans;
    assert_string_equal(resource_named(plan, "scene")->format->name, "B8G8R8A8_SRGB");
}

static void a_copy_that_does_something_stays(void **state) {
    (void)state;
    assert_string_equal(steps_of(blit("format: R8G8B8A8_SRGB, size: 0.5", "")),
                        "scene | blit | ui");
    assert_string_equal(steps_of(blit("format: R8G8B8A8_UNORM", "")), "scene | blit | ui");
    assert_contains(
        steps_of(blit("format: R8G8B8A8_SRGB", "  - {name: peek, color: out, keep: true}\n")),
        "blit");
}

static const tw_diagnostic *error_in(const char *id, const char *passes) {
    return diagnostic_for("mali-g76", id,
                          tw_format(test_arena(),
                                    "options: {on: [true, false]}\n"
                                    "resources:\n"
                                    "  out: {import: present}\n"
                                    "  a: {}\n"
                                    "  b: {}\n"
                                    "  half: {size: 0.5}\n"
                                    "  multi: {samples: 4}\n"
                                    "  tiny: {size: [4, 4], mips: 4}\n"
                                    "  depth: {depth: 16}\n"
                                    "passes: [%s]\n",
                                    passes));
}

static void faults_in_the_graph_are_located(void **state) {
    (void)state;
    const tw_diagnostic *error = error_in("read-before-write", "{name: p, sample: a, color: out}");
    assert_int_equal(error->line, 11);
    assert_int_equal(error->column, 28);
    error = error_in("read-before-write", "{name: p, sample: a.previous, color: out}");
    assert_contains(error->hint, "some pass must write 'a'");
    error_in("cycle", "{name: p, sample: b, color: a}, {name: q, sample: a, color: [b, out]}");
    error_in("writer-off", "{name: p, when: on, color: a}, {name: q, sample: a, color: out}");
    error_in("feedback-loop",
             "{name: p, depth: depth}, {name: q, sample: depth, depth: depth, color: out}");
    error_in("size-mismatch", "{name: p, color: [out, half]}");
    error_in("size-mismatch", "{name: p, color: half}, {name: q, read: half, color: out}");
    error_in("shape-mismatch", "{name: p, color: [out, multi]}");
    error_in("too-many-mips", "{name: p, color: tiny, keep: true}");
    error_in("area-outside", "{name: p, color: tiny, area: [2, 2, 4, 4], keep: true}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_need_gets_the_smallest_format_for_its_uses),
        cmocka_unit_test(a_swapchain_written_as_storage_is_not_srgb),
        cmocka_unit_test(other_formats_are_kept_for_devices_that_lack_the_first),
        cmocka_unit_test(a_need_that_no_format_filters_is_a_warning),
        cmocka_unit_test(a_float_stands_in_for_a_normalized_format_that_phones_lack),
        cmocka_unit_test(impossible_formats_are_errors),
        cmocka_unit_test(sizes_are_inherited_and_round_up),
        cmocka_unit_test(earlier_scales_come_first_under_every_option),
        cmocka_unit_test(a_budget_that_nothing_fits_names_the_largest_costs),
        cmocka_unit_test(passes_that_feed_no_result_are_culled),
        cmocka_unit_test(a_needless_copy_is_removed),
        cmocka_unit_test(a_copy_to_a_bgra_swapchain_is_removed_too),
        cmocka_unit_test(a_copy_that_does_something_stays),
        cmocka_unit_test(faults_in_the_graph_are_located),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
