// Packs what lets a frame leave passes out.
#ifndef TW_PACK_WRITE_GATES_H
#define TW_PACK_WRITE_GATES_H

#include "pack/write/tables.h"

// Fills `repeats`, and gives their names in its order.
tw_strings tw_put_repeats(tw_tables *tables, const tw_description *description);

// Fills `skip_groups` for a plan, and gives the index there of its frame's first.
uint32_t tw_put_skip_groups(tw_tables *tables, const tw_frame *frame, tw_strings pass_names);

// Gives a pass's record its gates, its turn and its counters.
void tw_put_gates(tw_tables *tables, const tw_plan *plan, const tw_pass *pass,
                  uint32_t first_skip_group, tw_strings repeat_names, tw_packed_pass *record);

tw_packed_range tw_put_watchers(tw_tables *tables, const tw_fixup *fixup);

#endif
