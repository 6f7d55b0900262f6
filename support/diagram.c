#include "support/diagram.h"

#include <stdlib.h>
#include <string.h>

#define MEMO_SIZE (1u << 16)
#define MOST_VALUES 256
#define NEAR_PLACES 4
// One with more partners, such as a master switch, says nothing of which belong together.
#define MOST_FOLLOWERS 3

typedef struct tw_remembered_choice {
    tw_diagram operands[3], result; // a condition of 0 is never remembered
} remembered_choice;

static void burn(tw_diagrams *all, uint32_t steps) {
    all->fuel -= all->fuel < steps ? all->fuel : steps;
}

static tw_diagram make_branch(tw_diagrams *all, uint32_t variable, const tw_diagram *outcomes) {
    size_t size = all->value_counts[variable] * sizeof *outcomes;
    if (!memcmp(outcomes, outcomes + 1, size - sizeof *outcomes))
        return *outcomes;
    tw_hash key = tw_hash_bytes(outcomes, size);
    key.low += variable;
    const tw_diagram *known = tw_table_find(&all->known, key);
    if (known)
        return *known;
    // The fuel bounds memory too.
    burn(all, all->value_counts[variable] / 16);
    tw_diagram *kept = TW_NEW(all->arena, tw_diagram, 1 + all->value_counts[variable]);
    *kept = TW_BRANCH | all->branches.count;
    tw_branch made = {variable, memcpy(kept + 1, outcomes, size)};
    made.tested[variable / 64] = (uint64_t)1 << variable % 64;
    for (uint32_t i = 0; i < all->value_counts[variable]; i++)
        for (size_t word = 0; outcomes[i] & TW_BRANCH && word < TW_COUNT(made.tested); word++)
            made.tested[word] |= tw_branch_of(all, outcomes[i])->tested[word];
    *TW_PUSH(all->arena, &all->branches) = made;
    tw_table_add(all->arena, &all->known, key, kept);
    return *kept;
}

static int place_of(const tw_diagrams *all, uint32_t variable) {
    return (int)variable + all->order[variable].shift;
}

void tw_relate_variables(tw_diagrams *all, uint32_t first, uint32_t second) {
    const bool second_stays = all->order[second].is_placed;
    const uint32_t leader = second_stays ? second : first, follower = second_stays ? first : second;
    const int from = place_of(all, follower), at = place_of(all, leader);
    const bool moves = !all->order[follower].is_placed && abs(from - at) > NEAR_PLACES &&
                       all->order[leader].followers < MOST_FOLLOWERS;
    all->order[first].is_placed = all->order[second].is_placed = true;
    if (!moves)
        return;
    const int to = at + (from > at);
    for (uint32_t i = 0; i < all->variable_count; i++) {
        const int place = place_of(all, i);
        const int moved =
            i == follower ? to
                          : place + (place >= to && place < from) - (place > from && place <= to);
        all->order[i].shift = (int16_t)(moved - (int)i);
    }
    all->order[leader].followers++;
}

tw_diagram tw_test_variable(tw_diagrams *all, uint32_t variable, const bool *accepts) {
    tw_diagram outcomes[MOST_VALUES] = {0};
    all->order[variable].is_placed = true;
    for (uint32_t i = 0; i < all->value_counts[variable]; i++)
        outcomes[i] = accepts[i];
    return make_branch(all, variable, outcomes);
}

static tw_diagram given(const tw_diagrams *all, tw_diagram diagram, uint32_t variable,
                        uint32_t value) {
    const tw_branch *branch = tw_branch_of(all, diagram);
    return branch && branch->variable == variable ? branch->outcomes[value] : diagram;
}

