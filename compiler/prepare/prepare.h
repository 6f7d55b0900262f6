// The passes that turn a frame into work that is ready to schedule, in the order that they run.
// Each reports its errors to the work's diagnostics.
#ifndef TW_COMPILER_PREPARE_PREPARE_H
#define TW_COMPILER_PREPARE_PREPARE_H

#include "compiler/model/work.h"

// Gives the work its copy of the written frame, a resource for each declared one, at the same
// index, and a node for each pass.
void tw_lower(tw_work *work);

// Before any pass makes it history.
tw_role tw_declared_role(const tw_resource *resource);

void tw_inherit_sizes(tw_work *work);

// Gives raster passes their shapes, and checks what one pass does against itself.
void tw_check_passes(tw_work *work);

// Points reads at the resource that serves them: a fallback, a resolved image or last frame's
// image.
void tw_redirect_reads(tw_work *work);

tw_format_demand tw_demand_of(const tw_work *work, const tw_pass_node *node,
                              const tw_access *access);

// Adds to the hints what the frame asks of all that outlives it, or with `everything` of all its
// resources, since other settings may make history of them.
void tw_note_lasting_demands(tw_arena *arena, tw_table *hints, const tw_work *work,
                             bool everything);

void tw_choose_formats(tw_work *work);

// Scans each pass's shaders, and with that decides what covers.
void tw_scan_passes(tw_work *work);

// Finds cells, versions and the order between nodes. It runs again after nodes or uses change.
void tw_trace_dataflow(tw_work *work);

// Part of tracing. A write that `keeps` the version before it becomes one of that version's
// readers.
void tw_find_watchers(tw_work *work);

// Removes the nodes that feed no result, and reports reads of what nothing wrote.
void tw_cull(tw_work *work);

// Part of culling, since a culled pass may read what a pass that is switched off would write.
void tw_report_unwritten(tw_work *work, const bool *culled);

void tw_check_copies(tw_work *work);

void tw_drop_unused_resources(tw_work *work);

#endif
