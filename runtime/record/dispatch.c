// Working out the group counts of a compute pass, and dispatching it.
#include "runtime/record/dispatch.h"

// Invocations beyond what a fused pass writes have no effect.
void tw_rt_count_invocations(const tw_graph *graph, tw_rt_pass *member,
                             const uint32_t local_size[3]) {
    const tw_rt_pass_control *control = &graph->build->controls[member->packed->name];
    const uint32_t lengths[] = {member->covered.width, member->covered.height};
    for (uint32_t axis = 0; axis < 2; axis++) {
        const uint64_t given =
            control->groups[2] ? (uint64_t)control->groups[axis] * local_size[axis] : 0;
        member->area_rows[0][axis] =
            (float)(control->has_groups && given < lengths[axis] ? given : lengths[axis]);
        member->area_rows[1][2 + axis] = (float)lengths[axis];
    }
}

// They are enough for the member that has the most invocations.
static void count_fused_groups(const tw_rt_pass *carrier, const uint32_t local_size[3],
                               uint32_t groups[3]) {
    groups[0] = groups[1] = 0;
    groups[2] = 1;
    for (const tw_rt_pass *member = carrier->plan->steps[carrier->info.step].passes;
         member <= carrier; member++)
        for (uint32_t axis = 0; axis < 2; axis++)
            groups[axis] = tw_rt_max(groups[axis],
                                     ((uint32_t)member->area_rows[0][axis] + local_size[axis] - 1) /
                                         local_size[axis]);
}

tw_result tw_rt_dispatch(const tw_rt_recorder *r, const tw_rt_pass *pass,
                         const uint32_t local_size[3]) {
    const tw_packed_pass *packed = pass->packed;
    if (packed->dispatch == TW_PACKED_DISPATCH_INDIRECT) {
        const tw_packed_use *use = TW_PACKED_AT(r->pack, uses, packed->uses);
        while (use->kind != TW_PACKED_USE_INDIRECT)
            use++;
        const tw_rt_backing *counts = r->graph->placements[use->part.resource].backing;
        r->device->CmdDispatchIndirect(r->commands, counts->buffer, counts->offset);
        return TW_RESULT_OK;
    }
    uint32_t groups[3] = {packed->groups[0], packed->groups[1], packed->groups[2]};
    const tw_rt_pass_control *control = &r->graph->build->controls[packed->name];
    if (packed->fusion) {
        count_fused_groups(pass, local_size, groups);
    } else if (control->has_groups) {
        memcpy(groups, control->groups, sizeof groups);
    } else if (packed->dispatch == TW_PACKED_DISPATCH_COVER) {
        const VkExtent3D extent = pass->covered;
        groups[0] = (extent.width - 1) / local_size[0] + 1;
        groups[1] = (extent.height - 1) / local_size[1] + 1;
        groups[2] = (extent.depth - 1) / local_size[2] + 1;
    }
    const uint32_t *most = r->device->adapter.properties.limits.maxComputeWorkGroupCount;
    for (uint32_t i = 0; i < TW_RT_COUNT(groups); i++) {
        if (groups[i] > most[i])
            return tw_rt_fail(&r->device->host, TW_RT_OVER_LIMIT, pass->info.name, groups[i],
                              "maxComputeWorkGroupCount", most[i]);
    }
    r->device->CmdDispatch(r->commands, groups[0], groups[1], groups[2]);
    return TW_RESULT_OK;
}
