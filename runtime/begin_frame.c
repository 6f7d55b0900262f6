// Beginning a frame: it takes up the options, sizes, scales and imports that the application has
// set.
#include "runtime/end_frame.h"
#include "runtime/resources/gates.h"
#include "runtime/resources/given_sizes.h"
#include "runtime/resources/imports.h"
#include "runtime/resources/lasting.h"
#include "runtime/resources/scales.h"
#include "runtime/resources/viewports.h"
#include "runtime/state/calls.h"
#include "runtime/state/retire.h"
#include "runtime/switch.h"

static tw_result begin_frame(tw_graph *graph) {
    tw_rt_end_frame(graph);
    const uint32_t in_flight = graph->desc.frames_in_flight;
    if (graph->submitted + 1 > graph->finished + in_flight)
        graph->finished = graph->submitted + 1 - in_flight;
    tw_rt_destroy_finished(graph);

    if (graph->build->switch_waits)
        TW_RT_TRY(tw_rt_switch_plan(graph));
    tw_rt_take_up_plans(graph);
    if (graph->build->gates_wait) {
        tw_rt_take_up_gates(graph->build);
        tw_rt_lay_out_steps(graph);
    }
    if (graph->build->sizes_pending)
        tw_rt_apply_given_sizes(graph);
    TW_RT_TRY(tw_rt_apply_scales(graph));
    TW_RT_TRY(tw_rt_bind_imports(graph));
    graph->frame.number = graph->submitted;
    graph->frame.slot = (uint32_t)(graph->submitted % in_flight);
    graph->frame.last_abandoned = graph->abandoned;
    graph->ring_used = 0;
    graph->frame.extent = graph->targets->upright;
    graph->in_frame = true;
    tw_rt_assign_objects(graph);
    return tw_rt_prepare_lasting(graph);
}

tw_result tw_graph_begin_frame(tw_graph *graph, const tw_frame_info **info) {
    if (info)
        *info = NULL;
    TW_RT_TRY(tw_rt_enter(graph, TW_RT_CHANGING, __func__));
    TW_RT_TRY(tw_rt_leave(graph, TW_RT_CHANGING, begin_frame(graph)));
    if (info)
        *info = &graph->frame;
    return TW_RESULT_OK;
}
