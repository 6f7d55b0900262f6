// Frames that render graphs are known to get wrong. Each is drawn on a tiler and on a desktop, with
// and without poison, and compared with the CPU; then its plan is looked at.
#include "compiler/compile.h"
#include "graph/read/read.h"
#include "support/text.h"
#include "tests/pixels/trial.h"
#include "tests/testing.h"

#include <string.h>

enum { SCREEN, A, B, C, D };
enum { FIRST_OPTION = 1 };

#define IMAGE(format, ...) \
    { format, RECIPE_FULL, TW_IMAGE_2D, 1, 1, 1, __VA_ARGS__ }
#define COLOR IMAGE(RECIPE_RGBA8, RECIPE_TEMPORARY, 0x40302010)
#define DEPTH IMAGE(RECIPE_DEPTH, RECIPE_TEMPORARY, 0x81)
#define PRESENT IMAGE(RECIPE_RGBA8, RECIPE_PRESENT)
#define BUFFER \
    { RECIPE_BUFFER, RECIPE_FIXED, TW_IMAGE_2D, 1, 1, 1 }
#define USE(kind, resource) \
    { TW_USE_##kind, resource, TW_NONE, TW_NONE }
#define WHEN_ON .when_mask = FIRST_OPTION, .when_value = FIRST_OPTION
#define WHEN_OFF .when_mask = FIRST_OPTION

// The unused entries of a pass's `uses` are zero, which no real use is: it would name mip 0.
static recipe *make(const recipe_resource *resources, size_t resource_count,
                    const recipe_pass *passes, size_t pass_count) {
    recipe *frame = TW_NEW(test_arena(), recipe, 1);
    memcpy(frame->resources, resources, resource_count * sizeof *resources);
    frame->resource_count = (uint32_t)resource_count;
    for (size_t i = 0; i < pass_count; i++) {
        recipe_pass pass = passes[i];
        while (pass.uses[pass.use_count].mip || pass.uses[pass.use_count].layer)
            pass.use_count++;
        pass.salt = (uint32_t)i + 1;
        frame->option_count = pass.when_mask ? 2 : frame->option_count;
        *TW_PUSH(test_arena(), &frame->passes) = pass;
    }
    return frame;
}
#define MAKE(resources, passes) make(resources, TW_COUNT(resources), passes, TW_COUNT(passes))

static const rig_options setups[] = {
    {"mali-g76"},
    {"mali-g76", .poison = true},
    {"desktop", .backend = TW_BACKEND_DYNAMIC, .poison = true},
    {"mali-g76", .in_pieces = true},
};

// Switches the first option, if there is one, on and off again.
static void expect_right_pixels(const recipe *frame) {
    static const uint32_t settings[] = {0, 0, FIRST_OPTION, FIRST_OPTION, 0, FIRST_OPTION};
    for (size_t s = 0; s < TW_COUNT(setups); s++) {
        trial both = trial_start(frame, &setups[s]);
        for (size_t i = 0; i < (frame->option_count ? TW_COUNT(settings) : 2); i++) {
            trial_frame(&both, settings[i], false);
            if (i)
                trial_compare(&both);
        }
        rig_stop(both.device);
    }
}

static const tw_program *program_of(const char *path, const char *platform_name) {
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    const tw_platform *platform = tw_platform_load(test_arena(), &diagnostics, platform_name);
    const tw_description *description =
        tw_description_load(test_arena(), &diagnostics, path, platform);
    assert_no_errors(&diagnostics);
    const tw_program *program =
        tw_compile(test_arena(), &diagnostics, description, &(tw_compile_options){0});
    assert_no_errors(&diagnostics);
    tw_diagnostics_free(&diagnostics);
    return program;
}

// Checks the pixels, and gives the plan for a tiler with the options off.
static const tw_plan *draw_and_plan(const recipe *frame) {
    expect_right_pixels(frame);
    return program_of(write_recipe(frame), "mali-g76")->plans;
}

static const tw_step *step_of(const tw_plan *plan, const char *pass) {
    for (const tw_step *step = plan->steps.items; step < plan->steps.items + plan->steps.count;
         step++)
        for (uint32_t i = 0; i < step->passes.count; i++)
            if (!strcmp(step->passes.items[i].declared->name, pass))
                return step;
    return NULL;
}

static const tw_attachment *attachment_of(const tw_plan *plan, const char *pass, const char *name) {
    const tw_step *step = step_of(plan, pass);
    for (uint32_t i = 0; step && i < step->attachments.count; i++)
        if (!strcmp(plan->resources.items[step->attachments.items[i].part.resource].name, name))
            return &step->attachments.items[i];
    fail_msg("the step of %s doesn't attach %s", pass, name);
    return NULL;
}

// The barrier on a declared resource's mip before a pass's step.
static const tw_command *barrier_before(const tw_plan *plan, const char *pass, uint32_t resource,
                                        uint32_t mip) {
    const tw_commands *commands = &step_of(plan, pass)->synchronization[TW_AS_PLANNED].commands;
    for (const tw_command *it = commands->items; it < commands->items + commands->count; it++)
        if (it->kind == TW_COMMAND_BARRIER && it->part.mip == mip &&
            plan->resources.items[it->part.resource].declared == resource)
            return it;
    fail_msg("no barrier on r%u comes before %s", resource, pass);
    return NULL;
}

static void ui_in_a_render_pass_of_its_own_loads_the_scene(void **state) {
    (void)state;
    recipe_resource resources[] = {PRESENT, IMAGE(RECIPE_RGBA8, RECIPE_IMPORTED)};
    recipe_pass passes[] = {
        {.uses = {USE(COLOR, SCREEN), USE(COLOR, A)}},
        {.uses = {USE(COLOR, SCREEN), USE(COLOR, A)}, .blend = TW_BLEND_ALPHA, .never_merge = true},
    };
    const tw_plan *plan = draw_and_plan(MAKE(resources, passes));
    assert_int_equal(attachment_of(plan, "p1", "r0")->load, TW_LOAD_LOAD);
    assert_int_equal(attachment_of(plan, "p1", "r1")->load, TW_LOAD_LOAD);
}

static void depth_is_tested_and_sampled_at_once(void **state) {
    (void)state;
    recipe_resource resources[] = {PRESENT, DEPTH};
    recipe_pass passes[] = {
        {.uses = {USE(DEPTH, A)}, .depth_compare = VK_COMPARE_OP_LESS},
        {.uses = {USE(COLOR, SCREEN), USE(DEPTH_TEST, A), USE(SAMPLE, A)},
         .depth_compare = VK_COMPARE_OP_LESS},
        {.uses = {USE(COLOR, SCREEN), USE(SAMPLE, A)}, .blend = TW_BLEND_ADD, .never_merge = true},
    };
    const tw_attachment *depth = attachment_of(draw_and_plan(MAKE(resources, passes)), "p1", "r1");
    assert_int_equal(depth->first_layout, VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL);
    assert_int_equal(depth->store, TW_STORE_NONE);
}

static void multisampled_depth_is_resolved_to_be_sampled(void **state) {
    (void)state;
    recipe_resource resources[] = {PRESENT, DEPTH};
    resources[A].samples = 4;
    recipe_pass passes[] = {
        {.uses = {USE(DEPTH, A)}, .depth_compare = VK_COMPARE_OP_LESS},
        {.uses = {USE(COLOR, SCREEN), USE(SAMPLE, A)}},
    };
    const tw_plan *plan = draw_and_plan(MAKE(resources, passes));
    const tw_attachment *twin = attachment_of(plan, "p0", "r1.resolved");
    assert_true(twin->resolve_target && !plan->resources.items[twin->part.resource].transient);
}

static void an_outside_consumer_needs_an_export(void **state) {
    (void)state;
    recipe_resource resources[] = {PRESENT, IMAGE(RECIPE_RGBA8, RECIPE_EXPORTED), COLOR};
    recipe_pass passes[] = {
        {.uses = {USE(COLOR, A)}}, {.uses = {USE(COLOR, B)}}, {.uses = {USE(COLOR, SCREEN)}}};
    const tw_plan *plan = draw_and_plan(MAKE(resources, passes));
    assert_int_equal(attachment_of(plan, "p0", "r1")->store, TW_STORE_STORE);
    assert_null(step_of(plan, "p1"));
    assert_contains(test_run_ok("tilewright explain frame.yaml -p mali-g76").output,
                    plan->culled.items[0].reason);
}

static void a_sampler_waits_for_both_areas(void **state) {
    (void)state;
    recipe_resource resources[] = {PRESENT, COLOR};
    recipe_pass passes[] = {
        {.uses = {USE(COLOR, A)}, .area = {0, 0, 8, 12}},
        {.uses = {USE(COLOR, A)}, .area = {9, 1, 7, 10}, .never_merge = true},
        {.uses = {USE(COLOR, SCREEN), USE(SAMPLE, A)}},
    };
    const tw_plan *plan = draw_and_plan(MAKE(resources, passes));
    assert_true(step_of(plan, "p0") < step_of(plan, "p2"));
    assert_true(step_of(plan, "p1") < step_of(plan, "p2"));
}

static void one_mip_is_written_after_the_whole_image_is_read(void **state) {
    (void)state;
    recipe_resource resources[] = {PRESENT, COLOR, COLOR};
    resources[A].mips = 3;
    recipe_pass passes[] = {
        {.uses = {USE(COLOR, A)}},
        {.uses = {USE(COLOR, B), USE(SAMPLE, A)}},
        {.uses = {{TW_USE_COLOR, A, 1, TW_NONE}, {TW_USE_SAMPLE, A, 0, TW_NONE}}},
        {.uses = {USE(COLOR, SCREEN), USE(SAMPLE, A), USE(READ, B)}},
    };
    const tw_plan *plan = draw_and_plan(MAKE(resources, passes));
    assert_true(step_of(plan, "p1") < step_of(plan, "p2"));
    assert_int_equal(barrier_before(plan, "p2", A, 1)->part.mip_count, 1);
}

static void one_layer_and_the_whole_array_are_sampled(void **state) {
    (void)state;
    recipe_resource resources[] = {PRESENT, COLOR};
    resources[A].layers = 2;
    recipe_pass passes[] = {
        {.uses = {USE(COLOR, A)}},
        {.uses = {USE(COLOR, SCREEN), {TW_USE_SAMPLE, A, TW_NONE, 1}, USE(SAMPLE, A)}},
    };
    expect_right_pixels(MAKE(resources, passes));
}

// The last pass has one shader, and a pipeline for each render pass that it lands in.
#define WITH_FALLBACK(format, mips, layers) \
    { format, RECIPE_FULL, TW_IMAGE_2D, 1, mips, layers, RECIPE_TEMPORARY, 0x10, 0x70, true }

static void an_unwritten_layer_is_the_fallback_until_it_is_drawn_over(void **state) {
    (void)state;
    recipe_resource resources[] = {PRESENT,
                                   WITH_FALLBACK(RECIPE_RGBA8, 1, 2),
                                   {RECIPE_RGBA8, RECIPE_FULL, TW_IMAGE_2D, 1, 1, 2}};
    const recipe_pass readers[] = {
        {.uses = {USE(COLOR, B), USE(SAMPLE, A)}},
        {.uses = {USE(COLOR, B), USE(READ, A)}},
        {.uses = {USE(COLOR, B), USE(COLOR, A), USE(SAMPLE, A)}, .blend = TW_BLEND_ADD},
    };
    for (size_t i = 0; i < TW_COUNT(readers); i++) {
        recipe_pass passes[] = {
            {.uses = {{TW_USE_COLOR, A, TW_NONE, 0}}},
            readers[i],
            {.uses = {USE(COLOR, B), USE(COLOR, A)}, .blend = TW_BLEND_ADD},
            {.uses = {USE(COLOR, SCREEN), USE(SAMPLE, A), USE(SAMPLE, B)}},
        };
        expect_right_pixels(MAKE(resources, passes));
    }
}

static void an_unwritten_mip_is_the_fallback_until_it_is_drawn_over(void **state) {
    (void)state;
    recipe_resource resources[] = {PRESENT, WITH_FALLBACK(RECIPE_RGBA8, 2, 1), COLOR};
    recipe_pass passes[] = {
        {.uses = {{TW_USE_COLOR, A, 0, TW_NONE}}},
        {.uses = {USE(COLOR, B), USE(SAMPLE, A)}},
        {.uses = {{TW_USE_COLOR, A, 1, TW_NONE}}, .blend = TW_BLEND_ADD},
        {.uses = {USE(COLOR, SCREEN), USE(SAMPLE, A), USE(SAMPLE, B)}},
    };
    expect_right_pixels(MAKE(resources, passes));
}

static void a_tested_fallback_does_not_stay_outside_an_area(void **state) {
    (void)state;
    recipe_resource resources[] = {PRESENT, WITH_FALLBACK(RECIPE_DEPTH, 1, 1), COLOR};
    recipe_pass passes[] = {
        {.uses = {USE(COLOR, B), USE(DEPTH_TEST, A)}, .depth_compare = VK_COMPARE_OP_LESS},
        {.uses = {USE(COLOR, B), USE(DEPTH, A)},
         .depth_compare = VK_COMPARE_OP_GREATER,
         .area = {1, 1, 3, 3}},
        {.uses = {USE(COLOR, SCREEN), USE(READ, A), USE(READ, B)}},
    };
    expect_right_pixels(MAKE(resources, passes));
}

static void a_read_of_its_own_new_attachment_is_never_the_fallback(void **state) {
    (void)state;
    recipe_resource resources[] = {PRESENT, WITH_FALLBACK(RECIPE_RGBA8, 1, 1), COLOR};
    recipe_pass passes[] = {
        {.uses = {USE(COLOR, B), USE(COLOR, A), USE(READ, A)}},
        {.uses = {USE(COLOR, SCREEN), USE(READ, A), USE(READ, B)}},
    };
    expect_right_pixels(MAKE(resources, passes));
}

static void expect_right_on(const recipe *frame, rig_options options) {
    trial both = trial_start(frame, &options);
    trial_frame(&both, 0, false);
    trial_compare(&both);
    rig_stop(both.device);
}

static void subpasses_that_only_keep_early_depth_are_ordered(void **state) {
    (void)state;
    recipe_resource resources[] = {PRESENT, DEPTH, COLOR, COLOR, COLOR};
    recipe_pass passes[] = {
        {.uses = {USE(COLOR, B), USE(DEPTH, A)}, .depth_compare = VK_COMPARE_OP_LESS},
        {.uses = {USE(COLOR, C), USE(READ, B)}},
        {.uses = {USE(COLOR, D)}},
        {.uses = {USE(COLOR, SCREEN), USE(DEPTH, A), USE(READ, C), USE(READ, D)},
         .depth_compare = VK_COMPARE_OP_LESS},
    };
    expect_right_on(MAKE(resources, passes), (rig_options){"adreno-640", TW_SCHEDULE_DECLARED});
}

static void mark_all_secondary(void *context, tw_program *program) {
    (void)context;
    TW_EACH (const tw_step, step, program->plans->steps)
        TW_EACH (const tw_plan_pass, pass, step->passes)
            ((tw_pass *)pass->declared)->secondary = true;
}

static void secondaries_write_a_depth_that_a_like_render_pass_only_tests(void **state) {
    (void)state;
    recipe_resource resources[] = {PRESENT, IMAGE(RECIPE_DEPTH, RECIPE_PERSISTENT, 0x81)};
    recipe_pass passes[] = {
        {.uses = {USE(COLOR, SCREEN), USE(DEPTH_TEST, A)}, .depth_compare = VK_COMPARE_OP_LESS},
        {.uses = {USE(COLOR, SCREEN), USE(DEPTH, A)}, .depth_compare = VK_COMPARE_OP_LESS},
    };
    expect_right_on(MAKE(resources, passes),
                    (rig_options){"android", TW_SCHEDULE_NAIVE, TW_BACKEND_RENDER_PASS,
                                  .amend = mark_all_secondary});
}

// After another plan, older validation layers would see a hazard without it.
static void a_barrier_after_reads_names_their_access(void **state) {
    (void)state;
    recipe_resource resources[] = {PRESENT, COLOR};
    recipe_pass passes[] = {
        {.uses = {USE(COLOR, A)}},
        {.uses = {USE(COLOR, SCREEN), USE(SAMPLE, A)}},
        {.uses = {USE(COLOR, A)}, .blend = TW_BLEND_ADD},
        {.uses = {USE(COLOR, SCREEN), USE(SAMPLE, A)}, .blend = TW_BLEND_ADD},
    };
    const tw_plan *plan = draw_and_plan(MAKE(resources, passes));
    assert_int_equal(barrier_before(plan, "p2", A, 0)->before.access, VK_ACCESS_SHADER_READ_BIT);
}

static void an_option_splits_the_tonemap_from_the_scene(void **state) {
    (void)state;
    recipe_resource resources[] = {PRESENT, COLOR, COLOR};
    resources[B].has_fallback = true;
    recipe_pass passes[] = {
        {.uses = {USE(COLOR, A)}},
        {.uses = {USE(COLOR, B), USE(SAMPLE, A)}, WHEN_ON},
        {.uses = {USE(COLOR, SCREEN), USE(READ, A), USE(READ, B)}},
    };
    const tw_plan *off = draw_and_plan(MAKE(resources, passes)), *on = off + 1;
    assert_ptr_equal(step_of(off, "p0"), step_of(off, "p2"));
    assert_ptr_not_equal(step_of(on, "p0"), step_of(on, "p2"));
}

static void drawing_an_image_again_waits_for_the_first_time(void **state) {
    (void)state;
    recipe_resource resources[] = {PRESENT, IMAGE(RECIPE_RGBA8, RECIPE_EXPORTED)};
    recipe_pass passes[] = {
        {.uses = {USE(COLOR, SCREEN)}, .never_merge = true},
        {.uses = {USE(COLOR, A)}, .never_merge = true},
        {.uses = {USE(COLOR, SCREEN)}, .discards = true, .blend = TW_BLEND_ADD},
    };
    const tw_plan *plan = draw_and_plan(MAKE(resources, passes));
    assert_true(barrier_before(plan, "p2", SCREEN, 0)->before.access &
                VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT);
}

static void buffers_and_images_share_memory_behind_barriers(void **state) {
    (void)state;
    recipe_resource resources[] = {PRESENT, BUFFER, BUFFER, BUFFER, COLOR};
    recipe_pass passes[] = {
        {TW_PASS_COMPUTE, {USE(STORAGE_WRITE, A)}},
        {TW_PASS_COMPUTE, {USE(STORAGE_WRITE, B), USE(STORAGE_READ, A)}},
        {TW_PASS_COMPUTE, {USE(STORAGE_WRITE, C), USE(UNIFORMS, B)}},
        {.uses = {USE(COLOR, D), USE(STORAGE_READ, C)}},
        {.uses = {USE(COLOR, SCREEN), USE(SAMPLE, D)}},
    };
    const tw_plan *plan = draw_and_plan(MAKE(resources, passes));
    uint64_t unshared = 0;
    for (uint32_t i = 0; i < plan->resources.count; i++)
        if (plan->resources.items[i].role == TW_ROLE_TEMPORARY)
            unshared += plan->resources.items[i].bytes;
    assert_true(plan->memory_bytes < unshared);
    assert_true(barrier_before(plan, "p2", C, 0)->acquires);
    assert_true(barrier_before(plan, "p3", D, 0)->acquires);
}

static void pipelines_follow_their_render_passes_between_options(void **state) {
    (void)state;
    recipe_resource resources[] = {PRESENT, COLOR, DEPTH, COLOR};
    recipe_pass passes[] = {
        {.uses = {USE(COLOR, A)}},
        {.uses = {USE(COLOR, A), USE(DEPTH, B)}, .depth_compare = VK_COMPARE_OP_LESS, WHEN_OFF},
        {.uses = {USE(COLOR, C), USE(READ, A)}},
        {.uses = {USE(COLOR, C), USE(SAMPLE, A)}, .blend = TW_BLEND_ADD, WHEN_ON},
        {.uses = {USE(COLOR, SCREEN), USE(READ, C)}},
    };
    const tw_plan *off = draw_and_plan(MAKE(resources, passes)), *on = off + 1;
    assert_int_equal(off->steps.count, 1);
    assert_int_equal(on->steps.count, 2);
}

static recipe *with_history(uint32_t when) {
    recipe_resource resources[] = {PRESENT, COLOR};
    recipe_pass passes[] = {
        {.uses = {USE(COLOR, A)}},
        {.uses = {USE(COLOR, A), {TW_USE_SAMPLE, A, TW_NONE, TW_NONE, .previous = true}},
         .when_mask = when,
         .when_value = when},
        {.uses = {USE(COLOR, SCREEN), USE(READ, A)}},
    };
    return MAKE(resources, passes);
}

static void history_that_an_option_switches_on_starts_clear(void **state) {
    (void)state;
    expect_right_pixels(with_history(FIRST_OPTION));
}

static void history_starts_again_after_a_resize_up_and_back(void **state) {
    (void)state;
    const VkExtent2D extents[] = {TRIAL_EXTENT, {40, 30}, TRIAL_EXTENT};
    trial both = trial_start(with_history(0), &setups[1]);
    for (size_t i = 0; i < TW_COUNT(extents); i++) {
        if (i)
            trial_resize(&both, extents[i], (rig_screen){0});
        for (int frame = 0; frame < 3; frame++) {
            trial_frame(&both, 0, false);
            trial_compare(&both);
        }
    }
    rig_stop(both.device);
}

// A search that took exponential time would never finish.
static void two_hundred_passes_each_read_the_two_before(void **state) {
    (void)state;
    enum { COUNT = 200 };
    tw_text text = {test_arena()};
    tw_append(&text, "tilewright: 1\nresources:\n");
    for (int i = 0; i < COUNT; i++)
        tw_append(&text, "  r%d: {%s}\n", i, i + 1 < COUNT ? "channels: 4" : "import: present");
    tw_append(&text, "passes:\n  - {name: p0, color: [r0]}\n  - {name: p1, color: [r1]}\n");
    for (int i = 2; i < COUNT; i++)
        tw_append(&text, "  - {name: p%d, read: [r%d, r%d], color: [r%d], covers: true}\n", i,
                  i - 1, i - 2, i);
    const tw_plan *plan = program_of(test_write("chain.yaml", text.data), "mali-g76")->plans;
    assert_int_equal(plan->culled.count, 0);
    assert_int_equal(plan->steps.count, 1); // a few shared slots serve them all
}

static void forget_to_store(void *context, tw_program *program) {
    (void)context;
    program->plans[0].steps.items[0].attachments.items[0].store = TW_STORE_DONT_CARE;
}

static void forget_to_load(void *context, tw_program *program) {
    (void)context;
    program->plans[0].steps.items[1].attachments.items[0].load = TW_LOAD_DONT_CARE;
}

// A software driver keeps what it may discard, so these tests are only as good as the poison.
static void poison_shows_a_wrong_store_or_load(void **state) {
    (void)state;
    recipe_resource resources[] = {PRESENT, COLOR};
    recipe_pass passes[] = {
        {.uses = {USE(COLOR, A)}},
        {.uses = {USE(COLOR, A)}, .blend = TW_BLEND_ADD, .never_merge = true},
        {.uses = {USE(COLOR, SCREEN), USE(SAMPLE, A)}},
    };
    const recipe *frame = MAKE(resources, passes);
    expect_right_pixels(frame);
    for (int i = 0; i < 4; i++) {
        rig_options options = setups[1 + i / 2];
        options.amend = i % 2 ? forget_to_load : forget_to_store;
        trial both = trial_start(frame, &options);
        trial_frame(&both, 0, false);
        assert_non_null(trial_difference(&both));
        rig_stop(both.device);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ui_in_a_render_pass_of_its_own_loads_the_scene),
        cmocka_unit_test(depth_is_tested_and_sampled_at_once),
        cmocka_unit_test(multisampled_depth_is_resolved_to_be_sampled),
        cmocka_unit_test(an_outside_consumer_needs_an_export),
        cmocka_unit_test(a_sampler_waits_for_both_areas),
        cmocka_unit_test(one_mip_is_written_after_the_whole_image_is_read),
        cmocka_unit_test(one_layer_and_the_whole_array_are_sampled),
        cmocka_unit_test(an_unwritten_layer_is_the_fallback_until_it_is_drawn_over),
        cmocka_unit_test(an_unwritten_mip_is_the_fallback_until_it_is_drawn_over),
        cmocka_unit_test(a_tested_fallback_does_not_stay_outside_an_area),
        cmocka_unit_test(a_read_of_its_own_new_attachment_is_never_the_fallback),
        cmocka_unit_test(subpasses_that_only_keep_early_depth_are_ordered),
        cmocka_unit_test(secondaries_write_a_depth_that_a_like_render_pass_only_tests),
        cmocka_unit_test(a_barrier_after_reads_names_their_access),
        cmocka_unit_test(an_option_splits_the_tonemap_from_the_scene),
        cmocka_unit_test(drawing_an_image_again_waits_for_the_first_time),
        cmocka_unit_test(buffers_and_images_share_memory_behind_barriers),
        cmocka_unit_test(pipelines_follow_their_render_passes_between_options),
        cmocka_unit_test(history_that_an_option_switches_on_starts_clear),
        cmocka_unit_test(history_starts_again_after_a_resize_up_and_back),
        cmocka_unit_test(two_hundred_passes_each_read_the_two_before),
        cmocka_unit_test(poison_shows_a_wrong_store_or_load),
    };
    return cmocka_run_group_tests(tests, rig_open_device, rig_close_device);
}
