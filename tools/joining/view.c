#include "tools/joining/view.h"

#include "pack/write/writer.h"

tw_pieces_view tw_view_pieces(tw_arena *arena, tw_pieces *pieces, const tw_program *start) {
    tw_pieces_view view = {pieces, tw_plan_pieces(arena, pieces, start)};
    view.tables = tw_tabulate_plans(arena, pieces->diagnostics, view.program);
    const tw_plan_resource **next = view.resources =
        TW_NEW(arena, const tw_plan_resource *, view.tables.resources.count);
    for (uint32_t i = 0; i < view.program->plan_count; i++)
        TW_EACH (const tw_plan_resource, resource, view.program->plans[i].resources)
            *next++ = resource;
    return view;
}

bool tw_join_setting(const tw_pieces_view *view, const uint32_t *setting, uint32_t granted,
                     tw_packed_found_plan *found, char message[TW_PACKED_MESSAGE_SIZE]) {
    return tw_packed_find_plan_on(&view->tables, setting, granted, found, message) == TW_PACKED_OK;
}

uint32_t tw_next_grant(uint32_t *pending, uint32_t granted, const tw_packed_plan *joined) {
    for (uint32_t premise = 1; premise < TW_PACKED_ON_ALL; premise *= 2)
        if (tw_packed_counted_on(joined) & premise)
            *pending |= 1U << (granted & ~premise);
    while (granted-- && !(*pending >> granted & 1))
        continue;
    return granted;
}
