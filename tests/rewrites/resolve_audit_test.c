// Turnip confirms what `resolve-on-tile` saves.
#include "tests/testing.h"

static const char *audit(const char *gpu, const char *flags) {
    return test_run_ok("tilewright compile frame.yaml -p %s %s -o frame.pack && "
                       "tilewright audit frame.pack --gpu %s >audit.txt && tr -s ' ' <audit.txt",
                       gpu, flags, gpu)
        .output;
}

static void adreno_stores_the_screen_alone(void **state) {
    (void)state;
    test_write("tone.frag", "#version 450\n#include <tw/pass.glsl>\n"
                            "layout(location = 0) out vec4 result;\n"
                            "void main() { result = sqrt(TW_READ(color)); }\n");
    test_write("frame.yaml",
               "tilewright: 1\nresources:\n  screen: {import: present}\n"
               "  color: {format: A2B10G10R10_UNORM_PACK32, samples: 4}\n"
               "  depth: {depth: 24, samples: 4}\npasses:\n"
               "  - {name: opaque, color: [color], depth: depth}\n"
               "  - {name: alpha, color: [color], depth_test: depth, blend: alpha}\n"
               "  - {name: tonemap, read: [color], color: [screen], fullscreen: tone.frag}\n");
    static const char *const gpus[] = {"adreno-640", "adreno-750"};
    for (size_t i = 0; i < TW_COUNT(gpus); i++) {
        const char *report = audit(gpus[i], "");
        assert_contains(report, "1. opaque, alpha, tonemap\n on tile yes yes\n");
        assert_contains(report, " stored 9.9 MiB 9.9 MiB\n");
        assert_contains(audit(gpus[i], "--no-rewrites"), "2. tonemap\n");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(adreno_stores_the_screen_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
