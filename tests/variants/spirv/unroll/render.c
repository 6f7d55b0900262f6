#include "tests/variants/spirv/unroll/render.h"

#include "tests/variants/fixture.h"
#include "tools/gpu/gpu.h"

#include <string.h>

#define NOISE_WORDS 1024
#define CHECK(function, ...) assert_int_equal(function(__VA_ARGS__), VK_SUCCESS)

typedef struct draw_constants {
    int32_t count, first, ids[LIGHT_COUNT];
} draw_constants;

static const VkRect2D whole = {.extent = {PICTURE_WIDTH, LIGHT_COUNT + 1}};

static tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
static tw_gpu gpu;
static tw_gpu_buffer noise, pixels;
static tw_gpu_image target;
static VkDescriptorSetLayout set_layout;
static VkDescriptorPool pool;
static VkDescriptorSet set;
static VkPipelineLayout layout;
static VkShaderModule vertex;

static VkShaderModule create_module(tw_module module) {
    VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = module.word_count * sizeof(uint32_t),
                                     .pCode = module.words};
    VkShaderModule created = VK_NULL_HANDLE;
    CHECK(vkCreateShaderModule, gpu.device, &info, NULL, &created);
    return created;
}

static void create_descriptors(void) {
    const VkDescriptorType type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    VkDescriptorSetLayoutBinding binding = {0, type, 1, VK_SHADER_STAGE_FRAGMENT_BIT};
    VkDescriptorSetLayoutCreateInfo set_info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                .bindingCount = 1, .pBindings = &binding};
    CHECK(vkCreateDescriptorSetLayout, gpu.device, &set_info, NULL, &set_layout);
    VkPushConstantRange constants = {VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof(draw_constants)};
    VkPipelineLayoutCreateInfo layout_info = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
        .pSetLayouts = &set_layout, .pushConstantRangeCount = 1, .pPushConstantRanges = &constants};
    CHECK(vkCreatePipelineLayout, gpu.device, &layout_info, NULL, &layout);
    VkDescriptorPoolCreateInfo pool_info = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                            .maxSets = 1, .poolSizeCount = 1,
                                            .pPoolSizes = &(VkDescriptorPoolSize){type, 1}};
    CHECK(vkCreateDescriptorPool, gpu.device, &pool_info, NULL, &pool);
    VkDescriptorSetAllocateInfo allocation = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                              .descriptorPool = pool, .descriptorSetCount = 1,
                                              .pSetLayouts = &set_layout};
    CHECK(vkAllocateDescriptorSets, gpu.device, &allocation, &set);
    VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = set,
                                  .descriptorCount = 1, .descriptorType = type,
                                  .pBufferInfo =
                                      &(VkDescriptorBufferInfo){noise.buffer, 0, VK_WHOLE_SIZE}};
    vkUpdateDescriptorSets(gpu.device, 1, &write, 0, NULL);
}

int open_renderer(void **state) {
    (void)state;
    tw_gpu_image_info image = {VK_FORMAT_R32_UINT, whole.extent.width, whole.extent.height,
                               VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT};
    bool opened = tw_gpu_open(&gpu, &(tw_gpu_options){.validate = true, .every_feature = true},
                              &diagnostics) &&
                  tw_gpu_create_buffer(&gpu, NOISE_WORDS * sizeof(uint32_t),
                                       VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, &noise) &&
                  tw_gpu_create_buffer(&gpu, sizeof(picture), 0, &pixels) &&
                  tw_gpu_create_image(&gpu, &image, &target);
    assert_no_errors(&diagnostics);
    assert_true(opened);
    uint64_t seed = 1;
    for (uint32_t i = 0; i < NOISE_WORDS; i++)
        ((uint32_t *)noise.bytes)[i] = test_random(&seed, UINT32_MAX);
    create_descriptors();
    write_glsl(
        "cover.vert",
        "void main() {\n"
        "    gl_Position = vec4(gl_VertexIndex % 2 * 4 - 1, gl_VertexIndex / 2 * 4 - 1, 0, 1);\n"
        "}\n");
    vertex = create_module(build_ok("shaders: {cover: {vertex: cover.vert}}")->modules.items[0]);
    return 0;
}

