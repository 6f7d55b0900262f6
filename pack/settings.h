// From a setting of a pack's options to its plan. `values` has, for each option, an index among its
// values.
#ifndef TW_PACK_SETTINGS_H
#define TW_PACK_SETTINGS_H

#include "pack/reader.h"

static inline bool tw_packed_has_pieces(const tw_packed *pack) {
    return pack->joining.count;
}

// In `plans`, or TW_PACKED_NONE. It takes at most one step for each option.
uint32_t tw_packed_decide(const tw_packed *pack, tw_packed_diagram diagram, const uint32_t *values);

// In `rules`: the first that the setting breaks, or TW_PACKED_NONE.
uint32_t tw_packed_broken_rule(const tw_packed *pack, const uint32_t *values);

// Settings for which every selector decides alike have the same plan.
typedef struct tw_packed_found_plan {
    // The pack's tables, which must stay open, but for those that a joined plan has of its own.
    // Names, objects, shaders, programs, states and formats always have the pack's numbers.
    tw_packed tables;
    const tw_packed_plan *plan; // in those tables
    // For a joined plan: each resource's record in the pack, and each pass's piece, or none for a
    // copy that was added.
    const uint32_t *resource_origins, *pass_origins;
    bool lines_up; // it counts on the full scales for `own-pixel`
    void *memory;
} tw_packed_found_plan;

// The setting must break no rule. After a failure `message` says why, and nothing needs freeing.
tw_packed_status tw_packed_find_plan(const tw_packed *pack, const uint32_t *values,
                                     tw_packed_found_plan *found,
                                     char message[TW_PACKED_MESSAGE_SIZE]);

// What a plan may count on, which only the runtime knows.
typedef enum tw_packed_premise {
    TW_PACKED_ON_SCREEN = 1, // it has the planned format
    TW_PACKED_ON_SCALES = 2, // they aren't lowered
    TW_PACKED_ON_CALLBACKS = 4,
    TW_PACKED_ON_ALL = 7,
} tw_packed_premise;

static inline uint32_t tw_packed_counted_on(const tw_packed_plan *plan) {
    return (plan->screen_formats[0] ? TW_PACKED_ON_SCREEN : 0) |
           (plan->full_scales ? TW_PACKED_ON_SCALES : 0) |
           (plan->widens_callbacks ? TW_PACKED_ON_CALLBACKS : 0);
}

// The same, where a joined plan counts on no more than `granted`. Pieces need no stand-ins.
tw_packed_status tw_packed_find_plan_on(const tw_packed *pack, const uint32_t *values,
                                        uint32_t granted, tw_packed_found_plan *found,
                                        char message[TW_PACKED_MESSAGE_SIZE]);

// It reads nothing of the pack's, which may be closed by then. Zero is allowed.
void tw_packed_found_plan_free(tw_packed_found_plan *found);

#endif
