// Making targets: a build's images, buffers and memory, at one output extent.
#ifndef TW_RUNTIME_RESOURCES_TARGETS_H
#define TW_RUNTIME_RESOURCES_TARGETS_H

#include "runtime/state/targets.h"

// Makes every view that a prepared plan needs of a lasting resource's object.
tw_result tw_rt_create_object_views(const tw_rt_build *build, const tw_packed_resource *resource,
                                    tw_rt_backing *backing);

// Lasting objects of `old`, which may be NULL, are shared where they still fit.
tw_result tw_rt_create_targets(tw_rt_build *build, const tw_output_desc *output,
                               const tw_rt_targets *old, tw_rt_targets **made);

// Retires what depends on the handles of several images at once.
void tw_rt_forget_framebuffers(tw_rt_targets *targets);

// Retires the targets, but for the objects that `kept`, which may be NULL, shares.
void tw_rt_retire_targets(tw_rt_targets *targets, const tw_rt_targets *kept);

#endif
