// Makes a ray-tracing pipeline of the stages in data/rays.yaml, as an application would.
#include "tests/pixels/rig.h"
#include "tests/testing.h"
#include "tools/gpu/structures.h"

#include <stdlib.h>
#include <string.h>

#define FUNCTION(name) ((PFN_##name)vkGetDeviceProcAddr(rig_gpu()->device, #name))
#define UNUSED VK_SHADER_UNUSED_KHR

enum { WIDTH = 8, HEIGHT = 4, ALPHA = 77 };
enum { STAGE_COUNT = 6, GROUP_COUNT = 4 };
enum { RECORD_BYTES = 256 }; // more than any device aligns them to

typedef struct tracer {
    VkPipelineLayout layout;
    VkPipeline pipeline;
    tw_gpu_buffer table, input;
    VkAccelerationStructureGeometryKHR boxes, instances;
    tw_gpu_structure bottom, top;
} tracer;

static VkPipelineShaderStageCreateInfo load_stage(tw_graph *graph, VkShaderStageFlagBits stage) {
    const tw_pipeline_desc desc = {sizeof desc, tw_id("rays"), tw_id("rays")};
    tw_shader_code code = {sizeof code, stage};
    assert_int_equal(tw_graph_load_code(graph, &desc, &code), TW_RESULT_OK);
    assert_non_null(code.words);
    const VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                             .codeSize = code.bytes, .pCode = code.words};
    VkPipelineShaderStageCreateInfo info = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                            .stage = stage, .pName = "main"};
    assert_int_equal(vkCreateShaderModule(rig_gpu()->device, &module, NULL, &info.module), 0);
    tw_graph_free_code(graph, &code);
    return info;
}

static void create_layout(tw_graph *graph, tracer *rays) {
    const tw_pass_info *pass = tw_graph_pass(graph, tw_id("rays"));
    VkDescriptorSetLayout sets[TW_MAX_DESCRIPTOR_SETS];
    for (uint32_t i = 0; i <= pass->set_index; i++)
        sets[i] = pass->set_layout;
    const VkPipelineLayoutCreateInfo info = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                             .setLayoutCount = pass->set_index + 1,
                                             .pSetLayouts = sets};
    assert_int_equal(vkCreatePipelineLayout(rig_gpu()->device, &info, NULL, &rays->layout), 0);
}

static void create_pipeline(tw_graph *graph, tracer *rays) {
    const VkPipelineShaderStageCreateInfo stages[STAGE_COUNT] = {
        load_stage(graph, VK_SHADER_STAGE_RAYGEN_BIT_KHR),
        load_stage(graph, VK_SHADER_STAGE_MISS_BIT_KHR),
        load_stage(graph, VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR),
        load_stage(graph, VK_SHADER_STAGE_ANY_HIT_BIT_KHR),
        load_stage(graph, VK_SHADER_STAGE_INTERSECTION_BIT_KHR),
        load_stage(graph, VK_SHADER_STAGE_CALLABLE_BIT_KHR)};
    const VkStructureType type = VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR;
    const VkRayTracingShaderGroupTypeKHR general = VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR;
    const VkRayTracingShaderGroupCreateInfoKHR groups[GROUP_COUNT] = {
        {type, NULL, general, 0, UNUSED, UNUSED, UNUSED},
        {type, NULL, general, 1, UNUSED, UNUSED, UNUSED},
        {type, NULL, VK_RAY_TRACING_SHADER_GROUP_TYPE_PROCEDURAL_HIT_GROUP_KHR, UNUSED, 2, 3, 4},
        {type, NULL, general, 5, UNUSED, UNUSED, UNUSED}};
    const VkRayTracingPipelineCreateInfoKHR info = {
        VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
        .stageCount = STAGE_COUNT,
        .pStages = stages,
        .groupCount = GROUP_COUNT,
        .pGroups = groups,
        .maxPipelineRayRecursionDepth = 1,
        .layout = rays->layout};
    assert_int_equal(FUNCTION(vkCreateRayTracingPipelinesKHR)(rig_gpu()->device, VK_NULL_HANDLE,
                                                              VK_NULL_HANDLE, 1, &info, NULL,
                                                              &rays->pipeline),
                     VK_SUCCESS);
    for (size_t i = 0; i < STAGE_COUNT; i++)
        vkDestroyShaderModule(rig_gpu()->device, stages[i].module, NULL);
}

