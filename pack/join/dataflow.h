// Which write each use sees.
#ifndef TW_PACK_JOIN_DATAFLOW_H
#define TW_PACK_JOIN_DATAFLOW_H

#include "pack/join/joiner.h"

// Cuts the resources into cells, and gives each use a touch for each of its own.
void tw_join_cut_cells(tw_joiner *joiner);

// Also finds versions, the order between passes, and who would notice a pass that is left out.
void tw_join_trace(tw_joiner *joiner);

// Whether the use keeps some of the starting value of the cell that it touches.
bool tw_join_draws_over_start(const tw_joined_use *use, const tw_joined_touch *touch);

#endif
