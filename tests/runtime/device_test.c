// What the runtime asks of a device, and what it does on devices that lavapipe can't stand for.
#include "tests/runtime/dry_run.h"

#include <stdio.h>
#include <string.h>

#define FLOAT16 VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES
#define FLOAT16_EXTENSION "VK_KHR_shader_float16_int8"
#define RESOLVE_EXTENSION "VK_KHR_depth_stencil_resolve"
#define STORE_EXTENSION "VK_EXT_load_store_op_none"

static bool lists(const char *const *names, uint32_t count, const char *name) {
    while (count && strcmp(names[count - 1], name) != 0)
        count--;
    return count > 0;
}

static bool enables(const VkDeviceCreateInfo *info, const char *extension) {
    return lists(info->ppEnabledExtensionNames, info->enabledExtensionCount, extension);
}

static tw_result check_device(void) {
    const tw_adapter_desc adapter = fake_adapter();
    return tw_pack_check_device(dry.pack, &adapter);
}

// The graph is then created with it.
static void prepare_device(VkDeviceCreateInfo *info) {
    static tw_device_additions additions;
    const tw_adapter_desc adapter = fake_adapter();
    assert_ok(tw_pack_prepare_device(dry.pack, &adapter, info, &additions));
    dry.desc.device_info = info;
}

static void be_a_phone_that_has_everything(void) {
    const char *extensions[] = {FLOAT16_EXTENSION, RESOLVE_EXTENSION, "VK_KHR_create_renderpass2"};
    memcpy(fake.extensions, extensions, sizeof extensions);
    fake.properties.apiVersion = VK_API_VERSION_1_1;
}

static void a_pack_says_what_it_needs(void **state) {
    (void)state;
    dry_open("demanding", "mali-g76");
    const tw_requirements *needs = tw_pack_requirements(dry.pack);
    assert_string_equal(needs->platform, "mali-g76");
    assert_int_equal(needs->api_version, VK_API_VERSION_1_1);
    assert_int_equal(needs->present_usage, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    assert_true(lists(needs->extensions, needs->extension_count, FLOAT16_EXTENSION));
    assert_true(lists(needs->extensions, needs->extension_count, RESOLVE_EXTENSION));

    const char *features[8];
    assert_in_range(needs->feature_count, 2, TW_COUNT(features));
    for (uint32_t i = 0; i < needs->feature_count; i++)
        features[i] = tw_pack_feature(dry.pack, i)->name;
    assert_null(tw_pack_feature(dry.pack, needs->feature_count));
    assert_true(lists(features, needs->feature_count, "shaderFloat16"));
    assert_true(lists(features, needs->feature_count, "multiview"));

    uint32_t found = 0;
    const tw_format_requirement *format;
    for (uint32_t i = 0; (format = tw_pack_format(dry.pack, i)); i++)
        found += strcmp(format->resource, "color") == 0 && format->samples == 4 &&
                 format->format_count == 1 && *format->formats == VK_FORMAT_R16G16B16A16_SFLOAT;
    assert_int_equal(found, 1);
}

static void each_thing_that_a_device_lacks_is_named(void **state) {
    (void)state;
    dry_open("demanding", "mali-g76");
    assert_ok(check_device());
    fake.lacking_features = FLOAT16;
    assert_fails(check_device(), TW_RESULT_MISSING_FEATURE, "Fake lacks the feature shaderFloat16");
    fake.lacking_formats[0] = VK_FORMAT_R16G16B16A16_SFLOAT;
    assert_fails(dry_create(), TW_RESULT_MISSING_FEATURE, "R16G16B16A16_SFLOAT");
    fake.lacking_features = 0;
    assert_fails(check_device(), TW_RESULT_MISSING_FORMAT, "'color'");
    fake.lacking_formats[0] = 0;
    fake.properties.apiVersion = VK_API_VERSION_1_1;
    assert_fails(check_device(), TW_RESULT_MISSING_EXTENSION, RESOLVE_EXTENSION);
    fake.properties.apiVersion = VK_API_VERSION_1_0;
    assert_fails(check_device(), TW_RESULT_MISSING_FEATURE, "needs Vulkan 1.1, and has 1.0");

    be_a_phone_that_has_everything();
    fake.lacking_function = "vkCmdDraw";
    assert_fails(dry_create(), TW_RESULT_MISSING_FEATURE, "vkCmdDraw");
    fake.lacking_function = NULL;
    fake.properties.limits.maxImageDimension2D = 32;
    assert_fails(dry_create(), TW_RESULT_OVER_DEVICE_LIMIT, "needs 64 of maxImageDimension");
}

static void a_prepared_device_runs_the_pack_and_a_bare_one_is_refused(void **state) {
    (void)state;
    be_a_phone_that_has_everything();
    dry_open("demanding", "mali-g76");
    const char *swapchain = "VK_KHR_swapchain";
    const VkPhysicalDeviceFeatures own = {.wideLines = VK_TRUE};
    VkDeviceCreateInfo info = {.enabledExtensionCount = 1,
                               .ppEnabledExtensionNames = &swapchain,
                               .pEnabledFeatures = &own};
    dry.desc.device_info = &info;
    assert_int_not_equal(dry_create(), TW_RESULT_OK);
    const char *said = take_messages();
    assert_contains(said, "created without multiview");
    assert_contains(said, FLOAT16_EXTENSION " is not enabled");

    prepare_device(&info);
    assert_true(enables(&info, swapchain) && enables(&info, FLOAT16_EXTENSION));
    assert_true(info.pEnabledFeatures->wideLines && !own.independentBlend);
    assert_ok(dry_create());
    assert_ok(dry_frame());
}

// Vulkan forbids a feature's own struct beside the core struct that took it in.
static void features_are_switched_on_in_the_engines_own_structs(void **state) {
    (void)state;
    dry_open("demanding", "desktop");
    VkPhysicalDeviceVulkan12Features core = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceFeatures2 basic = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &core};
    VkDeviceCreateInfo info = {.pNext = &basic};
    prepare_device(&info);
    assert_true(core.shaderFloat16 && !core.shaderInt8 && basic.features.independentBlend);
    assert_null(info.pEnabledFeatures);
    assert_int_equal(info.enabledExtensionCount, 0);
    for (const VkBaseInStructure *link = info.pNext; link; link = link->pNext)
        assert_int_not_equal(link->sType, FLOAT16);
    assert_ok(dry_create());
}

