// Local read and secondary command buffers on devices that lavapipe is not, and their mistakes.
#include "runtime/device/newer_vulkan.h"
#include "tests/runtime/dry_run.h"

#include <string.h>

#define UNUSED VK_ATTACHMENT_UNUSED

static VkDeviceCreateInfo device;
static tw_device_additions additions;

static tw_result prepare_device(tw_backend backend, const void *chain) {
    tw_adapter_desc adapter = fake_adapter();
    adapter.api_version = dry.desc.api_version = fake.properties.apiVersion;
    adapter.backend = dry.desc.backend = backend;
    static const VkDeviceQueueCreateInfo queue = {.queueFamilyIndex = 1};
    device = (VkDeviceCreateInfo){VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, chain, 0, 1, &queue};
    dry.desc.device_info = &device;
    return tw_pack_prepare_device(dry.pack, &adapter, &device, &additions);
}

static bool has_extension(void) {
    for (uint32_t i = 0; i < device.enabledExtensionCount; i++)
        if (!strcmp(device.ppEnabledExtensionNames[i], TW_VK_LOCAL_READ_EXTENSION))
            return true;
    return false;
}

static bool has_own_struct(void) {
    const VkBaseInStructure *link = device.pNext;
    while (link && link->sType != TW_VK_LOCAL_READ_FEATURES)
        link = link->pNext;
    return link;
}

// Whether the merged step has local read, and not a render pass.
static bool draws_locally(void) {
    assert_ok(dry_create());
    assert_ok(dry_frame());
    const tw_pass_info *light = tw_graph_pass(dry.graph, tw_id("light"));
    assert_int_equal(light->step, 0);
    assert_int_equal(statistics_of(dry.graph).backend, TW_BACKEND_LOCAL_READ);
    assert_int_equal(fake_logged("begin render pass"), !light->attachment_locations);
    assert_int_equal(fake_logged("begin rendering"), light->attachment_locations ? 2 : 1);
    return light->attachment_locations;
}

static void it_is_switched_on_only_when_it_is_asked_for(void **state) {
    (void)state;
    dry_open("merged", "mali-g76");
    assert_fails(prepare_device(TW_BACKEND_LOCAL_READ, NULL), TW_RESULT_MISSING_FEATURE,
                 "Fake lacks the feature dynamicRenderingLocalRead");
    assert_fails(prepare_device((tw_backend)9, NULL), TW_RESULT_INVALID_ARGUMENT, "`backend`");
    fake.extensions[0] = TW_VK_LOCAL_READ_EXTENSION;
    assert_ok(prepare_device(TW_BACKEND_DYNAMIC, NULL));
    assert_false(has_extension() || has_own_struct());
    assert_ok(dry_create());
    dry.desc.backend = TW_BACKEND_LOCAL_READ;
    assert_fails(dry_create(), TW_RESULT_MISSING_FEATURE, "without dynamicRenderingLocalRead");

    assert_ok(prepare_device(TW_BACKEND_LOCAL_READ, NULL));
    assert_true(has_extension() && has_own_struct() && draws_locally());
    dry.desc.backend = TW_BACKEND_DEFAULT;
    assert_ok(dry_create());
    assert_int_equal(statistics_of(dry.graph).backend, TW_BACKEND_RENDER_PASS);
}

static void vulkan_1_4_needs_no_extension(void **state) {
    (void)state;
    dry_open("merged", "mali-g76");
    fake.properties.apiVersion = TW_VK_VERSION_1_4;
    struct {
        VkBaseOutStructure header;
        VkBool32 members[21];
    } core = {{TW_VK_1_4_FEATURES}};
    assert_ok(prepare_device(TW_BACKEND_LOCAL_READ, &core));
    assert_false(has_extension() || has_own_struct());
    assert_true(core.members[TW_VK_1_4_LOCAL_READ] && draws_locally());
}

static void a_pass_is_told_its_locations_and_inputs(void **state) {
    (void)state;
    dry_open("merged", "mali-g76");
    fake.extensions[0] = TW_VK_LOCAL_READ_EXTENSION;
    dry.desc.backend = TW_BACKEND_LOCAL_READ;
    assert_true(draws_locally());
    const tw_pass_info *light = tw_graph_pass_form(dry.graph, tw_id("light"), 0);
    const uint32_t locations[] = {UNUSED, UNUSED, 0}, inputs[] = {2, 0, UNUSED};
    assert_int_equal(light->color_count, 1);
    assert_int_equal(light->rendering->colorAttachmentCount, 3);
    assert_memory_equal(light->attachment_locations, locations, sizeof locations);
    assert_memory_equal(light->input_indices, inputs, sizeof inputs);
    assert_true(light->depth_input_index == 1 && light->stencil_input_index == UNUSED);
    assert_true(!light->blend->pAttachments[0].colorWriteMask &&
                light->blend->pAttachments[2].colorWriteMask);
}

