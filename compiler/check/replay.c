#include "compiler/check/replay.h"

#include "compiler/check/uses.h"

tw_replayed_cell *tw_replayed_cell_at(const tw_replay *play, tw_part part, uint32_t i) {
    return &play->cells[tw_cell_of(play->checker, part, i)];
}

void tw_replay_check(tw_replay *play, tw_part_access what) {
    const tw_plan_resource *resource = tw_resource_of(play->checker, what.part);
    for (uint32_t i = 0; i < tw_cells_in(what.part); i++) {
        const tw_replayed_cell *at = tw_replayed_cell_at(play, what.part, i);
        const char *hazard = tw_find_hazard(&at->state, &play->order, what.access);
        if (resource->role == TW_ROLE_TEMPORARY && !at->acquired)
            hazard = "use of memory that no barrier acquired";
        if (hazard)
            TW_FAULT(play->checker, TW_MESSAGE_PLAN_HAZARD,
                     "%s on '%s' (stages 0x%x, access 0x%x)%s", hazard, resource->name,
                     what.access.scope.stages, what.access.scope.access,
                     play->support == TW_AS_PLANNED ? "" : ", without store op `none`");
    }
}

void tw_replay_record(tw_replay *play, tw_part_access what) {
    for (uint32_t i = 0; i < tw_cells_in(what.part); i++)
        tw_record_access(play->checker->arena, &tw_replayed_cell_at(play, what.part, i)->state,
                         what.access);
}

void tw_replay_access(tw_replay *play, tw_part part, tw_access_kind kind,
                      VkPipelineStageFlags stages, VkAccessFlags access) {
    tw_part_access what = {part, {kind, {stages, access}, play->subpass}};
    tw_replay_check(play, what);
    tw_replay_record(play, what);
}

void tw_expect_layout(tw_replay *play, tw_part part, VkImageLayout layout) {
    const tw_plan_resource *resource = tw_resource_of(play->checker, part);
    for (uint32_t i = 0; i < tw_cells_in(part) && !resource->buffer_bytes; i++)
        if (tw_replayed_cell_at(play, part, i)->layout != layout)
            TW_FAULT(play->checker, TW_MESSAGE_PLAN_LAYOUT, "'%s' is in layout %d, not %d",
                     resource->name, tw_replayed_cell_at(play, part, i)->layout, layout);
}

bool tw_is_depth_part(const tw_plan_checker *checker, tw_part part) {
    const tw_format_info *format = tw_resource_of(checker, part)->format;
    return format && !format->channels;
}

static bool layout_serves(VkImageLayout layout, tw_use_kind kind, bool depth, bool writes) {
    switch (layout) {
    case VK_IMAGE_LAYOUT_GENERAL:
        return true;
    case VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL:
        return !depth && (kind == TW_USE_COLOR || kind == TW_USE_RESOLVE);
    case VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL:
        return depth && (tw_is_attaching(kind) || kind == TW_USE_RESOLVE);
    case VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL:
        return depth && !writes &&
               (kind == TW_USE_DEPTH_TEST || kind == TW_USE_READ || kind == TW_USE_SAMPLE);
    case VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL:
        return kind == TW_USE_READ || kind == TW_USE_SAMPLE;
    case VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL:
        return kind == TW_USE_COPY_FROM;
    case VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL:
        return kind == TW_USE_COPY_TO;
    case VK_IMAGE_LAYOUT_FRAGMENT_SHADING_RATE_ATTACHMENT_OPTIMAL_KHR:
        return kind == TW_USE_SHADING_RATE;
    case VK_IMAGE_LAYOUT_FRAGMENT_DENSITY_MAP_OPTIMAL_EXT:
        return kind == TW_USE_DENSITY_MAP;
    default:
        return false;
    }
}

void tw_expect_suitable_layout(tw_replay *play, tw_part part, VkImageLayout layout,
                               tw_use_kind kind, bool writes) {
    const tw_plan_resource *resource = tw_resource_of(play->checker, part);
    if (!resource->buffer_bytes &&
        !layout_serves(layout, kind, tw_is_depth_part(play->checker, part), writes))
        TW_FAULT(play->checker, TW_MESSAGE_PLAN_LAYOUT, "layout %d doesn't suit the use of '%s'",
                 layout, resource->name);
    tw_expect_layout(play, part, layout);
}

// Taking over memory is like a transition: it must wait for all that went before.
void tw_replay_barrier(tw_replay *play, const tw_command *barrier) {
    const tw_plan_resource *resource = tw_resource_of(play->checker, barrier->part);
    bool transitions = !resource->buffer_bytes && (barrier->old_layout != barrier->new_layout ||
                                                   barrier->old_layout == TW_LAYOUT_OF_APPLICATION);
    tw_scope before = barrier->before;
    if (barrier->acquires)
        before = (tw_scope){before.stages | resource->release.stages,
                            before.access | resource->release.access};
    if (barrier->old_layout == TW_LAYOUT_OF_APPLICATION)
        tw_expect_layout(play, barrier->part, TW_LAYOUT_ON_ARRIVAL);
    else if (barrier->old_layout != VK_IMAGE_LAYOUT_UNDEFINED)
        tw_expect_layout(play, barrier->part, barrier->old_layout);
    for (uint32_t i = 0; i < tw_cells_in(barrier->part); i++) {
        tw_replayed_cell *at = tw_replayed_cell_at(play, barrier->part, i);
        bool too_early =
            (transitions || barrier->acquires) && !tw_waits_for_all(&at->state, before);
        bool trespasses =
            resource->role == TW_ROLE_TEMPORARY && !at->acquired && !barrier->acquires;
        if (too_early || trespasses || at->batch == play->batch)
            TW_FAULT(play->checker, TW_MESSAGE_PLAN_HAZARD,
                     "a barrier on '%s' doesn't wait for an earlier use of its memory",
                     resource->name);
        if (transitions || barrier->acquires) {
            tw_apply_transition(&at->state, barrier->after);
            at->layout = barrier->new_layout;
            at->batch = play->batch;
            at->acquired = true;
        } else {
            tw_apply_barrier(&at->state, before, barrier->after);
        }
    }
}
