// How plans avoid three kinds of hazard, and that the checker reports a plan that doesn't.
#include "compiler/check/check.h"
#include "tests/compiler/plans.h"

#define VERTEX VK_PIPELINE_STAGE_VERTEX_SHADER_BIT
#define FRAGMENT VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT

#define DEPTH_FRAME                                                        \
    "resources: {out: {import: present}, depth: {depth: 24}, other: {}}\n" \
    "passes:\n"                                                            \
    "  - {name: prepass, depth: depth}\n"
#define SOFT "  - {name: soft, depth_test: depth, sample: depth, color: out}\n"

static const tw_program *compile(const char *platform, const char *text) {
    const tw_program *program = try_compile(platform, TW_SCHEDULE_BEST, text);
    assert_no_errors(&reported);
    return program;
}

static void expect_fault(const tw_program *program, const char *id, const char *text) {
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    assert_false(tw_check_plan(&diagnostics, program, program->plans));
    assert_contains(assert_reported(&diagnostics, id)->text, text);
    tw_diagnostics_free(&diagnostics);
}

static const tw_program *with_reader(const char *keys) {
    return compile("mali-g76",
                   tw_format(test_arena(),
                             "resources: {out: {import: present}, map: {size: [8, 8]}}\n"
                             "shaders: {own: {vertex: a.vert, fragment: a.frag}}\n"
                             "passes: [{name: bake, color: map}, {name: show, color: out, %s}]\n",
                             keys));
}

static void an_unplaced_use_waits_in_each_stage_that_might_make_it(void **unused) {
    (void)unused;
    static const struct {
        const char *keys;
        VkPipelineStageFlags stages;
    } readers[] = {
        {"sample: map", VERTEX | FRAGMENT | VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT},
        {"sample: map, draw: {}", VERTEX | FRAGMENT},
        {"storage_read: map, fullscreen: own", VERTEX | FRAGMENT},
        {"sample: map, fullscreen: a.frag", FRAGMENT},
        {"sample: [{resource: map, stages: [fragment]}]", FRAGMENT},
    };
    test_write("a.vert", "");
    test_write("a.frag", "");
    for (size_t i = 0; i < TW_COUNT(readers); i++) {
        const tw_program *program = with_reader(readers[i].keys);
        tw_command *barrier = (tw_command *)barrier_before(program->plans, "show", "map");
        assert_int_equal(barrier->after.stages, readers[i].stages);
        barrier->after.stages = FRAGMENT;
        if (readers[i].stages != FRAGMENT)
            expect_fault(program, "plan-hazard", "read after write on 'map'");
    }
}

// No wait for a vertex stage holds a mesh stage back, and none for a compute stage holds a ray.
static void a_stage_that_devices_may_lack_waits_only_where_a_pass_has_it(void **unused) {
    (void)unused;
    enum { COMPUTE = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT };
    enum { RAY = VK_PIPELINE_STAGE_RAY_TRACING_SHADER_BIT_KHR };
    static const struct {
        const char *keys;
        VkPipelineStageFlags stages, too_few;
    } readers[] = {
        {"color: out, sample: map, draw: {shader: wide}",
         VERTEX | VK_PIPELINE_STAGE_GEOMETRY_SHADER_BIT | FRAGMENT, VERTEX | FRAGMENT},
        {"color: out, sample: map, draw: {}", VERTEX | FRAGMENT, FRAGMENT},
        {"color: out, sample: {resource: map, stages: mesh}", VK_PIPELINE_STAGE_MESH_SHADER_BIT_EXT,
         VERTEX},
        {"kind: compute, keep: true, sample: map", COMPUTE, RAY},
        {"kind: compute, keep: true, sample: map, shaders: rays", COMPUTE | RAY, COMPUTE},
        {"kind: compute, keep: true, sample: {resource: map, stages: miss}", RAY, COMPUTE},
    };
    test_write("a.glsl", "");
    for (size_t i = 0; i < TW_COUNT(readers); i++) {
        const tw_program *program = compile(
            "desktop",
            tw_format(
                test_arena(),
                "resources: {out: {import: present}, map: {size: [8, 8]}}\n"
                "shaders: {wide: {vertex: a.glsl, geometry: a.glsl}, rays: {raygen: a.glsl}}\n"
                "passes: [{name: bake, color: map}, {name: ui, color: out}, {name: show, %s}]\n",
                readers[i].keys));
        tw_command *barrier = (tw_command *)barrier_before(program->plans, "show", "map");
        assert_int_equal(barrier->after.stages, readers[i].stages);
        barrier->after.stages = readers[i].too_few;
        expect_fault(program, "plan-hazard", "read after write on 'map'");
    }
}

