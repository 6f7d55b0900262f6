#include "tools/run/placeholders.h"

#include "tools/run/addresses.h"
#include "tools/run/messages.h"
#include "tools/run/sizes.h"

#include <string.h>
#include <tilewright/scene.h>

// Bytes for an array without a length.
#define SPARE_STORAGE_BYTES 65536
#define MAX_PUSH_BYTES 4096
#define SPARE_ADDRESS_BYTES (16u << 20) // no bounds are checked through an address

static bool fits(const tw_placeholder_import *import, const tw_resource_info *info) {
    const tw_gpu_image_info *image = &import->image.info;
    if (import->resource != info->id || import->buffer.size != info->buffer_bytes)
        return false;
    return info->buffer_bytes ||
           (image->format == info->format && image->width == info->extent.width &&
            image->height == info->extent.height && image->depth == info->extent.depth &&
            image->samples == info->samples);
}

static VkImageLayout layout_of_import(const tw_resource_info *info) {
    return info->usage & VK_IMAGE_USAGE_FRAGMENT_DENSITY_MAP_BIT_EXT
               ? VK_IMAGE_LAYOUT_FRAGMENT_DENSITY_MAP_OPTIMAL_EXT
               : TW_PLACEHOLDER_LAYOUT;
}

static bool create_import(tw_gpu *gpu, const tw_resource_info *info, VkCommandBuffer commands,
                          tw_placeholder_import *import) {
    import->resource = info->id;
    if (info->buffer_bytes)
        return tw_gpu_create_buffer(gpu, info->buffer_bytes, info->usage, &import->buffer);
    tw_gpu_image_info image = {info->format,
                               info->extent.width,
                               info->extent.height,
                               info->usage,
                               .depth = info->extent.depth,
                               .mips = info->range.levelCount,
                               .layers = info->range.layerCount,
                               .samples = info->samples,
                               .type = info->view_type};
    // `mips: full` follows the size, and spare mips do no harm.
    if (info->resizable && info->samples == 1 && !info->rate_tile.width) {
        image.mips = 0;
        for (uint32_t bits = image.width | image.height | image.depth; bits; bits >>= 1)
            image.mips++;
    }
    if (!tw_gpu_create_image(gpu, &image, &import->image))
        return false;
    // A density map gets the full density, before a driver reads it on the host.
    if (layout_of_import(info) != TW_PLACEHOLDER_LAYOUT)
        return tw_gpu_whiten_image(gpu, &import->image, layout_of_import(info));
    tw_gpu_clear_image(commands, &import->image, TW_PLACEHOLDER_LAYOUT);
    return true;
}

static bool prepare_structure(tw_placeholders *placeholders, VkCommandBuffer commands) {
    return placeholders->empty.handle ||
           tw_gpu_create_empty_structure(placeholders->gpu, commands, &placeholders->empty);
}

// On a device without them, the settings that use one are refused.
static bool import_structure(tw_placeholders *placeholders, tw_graph *graph,
                             const tw_resource_info *info, VkCommandBuffer commands) {
    if (info->structure_level != TW_STRUCTURE_TOP || !tw_gpu_has_structures(placeholders->gpu))
        return true;
    if (!prepare_structure(placeholders, commands))
        return false;
    tw_import_desc desc = {sizeof desc, .acceleration_structure = placeholders->empty.handle};
    return tw_graph_import(graph, info->id, &desc) == TW_RESULT_OK;
}

static bool prepare_import(tw_placeholders *placeholders, tw_graph *graph,
                           const tw_resource_info *info, VkCommandBuffer commands) {
    if (info->structure_level)
        return import_structure(placeholders, graph, info, commands);
    tw_placeholder_import *import = NULL;
    for (uint32_t i = 0; i < placeholders->imports.count; i++)
        if (fits(&placeholders->imports.items[i], info))
            import = &placeholders->imports.items[i];
    if (!import) {
        import = TW_PUSH(&placeholders->arena, &placeholders->imports);
        if (!create_import(placeholders->gpu, info, commands, import))
            return false;
    }
    tw_import_desc desc = {sizeof desc,
                           .image = import->image.image,
                           .layout = layout_of_import(info),
                           .buffer = import->buffer.buffer,
                           .extent = info->extent,
                           .bytes = info->buffer_bytes};
    return tw_graph_import(graph, info->id, &desc) == TW_RESULT_OK;
}

