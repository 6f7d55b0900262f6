// Shaders' set layouts and pipeline layouts: the application's, checked against reflection, or
// else made from it.
#include "runtime/pipelines/layouts.h"

#include "runtime/pipelines/request.h"
#include "runtime/state/graph.h"

#include <string.h>

tw_result tw_rt_intern_set_layout(tw_rt_build *build, const VkDescriptorSetLayoutBinding *bindings,
                                  uint32_t count, const char *name, VkDescriptorSetLayout *layout) {
    const VkDescriptorSetLayoutCreateInfo info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = count,
        .pBindings = bindings};
    return tw_rt_intern(&build->set_layouts, build->arena, bindings, count * sizeof *bindings,
                        &info, name, layout);
}

static bool serves(VkDescriptorType given, VkDescriptorType needed) {
    switch (given) {
    case VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC:
    case VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK:
        return needed == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    case VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC:
        return needed == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    case VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER:
        return needed == given || needed == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE ||
               needed == VK_DESCRIPTOR_TYPE_SAMPLER;
    default:
        return needed == given;
    }
}

// One layout serves a shader under every setting, so it may have a binding that only refused
// settings use.
static bool can_exist(const tw_rt_build *build, const tw_packed_descriptor *descriptor) {
    return descriptor->type != VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR ||
           build->graph->device.acceleration_structures;
}

// Likewise for the stages that only such settings have.
static VkShaderStageFlags known_stages(const tw_rt_build *build, VkShaderStageFlags stages) {
    return stages & ~build->graph->device.unknown_stages;
}

// What is wrong with the layout, or NULL.
static const char *binding_fault(const tw_rt_build *build,
                                 const VkDescriptorSetLayoutCreateInfo *layout,
                                 const tw_packed_descriptor *needed) {
    for (uint32_t i = 0; i < layout->bindingCount; i++) {
        const VkDescriptorSetLayoutBinding *given = &layout->pBindings[i];
        if (given->binding != needed->binding)
            continue;
        if (!serves(given->descriptorType, (VkDescriptorType)needed->type))
            return "has another type of descriptor";
        if (given->descriptorCount < tw_rt_max(needed->count, 1))
            return "has too few descriptors";
        return known_stages(build, needed->stages) & ~given->stageFlags
                   ? "leaves out a stage that uses it"
                   : NULL;
    }
    return "has no such binding";
}

static tw_result check_setup(const tw_rt_build *build, const tw_packed_shader *shader,
                             const tw_shader_setup *setup) {
    const tw_rt_host *host = tw_rt_host_of(build->graph);
    const char *name = tw_packed_text(build->pack, shader->name);
    tw_result result = TW_RESULT_OK;
    for (uint32_t i = 0; i < shader->descriptors.count; i++) {
        const tw_packed_descriptor *needed =
            TW_PACKED_AT(build->pack, descriptors, shader->descriptors) + i;
        const VkDescriptorSetLayoutCreateInfo *layout = setup->set_infos[needed->set];
        const char *fault =
            layout && can_exist(build, needed) ? binding_fault(build, layout, needed) : NULL;
        if (fault)
            result = tw_rt_fail(host, TW_RT_BINDING_MISMATCH, name,
                                tw_packed_text(build->pack, needed->name), needed->set,
                                needed->binding, fault);
    }
    VkShaderStageFlags uncovered =
        setup->push_range_count ? known_stages(build, shader->push_constant_stages) : 0;
    VkShaderStageFlags ranged = 0;
    uint32_t end = 0;
    for (uint32_t i = 0; i < setup->push_range_count; i++) {
        ranged |= setup->push_ranges[i].stageFlags;
        end = tw_rt_max(end, setup->push_ranges[i].offset + setup->push_ranges[i].size);
    }
    // Reflection doesn't say which stage reads which bytes, so stages may divide the block.
    if (end >= shader->push_constant_bytes)
        uncovered &= ~ranged;
    if (uncovered)
        result =
            tw_rt_fail(host, TW_RT_PUSH_MISMATCH, name, shader->push_constant_bytes, uncovered);
    return result;
}

// `listed` has room for all of the shader's descriptors.
static tw_result reflect_sets(tw_rt_build *build, const tw_packed_shader *packed,
                              VkDescriptorSetLayoutBinding *listed, tw_rt_shader *shader) {
    const tw_packed_descriptor *descriptors =
        TW_PACKED_AT(build->pack, descriptors, packed->descriptors);
    uint32_t count = 0;
    for (uint32_t i = 0; i < packed->descriptors.count; i++) {
        const tw_packed_descriptor *descriptor = &descriptors[i];
        VkDescriptorSetLayout *layout = &shader->set_layouts[descriptor->set];
        if (*layout)
            continue;
        if (descriptor->count == 0)
            shader->unsized_array = tw_packed_text(build->pack, descriptor->name);
        if (can_exist(build, descriptor))
            listed[count++] = (VkDescriptorSetLayoutBinding){
                descriptor->binding, (VkDescriptorType)descriptor->type, descriptor->count,
                known_stages(build, descriptor->stages)};
        if (i + 1 < packed->descriptors.count && descriptors[i + 1].set == descriptor->set)
            continue;
        TW_RT_TRY(tw_rt_intern_set_layout(build, listed, count,
                                          tw_packed_text(build->pack, packed->name), layout));
        count = 0;
    }
    return TW_RESULT_OK;
}

