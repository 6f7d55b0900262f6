// Places the barriers, fills and read-backs between steps, by following each cell's layout and
// its pending accesses through the frame. A frame starts where the one before ended, so the frame
// is walked until that has settled and only the last walk is recorded.
#include "compiler/plan/scopes.h"

// History comes back to the same object every second frame.
#define WARM_UP_FRAMES 2
#define ACCESS_BITS 25 // up to that of density maps

typedef struct cell_state {
    VkImageLayout layout;
    tw_scope write;                            // the last write, or change of layout
    tw_scope readers;                          // since then
    VkPipelineStageFlags visible[ACCESS_BITS]; // for each access, the stages that it has reached
    bool touched;                              // in this frame
    tw_scope first_use;
} cell_state;

// All that one step does to one cell.
typedef struct demand {
    uint32_t cell;
    tw_scope scope;
    VkImageLayout layout, final_layout;
    bool keeps;      // it needs the contents
    bool draws_over; // the cell's starting value
} demand;

typedef struct walk {
    tw_draft *draft;
    tw_store_support support;
    cell_state *cells;
    TW_LIST(demand) demands;
    uint32_t *demand_of; // by cell; valid where the demand points back
    tw_commands *out;    // NULL while warming up
} walk;

static const tw_scope fill_scope = {VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};
static const tw_scope copy_scope = {VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT};

static tw_plan_resource *resource_of(const walk *state, uint32_t cell) {
    return &state->draft->plan.resources.items[state->draft->work->cells.items[cell].part.resource];
}

static bool same_scope(tw_scope a, tw_scope b) {
    return a.stages == b.stages && a.access == b.access;
}

// Widens the last command to the next one's part, if they differ in nothing else.
static bool extend(tw_command *last, const tw_command *next) {
    return last->kind == next->kind && same_scope(last->before, next->before) &&
           same_scope(last->after, next->after) && last->old_layout == next->old_layout &&
           last->new_layout == next->new_layout && last->acquires == next->acquires &&
           last->for_step == next->for_step && last->value.owner == next->value.owner &&
           tw_extend_part(&last->part, next->part);
}

static void emit(walk *state, uint32_t cell, tw_command command) {
    tw_commands *out = state->out;
    command.part = state->draft->work->cells.items[cell].part;
    if (out && !(out->count && extend(&out->items[out->count - 1], &command)))
        *TW_PUSH(state->draft->arena, out) = command;
}

static bool is_visible(const cell_state *cell, tw_scope scope) {
    for (int bit = 0; bit < ACCESS_BITS; bit++)
        if (scope.access >> bit & 1 && scope.stages & ~cell->visible[bit])
            return false;
    return true;
}

// What a write must wait for. Reads came after the last write, so waiting for them is enough.
// Their accesses mean nothing to a driver, but older validation layers follow the chain only
// through an access.
static tw_scope pending(const cell_state *cell) {
    return cell->readers.stages ? cell->readers : cell->write;
}

static void advance(cell_state *cell, const demand *use, bool moved) {
    bool writes = use->scope.access & TW_WRITE_ACCESS || use->final_layout != use->layout;
    if (writes || moved)
        *cell = (cell_state){.write = tw_as_source(use->scope), .first_use = cell->first_use};
    cell->layout = use->final_layout;
    cell->touched = true;
    if (writes)
        return;
    cell->readers = tw_join(cell->readers, use->scope);
    for (int bit = 0; bit < ACCESS_BITS; bit++)
        cell->visible[bit] |= use->scope.access >> bit & 1 ? use->scope.stages : 0;
}

static void satisfy(walk *state, const demand *use) {
    cell_state *cell = &state->cells[use->cell];
    const tw_plan_resource *resource = resource_of(state, use->cell);
    tw_command barrier = {
        .after = use->scope,
        .old_layout = use->keeps ? cell->layout : VK_IMAGE_LAYOUT_UNDEFINED,
        .new_layout = use->layout,
        .acquires = !cell->touched && resource->role == TW_ROLE_TEMPORARY,
    };
    bool moves = barrier.old_layout != barrier.new_layout;
    if (moves || use->scope.access & TW_WRITE_ACCESS || use->final_layout != use->layout)
        barrier.before = pending(cell);
    else if (!is_visible(cell, use->scope))
        barrier.before = cell->write;
    if (!cell->touched) {
        cell->first_use = use->scope;
        // This chains to the application's wait for the swapchain image.
        if (resource->role == TW_ROLE_PRESENT)
            barrier.before.stages =
                VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT | use->scope.stages;
    }
    if (moves || barrier.before.stages || barrier.acquires)
        emit(state, use->cell, barrier);
    advance(cell, use, moves);
}

static demand whole_use(const walk *state, uint32_t cell, tw_scope scope, VkImageLayout layout,
                        bool keeps) {
    layout = resource_of(state, cell)->format ? layout : VK_IMAGE_LAYOUT_UNDEFINED;
    return (demand){cell, scope, layout, layout, keeps};
}

