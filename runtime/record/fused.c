// Unless it is captured, a rider's shader reads nothing that the application binds or pushes. Its
// callback may still do both, so it gets its own shader's layout, and comes before the carrier's,
// which has the last word.
#include "runtime/record/fused.h"

#include "runtime/pipelines/pass_sets.h"
#include "runtime/pipelines/pipelines.h"
#include "runtime/record/dispatch.h"
#include "runtime/resources/fusion_blocks.h"

static const tw_rt_pipeline *pipeline_of(const tw_rt_build *build, const tw_rt_pass *pass) {
    return tw_rt_pipeline_of(build, build->controls[pass->packed->name].pipeline);
}

tw_result tw_rt_enter_member(const tw_rt_recorder *r, tw_rt_pass *member, tw_pipeline_info *shown) {
    const tw_graph *graph = r->graph;
    tw_rt_pass *carrier = tw_rt_drawing_pass(member);
    const tw_rt_pass *both[] = {member, carrier};
    for (size_t i = 0; i < TW_RT_COUNT(both); i++) {
        const tw_rt_pipeline *pipeline = pipeline_of(graph->build, both[i]);
        if (!pipeline || !pipeline->current)
            return tw_rt_explain_absence(&both[i]->context,
                                         graph->build->controls[both[i]->packed->name].pipeline,
                                         pipeline);
    }
    const tw_rt_compiled *own = pipeline_of(graph->build, member)->current;
    if (!member->subpass)
        tw_rt_count_invocations(graph, member, own->info.local_size);
    tw_rt_write_fusion_rows(graph, member, own->variant);
    if (member == carrier)
        return TW_RESULT_OK;
    *shown = own->info;
    if (!shown->pipeline)
        shown->pipeline = pipeline_of(graph->build, carrier)->current->info.pipeline;
    const uint32_t slot = graph->frame.slot;
    if (carrier->binds_changing || carrier->set_stamps[slot] != graph->stamp)
        tw_rt_update_pass_set(graph, carrier);
    member->context.commands = r->commands;
    member->context.set = carrier->sets[slot];
    member->context.pipeline = shown;
    return TW_RESULT_OK;
}
