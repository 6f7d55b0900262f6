// Taking and giving back runs, against a flag for each item.
#include "scene/base/gaps.h"
#include "tests/testing.h"

#define RUNS 40
#define LONGEST 50

static void runs_never_overlap_and_the_array_stops_growing(void **unused) {
    (void)unused;
    static const tw_rt_host host = {0};
    bool taken[RUNS * LONGEST] = {0};
    tw_gap runs[RUNS] = {0};
    tw_gaps gaps = {0};
    uint32_t end = 0;
    uint64_t seed = 1;
    for (int step = 0; step < 20000; step++) {
        tw_gap *run = &runs[test_random(&seed, RUNS)];
        if (run->count)
            tw_gaps_give_back(&gaps, run->first, run->count);
        for (uint32_t i = 0; i < run->count; i++)
            taken[run->first + i] = false;
        *run = (tw_gap){.count = test_random(&seed, 4) ? 1 + test_random(&seed, LONGEST) : 0};
        if (run->count) {
            assert_int_equal(tw_gaps_reserve(&host, &gaps), TW_RESULT_OK);
            uint32_t foreseen = end + tw_gaps_shortfall(&gaps, end, run->count);
            run->first = tw_gaps_take(&gaps, &end, run->count);
            assert_int_equal(end, foreseen);
            assert_true(end < RUNS * LONGEST * 3 / 4);
        }
        for (uint32_t i = 0; i < run->count; i++) {
            assert_false(taken[run->first + i]);
            taken[run->first + i] = true;
        }
        uint32_t item = test_random(&seed, RUNS * LONGEST);
        assert_int_equal(tw_gaps_is_taken(&gaps, end, item), taken[item]);
    }
    for (int i = 0; i < RUNS; i++)
        if (runs[i].count)
            tw_gaps_give_back(&gaps, runs[i].first, runs[i].count);
    assert_int_equal(gaps.list.count, 1);
    assert_int_equal(gaps.list.items[0].count, end);
    tw_rt_free(&host, gaps.list.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_never_overlap_and_the_array_stops_growing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
