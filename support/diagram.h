// Decision diagrams: functions from a value for each variable to a number, kept so that equal
// functions are equal diagrams. A condition is a diagram whose numbers are 0 and 1.
#ifndef TW_SUPPORT_DIAGRAM_H
#define TW_SUPPORT_DIAGRAM_H

#include "support/table.h"

// A number, or this bit with the index of a branch.
typedef uint32_t tw_diagram;
#define TW_BRANCH 0x80000000u
#define TW_NEVER 0u
#define TW_ALWAYS 1u

#define TW_MAX_VARIABLES 256

typedef TW_LIST(tw_diagram) tw_diagram_list;

// Its outcomes test only variables of a later place, and were made before it.
typedef struct tw_branch {
    uint32_t variable;
    const tw_diagram *outcomes;             // one for each value
    uint64_t tested[TW_MAX_VARIABLES / 64]; // a bit for each variable from here on
    uint32_t visit;
} tw_branch;

// Set the first four fields.
typedef struct tw_diagrams {
    tw_arena *arena;
    const uint32_t *value_counts;
    uint32_t variable_count;
    uint32_t fuel; // each step takes one. Once it is 0, results mean nothing

    TW_LIST(tw_branch) branches;
    tw_table known;
    struct tw_remembered_choice *memo;
    uint32_t visit;
    struct {
        int16_t shift; // from its number to its place in the order of tests
        uint8_t followers;
        bool is_placed;
    } order[TW_MAX_VARIABLES];
} tw_diagrams;

static inline const tw_branch *tw_branch_of(const tw_diagrams *all, tw_diagram diagram) {
    return diagram & TW_BRANCH ? &all->branches.items[diagram & ~TW_BRANCH] : NULL;
}

// Says that two variables are tested together. A diagram may double with each such pair that spans
// a place, so one that no diagram tests yet moves next to the other.
void tw_relate_variables(tw_diagrams *all, uint32_t first, uint32_t second);

// `accepts` has one for each of the variable's values.
tw_diagram tw_test_variable(tw_diagrams *all, uint32_t variable, const bool *accepts);

tw_diagram tw_choose(tw_diagrams *all, tw_diagram condition, tw_diagram then, tw_diagram otherwise);

static inline tw_diagram tw_both(tw_diagrams *all, tw_diagram a, tw_diagram b) {
    return tw_choose(all, a, b, TW_NEVER);
}

static inline tw_diagram tw_either(tw_diagrams *all, tw_diagram a, tw_diagram b) {
    return tw_choose(all, a, TW_ALWAYS, b);
}

static inline tw_diagram tw_without(tw_diagrams *all, tw_diagram a, tw_diagram b) {
    return tw_choose(all, b, TW_NEVER, a);
}

uint32_t tw_diagram_at(const tw_diagrams *all, tw_diagram diagram, const uint32_t *values);

// Gives values to variables that have TW_NONE, until the condition holds whatever the rest get.
// Each is tried from its value in `preferred` on. False, changing nothing, if it cannot hold.
bool tw_satisfy(tw_diagrams *all, tw_diagram condition, const uint32_t *preferred,
                uint32_t *values);

bool tw_share_variables(const tw_diagrams *all, tw_diagram a, tw_diagram b);

// Sets `tested` for each variable that the diagram tests.
void tw_mark_variables(const tw_diagrams *all, tw_diagram diagram, bool *tested);

uint32_t tw_count_branches(tw_diagrams *all, tw_diagram diagram);

#endif
