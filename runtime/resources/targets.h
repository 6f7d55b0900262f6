// Making targets: a build's images, buffers and memory, at one output extent.
#ifndef TW_RUNTIME_RESOURCES_TARGETS_H
#define TW_RUNTIME_RESOURCES_TARGETS_H

#include "runtime/state/graph.h"

// Makes every view that the plan needs of a lasting resource's object.
tw_result tw_rt_create_object_views(const tw_rt_plan *plan, const tw_packed_resource *resource,
                                    tw_rt_backing *backing);

// A lasting resource's object, with an arena and memory of its own, and no views.
tw_result tw_rt_create_object(tw_graph *graph, uint64_t created, const tw_rt_resource *resource,
                              VkExtent3D extent, tw_rt_backing **made);

// Retires an object and its memory.
void tw_rt_retire_object(tw_graph *graph, const tw_rt_backing *object);

// Creates the objects that the plan needs and the targets lack. The caller holds the memory lock.
tw_result tw_rt_add_objects(tw_rt_targets *targets, const tw_rt_plan *plan, bool in_background);

// Before a plan runs: gives its objects the views that it needs of them.
tw_result tw_rt_connect_objects(tw_rt_targets *targets, const tw_rt_plan *plan,
                                tw_rt_plan_targets *own);

// Those that no held plan has go, unless they have contents to keep. The caller holds the memory
// lock and the plans lock.
void tw_rt_retire_unheld_objects(tw_rt_targets *targets);

// They start with nothing but the lasting objects of `old`, which may be NULL, that still fit.
tw_result tw_rt_create_targets(tw_rt_build *build, const tw_output_desc *output,
                               const tw_rt_targets *old, tw_rt_targets **made);

// Retires what depends on the handles of several images at once.
void tw_rt_forget_framebuffers(tw_graph *graph, const tw_rt_plan *plan, tw_rt_plan_targets *own);

// Has all that steps keep of images and buffers worked out again.
void tw_rt_note_new_backings(tw_graph *graph);

// Retires the targets, but for the objects that `kept`, which may be NULL, shares.
void tw_rt_retire_targets(tw_rt_targets *targets, const tw_rt_targets *kept);

#endif