// The runtime has no table of these features: all that it needs is in the pack.
static void ray_queries_bring_their_extensions_and_features(void **state) {
    (void)state;
    dry_open("rays", "desktop");
    assert_fails(check_device(), TW_RESULT_MISSING_EXTENSION, "VK_KHR_ray_query");
    const char *extensions[] = {"VK_KHR_ray_query", "VK_KHR_acceleration_structure",
                                "VK_KHR_deferred_host_operations"};
    memcpy(fake.extensions, extensions, sizeof extensions);
    VkDeviceCreateInfo info = {0};
    prepare_device(&info);
    assert_int_equal(info.enabledExtensionCount, TW_COUNT(extensions));
    uint32_t enabled = 0;
    for (const VkBaseInStructure *link = info.pNext; link; link = link->pNext) {
        if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR)
            enabled += ((const VkPhysicalDeviceRayQueryFeaturesKHR *)link)->rayQuery;
    }
    assert_int_equal(enabled, 1);
    assert_ok(dry_create());
}

static uint32_t best_for(tw_pack **packs, const char *name, uint32_t vendor) {
    snprintf(fake.properties.deviceName, sizeof fake.properties.deviceName, "%s", name);
    fake.properties.vendorID = vendor;
    const tw_adapter_desc adapter = fake_adapter();
    uint32_t index;
    assert_ok(tw_pack_choose(packs, 3, &adapter, &index));
    return index;
}

static void the_best_pack_that_runs_is_chosen(void **state) {
    (void)state;
    tw_pack *packs[] = {open_pack("engine", "android"), open_pack("demanding", "mali-g76"),
                        open_pack("engine", "desktop")};
    assert_int_equal(best_for(packs, "Mali-G76 MC4", 0x13B5), 1);
    assert_int_equal(best_for(packs, "Mali-G760", 0x13B5), 0);
    assert_int_equal(best_for(packs, "Adreno (TM) 740", 0x5143), 0);
    assert_int_equal(best_for(packs, "GeForce RTX 4060", 0x10DE), 2);
    fake.lacking_features = FLOAT16;
    assert_int_equal(best_for(packs, "Mali-G76 MC4", 0x13B5), 0);

    const tw_adapter_desc adapter = fake_adapter();
    uint32_t index;
    assert_fails(tw_pack_choose(packs + 1, 1, &adapter, &index), TW_RESULT_MISSING_FEATURE,
                 "shaderFloat16");
    for (size_t i = 0; i < TW_COUNT(packs); i++)
        tw_pack_close(packs[i]);
}

static void draw_once(void) {
    assert_ok(dry_create());
    assert_ok(dry_import());
    assert_ok(dry_frame());
}