static VkFormat texel_format(const tw_binding_info *binding) {
    if (binding->storage_format)
        return binding->storage_format;
    if (binding->shadow)
        return VK_FORMAT_D16_UNORM;
    if (binding->texel == TW_TEXEL_FLOAT)
        return VK_FORMAT_R8G8B8A8_UNORM;
    return binding->texel == TW_TEXEL_SINT ? VK_FORMAT_R8G8B8A8_SINT : VK_FORMAT_R8G8B8A8_UINT;
}

static bool create_image(tw_gpu *gpu, const tw_binding_info *binding, VkImageUsageFlags usage,
                         VkCommandBuffer commands, tw_gpu_image *image) {
    VkImageViewType type = binding->view_type;
    bool line = type == VK_IMAGE_VIEW_TYPE_1D || type == VK_IMAGE_VIEW_TYPE_1D_ARRAY;
    bool cube = type == VK_IMAGE_VIEW_TYPE_CUBE || type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
    tw_gpu_image_info info = {texel_format(binding),
                              1,
                              line ? 0 : 1,
                              usage,
                              .layers = cube ? 6 : 1,
                              .samples = binding->multisampled ? 4 : 1,
                              .type = type};
    if (!tw_gpu_create_image(gpu, &info, image))
        return false;
    tw_gpu_clear_image(commands, image, TW_PLACEHOLDER_LAYOUT);
    return true;
}

static bool create_sampler(tw_gpu *gpu, const tw_binding_info *binding, VkSampler *sampler) {
    VkSamplerCreateInfo info = {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                .compareEnable = binding->shadow,
                                .compareOp = VK_COMPARE_OP_LESS_OR_EQUAL};
    return TW_GPU_CALL(gpu, vkCreateSampler, gpu->device, &info, NULL, sampler);
}

static bool create_texels(tw_gpu *gpu, const tw_binding_info *binding, VkBufferUsageFlags usage,
                          tw_placeholder_descriptor *descriptor) {
    if (!tw_gpu_create_buffer(gpu, SPARE_STORAGE_BYTES, usage, &descriptor->buffer))
        return false;
    VkBufferViewCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                   .buffer = descriptor->buffer.buffer,
                                   .format = texel_format(binding), .range = VK_WHOLE_SIZE};
    return TW_GPU_CALL(gpu, vkCreateBufferView, gpu->device, &info, NULL, &descriptor->texels);
}

static bool create_descriptor(tw_placeholders *placeholders, const char *shader,
                              const tw_binding_info *binding, VkCommandBuffer commands,
                              tw_placeholder_descriptor *descriptor) {
    tw_gpu *gpu = placeholders->gpu;
    switch (binding->type) {
    case VK_DESCRIPTOR_TYPE_SAMPLER:
        return create_sampler(gpu, binding, &descriptor->sampler);
    case VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER:
        return create_sampler(gpu, binding, &descriptor->sampler) &&
               create_image(gpu, binding, VK_IMAGE_USAGE_SAMPLED_BIT, commands, &descriptor->image);
    case VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE:
        return create_image(gpu, binding, VK_IMAGE_USAGE_SAMPLED_BIT, commands, &descriptor->image);
    case VK_DESCRIPTOR_TYPE_STORAGE_IMAGE:
        return create_image(gpu, binding, VK_IMAGE_USAGE_STORAGE_BIT, commands, &descriptor->image);
    case VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR:
        return prepare_structure(placeholders, commands);
    case VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER:
        return create_texels(gpu, binding, VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT, descriptor);
    case VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER:
        return create_texels(gpu, binding, VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT, descriptor);
    case VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER:
        return tw_gpu_create_buffer(gpu, binding->block_bytes / 16 * 16 + 16,
                                    VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, &descriptor->buffer);
    case VK_DESCRIPTOR_TYPE_STORAGE_BUFFER:
        return tw_gpu_create_buffer(gpu, (VkDeviceSize)binding->block_bytes + SPARE_STORAGE_BYTES,
                                    VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, &descriptor->buffer);
    default:
        tw_report(gpu->diagnostics, (tw_location){0}, TW_MESSAGE_NO_PLACEHOLDER, shader,
                  binding->name);
        return false;
    }
}

static uint32_t element_count(const tw_binding_info *binding) {
    return binding->count ? binding->count : 1;
}

static bool is_structure(const tw_binding_info *binding) {
    return binding->type == VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;
}

// On a device without acceleration structures, the runtime's layouts leave their bindings out.
static bool exists(const tw_gpu *gpu, const tw_binding_info *binding) {
    return !is_structure(binding) || tw_gpu_has_structures(gpu);
}

