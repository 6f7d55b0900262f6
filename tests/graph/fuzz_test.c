// A short, seeded run of libFuzzer. TILEWRIGHT_FUZZ='-max_total_time=600' makes it a long one.
#include "tests/graph/reading.h"

#include <string.h>

static void write_corpus(void) {
    save_examples("description", "corpus");
    save_examples("composition", "corpus");
    save_examples("platforms", "corpus");
    test_write("corpus/expression", "not (ssao and lights >= 2) or quality < high implies 'low' "
                                    "== quality and lights != ssao");
    test_write("corpus/anchors", "tilewright: 1\nx-a: &a {bits: '10'}\nresources: {b: {<<: *a}}\n");
    test_run_ok("cp \"$SOURCE\"/tests/frames/*.yaml \"$SOURCE\"/tests/pack/fixture/*.yaml corpus\n"
                "cd corpus\n"
                "join() { cat $1; echo ---; cat $2; }\n"
                "join mirror.yaml pipeline.yaml | sed s/pipeline.yaml/other.yaml/ >view\n"
                "join pipeline.yaml outline.yaml | sed '2a use: [other.yaml]' >feature\n"
                "join small_deferred.yaml handheld.yaml >profile\n"
                "find \"$SOURCE/graph\" -name '*keys.c' -exec grep -ho '\"[a-z_0-9]\\+\"' {} + |"
                "sort -u >../words && test -s ../words");
}

static void the_fuzzer_finds_nothing(void **state) {
    (void)state;
    write_corpus();
    test_build_fuzzer("tw_joining", "tests/graph/fuzzer.c");
    test_result result =
        test_run_ok("./fuzzer corpus -dict=words -seed=1 -max_len=4096 -timeout=120 -verbosity=0 "
                    "-mutate_depth=2 "
                    "-print_final_stats=1 ${TILEWRIGHT_FUZZ:--runs=3000}");
    assert_contains(result.errors, "number_of_executed_units");
    print_message("%s", strstr(result.errors, "stat::"));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_fuzzer_finds_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
