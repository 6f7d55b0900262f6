// The records that lead from a setting of the options to its plan.
#ifndef TW_PACK_RECORDS_SETTINGS_H
#define TW_PACK_RECORDS_SETTINGS_H

#include "pack/records/plans.h"

// A decision diagram over the options. It is none, or an index into `plans`, or this bit with an
// index into `branches`.
typedef uint32_t tw_packed_diagram;
#define TW_PACKED_BRANCH 0x80000000u

typedef struct tw_packed_branch {
    uint32_t option;
    tw_packed_range outcomes; // owned; one for each of the option's values
} tw_packed_branch;

// If it is a branch, that comes earlier in the table than its owner.
typedef struct tw_packed_outcome {
    tw_packed_diagram next;
} tw_packed_outcome;

// A pack of whole plans has one, which is none only where a rule is broken. In a pack of pieces,
// each gives the piece of one resource or pass, or none where the setting lacks it. Those of the
// passes are in the order written.
typedef struct tw_packed_selector {
    tw_packed_diagram plan;
} tw_packed_selector;

// One of the description's `rules`. The defaults meet them all.
typedef struct tw_packed_rule {
    tw_packed_string text;
    tw_packed_diagram holds; // none where it doesn't
} tw_packed_rule;

// A pack has one of these if its `plans` are pieces, which pack/join/ puts together for a setting.
// A resource's piece has no steps, and each image or buffer that may be made for that resource. A
// pass's piece has one step with that pass alone, and only the types of its resources matter.
typedef struct tw_packed_joining {
    uint32_t schedule;
} tw_packed_joining;

#endif