static void write_descriptor(const tw_placeholders *placeholders, VkDescriptorSet set,
                             const tw_binding_info *binding,
                             const tw_placeholder_descriptor *descriptor) {
    bool uniform = binding->type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER && binding->block_bytes;
    VkDescriptorImageInfo image = {descriptor->sampler, descriptor->image.view,
                                   TW_PLACEHOLDER_LAYOUT};
    VkDescriptorBufferInfo buffer = {descriptor->buffer.buffer, 0,
                                     uniform ? binding->block_bytes : VK_WHOLE_SIZE};
    VkWriteDescriptorSetAccelerationStructureKHR structure = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR, NULL, 1,
        &placeholders->empty.handle};
    for (uint32_t element = 0; element < element_count(binding); element++) {
        VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                      .pNext = is_structure(binding) ? &structure : NULL,
                                      .dstSet = set,
                                      .dstBinding = binding->binding,
                                      .dstArrayElement = element,
                                      .descriptorCount = 1,
                                      .descriptorType = binding->type,
                                      .pImageInfo = &image,
                                      .pBufferInfo = &buffer,
                                      .pTexelBufferView = &descriptor->texels};
        vkUpdateDescriptorSets(placeholders->gpu->device, 1, &write, 0, NULL);
    }
}

static bool create_pool(tw_placeholders *placeholders, const tw_pack *pack,
                        tw_placeholder_sets *sets) {
    uint32_t bindings = tw_pack_shader(pack, sets->shader)->binding_count, count = 0;
    VkDescriptorPoolSize *sizes = TW_NEW(&placeholders->arena, VkDescriptorPoolSize, bindings);
    for (uint32_t i = 0; i < bindings; i++) {
        const tw_binding_info *binding = tw_pack_binding(pack, sets->shader, i);
        if (exists(placeholders->gpu, binding))
            sizes[count++] = (VkDescriptorPoolSize){binding->type, element_count(binding)};
    }
    VkDescriptorPoolCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = TW_MAX_DESCRIPTOR_SETS, .poolSizeCount = count,
                                       .pPoolSizes = sizes};
    tw_gpu *gpu = placeholders->gpu;
    return !count ||
           TW_GPU_CALL(gpu, vkCreateDescriptorPool, gpu->device, &info, NULL, &sets->pool);
}

static bool create_sets(tw_placeholders *placeholders, tw_graph *graph, VkCommandBuffer commands,
                        tw_placeholder_sets *sets) {
    tw_gpu *gpu = placeholders->gpu;
    const tw_pack *pack = tw_graph_pack(graph);
    const tw_shader_info *shader = tw_pack_shader(pack, sets->shader);
    if (!create_pool(placeholders, pack, sets))
        return false;
    sets->first_descriptor = placeholders->descriptors.count;
    for (uint32_t i = 0; i < shader->binding_count; i++) {
        const tw_binding_info *binding = tw_pack_binding(pack, sets->shader, i);
        tw_placeholder_descriptor *descriptor =
            TW_PUSH(&placeholders->arena, &placeholders->descriptors);
        if (!exists(gpu, binding) ||
            (binding->set == 0 && tw_scene_serves_shader(pack, sets->shader)))
            continue;
        VkDescriptorSet *set = &sets->sets[binding->set];
        VkDescriptorSetLayout layout = tw_graph_set_layout(graph, sets->shader, binding->set);
        VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                            .descriptorPool = sets->pool, .descriptorSetCount = 1,
                                            .pSetLayouts = &layout};
        if ((!*set && !TW_GPU_CALL(gpu, vkAllocateDescriptorSets, gpu->device, &info, set)) ||
            !create_descriptor(placeholders, shader->name, binding, commands, descriptor))
            return false;
        write_descriptor(placeholders, *set, binding, descriptor);
    }
    return true;
}

static const tw_placeholder_sets *find_sets(const tw_placeholders *placeholders, tw_pass_id pass,
                                            tw_shader_id shader, uint32_t slot) {
    for (uint32_t i = 0; i < placeholders->sets.count; i++) {
        const tw_placeholder_sets *sets = &placeholders->sets.items[i];
        if (sets->pass == pass && sets->shader == shader && sets->slot == slot)
            return sets;
    }
    return NULL;
}

static bool prepare_pass(tw_placeholders *placeholders, tw_graph *graph, const tw_pass_info *pass,
                         uint32_t slot, VkCommandBuffer commands) {
    for (uint32_t i = 0; i < pass->shader_count; i++) {
        if (find_sets(placeholders, pass->id, pass->shaders[i], slot))
            continue;
        tw_placeholder_sets *sets = TW_PUSH(&placeholders->arena, &placeholders->sets);
        *sets = (tw_placeholder_sets){pass->id, pass->shaders[i], slot};
        if (!create_sets(placeholders, graph, commands, sets))
            return false;
    }
    return true;
}

