#include "tools/registers/pipeline.h"

#include "variants/spirv/reflection.h"

#include <shaderc/shaderc.h>
#include <string.h>

#define MAX_SETS 32
#define MAX_ATTACHMENTS 8
#define MAX_LOCATIONS 32
#define OPEN_ARRAY_LENGTH 16 // for an array of descriptors that states none

typedef struct trial {
    tw_arena *arena;
    const tw_gpu *gpu;
    tw_pipeline_code code;
    const char *failure;
    tw_reflection reflections[TW_STAGE_COUNT];
    TW_LIST(VkPipelineShaderStageCreateInfo) stages;
    VkDescriptorSetLayout sets[MAX_SETS];
    uint32_t set_count;
    VkPipelineLayout layout;
    VkRenderPass render_pass;
    uint32_t color_count, input_count;
} trial;

#define CALL(attempt, function, ...)                                                       \
    check(attempt,                                                                         \
          (attempt)->failure ? VK_SUCCESS : function((attempt)->gpu->device, __VA_ARGS__), \
          #function)

static void check(trial *attempt, VkResult result, const char *call) {
    if (result != VK_SUCCESS)
        attempt->failure = tw_format(attempt->arena, "%s failed with VkResult %d", call, result);
}

// Whether it is one of the optional SPIR-V extensions whose Vulkan extension has the same name
// after the prefix, and the device offers no such thing.
static bool lacks_extension(const trial *attempt, const char *name) {
    static const char *const optional[] = {"SPV_KHR_ray_", "SPV_KHR_fragment_shad",
                                           "SPV_EXT_fragment_shader_interlock",
                                           "SPV_KHR_cooperative_matrix", "SPV_NV_"};
    bool lacks = false;
    for (size_t i = 0; i < TW_COUNT(optional); i++)
        lacks |= strncmp(name, optional[i], strlen(optional[i])) == 0;
    if (!lacks)
        return false;
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(attempt->gpu->physical_device, NULL, &count, NULL);
    VkExtensionProperties *offered = TW_NEW(attempt->arena, VkExtensionProperties, count);
    vkEnumerateDeviceExtensionProperties(attempt->gpu->physical_device, NULL, &count, offered);
    for (uint32_t i = 0; i < count; i++)
        lacks &= strcmp(offered[i].extensionName + strlen("VK"), name + strlen("SPV")) != 0;
    return lacks;
}

// A driver may crash on what it lacks, rather than refuse it.
static const char *missing_feature(const trial *attempt, const tw_spirv *module) {
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (at->opcode == SpvOpCapability && at->words[1] == SpvCapabilityFloat16 &&
            !attempt->gpu->features_12.shaderFloat16)
            return "it has no 16-bit arithmetic";
        if (at->opcode == SpvOpExtension && lacks_extension(attempt, (const char *)&at->words[1]))
            return tw_format(attempt->arena, "it lacks %s", (const char *)&at->words[1]);
    }
    return NULL;
}

static void reflect(trial *attempt, tw_stage stage) {
    const tw_module *module = &attempt->code.modules[stage];
    if (!module->words || attempt->failure)
        return;
    tw_words words = {0};
    tw_words_append(attempt->arena, &words, module->words, module->word_count);
    tw_spirv parsed;
    if (!tw_spirv_parse(attempt->arena, words, &parsed))
        attempt->failure = "its SPIR-V cannot be parsed";
    else if (!(attempt->failure = missing_feature(attempt, &parsed)))
        attempt->failure =
            tw_reflect(attempt->arena, &parsed, &(tw_table){0}, &attempt->reflections[stage]);
}

// By location: the variable of this kind that takes it, or NULL.
static const tw_global **by_location(trial *attempt, tw_stage stage, tw_global_kind kind) {
    const tw_global **found = TW_NEW(attempt->arena, const tw_global *, MAX_LOCATIONS);
    const tw_reflection *reflection = &attempt->reflections[stage];
    for (uint32_t i = 0; i < reflection->globals.count; i++) {
        const tw_global *global = &reflection->globals.items[i];
        for (uint32_t part = 0; global->kind == kind && part < global->locations; part++)
            if (global->slot + part < MAX_LOCATIONS)
                found[global->slot + part] = global;
    }
    return found;
}

