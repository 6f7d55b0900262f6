// Turning a tw_pipeline_desc into a request: equal descriptions give equal bytes.
#include "runtime/pipelines/request.h"

#include "runtime/base/setting_list.h"

#include <string.h>

tw_result tw_rt_copy_vertex_input(const tw_rt_host *host,
                                  const VkPipelineVertexInputStateCreateInfo *given,
                                  tw_rt_vertex_input *copy) {
    copy->binding_count = given->vertexBindingDescriptionCount;
    copy->attribute_count = given->vertexAttributeDescriptionCount;
    bool fits = copy->binding_count <= TW_RT_MAX_VERTEX_INPUTS &&
                copy->attribute_count <= TW_RT_MAX_VERTEX_INPUTS;
    for (uint32_t i = 0; fits && i < copy->binding_count; i++) {
        copy->bindings[i] = given->pVertexBindingDescriptions[i];
        fits = copy->bindings[i].binding < TW_RT_MAX_VERTEX_INPUTS;
    }
    for (uint32_t i = 0; fits && i < copy->attribute_count; i++) {
        copy->attributes[i] = given->pVertexAttributeDescriptions[i];
        fits = copy->attributes[i].binding < TW_RT_MAX_VERTEX_INPUTS &&
               copy->attributes[i].location < TW_RT_MAX_VERTEX_INPUTS;
    }
    if (!fits)
        return tw_rt_fail(host, TW_RT_BAD_ARGUMENT, "vertex bindings and locations stop at 31");
    return TW_RESULT_OK;
}

bool tw_rt_add_choice(tw_rt_request *request, tw_keyword_choice choice) {
    uint32_t at = 0;
    while (at < request->choice_count && request->choices[at].keyword < choice.keyword)
        at++;
    if (at == request->choice_count || request->choices[at].keyword != choice.keyword) {
        if (request->choice_count == TW_RT_COUNT(request->choices))
            return false;
        memmove(&request->choices[at + 1], &request->choices[at],
                (request->choice_count++ - at) * sizeof choice);
    }
    request->choices[at] = choice;
    return true;
}

static tw_result copy_keywords(const tw_rt_host *host, const tw_pipeline_desc *desc,
                               tw_rt_request *request) {
    bool fits = true;
    tw_rt_setting setting;
    for (const char *text = desc->keywords; tw_rt_next_setting(&text, &setting);)
        fits &= tw_rt_add_choice(
            request, (tw_keyword_choice){tw_id(setting.name), tw_value_id(setting.value)});
    if (setting.malformed)
        return tw_rt_fail(host, TW_RT_BAD_SETTING, desc->keywords);
    for (uint32_t i = 0; i < desc->choice_count; i++)
        fits &= tw_rt_add_choice(request, desc->choices[i]);
    return fits ? TW_RESULT_OK
                : tw_rt_fail(host, TW_RT_BAD_ARGUMENT, "there are over 256 keywords");
}

// From `flags` to the end of `last`, which leaves out pNext and padding.
#define COPY_FIELDS(type, to, from, last)                                                      \
    memcpy((char *)(to) + offsetof(type, flags), (const char *)(from) + offsetof(type, flags), \
           offsetof(type, last) + sizeof(from)->last - offsetof(type, flags))

static void copy_state(const tw_pipeline_desc *desc, tw_rt_request *request) {
    tw_rt_fixed_state *state = &request->state;
    if (desc->rasterization) {
        request->has_rasterization = true;
        state->rasterization.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO;
        COPY_FIELDS(VkPipelineRasterizationStateCreateInfo, &state->rasterization,
                    desc->rasterization, lineWidth);
    }
    if (desc->depth_stencil) {
        request->has_depth_stencil = true;
        state->depth_stencil.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO;
        COPY_FIELDS(VkPipelineDepthStencilStateCreateInfo, &state->depth_stencil,
                    desc->depth_stencil, maxDepthBounds);
    }
    request->has_blend = desc->blend != NULL;
    for (uint32_t i = 0; desc->blend && i < TW_PACKED_MAX_COLORS; i++)
        state->blend[i] = desc->blend[tw_rt_min(i, tw_rt_max(desc->blend_count, 1) - 1)];
    request->two_sided = desc->two_sided;
    request->mirrored = desc->mirrored;
    request->plain.alpha_to_coverage = desc->alpha_to_coverage;
    request->plain.topology = TW_RT_ANY_TOPOLOGY;
    request->plain.control_points = desc->tessellation ? desc->tessellation->patchControlPoints : 3;
    if (desc->input_assembly) {
        request->plain.topology = (uint32_t)desc->input_assembly->topology;
        request->plain.primitive_restart = desc->input_assembly->primitiveRestartEnable;
    }
}

static tw_result copy_dynamic_states(const tw_rt_host *host, const tw_pipeline_desc *desc,
                                     tw_rt_plain_state *plain) {
    plain->dynamic_states[plain->dynamic_state_count++] = VK_DYNAMIC_STATE_VIEWPORT;
    plain->dynamic_states[plain->dynamic_state_count++] = VK_DYNAMIC_STATE_SCISSOR;
    for (uint32_t i = 0; i < desc->dynamic_state_count; i++) {
        const VkDynamicState state = desc->dynamic_states[i];
        if (state == VK_DYNAMIC_STATE_VIEWPORT || state == VK_DYNAMIC_STATE_SCISSOR)
            continue;
        if (plain->dynamic_state_count == TW_RT_MAX_DYNAMIC_STATES)
            return tw_rt_fail(host, TW_RT_BAD_ARGUMENT, "there are over 30 dynamic states");
        plain->dynamic_states[plain->dynamic_state_count++] = state;
    }
    return TW_RESULT_OK;
}

tw_result tw_rt_make_request(const tw_rt_host *host, const tw_pipeline_desc *desc,
                             tw_rt_request *request) {
    memset(request, 0, offsetof(tw_rt_request, choices));
    request->pass = desc->pass;
    request->shader = desc->shader;
    request->sweep = desc->sweep;
    copy_state(desc, request);
    TW_RT_TRY(copy_dynamic_states(host, desc, &request->plain));
    if (desc->vertex_input) {
        request->has_vertex_input = true;
        TW_RT_TRY(tw_rt_copy_vertex_input(host, desc->vertex_input, &request->vertex_input));
    }
    return copy_keywords(host, desc, request);
}