static bool needs_addresses(const tw_pack *pack) {
    for (uint32_t i = 0; i < tw_pack_requirements(pack)->feature_count; i++)
        if (!strcmp(tw_pack_feature(pack, i)->name, "bufferDeviceAddress"))
            return true;
    return false;
}

// A resizable buffer's `bytes` is only what the model counts, and may be more than a device binds.
static VkDeviceSize bindable_bytes(const tw_gpu *gpu, const tw_resource_info *info) {
    const VkPhysicalDeviceLimits *limits = &gpu->properties.limits;
    VkDeviceSize bytes = info->buffer_bytes;
    if (info->usage & VK_BUFFER_USAGE_STORAGE_BUFFER_BIT && bytes > limits->maxStorageBufferRange)
        bytes = limits->maxStorageBufferRange & ~3u;
    if (info->usage & VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT && bytes > limits->maxUniformBufferRange)
        bytes = limits->maxUniformBufferRange & ~3u;
    return bytes;
}

static bool prepare_imports(tw_placeholders *placeholders, tw_graph *graph, bool resizable,
                            VkCommandBuffer commands) {
    const tw_pack *pack = tw_graph_pack(graph);
    for (uint32_t i = 0; i < tw_pack_count(pack, TW_ID_RESOURCE); i++) {
        tw_resource_info info = {sizeof info};
        tw_run_size size;
        if (tw_graph_resource(graph, tw_pack_id(pack, TW_ID_RESOURCE, i), &info) != TW_RESULT_OK ||
            info.origin != TW_ORIGIN_IMPORTED || info.resizable != resizable)
            continue;
        if (tw_run_size_at(&placeholders->sizes, info.id, placeholders->frame, &size) &&
            !tw_run_size_fault(&info, size)) {
            info.extent = size.extent;
            info.buffer_bytes = size.bytes;
        } else if (resizable) {
            info.buffer_bytes = bindable_bytes(placeholders->gpu, &info);
        }
        if (!prepare_import(placeholders, graph, &info, commands))
            return false;
    }
    return true;
}

// Resizable imports come first, since the sizes of others may follow theirs.
bool tw_placeholders_import(tw_placeholders *placeholders, tw_graph *graph,
                            VkCommandBuffer commands) {
    return prepare_imports(placeholders, graph, true, commands) &&
           prepare_imports(placeholders, graph, false, commands);
}

bool tw_placeholders_prepare(tw_placeholders *placeholders, tw_graph *graph,
                             const tw_frame_info *frame, VkCommandBuffer commands) {
    const tw_pack *pack = tw_graph_pack(graph);
    if (!placeholders->spare.buffer && needs_addresses(pack) &&
        tw_gpu_has_addresses(placeholders->gpu) &&
        !tw_gpu_create_buffer(placeholders->gpu, SPARE_ADDRESS_BYTES,
                              VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT, &placeholders->spare))
        return false;
    if (!tw_placeholders_import(placeholders, graph, commands))
        return false;
    for (uint32_t i = 0; i < tw_pack_count(pack, TW_ID_PASS); i++) {
        const tw_pass_info *pass = tw_graph_pass(graph, tw_pack_id(pack, TW_ID_PASS, i));
        if (pass && pass->action != TW_PASS_ACTION_CALLBACK &&
            !prepare_pass(placeholders, graph, pass, frame->slot, commands))
            return false;
    }
    return true;
}

static void fill_addresses(const tw_placeholders *placeholders, const tw_placeholder_sets *sets,
                           const tw_pass_context *context, void *pushed) {
    const tw_packed *pack = placeholders->tables;
    const tw_packed_shader *shader =
        &pack->shaders.items[tw_packed_find_shader(pack, sets->shader)];
    VkDeviceAddress spare = placeholders->spare.address;
    tw_fill_addresses(pack, shader->push_constants, context, spare, pushed, MAX_PUSH_BYTES);
    for (uint32_t i = 0; i < shader->descriptors.count; i++) {
        const tw_gpu_buffer *buffer =
            &placeholders->descriptors.items[sets->first_descriptor + i].buffer;
        tw_fill_addresses(pack, TW_PACKED_AT(pack, descriptors, shader->descriptors)[i].block,
                          context, spare, buffer->bytes, buffer->size);
    }
}

