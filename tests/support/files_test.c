#include "support/files.h"
#include "tests/testing.h"

static void a_byte_order_mark_is_dropped(void **state) {
    (void)state;
    const tw_source *source = tw_try_source(test_arena(), test_write("a", "\xEF\xBB\xBFtext"));
    assert_string_equal(source->text, "text");
    assert_int_equal(source->size, 4);
}

static void paths_are_relative_to_the_file_that_names_them(void **state) {
    (void)state;
    tw_arena *arena = test_arena();
    assert_string_equal(tw_path_beside(arena, "a/b.yaml", "c.frag"), "a/c.frag");
    assert_string_equal(tw_path_beside(arena, "b.yaml", "c.frag"), "c.frag");
    assert_string_equal(tw_path_beside(arena, "a/b.yaml", "<tw/c.frag>"), "<tw/c.frag>");
    assert_string_equal(tw_path_beside(arena, "<tw/b.yaml>", "c.frag"), "<tw/c.frag>");
}

static void one_failed_output_leaves_the_others_alone(void **state) {
    (void)state;
    tw_output outputs[] = {{test_write("out/pack", "old"), "new", 3},
                           {test_path("missing/header"), "new", 3}};
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    assert_false(tw_write_files(&diagnostics, outputs, 2));
    assert_reported(&diagnostics, "cannot-write");
    assert_string_equal(test_run_ok("ls out; cat out/pack").output, "pack\nold");
    tw_diagnostics_free(&diagnostics);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_byte_order_mark_is_dropped),
        cmocka_unit_test(paths_are_relative_to_the_file_that_names_them),
        cmocka_unit_test(one_failed_output_leaves_the_others_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
