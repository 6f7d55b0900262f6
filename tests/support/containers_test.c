// Arenas, lists, text, name tables and the job queue.
#include "support/names.h"
#include "support/text.h"
#include "support/threads.h"
#include "tests/testing.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <string.h>

static void allocations_are_zeroed_aligned_and_apart(void **state) {
    (void)state;
    enum { COUNT = 250 };
    tw_arena arena = {0};
    unsigned char *blocks[COUNT];
    size_t sizes[COUNT];
    uint64_t seed = 1;
    for (int i = 0; i < COUNT; i++) {
        sizes[i] = test_random(&seed, 2U << test_random(&seed, 16));
        blocks[i] = tw_allocate(&arena, sizes[i], 1);
        assert_int_equal((uintptr_t)blocks[i] % alignof(max_align_t), 0);
        for (size_t j = 0; j < sizes[i]; j++)
            assert_int_equal(blocks[i][j], 0);
        memset(blocks[i], i + 1, sizes[i]);
    }
    for (int i = 0; i < COUNT; i++)
        for (size_t j = 0; j < sizes[i]; j++)
            assert_int_equal(blocks[i][j], i + 1);
    tw_arena_free(&arena);
}

static void lists_and_text_keep_their_contents_as_they_grow(void **state) {
    (void)state;
    tw_strings words = {0};
    tw_text text = {test_arena()};
    assert_string_equal(tw_text_string(&text), "");
    for (uint32_t i = 0; i < 1000; i++) {
        *TW_PUSH(test_arena(), &words) = tw_format(test_arena(), "%03u", i);
        tw_append(&text, "%s%03u", i ? ", " : "", i);
    }
    assert_int_equal(text.size, 4998);
    assert_string_equal(text.data + 4990, "998, 999");
    assert_string_equal(tw_strings_join(test_arena(), words), text.data);
    assert_string_equal(tw_format_bytes(test_arena(), 1023), "1023 B");
    assert_string_equal(tw_format_bytes(test_arena(), 3 << 19), "1.5 MiB");
}

static void a_name_table_finds_what_was_set_last(void **state) {
    (void)state;
    tw_names exact = {0}, loose = {.any_case = true};
    assert_int_equal(tw_names_find(&exact, "n0"), TW_NONE);
    for (uint32_t i = 0; i < 3000; i++) {
        const char *name = tw_format(test_arena(), "n%u", i % 2000);
        tw_names_set(test_arena(), &exact, name, i);
        tw_names_set(test_arena(), &loose, name, i);
    }
    assert_int_equal(exact.indices.count, 2000);
    for (uint32_t i = 1000; i < 3000; i++) {
        const char *capital = tw_format(test_arena(), "N%u", i % 2000);
        assert_int_equal(tw_names_find(&exact, tw_format(test_arena(), "n%u", i % 2000)), i);
        assert_int_equal(tw_names_find(&exact, capital), TW_NONE);
        assert_int_equal(tw_names_find(&loose, capital), i);
    }
}

enum { THREADS = 5, JOBS = 20000 };

typedef struct tally {
    atomic_int runs[JOBS], busy[THREADS], clashes;
} tally;

static void count_job(void *context, uint32_t index, uint32_t worker) {
    tally *counts = context;
    counts->clashes += counts->busy[worker]++;
    counts->runs[index]++;
    counts->busy[worker]--;
}

static void every_job_runs_once_on_a_worker_of_its_own(void **state) {
    (void)state;
    static tally counts;
    tw_parallel_for(THREADS, JOBS, count_job, &counts);
    tw_parallel_for(THREADS, 0, count_job, &counts);
    assert_int_equal(counts.clashes, 0);
    for (int i = 0; i < JOBS; i++)
        assert_int_equal(counts.runs[i], 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(allocations_are_zeroed_aligned_and_apart),
        cmocka_unit_test(lists_and_text_keep_their_contents_as_they_grow),
        cmocka_unit_test(a_name_table_finds_what_was_set_last),
        cmocka_unit_test(every_job_runs_once_on_a_worker_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
