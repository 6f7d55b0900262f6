// The plan checker refuses a `resolve-on-tile` that would change a pixel.
#include "compiler/check/check.h"
#include "tests/compiler/plans.h"

static const tw_program *program;
static tw_plan_pass *tonemap, *grade;

static int plan_frame(void **state) {
    (void)state;
    test_write("any.frag", "");
    program = try_compile(
        "mali-g76", TW_SCHEDULE_BEST,
        "resources:\n  screen: {import: present}\n  color: {samples: 4}\n  ldr: {}\n"
        "  depth: {depth: 24, samples: 4}\npasses:\n"
        "  - {name: scene, color: [color], depth: depth}\n"
        "  - {name: tonemap, read: [color, depth], color: [ldr], fullscreen: any.frag}\n"
        "  - {name: grade, read: [ldr], color: [screen], fullscreen: any.frag}\n");
    assert_no_errors(&reported);
    assert_string_equal(steps_of(program->plans), "scene tonemap grade");
    tonemap = &program->plans->steps.items[0].passes.items[1];
    grade = tonemap + 1;
    return 0;
}

static void expect_refused(const char *why) {
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    assert_false(tw_check_plan(&diagnostics, program, program->plans));
    assert_contains(diagnostics.list.items[0].text, why);
    tw_diagnostics_free(&diagnostics);
}

static void a_wrong_resolve_is_caught(void **state) {
    (void)state;
    tw_texel_rules *color = &tonemap->interface.bindings.items[0].rules;
    tw_texel_rules *depth = &tonemap->interface.bindings.items[1].rules;
    for (color->resolved_samples = 0; color->resolved_samples < 4; color->resolved_samples++)
        expect_refused("does not read 'color' as a resolve gives it");
    color->resolved_format = VK_FORMAT_R16G16B16A16_SFLOAT;
    expect_refused("does not read 'color' as a resolve gives it");
    depth->resolved_samples = 4;
    color->resolved_format = VK_FORMAT_R8G8B8A8_UNORM;
    expect_refused("does not read 'depth' as a resolve gives it");
}

static void a_pass_that_shades_each_sample_is_caught(void **state) {
    (void)state;
    tonemap->interface.is_widened = false;
    expect_refused("wrong sample count");
}

static void a_shader_that_can_tell_is_caught(void **state) {
    (void)state;
    tw_binding_facts bindings[1] = {{.own_stages = VK_SHADER_STAGE_FRAGMENT_BIT}};
    tw_pass_facts facts = {.outputs = 1, .bindings = bindings};
    grade->facts = &facts;
    expect_refused("a descriptor of its own");
    facts.needs_own_samples = true;
    expect_refused("its shader can tell");
}

static void unknown_geometry_is_caught(void **state) {
    (void)state;
    program->plans->frame->shaders.items[0].paths[TW_VERTEX] = "any.vert";
    expect_refused("may cover part of a pixel");
    program->plans->frame->passes.items[1].action = TW_ACTION_CALLBACK;
    program->plans->written->passes.items[1].action = TW_ACTION_CALLBACK;
    expect_refused("what it draws is not known");
}

static void a_missing_last_resolve_is_caught(void **state) {
    (void)state;
    program->plans->steps.items[0].attachments.items[grade->uses.items[2].attachment].store =
        TW_STORE_DONT_CARE;
    expect_refused("'screen' holds undefined contents");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_wrong_resolve_is_caught, plan_frame),
        cmocka_unit_test_setup(a_pass_that_shades_each_sample_is_caught, plan_frame),
        cmocka_unit_test_setup(a_shader_that_can_tell_is_caught, plan_frame),
        cmocka_unit_test_setup(unknown_geometry_is_caught, plan_frame),
        cmocka_unit_test_setup(a_missing_last_resolve_is_caught, plan_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
