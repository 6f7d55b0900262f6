// The examples, as they are shipped, on each built-in platform.
#include "graph/platform.h"
#include "tests/examples/example.h"

static void every_example_compiles_for_every_platform(void **state) {
    (void)state;
    tw_strings platforms = tw_platform_names(test_arena());
    for (uint32_t i = 0; i < platforms.count; i++)
        test_run_ok("for frame in \"$SOURCE\"/examples/*/frame.yaml; do "
                    "tilewright compile \"$frame\" -p %s -o frame.pack " EXAMPLE_CACHE
                    " || exit; done",
                    platforms.items[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_example_compiles_for_every_platform)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
