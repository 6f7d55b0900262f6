// A program in pieces, as the joiner sees it.
#ifndef TW_TOOLS_JOINING_VIEW_H
#define TW_TOOLS_JOINING_VIEW_H

#include "compiler/compile.h"
#include "compiler/pieces/pieces.h"
#include "pack/settings.h"

typedef struct tw_pieces_view {
    tw_pieces *pieces;
    tw_program *program;
    tw_packed tables;                   // without shaders
    const tw_plan_resource **resources; // by record in those
} tw_pieces_view;

// `start` has the schedule, the extent and the scales.
tw_pieces_view tw_view_pieces(tw_arena *arena, tw_pieces *pieces, const tw_program *start);

// Free the plan afterwards. False, with a `message`, if the setting can't be joined.
bool tw_join_setting(const tw_pieces_view *view, const uint32_t *setting, uint32_t granted,
                     tw_packed_found_plan *found, char message[TW_PACKED_MESSAGE_SIZE]);

// Walks over what the runtime may grant a setting, from TW_PACKED_ON_ALL on and with `pending` 0.
// Given the plan for one grant, it returns the next that may have another plan, or TW_NONE.
uint32_t tw_next_grant(uint32_t *pending, uint32_t granted, const tw_packed_plan *joined);

#endif
