// SPIR-V for the application's own pipelines.
#include "runtime/pipelines/forms.h"
#include "runtime/pipelines/modules.h"
#include "runtime/pipelines/pipelines.h"
#include "runtime/pipelines/select.h"
#include "runtime/pipelines/turn_code.h"
#include "runtime/state/calls.h"

#include <string.h>

// One allocation, which a tw_shader_code's `specialization` points to the start of.
typedef struct loaded_code {
    tw_rt_specialization specialization;
    uint32_t words[];
} loaded_code;

static tw_result copy_code(tw_rt_build *build, const tw_rt_selection *selection, uint32_t module,
                           tw_shader_code *code) {
    const tw_rt_host *host = tw_rt_host_of(build->graph);
    const tw_rt_turn turn =
        tw_rt_turn_of_stage(tw_rt_current_turn(build), code->stage,
                            tw_packed_link(build->pack, selection->variant).stages);
    const bool turned = turn.quarters && selection->pass && selection->pass->turns;
    tw_rt_code found;
    TW_RT_TRY(tw_rt_decode(build, module, &found));
    if (turned)
        TW_RT_TRY(tw_rt_turn_code(host, turn, found, &found));
    const size_t bytes = found.count * sizeof *found.words;
    loaded_code *loaded = tw_rt_allocate(host, 1, sizeof *loaded + bytes);
    if (loaded)
        code->words = memcpy(loaded->words, found.words, bytes);
    if (turned)
        tw_rt_free(host, (void *)found.words);
    if (!loaded)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    tw_rt_specialize(build->pack, selection, &loaded->specialization);
    code->specialization = &loaded->specialization.info;
    code->bytes = bytes;
    return TW_RESULT_OK;
}

static tw_result load_code(tw_graph *graph, const tw_pipeline_desc *desc, tw_shader_code *code) {
    const tw_rt_host *host = tw_rt_host_of(graph);
    tw_pipeline_desc wanted;
    tw_shader_code ours;
    TW_RT_TRY(tw_rt_read_struct(host, &wanted, sizeof wanted, desc, "tw_pipeline_desc"));
    TW_RT_TRY(tw_rt_read_struct(host, &ours, sizeof ours, code, "tw_shader_code"));
    const bool covers_by_alpha = wanted.alpha_to_coverage;
    wanted = (tw_pipeline_desc){0,
                                wanted.pass,
                                wanted.shader,
                                wanted.keywords,
                                wanted.choice_count,
                                wanted.choices,
                                wanted.sweep};
    tw_rt_request request;
    TW_RT_TRY(tw_rt_make_request(host, &wanted, &request));
    request.code_only = true;
    tw_rt_selection selection;
    const tw_rt_form *form = NULL;
    if (wanted.pass)
        form = ours.form ? tw_rt_form_of_number(graph->build, wanted.pass, ours.form)
                         : tw_rt_current_form(graph->build, wanted.pass);
    if (wanted.pass && ours.form && !form)
        return tw_rt_fail(host, TW_RT_BAD_ARGUMENT, "`form` is not one of the pass's forms");
    TW_RT_TRY(tw_rt_select_code(graph->build, form, &request, wanted.keywords, &selection));

    const tw_packed_linked variant = tw_packed_link_for_alpha(
        graph->build->pack, selection.variant, covers_by_alpha || selection.variant->outputs & 1);
    ours = (tw_shader_code){.stage = ours.stage,
                            .form = ours.form,
                            .vertex_locations = variant.inputs,
                            .color_outputs = variant.outputs};
    const uint32_t module = tw_packed_find_module(graph->build->pack, &variant, ours.stage);
    if (module != TW_PACKED_NONE) {
        tw_rt_acquire(&graph->pipeline_lock);
        const tw_result result = copy_code(graph->build, &selection, module, &ours);
        tw_rt_release(&graph->pipeline_lock);
        TW_RT_TRY(result);
    }
    return tw_rt_write_struct(host, code, &ours, sizeof ours, "tw_shader_code");
}

tw_result tw_graph_load_code(tw_graph *graph, const tw_pipeline_desc *desc, tw_shader_code *code) {
    TW_RT_TRY(tw_rt_enter(graph, TW_RT_BACKGROUND, __func__));
    return tw_rt_leave(graph, TW_RT_BACKGROUND, load_code(graph, desc, code));
}

void tw_graph_free_code(tw_graph *graph, tw_shader_code *code) {
    if (!graph || !code)
        return;
    tw_rt_free(tw_rt_host_of(graph), (void *)code->specialization);
    code->specialization = NULL;
    code->words = NULL;
}
