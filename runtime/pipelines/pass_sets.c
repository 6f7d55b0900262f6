// Each pass's own descriptor set. There is one for each frame in flight, so a set is written only
// when no frame uses it, and only if something has changed.
#include "runtime/pipelines/pass_sets.h"

#include "runtime/pipelines/layouts.h"
#include "runtime/resources/fusion_blocks.h"
#include "runtime/resources/views.h"

#include <string.h>

// A pack without TW_PACKED_REAL_SCALES has TW_UV as min(uv * slot.xy, slot.zw). This slot changes
// nothing, and a 16-bit float holds it.
static const float plain_uv_slot[] = {1, 1, 65504, 65504};

// Descriptors are counted by their type, and acceleration structures in the place after the others.
#define STRUCTURE_TYPE VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR
#define STRUCTURE_PLACE (VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT + 1)
#define TYPE_COUNT (STRUCTURE_PLACE + 1)

static const VkDescriptorType descriptor_types[] = {
    [TW_PACKED_BINDING_INPUT] = VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT,
    [TW_PACKED_BINDING_FETCHED] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
    [TW_PACKED_BINDING_SAMPLED] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
    [TW_PACKED_BINDING_STORAGE_IMAGE] = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
    [TW_PACKED_BINDING_STORAGE_BUFFER] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
    [TW_PACKED_BINDING_UNIFORM_BUFFER] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
    [TW_PACKED_BINDING_ACCELERATION_STRUCTURE] = STRUCTURE_TYPE,
};

static const tw_packed_use *use_of(const tw_rt_pass *pass, const tw_packed_binding *binding) {
    return TW_PACKED_AT(pass->plan->tables, uses, pass->packed->uses) + binding->use;
}

// The scale block, or a fused shader's.
static bool ends_in_block(const tw_packed_pass *pass) {
    return pass->uv_slots || pass->fusion == TW_PACKED_CARRIER;
}

// Captures in a compute step store to that block through one more binding.
static bool stores_to_block(const tw_packed_pass *pass) {
    return pass->capture && pass->fusion == TW_PACKED_CARRIER &&
           pass->action == TW_PACKED_ACTION_COMPUTE;
}

// Beyond a shadow map nothing is in the way, so depth has its far plane there. An image that starts
// at 0 has reversed Z.
static VkBorderColor border_of(const tw_rt_resource *resource) {
    if (resource->format.aspects & VK_IMAGE_ASPECT_DEPTH_BIT)
        return resource->packed->clear.words[0] ? VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE
                                                : VK_BORDER_COLOR_FLOAT_OPAQUE_BLACK;
    return tw_rt_is_integer(&resource->format) ? VK_BORDER_COLOR_INT_TRANSPARENT_BLACK
                                               : VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK;
}

static tw_result intern_sampler(tw_rt_build *build, const tw_packed_binding *binding,
                                const tw_rt_resource *resource, VkSampler *sampler) {
    tw_packed_sampler wanted = binding->sampler;
    // Vulkan asks a format for linear filtering only where the texels themselves are averaged.
    wanted.linear =
        wanted.linear && (tw_rt_filters(resource) || wanted.compare || binding->reduction);
    const VkSamplerReductionModeCreateInfo reduction = {
        VK_STRUCTURE_TYPE_SAMPLER_REDUCTION_MODE_CREATE_INFO,
        .reductionMode = (VkSamplerReductionMode)binding->reduction};
    const VkBorderColor border = border_of(resource);
    const VkFilter filter = wanted.linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
    const VkSamplerAddressMode wrap = (VkSamplerAddressMode)wanted.wrap;
    const VkSamplerCreateInfo info = {
        VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .pNext = binding->reduction ? &reduction : NULL,
        .magFilter = filter,
        .minFilter = filter,
        .mipmapMode = wanted.linear && !binding->reduction ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                           : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = wrap,
        .addressModeV = wrap,
        .addressModeW = wrap,
        .compareEnable = wanted.compare != 0,
        .compareOp = (VkCompareOp)wanted.compare_op,
        .maxLod = VK_LOD_CLAMP_NONE,
        .borderColor = border,
    };
    const uint32_t key[] = {wanted.linear,     wanted.wrap,      wanted.compare,
                            wanted.compare_op, (uint32_t)border, binding->reduction};
    return tw_rt_intern(&build->samplers, build->arena, key, sizeof key, &info, "sampler", sampler);
}

