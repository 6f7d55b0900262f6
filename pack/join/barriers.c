// Places the barriers, fills and read-backs between steps, by following each cell's layout and its
// pending accesses. A frame starts where the one before ended, so only the last walk is recorded.
#include "pack/join/attachments.h"
#include "pack/join/dataflow.h"
#include "pack/join/stages.h"

#include <string.h>

// History comes back to the same object every second frame.
#define WARM_UP_FRAMES 2

typedef struct cell_state {
    uint32_t layout;
    tw_packed_scope write;   // the last write, or change of layout
    tw_packed_scope readers; // since then
    tw_packed_scope visible; // the widest of those: each of its accesses, in each of its stages
    bool touched;            // in this frame
    tw_packed_scope first_use;
} cell_state;

// All that one step does to one cell.
typedef struct demand {
    uint32_t cell;
    tw_packed_scope scope;
    uint32_t layout, final_layout;
    bool keeps;      // it needs the contents
    bool draws_over; // the cell's starting value
} demand;

typedef struct walk {
    tw_joiner *joiner;
    uint32_t support;
    cell_state *cells;
    TW_JOIN_LIST(demand) demands;
    uint32_t *demand_of;     // by cell; valid where the demand points back
    tw_joined_commands *out; // NULL while warming up
} walk;

static const tw_packed_scope fill_scope = {VK_PIPELINE_STAGE_TRANSFER_BIT,
                                           VK_ACCESS_TRANSFER_WRITE_BIT};

static tw_packed_resource *resource_of(const walk *state, uint32_t cell) {
    return tw_record_of(state->joiner, state->joiner->cells.items[cell].part);
}

// Widens the last command to the next one's part, if they differ in nothing else.
static bool extend(tw_packed_command *last, tw_packed_command next) {
    const tw_part more = next.part;
    next.part = last->part;
    return memcmp(last, &next, sizeof next) == 0 && tw_extend_part(&last->part, more);
}

static void emit(walk *state, uint32_t cell, tw_packed_command command) {
    tw_joined_commands *out = state->out;
    command.part = state->joiner->cells.items[cell].part;
    if (out && !(out->count && extend(&out->items[out->count - 1], command)))
        *TW_JOIN_PUSH(state->joiner, out) = command;
}

static bool covers(tw_packed_scope wide, tw_packed_scope scope) {
    return !(scope.stages & ~wide.stages) && !(scope.access & ~wide.access);
}

// What a write must wait for. Reads came after the last write, so waiting for them is enough. Older
// validation layers follow the chain only through an access.
static tw_packed_scope pending(const cell_state *cell) {
    return cell->readers.stages ? cell->readers : cell->write;
}

static void satisfy(walk *state, demand use) {
    cell_state *cell = &state->cells[use.cell];
    const uint32_t role = resource_of(state, use.cell)->role;
    tw_packed_command barrier = {
        .after = use.scope,
        .old_layout = use.keeps ? cell->layout : VK_IMAGE_LAYOUT_UNDEFINED,
        .new_layout = use.layout,
        .acquires = !cell->touched && role == TW_PACKED_ROLE_TEMPORARY,
    };
    const bool moves = barrier.old_layout != barrier.new_layout;
    const bool writes = use.scope.access & TW_JOIN_WRITES || use.final_layout != use.layout;
    if (moves || writes)
        barrier.before = pending(cell);
    else if (!covers(cell->visible, use.scope))
        barrier.before = cell->write;
    if (!cell->touched) {
        cell->first_use = use.scope;
        // This chains to the application's wait for the swapchain image.
        if (role == TW_PACKED_ROLE_PRESENT)
            barrier.before.stages =
                VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT | use.scope.stages;
    }
    if (moves || barrier.before.stages || barrier.acquires)
        emit(state, use.cell, barrier);
    if (moves || writes)
        *cell = (cell_state){.write = tw_writes_of(use.scope), .first_use = cell->first_use};
    cell->layout = use.final_layout;
    cell->touched = true;
    if (writes)
        return;
    cell->readers = tw_both_scopes(cell->readers, use.scope);
    if (use.scope.access == cell->visible.access)
        cell->visible.stages |= use.scope.stages;
    else if (!covers(cell->visible, use.scope))
        cell->visible = use.scope;
}

static demand whole_use(const walk *state, uint32_t cell, tw_packed_scope scope, uint32_t layout,
                        bool keeps) {
    layout = resource_of(state, cell)->formats.count ? layout : VK_IMAGE_LAYOUT_UNDEFINED;
    return (demand){cell, scope, layout, layout, keeps};
}

