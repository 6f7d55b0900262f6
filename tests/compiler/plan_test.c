// Loads, stores, barriers, memory and warnings.
#include "compiler/advice/advice.h"
#include "compiler/plan/scopes.h"
#include "tests/compiler/plans.h"
#include "tests/compiler/random_frame.h"

#define WITHOUT_NONE "extends: mali-g76\nstore_op_none: false\n"
#define FRAGMENT VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT
#define COLOR_OUTPUT VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT

static void a_merged_g_buffer_never_leaves_the_tile(void **state) {
    (void)state;
    const tw_plan *plan =
        plan_for("mali-g76", test_read(TW_SOURCE_DIR "/tests/frames/small_deferred.yaml", NULL));
    const tw_attachment *albedo = attachment_in(plan, "gbuffer", "albedo");
    assert_int_equal(albedo->load, TW_LOAD_CLEAR);
    assert_int_equal(albedo->store, TW_STORE_DONT_CARE);
    assert_int_equal(attachment_in(plan, "gbuffer", "backbuffer")->load, TW_LOAD_DONT_CARE);
    assert_true(resource_named(plan, "depth")->transient);
    assert_int_equal(plan->memory_bytes, 1024 * 1024 * 2);

    const tw_step *step = step_with(plan, "gbuffer");
    assert_int_equal(step->subpasses.count, 5);
    assert_int_equal(step->passes.items[1].interface.bindings.items[0].kind, TW_BINDING_INPUT);
    const tw_command *shadow = barrier_before(plan, "gbuffer", "shadow");
    assert_int_equal(shadow->before.access, VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT);
    assert_true(shadow->after.stages & FRAGMENT);
    assert_int_equal(shadow->after.access, VK_ACCESS_SHADER_READ_BIT);
}

static void barriers_name_only_the_stages_that_are_used(void **state) {
    (void)state;
    const tw_plan *plan =
        plan_for("mali-g76",
                 "resources: {out: {import: present}, commands: {bytes: 64}, height: {size: 0.5}}\n"
                 "passes:\n"
                 "  - {name: height, color: height}\n"
                 "  - {name: cull, kind: compute, storage_write: commands, covers: true}\n"
                 "  - {name: a, indirect: commands, sample: [{resource: height, stages: "
                 "[vertex]}], color: out}\n"
                 "  - {name: b, indirect: commands, sample: &late [{resource: height, stages: "
                 "[fragment]}], color: out, merge: false}\n"
                 "  - {name: c, sample: *late, color: out}\n");
    const tw_command *commands = barrier_before(plan, "a", "commands");
    assert_int_equal(commands->before.stages,
                     VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT);
    assert_int_equal(commands->after.stages, VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT);
    assert_int_equal(barrier_before(plan, "a", "height")->after.stages,
                     VK_PIPELINE_STAGE_VERTEX_SHADER_BIT);
    assert_int_equal(barrier_before(plan, "b", "height")->after.stages, FRAGMENT);
    assert_null(barrier_before(plan, "b", "commands"));
    assert_null(barrier_before(plan, "c", "height"));
    // The next frame's write waits for this frame's reads, with nothing to flush.
    assert_int_equal(barrier_before(plan, "cull", "commands")->before.access & TW_WRITE_ACCESS, 0);
}

static VkAccessFlags writes_ordered(const tw_plan *plan, uint32_t from, uint32_t to) {
    TW_EACH (const tw_dependency, each,
             plan->steps.items->synchronization[TW_AS_PLANNED].dependencies)
        if (each->from == from && each->to == to)
            return each->before.access;
    return 0;
}

static void a_dependency_covers_every_layout_that_changes_along_it(void **state) {
    (void)state;
    const VkAccessFlags both =
        VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
    const char *resources =
        "resources: {out: {import: present}, glow: {export: true}, depth: {depth: 16}}\n";
    const tw_plan *plan = plan_for(
        "mali-g76", tw_format(test_arena(),
                              "%spasses: [{name: first, color: glow, depth: depth},\n"
                              "         {name: second, color: out, depth: depth},\n"
                              "         {name: third, color: [out, glow], depth_test: depth}]\n",
                              resources));
    assert_string_equal(steps_of(plan), "first second third");
    assert_int_equal(writes_ordered(plan, 0, 2), both);

    // The second subpass only preserves depth.
    plan =
        plan_for("mali-g76", tw_format(test_arena(),
                                       "%spasses: [{name: first, color: glow, depth: depth},\n"
                                       "         {name: second, color: out, read: glow},\n"
                                       "         {name: third, color: out, depth_test: depth}]\n",
                                       resources));
    assert_string_equal(steps_of(plan), "first second third");
    assert_int_equal(writes_ordered(plan, 1, 2), both);
}

