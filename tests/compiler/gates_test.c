// Passes that a frame may leave out: what they cost, and that the checker sees what they need.
#include "compiler/check/check.h"
#include "tests/compiler/plans.h"

#define FACE ((uint64_t)256 * 256 * 4)
#define PROBE                                                               \
    "resources: {out: {import: present}, albedo: {}, depth: {depth: 24},\n" \
    "            probe: {size: [256, 256], layers: 2, persistent: true}}\npasses:\n"
#define GBUFFER(more) "{name: gbuffer$i, color: albedo, depth: depth, clear: true" more "}"
#define LIGHT(more) "{name: light$i, read: albedo, color: probe.layer$i, covers: true" more "}"
#define SCENE "  - {name: scene, sample: probe, color: out}\n"

static void a_group_keeps_its_temporaries_on_the_tile(void **state) {
    (void)state;
    const tw_plan *plan =
        plan_for("mali-g76", PROBE "  - {repeat: {i: 2}, skippable: true, passes: [" GBUFFER(
                                 "") ", " LIGHT("") "]}\n" SCENE);
    assert_string_equal(steps_of(plan), "gbuffer0 light0 | gbuffer1 light1 | scene");
    assert_int_equal(plan->traffic_bytes, 4 * FACE + FULL_IMAGE);
    assert_true(resource_named(plan, "albedo")->transient);
    assert_int_equal(step_with(plan, "light1")->fixups.count, 0);
    assert_false(tw_may_load(attachment_in(plan, "light1", "probe.layer1")));
}

#define APART                                                                       \
    PROBE "  - {repeat: {i: 1}, passes: [" GBUFFER(", skippable: true") ", " LIGHT( \
        ", skippable: true") "]}\n" SCENE

static void passes_that_are_skipped_apart_merge_for_the_same_traffic(void **state) {
    (void)state;
    const tw_plan *plan = plan_for("mali-g76", APART);
    assert_string_equal(steps_of(plan), "gbuffer0 light0 | scene");
    assert_int_equal(plan->traffic_bytes, 3 * FACE + FULL_IMAGE);
    assert_true(resource_named(plan, "albedo")->transient);
    assert_true(tw_may_load(attachment_in(plan, "light0", "probe.layer0")));
}

static void caches_keep_their_own_render_passes(void **state) {
    (void)state;
    const tw_program *program = try_compile(
        "mali-g76", TW_SCHEDULE_DECLARED,
        "resources: {a: {persistent: true}, b: {persistent: true}, out: {import: present}}\n"
        "passes:\n"
        "  - {name: a, color: a, skippable: true}\n"
        "  - {name: b, color: b, skippable: true}\n"
        "  - {name: scene, color: out}\n"
        "  - {name: hud, color: out, skippable: true}\n");
    assert_string_equal(steps_of(program->plans), "a | b | scene hud");
}

static void a_copy_is_removed_only_with_all_that_draws_its_source(void **state) {
    (void)state;
    const char *frame = "resources: {a: {}, kept: {persistent: true}}\n"
                        "passes: [{skippable: %s, passes: [{name: draw, color: a},\n"
                        "         {name: keep, copy: {from: a, to: kept}, skippable: %s}]}]\n";
    assert_string_equal(
        steps_of(plan_for("mali-g76", tw_format(test_arena(), frame, "true", "false"))), "draw");
    assert_string_equal(
        steps_of(plan_for("mali-g76", tw_format(test_arena(), frame, "false", "true"))),
        "draw | keep");
}

#define EFFECT                                                                   \
    "resources: {out: {import: present}, hdr: {}, ao: {fallback: 1}}\npasses:\n" \
    "  - {name: scene, color: hdr}\n"                                            \
    "  - {name: ssao, color: ao, covers: true, skippable: true}\n"               \
    "  - {name: blur, sample: hdr, color: hdr, covers: true, skippable: true}\n" \
    "  - {name: tonemap, sample: [hdr, ao], color: out, covers: true}\n"

static void an_effect_in_place_takes_its_copy_with_it(void **state) {
    (void)state;
    const tw_plan *plan = plan_for("mali-g76", EFFECT);
    const tw_pass *copy = step_with(plan, "blur (copy of hdr)")->passes.items->declared;
    assert_true(copy->skippable);
    assert_int_equal(copy->gates.count, 1);
    assert_int_equal(attachment_in(plan, "scene", "hdr")->store, TW_STORE_STORE);
}

static uint32_t step_of_fill(bool reader_is_skippable) {
    const tw_plan *plan =
        plan_for("mali-g76",
                 tw_format(test_arena(),
                           "resources: {count: {bytes: 4, fallback: 0}, kept: {persistent: true}}\n"
                           "passes: [{skippable: true, passes: [{name: cull, kind: compute, "
                           "storage_write: count}%s\n"
                           "         {name: draw, indirect: count, color: kept}%s]\n",
                           reader_is_skippable ? "," : "]},", reader_is_skippable ? "]}" : ""));
    TW_EACH (const tw_command, command,
             step_with(plan, "cull")->synchronization[TW_AS_PLANNED].commands)
        if (command->kind == TW_COMMAND_FILL)
            return command->for_step;
    return TW_NONE;
}

