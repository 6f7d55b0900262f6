// Plans the frame under several schedules, and keeps the cheapest.
#include "compiler/choose.h"
#include "compiler/schedule/schedule.h"

static tw_draft with_partition(tw_draft draft, tw_partition partition) {
    draft.partition = partition;
    tw_build_steps(&draft);
    tw_infer_load_store(&draft);
    tw_settle_resources(&draft);
    tw_count_traffic(&draft);
    return draft;
}

static tw_draft search_from(const tw_draft *declared) {
    tw_draft start = *declared;
    for (int backward = 0; backward < 2; backward++) {
        tw_draft gathered =
            with_partition(start, tw_schedule_gathered(start.arena, start.work, backward));
        if (gathered.plan.traffic_bytes < start.plan.traffic_bytes)
            start = gathered;
    }
    tw_partition partition = start.partition;
    bool proven = tw_schedule_search(start.arena, start.work, start.sizing, &partition);
    tw_draft found = with_partition(start, partition);
    found.plan.proven = proven;
    return found;
}

tw_draft tw_choose_schedule(tw_arena *arena, const tw_work *work, const tw_sizing *sizing,
                            tw_schedule schedule) {
    bool naive = schedule == TW_SCHEDULE_NAIVE;
    tw_draft written = with_partition((tw_draft){arena, work, sizing, naive},
                                      tw_schedule_in_order(arena, work, !naive));
    if (schedule != TW_SCHEDULE_BEST) {
        tw_place_memory(&written);
        return written;
    }
    tw_draft found = search_from(&written);
    tw_place_memory(&found);
    if (found.plan.traffic_bytes < written.plan.traffic_bytes)
        return found;
    tw_place_memory(&written);
    written.plan.proven = found.plan.proven;
    return found.plan.memory_bytes < written.plan.memory_bytes ? found : written;
}
