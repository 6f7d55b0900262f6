#include "support/files.h"
#include "tests/testing.h"

#include <sys/wait.h>
#include <unistd.h>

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

// Root may write anywhere, so a child gives that up first.
static void an_unwritable_folder_leaves_the_output_alone(void **state) {
    (void)state;
    test_write("locked/pack", "old");
    test_run_ok("chmod 666 locked/pack; chmod 555 locked");
    pid_t child = fork();
    if (!child) {
        tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
        if (chdir(test_path("locked")) || (!geteuid() && setuid(65534)))
            _exit(2);
        _exit(tw_write_file(&diagnostics, "pack", "new", 3) ||
              !tw_diagnostics_find(&diagnostics, "cannot-write"));
    }
    int status = -1;
    waitpid(child, &status, 0);
    assert_string_equal(test_run_ok("chmod 755 locked; cat locked/*").output, "old");
    assert_int_equal(status, 0);
}

static void a_link_to_an_output_stays_a_link(void **state) {
    (void)state;
    test_write("linked/target", "old");
    test_run_ok("ln -s target linked/link");
    test_write("linked/link", "new");
    assert_string_equal(test_run_ok("readlink linked/link; cat linked/target").output,
                        "target\nnew");
}

static void a_path_from_windows_is_respelt(void **state) {
    (void)state;
    const char *real = test_write("Effects/sky.glsl", "");
    assert_string_equal(tw_path_respelt(test_arena(), test_path("effects\\SKY.glsl")), real);
    assert_null(tw_path_respelt(test_arena(), test_path("effects/sea.glsl")));
}

static void two_outputs_cannot_be_one_file(void **state) {
    (void)state;
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    tw_output outputs[] = {{test_path("twice"), "a", 1}, {test_path("./twice"), "b", 1}};
    assert_false(tw_write_files(&diagnostics, outputs, 2));
    assert_reported(&diagnostics, "output-clash");
    test_run_ok("test ! -e twice");
    tw_diagnostics_free(&diagnostics);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_byte_order_mark_is_dropped),
        cmocka_unit_test(paths_are_relative_to_the_file_that_names_them),
        cmocka_unit_test(one_failed_output_leaves_the_others_alone),
        cmocka_unit_test(an_unwritable_folder_leaves_the_output_alone),
        cmocka_unit_test(a_link_to_an_output_stays_a_link),
        cmocka_unit_test(a_path_from_windows_is_respelt),
        cmocka_unit_test(two_outputs_cannot_be_one_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