static void a_fill_is_left_out_with_all_that_needs_it(void **state) {
    (void)state;
    assert_int_equal(step_of_fill(true), 1);
    assert_int_equal(step_of_fill(false), 0);
}

static const char pyramid[] =
    "resources: {chain: {size: %s, mips: %s, export: true}}\npasses:\n"
    "  - {name: base, color: chain}\n"
    "  - {name: down$i, repeat: {i: 1..chain.last_mip}, sample: chain.mip$(i - 1),\n"
    "     color: chain.mip$i, covers: true}\n";

static void a_full_chain_costs_the_mips_that_exist(void **state) {
    (void)state;
    const tw_plan *full = plan_for("mali-g76", tw_format(test_arena(), pyramid, "0.5", "full"));
    const tw_plan *counted = plan_for("mali-g76", tw_format(test_arena(), pyramid, "0.5", "11"));
    const tw_plan *fixed =
        plan_for("mali-g76", tw_format(test_arena(), pyramid, "[1200, 540]", "full"));
    assert_int_equal(full->steps.count, TW_MOST_MIPS);
    assert_int_equal(counted->steps.count, 11);
    assert_int_equal(fixed->steps.count, 11);
    assert_int_equal(full->traffic_bytes, counted->traffic_bytes);
    assert_int_equal(full->memory_bytes, counted->memory_bytes);
    for (uint32_t s = 0; s < full->steps.count; s++)
        assert_int_equal(full->steps.items[s].fixups.count, 0);
}

static void a_repeat_may_count_an_image_that_nothing_uses(void **state) {
    (void)state;
    const tw_plan *plan =
        plan_for("mali-g76", "resources: {chain: {mips: full}, out: {import: present}}\n"
                             "passes: [{name: p$i, repeat: {i: chain.mips}, color: out}]\n");
    assert_int_equal(resource_named(plan, "chain")->least_mips, 1);
}

static void a_mip_that_is_named_outside_a_repeat_must_exist(void **state) {
    (void)state;
    diagnostic_for("mali-g76", "too-many-mips",
                   "resources: {chain: {mips: full, export: true}}\n"
                   "passes: [{name: a, color: chain.mip12}]\n");
}

static void expect_fault(const tw_program *program, const char *id) {
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    assert_false(tw_check_plan(&diagnostics, program, program->plans));
    assert_non_null(tw_diagnostics_find(&diagnostics, id));
    tw_diagnostics_free(&diagnostics);
}

static tw_step *step_to_damage(const tw_program **program, const char *frame, const char *pass) {
    *program = try_compile("mali-g76", TW_SCHEDULE_BEST, frame);
    return &(*program)->plans->steps.items[step_with((*program)->plans, pass) -
                                           (*program)->plans->steps.items];
}

// Each of these plans is still right for a frame that runs every pass.
static void the_checker_tries_the_frames_that_leave_passes_out(void **state) {
    (void)state;
    const tw_program *program;
    step_to_damage(&program, EFFECT, "ssao")->fixups.count = 0;
    expect_fault(program, "plan-contents");
    step_to_damage(&program, EFFECT, "ssao")->fixups.items->value.channels[0] = 0;
    expect_fault(program, "plan-contents");
    step_to_damage(&program, EFFECT, "ssao")->fixups.items->scope.stages =
        VK_PIPELINE_STAGE_VERTEX_INPUT_BIT;
    expect_fault(program, "plan-hazard");

    tw_step *step = step_to_damage(&program, APART, "light0");
    TW_EACH (tw_attachment, attachment, step->attachments)
        attachment->within_area = false;
    expect_fault(program, "plan-contents");

    step = step_to_damage(&program, EFFECT, "blur");
    TW_EACH (tw_command, command, step->synchronization[TW_AS_PLANNED].commands)
        if (command->new_layout == VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL)
            command->old_layout = VK_IMAGE_LAYOUT_UNDEFINED;
    expect_fault(program, "plan-contents");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_group_keeps_its_temporaries_on_the_tile),
        cmocka_unit_test(passes_that_are_skipped_apart_merge_for_the_same_traffic),
        cmocka_unit_test(caches_keep_their_own_render_passes),
        cmocka_unit_test(a_copy_is_removed_only_with_all_that_draws_its_source),
        cmocka_unit_test(an_effect_in_place_takes_its_copy_with_it),
        cmocka_unit_test(a_fill_is_left_out_with_all_that_needs_it),
        cmocka_unit_test(a_full_chain_costs_the_mips_that_exist),
        cmocka_unit_test(a_repeat_may_count_an_image_that_nothing_uses),
        cmocka_unit_test(a_mip_that_is_named_outside_a_repeat_must_exist),
        cmocka_unit_test(the_checker_tries_the_frames_that_leave_passes_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