static VkDeviceSize record_offset(const tracer *rays, uint32_t group) {
    return -rays->table.address % RECORD_BYTES + (VkDeviceSize)group * RECORD_BYTES;
}

static void create_table(tracer *rays) {
    const uint32_t handle_bytes = 32; // Vulkan fixes it
    assert_true(tw_gpu_create_buffer(rig_gpu(), (VkDeviceSize)(GROUP_COUNT + 1) * RECORD_BYTES,
                                     VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR |
                                         VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT,
                                     &rays->table));
    for (uint32_t group = 0; group < GROUP_COUNT; group++) {
        char *record = (char *)rays->table.bytes + record_offset(rays, group);
        assert_int_equal(FUNCTION(vkGetRayTracingShaderGroupHandlesKHR)(
                             rig_gpu()->device, rays->pipeline, group, 1, handle_bytes, record),
                         VK_SUCCESS);
        memcpy(record + handle_bytes, &(uint32_t){ALPHA}, sizeof(uint32_t));
    }
}

// One box, over columns 1 to 5 and rows 0 to 2.
static void create_structures(tracer *rays) {
    struct input {
        VkAccelerationStructureInstanceKHR instance;
        VkAabbPositionsKHR box;
    };
    assert_true(
        tw_gpu_create_buffer(rig_gpu(), sizeof(struct input),
                             VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR |
                                 VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT,
                             &rays->input));
    rays->boxes = (VkAccelerationStructureGeometryKHR){
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
        .geometryType = VK_GEOMETRY_TYPE_AABBS_KHR,
        .geometry.aabbs = {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR,
                           .data.deviceAddress = rays->input.address + offsetof(struct input, box),
                           .stride = sizeof(VkAabbPositionsKHR)}};
    rays->instances = (VkAccelerationStructureGeometryKHR){
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
        .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR,
        .geometry.instances = {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
                               .data.deviceAddress = rays->input.address}};
    assert_true(tw_gpu_create_structure(rig_gpu(), &rays->boxes, 1, &rays->bottom));
    assert_true(tw_gpu_create_structure(rig_gpu(), &rays->instances, 1, &rays->top));
    *(struct input *)rays->input.bytes =
        (struct input){{{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}},
                        .mask = 0xFF,
                        .accelerationStructureReference = rays->bottom.address},
                       {1, 0, 4, 6, 3, 6}};
}

static tw_result build(void *user, const tw_pass_context *context) {
    const tracer *rays = user;
    tw_resource_info work = {sizeof work};
    assert_int_equal(tw_pass_find_use(context, "work", &work), TW_RESULT_OK);
    const VkDeviceAddress scratch = work.address;
    tw_gpu_build_structure(rig_gpu(), context->commands, rays->bottom.handle, &rays->boxes, 1,
                           scratch, false);
    tw_gpu_barrier(context->commands);
    tw_gpu_build_structure(rig_gpu(), context->commands, rays->top.handle, &rays->instances, 1,
                           scratch, false);
    return TW_RESULT_OK;
}

