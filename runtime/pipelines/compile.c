// Compiling a selection into a Vulkan pipeline. The driver works outside the lock, so that several
// threads can compile at once.
#include "runtime/pipelines/compile.h"

#include "pack/usage.h"
#include "runtime/pipelines/fixed_state.h"
#include "runtime/pipelines/layouts.h"
#include "runtime/pipelines/modules.h"
#include "runtime/pipelines/one_rendering.h"
#include "runtime/pipelines/primitives.h"
#include "runtime/pipelines/rate_state.h"
#include "runtime/pipelines/select.h"
#include "runtime/pipelines/turn_code.h"
#include "runtime/state/graph.h"

#include <string.h>

#define DRAWING_STAGES \
    (VK_SHADER_STAGE_ALL_GRAPHICS | VK_SHADER_STAGE_TASK_BIT_EXT | VK_SHADER_STAGE_MESH_BIT_EXT)

// All that makes one pipeline differ from another. It is a key as far as its last constant.
typedef struct recipe {
    VkPipelineLayout layout;
    VkRenderPass render_pass;
    uint32_t subpass, samples, view_mask, color_count;
    VkFormat color_formats[TW_PACKED_MAX_COLORS], depth_format, stencil_format;
    tw_rt_mapping mapping;
    uint32_t modules[TW_PACKED_MAX_MODULES], module_count;
    uint32_t flags, takes_rates;
    uint32_t is_rider; // of a fused pass: it has a layout for its callback, and no pipeline
    tw_rt_turn turn;
    tw_rt_fixed_state state;
    tw_rt_plain_state plain;
    tw_rt_vertex_input vertex_input;
    uint32_t constants[TW_PACKED_MAX_KEYWORDS];
} recipe;

typedef struct job {
    tw_rt_build *build;
    const tw_rt_request *request;
    const tw_rt_selection *selection;
    tw_packed_linked variant;
    const tw_packed_shader *shader;
    const char *name;
    recipe recipe;
    tw_rt_specialization specialization;
    VkPipelineShaderStageCreateInfo stages[TW_PACKED_MAX_MODULES];
    uint32_t stage_count;
    VkPrimitiveTopology geometry_topology; // for a recipe that has none
    tw_rt_compiled compiled;
} job;

// Vertex formats come in runs of seven, or of three, by how their channels are read.
static tw_texel_kind kind_of(VkFormat format) {
    uint32_t from_uint = UINT32_MAX;
    if (format >= VK_FORMAT_R8_UNORM && format <= VK_FORMAT_A8B8G8R8_SRGB_PACK32)
        from_uint = (uint32_t)(format - VK_FORMAT_R8_UNORM) % 7 - 4;
    else if (format >= VK_FORMAT_A2R10G10B10_UNORM_PACK32 && format < VK_FORMAT_R16_UNORM)
        from_uint = (uint32_t)(format - VK_FORMAT_A2R10G10B10_UNORM_PACK32) % 6 - 4;
    else if (format >= VK_FORMAT_R16_UNORM && format <= VK_FORMAT_R16G16B16A16_SFLOAT)
        from_uint = (uint32_t)(format - VK_FORMAT_R16_UNORM) % 7 - 4;
    else if (format >= VK_FORMAT_R32_UINT && format <= VK_FORMAT_R64G64B64A64_SFLOAT)
        from_uint = (uint32_t)(format - VK_FORMAT_R32_UINT) % 3;
    if (from_uint == 0)
        return TW_TEXEL_UINT;
    return from_uint == 1 ? TW_TEXEL_SINT : TW_TEXEL_FLOAT;
}