// A fragment stage alone gets a vertex stage whose every output differs, or the driver would fold
// its inputs away.
static void invent_vertex_stage(trial *attempt) {
    const tw_global **inputs = by_location(attempt, TW_FRAGMENT, TW_GLOBAL_INPUT);
    tw_text source = {attempt->arena}, body = {attempt->arena};
    tw_append(&source, "#version 450\n");
    for (uint32_t i = 0; i < MAX_LOCATIONS; i++) {
        if (!inputs[i])
            continue;
        const char *type = inputs[i]->scalar == TW_SCALAR_INT    ? "ivec4"
                           : inputs[i]->scalar == TW_SCALAR_UINT ? "uvec4"
                                                                 : "vec4";
        tw_append(&source, "layout(location = %u) out %s v%u;\n", i, type, i);
        tw_append(&body, "v%u = %s(tan((vec4(2, 3, 4, 5) + %u) * gl_VertexIndex));\n", i, type,
                  4 * i);
    }
    tw_append(&source, "void main() {\n%sgl_Position = vec4(gl_VertexIndex);\n}\n",
              tw_text_string(&body));
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    shaderc_compilation_result_t result = shaderc_compile_into_spv(
        compiler, source.data, source.size, shaderc_vertex_shader, "", "main", NULL);
    size_t size = shaderc_result_get_length(result);
    if (size)
        attempt->code.modules[TW_VERTEX] =
            (tw_module){tw_copy(attempt->arena, shaderc_result_get_bytes(result), size),
                        (uint32_t)(size / sizeof(uint32_t))};
    else
        attempt->failure = "no vertex stage could be made for it";
    shaderc_result_release(result);
    shaderc_compiler_release(compiler);
}

static void create_stage(trial *attempt, tw_stage stage) {
    const tw_module *module = &attempt->code.modules[stage];
    if (!module->words)
        return;
    VkPipelineShaderStageCreateInfo *info = TW_PUSH(attempt->arena, &attempt->stages);
    *info = (VkPipelineShaderStageCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                              .stage = tw_stages[stage].shader_bit, .pName = "main",
                                              .pSpecializationInfo = &attempt->code.constants};
    VkShaderModuleCreateInfo code = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = module->word_count * sizeof(uint32_t),
                                     .pCode = module->words};
    CALL(attempt, vkCreateShaderModule, &code, NULL, &info->module);
}

typedef TW_LIST(VkDescriptorSetLayoutBinding) binding_list;

static void add_binding(trial *attempt, binding_list *bindings, const tw_global *global,
                        tw_stage stage) {
    for (uint32_t i = 0; i < bindings->count; i++) {
        if (bindings->items[i].binding == global->slot) {
            bindings->items[i].stageFlags |= tw_stages[stage].shader_bit;
            return;
        }
    }
    const tw_descriptor *descriptor = &global->descriptor;
    *TW_PUSH(attempt->arena, bindings) = (VkDescriptorSetLayoutBinding){
        global->slot, descriptor->type, descriptor->count ? descriptor->count : OPEN_ARRAY_LENGTH,
        tw_stages[stage].shader_bit};
    if (descriptor->type == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT)
        attempt->input_count = MAX_ATTACHMENTS;
    if (descriptor->set >= attempt->set_count)
        attempt->set_count = descriptor->set + 1;
}

