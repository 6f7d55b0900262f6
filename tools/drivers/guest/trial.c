#include "trial.h"

#include <spirv/unified1/spirv.h>
#include <stdlib.h>

#define VERTEX_INPUT_BYTES 16
#define MAX_EXECUTABLES 32
#define MAX_STATISTICS 128

// After a failure, further calls do nothing.
typedef struct attempt {
    VkDevice device;
    const tw_trial *trial;
    FILE *transcript;
    bool failed;
    VkPipelineShaderStageCreateInfo stages[TW_TRIAL_STAGES];
    VkSpecializationInfo constants;
    VkDescriptorSetLayout sets[TW_TRIAL_SETS];
    VkPipelineLayout layout;
    VkRenderPass render_pass;
    VkPipeline pipeline;
} attempt;

#define CALL(run, function, ...) \
    check(run, (run)->failed ? VK_SUCCESS : function((run)->device, __VA_ARGS__), #function)
#define DEVICE_FUNCTION(run, name) ((PFN_##name)vkGetDeviceProcAddr((run)->device, #name))

static void check(attempt *run, VkResult result, const char *call) {
    if (result != VK_SUCCESS)
        fprintf(run->transcript, "%c%s failed with VkResult %d\n", TW_LINE_FAILURE, call, result);
    run->failed |= result != VK_SUCCESS;
}

static void *allocate(uint32_t count, size_t size) {
    void *items = calloc(count + 1, size);
    if (!items)
        abort();
    return items;
}

static void create_stages(attempt *run) {
    const tw_trial *trial = run->trial;
    const tw_trial_constant *constants = (const void *)(trial->words + trial->constants.first);
    uint32_t count = trial->constants.count;
    VkSpecializationMapEntry *entries = allocate(count, sizeof *entries);
    for (uint32_t i = 0; i < count; i++)
        entries[i] = (VkSpecializationMapEntry){
            constants[i].id, (uint32_t)(i * sizeof *constants + offsetof(tw_trial_constant, value)),
            sizeof(uint32_t)};
    run->constants = (VkSpecializationInfo){count, entries, count * sizeof *constants, constants};
    for (uint32_t i = 0; i < trial->stage_count; i++) {
        run->stages[i] = (VkPipelineShaderStageCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = trial->stages[i],
            .pName = "main", .pSpecializationInfo = &run->constants};
        VkShaderModuleCreateInfo code = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                         .codeSize = trial->modules[i].count * sizeof(uint32_t),
                                         .pCode = trial->words + trial->modules[i].first};
        CALL(run, vkCreateShaderModule, &code, NULL, &run->stages[i].module);
    }
}

static void create_layout(attempt *run, uint32_t push_constant_bytes) {
    const tw_trial *trial = run->trial;
    for (uint32_t set = 0; set < trial->set_count; set++) {
        const tw_trial_binding *given = (const void *)(trial->words + trial->sets[set].first);
        uint32_t count = trial->sets[set].count;
        VkDescriptorSetLayoutBinding *bindings = allocate(count, sizeof *bindings);
        for (uint32_t i = 0; i < count; i++)
            bindings[i] = (VkDescriptorSetLayoutBinding){given[i].binding, given[i].type,
                                                         given[i].count, given[i].stages};
        VkDescriptorSetLayoutCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                .bindingCount = count, .pBindings = bindings};
        CALL(run, vkCreateDescriptorSetLayout, &info, NULL, &run->sets[set]);
        free(bindings);
    }
    VkPushConstantRange constants = {trial->push_constant_stages, 0, push_constant_bytes};
    VkPipelineLayoutCreateInfo info = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .setLayoutCount = trial->set_count, .pSetLayouts = run->sets,
                                       .pushConstantRangeCount = constants.stageFlags != 0,
                                       .pPushConstantRanges = &constants};
    CALL(run, vkCreatePipelineLayout, &info, NULL, &run->layout);
}