static tw_result keep_attribute(job *j, const tw_rt_vertex_input *given,
                                const tw_packed_input *input, uint32_t location) {
    const char *fault = "has no attribute";
    for (uint32_t i = 0; given && i < given->attribute_count; i++) {
        const VkVertexInputAttributeDescription *attribute = &given->attributes[i];
        if (attribute->location != location)
            continue;
        fault = "has another numeric type";
        if (kind_of(attribute->format) != kind_of((VkFormat)input->format))
            break;
        tw_rt_vertex_input *kept = &j->recipe.vertex_input;
        kept->attributes[kept->attribute_count++] = *attribute;
        j->compiled.info.vertex_bindings |= 1u << attribute->binding;
        return TW_RESULT_OK;
    }
    return tw_rt_fail(tw_rt_host_of(j->build->graph), TW_RT_INPUT_MISMATCH, j->name,
                      tw_packed_text(j->build->pack, input->name), location, fault);
}

// Keeps the attributes that the variant reads, and their bindings.
static tw_result choose_vertex_input(job *j) {
    const tw_rt_vertex_input *given =
        j->request->has_vertex_input
            ? &j->request->vertex_input
            : j->build->shaders[j->selection->program->shader].vertex_input;
    uint32_t unserved = j->variant.inputs;
    for (uint32_t i = 0; i < j->shader->inputs.count; i++) {
        const tw_packed_input *input = TW_PACKED_AT(j->build->pack, inputs, j->shader->inputs) + i;
        for (uint32_t at = input->location; at < input->location + input->columns; at++) {
            if (unserved >> at & 1)
                TW_RT_TRY(keep_attribute(j, given, input, at));
            unserved &= ~(1u << at);
        }
    }
    tw_rt_vertex_input *kept = &j->recipe.vertex_input;
    for (uint32_t i = 0; given && i < given->binding_count; i++) {
        if (j->compiled.info.vertex_bindings >> given->bindings[i].binding & 1)
            kept->bindings[kept->binding_count++] = given->bindings[i];
    }
    return TW_RESULT_OK;
}

static tw_result choose_state(job *j) {
    const tw_rt_pass *pass = j->selection->pass;
    const tw_rt_request *request = j->request;
    const tw_packed_sweep *sweep = j->selection->sweep;
    tw_rt_fixed_state *state = &j->recipe.state;
    tw_rt_describe_state(
        pass, &j->build->pack->states.items[sweep ? sweep->state : pass->packed->state], state);
    if (request->has_rasterization)
        memcpy(&state->rasterization, &request->state.rasterization, sizeof state->rasterization);
    if (request->has_depth_stencil)
        memcpy(&state->depth_stencil, &request->state.depth_stencil, sizeof state->depth_stencil);
    if (request->two_sided)
        state->rasterization.cullMode = VK_CULL_MODE_NONE;
    if (request->mirrored)
        state->rasterization.frontFace = state->rasterization.frontFace == VK_FRONT_FACE_CLOCKWISE
                                             ? VK_FRONT_FACE_COUNTER_CLOCKWISE
                                             : VK_FRONT_FACE_CLOCKWISE;
    for (uint32_t i = 0; i < j->recipe.color_count; i++) {
        if (request->has_blend)
            state->blend[i] = request->state.blend[i];
        if (!(j->variant.outputs >> i & 1))
            state->blend[i] = (VkPipelineColorBlendAttachmentState){0};
    }
    tw_rt_limit_state(pass, state);

    const tw_rt_device *device = &j->build->graph->device;
    for (uint32_t i = 1; i < j->recipe.color_count && !device->independent_blend; i++) {
        if (memcmp(&state->blend[i], &state->blend[0], sizeof state->blend[0]) != 0)
            return tw_rt_fail(&device->host, TW_RT_FEATURE_OFF, "independentBlend");
    }
    return TW_RESULT_OK;
}

