#include "tests/variants/spirv/optimise/execute.h"

#include "tests/variants/fixture.h"
#include "tools/gpu/gpu.h"

#include <stdlib.h>

#define CHECK(function, ...) assert_int_equal(function(__VA_ARGS__), VK_SUCCESS)

static tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
static tw_gpu gpu;
static tw_gpu_buffer data;
static VkDescriptorSetLayout set_layout;
static VkPipelineLayout layout;
static VkDescriptorPool pool;
static VkDescriptorSet set;

int open_executor(void **state) {
    (void)state;
    // Each module runs once, so LLVM's own optimiser would only cost time.
    setenv("GALLIVM_PERF", "nopt", true);
    bool opened =
        tw_gpu_open(&gpu, &(tw_gpu_options){.every_feature = true}, &diagnostics) &&
        tw_gpu_create_buffer(&gpu, sizeof(buffer_words), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, &data);
    assert_no_errors(&diagnostics);
    assert_true(opened);
    const VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    VkDescriptorSetLayoutBinding binding = {0, type, 1, VK_SHADER_STAGE_COMPUTE_BIT};
    VkDescriptorSetLayoutCreateInfo set_info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                .bindingCount = 1, .pBindings = &binding};
    CHECK(vkCreateDescriptorSetLayout, gpu.device, &set_info, NULL, &set_layout);
    VkPipelineLayoutCreateInfo layout_info = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                              .setLayoutCount = 1, .pSetLayouts = &set_layout};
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
                                      &(VkDescriptorBufferInfo){data.buffer, 0, VK_WHOLE_SIZE}};
    vkUpdateDescriptorSets(gpu.device, 1, &write, 0, NULL);
    return 0;
}

int close_executor(void **state) {
    vkDestroyPipelineLayout(gpu.device, layout, NULL);
    vkDestroyDescriptorPool(gpu.device, pool, NULL);
    vkDestroyDescriptorSetLayout(gpu.device, set_layout, NULL);
    tw_gpu_destroy_buffer(&gpu, &data);
    assert_true(tw_gpu_close(&gpu));
    tw_diagnostics_free(&diagnostics);
    return free_last_build(state);
}

buffer_words seeded_noise(void) {
    buffer_words noise;
    uint64_t seed = 1;
    for (size_t i = 0; i < TW_COUNT(noise.words); i++)
        noise.words[i] = test_random(&seed, UINT32_MAX);
    return noise;
}

buffer_words execute(tw_module compute) {
    VkShaderModuleCreateInfo code = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = compute.word_count * sizeof(uint32_t),
                                     .pCode = compute.words};
    VkComputePipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = "main"},
        .layout = layout};
    VkPipeline pipeline = VK_NULL_HANDLE;
    CHECK(vkCreateShaderModule, gpu.device, &code, NULL, &info.stage.module);
    CHECK(vkCreateComputePipelines, gpu.device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline);
    *(buffer_words *)data.bytes = seeded_noise();
    VkCommandBuffer commands = tw_gpu_begin(&gpu);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, NULL);
    vkCmdDispatch(commands, 1, 1, 1);
    assert_true(tw_gpu_submit(&gpu));
    vkDestroyPipeline(gpu.device, pipeline, NULL);
    vkDestroyShaderModule(gpu.device, info.stage.module, NULL);
    return *(const buffer_words *)data.bytes;
}
