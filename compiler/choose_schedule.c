// Plans the frame under several schedules, and keeps the cheapest.
#include "compiler/choose.h"
#include "compiler/schedule/schedule.h"

static uint64_t cost_of(const tw_draft *draft) {
    return draft->plan.traffic_bytes + draft->plan.bin_price;
}

static tw_draft search_from(const tw_draft *declared) {
    tw_draft start = *declared;
    for (int backward = 0; backward < 2; backward++) {
        tw_draft gathered = tw_draft_schedule(
            start, tw_schedule_gathered(start.arena, start.work, start.sizing, backward));
        if (cost_of(&gathered) < cost_of(&start))
            start = gathered;
    }
    tw_partition partition = start.partition;
    bool proven = tw_schedule_search(start.arena, start.work, start.sizing, &partition);
    tw_draft found = tw_draft_schedule(start, partition);
    found.plan.proven = proven;
    return found;
}

tw_draft tw_choose_schedule(tw_arena *arena, const tw_work *work, const tw_sizing *sizing,
                            tw_schedule schedule) {
    bool naive = schedule == TW_SCHEDULE_NAIVE;
    tw_draft written = tw_draft_schedule((tw_draft){arena, work, sizing, naive},
                                         tw_schedule_in_order(arena, work, sizing, !naive));
    if (schedule != TW_SCHEDULE_BEST) {
        tw_place_memory(&written);
        return written;
    }
    tw_draft found = search_from(&written);
    tw_place_memory(&found);
    if (cost_of(&found) < cost_of(&written))
        return found;
    tw_place_memory(&written);
    written.plan.proven = found.plan.proven;
    return found.plan.memory_bytes < written.plan.memory_bytes ? found : written;
}