static tw_result write_graphics_recipe(job *j) {
    const tw_rt_pass *pass = j->selection->pass;
    recipe *r = &j->recipe;
    r->render_pass = pass->info.render_pass;
    r->subpass = pass->info.subpass;
    r->samples = (uint32_t)pass->info.samples;
    r->view_mask = pass->rendering.viewMask;
    r->color_count = pass->rendering.colorAttachmentCount;
    memcpy(r->color_formats, pass->color_formats, sizeof r->color_formats);
    r->depth_format = pass->rendering.depthAttachmentFormat;
    r->stencil_format = pass->rendering.stencilAttachmentFormat;
    r->flags = pass->info.pipeline_flags;
    r->takes_rates = pass->info.shading_rate != NULL;
    r->mapping = pass->mapping;
    r->plain = j->request->plain;
    r->plain.alpha_to_coverage &= j->variant.outputs & 1; // or coverage would be undefined
    TW_RT_TRY(
        tw_rt_choose_primitives(&j->build->graph->device, j->name, j->variant.stages, &r->plain));
    r->is_rider = pass->packed->fusion == TW_PACKED_RIDER;
    if (r->is_rider)
        return TW_RESULT_OK;
    TW_RT_TRY(choose_state(j));
    return choose_vertex_input(j);
}

static void describe(job *j, VkPipelineBindPoint bind_point) {
    const tw_packed_linked *variant = &j->variant;
    const tw_rt_shader *shader = &j->build->shaders[j->selection->program->shader];
    tw_pipeline_info *info = &j->compiled.info;
    j->compiled.fullscreen_vertices = j->selection->program->fullscreen_vertices;
    info->bind_point = bind_point;
    info->shader = j->shader->id;
    info->vertex_locations = variant->inputs;
    info->color_outputs = variant->outputs;
    for (uint32_t i = 0; i < shader->push_range_count; i++) {
        const VkPushConstantRange *range = &shader->push_ranges[i];
        info->push_constant_stages |= range->stageFlags;
        info->push_constant_bytes =
            tw_rt_max(info->push_constant_bytes, range->offset + range->size);
    }
    const VkShaderStageFlagBits dispatched =
        bind_point == VK_PIPELINE_BIND_POINT_COMPUTE     ? VK_SHADER_STAGE_COMPUTE_BIT
        : variant->stages & VK_SHADER_STAGE_TASK_BIT_EXT ? VK_SHADER_STAGE_TASK_BIT_EXT
                                                         : VK_SHADER_STAGE_MESH_BIT_EXT;
    const uint32_t module = tw_packed_find_module(j->build->pack, variant, dispatched);
    if (module != TW_PACKED_NONE)
        memcpy(info->local_size, j->build->pack->modules.items[module].workgroup,
               sizeof info->local_size);
}

// A phone may allow a group only 128 invocations.
static tw_result check_workgroup(const job *j) {
    const tw_rt_device *device = &j->build->graph->device;
    const uint32_t *size = j->compiled.info.local_size;
    for (uint32_t axis = 0; axis < 3; axis++)
        TW_RT_TRY(
            tw_rt_check_limit(&device->host, j->name, size[axis], "maxComputeWorkGroupSize",
                              device->adapter.properties.limits.maxComputeWorkGroupSize[axis]));
    return TW_RT_CHECK_LIMIT(&device->host, &device->adapter, j->name,
                             (uint64_t)size[0] * size[1] * size[2], maxComputeWorkGroupInvocations);
}

static tw_result write_recipe(job *j) {
    const tw_rt_pass *pass = j->selection->pass;
    const VkShaderStageFlags stages = j->variant.stages;
    const bool graphics = pass ? pass->subpass != NULL : !(stages & VK_SHADER_STAGE_COMPUTE_BIT);
    const VkShaderStageFlags wanted = graphics ? DRAWING_STAGES : VK_SHADER_STAGE_COMPUTE_BIT;
    // A draw needs some stage that makes its primitives.
    const VkShaderStageFlags starting =
        VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_MESH_BIT_EXT | VK_SHADER_STAGE_COMPUTE_BIT;
    if (!(stages & (DRAWING_STAGES | VK_SHADER_STAGE_COMPUTE_BIT)))
        return tw_rt_fail(tw_rt_host_of(j->build->graph), TW_RT_RAY_STAGES, j->name);
    if ((graphics && !pass) || !(stages & wanted & starting))
        return tw_rt_fail(tw_rt_host_of(j->build->graph), TW_RT_WRONG_STAGES, j->name,
                          graphics ? "graphics" : "compute");
    for (uint32_t i = 0; i < j->variant.count; i++) {
        if (j->build->pack->modules.items[j->variant.modules[i]].stage & wanted)
            j->recipe.modules[j->recipe.module_count++] = j->variant.modules[i];
    }
    tw_rt_specialize(j->build->pack, j->selection, &j->specialization);
    memcpy(j->recipe.constants, j->specialization.constants, j->specialization.info.dataSize);
    describe(j, graphics ? VK_PIPELINE_BIND_POINT_GRAPHICS : VK_PIPELINE_BIND_POINT_COMPUTE);
    return graphics ? write_graphics_recipe(j) : check_workgroup(j);
}

