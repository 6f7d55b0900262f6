// Addresses, acceleration structures and min samplers behind an option, with and without a device
// that has them.
#include "tests/runtime/dry_run.h"

#include <string.h>

#define ADDRESS_USAGE                            \
    (VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | \
     VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR)

static void create_for_device(void) {
    static VkDeviceCreateInfo info;
    static tw_device_additions additions;
    const tw_adapter_desc adapter = fake_adapter();
    info = (VkDeviceCreateInfo){0};
    assert_ok(tw_pack_prepare_device(dry.pack, &adapter, &info, &additions));
    dry.desc.device_info = &info;
    assert_ok(dry_create());
}

static void offer_rays(void) {
    const char *extensions[] = {"VK_KHR_ray_query", "VK_KHR_acceleration_structure",
                                "VK_KHR_deferred_host_operations", "VK_EXT_sampler_filter_minmax"};
    memcpy(fake.extensions, extensions, sizeof extensions);
    dry_open("traced", "desktop");
    dry.desc.options = "rays=true";
}

static tw_resource_info resource_named(const char *name) {
    tw_resource_info info = {sizeof info};
    assert_ok(tw_graph_resource(dry.graph, tw_id(name), &info));
    return info;
}

static void a_device_without_them_gets_none_of_their_bits(void **state) {
    (void)state;
    fake.lacking_format_features = VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_MINMAX_BIT;
    dry_open("traced", "desktop");
    create_for_device();
    assert_ok(dry_frame());
    assert_int_equal(resource_named("corners").usage & ADDRESS_USAGE, 0);
    assert_int_equal(resource_named("corners").address, 0);
    assert_int_equal(fake_logged("structure") + fake_logged("addressed"), 0);
    assert_fails(tw_graph_set_options(dry.graph, "rays=true"), TW_RESULT_MISSING_EXTENSION,
                 "rays=true");
}

static void builds_and_rays_wait_for_each_other(void **state) {
    (void)state;
    offer_rays();
    create_for_device();
    assert_int_equal(fake_logged("structure binding"), 2);
    assert_true(fake_logged("addressed") >= 2); // the temporaries' heap, and `corners`
    assert_int_equal(fake_logged("sampler linear min"), 1);
    assert_fails(dry_frame(), TW_RESULT_UNBOUND_IMPORT, "world");
    tw_import_desc import = {sizeof import, .buffer = fake_handle(VK_OBJECT_TYPE_BUFFER)};
    assert_fails(tw_graph_import(dry.graph, tw_id("world"), &import), TW_RESULT_INVALID_ARGUMENT,
                 "an acceleration structure");
    import.acceleration_structure = fake_handle(VK_OBJECT_TYPE_ACCELERATION_STRUCTURE_KHR);
    assert_ok(tw_graph_import(dry.graph, tw_id("world"), &import));
    assert_ok(dry_frame());

    fake.log[0] = '\0';
    assert_ok(dry_frame());
    assert_int_equal(fake_logged("structure written"), 1);
    assert_int_equal(fake_logged(tw_format(test_arena(), "after a build: %x %x\n",
                                           VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                                           VK_ACCESS_ACCELERATION_STRUCTURE_READ_BIT_KHR)),
                     1);
    assert_int_equal(resource_named("corners").usage & ADDRESS_USAGE, ADDRESS_USAGE);
    assert_int_not_equal(resource_named("corners").address, 0);
    assert_ptr_equal(resource_named("world").acceleration_structure, import.acceleration_structure);
    assert_int_equal(resource_named("meshes").structure_level, TW_STRUCTURE_BOTTOM);
}

static uint32_t flagged, unflagged;

#define FUNCTION(name) ((PFN_##name)dry.desc.loader(dry.desc.instance, #name))

static VkResult allocate(void *user, const VkMemoryRequirements *requirements, uint32_t type,
                         bool map, tw_device_memory *memory) {
    (void)user, (void)map;
    *(memory->flags == VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT ? &flagged : &unflagged) += 1;
    const VkMemoryAllocateInfo info = {0, NULL, requirements->size, type};
    return FUNCTION(vkAllocateMemory)(dry.desc.device, &info, NULL, &memory->memory);
}

static void release(void *user, const tw_device_memory *memory) {
    (void)user;
    FUNCTION(vkFreeMemory)(dry.desc.device, memory->memory, NULL);
}

static void the_applications_allocator_is_told_what_has_an_address(void **state) {
    (void)state;
    offer_rays();
    dry.desc.allocate_memory = allocate;
    dry.desc.free_memory = release;
    assert_ok(dry_create());
    assert_int_equal(flagged, 2);   // the temporaries' heap, and `corners`
    assert_int_equal(unflagged, 2); // the constants, and `pyramid`
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRY_TEST(a_device_without_them_gets_none_of_their_bits),
        DRY_TEST(builds_and_rays_wait_for_each_other),
        DRY_TEST(the_applications_allocator_is_told_what_has_an_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
