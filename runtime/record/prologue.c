// The fills, resamples and changes of layout that make a plan's assumptions true.
#include "runtime/record/prologue.h"

#include "runtime/record/barriers.h"
#include "runtime/record/resample.h"
#include "runtime/record/transfers.h"
#include "runtime/resources/clear_values.h"

tw_result tw_rt_record_prologue(tw_rt_recorder *r) {
    const tw_rt_plan *plan = r->graph->plan;
    tw_rt_add_memory_barrier(r, TW_RT_EVERYTHING, TW_RT_EVERYTHING);
    tw_rt_flush_barriers(r);
    for (uint32_t i = 0; i < plan->packed->resources.count; i++) {
        const tw_rt_placement *placement = &r->graph->placements[i];
        const tw_packed_resource *packed = plan->resources[i].packed;
        const tw_part whole = tw_rt_whole(plan, i);
        const VkImageLayout resting = (VkImageLayout)packed->resting_layout;
        if (placement->needs_fill)
            tw_rt_overwrite(
                r, &whole,
                tw_rt_current_clear(r->graph->build, packed->clear, packed->clear_source), resting);
        else if (tw_rt_is_buffer(packed) && tw_rt_is_lasting(packed))
            tw_rt_carry_buffer(r, i);
        else if (placement->needs_layout && placement->backing->resample_source)
            TW_RT_TRY(tw_rt_record_resample(r, i));
        else if (placement->needs_layout)
            tw_rt_add_barrier(r, &whole, TW_RT_EVERYTHING, TW_RT_EVERYTHING,
                              placement->backing->layout, resting);
    }
    tw_rt_flush_barriers(r);
    return TW_RESULT_OK;
}
