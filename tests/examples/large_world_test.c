// examples/openworld: its occluders, stand-ins and chunks, on a drive along the cross street.
#include "tests/examples/example.h"

// Thirty metres a frame to the east, so that the third frame is among chunks that came on the way.
#define DRIVE                                                                     \
    "s/^scene: 1/&\\ntexture_size: 16/; s/(shadows: .distance:) [0-9]+/\\1 25/; " \
    "s/^(  main: .*), jitter: true/\\1, velocity: [1800, 0, 0]/; "                \
    "s/^(  main: .*target:) [^]]*]/\\1 [60, 4, -30]/; "

typedef struct outcome {
    test_image image;
    double objects, drawn_objects, triangles;
} outcome;

static double figure(const char *json, const char *name) {
    json_t *all = json_loads(json, 0, NULL);
    double value = json_number_value(json_object_get(all, name));
    json_decref(all);
    return value;
}

static outcome drive(const char *script) {
    example shown = {"openworld", "mali-g76",
                     .edit_frame = "s/\\[(2048, 2048|1024, 1024)\\]/[256, 256]/"};
    test_result result = test_run_ok(
        "mkdir -p drive && cp \"$SOURCE\"/examples/openworld/*.yaml drive && "
        "sed -E -i '" DRIVE "%s' drive/scene.yaml && tilewright run %s --scene drive/scene.yaml "
        "--extent 192x80 --frames 3 --validate --statistics -o drive.png",
        script, example_pack(shown));
    assert_between(figure(result.output, "compiled_after_first_frame"), 0, 0);
    return (outcome){test_read_png("drive.png"), figure(result.output, "objects"),
                     figure(result.output, "drawn_objects"), figure(result.output, "triangles")};
}

static void each_system_does_its_job(void **state) {
    (void)state;
    // The phone draws the scene at a lower scale, and into passes that are merged.
    outcome all = drive("");
    outcome unculled = drive("s/, occluder: true//");
    assert_between(test_greatest_difference(all.image, unculled.image), 0, 0);
    assert_between(all.drawn_objects / unculled.drawn_objects, 0.2, 0.95);

    outcome unmerged = drive("s/, occluder: true//; s/hlod: [{][^}]*[}]/hlod: false/");
    assert_between(unculled.triangles / unmerged.triangles, 0.2, 0.95);
    assert_between(test_share_brighter(unmerged.image, all.image, 0.1F), 0, 0.01);

    outcome bare = drive("s/distance: 160/distance: 1/");
    assert_between(all.objects - bare.objects, 300, 1200);
    assert_between(test_share_brighter(all.image, bare.image, 0.05F), 0.005, 0.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_system_does_its_job)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
