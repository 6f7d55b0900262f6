// The cache as a build system meets it: through the command.
#include "tests/testing.h"

#include <stdlib.h>
#include <string.h>

static void write_project(const char *folder) {
    test_run_ok("mkdir -p '%s' && cp \"$SOURCE\"/bench/variants/pbr* '%s'", folder, folder);
    test_write(
        tw_format(test_arena(), "%s/pbr.yaml", folder),
        "tilewright: 1\nshaders: {pbr: {vertex: pbr.vert, fragment: pbr.frag,\n"
        "  keywords: {NORMAL_MAP: flag, FOG: flag, SKINNING: flag, SHADOWS: [NONE, PCF]}}}\n");
}

static void packs_are_the_same_whatever_happens_to_the_cache(void **state) {
    (void)state;
    write_project("one");
    write_project("another place/two");
    test_run_ok("tilewright compile one/pbr.yaml -p android -o clean.pack --no-cache -j 1");
    // Builds that overlap and are killed at different points, then three that race to the end.
    test_run_ok("for delay in 0.15 0.25 0.4; do\n"
                "  timeout -s KILL $delay tilewright compile one/pbr.yaml -p android -o "
                "killed.pack --cache shared &\n"
                "done; wait\n"
                "cd 'another place' && for jobs in 1 2 5; do\n"
                "  tilewright compile two/pbr.yaml -p android -o ../$jobs.pack --cache ../shared "
                "-j $jobs &\n"
                "done; wait");
    test_run_ok("cmp clean.pack 1.pack && cmp clean.pack 2.pack && cmp clean.pack 5.pack");
    test_run_ok("tilewright compile one/pbr.yaml -p android -o a.pack -g --cache shared && "
                "tilewright compile another*/two/pbr.yaml -p android -o b.pack -g --no-cache && "
                "cmp a.pack b.pack");
}

// The number before `word` in a summary.
static int figure(test_result result, const char *word) {
    const char *end = strstr(result.output, word);
    assert_non_null(end);
    while (end[-1] != ' ')
        end--;
    return (int)strtol(end, NULL, 10);
}

static void shards_share_the_work_and_leave_none(void **state) {
    (void)state;
    // The second has a pass without colour, alternatives for other formats, and compute stages.
    const char *const sources[] = {"bench/variants/pbr_overlap.yaml",
                                   "examples/dungeon/frame.yaml"};
    for (size_t s = 0; s < TW_COUNT(sources); s++) {
        const char *command =
            tw_format(test_arena(), "tilewright compile \"$SOURCE/%s\" -p mali-g76", sources[s]);
        const int all = figure(test_run_ok("%s -o whole.pack --no-cache", command), " compiled");
        test_run_ok("rm -rf 1 2 3 last && echo kept >last.pack");
        for (int shard = 1; shard <= 3; shard++) {
            const int own = figure(
                test_run_ok("%s --shard %d/3 --cache %d -o last.pack", command, shard, shard),
                " compiled");
            // Each may repeat vertex stages.
            assert_in_range(own, all / 4, all / (s ? 1 : 2) - 1);
        }
        test_run_ok("grep -q kept last.pack && cksum [123]/*/* >before");
        assert_int_equal(
            figure(
                test_run_ok("%s -o last.pack --cache last --cache 1 --cache 2 --cache 3", command),
                " compiled"),
            0);
        test_run_ok("cmp whole.pack last.pack && cksum [123]/*/* | cmp - before");
        const test_result lost =
            test_run_ok("%s -o last.pack --cache last --cache 1 --cache gone --cache 3", command);
        assert_contains(lost.errors, "without the cache 'gone'");
        assert_in_range(figure(lost, " compiled"), 1, all / 2);
        test_run_ok("cmp whole.pack last.pack && test ! -e gone");
    }
}

// A debug module holds its source, so these are more than a build keeps in memory.
static void modules_that_leave_memory_reach_the_pack(void **state) {
    (void)state;
    test_write("large.yaml",
               "tilewright: 1\nshaders:\n"
               "  s: {compute: s.comp, keywords: {N: [1, 2, 3, 4, 5, 6, 7, 8, 9]}}\n");
    test_write("s.comp", "#version 450\nlayout(local_size_x = N) in;\nvoid main() {}\n//");
    test_run_ok("head -c 4500000 /dev/zero | tr '\\0' x >>s.comp\n"
                "tilewright compile large.yaml -p desktop -g --no-cache -j 1 -o large.pack\n"
                "for n in 1 9; do\n"
                "  tilewright extract large.pack --shader s --stage compute --set N=$n -o s.spv &&"
                "  spirv-dis s.spv | grep -q \"LocalSize $n 1 1\" || exit 1\n"
                "done");
}

static void a_shard_that_can_leave_nothing_is_refused(void **state) {
    (void)state;
    write_project("one");
    static const char *const cases[][2] = {{"--shard 0/2", "K from 1 to N"},
                                           {"--shard 3/2", "K from 1 to N"},
                                           {"--shard 2", "K from 1 to N"},
                                           {"--shard 1/2 --no-cache", "needs a cache"},
                                           {"--shard 1/2 --depfile d", "-o PACK is"},
                                           {"--shard 1/2 --cache one/pbr.yaml", "needs its cache"}};
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        const test_result result =
            test_run("tilewright compile one/pbr.yaml -p android %s", cases[i][0]);
        assert_int_not_equal(result.status, 0);
        assert_contains(result.errors, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(packs_are_the_same_whatever_happens_to_the_cache),
        cmocka_unit_test(shards_share_the_work_and_leave_none),
        cmocka_unit_test(modules_that_leave_memory_reach_the_pack),
        cmocka_unit_test(a_shard_that_can_leave_nothing_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
