// Shader variants and pipelines, for the passes that you record.
#ifndef TILEWRIGHT_PIPELINE_H
#define TILEWRIGHT_PIPELINE_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

// Names a pipeline in every plan, and lasts as long as the graph. 0 is none.
typedef uint32_t tw_pipeline_id;

// A keyword's tw_id, and its value's tw_value_id.
typedef struct tw_keyword_choice {
    uint32_t keyword, value;
} tw_keyword_choice;

// The pNext chains of the Vulkan structs are not read.
typedef struct tw_pipeline_desc {
    size_t struct_size;
    tw_pass_id pass; // TW_NO_ID for a shader that no pass lists
    tw_shader_id shader;
    // As "NORMAL_MAP LIGHTS=4 SHADOWS=PCF", or by id, or both. Keywords left out have their
    // defaults. Those that the pass or the sweep fixes are replaced.
    const char *keywords;
    uint32_t choice_count;
    const tw_keyword_choice *choices;
    // In a `draw` pass: the sweep whose state and keywords apply. If it names a shader, that
    // replaces `shader`, and keywords that it lacks are dropped.
    uint32_t sweep;

    // Attributes that the variant doesn't read are dropped, with bindings that have none left.
    const VkPipelineVertexInputStateCreateInfo *vertex_input;
    // Default: a patch list with tessellation stages, or else a list of what the geometry stage
    // takes, or else a triangle list. A mesh stage has no use for either.
    const VkPipelineInputAssemblyStateCreateInfo *input_assembly;
    // Each replaces the pass's or the sweep's. A read-only depth attachment stays unwritten, as do
    // colour attachments that the variant has no output for.
    const VkPipelineRasterizationStateCreateInfo *rasterization;
    const VkPipelineDepthStencilStateCreateInfo *depth_stencil;
    const VkPipelineColorBlendAttachmentState *blend;
    uint32_t blend_count; // default 1. The last serves the remaining colour attachments
    bool alpha_to_coverage;
    bool two_sided;               // no culling, whatever the state above says
    uint32_t dynamic_state_count; // besides the viewport and scissor
    const VkDynamicState *dynamic_states;
    bool mirrored; // the other winding is the front, as for an object whose transform mirrors
    // With tessellation stages: the vertices of each patch that you draw. Default: 3.
    const VkPipelineTessellationStateCreateInfo *tessellation;
} tw_pipeline_desc;

// Compiles the pipeline for each form that tw_graph_pass_form lists, and later for each that a
// newly prepared setting adds. An equal description gives the same id and compiles nothing. A
// variant that the pack lacks is never replaced by a near match: the message names the rule,
// override or usage file that removed it, and the call fails unless a fallback is declared. If the
// pass has no form yet, that message comes when it gets one, and binding fails. Background.
tw_result tw_graph_add_pipeline(tw_graph *graph, const tw_pipeline_desc *desc, tw_pipeline_id *id);

typedef struct tw_pipeline_info {
    VkPipeline pipeline;
    VkPipelineLayout layout;
    VkPipelineBindPoint bind_point;
    tw_shader_id shader;
    uint32_t vertex_locations; // bit i: it reads location i
    uint32_t vertex_bindings;  // bit i: it needs a vertex buffer at binding i
    uint32_t color_outputs;    // bit i: it writes location i
    uint32_t local_size[3];    // of the compute stage, or the first of the task and mesh stages
    // Over the layout's push-constant ranges.
    VkShaderStageFlags push_constant_stages;
    uint32_t push_constant_bytes;
} tw_pipeline_info;

// The pipeline in the current plan, found without a search or a lock; NULL if the plan lacks its
// pass or its variant. It lasts until `generation` in tw_frame_info changes. Concurrent.
const tw_pipeline_info *tw_graph_pipeline(const tw_graph *graph, tw_pipeline_id id);

// Binds the pipeline and the pass's descriptor set. `info` may be NULL. Concurrent.
tw_result tw_pass_bind_pipeline(const tw_pass_context *context, tw_pipeline_id id,
                                const tw_pipeline_info **info);

// The layout of one of a shader's sets, yours or the runtime's, to allocate descriptor sets with.
// Null for a set that its pipeline layouts don't have. One of the runtime's lasts until the graph
// is built anew; sets made with it stay compatible while the shader's bindings do. Background.
VkDescriptorSetLayout tw_graph_set_layout(const tw_graph *graph, tw_shader_id shader, uint32_t set);

// Chooses the variant that a fullscreen or compute pass runs, compiling it if it is new.
tw_result tw_graph_set_keywords(tw_graph *graph, tw_pass_id pass, const char *keywords);

// One stage of a variant, for an engine that makes its own pipelines. Set the first three fields.
typedef struct tw_shader_code {
    size_t struct_size;
    VkShaderStageFlagBits stage;
    uint32_t form;         // from the pass's tw_pass_info. Default: the current plan's
    const uint32_t *words; // NULL if the variant has no such stage
    size_t bytes;
    const VkSpecializationInfo *specialization;
    uint32_t vertex_locations, color_outputs; // as in tw_pipeline_info
} tw_shader_code;

// Reads only the pass, shader, keywords, sweep and `alpha_to_coverage` of `desc`. Give the code
// back with tw_graph_free_code. Concurrent; with a `form` or without a pass, background.
tw_result tw_graph_load_code(tw_graph *graph, const tw_pipeline_desc *desc, tw_shader_code *code);
void tw_graph_free_code(tw_graph *graph, tw_shader_code *code);

// Writes the variants asked for so far, missing ones too, as a usage file for `tilewright compile
// --usage` and tw_graph_warm_up. As with snprintf, it writes at most `capacity` bytes, the last a
// zero, and returns the whole text's length. Background.
size_t tw_graph_write_usage(tw_graph *graph, char *text, size_t capacity);

// Compiles the pipelines of a usage file for the forms that tw_graph_pass_form lists, with each
// pass's own state and each shader's vertex input from tw_shader_setup. Lines that fit neither it
// nor the pack are passed over. Background. To share the work among threads, give each some lines,
// after the file's first.
tw_result tw_graph_warm_up(tw_graph *graph, const char *text, size_t size);

#ifdef __cplusplus
}
#endif

#endif
