// Which images share a slot, which only look as if they could, and what the checker makes of a
// wrong sharing. Every pass here is a callback.
#include "compiler/check/check.h"
#include "tests/compiler/plans.h"

#include <string.h>

// 160 bits, where the smallest Mali has 128. Only 'a' and the screen could be one attachment.
static const char *deferred(const char *a, const char *gbuffer, const char *tonemap) {
    return tw_format(test_arena(),
                     "resources:\n"
                     "  screen: {import: present, format: R8G8B8A8_SRGB}\n"
                     "  a: {%s}\n"
                     "  normal: {channels: 3, bits: 10, fallback: 0}\n"
                     "  hdr: {encoding: float, bits: 10}\n"
                     "passes:\n"
                     "  - {name: gbuffer, color: [a, normal], %s}\n"
                     "  - {name: lighting, read: [a, normal], color: [hdr]}\n"
                     "  - {name: tonemap, color: [screen], %s}\n",
                     a, gbuffer, tonemap);
}
#define SRGB "encoding: srgb"
#define READS "read: [hdr]"

// The same with temporaries alone: 'a' and 'b' could be one.
static const char *chain(const char *a, const char *b) {
    return tw_format(test_arena(),
                     "resources:\n"
                     "  screen: {import: present}\n"
                     "  a: {%s}\n"
                     "  wide: {encoding: uint, bits: 16}\n"
                     "  narrow: {encoding: sint, channels: 1, bits: 32}\n"
                     "  b: {%s}\n"
                     "passes:\n"
                     "  - {name: first, color: [a]}\n"
                     "  - {name: second, read: [a], color: [wide, narrow]}\n"
                     "  - {name: third, read: [wide, narrow], color: [b]}\n"
                     "  - {name: show, sample: [b], color: [screen]}\n",
                     a, b);
}

static uint32_t sharings(const tw_plan *plan) {
    uint32_t count = 0;
    TW_EACH (const tw_rewrite, rewrite, plan->rewrites)
        count += rewrite->kind == TW_SHARED_SLOT;
    return count;
}

static tw_plan_use *use_in(const tw_plan *plan, const char *pass, uint32_t index) {
    TW_EACH (const tw_plan_pass, each, step_with(plan, pass)->passes)
        if (!strcmp(each->declared->name, pass))
            return &each->uses.items[index];
    return NULL;
}

static void the_screen_takes_a_guest_and_has_a_stand_in(void **state) {
    (void)state;
    const tw_program *program = try_compile("android", TW_SCHEDULE_BEST, deferred(SRGB, "", READS));
    const tw_plan *plan = program->plans;
    assert_string_equal(steps_of(plan), "gbuffer lighting tonemap");
    assert_int_equal(plan->traffic_bytes, FULL_IMAGE);
    assert_string_equal(plan->rewrites.items->text, "'a' lives in the attachment of 'screen'");
    assert_true(use_in(plan, "tonemap", 0)->clears);
    assert_int_equal(plan->screen_formats[0], VK_FORMAT_R8G8B8A8_SRGB);
    assert_int_equal(plan->screen_formats[1], VK_FORMAT_B8G8R8A8_SRGB);
    assert_int_equal(program->plan_count, 2);
    assert_int_equal(sharings(&program->plans[plan->stand_in]), 0);

    plan = plan_for("android", deferred("format: R8G8B8A8_SRGB", "", READS ", covers: true"));
    assert_int_equal(plan->screen_formats[0], VK_FORMAT_R8G8B8A8_SRGB);
    assert_int_equal(plan->screen_formats[1], VK_FORMAT_UNDEFINED);
    assert_false(use_in(plan, "tonemap", 0)->clears);
}

static void a_tile_with_room_shares_nothing(void **state) {
    (void)state;
    static const char *const platforms[] = {"mali-g76", "adreno-640", "apple-m1", "desktop"};
    for (size_t i = 0; i < TW_COUNT(platforms); i++)
        assert_int_equal(sharings(plan_for(platforms[i], deferred(SRGB, "", READS))), 0);
}

static void a_slot_may_have_more_channels(void **state) {
    (void)state;
    const tw_plan *plan = plan_for("android", chain("channels: 1", ""));
    assert_string_equal(steps_of(plan), "first second third | show");
    assert_int_equal(plan->stand_in, 0);
    assert_int_equal(use_in(plan, "first", 0)->guest_channels, 1);
    assert_int_equal(sharings(plan_for("android", chain("", "export: true"))), 1);
}

