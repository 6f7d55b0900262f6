#include "support/suggest.h"
#include "tests/testing.h"

static void a_report_quotes_its_line_once(void **state) {
    (void)state;
    tw_source source = {"frame.yaml", "a: 1\r\nread: [albeda]\r\n", 22};
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    for (int i = 0; i < 2; i++)
        tw_report_hint(&diagnostics, (tw_location){&source, 2, 8, 6}, "try this", TW_ERROR, "id",
                       "no '%s'", "albeda");
    FILE *file = fopen(test_path("printed"), "w");
    tw_diagnostics_print(&diagnostics, file);
    fclose(file);
    assert_string_equal(test_read(test_path("printed"), NULL),
                        "frame.yaml:2:8: error: no 'albeda' [id]\n"
                        "    2 | read: [albeda]\n"
                        "      |        ^~~~~~ try this\n");
    tw_diagnostics_free(&diagnostics);
}

static void warnings_leave_room_for_errors(void **state) {
    (void)state;
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    for (int i = 0; i < 2 * TW_MAX_DIAGNOSTICS; i++)
        tw_report(&diagnostics, (tw_location){0}, TW_WARNING, "noise", "%d", i);
    tw_report(&diagnostics, (tw_location){0}, TW_ERROR, "signal", "late");
    assert_reported(&diagnostics, "signal");
    tw_diagnostics_free(&diagnostics);
}

static void warnings_that_differ_only_in_numbers_are_printed_once(void **state) {
    (void)state;
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    tw_location at = {&(tw_source){"f.yaml"}, 1, 1};
    for (int i = 8; i < 11; i++)
        tw_report(&diagnostics, at, TW_WARNING, "id", "down%d is slow", i);
    tw_report(&diagnostics, at, TW_WARNING, "id", "up8 is slow");
    for (int i = 0; i < 2; i++)
        tw_report(&diagnostics, at, TW_ERROR, "id", "no mip%d", i);
    FILE *file = fopen(test_path("printed"), "w");
    tw_diagnostics_print(&diagnostics, file);
    fclose(file);
    assert_string_equal(test_read(test_path("printed"), NULL),
                        "f.yaml:1:1: warning: down8 is slow [id]\n"
                        "      | and 2 more like it, with other numbers\n"
                        "f.yaml:1:1: warning: up8 is slow [id]\n"
                        "f.yaml:1:1: error: no mip0 [id]\n"
                        "f.yaml:1:1: error: no mip1 [id]\n");
    tw_diagnostics_free(&diagnostics);
}

static void only_a_near_name_is_suggested(void **state) {
    (void)state;
    tw_suggestion near = {"Noraml"}, far = {"velocity"};
    const char *names[] = {"albedo", "normals", "normal"};
    for (size_t i = 0; i < TW_COUNT(names); i++) {
        tw_suggest(&near, names[i]);
        tw_suggest(&far, names[i]);
    }
    assert_string_equal(tw_suggestion_hint(test_arena(), &near), "did you mean 'normal'?");
    assert_null(tw_suggestion_hint(test_arena(), &far));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_report_quotes_its_line_once),
        cmocka_unit_test(warnings_leave_room_for_errors),
        cmocka_unit_test(warnings_that_differ_only_in_numbers_are_printed_once),
        cmocka_unit_test(only_a_near_name_is_suggested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
