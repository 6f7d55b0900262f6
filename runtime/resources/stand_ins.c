#include "runtime/resources/stand_ins.h"

const tw_packed_plan *tw_rt_plan_for_build(const tw_rt_build *build, const tw_packed_plan *plan) {
    const uint32_t format = (uint32_t)build->output_format;
    const bool suits_screen = !plan->screen_formats[0] || format == plan->screen_formats[0] ||
                              format == plan->screen_formats[1];
    const bool suits_callbacks =
        !plan->widens_callbacks || build->graph->desc.flags & TW_GRAPH_RESOLVING_CALLBACKS;
    return !plan->stand_in || (suits_screen && suits_callbacks)
               ? plan
               : &build->pack->plans.items[plan->stand_in];
}

const tw_packed_plan *tw_rt_plan_for_lowering(const tw_rt_build *build,
                                              const tw_packed_plan *plan) {
    return plan->stand_in && plan->full_scales ? &build->pack->plans.items[plan->stand_in] : NULL;
}

bool tw_rt_is_spare(const tw_rt_build *build, uint32_t index) {
    const tw_packed_plan *plans = build->pack->plans.items;
    if (plans[index].stand_in)
        return tw_rt_plan_for_build(build, &plans[index]) != &plans[index];
    for (uint32_t i = 0; !tw_packed_has_pieces(build->pack) && i < index; i++) {
        if (plans[i].stand_in == index)
            return tw_rt_plan_for_build(build, &plans[i]) == &plans[i] && !plans[i].full_scales;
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
