// A step's rate map, in its render pass, its renderings and its pipelines.
#ifndef TW_RUNTIME_PIPELINES_RATE_STATE_H
#define TW_RUNTIME_PIPELINES_RATE_STATE_H

#include "runtime/state/graph.h"

// Sets the step's `map`, before anything else of it is prepared.
void tw_rt_find_rate_map(const tw_rt_plan *plan, tw_rt_step *step);

// What a render pass with a map adds to its description. It must not move once it is chained.
typedef struct tw_rt_map_attachment {
    VkRenderPassFragmentDensityMapCreateInfoEXT densities;
    VkAttachmentReference2 reference;
    VkFragmentShadingRateAttachmentInfoKHR rates;
} tw_rt_map_attachment;

VkAttachmentDescription tw_rt_describe_map(const tw_graph *graph, const tw_rt_plan *plan,
                                           const tw_rt_step *step, tw_rt_map_attachment *more);

// Sets the pass's `pipeline_flags` and `shading_rate`, once it has its `render_pass`.
void tw_rt_describe_rates(const tw_packed *pack, const tw_rt_step *step, tw_rt_pass *pass);

// Gives them to a pipeline. `room` lasts until that is made.
void tw_rt_chain_rates(const tw_pass_info *pass, VkGraphicsPipelineCreateInfo *info,
                       VkPipelineFragmentShadingRateStateCreateInfoKHR *room);

// Looks up the map's view, as the last of the step's `views` and in its `map_info`.
void tw_rt_update_map_view(const tw_graph *graph, tw_rt_step *step);

// The map must be bound, and one whose size the application gives may be too small.
tw_result tw_rt_check_map(const tw_graph *graph, const tw_rt_step *step);

#endif
