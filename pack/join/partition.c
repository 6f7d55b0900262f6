#include "pack/join/partition.h"

#include <string.h>

uint32_t tw_next_member(const tw_joined_partition *cut, const uint64_t *set, uint32_t pass) {
    for (; pass / 64 < cut->words; pass = (pass | 63) + 1) {
        uint64_t bits = set[pass / 64] >> pass % 64;
        if (!bits)
            continue;
        for (; !(bits & 0xFF); bits >>= 8)
            pass += 8;
        for (; !(bits & 1); bits >>= 1)
            pass++;
        return pass;
    }
    return TW_PACKED_NONE;
}

static void add_all(const tw_joined_partition *cut, uint64_t *set, const uint64_t *more,
                    const uint64_t *also) {
    for (uint32_t i = 0; i < cut->words; i++)
        set[i] |= more[i] | also[i];
}

static tw_joined_partition allocate(tw_joiner *joiner) {
    const uint32_t count = joiner->passes.count, words = count / 64 + 1;
    return (tw_joined_partition){joiner,
                                 words,
                                 0,
                                 TW_JOIN_NEW(joiner, uint32_t, count),
                                 TW_JOIN_NEW(joiner, tw_joined_group, count),
                                 TW_JOIN_NEW(joiner, uint64_t, (size_t)3 * words * count)};
}

// SplitMix64, so that no two sets of passes are likely to have one sum.
static uint64_t key_of(uint32_t pass) {
    uint64_t key = (pass + 1) * UINT64_C(0x9E3779B97F4A7C15);
    key = (key ^ key >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    key = (key ^ key >> 27) * UINT64_C(0x94D049BB133111EB);
    return key ^ key >> 31;
}

tw_joined_partition tw_join_start_partition(tw_joiner *joiner) {
    const tw_joined_partition made = allocate(joiner), *cut = &made;
    for (uint32_t p = 0; p < joiner->passes.count; p++) {
        cut->group_of[p] = p;
        cut->groups[p].key = key_of(p);
        tw_members_of(cut, p)[p / 64] = (uint64_t)1 << p % 64;
        tw_join_spend(joiner, (uint64_t)joiner->passes.items[p].predecessors.count * cut->words);
        TW_JOIN_EACH (const uint32_t, before, joiner->passes.items[p].predecessors)
            add_all(cut, tw_earlier_than(cut, p), tw_earlier_than(cut, *before),
                    tw_members_of(cut, *before));
    }
    for (uint32_t p = joiner->passes.count; p--;)
        TW_JOIN_EACH (const uint32_t, before, joiner->passes.items[p].predecessors)
            add_all(cut, tw_later_than(cut, *before), tw_later_than(cut, p), tw_members_of(cut, p));
    return made;
}

void tw_join_copy_partition(tw_joined_partition *to, const tw_joined_partition *from) {
    const size_t count = from->joiner->passes.count;
    if (!to->joiner)
        *to = allocate(from->joiner);
    tw_join_spend(from->joiner, count * from->words);
    to->price = from->price;
    memcpy(to->group_of, from->group_of, count * sizeof *to->group_of);
    memcpy(to->groups, from->groups, count * sizeof *to->groups);
    memcpy(to->sets, from->sets, 3 * count * from->words * sizeof *to->sets);
}

tw_joined_group tw_join_span(const tw_joined_partition *cut, uint32_t a, uint32_t b,
                             uint64_t *set) {
    a = cut->group_of[a];
    b = cut->group_of[b];
    uint64_t any_between = 0;
    for (uint32_t i = 0; i < cut->words; i++) {
        const uint64_t ends = tw_members_of(cut, a)[i] | tw_members_of(cut, b)[i];
        set[i] = ends | ((tw_later_than(cut, a)[i] | tw_later_than(cut, b)[i]) &
                         (tw_earlier_than(cut, a)[i] | tw_earlier_than(cut, b)[i]));
        any_between |= set[i] & ~ends;
    }
    tw_join_spend(cut->joiner, cut->words);
    if (!any_between)
        return (tw_joined_group){cut->groups[a].key + cut->groups[b].key,
                                 cut->groups[a].price + cut->groups[b].price};
    tw_joined_group sum = {0};
    TW_EACH_MEMBER (pass, cut, set) {
        cut->joiner->effort++;
        if (cut->group_of[pass] == pass)
            sum = (tw_joined_group){sum.key + cut->groups[pass].key,
                                    sum.price + cut->groups[pass].price};
    }
    return sum;
}

void tw_join_unite(tw_joined_partition *cut, const uint64_t *set, tw_joined_group united) {
    const uint32_t first = tw_next_member(cut, set, 0), count = cut->joiner->passes.count;
    uint64_t *earlier = tw_earlier_than(cut, first), *later = tw_later_than(cut, first);
    TW_EACH_MEMBER (pass, cut, set) {
        if (cut->group_of[pass] == pass) {
            cut->price -= cut->groups[pass].price;
            add_all(cut, earlier, tw_earlier_than(cut, pass), earlier);
            add_all(cut, later, tw_later_than(cut, pass), later);
        }
        cut->group_of[pass] = first;
    }
    cut->groups[first] = united;
    cut->price += united.price;
    for (uint32_t i = 0; i < cut->words; i++) {
        tw_members_of(cut, first)[i] = set[i];
        earlier[i] &= ~set[i];
        later[i] &= ~set[i];
    }
    tw_join_spend(cut->joiner, (uint64_t)count * (1 + cut->words / 8));
    for (uint32_t g = 0; g < count; g++) {
        if (cut->group_of[g] == g && tw_set_has(later, g))
            add_all(cut, tw_earlier_than(cut, g), earlier, set);
        if (cut->group_of[g] == g && tw_set_has(earlier, g))
            add_all(cut, tw_later_than(cut, g), later, set);
    }
}

static bool is_ready(const tw_joined_partition *cut, uint32_t group, const uint64_t *done) {
    for (uint32_t i = 0; i < cut->words; i++)
        if (tw_earlier_than(cut, group)[i] & ~done[i])
            return false;
    return true;
}

void tw_join_put_in_order(const tw_joined_partition *cut) {
    tw_joiner *joiner = cut->joiner;
    uint64_t *done = TW_JOIN_NEW(joiner, uint64_t, cut->words);
    for (uint32_t first = 0; first < joiner->passes.count; first++) {
        for (uint32_t g = first; !tw_set_has(done, first); g++) {
            if (cut->group_of[g] != g || tw_set_has(done, g) || !is_ready(cut, g, done))
                continue;
            tw_joined_step step = {joiner->steps.count};
            TW_EACH_MEMBER (pass, cut, tw_members_of(cut, g)) {
                joiner->passes.items[pass].step = step.index;
                *TW_JOIN_PUSH(joiner, &step.passes) = pass;
            }
            *TW_JOIN_PUSH(joiner, &joiner->steps) = step;
            add_all(cut, done, tw_members_of(cut, g), done);
            g = first - 1;
        }
    }
}
