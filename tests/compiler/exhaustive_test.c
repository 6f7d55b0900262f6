// The scheduler against a search of every order and cut, on random frames.
#include "compiler/compile.h"
#include "graph/read/read.h"
#include "support/text.h"
#include "tests/compiler/traffic_model.h"
#include "tests/testing.h"

#include <inttypes.h>
#include <string.h>

static const uint32_t extent[2] = {2400, 1080};

static tw_platform platform_like(const char *name, uint32_t tile_bits, bool store_op_none) {
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    const tw_platform *loaded = tw_platform_load(test_arena(), &diagnostics, name);
    assert_no_errors(&diagnostics);
    tw_diagnostics_free(&diagnostics);
    tw_platform platform = *loaded;
    platform.tile_bits = tile_bits;
    platform.store_op_none = store_op_none;
    return platform;
}

static const tw_plan *plan_of(tw_arena *arena, const char *yaml, const tw_platform *platform,
                              tw_schedule schedule) {
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    tw_source *source =
        tw_copy(arena, &(tw_source){"random.yaml", yaml, strlen(yaml)}, sizeof *source);
    const tw_description *description = tw_description_read(arena, &diagnostics, source, platform);
    tw_compile_options options = {schedule, {extent[0], extent[1]}, .no_rewrites = true};
    const tw_program *program =
        description ? tw_compile(arena, &diagnostics, description, &options) : NULL;
    if (!program)
        fputs(yaml, stderr);
    assert_no_errors(&diagnostics);
    tw_diagnostics_free(&diagnostics);
    return program ? program->plans : NULL;
}

// The frame behind passes that move nothing, so that it has up to 64 and the same optimum.
static const char *lengthened(tw_arena *arena, const char *yaml) {
    const char *passes = strstr(yaml, "passes:\n");
    tw_text text = {arena};
    tw_append(&text, "%.*spasses:\n", (int)(passes - yaml), yaml);
    for (int i = 0; i < 55; i++)
        tw_append(&text, "  - {name: idle%d, kind: compute, keep: true}\n", i);
    tw_append(&text, "%s", passes + strlen("passes:\n"));
    return text.data;
}

static uint64_t cost_of(const tw_plan *plan) {
    return plan->traffic_bytes + plan->bin_price;
}

static void expect_optimum(tw_platform platform) {
    uint32_t improved = 0;
    test_seeds seeds = test_seed_range(platform.gmem.bytes ? 150 : 250);
    for (uint32_t seed = seeds.first; seed < seeds.end; seed++) {
        tw_arena arena = {0};
        random_frame frame = random_frame_generate(&arena, seed, 3 + seed % 7);
        if (seed % 3 == 0)
            random_frame_add_areas(&frame, seed);
        const char *yaml = random_frame_yaml(&arena, &frame);
        yaml = seed % 4 ? yaml : lengthened(&arena, yaml);
        const tw_plan *best = plan_of(&arena, yaml, &platform, TW_SCHEDULE_BEST);
        uint64_t least = least_cost(&frame, &platform, extent);
        uint64_t declared = cost_of(plan_of(&arena, yaml, &platform, TW_SCHEDULE_DECLARED));
        // Passes that share nothing can happen to pack into fewer bins together.
        if (platform.gmem.bytes && declared < least)
            least = declared;
        if (cost_of(best) != least || !best->proven) {
            fputs(yaml, stderr);
            fail_msg("seed %u: `best` costs %" PRIu64 " bytes (%s), and the least is %" PRIu64,
                     seed, cost_of(best), best->proven ? "proven" : "not proven", least);
        }
        improved += least < declared;
        tw_arena_free(&arena);
    }
    // Else the frames are too easy to tell a search from none.
    assert_true(improved >= (seeds.end - seeds.first) / 25);
}

static void best_is_the_optimum_with_256_bits(void **state) {
    (void)state;
    expect_optimum(platform_like("mali-g76", 256, true));
    expect_optimum(platform_like("mali-g76", 256, false));
}

static void best_is_the_optimum_with_128_bits(void **state) {
    (void)state;
    expect_optimum(platform_like("mali-g76", 128, true));
    expect_optimum(platform_like("mali-g76", 128, false));
}

static void best_is_the_optimum_on_a_desktop(void **state) {
    (void)state;
    expect_optimum(platform_like("desktop", 0, true));
    expect_optimum(platform_like("desktop", 0, false));
}

static void best_is_the_optimum_on_apple(void **state) {
    (void)state;
    tw_platform platform = platform_like("apple-m1", 512, false);
    platform.tile_buffer_bytes /= 2; // which these frames reach more often
    expect_optimum(platform);
}

static void best_is_the_optimum_with_bins(void **state) {
    (void)state;
    expect_optimum(platform_like("android", 128, false));
    tw_platform adreno = platform_like("adreno-640", 0, true);
    expect_optimum(adreno);
    // Bins that often cost more than merging saves, and then too little GMEM for many merges.
    adreno.bin_price *= 16;
    expect_optimum(adreno);
    adreno.bin_price = 1024;
    adreno.gmem.bytes /= 16;
    expect_optimum(adreno);
}

static void larger_frames_are_never_worse_than_declared(void **state) {
    (void)state;
    tw_platform platforms[] = {
        platform_like("mali-g76", 256, true), platform_like("mali-g76", 128, false),
        platform_like("desktop", 0, true), platform_like("adreno-640", 0, true)};
    test_seeds seeds = test_seed_range(60);
    for (uint32_t seed = seeds.first; seed < seeds.end; seed++) {
        tw_arena arena = {0};
        const tw_platform *platform = &platforms[seed % TW_COUNT(platforms)];
        random_frame frame = random_frame_generate(&arena, seed, 12 + seed * 7 % 64);
        const char *yaml = random_frame_yaml(&arena, &frame);
        const tw_plan *best = plan_of(&arena, yaml, platform, TW_SCHEDULE_BEST);
        const tw_plan *declared = plan_of(&arena, yaml, platform, TW_SCHEDULE_DECLARED);
        bool must_prove = frame.passes.count - best->culled.count <= 24;
        if (cost_of(best) > cost_of(declared) || (must_prove && !best->proven)) {
            fputs(yaml, stderr);
            fail_msg("seed %u: `best` is worse than `declared`, or unproven", seed);
        }
        tw_arena_free(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(best_is_the_optimum_with_256_bits),
        cmocka_unit_test(best_is_the_optimum_with_128_bits),
        cmocka_unit_test(best_is_the_optimum_on_a_desktop),
        cmocka_unit_test(best_is_the_optimum_on_apple),
        cmocka_unit_test(best_is_the_optimum_with_bins),
        cmocka_unit_test(larger_frames_are_never_worse_than_declared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
