// `probe` on Mesa's drivers, and the built-in profiles against what it finds.
#include "graph/platform_keys.h"
#include "tests/tools/probe/probing.h"

#include <string.h>

static void probe_finds_the_family_of_every_gpu(void **state) {
    (void)state;
    static const char *const families[][2] = {
        {"adreno-618", "adreno-640"}, {"adreno-660", "adreno-640"}, {"adreno-730", "adreno-750"},
        {"adreno-830", "adreno-750"}, {"mali-g71", "mali-g71"},     {"mali-g52", "mali-g76"},
        {"mali-g720", "mali-g610"},   {"apple-m1", "apple-m1"},
    };
    for (size_t i = 0; i < TW_COUNT(families); i++) {
        const char *path = probe_on(families[i][0]);
        assert_contains(test_read(path, NULL),
                        tw_format(test_arena(), "\nextends: %s\n", families[i][1]));
        assert_string_equal(load_profile(path)->gpu, families[i][0]);
    }
}

static void expect_within(const char *name, const char *gpu) {
    tw_platform profile = *load_profile(name), device = *load_profile(probe_on(gpu));
    // Apple's profile has MoltenVK's limits.
    for (uint32_t i = 0; tw_limit_keys[i] && strcmp(name, "apple-m1") != 0; i++)
        if (*tw_platform_limit(&profile, i) > *tw_platform_limit(&device, i))
            fail_msg("%s has more of `%s` than %s", name, tw_limit_keys[i], gpu);
    for (uint32_t i = 0; i < tw_format_count; i++)
        if (profile.format_features[i] & ~device.format_features[i])
            fail_msg("%s does more with %s than %s", name, tw_formats[i].name, gpu);
    assert_true(profile.vulkan_version <= device.vulkan_version);
    assert_int_equal(profile.stages & ~device.stages, 0);
    assert_true(profile.store_op_none <= device.store_op_none);
    if (strcmp(name, gpu) != 0)
        return;
    assert_int_equal(profile.float16, device.float16);
    assert_int_equal(profile.subgroups, device.subgroups);
    assert_memory_equal(&profile.gmem, &device.gmem, sizeof(tw_gmem));
}

static void no_profile_promises_more_than_its_driver_has(void **state) {
    (void)state;
    static const char *const gpus[] = {"adreno-640", "adreno-750", "mali-g610", "apple-m1"};
    for (size_t i = 0; i < TW_COUNT(gpus); i++)
        expect_within(gpus[i], gpus[i]);
    expect_within("android", "adreno-618");
    expect_within("android", "mali-g71");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(probe_finds_the_family_of_every_gpu),
        cmocka_unit_test(no_profile_promises_more_than_its_driver_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
