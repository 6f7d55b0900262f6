// Three engines' frames, drawn while their areas, counts, options and window change.
#include "tests/images.h"

#include "support/text.h"

typedef struct engine {
    const char *name, *platform;
    const char *always;     // flags of every run
    const char *changes[8]; // each must show in the last of FRAMES frames
    const char *upheaval;   // comes and goes among them
} engine;

#define FRAMES 6

static const engine engines[] = {
    {"filament",
     "mali-g76",
     "--size video=20x12",
     {"--turns spots=3@2", "--turns cascades=1@3", "--turns bloom_levels=2@4",
      "--area spot0=100,20,400,300@3", "--area ui_view=0.5,0,0.5,0.5@1", "--set antialiasing=taa@5",
      "--scale view=0.6@4"},
     "--resize 33x17@1 --resize 160x90@3 --resize 96x54@4 --size video=64x64@2 --set "
     "antialiasing=msaa@1 "
     "--set shadows=vsm@2 --set ssr=false@2 --set dof=false@3 --set shadows=pcf@4 --set ssr=true@4 "
     "--rotate 90"},
    {"filament_menu",
     "adreno-640",
     "--size video=20x12",
     {"--set fog=false@2", "--set minimap=false@3", "--set antialiasing=msaa@4"},
     "--resize 33x17@1 --resize 96x54@3 --set antialiasing=taa@1 --set shadows=vsm@2 --set "
     "dof=false@2 "
     "--set bloom=false@3 --set lens_flare=false@3 --set motion_blur=false@4 --set water=false@5 "
     "--rotate 270"},
    {"godot_mobile",
     "adreno-640",
     "",
     {"--skip reflection_probe", "--skip sky_radiance", "--turns splits=2@2",
      "--area light1=300,100,512,400@3", "--area inset=0.5,0.5,0.5,0.5@5",
      "--size particles=256@4"},
     "--resize 40x70@2 --resize 96x54@4 --set msaa=1@1 --set smaa=false@2 --set glow=false@3 --set "
     "msaa=4@4 "
     "--set screen_texture=false@5 --turns lights=0@1 --turns lights=3@3 --dispatch skeletons=1@2 "
     "--format B8G8R8A8_UNORM"},
    {"niagara",
     "desktop",
     "--set traced_shadows=false --size geometry=4096",
     {"--dispatch text=5,4@3", "--clear albedo=1,0,0,1@2", "--set debug_text=false@5"},
     "--resize 1x1@1 --resize 130x20@2 --resize 96x54@4 --set occlusion_culling=false@2 "
     "--set occlusion_culling=true@3 --size draws=1024@2 --size geometry=65536@3 --dispatch "
     "late_cull=2@1"},
};

static test_image draw(const engine *tested, const char *schedule, const char *flags) {
    test_run_ok("tilewright run %s.pack --extent 96x54 --frames %d %s %s -o frame.png", schedule,
                FRAMES, tested->always, flags);
    return test_read_png("frame.png");
}

static void a_frame_follows_its_changes_as_the_naive_plan_does(void **state) {
    const engine *tested = *state;
    test_run_ok("for schedule in best naive; do tilewright compile "
                "\"$SOURCE/tests/frames/engines/%s.yaml\" "
                "-p %s --schedule $schedule -o $schedule.pack || exit; done",
                tested->name, tested->platform);
    test_image unchanged = draw(tested, "best", "");
    assert_between(test_mean_luminance(unchanged), 0.1, 0.9);
    tw_text all = {test_arena()};
    for (const char *const *change = tested->changes; *change; change++) {
        if (test_greatest_difference(unchanged, draw(tested, "best", *change)) == 0)
            fail_msg("'%s' changes nothing", *change);
        tw_append(&all, "%s ", *change);
    }
    tw_append(&all, "%s", tested->upheaval);
    test_image reference = draw(tested, "naive", all.data);
    // Poisoning adds barriers of its own, which could hide a missing one.
    tw_append(&all, " --validate");
    assert_between(test_greatest_difference(reference, draw(tested, "best", all.data)), 0, 0);
    tw_append(&all, " --poison");
    assert_between(test_greatest_difference(reference, draw(tested, "best", all.data)), 0, 0);
}

int main(void) {
    struct CMUnitTest tests[TW_COUNT(engines)];
    for (size_t i = 0; i < TW_COUNT(engines); i++)
        tests[i] =
            (struct CMUnitTest){engines[i].name, a_frame_follows_its_changes_as_the_naive_plan_does,
                                .initial_state = (void *)&engines[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