static void depth_that_is_only_tested_is_not_stored_again(void **state) {
    (void)state;
    const char *frame = "resources: {out: {import: present}, depth: {depth: 24}}\n"
                        "passes:\n"
                        "  - {name: prepass, depth: depth}\n"
                        "  - {name: soft, depth_test: depth, sample: depth, color: out}\n"
                        "  - {name: later, depth_test: depth, color: out, merge: false}\n";
    const tw_attachment *depth = attachment_in(plan_for("mali-g76", frame), "soft", "depth");
    assert_int_equal(depth->store, TW_STORE_NONE);
    assert_int_equal(depth->first_layout, VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL);
    assert_int_equal(attachment_in(plan_for(WITHOUT_NONE, frame), "soft", "depth")->store,
                     TW_STORE_STORE);
}

static void only_the_resolve_of_a_multisampled_image_is_stored(void **state) {
    (void)state;
    const tw_plan *plan = plan_for(
        "mali-g76",
        "resources: {out: {import: present}, scene: {samples: 4}, depth: {depth: 24, samples: 4}}\n"
        "passes:\n"
        "  - {name: opaque, color: scene, depth: depth}\n"
        "  - {name: glass, color: scene, depth_test: depth}\n"
        "  - {name: post, read: scene, color: out}\n");
    assert_string_equal(steps_of(plan), "opaque glass | post");
    assert_true(resource_named(plan, "scene")->transient);
    assert_int_equal(plan->traffic_bytes, 3 * FULL_IMAGE);
}

static void what_outlives_a_frame_is_one_object_in_every_plan(void **state) {
    (void)state;
    const tw_program *program =
        try_compile("mali-g76", TW_SCHEDULE_BEST,
                    "options: {show: [true, false]}\n"
                    "resources: {out: {import: present}, paint: {persistent: true}}\n"
                    "passes:\n"
                    "  - {name: paint, color: paint}\n"
                    "  - {name: show, when: show, sample: paint, color: out}\n");
    const tw_plan_resource *shown = resource_named(&program->plans[0], "paint");
    const tw_plan_resource *hidden = resource_named(&program->plans[1], "paint");
    assert_int_equal(shown->object, hidden->object);
    assert_int_equal(shown->usage, hidden->usage);
    assert_int_equal(shown->resting_layout, hidden->resting_layout);
}

static void aliasing_comes_within_five_percent_of_the_peak(void **state) {
    (void)state;
    double excess = 0;
    const int frames = 60;
    for (int seed = 0; seed < frames; seed++) {
        random_frame frame = random_frame_generate(test_arena(), seed, 10 + seed);
        const tw_plan *plan = plan_for("desktop", random_frame_yaml(test_arena(), &frame));
        uint64_t peak = 1, heap = 1;
        for (uint32_t s = 0; s < plan->steps.count; s++) {
            uint64_t live = 0;
            TW_EACH (const tw_plan_resource, each, plan->resources) {
                if (each->role != TW_ROLE_TEMPORARY || each->transient || s < each->first_step ||
                    s > each->last_step)
                    continue;
                live += each->bytes;
                heap = each->offset + each->bytes > heap ? each->offset + each->bytes : heap;
            }
            peak = live > peak ? live : peak;
        }
        assert_true(heap >= peak);
        excess += (double)heap / (double)peak - 1;
    }
    print_message("heaps are %.2f%% over the peak\n", 100 * excess / frames);
    assert_true(excess / frames < 0.05);
}

static const char *depth_frame(const char *second) {
    return tw_format(test_arena(),
                     "resources: {out: {import: present}, depth: {depth: 24, stencil: true}}\n"
                     "passes:\n"
                     "  - {name: first, color: out, depth: depth, state: {depth_compare: less}}\n"
                     "  - {name: second, color: out, %s}\n",
                     second);
}

