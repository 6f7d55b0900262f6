// The checker's own proof of `own-pixel`, against plans that are made wrong afterwards.
#include "compiler/check/check.h"
#include "tests/compiler/plans.h"

static bool scan(void *context, const tw_frame *frame, const tw_pass *pass,
                 const tw_pass_interface *interface, tw_pass_facts *facts) {
    (void)frame, (void)pass, (void)interface;
    static const uint32_t effects = TW_WRITES_ALL_COLORS;
    facts->outputs = 1;
    facts->effects = &effects;
    *facts->bindings =
        (tw_binding_facts){VK_SHADER_STAGE_FRAGMENT_BIT,
                           .pixel = {context ? *(tw_pixel_verdict *)context : TW_PIXEL_BY_UV}};
    return true;
}

static void expect_fault(const tw_program *program, const char *text) {
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    assert_false(tw_check_plan(&diagnostics, program, program->plans));
    assert_contains(assert_reported(&diagnostics, "plan-contents")->text, text);
    tw_diagnostics_free(&diagnostics);
}

static void the_checker_wants_each_condition(void **state) {
    (void)state;
    test_write("show.frag", "");
    const tw_program *written = try_compile(
        "mali-g76", TW_SCHEDULE_BEST,
        "resources: {out: {import: present}, g: {}}\n"
        "passes: [{name: a, color: g}, {name: b, sample: g, color: out, fullscreen: show.frag}]");
    assert_string_equal(steps_of(written->plans), "a | b");
    const tw_program *program = tw_compile(test_arena(), &reported, written->description,
                                           &(tw_compile_options){.scan = scan});
    assert_string_equal(steps_of(program->plans), "a b");
    tw_plan_pass *pass = &program->plans->steps.items->passes.items[1];
    pass->takes_area = true;
    expect_fault(program, "may run over an area");
    pass->facts->bindings->own_stages = VK_SHADER_STAGE_FRAGMENT_BIT;
    expect_fault(program, "a descriptor of the application's");
    pass->facts->bindings->pixel.verdict = TW_PIXEL_OFFSET;
    expect_fault(program, "other texels");
}

static void a_fetch_in_an_area_costs_that_area(void **state) {
    (void)state;
    test_write("show.frag", "");
    const tw_program *written = try_compile("desktop", TW_SCHEDULE_BEST,
                                            "resources: {out: {import: present}, g: {}}\n"
                                            "passes: [{name: a, color: g},\n"
                                            "         {name: b, sample: g, color: out, fullscreen: "
                                            "show.frag, area: [0, 0, 0.5, 0.5]}]");
    tw_pixel_verdict verdicts[] = {TW_PIXEL_FETCHED, TW_PIXEL_BY_UV};
    for (size_t i = 0; i < TW_COUNT(verdicts); i++) {
        const tw_program *program =
            tw_compile(test_arena(), &reported, written->description,
                       &(tw_compile_options){
                           .extent = {2400, 1080}, .scan = scan, .scan_context = &verdicts[i]});
        assert_int_equal(step_with(program->plans, "b")->traffic.sampled,
                         i ? FULL_IMAGE : FULL_IMAGE / 4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_checker_wants_each_condition),
                                       cmocka_unit_test(a_fetch_in_an_area_costs_that_area)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