static void create_layout(trial *attempt) {
    binding_list bindings[MAX_SETS] = {0};
    VkPushConstantRange constants = {0, 0, attempt->gpu->properties.limits.maxPushConstantsSize};
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        for (uint32_t i = 0; i < attempt->reflections[stage].globals.count; i++) {
            const tw_global *global = &attempt->reflections[stage].globals.items[i];
            if (global->kind == TW_GLOBAL_PUSH_CONSTANTS)
                constants.stageFlags |= tw_stages[stage].shader_bit;
            else if (global->kind == TW_GLOBAL_DESCRIPTOR && global->descriptor.set >= MAX_SETS)
                attempt->failure = "it uses a descriptor set past the 32nd";
            else if (global->kind == TW_GLOBAL_DESCRIPTOR)
                add_binding(attempt, &bindings[global->descriptor.set], global, stage);
        }
    }
    for (uint32_t set = 0; set < attempt->set_count; set++) {
        VkDescriptorSetLayoutCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                .bindingCount = bindings[set].count,
                                                .pBindings = bindings[set].items};
        CALL(attempt, vkCreateDescriptorSetLayout, &info, NULL, &attempt->sets[set]);
    }
    VkPipelineLayoutCreateInfo info = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = attempt->set_count,
        .pSetLayouts = attempt->sets, .pushConstantRangeCount = constants.stageFlags != 0,
        .pPushConstantRanges = &constants};
    CALL(attempt, vkCreatePipelineLayout, &info, NULL, &attempt->layout);
}

static VkFormat color_format(const tw_global *output) {
    if (output && output->scalar == TW_SCALAR_INT)
        return VK_FORMAT_R32G32B32A32_SINT;
    if (output && output->scalar == TW_SCALAR_UINT)
        return VK_FORMAT_R32G32B32A32_UINT;
    return VK_FORMAT_R16G16B16A16_SFLOAT;
}

// Its attachments are the colours, then the inputs, then depth.
static void create_render_pass(trial *attempt) {
    const tw_global **outputs = by_location(attempt, TW_FRAGMENT, TW_GLOBAL_OUTPUT);
    for (uint32_t i = 0; i < MAX_ATTACHMENTS; i++)
        attempt->color_count = outputs[i] ? i + 1 : attempt->color_count;
    VkAttachmentDescription attachments[2 * MAX_ATTACHMENTS + 1];
    VkAttachmentReference references[2 * MAX_ATTACHMENTS + 1];
    uint32_t depth = attempt->color_count + attempt->input_count;
    for (uint32_t i = 0; i <= depth; i++) {
        VkFormat format = i == depth ? VK_FORMAT_D16_UNORM
                                     : color_format(i < attempt->color_count ? outputs[i] : NULL);
        attachments[i] = (VkAttachmentDescription){.format = format,
                                                   .samples = VK_SAMPLE_COUNT_1_BIT,
                                                   .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
                                                   .finalLayout = VK_IMAGE_LAYOUT_GENERAL};
        references[i] = (VkAttachmentReference){i, VK_IMAGE_LAYOUT_GENERAL};
    }
    VkSubpassDescription subpass = {.colorAttachmentCount = attempt->color_count,
                                    .pColorAttachments = references,
                                    .inputAttachmentCount = attempt->input_count,
                                    .pInputAttachments = references + attempt->color_count,
                                    .pDepthStencilAttachment = &references[depth]};
    VkRenderPassCreateInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                   .attachmentCount = depth + 1, .pAttachments = attachments,
                                   .subpassCount = 1, .pSubpasses = &subpass};
    CALL(attempt, vkCreateRenderPass, &info, NULL, &attempt->render_pass);
}

// Four 32-bit components at each location, in one buffer.
static VkPipelineVertexInputStateCreateInfo vertex_input(trial *attempt) {
    const uint32_t size = 4 * sizeof(float);
    static const VkVertexInputBindingDescription binding = {0, MAX_LOCATIONS * (4 * sizeof(float))};
    const tw_global **inputs = by_location(attempt, TW_VERTEX, TW_GLOBAL_INPUT);
    TW_LIST(VkVertexInputAttributeDescription) attributes = {0};
    for (uint32_t i = 0; i < MAX_LOCATIONS; i++)
        if (inputs[i])
            *TW_PUSH(attempt->arena, &attributes) = (VkVertexInputAttributeDescription){
                i, 0,
                inputs[i]->scalar == TW_SCALAR_FLOAT ? VK_FORMAT_R32G32B32A32_SFLOAT
                                                     : color_format(inputs[i]),
                i * size};
    return (VkPipelineVertexInputStateCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = 1, .pVertexBindingDescriptions = &binding,
        .vertexAttributeDescriptionCount = attributes.count,
        .pVertexAttributeDescriptions = attributes.items};
}

