// The search's table of results that it has already found.
#include "compiler/schedule/memo.h"

// Each step can be undone, so no two numbers give the same bits.
static uint64_t mix(uint64_t bits) {
    bits *= 0x9E3779B97F4A7C15u;
    return bits ^ bits >> 32;
}

tw_memo_entry *tw_recall(tw_memo *memo, tw_mask passes, tw_mask later, bool *is_new) {
    tw_hash key = {mix(mix(passes) + later), passes};
    tw_memo_entry *entry = tw_table_find(&memo->entries, key);
    *is_new = !entry;
    if (*is_new) {
        entry = TW_NEW(memo->arena, tw_memo_entry, 1);
        tw_table_add(memo->arena, &memo->entries, key, entry);
    }
    return entry;
}
