// support/system.h and the paths built on it. scripts/cross runs this under Wine too.
#include "support/any_case.h"
#include "support/files.h"
#include "support/folders.h"
#include "support/journal.h"
#include "support/process.h"
#include "support/sort.h"
#include "support/threads.h"
#include "tests/testing.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define FOREIGN \
    "d\xC3\xA9j\xC3\xA0 \xE6\x97\xA5\xE6\x9C\xAC \xF0\x9F\x8E\xAE" // in no one code page

static void names_may_be_long_and_in_any_script(void **state) {
    (void)state;
    tw_arena *arena = test_arena();
    // With its drive, since Wine cuts such a path short without one.
    const char *folder = tw_format(arena, "%s/deep", tw_path_resolved(arena, test_path(".")));
    while (strlen(folder) < 400)
        folder = tw_format(arena, "%s/" FOREIGN, folder);
    assert_true(tw_make_folders(arena, folder));
    const char *path = tw_format(arena, "%s/" FOREIGN, folder);
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    assert_true(tw_write_file(&diagnostics, path, "a\n\x1A\r\n", 5));
    assert_string_equal(test_run_ok("od -An -tx1 '%s'", strstr(path, "deep/")).output,
                        " 61 0a 1a 0d 0a\n");
    tw_strings names = {0};
    assert_true(tw_list_folder(arena, folder, &names));
    assert_int_equal(names.count, 1);
    assert_string_equal(names.items[0], FOREIGN);
    const char *resolved = tw_path_resolved(arena, path);
    assert_true(tw_path_root_length(resolved) && !strpbrk(resolved, "\\?"));
    assert_string_equal(test_read(resolved, NULL), "a\n\x1A\r\n");
    tw_remove_folder(test_path("deep"));
    assert_int_equal(tw_status_of(test_path("deep")).kind, TW_NO_FILE);
    assert_int_equal(errno, ENOENT);
}

static void drives_backslashes_and_case_count_only_on_windows(void **state) {
    (void)state;
    tw_arena *arena = test_arena();
    static const char *const cases[][3] = {{"b\\c", "a/b\\c", "a/b/c"},
                                           {"C:\\c", "a/C:\\c", "C:/c"},
                                           {"c:c", "a/c:c", "c:./c"},
                                           {"\\\\host\\c", "a/\\\\host\\c", "//host/c"}};
    for (size_t i = 0; i < TW_COUNT(cases); i++)
        assert_string_equal(tw_path_beside(arena, "a/b", cases[i][0]), cases[i][1 + TW_ON_WINDOWS]);
    assert_int_equal(tw_is_same_file(test_path("\xC3\x89.pack"), test_path("\xC3\xA9.PACK")),
                     TW_ON_WINDOWS);
    assert_int_equal(tw_is_same_file(test_write("Case", ""), test_path("cASE")), TW_ON_WINDOWS);
    assert_false(tw_is_same_file(test_path("Case"), test_write("other", "")));
    assert_true(tw_compare_any_case("a_", "AB") < 0 && !tw_compare_any_case("aZ", "Az"));
    assert_true(tw_compare_any_case("ab", "A") > 0 && !tw_compare_start_any_case("ab", "AC", 1));
}

static void close_soon(void *stream) {
    tw_sleep(100);
    fclose(stream);
}

static void an_output_is_replaced_under_a_reader(void **state) {
    (void)state;
    const char *path = test_write("held", "old");
    tw_journal_start();
    tw_note_input(path);
    assert_null(tw_journal_changed());
    tw_thread reader;
    assert_true(tw_start_thread(&reader, close_soon, tw_open_file(path, TW_TO_READ)));
    assert_true(tw_replace_file(test_write("next", "new"), path));
    tw_join_thread(&reader);
    assert_string_equal(tw_journal_changed(), path);
    tw_journal_stop();
    assert_string_equal(test_read(path, NULL), "new");
}

static void two_handles_append_in_turn_and_outlive_the_name(void **state) {
    (void)state;
    const char *path = test_write("log", "12");
    FILE *table = tw_open_file(path, TW_TO_UPDATE);
    FILE *ends[] = {tw_open_file(path, TW_TO_APPEND), tw_open_file(path, TW_TO_APPEND)};
    for (int i = 0; i < 4; i++)
        assert_int_equal(tw_write_at_end(ends[i % 2], i % 2 ? "bb" : "aa", 2), 2 + 2 * i);
    assert_true(tw_write_at(table, 1, "x", 1));
    assert_true(tw_delete_file(path));
    char bytes[16] = {0};
    assert_int_equal(tw_read_at(table, 1, bytes, sizeof bytes), 9);
    assert_string_equal(bytes, "xaabbaabb");
    assert_int_equal(tw_read_at(table, 100, bytes, 1), 0);
    fclose(table);
    fclose(ends[0]);
    fclose(ends[1]);
    assert_int_equal(tw_status_of(path).kind, TW_NO_FILE);
}

