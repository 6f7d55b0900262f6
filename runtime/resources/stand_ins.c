#include "runtime/resources/stand_ins.h"

static bool suits_screen(const tw_rt_build *build, const tw_packed_plan *plan) {
    const uint32_t format = (uint32_t)build->output_format;
    return !plan->screen_formats[0] || format == plan->screen_formats[0] ||
           format == plan->screen_formats[1];
}

static bool has_resolving_callbacks(const tw_rt_build *build) {
    return build->graph->desc.flags & TW_GRAPH_RESOLVING_CALLBACKS;
}

// The stored plan that this build runs at the full scales, where a selector gives `plan`.
static const tw_packed_plan *plan_for_build(const tw_rt_build *build, const tw_packed_plan *plan) {
    const bool suits_callbacks = !plan->widens_callbacks || has_resolving_callbacks(build);
    return !plan->stand_in || (suits_screen(build, plan) && suits_callbacks)
               ? plan
               : &build->pack->plans.items[plan->stand_in];
}

tw_result tw_rt_find_plan(const tw_rt_build *build, const uint32_t *values, bool lowered,
                          tw_packed_found_plan *found) {
    const tw_packed *pack = build->pack;
    const uint32_t granted = (lowered ? 0 : TW_PACKED_ON_SCALES) |
                             (has_resolving_callbacks(build) ? TW_PACKED_ON_CALLBACKS : 0);
    char message[TW_PACKED_MESSAGE_SIZE];
    tw_packed_status status =
        tw_packed_find_plan_on(pack, values, granted | TW_PACKED_ON_SCREEN, found, message);
    if (status == TW_PACKED_OK && !tw_packed_has_pieces(pack)) {
        found->plan = lowered ? &pack->plans.items[found->plan->stand_in]
                              : plan_for_build(build, found->plan);
    } else if (status == TW_PACKED_OK && !suits_screen(build, found->plan)) {
        tw_packed_found_plan_free(found);
        status = tw_packed_find_plan_on(pack, values, granted, found, message);
    }
    return tw_rt_check_status(&build->graph->device.host, status, message);
}

bool tw_rt_is_spare(const tw_rt_build *build, uint32_t index) {
    const tw_packed_plan *plans = build->pack->plans.items;
    if (plans[index].stand_in)
        return plan_for_build(build, &plans[index]) != &plans[index];
    for (uint32_t i = 0; !tw_packed_has_pieces(build->pack) && i < index; i++) {
        if (plans[i].stand_in == index)
            return plan_for_build(build, &plans[i]) == &plans[i] && !plans[i].full_scales;
    }
    return false;
}

tw_rt_plan *tw_rt_plan_for_scales(const tw_rt_build *build, tw_rt_plan *plan) {
    for (uint32_t i = 0; plan->lowered && i < tw_rt_min(build->pack->scales.count, 32); i++) {
        if (plan->packed->full_scales >> i & 1 && build->scales[i].wanted < 1)
            return plan->lowered;
    }
    return plan;
}