static tw_result trace(void *user, const tw_pass_context *context) {
    const tracer *rays = user;
    const VkPipelineBindPoint point = VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR;
    vkCmdBindPipeline(context->commands, point, rays->pipeline);
    vkCmdBindDescriptorSets(context->commands, point, rays->layout, context->pass->set_index, 1,
                            &context->set, 0, NULL);
    VkStridedDeviceAddressRegionKHR regions[GROUP_COUNT];
    for (uint32_t i = 0; i < GROUP_COUNT; i++)
        regions[i] = (VkStridedDeviceAddressRegionKHR){rays->table.address + record_offset(rays, i),
                                                       RECORD_BYTES, RECORD_BYTES};
    const PFN_vkCmdTraceRaysKHR trace_rays = FUNCTION(vkCmdTraceRaysKHR);
    trace_rays(context->commands, &regions[0], &regions[1], &regions[2], &regions[3], WIDTH, HEIGHT,
               1);
    return TW_RESULT_OK;
}

static void destroy(tracer *rays) {
    tw_gpu_destroy_structure(rig_gpu(), &rays->top);
    tw_gpu_destroy_structure(rig_gpu(), &rays->bottom);
    tw_gpu_destroy_buffer(rig_gpu(), &rays->input);
    tw_gpu_destroy_buffer(rig_gpu(), &rays->table);
    vkDestroyPipeline(rig_gpu()->device, rays->pipeline, NULL);
    vkDestroyPipelineLayout(rig_gpu()->device, rays->layout, NULL);
}

static void play(rig_options options) {
    rig *playing = rig_start(TW_SOURCE_DIR "/tests/stages/data/rays.yaml", &options,
                             (VkExtent2D){WIDTH, HEIGHT});
    tw_graph *graph = rig_graph(playing);
    tracer rays = {0};
    create_layout(graph, &rays);
    create_pipeline(graph, &rays);
    create_table(&rays);
    create_structures(&rays);
    const tw_import_desc import = {sizeof import, .acceleration_structure = rays.top.handle};
    assert_int_equal(tw_graph_import(graph, tw_id("world"), &import), TW_RESULT_OK);
    assert_int_equal(tw_graph_set_callback(graph, tw_id("world"), build, &rays), TW_RESULT_OK);
    assert_int_equal(tw_graph_set_callback(graph, tw_id("rays"), trace, &rays), TW_RESULT_OK);
    rig_record(playing);
    rig_finish(playing);
    const uint32_t *picture = rig_look(playing, "out");
    for (uint32_t y = 0; y < HEIGHT; y++) {
        for (uint32_t x = 0; x < WIDTH; x++) {
            const bool hit = x >= 1 && x < 6 && x != 3 && y < 3;
            assert_int_equal(picture[y * WIDTH + x],
                             (hit ? x * x | 5 << 8 : 10 << 16) | ALPHA << 24);
        }
    }
    destroy(&rays);
    rig_stop(playing);
}

static void all_six_stages_run(void **state) {
    (void)state;
    play((rig_options){"desktop", .poison = true});
    play((rig_options){"desktop", .backend = TW_BACKEND_RENDER_PASS, .screen = {1}, .debug = true,
                       .in_pieces = true});
}

static void a_device_without_them_is_refused(void **state) {
    (void)state;
    if (tw_gpu_offers_extension(rig_gpu(), VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME))
        skip();
    test_run_ok("tilewright compile $SOURCE/tests/stages/data/rays.yaml -p desktop -o rays.pack");
    const test_result result = test_run("tilewright run rays.pack --extent 8x4 -o rays.png");
    assert_int_not_equal(result.status, 0);
    assert_contains(result.errors, "VK_KHR_ray_tracing_pipeline");
}

int main(void) {
    const struct CMUnitTest with[] = {cmocka_unit_test(all_six_stages_run)};
    const struct CMUnitTest without[] = {cmocka_unit_test(a_device_without_them_is_refused)};
    // scripts/test-sdk sets this. Debian 12's lavapipe traces no rays.
    return getenv("TILEWRIGHT_TEST_RAYS")
               ? cmocka_run_group_tests(with, rig_open_device, rig_close_device)
               : cmocka_run_group_tests(without, rig_open_device, rig_close_device);
}