static void a_step_that_the_device_cannot_state_keeps_its_render_pass(void **state) {
    (void)state;
    dry_open("merged", "adreno-750");
    fake.properties.apiVersion = TW_VK_VERSION_1_4;
    assert_ok(prepare_device(TW_BACKEND_LOCAL_READ, NULL));
    fake.lacks_local_depth = true;
    assert_false(draws_locally());
    fake.lacks_local_depth = false;

    fake.properties.limits.maxColorAttachments = 2;
    assert_false(draws_locally());
    fake.properties.limits.maxColorAttachments = 3;

    fake.lacks_local_samples = true;
    assert_true(draws_locally());
    dry.desc.options = "samples=4";
    assert_false(draws_locally());
    fake.lacks_local_samples = false;
    assert_true(draws_locally());

    ((VkPhysicalDeviceFeatures *)device.pEnabledFeatures)->independentBlend = VK_FALSE;
    assert_false(draws_locally());
}

static void secondaries_are_for_the_family_that_draws(void **state) {
    (void)state;
    dry_open("merged", "mali-g76");
    assert_ok(dry_create());
    assert_true(fake_logged("pool for family 1") > 0);
    assert_ok(prepare_device(TW_BACKEND_DEFAULT, NULL));
    const VkDeviceQueueCreateInfo queues[] = {{.queueFamilyIndex = 0}, {.queueFamilyIndex = 2}};
    device.pQueueCreateInfos = queues;
    device.queueCreateInfoCount = 1;
    assert_fails(dry_create(), TW_RESULT_INVALID_ARGUMENT, "no queue that can draw");
    device.queueCreateInfoCount = 2;
    assert_ok(dry_create());
    assert_true(fake_logged("pool for family 2") > 0);
    dry.desc.drawing_family = &(uint32_t){1};
    assert_ok(dry_create());
    assert_true(fake_logged("pool for family 1") > 0);
}

static tw_result make_mistakes(void *kept, const tw_pass_context *context) {
    tw_pass_context copy = *context;
    if (!context->pass->inheritance) {
        assert_fails(tw_pass_execute(context, 0, NULL), TW_RESULT_INVALID_ARGUMENT,
                     "mark it `secondary`");
        return TW_RESULT_OK;
    }
    assert_fails(tw_pass_begin_secondary(&copy), TW_RESULT_INVALID_ARGUMENT, "of yours");
    assert_fails(tw_pass_execute(context, 1, NULL), TW_RESULT_INVALID_ARGUMENT, "is null");
    copy.commands = fake_handle(VK_OBJECT_TYPE_COMMAND_BUFFER);
    *(tw_pass_context *)kept = copy;
    return TW_RESULT_OK;
}

static tw_result refuse(void *user, const tw_pass_context *context) {
    (void)user, (void)context;
    return TW_RESULT_CALLBACK_FAILED;
}

static void mistakes_and_failures_leave_nothing_open(void **state) {
    (void)state;
    tw_pass_context kept;
    dry_open("merged", "mali-g76");
    dry.desc.on_pass = make_mistakes;
    dry.desc.user = &kept;
    dry.desc.flags = TW_GRAPH_LABELS;
    assert_ok(dry_create());
    assert_ok(dry_frame());
    assert_fails(tw_pass_begin_secondary(&kept), TW_RESULT_OUT_OF_ORDER, "has returned");
    assert_int_equal(tw_pass_end_secondary(NULL), TW_RESULT_INVALID_ARGUMENT);

    fake.fails_to_begin = true;
    assert_fails(dry_frame(), TW_RESULT_OUT_OF_DEVICE_MEMORY, "vkBeginCommandBuffer");
    fake.fails_to_begin = false;
    assert_ok(tw_graph_set_callback(dry.graph, tw_id("scene"), refuse, NULL));
    assert_fails(dry_frame(), TW_RESULT_CALLBACK_FAILED, "'scene'");
    assert_ok(tw_graph_set_callback(dry.graph, tw_id("scene"), NULL, NULL));
    const long creations = fake.creations;
    assert_ok(dry_frame());
    assert_int_equal(fake.creations, creations);
    assert_int_equal(fake.open_secondaries, 0);
    assert_int_equal(fake_logged("end label"), fake_logged("label "));
}

static void only_a_raster_pass_of_the_application_may_be_secondary(void **state) {
    (void)state;
    static const char *const passes[] = {"color: out, fullscreen: a.frag",
                                         "kind: compute, storage_write: out"};
    test_write("a.frag", "");
    for (size_t i = 0; i < TW_COUNT(passes); i++) {
        test_write("frame.yaml", tw_format(test_arena(),
                                           "tilewright: 1\nresources: {out: {import: present}}\n"
                                           "passes: [{name: a, secondary: true, %s}]\n",
                                           passes[i]));
        const test_result result = test_run("tilewright explain frame.yaml -p desktop");
        assert_int_equal(result.status, 1);
        assert_contains(result.errors, "'secondary'");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRY_TEST(it_is_switched_on_only_when_it_is_asked_for),
        DRY_TEST(vulkan_1_4_needs_no_extension),
        DRY_TEST(a_pass_is_told_its_locations_and_inputs),
        DRY_TEST(a_step_that_the_device_cannot_state_keeps_its_render_pass),
        DRY_TEST(secondaries_are_for_the_family_that_draws),
        DRY_TEST(mistakes_and_failures_leave_nothing_open),
        cmocka_unit_test(only_a_raster_pass_of_the_application_may_be_secondary),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