static tw_result create_modules(job *j) {
    const tw_rt_device *device = &j->build->graph->device;
    for (uint32_t i = 0; i < j->recipe.module_count; i++) {
        const uint32_t module = j->recipe.modules[i];
        const VkShaderStageFlagBits stage =
            (VkShaderStageFlagBits)j->build->pack->modules.items[module].stage;
        tw_rt_code code;
        VkShaderModule handle;
        TW_RT_TRY(tw_rt_decode(j->build, module, &code));
        if (stage == VK_SHADER_STAGE_GEOMETRY_BIT)
            j->geometry_topology = tw_rt_topology_of(code);
        const tw_rt_turn turn = tw_rt_turn_of_stage(j->recipe.turn, stage, j->variant.stages);
        TW_RT_TRY(tw_rt_create_module(device, code, turn, j->name, &handle));
        j->stages[j->stage_count++] = (VkPipelineShaderStageCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stage,
            .module = handle,
            .pName = "main",
            .pSpecializationInfo = j->specialization.info.dataSize ? &j->specialization.info : NULL,
        };
    }
    return TW_RESULT_OK;
}

// A debugger shows it as a usage file would: "lit gbuffer NORMAL_MAP=1".
static tw_result create_named(job *j, const void *info) {
    const tw_rt_pass *pass = j->selection->pass;
    char name[256];
    tw_usage_write_line(j->build->pack, j->selection->program, pass ? pass->info.name : NULL,
                        j->selection->values, name, sizeof name);
    name[strcspn(name, "\n")] = '\0';
    return tw_rt_create(j->build->arena, info, name, &j->compiled.info.pipeline);
}

static tw_result create_graphics_pipeline(job *j) {
    const recipe *r = &j->recipe;
    const VkPipelineVertexInputStateCreateInfo vertex_input = {
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = r->vertex_input.binding_count,
        .pVertexBindingDescriptions = r->vertex_input.bindings,
        .vertexAttributeDescriptionCount = r->vertex_input.attribute_count,
        .pVertexAttributeDescriptions = r->vertex_input.attributes};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = r->plain.topology == TW_RT_ANY_TOPOLOGY
                        ? j->geometry_topology
                        : (VkPrimitiveTopology)r->plain.topology,
        .primitiveRestartEnable = r->plain.primitive_restart};
    const VkPipelineTessellationStateCreateInfo tessellation = {
        VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
        .patchControlPoints = r->plain.control_points};
    const bool has_vertices = j->variant.stages & VK_SHADER_STAGE_VERTEX_BIT;
    const VkPipelineViewportStateCreateInfo viewport = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineMultisampleStateCreateInfo multisample = {
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = (VkSampleCountFlagBits)r->samples,
        .alphaToCoverageEnable = r->plain.alpha_to_coverage};
    VkPipelineColorBlendStateCreateInfo blend = {
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = r->color_count,
        .pAttachments = r->state.blend};
    VkPipelineColorBlendAttachmentState mapped[TW_PACKED_MAX_COLORS];
    if (r->mapping.is_local) {
        tw_rt_map_blends(&r->mapping, r->state.blend, mapped);
        blend.attachmentCount = r->mapping.color_count;
        blend.pAttachments = mapped;
    }
    memcpy(blend.blendConstants, r->state.blend_constants, sizeof blend.blendConstants);
    const VkPipelineDynamicStateCreateInfo dynamic = {
        VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = r->plain.dynamic_state_count,
        .pDynamicStates = r->plain.dynamic_states};
    VkGraphicsPipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = r->render_pass ? NULL : j->selection->pass->info.rendering,
        .stageCount = j->stage_count,
        .pStages = j->stages,
        .pVertexInputState = has_vertices ? &vertex_input : NULL,
        .pInputAssemblyState = has_vertices ? &assembly : NULL,
        .pTessellationState = tessellation.patchControlPoints ? &tessellation : NULL,
        .pViewportState = &viewport,
        .pRasterizationState = &r->state.rasterization,
        .pMultisampleState = &multisample,
        .pDepthStencilState = &r->state.depth_stencil,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic,
        .layout = r->layout,
        .renderPass = r->render_pass,
        .subpass = r->subpass,
    };
    VkPipelineFragmentShadingRateStateCreateInfoKHR rates;
    tw_rt_chain_rates(&j->selection->pass->info, &info, &rates);
    return create_named(j, &info);
}