static tw_result keep_setup(tw_rt_build *build, const tw_packed_shader *packed,
                            tw_shader_setup setup, tw_rt_shader *shader) {
    const VkPushConstantRange reflected = {
        known_stages(build, packed->push_constant_stages), 0,
        (uint32_t)tw_rt_round_up(packed->push_constant_bytes, 4)};
    if (setup.push_range_count == 0 && reflected.size && reflected.stageFlags) {
        setup.push_range_count = 1;
        setup.push_ranges = &reflected;
    }
    if (!TW_RT_NEW(build->arena, shader->push_ranges, setup.push_range_count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    shader->push_range_count = setup.push_range_count;
    for (uint32_t i = 0; i < setup.push_range_count; i++)
        shader->push_ranges[i] = setup.push_ranges[i];
    memcpy(shader->set_layouts, setup.set_layouts, sizeof shader->set_layouts);

    if (!setup.vertex_input)
        return TW_RESULT_OK;
    if (!TW_RT_NEW(build->arena, shader->vertex_input, 1))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    return tw_rt_copy_vertex_input(tw_rt_host_of(build->graph), setup.vertex_input,
                                   shader->vertex_input);
}

static tw_result prepare_shader(tw_rt_build *build, uint32_t index) {
    const tw_graph *graph = build->graph;
    const tw_rt_host *host = tw_rt_host_of(graph);
    const tw_packed_shader *packed = &build->pack->shaders.items[index];
    tw_shader_setup setup = {0};
    if (graph->desc.on_shader) {
        const tw_result result =
            graph->desc.on_shader(graph->desc.user, build->public_pack, packed->id, &setup);
        if (result != TW_RESULT_OK)
            return tw_rt_fail(host, result, TW_RT_CALLBACK_TEXT,
                              tw_packed_text(build->pack, packed->name));
    }
    TW_RT_TRY(check_setup(build, packed, &setup));
    TW_RT_TRY(keep_setup(build, packed, setup, &build->shaders[index]));

    VkDescriptorSetLayoutBinding *listed =
        tw_rt_allocate(host, packed->descriptors.count, sizeof *listed);
    if (!listed)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    const tw_result result = reflect_sets(build, packed, listed, &build->shaders[index]);
    tw_rt_free(host, listed);
    return result;
}

tw_result tw_rt_prepare_shaders(tw_rt_build *build) {
    if (!TW_RT_NEW(build->arena, build->shaders, build->pack->shaders.count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    const VkDescriptorSetLayoutBinding nothing = {0};
    TW_RT_TRY(tw_rt_intern_set_layout(build, &nothing, 0, "empty set", &build->empty_layout));
    for (uint32_t i = 0; i < build->pack->shaders.count; i++)
        TW_RT_TRY(prepare_shader(build, i));
    return TW_RESULT_OK;
}

static tw_result check_limits(const tw_rt_device *device, const char *name,
                              const VkPipelineLayoutCreateInfo *info) {
    TW_RT_TRY(TW_RT_CHECK_LIMIT(&device->host, &device->adapter, name, info->setLayoutCount,
                                maxBoundDescriptorSets));
    for (uint32_t i = 0; i < info->pushConstantRangeCount; i++) {
        const VkPushConstantRange *range = &info->pPushConstantRanges[i];
        TW_RT_TRY(TW_RT_CHECK_LIMIT(&device->host, &device->adapter, name,
                                    range->offset + range->size, maxPushConstantsSize));
    }
    return TW_RESULT_OK;
}

tw_result tw_rt_pipeline_layout(tw_rt_build *build, uint32_t index, const tw_rt_pass *pass,
                                VkPipelineLayout *layout) {
    const tw_rt_device *device = &build->graph->device;
    const tw_rt_shader *shader = &build->shaders[index];
    const char *name = tw_packed_text(build->pack, build->pack->shaders.items[index].name);
    if (shader->unsized_array)
        return tw_rt_fail(&device->host, TW_RT_NEEDS_LAYOUT, name, shader->unsized_array);

    const struct {
        VkDescriptorSetLayout pass_set;
        uint64_t shader;
    } key = {pass ? pass->info.set_layout : VK_NULL_HANDLE, index};
    VkDescriptorSetLayout sets[TW_MAX_DESCRIPTOR_SETS];
    VkPipelineLayoutCreateInfo info = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .pSetLayouts = sets,
                                       .pushConstantRangeCount = shader->push_range_count,
                                       .pPushConstantRanges = shader->push_ranges};
    for (uint32_t i = 0; i < TW_MAX_DESCRIPTOR_SETS; i++) {
        const bool is_pass_set = key.pass_set && i == build->pack->summary.items->pass_set;
        sets[i] = is_pass_set ? key.pass_set : shader->set_layouts[i];
        if (sets[i])
            info.setLayoutCount = i + 1;
        else
            sets[i] = build->empty_layout;
    }
    TW_RT_TRY(check_limits(device, name, &info));
    return tw_rt_intern(&build->pipeline_layouts, build->arena, &key, sizeof key, &info, name,
                        layout);
}

VkDescriptorSetLayout tw_graph_set_layout(const tw_graph *graph, tw_shader_id shader,
                                          uint32_t set) {
    const uint32_t index =
        graph ? tw_packed_find_shader(graph->build->pack, shader) : TW_PACKED_NONE;
    if (index == TW_PACKED_NONE || set >= TW_MAX_DESCRIPTOR_SETS)
        return VK_NULL_HANDLE;
    return graph->build->shaders[index].set_layouts[set];
}