// The fog pass tests depth and samples it.
static void store_op_none_is_used_only_where_it_is_enabled(void **state) {
    (void)state;
    test_write("none.yaml", "extends: mali-g76\nstore_op_none: true\n");
    dry_open("lasting", "none.yaml");
    fake.properties.apiVersion = VK_API_VERSION_1_1;
    VkDeviceCreateInfo without = {0}, with = {0};
    prepare_device(&without);
    draw_once();
    assert_int_equal(fake_logged("store none"), 0);

    fake.extensions[0] = STORE_EXTENSION;
    dry.desc.device_info = NULL; // offered, but not known to be on
    draw_once();
    assert_int_equal(fake_logged("store none"), 0);

    prepare_device(&with);
    assert_true(enables(&with, STORE_EXTENSION));
    draw_once();
    assert_true(fake_logged("store none") > 0);
}

static void transient_images_are_lazy_only_where_memory_can_be(void **state) {
    (void)state;
    dry_open("engine", "mali-g76");
    draw_once();
    const tw_graph_statistics plain = statistics_of(dry.graph);
    assert_int_equal(plain.lazy_bytes, 0);
    assert_int_equal(fake_logged("memory 2"), 0);

    fake.lazy_memory = true;
    draw_once();
    const tw_graph_statistics lazy = statistics_of(dry.graph);
    assert_int_equal(fake_logged("memory 2"), 1);
    assert_int_equal(lazy.lazy_bytes, 2 * 64 * 32 * 4); // `depth` and `color`
    assert_true(lazy.shared_bytes <= plain.shared_bytes);
}

static void constants_go_to_host_memory_once_the_mappable_heap_is_full(void **state) {
    (void)state;
    fake.mappable_local_memory = true;
    dry_open("engine", "mali-g76");
    draw_once();
    const uint32_t local = fake_logged("memory 3"), host = fake_logged("memory 1");
    assert_true(local > 0);

    fake.full_memory_types = 1 << FAKE_MAPPABLE_LOCAL_MEMORY;
    draw_once();
    assert_int_equal(fake_logged("memory 1"), host + local);
    assert_string_equal(take_messages(), "");

    fake.full_memory_types |= 1 << FAKE_HOST_MEMORY;
    assert_fails(dry_create(), TW_RESULT_OUT_OF_DEVICE_MEMORY, "constants");
}

static void a_pack_is_held_to_the_devices_limits(void **state) {
    (void)state;
    VkPhysicalDeviceLimits *limits = &fake.properties.limits;
    dry_open("lasting", "mali-g76");
    limits->maxUniformBufferRange = 15;
    assert_fails(check_device(), TW_RESULT_OVER_DEVICE_LIMIT,
                 "'table' needs 16 of maxUniformBufferRange");
    limits->maxUniformBufferRange = 16;
    limits->maxFramebufferHeight = 31;
    assert_fails(dry_create(), TW_RESULT_OVER_DEVICE_LIMIT, "needs 32 of maxFramebufferHeight");
    limits->maxFramebufferHeight = 32;
    limits->maxComputeWorkGroupInvocations = 0;
    assert_ok(dry_create());
    const tw_pipeline_desc compute = {sizeof compute, .shader = tw_id("sdk")};
    tw_pipeline_id id;
    assert_fails(tw_graph_add_pipeline(dry.graph, &compute, &id), TW_RESULT_OVER_DEVICE_LIMIT,
                 "of maxComputeWorkGroupInvocations");

    dry_open("engine", "mali-g76");
    limits->maxPerStageDescriptorInputAttachments = 0;
    assert_fails(check_device(), TW_RESULT_OVER_DEVICE_LIMIT, "'grade' needs 1 of maxPerStage");
    limits->maxColorAttachments = 0;
    assert_fails(check_device(), TW_RESULT_OVER_DEVICE_LIMIT,
                 "'scene' needs 1 of maxColorAttachments");
}

static VkFormat format_of(const char *resource) {
    tw_resource_info info = {sizeof info};
    assert_ok(tw_graph_resource(dry.graph, tw_id(resource), &info));
    return info.format;
}

static void formats_have_substitutes_and_filters_do_not(void **state) {
    (void)state;
    dry_open("engine", "desktop");
    draw_once();
    assert_int_equal(format_of("depth"), VK_FORMAT_D16_UNORM);
    assert_true(fake_logged("sampler linear") > 0);
    fake.lacking_formats[0] = VK_FORMAT_D16_UNORM;
    draw_once();
    assert_in_range(format_of("depth"), VK_FORMAT_X8_D24_UNORM_PACK32,
                    VK_FORMAT_D32_SFLOAT_S8_UINT);
    fake.lacking_format_features = VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT;
    assert_fails(dry_create(), TW_RESULT_MISSING_FORMAT, "filter: nearest");
}

