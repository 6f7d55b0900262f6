// A pipeline's vertex input.
#ifndef TW_SCENE_DRAW_VERTEX_INPUT_H
#define TW_SCENE_DRAW_VERTEX_INPUT_H

#include "scene/gpu/blocks.h"

#define TW_MAX_VERTEX_INPUTS 32

typedef struct tw_scene_vertex_input {
    VkPipelineVertexInputStateCreateInfo info;
    VkVertexInputBindingDescription bindings[TW_STREAM_COUNT];
    VkVertexInputAttributeDescription attributes[TW_MAX_VERTEX_INPUTS];
} tw_scene_vertex_input;

void tw_scene_describe_vertices(const tw_scene *scene, const tw_pack *pack, tw_shader_id shader,
                                tw_scene_vertex_input *input);

#endif