static void a_sampler_stays_out_of_a_render_pass_that_attaches_its_image(void **unused) {
    (void)unused;
    const char *frame = DEPTH_FRAME "  - {name: ssao, sample: depth, color: other, covers: true}\n"
                                    "  - {name: lit, depth_test: depth, read: other, color: out}\n";
    const char *const platforms[] = {"android", "mali-g76"};
    for (size_t i = 0; i < TW_COUNT(platforms); i++) {
        const tw_plan *plan = plan_for(platforms[i], frame);
        assert_string_equal(steps_of(plan), "prepass | ssao | lit");
        assert_contains(step_with(plan, "ssao")->end_reason, "which 'lit' has on the tile");
    }
}

static void without_store_op_none_a_tested_depth_is_sampled_from_a_copy(void **unused) {
    (void)unused;
    const tw_program *program =
        compile("android", DEPTH_FRAME SOFT
                "  - {name: fog, depth_test: depth, sample: depth, color: out}\n"
                "  - {name: more, depth: depth, color: out}\n"
                "  - {name: last, depth_test: depth, sample: depth, color: out}\n");
    assert_string_equal(steps_of(program->plans),
                        "prepass | soft (copy of depth) | soft fog more | "
                        "last (copy of depth) | last");
    // The copy from before `more` is stale.
    tw_part *last = &step_with(program->plans, "last")->passes.items[0].uses.items[2].part;
    tw_plan_resource *stale = (tw_plan_resource *)resource_named(program->plans, "depth.copy");
    stale->last_step = program->plans->steps.count;
    stale->offset = program->plans->memory_bytes;
    program->plans->memory_bytes += stale->bytes;
    last->resource = (uint32_t)(stale - program->plans->resources.items);
    expect_fault(program, "plan-contents", "should hold what 'more' wrote");
}

static void a_copy_that_keeps_the_two_apart_stays(void **unused) {
    (void)unused;
    const char *frame = "resources: {out: {import: present}, depth: &d {depth: 16}, seen: *d}\n"
                        "passes:\n"
                        "  - {name: prepass, depth: depth}\n"
                        "  - {name: copy, copy: {from: depth, to: seen}}\n"
                        "  - {name: soft, depth_test: depth, sample: seen, color: out}\n";
    assert_string_equal(steps_of(plan_for("android", frame)), "prepass | copy | soft");
    assert_string_equal(steps_of(plan_for("mali-g76", frame)), "prepass | soft");
}

static void the_checker_reports_a_store_op_beside_a_sampler(void **unused) {
    (void)unused;
    const tw_program *program = compile("mali-g76", DEPTH_FRAME SOFT);
    tw_step *step = (tw_step *)step_with(program->plans, "soft");
    tw_attachment *depth = (tw_attachment *)attachment_in(program->plans, "soft", "depth");
    depth->store = TW_STORE_DONT_CARE;
    expect_fault(program, "plan-merging", "stores or discards it");
    depth->store = TW_STORE_NONE;

    // A dependency by region does not do in place of the closing subpass.
    tw_synchronization *fallback = &step->synchronization[TW_WITHOUT_STORE_NONE];
    *TW_PUSH(test_arena(), &fallback->dependencies) =
        (tw_dependency){0, 0, fallback->closing->before, fallback->closing->after};
    step->subpasses.items[0].feedback = *fallback->closing;
    *TW_PUSH(test_arena(), &step->synchronization[TW_AS_PLANNED].dependencies) =
        fallback->dependencies.items[fallback->dependencies.count - 1];
    *fallback->closing = (tw_inner_barrier){0};
    expect_fault(program, "plan-hazard", "write after read on 'depth'");
}

static void the_checker_reports_a_part_of_an_import_that_is_left_as_it_came(void **unused) {
    (void)unused;
    const tw_program *program =
        compile("android", "resources: {atlas: {import: keep, size: [8, 8], layers: 2}}\n"
                           "passes: [{name: decals, color: atlas.layer0}]\n");
    tw_commands *end = &program->plans->end[TW_AS_PLANNED];
    assert_int_equal(end->count, 2);
    assert_int_equal(end->items[1].part.layer, 1);
    end->count--;
    expect_fault(program, "plan-layout", "'atlas'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unplaced_use_waits_in_each_stage_that_might_make_it),
        cmocka_unit_test(a_stage_that_devices_may_lack_waits_only_where_a_pass_has_it),
        cmocka_unit_test(a_sampler_stays_out_of_a_render_pass_that_attaches_its_image),
        cmocka_unit_test(without_store_op_none_a_tested_depth_is_sampled_from_a_copy),
        cmocka_unit_test(a_copy_that_keeps_the_two_apart_stays),
        cmocka_unit_test(the_checker_reports_a_store_op_beside_a_sampler),
        cmocka_unit_test(the_checker_reports_a_part_of_an_import_that_is_left_as_it_came),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
