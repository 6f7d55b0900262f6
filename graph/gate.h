// Gates: what decides, in each frame, whether a pass of the plan is recorded. A pass runs if all of
// its gates are open. One that is left out changes nothing, except that a part which it would have
// been the first to write gets its resource's `fallback`, or else its `clear`.
#ifndef TW_GRAPH_GATE_H
#define TW_GRAPH_GATE_H

#include "support/hash.h"

#include <stdbool.h>

// The mips that `mips: full` plans for, where the size is not in pixels. No device has more.
#define TW_MOST_MIPS 16

typedef enum tw_gate_kind {
    TW_GATE_SKIP, // open unless the application skips a name of the frame's skip group `index`
    TW_GATE_TURN, // open if it asks for more than `number` turns of the frame's repeat `index`
    TW_GATE_MIP,  // open if the frame's resource `index` has mip `number`
} tw_gate_kind;

typedef struct tw_gate {
    tw_gate_kind kind;
    uint32_t index, number;
} tw_gate;
typedef TW_LIST(tw_gate) tw_gates; // at most one for each kind and index

typedef struct tw_skip_group {
    tw_strings names; // by which the application skips it
    tw_hash key;      // the same in every frame that has the group
} tw_skip_group;

// The repeats that have one name under `turns`.
typedef struct tw_named_repeat {
    const char *name;
    uint32_t most_turns;
} tw_named_repeat;

// A counter of a repeat around a pass. A value that is no whole number is its place in its list.
typedef struct tw_counter {
    const char *name;
    int32_t value;
} tw_counter;

void tw_add_gate(tw_arena *arena, tw_gates *gates, tw_gate gate);

// Whether `gate` is open whenever all of `gates` are.
bool tw_opens_gate(const tw_gates *gates, tw_gate gate);

// Whether all of `others` are.
bool tw_opens_gates(const tw_gates *gates, const tw_gates *others);

#endif
