// Devices that can run only some settings of a pack's options.
#include "tests/runtime/dry_run.h"

#define FLOAT16 VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES

static tw_result check_options(const char *settings) {
    const tw_adapter_desc adapter = fake_adapter();
    return tw_pack_check_options(dry.pack, &adapter, settings);
}

static void open_at_a_small_extent(void) {
    static const tw_output_desc output = {sizeof output, {32, 16}};
    dry_open("optional", "mali-g76");
    dry.desc.output = &output;
}

static void only_the_value_that_needs_more_is_refused(void **state) {
    (void)state;
    open_at_a_small_extent();
    fake.lacking_features = FLOAT16;
    fake.lacking_formats[0] = VK_FORMAT_R16G16B16A16_SFLOAT;
    fake.properties.limits.maxImageDimension2D = 32;
    assert_ok(check_options(NULL));
    assert_ok(check_options("shadow=16"));
    assert_fails(check_options("halves=true"), TW_RESULT_MISSING_FEATURE,
                 "the setting halves=true can't run here: Fake lacks the feature shaderFloat16");
    assert_fails(check_options("halves=false hdr=true"), TW_RESULT_MISSING_FORMAT,
                 "the setting hdr=true can't");
    assert_fails(check_options("halves=maybe"), TW_RESULT_UNKNOWN_NAME, "maybe");

    dry.desc.options = "halves=false";
    assert_ok(dry_create());
    assert_int_equal(tw_graph_check_options(dry.graph, "shadow=64"), TW_RESULT_OVER_DEVICE_LIMIT);
    assert_ok(tw_graph_check_options(dry.graph, "shadow=16"));
    assert_fails(tw_graph_set_options(dry.graph, "halves=false shadow=64"),
                 TW_RESULT_OVER_DEVICE_LIMIT, "the setting shadow=64 can't");
    assert_fails(tw_graph_set_option(dry.graph, tw_id("halves"), tw_value_id("true")),
                 TW_RESULT_MISSING_FEATURE, "the setting halves=true can't");
    assert_string_equal(tw_graph_option(dry.graph, tw_id("shadow")), "16");
    assert_string_equal(tw_graph_option(dry.graph, tw_id("halves")), "false");
    assert_null(tw_graph_option(dry.graph, tw_id("other")));
    assert_ok(dry_frame());
}

static void a_default_gives_way_and_a_named_value_does_not(void **state) {
    (void)state;
    open_at_a_small_extent();
    fake.lacking_features = FLOAT16;
    dry.desc.options = "shadow=64";
    assert_int_equal(dry_create(), TW_RESULT_OK);
    assert_contains(take_messages(), "runs with halves=false in place of halves=true");
    assert_string_equal(tw_graph_option(dry.graph, tw_id("shadow")), "64");
    assert_ok(dry_frame());
    assert_ok(tw_graph_set_options(dry.graph, "hdr=true"));
    assert_ok(dry_frame());

    dry.desc.options = "halves=true";
    assert_fails(dry_create(), TW_RESULT_MISSING_FEATURE, "the setting halves=true can't");
}

static void a_refusal_does_not_blame_a_default_that_gives_way(void **state) {
    (void)state;
    open_at_a_small_extent();
    fake.lacking_features = FLOAT16;
    fake.lacking_formats[0] = VK_FORMAT_R16G16B16A16_SFLOAT;
    assert_fails(check_options("hdr=true"), TW_RESULT_MISSING_FORMAT, "the setting hdr=true can't");
    dry.desc.options = "hdr=true";
    assert_fails(dry_create(), TW_RESULT_MISSING_FORMAT, "the setting hdr=true can't");
}

static bool enables_float16(const VkDeviceCreateInfo *info) {
    for (const VkBaseInStructure *link = info->pNext; link; link = link->pNext)
        if (link->sType == FLOAT16)
            return ((const VkPhysicalDeviceShaderFloat16Int8Features *)link)->shaderFloat16;
    return false;
}

static void a_device_is_prepared_for_the_settings_that_it_can_run(void **state) {
    (void)state;
    static tw_device_additions additions;
    open_at_a_small_extent();
    const tw_adapter_desc adapter = fake_adapter();
    VkDeviceCreateInfo able = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO}, modest = able;
    assert_ok(tw_pack_prepare_device(dry.pack, &adapter, &able, &additions));
    assert_true(enables_float16(&able));
    fake.lacking_features = FLOAT16;
    assert_ok(tw_pack_prepare_device(dry.pack, &adapter, &modest, &additions));
    assert_false(enables_float16(&modest));

    // A feature that the device has, and that was left off, counts as missing.
    fake.lacking_features = 0;
    dry.desc.device_info = &modest;
    dry.desc.options = "halves=false";
    assert_ok(dry_create());
    assert_fails(tw_graph_set_options(dry.graph, "halves=true"), TW_RESULT_MISSING_FEATURE,
                 "created without shaderFloat16");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRY_TEST(only_the_value_that_needs_more_is_refused),
        DRY_TEST(a_default_gives_way_and_a_named_value_does_not),
        DRY_TEST(a_refusal_does_not_blame_a_default_that_gives_way),
        DRY_TEST(a_device_is_prepared_for_the_settings_that_it_can_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
