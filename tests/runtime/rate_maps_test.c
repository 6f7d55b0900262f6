// Rate maps on devices that no driver here is like: with other tiles, with a density map that the
// GPU reads, and with the features off. The calls about maps are noted on their way to the fake.
#include "tests/runtime/dry_run.h"

#include <string.h>

#define TYPE(name) VK_STRUCTURE_TYPE_##name
#define RATE_STAGE VK_PIPELINE_STAGE_FRAGMENT_SHADING_RATE_ATTACHMENT_BIT_KHR
#define DENSITY_STAGE VK_PIPELINE_STAGE_FRAGMENT_DENSITY_PROCESS_BIT_EXT
#define RATE_USAGE VK_IMAGE_USAGE_FRAGMENT_SHADING_RATE_ATTACHMENT_BIT_KHR
#define DENSITY_USAGE VK_IMAGE_USAGE_FRAGMENT_DENSITY_MAP_BIT_EXT
#define DENSITY_LAYOUT VK_IMAGE_LAYOUT_FRAGMENT_DENSITY_MAP_OPTIMAL_EXT

static bool is_dynamic; // the device has fragmentDensityMapDynamic

static struct {
    VkFlags usage, stages, view_flags, pipeline_flags;
    uint32_t rated_pipelines, map_layouts;
    VkExtent2D rate_tile;
    bool has_densities;
    VkImageView map_view; // of the last rendering that had one
    VkImage followed;
    VkImageLayout layout; // that its barriers have left it in
    uint32_t barriers;    // on it
} seen;

static const void *find_link(const void *chain, VkStructureType type) {
    const VkBaseInStructure *link = chain;
    while (link && link->sType != type)
        link = link->pNext;
    return link;
}

#define FAKE(name) ((PFN_vk##name)fake_adapter().loader(NULL, "vk" #name))

static void GetPhysicalDeviceFeatures2(VkPhysicalDevice device, VkPhysicalDeviceFeatures2 *all) {
    FAKE(GetPhysicalDeviceFeatures2)(device, all);
    VkPhysicalDeviceFragmentShadingRateFeaturesKHR *rates =
        (void *)find_link(all, TYPE(PHYSICAL_DEVICE_FRAGMENT_SHADING_RATE_FEATURES_KHR));
    VkPhysicalDeviceFragmentDensityMapFeaturesEXT *densities =
        (void *)find_link(all, TYPE(PHYSICAL_DEVICE_FRAGMENT_DENSITY_MAP_FEATURES_EXT));
    if (rates)
        rates->attachmentFragmentShadingRate = VK_TRUE;
    if (densities) {
        densities->fragmentDensityMapNonSubsampledImages = VK_TRUE;
        densities->fragmentDensityMapDynamic = is_dynamic;
    }
}

static void GetPhysicalDeviceProperties2(VkPhysicalDevice device,
                                         VkPhysicalDeviceProperties2 *all) {
    FAKE(GetPhysicalDeviceProperties2)(device, all);
    VkPhysicalDeviceFragmentShadingRatePropertiesKHR *rates =
        (void *)find_link(all, TYPE(PHYSICAL_DEVICE_FRAGMENT_SHADING_RATE_PROPERTIES_KHR));
    VkPhysicalDeviceFragmentDensityMapPropertiesEXT *densities =
        (void *)find_link(all, TYPE(PHYSICAL_DEVICE_FRAGMENT_DENSITY_MAP_PROPERTIES_EXT));
    if (rates)
        rates->minFragmentShadingRateAttachmentTexelSize =
            rates->maxFragmentShadingRateAttachmentTexelSize = (VkExtent2D){16, 16};
    if (densities) {
        densities->minFragmentDensityTexelSize = (VkExtent2D){4, 4};
        densities->maxFragmentDensityTexelSize = (VkExtent2D){16, 16};
    }
}

#define CREATOR(name, type, made_type)                                   \
    static VkResult Create##name(VkDevice device, const type *info,      \
                                 const VkAllocationCallbacks *allocator, \
                                 made_type *made) // NOLINT