static void fill_if_due(walk *state, uint32_t index, bool draws_over) {
    const tw_joined_cell *cell = &state->joiner->cells.items[index];
    if (!cell->filled || (state->cells[index].touched && !(draws_over && cell->starts_twice)))
        return;
    const tw_packed_resource *resource = resource_of(state, index);
    const tw_packed_resource_traits *traits = tw_traits_of(state->joiner, cell->part);
    satisfy(state,
            whole_use(state, index, fill_scope, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, false));
    const bool falls_back = traits->has_fallback && !draws_over;
    emit(state, index,
         (tw_packed_command){TW_PACKED_FILL,
                             .value = falls_back ? traits->fallback : resource->clear,
                             .clear_source = falls_back ? 0 : resource->clear_source});
}

static demand *demand_for(walk *state, uint32_t cell) {
    const uint32_t index = state->demand_of[cell];
    if (index < state->demands.count && state->demands.items[index].cell == cell)
        return &state->demands.items[index];
    state->demand_of[cell] = state->demands.count;
    demand *added = TW_JOIN_PUSH(state->joiner, &state->demands);
    *added = (demand){cell};
    return added;
}

static void gather_use(walk *state, const tw_joined_step *step, const tw_joined_use *use) {
    demand wanted = {0, use->traits.scope, use->record.layout, use->record.layout,
                     tw_use_has(use, TW_PACKED_READS) || use->keeps};
    if (use->record.attachment != TW_PACKED_NONE) {
        const tw_joined_attachment *attachment = &step->attachments.items[use->record.attachment];
        wanted.scope = tw_both_scopes(
            wanted.scope,
            tw_both_scopes(tw_join_load_scope(state->joiner, attachment),
                           tw_join_store_scope(state->joiner, attachment, state->support)));
        wanted.layout = attachment->record.first_layout;
        wanted.final_layout = attachment->record.last_layout;
        wanted.keeps = tw_join_may_load(attachment) || use->keeps;
    }
    TW_JOIN_EACH (const tw_joined_touch, touch, use->touches) {
        demand *total = demand_for(state, touch->cell);
        total->scope = tw_both_scopes(total->scope, wanted.scope);
        total->layout = wanted.layout;
        total->final_layout = wanted.final_layout;
        total->keeps |= wanted.keeps;
        total->draws_over |= tw_join_draws_over_start(use, touch);
    }
}

// No other pass of the step touches what one clears, so the step's demand is that pass's.
static void clear_storage(walk *state, tw_joined_use *use) {
    tw_packed_scope *after = &use->record.after_clear;
    TW_JOIN_EACH (const tw_joined_touch, touch, use->touches)
        *after = tw_both_scopes(*after, demand_for(state, touch->cell)->scope);
    after->access |= VK_ACCESS_SHADER_READ_BIT; // an atomic reads what it writes
    TW_JOIN_EACH (const tw_joined_touch, touch, use->touches) {
        demand *total = demand_for(state, touch->cell);
        total->scope = tw_both_scopes(total->scope, fill_scope);
    }
}

static void walk_step(walk *state, const tw_joined_step *step) {
    state->demands.count = 0;
    for (uint32_t p = 0; p < step->passes.count; p++)
        TW_JOIN_EACH (const tw_joined_use, use, tw_pass_in(state->joiner, step, p)->uses)
            gather_use(state, step, use);
    for (uint32_t p = 0; p < step->passes.count; p++)
        TW_JOIN_EACH (tw_joined_use, use, tw_pass_in(state->joiner, step, p)->uses)
            if (use->record.kind == TW_PACKED_USE_STORAGE_WRITE &&
                tw_use_has(use, TW_PACKED_LISTS_CLEAR))
                clear_storage(state, use);
    TW_JOIN_EACH (const demand, use, state->demands)
        fill_if_due(state, use->cell, use->draws_over);
    TW_JOIN_EACH (const demand, use, state->demands)
        satisfy(state, *use);
}

static uint32_t partner_cell(const walk *state, uint32_t cell) {
    const tw_joined_resource *all = state->joiner->resources.items;
    const tw_joined_resource *own = &all[state->joiner->cells.items[cell].part.resource];
    return own->record.partner == TW_PACKED_NONE
               ? cell
               : cell - own->first_cell + all[own->record.partner].first_cell;
}

