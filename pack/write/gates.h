// Packs what lets a frame leave passes out.
#ifndef TW_PACK_WRITE_GATES_H
#define TW_PACK_WRITE_GATES_H

#include "pack/write/tables.h"

// Fills `repeats`, and gives their names in its order.
tw_strings tw_put_repeats(tw_tables *tables, const tw_frame *const *frames, uint32_t count);

// Fills `skip_groups` for a plan or for all pieces, and gives each group's index by its name.
tw_table tw_put_skip_groups(tw_tables *tables, const tw_frame *const *frames, uint32_t count,
                            tw_strings pass_names);

// Gives a pass's record its gates, its turn and its counters.
void tw_put_gates(tw_tables *tables, const tw_plan *plan, const tw_pass *pass,
                  const tw_table *skip_groups, tw_strings repeat_names, tw_packed_pass *record);

tw_packed_range tw_put_watchers(tw_tables *tables, const tw_plan *plan, const tw_fixup *fixup);

#endif
