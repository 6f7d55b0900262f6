#include "runtime/record/local_read.h"

#include "runtime/record/barriers.h"
#include "runtime/record/rendering.h"

// The scope takes in every use that the step can have, so it chains to the plan's barriers.
static void change_layouts(tw_rt_recorder *r, const tw_rt_step *step, bool entering) {
    const tw_packed_range range = step->packed->attachments;
    for (uint32_t i = 0; i < range.count; i++) {
        const tw_packed_attachment *attachment = TW_PACKED_AT(r->pack, attachments, range) + i;
        const tw_packed_reference *drawn = tw_rt_drawn_in(step->whole, i);
        if (!drawn)
            continue;
        const uint32_t from = entering ? attachment->first_layout : drawn->layout;
        const uint32_t to = entering ? drawn->layout : attachment->last_layout;
        if (from == to)
            continue;
        tw_packed_scope scope =
            tw_rt_attachment_scope(&r->graph->plan->resources[attachment->part.resource]);
        scope.stages |= VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT;
        scope.access |= VK_ACCESS_INPUT_ATTACHMENT_READ_BIT;
        tw_rt_add_barrier(r, &attachment->part, scope, scope, (VkImageLayout)from,
                          (VkImageLayout)to);
    }
    tw_rt_flush_barriers(r);
}

void tw_rt_enter_local_layouts(tw_rt_recorder *r, const tw_rt_step *step) {
    change_layouts(r, step, true);
}

void tw_rt_leave_local_layouts(tw_rt_recorder *r, const tw_rt_step *step) {
    change_layouts(r, step, false);
}

// Adreno's Mesa driver stops updating early depth once locations are set, even to what they were.
void tw_rt_set_mapping(const tw_rt_recorder *r, const tw_rt_pass *pass) {
    const tw_rt_mapping *mapping = &pass->mapping;
    const tw_rt_mapping *last = pass->subpass->first_pass ? &pass[-1].mapping : NULL;
    bool differs = false;
    for (uint32_t i = 0; i < mapping->color_count; i++)
        differs |= mapping->locations[i] != (last ? last->locations[i] : i);
    const tw_vk_location_info locations = {TW_VK_LOCATION_INFO, NULL, mapping->color_count,
                                           mapping->locations};
    if (differs)
        r->device->local_read.set_locations(r->commands, &locations);
    r->device->local_read.set_input_indices(r->commands, &pass->mapped->inputs);
}

void tw_rt_follow_subpasses(const tw_rt_recorder *r, const tw_rt_step *step, uint32_t subpass) {
    const tw_packed_range range =
        step->packed->synchronization[r->graph->store_support].dependencies;
    tw_packed_inner_barrier all = {{0}, {0}};
    for (uint32_t i = 0; i < range.count; i++) {
        const tw_packed_dependency *each = TW_PACKED_AT(r->pack, dependencies, range) + i;
        // Within one rendering, primitive order serves for all but a shader's reads.
        if (each->to != subpass || each->from == subpass ||
            !((each->before.stages | each->after.stages) & VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT))
            continue;
        all.before.stages |= each->before.stages;
        all.before.access |= each->before.access;
        all.after.stages |= each->after.stages;
        all.after.access |= each->after.access;
    }
    tw_rt_inner_barrier(r->device, r->commands, &all, step->packed->views);
}