tw_diagram tw_choose(tw_diagrams *all, tw_diagram condition, tw_diagram then,
                     tw_diagram otherwise) {
    if (!(condition & TW_BRANCH) || then == otherwise || !all->fuel)
        return condition ? then : otherwise;
    if (then == TW_ALWAYS && otherwise == TW_NEVER)
        return condition;
    if (!all->memo)
        all->memo = TW_NEW(all->arena, remembered_choice, MEMO_SIZE);
    remembered_choice choice = {{condition, then, otherwise}};
    remembered_choice *slot =
        &all->memo[tw_hash_bytes(choice.operands, sizeof choice.operands).low % MEMO_SIZE];
    if (!memcmp(slot->operands, choice.operands, sizeof choice.operands))
        return slot->result;

    uint32_t variable = TW_NONE;
    for (size_t i = 0; i < TW_COUNT(choice.operands); i++) {
        const tw_branch *branch = tw_branch_of(all, choice.operands[i]);
        if (branch &&
            (variable == TW_NONE || place_of(all, branch->variable) < place_of(all, variable)))
            variable = branch->variable;
    }
    uint32_t count = all->value_counts[variable];
    tw_diagram outcomes[MOST_VALUES], last[3];
    outcomes[0] = TW_NEVER;
    // Most values of a long list lead the same way as the one before, and take no step.
    for (uint32_t i = 0; i < count; i++) {
        const tw_diagram next[3] = {given(all, condition, variable, i),
                                    given(all, then, variable, i),
                                    given(all, otherwise, variable, i)};
        if (i && !memcmp(next, last, sizeof next)) {
            outcomes[i] = outcomes[i - 1];
            continue;
        }
        memcpy(last, next, sizeof next);
        burn(all, 1);
        outcomes[i] = tw_choose(all, next[0], next[1], next[2]);
    }
    if (!all->fuel)
        return TW_NEVER;
    choice.result = make_branch(all, variable, outcomes);
    *slot = choice;
    return choice.result;
}

uint32_t tw_diagram_at(const tw_diagrams *all, tw_diagram diagram, const uint32_t *values) {
    for (const tw_branch *branch; (branch = tw_branch_of(all, diagram));)
        diagram = branch->outcomes[values[branch->variable]];
    return diagram;
}

// NULL for a number, or for a branch that this walk has been to.
static const tw_branch *visit(tw_diagrams *all, tw_diagram diagram) {
    tw_branch *branch = diagram & TW_BRANCH ? &all->branches.items[diagram & ~TW_BRANCH] : NULL;
    if (!branch || branch->visit == all->visit)
        return NULL;
    branch->visit = all->visit;
    return branch;
}

static bool find_path(tw_diagrams *all, tw_diagram condition, const uint32_t *preferred,
                      uint32_t *values) {
    const tw_branch *branch = visit(all, condition);
    if (!branch)
        return condition == TW_ALWAYS;
    uint32_t variable = branch->variable, count = all->value_counts[variable];
    if (values[variable] != TW_NONE)
        return find_path(all, branch->outcomes[values[variable]], preferred, values);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t value = (preferred[variable] + i) % count;
        if (find_path(all, branch->outcomes[value], preferred, values)) {
            values[variable] = value;
            return true;
        }
    }
    return false;
}

bool tw_satisfy(tw_diagrams *all, tw_diagram condition, const uint32_t *preferred,
                uint32_t *values) {
    all->visit++;
    return find_path(all, condition, preferred, values);
}

bool tw_share_variables(const tw_diagrams *all, tw_diagram a, tw_diagram b) {
    const tw_branch *first = tw_branch_of(all, a), *second = tw_branch_of(all, b);
    for (size_t word = 0; first && second && word < TW_COUNT(first->tested); word++)
        if (first->tested[word] & second->tested[word])
            return true;
    return false;
}

void tw_mark_variables(const tw_diagrams *all, tw_diagram diagram, bool *tested) {
    const tw_branch *branch = tw_branch_of(all, diagram);
    for (uint32_t i = 0; branch && i < all->variable_count; i++)
        tested[i] |= branch->tested[i / 64] >> i % 64 & 1;
}

static uint32_t count_unvisited(tw_diagrams *all, tw_diagram diagram) {
    const tw_branch *branch = visit(all, diagram);
    uint32_t count = branch != NULL;
    for (uint32_t i = 0; branch && i < all->value_counts[branch->variable]; i++)
        count += count_unvisited(all, branch->outcomes[i]);
    return count;
}

uint32_t tw_count_branches(tw_diagrams *all, tw_diagram diagram) {
    all->visit++;
    return count_unvisited(all, diagram);
}
