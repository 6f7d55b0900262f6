// Compiling the variants of a usage file ahead of need.
#include "pack/usage.h"
#include "runtime/pipelines/forms.h"
#include "runtime/pipelines/pipelines.h"
#include "runtime/pipelines/select.h"
#include "runtime/state/calls.h"

#include <string.h>

// Whether a pipeline can be made without more than a usage file says.
static bool is_complete(const tw_rt_build *build, const tw_rt_selection *selection) {
    const VkShaderStageFlags stages = tw_packed_link(build->pack, selection->variant).stages;
    if (!selection->pass || !selection->pass->subpass)
        return stages & VK_SHADER_STAGE_COMPUTE_BIT;
    const tw_rt_vertex_input *given = build->shaders[selection->program->shader].vertex_input;
    uint32_t unserved = selection->variant->inputs;
    for (uint32_t i = 0; given && i < given->attribute_count; i++)
        unserved &= ~(1u << given->attributes[i].location);
    return unserved == 0;
}

// It takes no id and records no usage, or a variant that a game has dropped would never age out.
static tw_result warm_up_in_form(tw_rt_build *build, const tw_rt_form *form,
                                 tw_rt_request *request) {
    uint32_t sweep_count = 1;
    for (request->sweep = 0; request->sweep < sweep_count; request->sweep++) {
        tw_rt_selection selection;
        const tw_result result = tw_rt_select(build, form, request, (tw_rt_look_up){0}, &selection);
        if (selection.pass)
            sweep_count = selection.pass->info.sweep_count;
        if (result != TW_RESULT_OK || !is_complete(build, &selection) ||
            build->pack->shaders.items[selection.program->shader].id != request->shader)
            continue;
        const tw_rt_compiled *compiled;
        TW_RT_TRY(tw_rt_compile(build, request, &selection, tw_rt_current_turn(build), &compiled));
    }
    return TW_RESULT_OK;
}

static tw_result warm_up_in_forms(tw_rt_build *build, tw_rt_request *request) {
    const uint32_t name = tw_packed_find_pass_name(build->pack, request->pass);
    if (name == TW_PACKED_NONE)
        return warm_up_in_form(build, NULL, request);
    for (const tw_rt_form *form = NULL; (form = tw_rt_next_form(build, name, form));)
        TW_RT_TRY(warm_up_in_form(build, form, request));
    return TW_RESULT_OK;
}

static tw_result warm_up(tw_graph *graph, const char *text, size_t size) {
    tw_rt_build *build = graph->build;
    tw_usage_reader reader = {text, size};
    tw_usage_item item = tw_usage_next(&reader);
    while (item == TW_USAGE_VARIANT) {
        const tw_pipeline_desc desc = {
            .shader = tw_id(reader.name),
            .pass = strcmp(reader.value, "-") == 0 ? TW_NO_ID : tw_id(reader.value),
        };
        tw_rt_request request;
        TW_RT_TRY(tw_rt_make_request(NULL, &desc, &request));
        while ((item = tw_usage_next(&reader)) == TW_USAGE_KEYWORD)
            tw_rt_add_choice(&request,
                             (tw_keyword_choice){tw_id(reader.name), tw_value_id(reader.value)});
        if (item != TW_USAGE_ERROR)
            TW_RT_TRY(warm_up_in_forms(build, &request));
    }
    if (item == TW_USAGE_ERROR)
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_BAD_USAGE_FILE, reader.line, reader.column,
                          reader.error);
    return TW_RESULT_OK;
}

tw_result tw_graph_warm_up(tw_graph *graph, const char *text, size_t size) {
    TW_RT_NEED(text || size == 0);
    TW_RT_TRY(tw_rt_enter(graph, TW_RT_BACKGROUND, __func__));
    return tw_rt_leave(graph, TW_RT_BACKGROUND, warm_up(graph, text, size));
}
