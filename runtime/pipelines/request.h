// A request is what the application asks of a pipeline. A selection is its variant in one form.
#ifndef TW_RUNTIME_PIPELINES_REQUEST_H
#define TW_RUNTIME_PIPELINES_REQUEST_H

#include "runtime/state/plan.h"

#define TW_RT_MAX_VERTEX_INPUTS 32
#define TW_RT_MAX_DYNAMIC_STATES 32
#define TW_RT_ANY_TOPOLOGY UINT32_MAX // the stages decide

typedef struct tw_rt_vertex_input {
    uint32_t binding_count, attribute_count;
    VkVertexInputBindingDescription bindings[TW_RT_MAX_VERTEX_INPUTS];
    VkVertexInputAttributeDescription attributes[TW_RT_MAX_VERTEX_INPUTS];
} tw_rt_vertex_input;

// State that goes into a pipeline just as it was asked for.
typedef struct tw_rt_plain_state {
    uint32_t topology, control_points; // tw_rt_choose_primitives settles these
    uint32_t primitive_restart, alpha_to_coverage;
    uint32_t dynamic_state_count;
    VkDynamicState dynamic_states[TW_RT_MAX_DYNAMIC_STATES];
} tw_rt_plain_state;

// A tw_pipeline_desc without pointers. It is a key as far as its last choice, so padding is zero.
typedef struct tw_rt_request {
    tw_pass_id pass;
    tw_shader_id shader; // TW_NO_ID: a fullscreen or compute pass's own
    uint32_t sweep;
    bool code_only; // for tw_graph_load_code: it is recorded as used, and never compiled
    bool own;       // for the runtime itself, in the plans where it runs the pass
    bool has_vertex_input, has_rasterization, has_depth_stencil, has_blend, two_sided, mirrored;
    tw_rt_fixed_state state;
    tw_rt_plain_state plain;
    tw_rt_vertex_input vertex_input;
    uint32_t choice_count;
    tw_keyword_choice choices[TW_PACKED_MAX_KEYWORDS]; // by keyword id
} tw_rt_request;

static inline size_t tw_rt_request_size(const tw_rt_request *request) {
    return offsetof(tw_rt_request, choices) + request->choice_count * sizeof *request->choices;
}

// A request's variant in one form.
typedef struct tw_rt_selection {
    const tw_rt_pass *pass;       // or NULL
    const tw_packed_sweep *sweep; // or NULL
    const tw_packed_program *program;
    const tw_packed_variant *variant;
    bool fell_back;
    uint32_t values[TW_PACKED_MAX_KEYWORDS];
} tw_rt_selection;

tw_result tw_rt_copy_vertex_input(const tw_rt_host *host,
                                  const VkPipelineVertexInputStateCreateInfo *given,
                                  tw_rt_vertex_input *copy);

// False if it has too many.
bool tw_rt_add_choice(tw_rt_request *request, tw_keyword_choice choice);

tw_result tw_rt_make_request(const tw_rt_host *host, const tw_pipeline_desc *desc,
                             tw_rt_request *request);

#endif
