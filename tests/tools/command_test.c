// Usage, help, and the subcommands of a first few minutes.
#include "tests/testing.h"

static void assert_usage_error(const char *arguments, const char *message) {
    test_result result = test_run("tilewright %s", arguments);
    assert_int_equal(result.status, 2);
    assert_contains(result.errors, message);
}

static void bad_usage_exits_with_2(void **state) {
    (void)state;
    assert_usage_error("", "Usage:");
    assert_usage_error("explian", "did you mean 'explain'?");
    assert_usage_error("explain frame.yaml", "-p PLATFORM is missing");
    assert_usage_error("explain -p desktop", "FILE is missing");
    assert_usage_error("explain frame.yaml -p desktop --shedule best",
                       "did you mean '--schedule'?");
    assert_usage_error("explain frame.yaml -p desktop --format xml", "text|json|dot|html");
    assert_usage_error("explain frame.yaml -p desktop --extent 0x5", "--extent takes WxH");
    assert_usage_error("explain frame.yaml -p", "needs a value");
    assert_usage_error("init --template defered", "starter|forward|deferred|hlsl, not 'defered'");
    assert_usage_error("completion csh", "bash|zsh|fish|powershell, not 'csh'");
    assert_usage_error("help explian", "did you mean 'explain'?");
    assert_usage_error("help run --man", "--man takes no COMMAND");
}

static void bad_input_exits_with_1(void **state) {
    (void)state;
    test_result result = test_run("tilewright explain missing.yaml -p desktop");
    assert_int_equal(result.status, 1);
    assert_contains(result.errors, "[cannot-read]");
}

static void every_subcommand_has_help_with_examples(void **state) {
    (void)state;
    test_run_ok(
        "names=$(tilewright --help | sed -n 's/^  \\([a-z]*\\) .*/\\1/p') && [ -n \"$names\" ] && "
        "for name in $names; do tilewright $name --help > help && "
        "tilewright help $name | cmp - help && "
        "grep -q \"^  tilewright $name\" help && ! grep '.\\{101\\}' help || exit 1; done");
    assert_contains(test_run_ok("tilewright --version").output, "SPIRV-Tools");
}

static void init_writes_a_project_that_compiles_and_overwrites_nothing(void **state) {
    (void)state;
    test_run_ok("tilewright init 'new/my game' && cd 'new/my game' && "
                "tilewright compile frame.yaml -p mali-g76 -o frame.pack");
    test_write("old/frame.yaml", "mine");
    test_result result = test_run("tilewright init old");
    assert_int_equal(result.status, 1);
    assert_contains(result.errors, "[file-exists]");
    assert_string_equal(test_run_ok("ls old; cat old/frame.yaml").output, "frame.yaml\nmine");
}

static void each_template_has_its_own_files_and_overwrites_none(void **state) {
    (void)state;
    test_run_ok(
        "tilewright init plain && tilewright init named -t starter && diff -r plain named && "
        "for file in CMakeLists.txt frame.yaml main.c scene.frag tonemap.frag vignette.frag; "
        "do cmp plain/$file \"$SOURCE/examples/starter/$file\" || exit; done");
    const char *templates[][2] = {
        {"forward", "surface.frag"}, {"deferred", "main.c"}, {"hlsl", "Input.hlsl"}};
    for (size_t i = 0; i < TW_COUNT(templates); i++) {
        const char *name = templates[i][0], *file = templates[i][1];
        // Even a link that leads nowhere is the user's.
        test_run_ok("mkdir %s && ln -s nowhere %s/%s", name, name, file);
        test_result result = test_run("tilewright init %s --template %s", name, name);
        assert_int_equal(result.status, 1);
        assert_contains(result.errors, "[file-exists]");
        test_run_ok("cd %s && [ \"$(ls)\" = %s ] && [ -L %s ]", name, file, file);
    }
}

static void a_probed_profile_compiles(void **state) {
    (void)state;
    test_run_ok("tilewright probe -o here.yaml && tilewright init probed && "
                "tilewright compile probed/frame.yaml -p here.yaml -o here.pack");
    assert_contains(test_read(test_path("here.yaml"), NULL),
                    "R8G8B8A8_UNORM: [sample, filter, attach, blend, storage, multisample]");
}

static void a_full_disk_leaves_the_old_output_whole(void **state) {
    (void)state;
    test_result result =
        test_run("tilewright init full && cd full && echo old > plan.html && ulimit -f 1 && "
                 "tilewright explain frame.yaml -p desktop --format html -o plan.html");
    assert_int_equal(result.status, 1);
    assert_contains(result.errors, "[cannot-write]");
    assert_string_equal(test_run_ok("cat full/plan.*").output, "old\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_usage_exits_with_2),
        cmocka_unit_test(bad_input_exits_with_1),
        cmocka_unit_test(every_subcommand_has_help_with_examples),
        cmocka_unit_test(init_writes_a_project_that_compiles_and_overwrites_nothing),
        cmocka_unit_test(each_template_has_its_own_files_and_overwrites_none),
        cmocka_unit_test(a_probed_profile_compiles),
        cmocka_unit_test(a_full_disk_leaves_the_old_output_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