static void assert_recorded(tw_backend backend, uint32_t render_passes, uint32_t renderings) {
    draw_once();
    assert_int_equal(statistics_of(dry.graph).backend, backend);
    assert_int_equal(fake_logged("begin render pass"), render_passes);
    assert_int_equal(fake_logged("begin rendering"), renderings);
    assert_int_equal(fake_logged("barrier 2") > 0, backend == TW_BACKEND_DYNAMIC);
}

static void each_back_end_makes_its_own_calls(void **state) {
    (void)state;
    test_write("older.yaml", "extends: desktop\nvulkan: 1.2\n");
    dry_open("engine", "older.yaml");
    VkDeviceCreateInfo info = {0};
    assert_recorded(TW_BACKEND_RENDER_PASS, 4, 0);
    dry.desc.device_info = &info;
    dry.desc.backend = TW_BACKEND_DYNAMIC;
    assert_fails(dry_create(), TW_RESULT_MISSING_FEATURE, "dynamicRendering");

    // On Vulkan 1.2 it comes from extensions, under other function names.
    fake.properties.apiVersion = VK_API_VERSION_1_2;
    fake.extensions[0] = "VK_KHR_dynamic_rendering";
    fake.extensions[1] = "VK_KHR_synchronization2";
    prepare_device(&info);
    dry.desc.backend = TW_BACKEND_DEFAULT;
    assert_recorded(TW_BACKEND_DYNAMIC, 0, 4);

    dry_open("engine", "mali-g76");
    dry.desc.device_info = &info;
    assert_recorded(TW_BACKEND_RENDER_PASS, 3, 0);
    dry.desc.backend = TW_BACKEND_DYNAMIC;
    assert_recorded(TW_BACKEND_DYNAMIC, 1, 2); // `grade` has an input attachment
}

static bool is_named(VkObjectType type, const char *name) {
    return fake_logged(tw_format(test_arena(), "name %d %s", (int)type, name));
}

static void a_debugger_sees_names_labels_and_times(void **state) {
    (void)state;
    dry_open("engine", "mali-g76");
    draw_once();
    assert_int_equal(fake_logged("name ") + fake_logged("label"), 0);

    dry.desc.flags = TW_GRAPH_LABELS | TW_GRAPH_TIMESTAMPS;
    draw_once();
    assert_true(is_named(VK_OBJECT_TYPE_IMAGE, "graded\n"));
    assert_true(is_named(VK_OBJECT_TYPE_IMAGE_VIEW, "screen\n"));
    assert_true(is_named(VK_OBJECT_TYPE_RENDER_PASS, "scene\n"));
    assert_true(is_named(VK_OBJECT_TYPE_PIPELINE, "grade grade"));
    assert_true(fake_logged("label scene\nend label\nlabel grade\nend label\n"));
    assert_int_equal(fake_logged("end label"), 5);

    double milliseconds;
    tw_graph_idle(dry.graph);
    assert_ok(tw_graph_step_time(dry.graph, 1, &milliseconds));
    assert_float_equal(milliseconds, 0.002, 1e-7); // 1000 ticks of 2 ns
}

static void the_engines_cache_and_allocator_reach_the_driver(void **state) {
    (void)state;
    dry_open("demanding", "desktop");
    dry.desc.pipeline_cache = fake_handle(VK_OBJECT_TYPE_PIPELINE_CACHE);
    draw_once();
    assert_int_equal(fake_logged("pipeline"), 3);
    assert_int_equal(fake_logged("pipeline cached with allocator"), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRY_TEST(a_pack_says_what_it_needs),
        DRY_TEST(each_thing_that_a_device_lacks_is_named),
        DRY_TEST(a_prepared_device_runs_the_pack_and_a_bare_one_is_refused),
        DRY_TEST(features_are_switched_on_in_the_engines_own_structs),
        DRY_TEST(ray_queries_bring_their_extensions_and_features),
        DRY_TEST(the_best_pack_that_runs_is_chosen),
        DRY_TEST(store_op_none_is_used_only_where_it_is_enabled),
        DRY_TEST(transient_images_are_lazy_only_where_memory_can_be),
        DRY_TEST(constants_go_to_host_memory_once_the_mappable_heap_is_full),
        DRY_TEST(a_pack_is_held_to_the_devices_limits),
        DRY_TEST(formats_have_substitutes_and_filters_do_not),
        DRY_TEST(each_back_end_makes_its_own_calls),
        DRY_TEST(a_debugger_sees_names_labels_and_times),
        DRY_TEST(the_engines_cache_and_allocator_reach_the_driver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