// `listed` has room for the pass's bindings and two more. The caller holds the pipeline lock.
static tw_result lay_out(tw_rt_build *build, tw_rt_pass *pass,
                         VkDescriptorSetLayoutBinding *listed) {
    const tw_packed_range bindings = pass->packed->bindings;
    VkShaderStageFlags block_stages = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < bindings.count; i++) {
        const tw_packed_binding *binding = TW_PACKED_AT(pass->plan->tables, bindings, bindings) + i;
        if (binding->kind == TW_PACKED_BINDING_CONSTANT)
            continue;
        const tw_rt_resource *resource =
            &pass->plan->resources[use_of(pass, binding)->part.resource];
        const VkDescriptorType type = descriptor_types[binding->kind];
        listed[count++] = (VkDescriptorSetLayoutBinding){i, type, 1, binding->stages};
        pass->binds_changing |= tw_rt_is_changing(resource->packed);
        if (binding->uv_slot != TW_PACKED_NONE) // a vertex shader may work out TW_UV, too
            block_stages = pass->subpass ? VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT
                                         : VK_SHADER_STAGE_COMPUTE_BIT;
        if (type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER)
            TW_RT_TRY(intern_sampler(build, binding, resource, &pass->samplers[i]));
    }
    if (pass->packed->fusion == TW_PACKED_CARRIER)
        block_stages = pass->subpass ? VK_SHADER_STAGE_FRAGMENT_BIT : VK_SHADER_STAGE_COMPUTE_BIT;
    if (ends_in_block(pass->packed))
        listed[count++] = (VkDescriptorSetLayoutBinding){
            bindings.count, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, block_stages};
    if (stores_to_block(pass->packed))
        listed[count++] = (VkDescriptorSetLayoutBinding){
            bindings.count + 1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, block_stages};

    if (count == 0)
        return TW_RESULT_OK;
    return tw_rt_intern_set_layout(build, listed, count, pass->info.name, &pass->info.set_layout);
}

static tw_result prepare_pass(tw_rt_build *build, tw_rt_pass *pass) {
    const tw_rt_device *device = &build->graph->device;
    const uint32_t count = pass->packed->bindings.count;
    if (!TW_RT_NEW(pass->plan->arena, pass->samplers, count) ||
        !TW_RT_NEW(pass->plan->arena, pass->written,
                   (size_t)count * build->graph->desc.frames_in_flight))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    VkDescriptorSetLayoutBinding *listed = tw_rt_allocate(&device->host, count + 2, sizeof *listed);
    if (!listed)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    tw_rt_acquire(&build->graph->pipeline_lock);
    const tw_result result = lay_out(build, pass, listed);
    tw_rt_release(&build->graph->pipeline_lock);
    tw_rt_free(&device->host, listed);
    return result;
}

tw_result tw_rt_lay_out_pass_sets(tw_rt_build *build, const tw_rt_plan *plan) {
    for (uint32_t i = 0; i < plan->pass_count; i++)
        TW_RT_TRY(prepare_pass(build, &plan->passes[i]));
    for (uint32_t i = 0; i < plan->pass_count; i++)
        plan->passes[i].info.set_layout = tw_rt_drawing_pass(&plan->passes[i])->info.set_layout;
    return TW_RESULT_OK;
}

static void count_descriptors(const tw_rt_plan *plan, uint32_t totals[TYPE_COUNT]) {
    for (uint32_t p = 0; p < plan->pass_count; p++) {
        const tw_packed_pass *pass = plan->passes[p].packed;
        totals[VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER] += ends_in_block(pass);
        totals[VK_DESCRIPTOR_TYPE_STORAGE_BUFFER] += stores_to_block(pass);
        for (uint32_t i = 0; i < pass->bindings.count; i++) {
            const uint32_t kind = TW_PACKED_AT(plan->tables, bindings, pass->bindings)[i].kind;
            if (kind != TW_PACKED_BINDING_CONSTANT)
                totals[tw_rt_min(descriptor_types[kind], STRUCTURE_PLACE)]++;
        }
    }
}

