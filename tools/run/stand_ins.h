// Zeros in place of everything that an application would supply, so that any pack can run: its
// imported resources, its shaders' descriptors and push constants, and its callback passes.
#ifndef TW_TOOLS_RUN_STAND_INS_H
#define TW_TOOLS_RUN_STAND_INS_H

#include "tools/gpu/gpu.h"

#include <tilewright/tilewright.h>

// Imported images rest in this layout.
#define TW_STAND_IN_LAYOUT VK_IMAGE_LAYOUT_GENERAL

typedef struct tw_stand_in_import {
    tw_resource_id resource;
    tw_gpu_image image;
    tw_gpu_buffer buffer;
} tw_stand_in_import;

typedef struct tw_stand_in_descriptor {
    tw_gpu_image image;
    tw_gpu_buffer buffer;
    VkBufferView texels;
    VkSampler sampler;
} tw_stand_in_descriptor;

// Each pass and frame in flight has its own, since a shader may write to them.
typedef struct tw_stand_in_sets {
    tw_pass_id pass;
    tw_shader_id shader;
    uint32_t slot;
    VkDescriptorPool pool;
    VkDescriptorSet sets[TW_MAX_DESCRIPTOR_SETS];
} tw_stand_in_sets;

// Start with the first field.
typedef struct tw_stand_ins {
    tw_gpu *gpu;
    tw_arena arena;
    TW_LIST(tw_stand_in_import) imports;
    TW_LIST(tw_stand_in_descriptor) descriptors;
    TW_LIST(tw_stand_in_sets) sets;
} tw_stand_ins;

// Makes and binds what the frame lacks. Call it before the frame's first step.
bool tw_stand_ins_prepare(tw_stand_ins *stand_ins, tw_graph *graph, const tw_frame_info *frame,
                          VkCommandBuffer commands);

void tw_stand_ins_bind(const tw_stand_ins *stand_ins, const tw_pass_context *context,
                       const tw_pipeline_info *pipeline);

// A callback pass that promises to cover its outputs has them zeroed; any other does nothing.
void tw_stand_in_for_callback(const tw_pass_context *context);

// The device must be idle. They are made again when next prepared.
void tw_stand_ins_free(tw_stand_ins *stand_ins);

#endif
