// Searches the settings of a program in pieces for those that cost most.
#ifndef TW_TOOLS_JOINING_BUDGETS_H
#define TW_TOOLS_JOINING_BUDGETS_H

#include "tools/joining/view.h"

typedef TW_LIST(tw_setting) tw_setting_list;

// For each form of the budget and each of its limits, a few settings that no one change of an
// option or of a pass's form makes dearer. It starts from the witnesses, and from `more`.
tw_setting_list tw_find_dearest_settings(tw_arena *arena, const tw_pieces_view *view,
                                         tw_setting_list more);

// By the joined plan's own figures. A setting that can't be joined is within it.
bool tw_joined_within_budget(const tw_pieces_view *view, const uint32_t *setting);

// The setting's plan as a budget sees it: it has the memory that a lowered scale will need too, and
// widens no callback. `frame` is the setting's. NULL if it can't be joined.
const tw_plan *tw_budgeted_plan(tw_arena *arena, const tw_pieces_view *view, const tw_frame *frame,
                                const uint32_t *setting);

#endif