tw_result tw_rt_allocate_pass_sets(const tw_graph *graph, const tw_rt_plan *plan) {
    const tw_rt_device *device = &graph->device;
    const uint32_t frames = graph->desc.frames_in_flight;
    uint32_t totals[TYPE_COUNT] = {0};
    count_descriptors(plan, totals);
    VkDescriptorPoolSize sizes[TYPE_COUNT];
    VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = frames * plan->pass_count, .pPoolSizes = sizes};
    for (uint32_t type = 0; type < TYPE_COUNT; type++) {
        if (totals[type])
            sizes[pool.poolSizeCount++] = (VkDescriptorPoolSize){
                type == STRUCTURE_PLACE ? STRUCTURE_TYPE : (VkDescriptorType)type,
                frames * totals[type]};
    }
    if (pool.poolSizeCount == 0)
        return TW_RESULT_OK;

    VkDescriptorSetLayout layouts[TW_MAX_FRAMES_IN_FLIGHT];
    VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorSetCount = frames, .pSetLayouts = layouts};
    TW_RT_TRY(tw_rt_create(plan->arena, &pool, "pass sets", &info.descriptorPool));
    for (uint32_t i = 0; i < plan->pass_count; i++) {
        tw_rt_pass *pass = &plan->passes[i];
        if (!pass->info.set_layout || pass->packed->fusion == TW_PACKED_RIDER)
            continue;
        for (uint32_t slot = 0; slot < frames; slot++)
            layouts[slot] = pass->info.set_layout;
        const VkResult result = device->AllocateDescriptorSets(device->handle, &info, pass->sets);
        TW_RT_TRY(tw_rt_check(&device->host, result, "vkAllocateDescriptorSets", pass->info.name));
    }
    return TW_RESULT_OK;
}

tw_result tw_rt_create_scale_block(tw_rt_build *build) {
    uint32_t slots = 0;
    for (uint32_t i = 0; i < build->pack->passes.count; i++)
        slots = tw_rt_max(slots, build->pack->passes.items[i].uv_slots);
    if (slots == 0)
        return TW_RESULT_OK;
    TW_RT_TRY(tw_rt_create_mapped_buffer(build->arena, slots * sizeof plain_uv_slot,
                                         VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, TW_RT_TO_DEVICE,
                                         "scale block", &build->scale_block));
    for (uint32_t i = 0; i < slots; i++)
        memcpy(build->scale_block.bytes + i * sizeof plain_uv_slot, plain_uv_slot,
               sizeof plain_uv_slot);
    return TW_RESULT_OK;
}

// ---- In a frame ----

#define WRITES_PER_CALL 16

typedef struct writer {
    const tw_rt_device *device;
    VkDescriptorSet set;
    uint32_t count;
    VkWriteDescriptorSet writes[WRITES_PER_CALL];
    VkDescriptorImageInfo images[WRITES_PER_CALL];
    VkDescriptorBufferInfo buffers[WRITES_PER_CALL];
} writer;

static void flush(writer *w) {
    if (w->count)
        w->device->UpdateDescriptorSets(w->device->handle, w->count, w->writes, 0, NULL);
    w->count = 0;
}

static void add_write(writer *w, uint32_t binding, VkDescriptorType type,
                      VkDescriptorImageInfo image, VkDescriptorBufferInfo buffer) {
    if (w->count == WRITES_PER_CALL)
        flush(w);
    const uint32_t i = w->count++;
    w->images[i] = image;
    w->buffers[i] = buffer;
    w->writes[i] = (VkWriteDescriptorSet){
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = w->set,
        .dstBinding = binding,
        .descriptorCount = 1,
        .descriptorType = type,
        .pImageInfo = buffer.buffer ? NULL : &w->images[i],
        .pBufferInfo = buffer.buffer ? &w->buffers[i] : NULL,
    };
}

