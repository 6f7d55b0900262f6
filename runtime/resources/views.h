// Making and finding image views.
#ifndef TW_RUNTIME_RESOURCES_VIEWS_H
#define TW_RUNTIME_RESOURCES_VIEWS_H

#include "runtime/state/graph.h"

VkImageViewType tw_rt_view_type(const tw_packed_resource *resource, const tw_part *part);

// Makes every view that the plan needs of one of its resources, so that the look-ups
// below change nothing and need no lock.
tw_result tw_rt_create_views(const tw_rt_plan *plan, uint32_t index, tw_rt_backing *backing);

VkImageView tw_rt_attachment_view(const tw_graph *graph, const tw_part *part);
VkImageView tw_rt_binding_view(const tw_graph *graph, const tw_packed_binding *binding,
                               const tw_part *part);
VkImageView tw_rt_export_view(const tw_graph *graph, uint32_t resource);

#endif