static void a_program_gets_its_arguments_unchanged(void **state) {
    (void)state;
    if (!TW_ON_WINDOWS && TEST_STRIDE > 1)
        skip(); // under qemu, this program can't start itself
    tw_arena *arena = test_arena();
    const char *line[] = {tw_find_program(arena, tw_own_program(arena)),
                          "--echo",
                          "",
                          "a b",
                          "\"",
                          "\\\"",
                          "c \\",
                          "d\\\\e",
                          "%PATH% *",
                          FOREIGN};
    tw_process_result result = tw_run_process(arena, (tw_strings){line, TW_COUNT(line)});
    assert_string_equal(result.output, "\na b\n\"\n\\\"\nc \\\nd\\\\e\n%PATH% *\n" FOREIGN "\n");
    assert_string_equal(result.failure, "exited with 3");
    line[1] = "--abort";
    result = tw_run_process(arena, (tw_strings){line, 2});
    assert_contains(result.failure, TW_ON_WINDOWS ? "exited with 3" : "crashed"); // as abort() does
    line[0] = test_path("none.exe");
    assert_contains(tw_run_process(arena, (tw_strings){line, 1}).failure, "could not start");
}

static void touch(void *byte) {
    *(volatile char *)byte = 1;
}

static void use_a_deep_stack(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    char deep[6 << 20];
    for (size_t i = sizeof deep; i; i -= 4096)
        touch(&deep[i - 1]);
    ((uint32_t *)context)[index]++;
}

static void every_job_runs_once_with_a_deep_stack(void **state) {
    (void)state;
    uint32_t runs[40] = {0};
    tw_parallel_for(4, TW_COUNT(runs), use_a_deep_stack, runs);
    for (size_t i = 0; i < TW_COUNT(runs); i++)
        assert_int_equal(runs[i], 1);
}

static void a_fault_is_survived_each_time(void **state) {
    (void)state;
    static const char constant = 0;
    char byte = 0;
    assert_false(tw_survives_fault(touch, (void *)&constant));
    assert_false(tw_survives_fault(touch, (void *)&constant));
    assert_true(tw_survives_fault(touch, &byte));
    assert_int_equal(byte, 1);
}

static int by_upper_half(const void *left, const void *right) {
    return (int)(*(const uint32_t *)left >> 16) - (int)(*(const uint32_t *)right >> 16);
}

static void sorting_keeps_equal_items_in_order(void **state) {
    (void)state;
    tw_stable_sort(NULL, 0, 4, by_upper_half);
    uint64_t seed = 1;
    for (uint32_t count = 1; count < 5000; count += count / 2 + 1) {
        uint32_t *items = TW_NEW(test_arena(), uint32_t, count), sum = 0;
        for (uint32_t i = 0; i < count; i++)
            sum += items[i] = test_random(&seed, 9) << 16 | i;
        tw_stable_sort(items, count, sizeof *items, by_upper_half);
        for (uint32_t i = 0; i < count; sum -= items[i++])
            assert_true(!i || items[i - 1] < items[i]);
        assert_int_equal(sum, 0);
    }
}

int main(int count, char **arguments) {
    tw_start_system(&count, &arguments);
    if (count > 1 && !strcmp(arguments[1], "--abort")) {
        tw_limit_process(0, 10);
        abort();
    }
    if (count > 1) {
        for (int i = 2; i < count; i++)
            puts(arguments[i]);
        return 3;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_may_be_long_and_in_any_script),
        cmocka_unit_test(drives_backslashes_and_case_count_only_on_windows),
        cmocka_unit_test(an_output_is_replaced_under_a_reader),
        cmocka_unit_test(two_handles_append_in_turn_and_outlive_the_name),
        cmocka_unit_test(a_program_gets_its_arguments_unchanged),
        cmocka_unit_test(every_job_runs_once_with_a_deep_stack),
        cmocka_unit_test(a_fault_is_survived_each_time),
        cmocka_unit_test(sorting_keeps_equal_items_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