static void write_structure(writer *w, uint32_t binding, const tw_rt_backing *backing) {
    const VkWriteDescriptorSetAccelerationStructureKHR structure = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR, NULL, 1,
        &backing->structure};
    const VkWriteDescriptorSet write = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, &structure, w->set, binding, .descriptorCount = 1,
        .descriptorType = STRUCTURE_TYPE};
    w->device->UpdateDescriptorSets(w->device->handle, 1, &write, 0, NULL);
}

static void write_binding(writer *w, const tw_graph *graph, const tw_rt_pass *pass,
                          uint32_t index) {
    const tw_packed *pack = pass->plan->tables;
    const tw_packed_binding *binding = TW_PACKED_AT(pack, bindings, pass->packed->bindings) + index;
    const tw_packed_use *use = use_of(pass, binding);
    const tw_rt_backing *backing = graph->placements[use->part.resource].backing;
    if (binding->kind == TW_PACKED_BINDING_ACCELERATION_STRUCTURE) {
        write_structure(w, index, backing);
        return;
    }
    VkDescriptorImageInfo image = {
        pass->samplers[index],
        .imageLayout = tw_rt_layout_of_use(pass->plan->steps[pass->info.step].whole, use)};
    VkDescriptorBufferInfo buffer = {backing->buffer, backing->offset};
    if (backing->image)
        image.imageView = tw_rt_binding_view(graph, binding, &use->part);
    else
        buffer.range = tw_rt_bytes_in_use(graph, use->part.resource);
    add_write(w, index, descriptor_types[binding->kind], image, buffer);
}

// The application may give a new import the handle of one that it has destroyed.
static bool has_changed(const tw_graph *graph, uint32_t resource, const void *written,
                        bool imported_since) {
    const tw_packed_resource *packed = graph->plan->resources[resource].packed;
    if (packed->role == TW_PACKED_ROLE_IMPORTED)
        return imported_since;
    return tw_rt_is_changing(packed) &&
           (tw_rt_is_buffer(packed) || written != graph->placements[resource].backing);
}

void tw_rt_update_pass_set(const tw_graph *graph, tw_rt_pass *pass) {
    const uint32_t slot = graph->frame.slot;
    const bool stale = pass->set_stamps[slot] != graph->stamp;
    const bool imported_since = pass->import_stamps[slot] != graph->import_stamp;
    pass->set_stamps[slot] = graph->stamp;
    pass->import_stamps[slot] = graph->import_stamp;
    if (!pass->sets[slot])
        return;

    const tw_rt_build *build = graph->build;
    const tw_packed_range bindings = pass->packed->bindings;
    const VkDescriptorBufferInfo block =
        pass->packed->fusion
            ? tw_rt_fusion_block(graph, pass)
            : (VkDescriptorBufferInfo){build->scale_block.buffer, 0,
                                       pass->packed->uv_slots * sizeof plain_uv_slot};
    writer w;
    w.device = &graph->device;
    w.set = pass->sets[slot];
    w.count = 0;
    for (uint32_t i = 0; i < bindings.count; i++) {
        const tw_packed_binding *binding = TW_PACKED_AT(pass->plan->tables, bindings, bindings) + i;
        if (binding->kind == TW_PACKED_BINDING_CONSTANT)
            continue;
        const uint32_t resource = use_of(pass, binding)->part.resource;
        const void **written = &pass->written[slot * bindings.count + i];
        if (stale || has_changed(graph, resource, *written, imported_since))
            write_binding(&w, graph, pass, i);
        *written = graph->placements[resource].backing;
    }
    if (stale && block.range)
        add_write(&w, bindings.count, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, (VkDescriptorImageInfo){0},
                  block);
    if (stale && stores_to_block(pass->packed))
        add_write(&w, bindings.count + 1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                  (VkDescriptorImageInfo){0}, block);
    flush(&w);
}
