// The layout and the accesses in flight of every cell while a plan is played, and the faults of one
// access or barrier.
#ifndef TW_COMPILER_CHECK_REPLAY_H
#define TW_COMPILER_CHECK_REPLAY_H

#include "compiler/check/checker.h"
#include "compiler/check/synchronization.h"

// An import may arrive in another layout than it must leave in, though the plan has one name for
// both.
#define TW_LAYOUT_ON_ARRIVAL ((VkImageLayout)(TW_LAYOUT_OF_APPLICATION - 1))

typedef struct tw_replayed_cell {
    tw_cell_state state;
    VkImageLayout layout;
    bool acquired;  // a temporary's memory is its own
    uint32_t batch; // the last call of barriers that changed its layout
} tw_replayed_cell;

typedef struct tw_replay {
    tw_plan_checker *checker;
    tw_store_support support;
    tw_replayed_cell *cells;
    uint32_t batch;
    uint32_t subpass; // or TW_NONE outside a render pass
    tw_pass_order order;
} tw_replay;

// An access by a pass or a command. Attachments take their layouts from their subpass.
typedef struct tw_part_access {
    tw_part part;
    tw_memory_access access;
} tw_part_access;

tw_replayed_cell *tw_replayed_cell_at(const tw_replay *play, tw_part part, uint32_t i);
void tw_replay_check(tw_replay *play, tw_part_access what);
void tw_replay_record(tw_replay *play, tw_part_access what);
// Checks an access in the current subpass, and then records it.
void tw_replay_access(tw_replay *play, tw_part part, tw_access_kind kind,
                      VkPipelineStageFlags stages, VkAccessFlags access);
void tw_expect_layout(tw_replay *play, tw_part part, VkImageLayout layout);
bool tw_is_depth_part(const tw_plan_checker *checker, tw_part part);
// The part must be in that layout, and the layout must allow that use.
void tw_expect_suitable_layout(tw_replay *play, tw_part part, VkImageLayout layout,
                               tw_use_kind kind, bool writes);
void tw_replay_barrier(tw_replay *play, const tw_command *barrier);

#endif
