// The passes of a setting, cut into groups that can run one after another, and what that costs.
#ifndef TW_PACK_JOIN_PARTITION_H
#define TW_PACK_JOIN_PARTITION_H

#include "pack/join/joiner.h"

// A step in the making. It is numbered by its first pass.
typedef struct tw_joined_group {
    uint64_t key; // the sum of its passes' keys
    uint64_t price;
} tw_joined_group;

// A set of passes is `words` numbers, with a bit for each.
typedef struct tw_joined_partition {
    tw_joiner *joiner;
    uint32_t words;
    uint64_t price;
    uint32_t *group_of;      // by pass
    tw_joined_group *groups; // by their numbers
    uint64_t *sets;          // three for each group
} tw_joined_partition;

static inline uint64_t *tw_members_of(const tw_joined_partition *cut, uint32_t group) {
    return cut->sets + (size_t)3 * cut->words * group;
}

// The passes of the groups that must come before it, and after it.
static inline uint64_t *tw_earlier_than(const tw_joined_partition *cut, uint32_t group) {
    return tw_members_of(cut, group) + cut->words;
}

static inline uint64_t *tw_later_than(const tw_joined_partition *cut, uint32_t group) {
    return tw_earlier_than(cut, group) + cut->words;
}

static inline bool tw_set_has(const uint64_t *set, uint32_t pass) {
    return set[pass / 64] >> pass % 64 & 1;
}

// The first member from `pass` on, or none.
uint32_t tw_next_member(const tw_joined_partition *cut, const uint64_t *set, uint32_t pass);

// NOLINTBEGIN(*-macro-parentheses)
#define TW_EACH_MEMBER(pass, cut, set)                                        \
    for (uint32_t pass = tw_next_member(cut, set, 0); pass != TW_PACKED_NONE; \
         pass = tw_next_member(cut, set, pass + 1))
// NOLINTEND(*-macro-parentheses)

// It has a group for each pass, all priced at nothing.
tw_joined_partition tw_join_start_partition(tw_joiner *joiner);

// `to` is zero, or an earlier copy.
void tw_join_copy_partition(tw_joined_partition *to, const tw_joined_partition *from);

// Fills `set` with the groups of two passes and all that must run between those. Gives the sums of
// their keys and their prices.
tw_joined_group tw_join_span(const tw_joined_partition *cut, uint32_t a, uint32_t b, uint64_t *set);

// Makes one group of a set of whole groups that no other has to run between.
void tw_join_unite(tw_joined_partition *cut, const uint64_t *set, tw_joined_group united);

// Gives the joiner its steps. Of those that may come next, it takes the one that was written first.
void tw_join_put_in_order(const tw_joined_partition *cut);

#endif