// Its attachments are the colours, then the inputs, then depth.
static void create_render_pass(attempt *run) {
    const tw_trial *trial = run->trial;
    VkAttachmentDescription attachments[2 * TW_TRIAL_ATTACHMENTS + 1];
    VkAttachmentReference references[2 * TW_TRIAL_ATTACHMENTS + 1];
    uint32_t depth = trial->color_count + trial->input_count;
    for (uint32_t i = 0; i <= depth; i++) {
        VkFormat format = i == depth               ? VK_FORMAT_D16_UNORM
                          : i < trial->color_count ? (VkFormat)trial->color_formats[i]
                                                   : VK_FORMAT_R16G16B16A16_SFLOAT;
        attachments[i] = (VkAttachmentDescription){.format = format,
                                                   .samples = trial->samples,
                                                   .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
                                                   .finalLayout = VK_IMAGE_LAYOUT_GENERAL};
        references[i] = (VkAttachmentReference){i, VK_IMAGE_LAYOUT_GENERAL};
    }
    VkSubpassDescription subpass = {.colorAttachmentCount = trial->color_count,
                                    .pColorAttachments = references,
                                    .inputAttachmentCount = trial->input_count,
                                    .pInputAttachments = references + trial->color_count,
                                    .pDepthStencilAttachment = &references[depth]};
    VkRenderPassMultiviewCreateInfo views = {VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO,
                                             .subpassCount = 1, .pViewMasks = &trial->view_mask};
    VkRenderPassCreateInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                   trial->view_mask ? &views : NULL,
                                   .attachmentCount = depth + 1,
                                   .pAttachments = attachments,
                                   .subpassCount = 1,
                                   .pSubpasses = &subpass};
    CALL(run, vkCreateRenderPass, &info, NULL, &run->render_pass);
}

static uint32_t list_attributes(const tw_trial *trial, VkVertexInputAttributeDescription *list) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < TW_TRIAL_LOCATIONS; i++)
        if (trial->vertex_formats[i])
            list[count++] = (VkVertexInputAttributeDescription){i, 0, trial->vertex_formats[i],
                                                                i * VERTEX_INPUT_BYTES};
    return count;
}

// 0 if the module has no such mode. `operand` 0 is the mode itself, and 1 what follows it.
static uint32_t find_mode(const tw_trial *trial, uint32_t stage, SpvExecutionMode least,
                          SpvExecutionMode greatest, uint32_t operand) {
    const uint32_t *words = trial->words + trial->modules[stage].first;
    for (uint32_t at = TW_TRIAL_HEADER_WORDS; at + 3 < trial->modules[stage].count;
         at += words[at] >> 16)
        if ((words[at] & SpvOpCodeMask) == SpvOpExecutionMode && words[at + 2] >= least &&
            words[at + 2] <= greatest)
            return words[at + 2 + operand];
    return 0;
}

// The stage after the vertex stage decides. A patch is taken to be as large as the one made of it.
static VkPrimitiveTopology choose_topology(const tw_trial *trial, uint32_t *control_points) {
    static const VkPrimitiveTopology lists[] = {
        VK_PRIMITIVE_TOPOLOGY_POINT_LIST, VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
        VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
        VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY};
    if (trial->stages[1] == VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT) {
        *control_points =
            find_mode(trial, 1, SpvExecutionModeOutputVertices, SpvExecutionModeOutputVertices, 1);
        *control_points = *control_points ? *control_points : 3;
        return VK_PRIMITIVE_TOPOLOGY_PATCH_LIST;
    }
    const uint32_t mode = trial->stages[1] == VK_SHADER_STAGE_GEOMETRY_BIT
                              ? find_mode(trial, 1, SpvExecutionModeInputPoints,
                                          SpvExecutionModeInputTrianglesAdjacency, 0)
                              : 0;
    return mode ? lists[mode - SpvExecutionModeInputPoints] : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
}

// Every output is written, so that the driver removes none of the code.
static void create_graphics_pipeline(attempt *run) {
    const tw_trial *trial = run->trial;
    create_render_pass(run);
    VkVertexInputBindingDescription binding = {0, TW_TRIAL_LOCATIONS * VERTEX_INPUT_BYTES};
    VkVertexInputAttributeDescription attributes[TW_TRIAL_LOCATIONS];
    VkPipelineVertexInputStateCreateInfo input = {
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = 1, .pVertexBindingDescriptions = &binding,
        .vertexAttributeDescriptionCount = list_attributes(trial, attributes),
        .pVertexAttributeDescriptions = attributes};
    VkPipelineTessellationStateCreateInfo patches = {
        VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO};
    VkPipelineInputAssemblyStateCreateInfo assembly = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = choose_topology(trial, &patches.patchControlPoints)};
    VkViewport area = {.width = 1, .height = 1, .maxDepth = 1};
    VkRect2D scissor = {{0, 0}, {1, 1}};
    VkPipelineViewportStateCreateInfo viewport = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
        .pViewports = &area, .scissorCount = 1, .pScissors = &scissor};
    VkPipelineRasterizationStateCreateInfo raster = {
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples = {
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = trial->samples};
    VkPipelineDepthStencilStateCreateInfo depth = {
        VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO, .depthTestEnable = true,
        .depthWriteEnable = true, .depthCompareOp = VK_COMPARE_OP_LESS};
    VkPipelineColorBlendAttachmentState colors[TW_TRIAL_ATTACHMENTS];
    for (uint32_t i = 0; i < TW_TRIAL_ATTACHMENTS; i++)
        colors[i] = (VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xF};
    VkPipelineColorBlendStateCreateInfo blend = {
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = trial->color_count, .pAttachments = colors};
    VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         .flags = trial->flags,
                                         .stageCount = trial->stage_count,
                                         .pStages = run->stages,
                                         .pVertexInputState = &input,
                                         .pInputAssemblyState = &assembly,
                                         .pTessellationState =
                                             patches.patchControlPoints ? &patches : NULL,
                                         .pViewportState = &viewport,
                                         .pRasterizationState = &raster,
                                         .pMultisampleState = &samples,
                                         .pDepthStencilState = &depth,
                                         .pColorBlendState = &blend,
                                         .layout = run->layout,
                                         .renderPass = run->render_pass};
    CALL(run, vkCreateGraphicsPipelines, VK_NULL_HANDLE, 1, &info, NULL, &run->pipeline);
}