CREATOR(Image, VkImageCreateInfo, VkImage) {
    seen.usage |= info->usage & (RATE_USAGE | DENSITY_USAGE);
    return FAKE(CreateImage)(device, info, allocator, made);
}

CREATOR(ImageView, VkImageViewCreateInfo, VkImageView) {
    seen.view_flags |= info->flags;
    return FAKE(CreateImageView)(device, info, allocator, made);
}

CREATOR(RenderPass, VkRenderPassCreateInfo, VkRenderPass) {
    seen.has_densities |=
        find_link(info, TYPE(RENDER_PASS_FRAGMENT_DENSITY_MAP_CREATE_INFO_EXT)) != NULL;
    return FAKE(CreateRenderPass)(device, info, allocator, made);
}

CREATOR(RenderPass2, VkRenderPassCreateInfo2, VkRenderPass) {
    const VkFragmentShadingRateAttachmentInfoKHR *rates =
        find_link(info->pSubpasses, TYPE(FRAGMENT_SHADING_RATE_ATTACHMENT_INFO_KHR));
    if (rates)
        seen.rate_tile = rates->shadingRateAttachmentTexelSize;
    return FAKE(CreateRenderPass2)(device, info, allocator, made);
}

static VkResult CreateGraphicsPipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                        const VkGraphicsPipelineCreateInfo *info,
                                        const VkAllocationCallbacks *allocator, VkPipeline *made) {
    const VkPipelineFragmentShadingRateStateCreateInfoKHR *rates =
        find_link(info, TYPE(PIPELINE_FRAGMENT_SHADING_RATE_STATE_CREATE_INFO_KHR));
    seen.rated_pipelines +=
        rates && rates->combinerOps[1] == VK_FRAGMENT_SHADING_RATE_COMBINER_OP_REPLACE_KHR;
    seen.pipeline_flags |= info->flags;
    fake.misuses += !info->renderPass && !find_link(info, TYPE(PIPELINE_RENDERING_CREATE_INFO));
    return FAKE(CreateGraphicsPipelines)(device, cache, count, info, allocator, made);
}

static void CmdBeginRendering(VkCommandBuffer commands, const VkRenderingInfo *info) {
    const VkRenderingFragmentShadingRateAttachmentInfoKHR *rates =
        find_link(info, TYPE(RENDERING_FRAGMENT_SHADING_RATE_ATTACHMENT_INFO_KHR));
    const VkRenderingFragmentDensityMapAttachmentInfoEXT *densities =
        find_link(info, TYPE(RENDERING_FRAGMENT_DENSITY_MAP_ATTACHMENT_INFO_EXT));
    if (rates)
        seen.rate_tile = rates->shadingRateAttachmentTexelSize;
    if (rates || densities)
        seen.map_view = rates ? rates->imageView : densities->imageView;
    seen.has_densities |= densities != NULL;
    FAKE(CmdBeginRendering)(commands, info);
}

static void follow(VkImage image, VkImageLayout from, VkImageLayout to) {
    if (image != seen.followed)
        return;
    assert_int_equal(from, seen.layout);
    seen.layout = to;
    seen.barriers++;
}

static void CmdPipelineBarrier(VkCommandBuffer commands, VkPipelineStageFlags before,
                               VkPipelineStageFlags after, VkDependencyFlags flags,
                               uint32_t memory_count, const VkMemoryBarrier *memory,
                               uint32_t buffer_count, const VkBufferMemoryBarrier *buffers,
                               uint32_t image_count, const VkImageMemoryBarrier *images) {
    for (uint32_t i = 0; i < image_count; i++)
        follow(images[i].image, images[i].oldLayout, images[i].newLayout);
    const PFN_vkCmdPipelineBarrier record = FAKE(CmdPipelineBarrier);
    record(commands, before, after, flags, memory_count, memory, buffer_count, buffers, image_count,
           images);
}

