// The passes that turn a frame into work that is ready to schedule, in the order that they run.
// Each reports its errors to the work's diagnostics.
#ifndef TW_COMPILER_PREPARE_PREPARE_H
#define TW_COMPILER_PREPARE_PREPARE_H

#include "compiler/work.h"

// A resource for each declared one, at the same index, and a node for each pass.
void tw_lower(tw_work *work);

void tw_inherit_sizes(tw_work *work);

// Gives raster passes their shapes, and checks what one pass does against itself.
void tw_check_passes(tw_work *work);

// Points reads at the resource that serves them: a fallback, a resolved twin or last frame's image.
void tw_redirect_reads(tw_work *work);

// For all of a description's frames at once, since they share what outlives a frame.
void tw_choose_formats(tw_work *works, uint32_t count);

// Scans each pass's shaders, and with that decides what covers.
void tw_scan_passes(tw_work *work, const tw_compile_options *options);

// Finds cells, versions and the order between nodes. It runs again after nodes or uses change.
void tw_trace_dataflow(tw_work *work);

// Removes the nodes that feed no result, and reports reads of what nothing wrote.
void tw_cull(tw_work *work);

void tw_check_copies(tw_work *work);

// Removes each copy whose source can be rendered straight into its target.
void tw_elide_copies(tw_work *work);

// Without STORE_OP_NONE, has a pass that samples the depth that it tests sample a copy instead.
void tw_add_snapshots(tw_work *work);

void tw_drop_unused_resources(tw_work *work);

// What those passes share.

uint32_t tw_derive_resource(tw_work *work, uint32_t from, const char *suffix, tw_role role);
void tw_remove_nodes(tw_work *work, const bool *removed);
void tw_report_unwritten(tw_work *work, const bool *culled);

// What the need's own formats would clamp to, where a float may stand in for them.
tw_value_range tw_range_of_need(const tw_resource *declared);
bool tw_meets_need(const tw_format_info *format, const tw_need *need);

// Whether the pass, or one of its sweeps, blends; and whether in a way that adds.
bool tw_pass_blends(const tw_pass *pass);
bool tw_pass_adds(const tw_pass *pass);

// Fills in `texel_rules`, for the formats that are chosen.
void tw_find_texel_rules(tw_work *work);

// False where shaders that can are to do the linear filtering of this format.
bool tw_counts_on_filter(const tw_platform *platform, const tw_format_info *format);

// Whether shaders could filter this use themselves, if its format can't.
bool tw_can_interpolate(const tw_work *work, const tw_node *node, const tw_access *access);

// The rules for one use of an image that the description lists.
tw_texel_rules tw_rules_of_use(const tw_work *work, const tw_node *node, const tw_access *access);

// The bindings and outputs of a node, with every `read` fetched. Sets each use's `binding`.
tw_pass_interface tw_describe_interface(tw_arena *arena, const tw_work *work, const tw_node *node,
                                        tw_plan_use *uses);

#endif
