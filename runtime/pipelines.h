// From what the application asks for to a Vulkan pipeline:
//
//     request ──(a plan's pass, keywords)──► selection ──(state, vertex input)──► compiled pipeline
//
// A request names things by id alone, so that it can be served again after a reload.
#ifndef TW_RUNTIME_PIPELINES_H
#define TW_RUNTIME_PIPELINES_H

#include "runtime/state.h"

#define TW_RT_MAX_VERTEX_INPUTS 32
#define TW_RT_MAX_DYNAMIC_STATES 32

typedef struct tw_rt_vertex_input {
    uint32_t binding_count, attribute_count;
    VkVertexInputBindingDescription bindings[TW_RT_MAX_VERTEX_INPUTS];
    VkVertexInputAttributeDescription attributes[TW_RT_MAX_VERTEX_INPUTS];
} tw_rt_vertex_input;

// State that goes into a pipeline just as it was asked for.
typedef struct tw_rt_plain_state {
    uint32_t topology, primitive_restart, alpha_to_coverage;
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

// A request's variant in one plan.
typedef struct tw_rt_selection {
    const tw_rt_pass *pass;       // or NULL
    const tw_packed_sweep *sweep; // or NULL
    const tw_packed_program *program;
    const tw_packed_variant *variant;
    bool fell_back;
    uint32_t values[TW_PACKED_MAX_KEYWORDS];
} tw_rt_selection;

typedef struct tw_rt_compiled {
    tw_pipeline_info info;
    uint32_t fullscreen_vertices;
} tw_rt_compiled;

typedef enum tw_rt_outcome {
    TW_RT_PASS_ABSENT,
    TW_RT_UNSERVED,
    TW_RT_SERVED,
    TW_RT_SERVED_BY_FALLBACK
} tw_rt_outcome;

// What an id leads to.
typedef struct tw_rt_pipeline {
    tw_pipeline_id id;
    tw_pass_id pass;              // the request's, at hand for binding
    const tw_rt_request *request; // cut off after its last choice
    tw_rt_outcome outcome; // the highest in any plan, which is the one that messages speak of
    const tw_rt_plan *telling_plan;
    const tw_rt_compiled *by_plan[];
} tw_rt_pipeline;

typedef struct tw_rt_specialization {
    VkSpecializationInfo info;
    VkSpecializationMapEntry entries[TW_PACKED_MAX_KEYWORDS];
    uint32_t constants[TW_PACKED_MAX_KEYWORDS];
} tw_rt_specialization;

static inline size_t tw_rt_request_size(const tw_rt_request *request) {
    return offsetof(tw_rt_request, choices) + request->choice_count * sizeof *request->choices;
}

static inline const tw_rt_pipeline *tw_rt_pipeline_of(const tw_rt_build *build, tw_pipeline_id id) {
    const uint32_t index = id - 1, page = index / TW_RT_PIPELINES_PER_PAGE;
    if (page >= TW_RT_PIPELINE_PAGES || !build->pipelines[page])
        return NULL;
    return build->pipelines[page][index % TW_RT_PIPELINES_PER_PAGE];
}

static inline bool tw_rt_is_ours_to_run(const tw_packed_pass *pass) {
    return pass->action == TW_PACKED_ACTION_FULLSCREEN || pass->action == TW_PACKED_ACTION_COMPUTE;
}

// request.c
tw_result tw_rt_copy_vertex_input(const tw_rt_host *host,
                                  const VkPipelineVertexInputStateCreateInfo *given,
                                  tw_rt_vertex_input *copy);
tw_result tw_rt_make_request(const tw_rt_host *host, const tw_pipeline_desc *desc,
                             tw_rt_request *request);
// False if it has too many.
bool tw_rt_add_choice(tw_rt_request *request, tw_keyword_choice choice);

typedef struct tw_rt_look_up {
    const tw_rt_host *listener; // or NULL
    const char *keywords;       // the request's text, for messages; or NULL
    bool record_usage;
} tw_rt_look_up;

// select.c. TW_RESULT_NOT_IN_PLAN has no message.
tw_result tw_rt_select(tw_rt_build *build, const tw_rt_plan *plan, const tw_rt_request *request,
                       tw_rt_look_up how, tw_rt_selection *selection);
void tw_rt_specialize(const tw_packed *pack, const tw_rt_selection *selection,
                      tw_rt_specialization *specialization);

// compile.c. Equal pipelines are compiled once.
tw_result tw_rt_compile(tw_rt_build *build, const tw_rt_request *request,
                        const tw_rt_selection *selection, tw_rt_turn turn,
                        const tw_rt_compiled **compiled);
// The code is valid while the caller holds the pipeline lock.
tw_result tw_rt_decode(tw_rt_build *build, uint32_t module, tw_rt_code *code);

// usage.c
tw_result tw_rt_record_usage(tw_rt_build *build, const tw_rt_selection *selection);

// pipelines.c. Serves the old build's requests again, and those of fullscreen and compute passes.
tw_result tw_rt_start_pipelines(tw_rt_build *build, const tw_rt_build *old);
// Points the ids of passes that turn with the screen at pipelines for this turn. Background calls
// may go on meanwhile. After a failure they are as they were.
tw_result tw_rt_turn_pipelines(tw_rt_build *build, tw_rt_turn turn);
tw_rt_turn tw_rt_current_turn(const tw_rt_build *build);
// Looks up a request that is only for its code, and notes it as used.
tw_result tw_rt_select_code(tw_rt_build *build, const tw_rt_plan *plan,
                            const tw_rt_request *request, const char *keywords,
                            tw_rt_selection *selection);
// Reports why a pass can't bind a pipeline, which is NULL if the id isn't one of the pass's.
tw_result tw_rt_explain_absence(const tw_pass_context *context, tw_pipeline_id id,
                                const tw_rt_pipeline *pipeline);

#endif
