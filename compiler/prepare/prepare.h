// The passes that turn a frame into work that is ready to schedule, in the order that they run.
// Each reports its errors to the work's diagnostics.
#ifndef TW_COMPILER_PREPARE_PREPARE_H
#define TW_COMPILER_PREPARE_PREPARE_H

#include "compiler/model/work.h"

// Gives the work its copy of the written frame, a resource for each declared one, at the same
// index, and a node for each pass.
void tw_lower(tw_work *work);

void tw_inherit_sizes(tw_work *work);

// Gives raster passes their shapes, and checks what one pass does against itself.
void tw_check_passes(tw_work *work);

// Points reads at the resource that serves them: a fallback, a resolved image or last frame's
// image.
void tw_redirect_reads(tw_work *work);

// For all of a description's frames at once, since they share what outlives a frame.
void tw_choose_formats(tw_work *works, uint32_t count);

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
