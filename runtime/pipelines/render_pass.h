// Render pass objects. A class is the first render pass made of those that are compatible.
#ifndef TW_RUNTIME_PIPELINES_RENDER_PASS_H
#define TW_RUNTIME_PIPELINES_RENDER_PASS_H

#include "runtime/state/graph.h"

VkAttachmentLoadOp tw_rt_load_op(const tw_graph *graph, const tw_packed_attachment *attachment,
                                 bool within_area);
VkAttachmentStoreOp tw_rt_store_op(const tw_graph *graph, const tw_packed_attachment *attachment);
bool tw_rt_needs_render_pass(const tw_graph *graph, const tw_packed *pack,
                             const tw_packed_step *step);
tw_result tw_rt_create_render_pass(tw_rt_build *build, const tw_rt_plan *plan, tw_rt_step *step,
                                   VkRenderPass *render_pass_class);

#endif