static tw_result create_pipeline(job *j) {
    if (j->compiled.info.bind_point == VK_PIPELINE_BIND_POINT_GRAPHICS)
        return create_graphics_pipeline(j);
    const VkComputePipelineCreateInfo info = {VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                              .stage = j->stages[0], .layout = j->recipe.layout};
    return create_named(j, &info);
}

// The caller holds the pipeline lock, which this lets go of while the driver compiles.
static tw_result find_or_compile(job *j, const tw_rt_compiled **compiled) {
    tw_rt_build *build = j->build;
    TW_RT_TRY(tw_rt_pipeline_layout(build, j->selection->program->shader, j->selection->pass,
                                    &j->recipe.layout));
    const size_t key_size = offsetof(recipe, constants) + j->specialization.info.dataSize;
    *compiled = tw_rt_table_find(&build->compiled, &j->recipe, key_size);
    if (*compiled)
        return TW_RESULT_OK;

    j->compiled.info.layout = j->recipe.layout;
    if (!j->recipe.is_rider) {
        TW_RT_TRY(create_modules(j));
        tw_rt_release(&build->graph->pipeline_lock);
        const tw_result result = create_pipeline(j);
        tw_rt_acquire(&build->graph->pipeline_lock);
        TW_RT_TRY(result);
        tw_rt_acquire(&build->graph->device.lock);
        build->graph->compiled_pipelines++;
        tw_rt_release(&build->graph->device.lock);
    }
    *compiled = tw_rt_table_insert(&build->compiled, build->arena, &j->recipe, key_size,
                                   &j->compiled, sizeof j->compiled);
    return *compiled ? TW_RESULT_OK : TW_RESULT_OUT_OF_HOST_MEMORY;
}

tw_result tw_rt_compile(tw_rt_build *build, const tw_rt_request *request,
                        const tw_rt_selection *selection, tw_rt_turn turn,
                        const tw_rt_compiled **compiled) {
    job j;
    memset(&j, 0, sizeof j);
    j.build = build;
    j.request = request;
    j.selection = selection;
    j.variant =
        tw_packed_link_for_alpha(build->pack, selection->variant, request->plain.alpha_to_coverage);
    j.shader = &build->pack->shaders.items[selection->program->shader];
    j.name = tw_packed_text(build->pack, j.shader->name);
    if (selection->pass && selection->pass->turns)
        j.recipe.turn = turn;
    TW_RT_TRY(write_recipe(&j));

    tw_graph *graph = build->graph;
    tw_rt_acquire(&graph->pipeline_lock);
    const tw_result result = find_or_compile(&j, compiled);
    tw_rt_release(&graph->pipeline_lock);
    for (uint32_t i = 0; i < j.stage_count; i++)
        graph->device.DestroyShaderModule(graph->device.handle, j.stages[i].module,
                                          graph->device.allocator);
    return result;
}
