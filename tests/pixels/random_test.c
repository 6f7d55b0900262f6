// Random frames with every feature of the language, drawn and compared with the CPU to the bit.
#include "tests/device/modest.h"
#include "tests/pixels/changes.h"
#include "tests/pixels/gates.h"
#include "tests/testing.h"

#include <fnmatch.h>
#include <stdlib.h>

static const rig_options setups[] = {
    {"mali-g76", TW_SCHEDULE_BEST},
    {"desktop", TW_SCHEDULE_BEST, TW_BACKEND_DYNAMIC},
    {"mali-g71", TW_SCHEDULE_BEST},
    {"adreno-640", TW_SCHEDULE_DECLARED},
    {"desktop", TW_SCHEDULE_BEST, TW_BACKEND_RENDER_PASS},
    {"apple-m1", TW_SCHEDULE_BEST, TW_BACKEND_DYNAMIC},
    {"android", TW_SCHEDULE_NAIVE},
};

static const rig_options rewriting_setups[] = {
    {"mali-g76"}, {"adreno-640"}, {"android"}, {"desktop", TW_SCHEDULE_BEST, TW_BACKEND_DYNAMIC},
    {"mali-g71"},
};

static const rig_options baseline_setups[] = {{"android", TW_SCHEDULE_BEST},
                                              {"android", TW_SCHEDULE_DECLARED}};

static const char *const tilers[] = {"adreno-750", "mali-g76", "apple-m1", "android", "adreno-640"};

// Steps that were drawn with local read, and that kept a render pass on that back end.
static uint32_t local_steps, render_pass_steps;

static void count_steps(const tw_graph *graph) {
    const tw_step_info *step;
    for (uint32_t i = 0; (step = tw_graph_step(graph, i)); i++) {
        const tw_pass_info *pass = tw_graph_pass(graph, step->passes[0]);
        local_steps += pass->attachment_locations != NULL;
        render_pass_steps += pass->render_pass != VK_NULL_HANDLE;
    }
}

// A recipe has no callbacks. This makes the runtime record its passes as it would beside one that
// is `secondary`.
static void mark_some_secondary(void *seed, tw_program *program) {
    for (uint32_t i = 0; i < program->plan_count; i++)
        TW_EACH (const tw_step, step, program->plans[i].steps)
            TW_EACH (const tw_plan_pass, pass, step->passes)
                ((tw_pass *)pass->declared)->secondary = test_random(seed, 2);
}

typedef struct test_case {
    uint32_t seed;
    rig_options options;
    uint32_t format_count; // of those below, that the device can draw to
    bool wide, sampled, effects, async, in_secondaries;
} test_case;

static const VkFormat screen_formats[] = {VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_B8G8R8A8_UNORM,
                                          VK_FORMAT_R16G16B16A16_UNORM};

static rig_screen random_screen(const test_case *tested, uint64_t *seed) {
    uint32_t turns = test_random(seed, 4);
    return (rig_screen){turns, screen_formats[test_random(seed, tested->format_count)]};
}

// While its writers are skipped, such an image keeps its size. The CPU resamples it all the same.
static bool has_unread_scaled_cache(const recipe *frame) {
    bool is_read[RECIPE_MAX_RESOURCES] = {0};
    TW_EACH (const recipe_pass, pass, frame->passes)
        for (const recipe_use *use = pass->uses; use < pass->uses + pass->use_count; use++)
            is_read[use->resource] |= !recipe_writes(pass, use);
    for (uint32_t i = 0; i < frame->resource_count; i++)
        if (!is_read[i] && frame->resources[i].role == RECIPE_PERSISTENT &&
            frame->resources[i].size == RECIPE_SCALED)
            return true;
    return false;
}

static uint32_t async_plans;

// Poison shows wrong discards; without it, its extra work can't hide a hazard from the layer.
static void play(const recipe *generated, const test_case *tested, bool poison) {
    uint64_t seed = 2 * tested->seed + poison, value_seed = seed;
    recipe *frame = recipe_with_areas(generated, seed);
    rig_options options = tested->options;
    options.poison = poison;
    options.screen = random_screen(tested, &seed);
    uint64_t marking_seed = seed;
    if (tested->in_secondaries) {
        options.amend = mark_some_secondary;
        options.amend_context = &marking_seed;
    }
    trial both = trial_start(frame, &options);
    async_plans += rig_program(both.device)->plans->lanes->submission_count != 0;
    uint64_t setting = 0;
    for (int round = 0; round < 4; round++) {
        if (round == 2)
            trial_resize(&both, TRIAL_SCALING_EXTENT, random_screen(tested, &seed));
        for (uint32_t count = 1 + test_random(&seed, 3); count; count--) {
            if (frame->option_count && test_random(&seed, frame->option_count))
                setting = recipe_random_setting(frame, &seed);
            if (round >= 2)
                trial_rescale(&both, test_random(&seed, 2));
            const uint32_t choice = test_random(&seed, 3) ? test_random(&seed, 16) : 0;
            trial_frame(&both, setting, round >= 2 && has_unread_scaled_cache(frame) ? 0 : choice);
            trial_change_values(&both, frame, &value_seed);
        }
        trial_compare(&both);
        count_steps(rig_graph(both.device));
    }
    rig_stop(both.device);
}

static uint32_t count_colors(const recipe_pass *pass) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < pass->use_count; i++)
        count += pass->uses[i].kind == TW_USE_COLOR;
    return count;
}

