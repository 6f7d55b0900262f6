// Zeros in place of everything that an application would supply, so that any pack can run: its
// imported resources, its shaders' descriptors and push constants, and its callback passes.
#ifndef TW_TOOLS_RUN_PLACEHOLDERS_H
#define TW_TOOLS_RUN_PLACEHOLDERS_H

#include "pack/reader.h"
#include "tools/gpu/structures.h"
#include "tools/run/settings.h"

#include <tilewright/tilewright.h>

// Imported images rest in this layout.
#define TW_PLACEHOLDER_LAYOUT VK_IMAGE_LAYOUT_GENERAL

typedef struct tw_placeholder_import {
    tw_resource_id resource;
    tw_gpu_image image;
    tw_gpu_buffer buffer;
} tw_placeholder_import;

typedef struct tw_placeholder_descriptor {
    tw_gpu_image image;
    tw_gpu_buffer buffer;
    VkBufferView texels;
    VkSampler sampler;
} tw_placeholder_descriptor;

// Each pass and frame in flight has its own, since a shader may write to them.
typedef struct tw_placeholder_sets {
    tw_pass_id pass;
    tw_shader_id shader;
    uint32_t slot;
    VkDescriptorPool pool;
    VkDescriptorSet sets[TW_MAX_DESCRIPTOR_SETS];
    uint32_t first_descriptor; // it has one for each of the shader's bindings
} tw_placeholder_sets;

// Start with the first field.
typedef struct tw_placeholders {
    tw_gpu *gpu;
    const tw_packed *tables;   // of the graph's pack; without them, blocks get no addresses
    tw_run_setting_list sizes; // for resizable imports, which otherwise have their planned ones
    uint32_t frame;            // that picks among those
    tw_arena arena;
    TW_LIST(tw_placeholder_import) imports;
    TW_LIST(tw_placeholder_descriptor) descriptors;
    TW_LIST(tw_placeholder_sets) sets;
    tw_gpu_structure empty; // serves as every acceleration structure
    tw_gpu_buffer spare;    // at every address that is no buffer's of the graph
} tw_placeholders;

// Makes and binds what the frame lacks. Call it before the frame's first step.
bool tw_placeholders_prepare(tw_placeholders *placeholders, tw_graph *graph,
                             const tw_frame_info *frame, VkCommandBuffer commands);

// The same, for imported resources alone.
bool tw_placeholders_import(tw_placeholders *placeholders, tw_graph *graph,
                            VkCommandBuffer commands);

void tw_placeholders_bind(const tw_placeholders *placeholders, const tw_pass_context *context,
                          const tw_pipeline_info *pipeline);

// A callback pass that promises to cover its outputs has them zeroed; any other does nothing.
void tw_placeholder_for_callback(const tw_pass_context *context);

// The device must be idle. They are made again when next prepared.
void tw_placeholders_free(tw_placeholders *placeholders);

#endif
