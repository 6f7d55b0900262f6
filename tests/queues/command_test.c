// `run --async-queue` and `explain`, as a user calls them.
#include "tests/testing.h"

#include <jansson.h>

#define DATA "\"$SOURCE/tests/queues/data\""
#define RUN " --extent 48x32 --frames 5 --resize 40x24@2 --validate"

static void one_queue_and_two_draw_the_naive_picture(void **state) {
    (void)state;
    test_run_ok("cp " DATA "/* . && sed 's/queue: async, //' picture.yaml > plain.yaml && "
                "tilewright compile plain.yaml -p desktop --schedule naive -o plain.pack && "
                "tilewright run plain.pack -o plain.png" RUN " && "
                "tilewright compile picture.yaml -p desktop -o async.pack");
    assert_contains(test_run_ok("tilewright explain picture.yaml -p desktop").output,
                    "async, beside");
    static const char *const ways[] = {"", "--async-queue --dump images",
                                       "--async-queue --backend dynamic --poison --rotate 180"};
    for (size_t i = 0; i < TW_COUNT(ways); i++)
        test_run_ok("tilewright run async.pack -o async.png %s" RUN " && cmp plain.png async.png",
                    ways[i]);
    test_run_ok("xvfb-run --auto-servernum tilewright run async.pack --window --async-queue "
                "--extent 48x32 --frames 6 --validate");
}

static void explain_shows_both_lanes(void **state) {
    (void)state;
    const char *explain = "tilewright explain " DATA "/overlap.yaml -p desktop";
    const char *text = test_run_ok("%s", explain).output;
    assert_contains(text, "async, beside steps 4 and 5");
    assert_contains(text, "step 6; waits for submission 2, for 'blurred'; takes over 'blurred'");
    assert_contains(text, "with `queue: async`, 'cull' could run beside 'shadows' [go-async]");

    json_t *root = json_loads(test_run_ok("%s --format json", explain).output, 0, NULL);
    const json_t *second = json_array_get(json_object_get(root, "submissions"), 1);
    const char *queue = NULL, *step_queue = NULL;
    int steps[2] = {0}, waits_for = -1;
    assert_int_equal(json_unpack((json_t *)second, "{s:s, s:[ii!], s:i}", "queue", &queue, "steps",
                                 &steps[0], &steps[1], "waits_for", &waits_for),
                     0);
    assert_int_equal(json_unpack(json_array_get(json_object_get(root, "steps"), steps[1]), "{s:s}",
                                 "queue", &step_queue),
                     0);
    assert_string_equal(queue, "async");
    assert_string_equal(step_queue, "async");
    assert_int_equal(waits_for, 0);
    json_decref(root);

    assert_contains(test_run_ok("%s --format html", explain).output,
                    "<div class=\"step async\" style=\"grid-area:2/3\"><small>submission 2");
}

static void advice_can_be_dismissed(void **state) {
    (void)state;
    test_run_ok("sed 's/name: cull,/& dismiss: go-async,/' " DATA "/overlap.yaml > quiet.yaml && "
                "tilewright explain quiet.yaml -p desktop > said && ! grep go-async said");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_queue_and_two_draw_the_naive_picture),
        cmocka_unit_test(explain_shows_both_lanes),
        cmocka_unit_test(advice_can_be_dismissed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
