// The engines' frames against the plans that the engines make, and frames against a hand tuner.
#include "tests/testing.h"

#include "support/text.h"

#include <stdlib.h>
#include <string.h>

#define IMAGE_BYTES (2400 * 1080 * 4)
#define NO_EFFECTS                                                                                 \
    "--set screen_texture=false --set dof=false --set auto_exposure=false --set glow=false --set " \
    "smaa=false"
#define NO_FILTERS "--set bloom=false --set dof=false --set ssr=false --set refraction=false"

static long long traffic(const char *path, const char *platform, const char *flags) {
    static const char key[] = "\"traffic_bytes\":"; // the plan's comes first
    const char *json =
        test_run_ok("tilewright explain %s -p %s %s --format json", path, platform, flags).output;
    return strtoll(strstr(json, key) + strlen(key), NULL, 10);
}

// Each engine keeps its order and merges neighbours, as `declared` does. Where it also tonemaps in
// a subpass of the scene's, an image of the screen's size is neither stored nor sampled.
static void no_engine_plans_its_frame_better(void **state) {
    (void)state;
    static const char *const platforms[] = {"android", "mali-g76", "adreno-640", "desktop"};
    static const struct {
        const char *name, *setting;
        bool tonemaps_on_tile;
    } frames[] = {
        {"godot_mobile", ""},
        {"godot_mobile", NO_EFFECTS},
        {"godot_mobile", NO_EFFECTS " --set msaa=1", true},
        {"filament", ""},
        {"filament", NO_FILTERS " --set antialiasing=msaa", true},
        {"niagara", "--set traced_shadows=false"},
    };
    for (size_t f = 0; f < TW_COUNT(frames); f++) {
        const char *path = tw_format(test_arena(), "\"$SOURCE\"/tests/frames/engines/%s.yaml %s",
                                     frames[f].name, frames[f].setting);
        for (size_t p = 0; p < TW_COUNT(platforms); p++) {
            const bool saves = frames[f].tonemaps_on_tile && strcmp(platforms[p], "desktop") != 0;
            const long long own =
                traffic(path, platforms[p], "--schedule declared") - (saves ? 2 * IMAGE_BYTES : 0);
            const long long ours = traffic(path, platforms[p], "");
            if (ours <= 0 || ours > own)
                fail_msg("%s on %s moves %lld bytes, and its engine %lld", path, platforms[p], ours,
                         own);
        }
    }
}

#define SHADERLESS                                                         \
    "tilewright: 1\nresources:\n  screen: {import: present}\n"             \
    "  color: {format: A2B10G10R10_UNORM_PACK32, samples: 4}\n"            \
    "  depth: {depth: 24, samples: 4}\npasses:\n"                          \
    "  - {name: opaque, color: [color], depth: depth}\n"                   \
    "  - {name: alpha, color: [color], depth_test: depth, blend: alpha}\n" \
    "  - {name: tonemap, read: [color], color: [screen], covers: true}\n"

static void only_the_screen_leaves_the_tile_of_a_multisampled_frame(void **state) {
    (void)state;
    test_write("frame.yaml", SHADERLESS);
    assert_int_equal(traffic("frame.yaml", "android", ""), IMAGE_BYTES);
    assert_int_equal(traffic("frame.yaml", "android", "--no-rewrites"), 3 * IMAGE_BYTES);
    assert_contains(test_run_ok("tilewright explain frame.yaml -p android").output,
                    "TW_GRAPH_RESOLVING_CALLBACKS");
}

static void a_budget_does_not_count_on_the_applications_flag(void **state) {
    (void)state;
    test_write("frame.yaml", SHADERLESS "budget: {traffic: 20MiB}\n");
    assert_contains(test_run("tilewright compile frame.yaml -p android -o frame.pack").errors,
                    "[over-budget]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_engine_plans_its_frame_better),
        cmocka_unit_test(only_the_screen_leaves_the_tile_of_a_multisampled_frame),
        cmocka_unit_test(a_budget_does_not_count_on_the_applications_flag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