static void CmdPipelineBarrier2(VkCommandBuffer commands, const VkDependencyInfo *info) {
    for (uint32_t i = 0; i < info->imageMemoryBarrierCount; i++) {
        const VkImageMemoryBarrier2 *barrier = &info->pImageMemoryBarriers[i];
        follow(barrier->image, barrier->oldLayout, barrier->newLayout);
        seen.stages |= (VkFlags)(barrier->srcStageMask | barrier->dstStageMask);
        seen.map_layouts +=
            barrier->newLayout == DENSITY_LAYOUT ||
            barrier->newLayout == VK_IMAGE_LAYOUT_FRAGMENT_SHADING_RATE_ATTACHMENT_OPTIMAL_KHR;
    }
    FAKE(CmdPipelineBarrier2)(commands, info);
}

static PFN_vkVoidFunction load(VkInstance instance, const char *name);

static PFN_vkVoidFunction GetDeviceProcAddr(VkDevice device, const char *name) {
    (void)device;
    return load(NULL, name);
}

static PFN_vkVoidFunction load(VkInstance instance, const char *name) {
#define OWN(function) \
    { "vk" #function, (PFN_vkVoidFunction)(function) }
    static const struct {
        const char *name;
        PFN_vkVoidFunction function;
    } own[] = {OWN(GetPhysicalDeviceFeatures2),
               OWN(GetPhysicalDeviceProperties2),
               OWN(GetDeviceProcAddr),
               OWN(CreateImage),
               OWN(CreateImageView),
               OWN(CreateRenderPass),
               OWN(CreateRenderPass2),
               OWN(CreateGraphicsPipelines),
               OWN(CmdBeginRendering),
               OWN(CmdPipelineBarrier),
               OWN(CmdPipelineBarrier2)};
    for (size_t i = 0; i < TW_COUNT(own); i++)
        if (strcmp(name, own[i].name) == 0)
            return own[i].function;
    return fake_adapter().loader(instance, name);
}

static VkDeviceCreateInfo device_info;

// `chain` has the application's own features.
static tw_result prepare(bool has_rates, bool has_densities, bool dynamic, const void *chain) {
    static tw_device_additions additions;
    memset(fake.extensions, 0, sizeof fake.extensions);
    if (has_rates)
        fake.extensions[0] = VK_KHR_FRAGMENT_SHADING_RATE_EXTENSION_NAME;
    if (has_densities)
        fake.extensions[has_rates] = VK_EXT_FRAGMENT_DENSITY_MAP_EXTENSION_NAME;
    is_dynamic = dynamic;
    dry_open("rate_maps", "desktop");
    tw_adapter_desc adapter = fake_adapter();
    dry.desc.loader = adapter.loader = load;
    dry.desc.device_info = &device_info;
    dry.desc.flags = TW_GRAPH_ONE_PLAN;
    device_info = (VkDeviceCreateInfo){TYPE(DEVICE_CREATE_INFO), chain};
    return tw_pack_prepare_device(dry.pack, &adapter, &device_info, &additions);
}

static void run(tw_backend backend) {
    memset(&seen, 0, sizeof seen);
    dry.desc.backend = backend;
    assert_ok(dry_create());
    assert_ok(dry_frame());
}

static tw_resource_info info_of(const char *name) {
    tw_resource_info info = {sizeof info};
    assert_ok(tw_graph_resource(dry.graph, tw_id(name), &info));
    return info;
}

static void rates_follow_the_devices_tile(void **state) {
    (void)state;
    assert_ok(prepare(true, false, false, NULL));
    for (tw_backend backend = TW_BACKEND_RENDER_PASS; backend <= TW_BACKEND_DYNAMIC; backend++) {
        run(backend);
        const VkFlags flags =
            backend == TW_BACKEND_DYNAMIC
                ? VK_PIPELINE_CREATE_RENDERING_FRAGMENT_SHADING_RATE_ATTACHMENT_BIT_KHR
                : 0;
        const tw_pass_info *world = tw_graph_pass(dry.graph, tw_id("world"));
        const tw_pass_info *text = tw_graph_pass(dry.graph, tw_id("text"));
        assert_true(world->step == text->step && world->shading_rate && !text->shading_rate);
        assert_true(text->pipeline_flags == flags && seen.pipeline_flags == flags);
        assert_true(seen.rated_pipelines == 1 && seen.rate_tile.width == 16);
        assert_true(seen.usage == RATE_USAGE && !seen.has_densities);
        assert_true(info_of("rates").extent.width == 4 && info_of("rates").extent.height == 2);
    }
    assert_int_equal(seen.stages & (RATE_STAGE | DENSITY_STAGE), RATE_STAGE);
    assert_ok(tw_graph_resize(dry.graph, &(tw_output_desc){sizeof(tw_output_desc), {65, 16}}));
    assert_ok(dry_frame());
    assert_true(info_of("rates").extent.width == 5 && info_of("rates").extent.height == 1);
}

static void a_written_density_map_needs_the_gpu_to_read_it(void **state) {
    (void)state;
    for (int dynamic = 0; dynamic < 2; dynamic++) {
        assert_ok(prepare(true, true, dynamic, NULL));
        for (tw_backend backend = TW_BACKEND_RENDER_PASS; backend <= TW_BACKEND_DYNAMIC;
             backend++) {
            run(backend);
            assert_int_equal(seen.has_densities, dynamic);
            assert_int_equal(seen.usage, dynamic ? DENSITY_USAGE : 0);
            assert_int_equal(seen.view_flags,
                             dynamic ? VK_IMAGE_VIEW_CREATE_FRAGMENT_DENSITY_MAP_DYNAMIC_BIT_EXT
                                     : 0);
            assert_int_equal(info_of("densities").rate_tile.width, dynamic ? 16 : 0);
            assert_int_equal(seen.rated_pipelines, 0);
        }
        assert_int_equal(seen.map_layouts, dynamic);
    }
}

static void without_the_features_nothing_names_them(void **state) {
    (void)state;
    for (int way = 0; way < 4; way++) {
        const bool is_offered = way % 2;
        assert_ok(prepare(is_offered, is_offered, true, NULL));
        dry.desc.device_info = is_offered ? NULL : &device_info;
        dry.desc.options = way / 2 ? "given=true" : NULL; // and nothing is bound
        run(TW_BACKEND_DYNAMIC);
        assert_ok(dry_frame());
        assert_false(seen.usage || seen.map_layouts || seen.pipeline_flags || seen.map_view ||
                     seen.rated_pipelines || seen.stages & (RATE_STAGE | DENSITY_STAGE));
    }
}

static void the_two_kinds_are_never_on_together(void **state) {
    (void)state;
    VkPhysicalDeviceFragmentShadingRateFeaturesKHR rates = {
        TYPE(PHYSICAL_DEVICE_FRAGMENT_SHADING_RATE_FEATURES_KHR), NULL, VK_TRUE};
    const VkStructureType densities = TYPE(PHYSICAL_DEVICE_FRAGMENT_DENSITY_MAP_FEATURES_EXT);
    assert_ok(prepare(true, true, true, NULL));
    assert_true(find_link(&device_info, densities) && !find_link(&device_info, rates.sType));
    assert_ok(prepare(true, true, true, &rates));
    assert_true(rates.attachmentFragmentShadingRate && !find_link(&device_info, densities));
    VkPhysicalDeviceFragmentDensityMapFeaturesEXT both = {densities, &rates, VK_TRUE};
    assert_fails(prepare(true, true, true, &both), TW_RESULT_INVALID_ARGUMENT, "can't have both");
}

static tw_result import(const char *name, VkImage image, VkImageLayout layout, uint32_t width) {
    const tw_import_desc desc = {sizeof desc, image, layout, .extent = {width, 2, 1}};
    return tw_graph_import(dry.graph, tw_id(name), &desc);
}

static void an_imported_map_is_checked_and_may_change(void **state) {
    (void)state;
    for (int densities = 0; densities < 2; densities++) {
        const char *name = densities ? "given_densities" : "given_rates";
        const VkImageLayout layout = densities ? DENSITY_LAYOUT : VK_IMAGE_LAYOUT_GENERAL;
        assert_ok(prepare(true, densities, false, NULL));
        dry.desc.options = "given=true";
        assert_ok(dry_create());
        assert_fails(dry_frame(), TW_RESULT_UNBOUND_IMPORT, name);
        VkImage images[] = {fake_handle(VK_OBJECT_TYPE_IMAGE), fake_handle(VK_OBJECT_TYPE_IMAGE)};
        VkImageView views[4];
        long creations = 0;
        for (int frame = 0; frame < 4; frame++) {
            creations = frame == 2 ? fake.creations : creations;
            assert_ok(import(name, images[frame % 2], layout, 4));
            assert_ok(dry_frame());
            views[frame] = seen.map_view;
        }
        assert_true(views[0] != views[1] && views[0] == views[2] && views[1] == views[3]);
        assert_int_equal(fake.creations, creations);
        assert_ok(import(name, images[0], layout, 3));
        assert_fails(dry_frame(), TW_RESULT_INVALID_ARGUMENT, "needs at least 4x2");
    }
    assert_fails(import("given_densities", dry.screen, VK_IMAGE_LAYOUT_GENERAL, 4),
                 TW_RESULT_INVALID_ARGUMENT, "FRAGMENT_DENSITY_MAP_OPTIMAL");
}

// Without `device_info` the graph ignores a map that the application may well keep in a map's
// layout.
static void an_ignored_import_is_taken_and_left_in_the_applications_layout(void **state) {
    (void)state;
    for (int way = 0; way < 4; way++) {
        const bool is_shown = way % 2;
        const char *name = is_shown ? "shown_densities" : "given_densities";
        const VkImageLayout last = way / 2 ? VK_IMAGE_LAYOUT_GENERAL : DENSITY_LAYOUT;
        assert_ok(prepare(false, true, false, NULL));
        dry.desc.device_info = NULL;
        dry.desc.options = is_shown ? "shown=true" : "given=true";
        assert_ok(dry_create());
        memset(&seen, 0, sizeof seen);
        seen.followed = fake_handle(VK_OBJECT_TYPE_IMAGE);
        for (int frame = 0; frame < 3; frame++) {
            seen.layout = DENSITY_LAYOUT;
            const tw_import_desc map = {sizeof map, seen.followed, DENSITY_LAYOUT,
                                        .final_layout = last, .extent = {4, 2, 1}};
            assert_ok(tw_graph_import(dry.graph, tw_id(name), &map));
            assert_ok(dry_frame());
            assert_int_equal(seen.layout, last);
        }
        assert_int_equal(seen.barriers == 0, !is_shown && last == DENSITY_LAYOUT);
    }
    seen.followed = VK_NULL_HANDLE;
}

static void a_map_in_use_keeps_its_pass_upright(void **state) {
    (void)state;
    const tw_output_desc turned = {
        sizeof turned, {32, 64}, .transform = VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR};
    for (int has_rates = 0; has_rates < 2; has_rates++) {
        assert_ok(prepare(has_rates, false, false, NULL));
        dry.desc.output = &turned;
        run(TW_BACKEND_RENDER_PASS);
        assert_int_equal(dry.frame->has_intermediate, has_rates);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRY_TEST(rates_follow_the_devices_tile),
        DRY_TEST(a_written_density_map_needs_the_gpu_to_read_it),
        DRY_TEST(without_the_features_nothing_names_them),
        DRY_TEST(the_two_kinds_are_never_on_together),
        DRY_TEST(an_imported_map_is_checked_and_may_change),
        DRY_TEST(an_ignored_import_is_taken_and_left_in_the_applications_layout),
        DRY_TEST(a_map_in_use_keeps_its_pass_upright),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