// Hands a cell to the application, or puts it to rest for the next frame.
static void hand_over(walk *state, uint32_t cell) {
    const tw_packed_resource *resource = resource_of(state, cell);
    tw_packed_scope next = {VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_ACCESS_MEMORY_READ_BIT};
    uint32_t layout = TW_PACKED_LAYOUT_OF_APPLICATION;
    if (resource->role == TW_PACKED_ROLE_PRESENT) {
        // A semaphore follows, and a wider scope would hold up the next frame's vertex work.
        next = (tw_packed_scope){VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT};
    } else if (resource->role == TW_PACKED_ROLE_IMPORTED) {
        next.access |= VK_ACCESS_MEMORY_WRITE_BIT;
    } else {
        const tw_packed_scope first_use = state->cells[partner_cell(state, cell)].first_use;
        layout = resource->resting_layout;
        if (!resource->exported && state->cells[cell].layout == layout)
            return;
        next = first_use.stages && !resource->exported ? first_use : next;
    }
    satisfy(state, whole_use(state, cell, next, layout, true));
}

static void walk_end(walk *state) {
    const tw_packed_scope copy_scope = {VK_PIPELINE_STAGE_TRANSFER_BIT,
                                        VK_ACCESS_TRANSFER_READ_BIT};
    tw_joiner *joiner = state->joiner;
    for (uint32_t c = 0; c < joiner->cells.count; c++)
        if (resource_of(state, c)->role != TW_PACKED_ROLE_TEMPORARY)
            fill_if_due(state, c, false);
    for (uint32_t r = 0; r < joiner->resources.count; r++) {
        const tw_joined_resource *resource = &joiner->resources.items[r];
        if (resource->record.exported != TW_PACKED_EXPORT_HOST)
            continue;
        for (uint32_t c = resource->first_cell; c < resource->end_cell; c++)
            satisfy(state,
                    whole_use(state, c, copy_scope, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, true));
        if (state->out)
            *TW_JOIN_PUSH(joiner, state->out) =
                (tw_packed_command){TW_PACKED_READ_BACK, tw_join_whole(joiner, r)};
    }
    for (uint32_t c = 0; c < joiner->cells.count; c++) {
        tw_packed_resource *resource = resource_of(state, c);
        // Even an image that the frame leaves alone may have to leave in another layout.
        const bool is_owed = resource->role == TW_PACKED_ROLE_IMPORTED && resource->formats.count;
        if (is_owed || (resource->role != TW_PACKED_ROLE_TEMPORARY && state->cells[c].touched))
            hand_over(state, c);
        resource->release = tw_both_scopes(resource->release, pending(&state->cells[c]));
    }
}

static void start_frame(walk *state) {
    const tw_packed_scope anything = {VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                      VK_ACCESS_MEMORY_WRITE_BIT};
    for (uint32_t c = 0; c < state->joiner->cells.count; c++) {
        if (resource_of(state, c)->role != TW_PACKED_ROLE_HISTORY)
            continue;
        cell_state *cell = &state->cells[c], *previous = &state->cells[partner_cell(state, c)];
        const cell_state held = *cell;
        *cell = *previous;
        *previous = held;
        previous->first_use = cell->first_use;
        cell->first_use = held.first_use;
    }
    for (uint32_t c = 0; c < state->joiner->cells.count; c++) {
        const tw_packed_resource *resource = resource_of(state, c);
        cell_state *cell = &state->cells[c];
        cell->touched = false;
        cell->layout = resource->resting_layout;
        if (resource->role == TW_PACKED_ROLE_PRESENT)
            *cell = (cell_state){0};
        if (resource->role == TW_PACKED_ROLE_IMPORTED)
            *cell = (cell_state){resource->formats.count ? TW_PACKED_LAYOUT_OF_APPLICATION : 0,
                                 anything};
    }
}

void tw_join_place_barriers(tw_joiner *joiner, uint32_t support) {
    walk state = {joiner, support, TW_JOIN_NEW(joiner, cell_state, joiner->cells.count),
                  .demand_of = TW_JOIN_NEW(joiner, uint32_t, joiner->cells.count)};
    for (int frame = 0; frame <= WARM_UP_FRAMES; frame++) {
        const bool recorded = frame == WARM_UP_FRAMES;
        start_frame(&state);
        TW_JOIN_EACH (tw_joined_step, step, joiner->steps) {
            state.out = recorded ? &step->commands[support] : NULL;
            walk_step(&state, step);
        }
        state.out = recorded ? &joiner->end[support] : NULL;
        walk_end(&state);
    }
}