static void what_only_looks_sharable_is_left_alone(void **state) {
    (void)state;
    const char *const frames[] = {
        deferred("encoding: unorm", "", READS),
        deferred("format: B8G8R8A8_SRGB", "", READS),
        deferred(SRGB ", export: true", "", READS),
        deferred(SRGB ", persistent: true", "", READS),
        deferred(SRGB, "", "read: [hdr, a]"),
        deferred(SRGB, "", READS ", area: [0, 0, 0.5, 1]"),
        deferred(SRGB, "", READS ", area: [0, 0, 0.5, 1], clear: true"),
        deferred(SRGB ", fallback: 0.5", "skippable: true", READS),
        chain("format: R8_UNORM", ""),
        chain("", "channels: 1"),
        chain("channels: 3, bits: 10", ""),
        chain("", "channels: 3, bits: 10"),
        chain("", "persistent: true"),
        chain("", "import: keep"),
    };
    for (size_t i = 0; i < TW_COUNT(frames); i++)
        if (sharings(plan_for("android", frames[i])))
            fail_msg("a slot is shared in\n%s", frames[i]);
}

static void two_sharings_may_pay_only_together(void **state) {
    (void)state;
    const tw_plan *plan =
        plan_for("android", "resources: {screen: {import: present}, a: {}, b: {}, c: {}, d: {},\n"
                            "            e: {}, f: {}}\n"
                            "passes:\n"
                            "  - {name: one, color: [a, b]}\n"
                            "  - {name: two, read: [a, b], color: [c, d]}\n"
                            "  - {name: three, read: [c, d], color: [e, f]}\n"
                            "  - {name: show, sample: [e, f], color: [screen]}\n");
    assert_string_equal(steps_of(plan), "one two three | show");
    assert_int_equal(sharings(plan), 2);
}

static void two_depths_share_unless_adreno_would_lose_early_depth(void **state) {
    (void)state;
    const char *text =
        "resources: {screen: {import: present}, far: {depth: 16}, near: {depth: 16}}\n"
        "passes:\n"
        "  - {name: world, color: [screen], depth: far}\n"
        "  - {name: hands, color: [screen], depth: near}\n";
    assert_string_equal(steps_of(plan_for("mali-g76", text)), "world hands");
    assert_string_equal(steps_of(plan_for("adreno-640", text)), "world | hands");
}

static void assert_caught(const tw_program *program, const char *words) {
    tw_diagnostics faults = TW_DIAGNOSTICS_INIT;
    assert_false(tw_check_plan(&faults, program, program->plans));
    assert_contains(faults.list.items->text, words);
    tw_diagnostics_free(&faults);
}

static void the_checker_catches_a_wrong_sharing(void **state) {
    (void)state;
    const char *text = deferred(SRGB, "", READS);
    const tw_program *program = try_compile("android", TW_SCHEDULE_BEST, text);
    use_in(program->plans, "tonemap", 0)->clears = false;
    assert_caught(program, "changes results at pass 'tonemap'");

    program = try_compile("android", TW_SCHEDULE_BEST, text);
    program->plans->screen_formats[1] = VK_FORMAT_B8G8R8A8_UNORM;
    assert_caught(program, "its slot may be B8G8R8A8_UNORM");
    program->plans->screen_formats[0] = VK_FORMAT_UNDEFINED;
    assert_caught(program, "its slot may be anything");

    program = try_compile("android", TW_SCHEDULE_BEST, text);
    use_in(program->plans, "gbuffer", 0)->guest_format = NULL;
    assert_caught(program, "neither copied to it nor its guest");

    program = try_compile("android", TW_SCHEDULE_BEST, text);
    program->plans[1].screen_formats[0] = VK_FORMAT_R8G8B8A8_SRGB;
    assert_caught(program, "its stand-in can't take its place");

    program = try_compile("android", TW_SCHEDULE_BEST, chain("channels: 1", ""));
    step_with(program->plans, "second")->passes.items[1].interface.bindings.items->rules.channels =
        0;
    assert_caught(program, "shows channels that only 'b' has");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_screen_takes_a_guest_and_has_a_stand_in),
        cmocka_unit_test(a_tile_with_room_shares_nothing),
        cmocka_unit_test(a_slot_may_have_more_channels),
        cmocka_unit_test(what_only_looks_sharable_is_left_alone),
        cmocka_unit_test(two_sharings_may_pay_only_together),
        cmocka_unit_test(two_depths_share_unless_adreno_would_lose_early_depth),
        cmocka_unit_test(the_checker_catches_a_wrong_sharing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