int close_renderer(void **state) {
    vkDestroyShaderModule(gpu.device, vertex, NULL);
    vkDestroyPipelineLayout(gpu.device, layout, NULL);
    vkDestroyDescriptorPool(gpu.device, pool, NULL);
    vkDestroyDescriptorSetLayout(gpu.device, set_layout, NULL);
    tw_gpu_destroy_image(&gpu, &target);
    tw_gpu_destroy_buffer(&gpu, &pixels);
    tw_gpu_destroy_buffer(&gpu, &noise);
    assert_true(tw_gpu_close(&gpu));
    tw_diagnostics_free(&diagnostics);
    return free_last_build(state);
}

static VkPipeline create_pipeline(VkShaderModule fragment) {
    const VkStructureType stage = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
    VkPipelineShaderStageCreateInfo stages[] = {
        {stage, .stage = VK_SHADER_STAGE_VERTEX_BIT, .module = vertex, .pName = "main"},
        {stage, .stage = VK_SHADER_STAGE_FRAGMENT_BIT, .module = fragment, .pName = "main"}};
    VkPipelineRenderingCreateInfo rendering = {VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                               .colorAttachmentCount = 1,
                                               .pColorAttachmentFormats = &target.info.format};
    VkPipelineVertexInputStateCreateInfo input = {
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    VkPipelineInputAssemblyStateCreateInfo assembly = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    VkViewport area = {0, 0, PICTURE_WIDTH, LIGHT_COUNT + 1, 0, 1};
    VkPipelineViewportStateCreateInfo viewport = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
        .pViewports = &area, .scissorCount = 1};
    VkPipelineRasterizationStateCreateInfo raster = {
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples = {
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = 1};
    VkPipelineColorBlendAttachmentState attachment = {.colorWriteMask = VK_COLOR_COMPONENT_R_BIT};
    VkPipelineColorBlendStateCreateInfo blend = {
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1,
        .pAttachments = &attachment};
    VkPipelineDynamicStateCreateInfo dynamic = {
        VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, .dynamicStateCount = 1,
        .pDynamicStates = &(VkDynamicState){VK_DYNAMIC_STATE_SCISSOR}};
    VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         &rendering,
                                         .stageCount = TW_COUNT(stages),
                                         .pStages = stages,
                                         .pVertexInputState = &input,
                                         .pInputAssemblyState = &assembly,
                                         .pViewportState = &viewport,
                                         .pRasterizationState = &raster,
                                         .pMultisampleState = &samples,
                                         .pColorBlendState = &blend,
                                         .pDynamicState = &dynamic,
                                         .layout = layout};
    VkPipeline pipeline = VK_NULL_HANDLE;
    CHECK(vkCreateGraphicsPipelines, gpu.device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline);
    return pipeline;
}

static void draw_rows(VkCommandBuffer commands, VkPipeline pipeline) {
    VkRenderingAttachmentInfo color = {VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                       .imageView = target.view,
                                       .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    VkRenderingInfo rendering = {VK_STRUCTURE_TYPE_RENDERING_INFO, .renderArea = whole,
                                 .layerCount = 1, .colorAttachmentCount = 1,
                                 .pColorAttachments = &color};
    vkCmdBeginRendering(commands, &rendering);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, 1, &set, 0, NULL);
    for (int32_t count = 0; count <= LIGHT_COUNT; count++) {
        draw_constants draw = {count, count / 3, {4, 0, 5, 2, 1, 3}};
        vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof draw, &draw);
        vkCmdSetScissor(commands, 0, 1, &(VkRect2D){{0, count}, {PICTURE_WIDTH, 1}});
        vkCmdDraw(commands, 3, 1, 0, 0);
    }
    vkCmdEndRendering(commands);
}

picture render(tw_module fragment) {
    VkShaderModule module = create_module(fragment);
    VkPipeline pipeline = create_pipeline(module);
    VkCommandBuffer commands = tw_gpu_begin(&gpu);
    tw_gpu_clear_image(commands, &target, VK_IMAGE_LAYOUT_GENERAL);
    draw_rows(commands, pipeline);
    tw_gpu_barrier(commands);
    tw_gpu_read_image(commands, &target, VK_IMAGE_LAYOUT_GENERAL, &pixels);
    assert_true(tw_gpu_submit(&gpu));
    vkDestroyPipeline(gpu.device, pipeline, NULL);
    vkDestroyShaderModule(gpu.device, module, NULL);
    assert_no_errors(&diagnostics);
    return *(const picture *)pixels.bytes;
}
