// Restating a step's subpasses as one rendering with local read.
#ifndef TW_RUNTIME_PIPELINES_ONE_RENDERING_H
#define TW_RUNTIME_PIPELINES_ONE_RENDERING_H

#include "runtime/state/graph.h"

// Sets the step's `whole`, if the back end is local read and the step both needs and allows that.
tw_result tw_rt_join_subpasses(const tw_graph *graph, const tw_rt_plan *plan, tw_rt_step *step);

// Fills in the `mapping` of a pass of such a step.
void tw_rt_map_pass(const tw_rt_step *step, tw_rt_pass *pass);

// Gives the pass its `mapped`, and points its `info` there.
tw_result tw_rt_link_mapping(tw_rt_arena *arena, tw_rt_pass *pass);

// From states by location to states by attachment. Those without a location write nothing.
void tw_rt_map_blends(const tw_rt_mapping *mapping,
                      const VkPipelineColorBlendAttachmentState *by_location,
                      VkPipelineColorBlendAttachmentState *by_attachment);

#endif
