// Making targets: a build's images, buffers and memory, at one output extent.
#ifndef TW_RUNTIME_TARGETS_H
#define TW_RUNTIME_TARGETS_H

#include "runtime/state.h"

// Lasting objects of `old`, which may be NULL, are shared where they still fit.
tw_result tw_rt_create_targets(tw_rt_build *build, const tw_output_desc *output,
                               const tw_rt_targets *old, tw_rt_targets **made);

// Retires the targets, but for the objects that `kept`, which may be NULL, shares.
void tw_rt_retire_targets(tw_rt_targets *targets, const tw_rt_targets *kept);

// Retires what depends on the handles of several images at once.
void tw_rt_forget_framebuffers(tw_rt_targets *targets);
// Makes every view that a prepared plan needs of a lasting resource's object.
tw_result tw_rt_create_object_views(const tw_rt_build *build, const tw_packed_resource *resource,
                                    tw_rt_backing *backing);
// What a read-back of the resource takes, at an extent.
VkDeviceSize tw_rt_read_back_bytes(const tw_rt_resource *resource, VkExtent3D extent);

// backings.c. Creates the resource's image or buffer, with no memory yet.
tw_result tw_rt_create_backing(tw_rt_owner *owner, const tw_rt_resource *resource,
                               VkExtent3D extent, tw_rt_backing **made,
                               VkMemoryRequirements *requirements);
tw_result tw_rt_bind_backing(const tw_rt_backing *backing, const tw_device_memory *memory,
                             const char *name);
tw_result tw_rt_create_room(tw_graph *graph, VkMemoryRequirements needs, uint32_t type,
                            const char *name, tw_rt_room **made);
// It gets memory of its own if the room is NULL, or doesn't suit it.
tw_result tw_rt_create_in_room(tw_rt_owner *owner, const tw_rt_resource *resource,
                               VkExtent3D extent, tw_rt_room *room, tw_rt_backing **made);

// scales.c. Takes up the wanted scales, and gives temporaries their sizes.
tw_result tw_rt_apply_scales(tw_graph *graph);
// Gives lasting images their sizes, but for those that this frame can read as they are.
tw_result tw_rt_fit_objects(tw_graph *graph);
// As a frame ends: drops each resample's source, or its target if the frame wasn't recorded.
void tw_rt_settle_objects(tw_graph *graph, bool recorded);

// resample.c
tw_result tw_rt_prepare_resample(const tw_rt_resource *resource, const tw_rt_backing *from,
                                 tw_rt_backing *to);

// heap.c: creates every prepared plan's temporaries, in memory that they all share.
tw_result tw_rt_create_temporaries(tw_rt_targets *targets);

// sizes.c
// At a fraction of the value that the compiler chose for its scale.
VkExtent3D tw_rt_extent_of(const tw_rt_build *build, const tw_packed_size *size, VkExtent2D upright,
                           float fraction);
// As it is stored, at the full scale.
VkExtent3D tw_rt_full_extent(const tw_rt_targets *targets, const tw_rt_resource *resource);
// The length that the mips of images with this factor of the output need; or with any, for NULL.
uint32_t tw_rt_side_for_mips(const tw_packed *pack, const tw_packed_ratio *factor);
VkExtent3D tw_rt_mip_extent(VkExtent3D extent, uint32_t mip);
// What this frame's scale leaves of a size, at a mip.
VkExtent3D tw_rt_scaled_extent(const tw_graph *graph, const tw_packed_size *size, uint32_t mip);
// Works out the current plan's extents, render areas and viewports.
void tw_rt_lay_out_plan(const tw_graph *graph);

// views.c. Makes every view that the plan needs of one of its resources, so that the look-ups
// below change nothing and need no lock.
tw_result tw_rt_create_views(const tw_rt_build *build, const tw_rt_plan *plan, uint32_t index,
                             tw_rt_backing *backing);
VkImageView tw_rt_attachment_view(const tw_graph *graph, const tw_packed_part *part);
VkImageView tw_rt_binding_view(const tw_graph *graph, const tw_packed_binding *binding,
                               const tw_packed_part *part);
VkImageView tw_rt_export_view(const tw_graph *graph, uint32_t resource);
VkImageViewType tw_rt_view_type(const tw_packed_resource *resource, const tw_packed_part *part);

// imports.c. Points the current plan's imports at what the application has bound.
tw_result tw_rt_bind_imports(tw_graph *graph);

#endif