// Once a command buffer has bound a pipeline without colours, lavapipe 26 blends and masks every
// attachment as it does the first, on any back end.
static void suit_current_lavapipe(recipe *frame) {
    bool is_affected = false;
    TW_EACH (const recipe_pass, pass, frame->passes)
        is_affected |= pass->kind == TW_PASS_RASTER && count_colors(pass) == 0;
    TW_EACH (recipe_pass, pass, frame->passes) {
        if (!is_affected || count_colors(pass) < 2)
            continue;
        pass->blend = TW_BLEND_NONE;
        for (uint32_t i = 0; i < pass->use_count; i++)
            pass->uses[i].masked = pass->uses[i].unblended = 0;
    }
}

static void a_random_frame_draws_what_the_cpu_does(void **state) {
    const test_case *tested = *state;
    recipe *frame = tested->effects ? recipe_generate_effects(test_arena(), tested->seed, false)
                    : tested->wide  ? recipe_generate_wide(test_arena(), tested->seed)
                                    : recipe_generate(test_arena(), tested->seed, false);
    if (tested->effects && tested->options.in_pieces)
        recipe_add_switches(frame, tested->seed);
    if (getenv("TILEWRIGHT_ON_SDK"))
        suit_current_lavapipe(frame);
    if (tested->sampled)
        recipe_sample_reads(frame, tested->seed, true);
    TW_EACH (recipe_pass, pass, frame->passes)
        pass->async = tested->async && pass->kind == TW_PASS_COMPUTE;
    play(frame, tested, test_random(&(uint64_t){tested->seed}, 2));
}

static int open_baseline_device(void **state) {
    test_use_device("android");
    return rig_open_device(state);
}

typedef struct group {
    const char *name;
    uint32_t seeds;
    bool baseline, in_pieces, wide, sampled, effects, async, in_secondaries, local_read;
} group;

static const group groups[] = {
    {"whole", 42},
    {"in pieces", 14, .in_pieces = true},
    {"with many options", 14, .wide = true},
    {"as engines write it", 28, .sampled = true},
    {"as engines write it, from pieces", 8, .in_pieces = true, .sampled = true},
    {"of effects", 28, .effects = true},
    {"of effects, from pieces", 10, .in_pieces = true, .effects = true},
    {"with async passes", 28, .async = true},
    {"with async passes, from pieces", 8, .in_pieces = true, .async = true},
    {"beside secondaries", 14, .in_secondaries = true},
    {"local read", 30, .local_read = true},
    {"local read, as engines write it", 20, .sampled = true, .local_read = true},
    {"local read, from pieces", 10, .in_pieces = true, .local_read = true},
    {"local read, in secondaries", 20, .in_secondaries = true, .local_read = true},
    {"on its baseline", 16, .baseline = true}, // last, since that device stays
};

static int run_group(const group *kind) {
    test_seeds seeds = test_seed_range(kind->seeds);
    uint32_t count = seeds.end - seeds.first;
    struct CMUnitTest *tests = TW_NEW(test_arena(), struct CMUnitTest, count);
    test_case *cases = TW_NEW(test_arena(), test_case, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t seed = seeds.first + i;
        cases[i] = kind->baseline
                       ? (test_case){seed, baseline_setups[seed % TW_COUNT(baseline_setups)], 2}
                       : (test_case){seed, setups[seed % TW_COUNT(setups)], 3, kind->wide};
        if (kind->sampled)
            cases[i] = (test_case){seed, rewriting_setups[seed % TW_COUNT(rewriting_setups)], 3,
                                   .sampled = true};
        if (kind->effects)
            cases[i] = (test_case){seed,
                                   {"desktop", TW_SCHEDULE_BEST,
                                    seed % 2 ? TW_BACKEND_DYNAMIC : TW_BACKEND_RENDER_PASS},
                                   3,
                                   .sampled = seed % 3,
                                   .effects = true};
        if (kind->local_read)
            cases[i].options = (rig_options){tilers[seed % TW_COUNT(tilers)], TW_SCHEDULE_BEST,
                                             TW_BACKEND_LOCAL_READ};
        cases[i].in_secondaries = kind->in_secondaries;
        cases[i].options.in_pieces = kind->in_pieces;
        cases[i].async = kind->async;
        cases[i].options.async_queue = kind->async && seed % 5 != 4;
        tests[i] =
            (struct CMUnitTest){tw_format(test_arena(), "seed %u for %s, %s", seed,
                                          cases[i].options.platform, kind->name),
                                a_random_frame_draws_what_the_cpu_does, .initial_state = &cases[i]};
    }
    const int failures = _cmocka_run_group_tests(
        kind->name, tests, count, kind->baseline ? open_baseline_device : rig_open_device,
        rig_close_device);
    const bool is_vain = kind->async && !kind->in_pieces && count >= kind->seeds && !async_plans;
    if (is_vain)
        print_error("no frame had work for the async queue\n");
    return failures + is_vain;
}

// With an argument, only the groups whose names match that pattern run. Those of local read need a
// newer driver than Debian's, and run only then.
int main(int count, char **arguments) {
    int failures = 0;
    bool tried_local_read = false;
    for (size_t i = 0; i < TW_COUNT(groups); i++) {
        if (count < 2 ? groups[i].local_read : fnmatch(arguments[1], groups[i].name, 0))
            continue;
        failures += run_group(&groups[i]);
        tried_local_read |= groups[i].local_read;
    }
    if (tried_local_read)
        print_message("%u steps had local read, and %u a render pass.\n", local_steps,
                      render_pass_steps);
    return failures + (tried_local_read && local_steps <= render_pass_steps);
}