static bool runs_only_with(const tw_pass *pass, const tw_step *step) {
    TW_EACH (const tw_plan_pass, member, step->passes)
        if (member->declared->gates.count && tw_opens_gates(&pass->gates, &member->declared->gates))
            return true;
    return false;
}

// Whether nothing uses the cell in a frame that leaves the step out. A fix-up may resolve
// samples.
static bool belongs_to_step(const walk *state, uint32_t cell, uint32_t s) {
    const tw_work *work = state->draft->work;
    const tw_plan_resource *resource = resource_of(state, cell);
    if (!state->out || resource->role != TW_ROLE_TEMPORARY || resource->samples > 1 ||
        !state->draft->plan.steps.items[s].passes.items[0].declared->gates.count)
        return false;
    TW_EACH (const tw_pass_node, node, work->nodes)
        TW_EACH (const tw_access, access, node->accesses)
            if (tw_parts_overlap(access->use.part, work->cells.items[cell].part) &&
                !runs_only_with(node->pass, &state->draft->plan.steps.items[s]))
                return false;
    return true;
}

// `s` is the step that it goes before, or their count.
static void fill_if_due(walk *state, uint32_t cell, uint32_t s, bool draws_over) {
    const tw_cell *traced = &state->draft->work->cells.items[cell];
    if (!traced->filled || (state->cells[cell].touched && !(draws_over && traced->starts_twice)))
        return;
    const tw_plan_resource *resource = resource_of(state, cell);
    const tw_resource *declared = &state->draft->work->frame->resources.items[resource->declared];
    demand use = whole_use(state, cell, fill_scope, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, false);
    satisfy(state, &use);
    bool falls_back = declared->has_fallback && !draws_over;
    emit(state, cell,
         (tw_command){TW_COMMAND_FILL, .value = falls_back ? declared->fallback : declared->clear,
                      .for_step = belongs_to_step(state, cell, s) ? s + 1 : 0});
}

static demand *demand_for(walk *state, uint32_t cell) {
    uint32_t index = state->demand_of[cell];
    if (index < state->demands.count && state->demands.items[index].cell == cell)
        return &state->demands.items[index];
    state->demand_of[cell] = state->demands.count;
    demand *added = TW_PUSH(state->draft->arena, &state->demands);
    *added = (demand){cell};
    return added;
}

static void gather_use(walk *state, uint32_t s, uint32_t p, uint32_t index) {
    const tw_plan *plan = &state->draft->plan;
    const tw_step *step = &plan->steps.items[s];
    const tw_plan_use *use = &step->passes.items[p].uses.items[index];
    const tw_access *access = &tw_node_at(state->draft, s, p)->accesses.items[index];
    demand wanted = {0, tw_use_scope(state->draft, s, p, index), use->layout, use->layout,
                     access->reads || access->keeps};
    if (use->attachment != TW_NONE) {
        const tw_attachment *attachment = &step->attachments.items[use->attachment];
        wanted.scope =
            tw_join(wanted.scope, tw_join(tw_load_scope(plan, attachment),
                                          tw_store_scope(plan, attachment, state->support)));
        wanted.layout = attachment->first_layout;
        wanted.final_layout = attachment->last_layout;
        wanted.keeps = tw_may_load(attachment) || access->keeps;
    }
    for (uint32_t i = 0; i < access->cells.count; i++) {
        demand *total = demand_for(state, access->cells.items[i]);
        total->scope = tw_join(total->scope, wanted.scope);
        total->layout = wanted.layout;
        total->final_layout = wanted.final_layout;
        total->keeps |= wanted.keeps;
        total->draws_over |= tw_draws_over_start(access, i);
    }
}

// No other pass of the step touches what one clears, so the step's demand is that pass's.
static void clear_storage(walk *state, const tw_access *access, tw_plan_use *use) {
    TW_EACH (const uint32_t, cell, access->cells) {
        demand *total = demand_for(state, *cell);
        use->after_clear = tw_join(use->after_clear, total->scope);
    }
    use->after_clear.access |= VK_ACCESS_SHADER_READ_BIT; // an atomic reads what it writes
    TW_EACH (const uint32_t, cell, access->cells)
        demand_for(state, *cell)->scope = tw_join(demand_for(state, *cell)->scope, fill_scope);
}

static void walk_step(walk *state, uint32_t s) {
    const tw_step *step = &state->draft->plan.steps.items[s];
    state->demands.count = 0;
    for (uint32_t p = 0; p < step->passes.count; p++)
        for (uint32_t i = 0; i < step->passes.items[p].uses.count; i++)
            gather_use(state, s, p, i);
    for (uint32_t p = 0; p < step->passes.count; p++) {
        for (uint32_t i = 0; i < step->passes.items[p].uses.count; i++) {
            tw_plan_use *use = &step->passes.items[p].uses.items[i];
            if (use->clears && use->attachment == TW_NONE)
                clear_storage(state, &tw_node_at(state->draft, s, p)->accesses.items[i], use);
        }
    }
    TW_EACH (const demand, use, state->demands)
        fill_if_due(state, use->cell, s, use->draws_over);
    TW_EACH (const demand, use, state->demands)
        satisfy(state, use);
}