static void passes_that_defeat_early_depth_are_warned_of(void **state) {
    (void)state;
    const char *causes[][2] = {
        {"depth: depth, state: {depth_compare: always}", "always"},
        {"depth: depth, state: {depth_compare: greater}", "flips"},
        {"depth: depth, clear: [depth]", "clears depth inside"},
        {"depth: depth, blend: alpha", "blends"},
        {"depth: depth, state: {stencil: {compare: equal}}", "stencil"},
    };
    for (size_t i = 0; i < TW_COUNT(causes); i++) {
        const tw_diagnostic *warning =
            diagnostic_for("adreno-640", "early-depth-lost", depth_frame(causes[i][0]));
        assert_contains(warning->text, causes[i][1]);
        assert_non_null(warning->hint);
        plan_for("desktop", depth_frame(causes[i][0]));
        assert_int_equal(reported.list.count, 0);
    }
    plan_for("adreno-640", depth_frame("depth_test: depth, blend: alpha"));
    assert_int_equal(reported.list.count, 0);
}

static void other_mobile_costs_are_warned_of(void **state) {
    (void)state;
    assert_contains(
        diagnostic_for(
            "mali-g76", "compression-lost",
            "resources: {image: {export: true}}\n"
            "passes: [{name: a, color: image}, {name: b, kind: compute, storage_write: image}]\n")
            ->text,
        "19.8 MiB");
    assert_contains(diagnostic_for("mali-g71", "over-tile-budget",
                                   "resources: {a: &wide {format: R16G16B16A16_SFLOAT, export: "
                                   "true}, b: *wide, c: *wide}\n"
                                   "passes: [{name: p, color: [a, b, c]}]\n")
                        ->hint,
                    "64 bits");
    diagnostic_for("android", "too-many-storage-buffers",
                   "resources: {a: &buffer {bytes: 4, export: true}, b: *buffer, c: *buffer, d: "
                   "*buffer, e: *buffer}\n"
                   "passes: [{name: p, kind: compute, storage_write: [a, b, c, d, e]}]\n");
}

static void layers_and_volumes_have_limits_of_their_own(void **state) {
    (void)state;
    const char *const images[][2] = {{"size: [4, 4], layers: 257", "257 layers"},
                                     {"size: [4, 4, 1024]", "1024 pixels a side"}};
    for (size_t i = 0; i < TW_COUNT(images); i++) {
        const char *frame = tw_format(test_arena(),
                                      "resources: {big: {export: true, %s}}\n"
                                      "passes: [{name: p, kind: compute, storage_write: big}]\n",
                                      images[i][0]);
        assert_contains(diagnostic_for("android", "platform-limit", frame)->text, images[i][1]);
        plan_for("desktop", frame);
    }
}

static tw_advice first_advice(const char *platform, const char *text) {
    const tw_program *program = try_compile(platform, TW_SCHEDULE_BEST, text);
    tw_advice_list advice = tw_advise(test_arena(), program, program->plans);
    assert_true(advice.count > 0);
    return advice.items[0];
}

static void advice_is_priced_by_recompiling(void **state) {
    (void)state;
    tw_advice advice =
        first_advice("mali-g71", "resources: {out: {import: present}, a: {}, b: {}, c: {}, d: {}}\n"
                                 "passes: [{name: gbuffer, color: [a, b, c, d]}, {name: light, "
                                 "read: [a, b, c, d], color: out}]\n");
    assert_contains(advice.text, "32 fewer colour bits");
    assert_int_equal(advice.saved_bytes, 8 * FULL_IMAGE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_merged_g_buffer_never_leaves_the_tile),
        cmocka_unit_test(barriers_name_only_the_stages_that_are_used),
        cmocka_unit_test(a_dependency_covers_every_layout_that_changes_along_it),
        cmocka_unit_test(depth_that_is_only_tested_is_not_stored_again),
        cmocka_unit_test(only_the_resolve_of_a_multisampled_image_is_stored),
        cmocka_unit_test(what_outlives_a_frame_is_one_object_in_every_plan),
        cmocka_unit_test(aliasing_comes_within_five_percent_of_the_peak),
        cmocka_unit_test(passes_that_defeat_early_depth_are_warned_of),
        cmocka_unit_test(other_mobile_costs_are_warned_of),
        cmocka_unit_test(layers_and_volumes_have_limits_of_their_own),
        cmocka_unit_test(advice_is_priced_by_recompiling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
