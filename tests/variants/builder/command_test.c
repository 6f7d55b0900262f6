// The cache as a build system meets it: through the command.
#include "tests/testing.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(packs_are_the_same_whatever_happens_to_the_cache),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