static void create_compute_pipeline(attempt *run) {
    VkComputePipelineCreateInfo info = {VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .flags = run->trial->flags, .layout = run->layout};
    info.stage = run->stages[0];
    CALL(run, vkCreateComputePipelines, VK_NULL_HANDLE, 1, &info, NULL, &run->pipeline);
}

static double value_of(const VkPipelineExecutableStatisticKHR *statistic) {
    switch (statistic->format) {
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_BOOL32_KHR:
        return statistic->value.b32;
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_INT64_KHR:
        return (double)statistic->value.i64;
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR:
        return (double)statistic->value.u64;
    default:
        return statistic->value.f64;
    }
}

static void write_statistics(const attempt *run, uint32_t index) {
    VkPipelineExecutableInfoKHR executable = {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, NULL,
                                              run->pipeline, index};
    uint32_t count = MAX_STATISTICS;
    VkPipelineExecutableStatisticKHR *statistics = allocate(count, sizeof *statistics);
    for (uint32_t i = 0; i < count; i++)
        statistics[i].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR;
    DEVICE_FUNCTION(run, vkGetPipelineExecutableStatisticsKHR)
    (run->device, &executable, &count, statistics);
    for (uint32_t i = 0; i < count; i++)
        fprintf(run->transcript, "%c%.17g %s\n", TW_LINE_STATISTIC, value_of(&statistics[i]),
                statistics[i].name);
    free(statistics);
}

static void write_executables(const attempt *run) {
    VkPipelineInfoKHR info = {VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, .pipeline = run->pipeline};
    uint32_t count = MAX_EXECUTABLES;
    VkPipelineExecutablePropertiesKHR *executables = allocate(count, sizeof *executables);
    for (uint32_t i = 0; i < count; i++)
        executables[i].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR;
    DEVICE_FUNCTION(run, vkGetPipelineExecutablePropertiesKHR)
    (run->device, &info, &count, executables);
    for (uint32_t i = 0; i < count; i++) {
        fprintf(run->transcript, "%c%u %s\n", TW_LINE_EXECUTABLE, executables[i].stages,
                executables[i].name);
        write_statistics(run, i);
    }
    free(executables);
}

static void create_pipeline(attempt *run, VkPhysicalDevice physical_device) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical_device, &properties);
    create_stages(run);
    create_layout(run, properties.limits.maxPushConstantsSize);
    if (run->trial->stages[0] == VK_SHADER_STAGE_COMPUTE_BIT)
        create_compute_pipeline(run);
    else
        create_graphics_pipeline(run);

    vkDestroyRenderPass(run->device, run->render_pass, NULL);
    vkDestroyPipelineLayout(run->device, run->layout, NULL);
    for (uint32_t i = 0; i < run->trial->set_count; i++)
        vkDestroyDescriptorSetLayout(run->device, run->sets[i], NULL);
    for (uint32_t i = 0; i < run->trial->stage_count; i++)
        vkDestroyShaderModule(run->device, run->stages[i].module, NULL);
    free((void *)run->constants.pMapEntries);
}

VkPipeline tw_run_trial(VkPhysicalDevice physical_device, VkDevice device, const tw_trial *trial,
                        FILE *transcript) {
    attempt run = {device, trial, transcript};
    const char *lacked = tw_trial_lacks(physical_device, trial);
    if (lacked)
        fprintf(transcript, "%cit lacks %s\n", TW_LINE_FAILURE, lacked);
    else
        create_pipeline(&run, physical_device);
    if (run.pipeline)
        write_executables(&run);
    fprintf(transcript, "%c\n", TW_LINE_DONE);
    return run.pipeline;
}