void tw_placeholders_bind(const tw_placeholders *placeholders, const tw_pass_context *context,
                          const tw_pipeline_info *pipeline) {
    const tw_placeholder_sets *sets =
        find_sets(placeholders, context->pass->id, pipeline->shader, context->frame->slot);
    for (uint32_t set = 0; sets && set < TW_MAX_DESCRIPTOR_SETS; set++)
        if (sets->sets[set])
            vkCmdBindDescriptorSets(context->commands, pipeline->bind_point, pipeline->layout, set,
                                    1, &sets->sets[set], 0, NULL);
    uint8_t pushed[MAX_PUSH_BYTES] = {0};
    if (sets && placeholders->tables && placeholders->spare.address)
        fill_addresses(placeholders, sets, context, pushed);
    if (pipeline->push_constant_bytes && pipeline->push_constant_bytes <= sizeof pushed)
        vkCmdPushConstants(context->commands, pipeline->layout, pipeline->push_constant_stages, 0,
                           pipeline->push_constant_bytes, pushed);
}

// All but the present image and imports allow transfers.
static void zero_output(VkCommandBuffer commands, const tw_resource_info *use) {
    tw_gpu_barrier(commands);
    if (use->buffer_bytes && use->usage & VK_BUFFER_USAGE_TRANSFER_DST_BIT)
        vkCmdFillBuffer(commands, use->buffer, use->buffer_offset, use->buffer_bytes / 4 * 4, 0);
    if (use->image && use->range.aspectMask != VK_IMAGE_ASPECT_COLOR_BIT)
        vkCmdClearDepthStencilImage(commands, use->image, use->layout,
                                    &(VkClearDepthStencilValue){0}, 1, &use->range);
    else if (use->image && use->usage & VK_IMAGE_USAGE_TRANSFER_DST_BIT)
        vkCmdClearColorImage(commands, use->image, use->layout, &(VkClearColorValue){{0}}, 1,
                             &use->range);
    tw_gpu_barrier(commands);
}

// Under local read, blend states and clears count the attachments of the whole step.
static uint32_t attachment_at(const tw_pass_info *pass, uint32_t location) {
    for (uint32_t i = 0; pass->attachment_locations && i < pass->blend->attachmentCount; i++)
        if (pass->attachment_locations[i] == location)
            return i;
    return location;
}

void tw_placeholder_for_callback(const tw_pass_context *context) {
    const tw_pass_info *pass = context->pass;
    bool compute = pass->bind_point == VK_PIPELINE_BIND_POINT_COMPUTE;
    for (uint32_t i = 0; pass->covers && i < pass->use_count; i++) {
        tw_resource_info use = {sizeof use};
        if (tw_pass_use(context, i, &use) != TW_RESULT_OK)
            continue;
        if (compute && (use.listed == TW_LISTED_STORAGE_WRITE || use.listed == TW_LISTED_COPY_TO))
            zero_output(context->commands, &use);
        if (use.listed != TW_LISTED_COLOR)
            continue;
        const uint32_t attachment = attachment_at(pass, i);
        const VkPipelineColorBlendAttachmentState *blend = &pass->blend->pAttachments[attachment];
        if (!blend->blendEnable && blend->colorWriteMask == 0xF) {
            VkClearAttachment clear = {VK_IMAGE_ASPECT_COLOR_BIT, attachment};
            VkClearRect area = {context->area, 0, pass->view_count > 1 ? 1 : use.range.layerCount};
            vkCmdClearAttachments(context->commands, 1, &clear, 1, &area);
        }
    }
}

void tw_placeholders_free(tw_placeholders *placeholders) {
    tw_gpu *gpu = placeholders->gpu;
    for (uint32_t i = 0; i < placeholders->imports.count; i++) {
        tw_gpu_destroy_image(gpu, &placeholders->imports.items[i].image);
        tw_gpu_destroy_buffer(gpu, &placeholders->imports.items[i].buffer);
    }
    for (uint32_t i = 0; i < placeholders->sets.count; i++)
        vkDestroyDescriptorPool(gpu->device, placeholders->sets.items[i].pool, NULL);
    for (uint32_t i = 0; i < placeholders->descriptors.count; i++) {
        tw_placeholder_descriptor *descriptor = &placeholders->descriptors.items[i];
        vkDestroySampler(gpu->device, descriptor->sampler, NULL);
        vkDestroyBufferView(gpu->device, descriptor->texels, NULL);
        tw_gpu_destroy_image(gpu, &descriptor->image);
        tw_gpu_destroy_buffer(gpu, &descriptor->buffer);
    }
    tw_gpu_destroy_structure(gpu, &placeholders->empty);
    tw_gpu_destroy_buffer(gpu, &placeholders->spare);
    tw_arena_free(&placeholders->arena);
    *placeholders = (tw_placeholders){gpu, placeholders->tables};
}
