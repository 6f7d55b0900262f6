// Passes that sample what they write: what they cost, against the same frame written by hand.
#include "tests/compiler/plans.h"

#define SCENE "  - {name: scene, color: hdr}\n"
#define EFFECT(name, more) "  - {name: " name ", sample: hdr, color: hdr, " more "}\n"
#define TONEMAP "  - {name: tonemap, read: hdr, color: out, covers: true}\n"

static const tw_plan *plan_with(const char *hdr, const char *passes) {
    return plan_for("mali-g76",
                    tw_format(test_arena(),
                              "options: {blur: [false, true]}\n"
                              "resources: {out: {import: present}, hdr: {%s}, a: {}, b: {}}\n"
                              "passes:\n%s",
                              hdr, passes));
}

static void a_chain_costs_what_separate_images_do(void **state) {
    (void)state;
    const tw_plan *by_hand =
        plan_with("", "  - {name: scene, color: a}\n"
                      "  - {name: blur, sample: a, color: b, covers: true}\n"
                      "  - {name: warp, sample: b, color: hdr, covers: true}\n" TONEMAP);
    const tw_plan *plan =
        plan_with("", SCENE EFFECT("blur", "covers: true") EFFECT("warp", "clear: true") TONEMAP);
    assert_string_equal(steps_of(plan), "scene | blur | warp tonemap");
    assert_int_equal(plan->traffic_bytes, by_hand->traffic_bytes);
    assert_int_equal(plan->memory_bytes, by_hand->memory_bytes);
}

static void an_effect_that_is_off_costs_nothing(void **state) {
    (void)state;
    const tw_plan *plan = plan_with("", SCENE EFFECT("blur", "covers: true, when: blur") TONEMAP);
    assert_int_equal(plan->traffic_bytes, FULL_IMAGE);
    assert_int_equal(plan->memory_bytes, 0);
}

static void the_screen_is_drawn_last_and_never_sampled(void **state) {
    (void)state;
    const tw_plan *plan =
        plan_with("", "  - {name: scene, color: out}\n"
                      "  - {name: fxaa, sample: out, color: out, covers: true}\n");
    assert_int_equal(plan->traffic_bytes, 3 * FULL_IMAGE);
    assert_int_equal(resource_named(plan, "out")->usage, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
}

static void what_a_pass_may_leave_is_copied(void **state) {
    (void)state;
    assert_string_equal(steps_of(plan_with("", SCENE EFFECT("glass", "blend: alpha") TONEMAP)),
                        "scene | glass (copy of hdr) | glass tonemap");
}

static void a_persistent_image_needs_a_copy_for_one_effect_and_none_for_two(void **state) {
    (void)state;
    assert_string_equal(
        steps_of(plan_with("persistent: true", EFFECT("x", "covers: true") TONEMAP)),
        "x (copy of hdr) | x tonemap");
    assert_string_equal(steps_of(plan_with("persistent: true", EFFECT("x", "covers: true") EFFECT(
                                                                   "y", "covers: true") TONEMAP)),
                        "x | y tonemap");
}

static void other_overlaps_and_unwritten_images_are_errors(void **state) {
    (void)state;
    diagnostic_for("mali-g76", "read-before-write",
                   "resources: {out: {import: present}, hdr: {}}\n"
                   "passes:\n" EFFECT("blur", "covers: true") TONEMAP);
    diagnostic_for("mali-g76", "feedback-loop",
                   "resources: {hdr: {mips: 2, export: true}}\n"
                   "passes:\n" SCENE "  - {name: down, sample: hdr, color: hdr.mip1}\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_costs_what_separate_images_do),
        cmocka_unit_test(an_effect_that_is_off_costs_nothing),
        cmocka_unit_test(the_screen_is_drawn_last_and_never_sampled),
        cmocka_unit_test(what_a_pass_may_leave_is_copied),
        cmocka_unit_test(a_persistent_image_needs_a_copy_for_one_effect_and_none_for_two),
        cmocka_unit_test(other_overlaps_and_unwritten_images_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