static void create_graphics_pipeline(trial *attempt, VkPipelineCreateFlags flags,
                                     VkPipeline *pipeline) {
    create_render_pass(attempt);
    VkPipelineVertexInputStateCreateInfo input = vertex_input(attempt);
    VkPipelineInputAssemblyStateCreateInfo assembly = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    VkViewport area = {.width = 1, .height = 1, .maxDepth = 1};
    VkPipelineViewportStateCreateInfo viewport = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
        .pViewports = &area, .scissorCount = 1, .pScissors = &(VkRect2D){.extent = {1, 1}}};
    VkPipelineRasterizationStateCreateInfo raster = {
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples = {
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    VkPipelineDepthStencilStateCreateInfo depth = {
        VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO, .depthTestEnable = true,
        .depthWriteEnable = true, .depthCompareOp = VK_COMPARE_OP_LESS};
    VkPipelineColorBlendAttachmentState colors[MAX_ATTACHMENTS];
    for (uint32_t i = 0; i < MAX_ATTACHMENTS; i++)
        colors[i] = (VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xF};
    VkPipelineColorBlendStateCreateInfo blend = {
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = attempt->color_count, .pAttachments = colors};
    VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         .flags = flags,
                                         .stageCount = attempt->stages.count,
                                         .pStages = attempt->stages.items,
                                         .pVertexInputState = &input,
                                         .pInputAssemblyState = &assembly,
                                         .pViewportState = &viewport,
                                         .pRasterizationState = &raster,
                                         .pMultisampleState = &samples,
                                         .pDepthStencilState = &depth,
                                         .pColorBlendState = &blend,
                                         .layout = attempt->layout,
                                         .renderPass = attempt->render_pass};
    CALL(attempt, vkCreateGraphicsPipelines, VK_NULL_HANDLE, 1, &info, NULL, pipeline);
}

static void create_compute_pipeline(trial *attempt, VkPipelineCreateFlags flags,
                                    VkPipeline *pipeline) {
    VkComputePipelineCreateInfo info = {VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .flags = flags, .stage = attempt->stages.items[0],
                                        .layout = attempt->layout};
    CALL(attempt, vkCreateComputePipelines, VK_NULL_HANDLE, 1, &info, NULL, pipeline);
}

static void destroy_parts(const trial *attempt) {
    VkDevice device = attempt->gpu->device;
    vkDestroyRenderPass(device, attempt->render_pass, NULL);
    vkDestroyPipelineLayout(device, attempt->layout, NULL);
    for (uint32_t i = 0; i < attempt->set_count; i++)
        vkDestroyDescriptorSetLayout(device, attempt->sets[i], NULL);
    for (uint32_t i = 0; i < attempt->stages.count; i++)
        vkDestroyShaderModule(device, attempt->stages.items[i].module, NULL);
}

const char *tw_create_trial_pipeline(tw_arena *arena, const tw_gpu *gpu,
                                     const tw_pipeline_code *code, VkPipelineCreateFlags flags,
                                     VkPipeline *pipeline) {
    tw_arena scratch = {0};
    trial attempt = {&scratch, gpu, *code};
    VkShaderStageFlags present = 0;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        present |= code->modules[stage].words ? tw_stages[stage].shader_bit : 0;
        reflect(&attempt, stage);
    }
    if (present == tw_stages[TW_FRAGMENT].shader_bit)
        invent_vertex_stage(&attempt);
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        create_stage(&attempt, stage);
    create_layout(&attempt);
    if (present & tw_stages_of_pipeline(VK_PIPELINE_BIND_POINT_COMPUTE))
        create_compute_pipeline(&attempt, flags, pipeline);
    else if (present & tw_stages_of_pipeline(VK_PIPELINE_BIND_POINT_GRAPHICS))
        create_graphics_pipeline(&attempt, flags, pipeline);
    else
        attempt.failure = "it has no graphics or compute stage";
    destroy_parts(&attempt);
    const char *failure = attempt.failure ? tw_format(arena, "%s", attempt.failure) : NULL;
    tw_arena_free(&scratch);
    return failure;
}
