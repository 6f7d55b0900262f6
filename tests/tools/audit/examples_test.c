// Every example, with each value of its options, on an old Adreno and a new one.
#include "tests/tools/audit/auditing.h"

#include <string.h>

static void audit_example(const char *name, const char *const *settings, size_t count) {
    const char *description = tw_format(test_arena(), "\"$SOURCE\"/examples/%s/frame.yaml", name);
    for (uint32_t model = 640; model <= 750; model += 110) {
        const char *flags = tw_format(test_arena(), "-p adreno-%u", model);
        compile_frame(description, flags);
        for (size_t i = 0; i < count; i++) {
            audited result = audit_frame(description, flags, settings[i], model);
            if (result.fault)
                fail_msg("%s %s %s: %s", name, flags, settings[i], result.fault);
            // Multisampling costs harbor no early depth.
            assert_null(find_warning(result.plan, "early-depth-lost", "resolves depth", model));
            free_audited(&result);
        }
    }
}

static void every_example_is_as_planned(void **state) {
    (void)state;
    static const char *const examples[][8] = {
        {"deferred", ""},
        {"dungeon", "", "--set map=true"},
        {"harbor", "", "--set msaa=4"},
        {"hlsl", ""},
        {"minimal", ""},
        {"openworld", "", "--set ssao=false", "--set reflections=false",
         "--set ssao=false --set reflections=false", "--set ssgi=false", "--set probe_gi=false",
         "--set ssgi=false --set probe_gi=false"},
        {"starter", "", "--set vignette=false"},
    };
    const char *folders = test_run_ok("ls \"$SOURCE\"/examples/*/frame.yaml | wc -l").output;
    assert_string_equal(folders, tw_format(test_arena(), "%zu\n", TW_COUNT(examples)));
    for (size_t i = 0; i < TW_COUNT(examples); i++) {
        size_t count = 0;
        while (count + 1 < TW_COUNT(*examples) && examples[i][count + 1])
            count++;
        audit_example(examples[i][0], examples[i] + 1, count);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_example_is_as_planned)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