static uint32_t partner_cell(const walk *state, uint32_t cell) {
    const tw_work *work = state->draft->work;
    uint32_t resource = work->cells.items[cell].part.resource;
    uint32_t partner = work->resources.items[resource].partner;
    return partner == TW_NONE ? cell
                              : cell - work->first_cell[resource] + work->first_cell[partner];
}

// Hands a cell to the application, or puts it to rest for the next frame.
static void hand_over(walk *state, uint32_t c) {
    const tw_plan_resource *resource = resource_of(state, c);
    const cell_state *cell = &state->cells[c];
    tw_scope next = {VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_ACCESS_MEMORY_READ_BIT};
    VkImageLayout layout = resource->resting_layout;
    if (resource->role == TW_ROLE_PRESENT || resource->role == TW_ROLE_IMPORTED) {
        layout = TW_LAYOUT_OF_APPLICATION;
        next.access |= VK_ACCESS_MEMORY_WRITE_BIT;
        // A semaphore follows, and a wider scope would hold up the next frame's vertex work.
        if (resource->role == TW_ROLE_PRESENT)
            next = (tw_scope){VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT};
    } else if (!resource->exported) {
        tw_scope first_use = state->cells[partner_cell(state, c)].first_use;
        if (cell->layout == layout)
            return;
        next = first_use.stages ? first_use : next;
    }
    demand use = whole_use(state, c, next, layout, true);
    satisfy(state, &use);
}

static void walk_end(walk *state) {
    const tw_work *work = state->draft->work;
    for (uint32_t c = 0; c < work->cells.count; c++)
        if (resource_of(state, c)->role != TW_ROLE_TEMPORARY)
            fill_if_due(state, c, state->draft->plan.steps.count, false);
    for (uint32_t r = 0; r < work->resources.count; r++) {
        if (work->resources.items[r].exported != TW_EXPORT_HOST)
            continue;
        for (uint32_t c = work->first_cell[r]; c < work->first_cell[r + 1]; c++) {
            demand use =
                whole_use(state, c, copy_scope, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, true);
            satisfy(state, &use);
        }
        const tw_plan_resource *resource = &work->resources.items[r];
        if (state->out)
            *TW_PUSH(state->draft->arena, state->out) =
                (tw_command){TW_COMMAND_READ_BACK, {r, 0, resource->mips, 0, resource->layers}};
    }
    for (uint32_t c = 0; c < work->cells.count; c++) {
        tw_plan_resource *resource = resource_of(state, c);
        // Even an image that the frame leaves alone may have to leave in another layout.
        bool is_owed = resource->role == TW_ROLE_IMPORTED && resource->format;
        if (is_owed || (resource->role != TW_ROLE_TEMPORARY && state->cells[c].touched))
            hand_over(state, c);
        resource->release = tw_join(resource->release, pending(&state->cells[c]));
    }
}

static void start_frame(walk *state) {
    const tw_scope anything = {VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_ACCESS_MEMORY_WRITE_BIT};
    for (uint32_t c = 0; c < state->draft->work->cells.count; c++) {
        const tw_plan_resource *resource = resource_of(state, c);
        cell_state *cell = &state->cells[c];
        if (resource->role == TW_ROLE_HISTORY) {
            cell_state *previous = &state->cells[partner_cell(state, c)], held = *cell;
            *cell = *previous;
            *previous = held;
            previous->first_use = cell->first_use;
            cell->first_use = held.first_use;
        }
        cell->touched = false;
        cell->layout = resource->resting_layout;
        if (resource->role == TW_ROLE_PRESENT)
            *cell = (cell_state){0};
        if (resource->role == TW_ROLE_IMPORTED)
            *cell = (cell_state){resource->format ? TW_LAYOUT_OF_APPLICATION : 0, anything};
    }
}

void tw_place_barriers(tw_draft *draft, tw_store_support support) {
    uint32_t cells = draft->work->cells.count;
    walk state = {draft, support, TW_NEW(draft->arena, cell_state, cells),
                  .demand_of = TW_NEW(draft->arena, uint32_t, cells)};
    for (int frame = 0; frame <= WARM_UP_FRAMES; frame++) {
        bool recorded = frame == WARM_UP_FRAMES;
        start_frame(&state);
        for (uint32_t s = 0; s < draft->plan.steps.count; s++) {
            state.out =
                recorded ? &draft->plan.steps.items[s].synchronization[support].commands : NULL;
            walk_step(&state, s);
        }
        state.out = recorded ? &draft->plan.end[support] : NULL;
        walk_end(&state);
    }
}
