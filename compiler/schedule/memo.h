// What a search remembers about each set of passes that it has met.
#ifndef TW_COMPILER_SCHEDULE_MEMO_H
#define TW_COMPILER_SCHEDULE_MEMO_H

#include "compiler/schedule/window.h"
#include "support/table.h"

typedef struct tw_memo_entry {
    uint64_t cost; // the least, once there is a `step`; until then a lower bound
    tw_mask step;
    tw_end end; // which end `step` is at
} tw_memo_entry;

typedef struct tw_memo {
    tw_arena *arena;
    tw_table entries;
} tw_memo;

// The entry for these passes, with `later` ones to follow them. It is added if it is new.
tw_memo_entry *tw_recall(tw_memo *memo, tw_mask passes, tw_mask later, bool *is_new);

#endif
