// Plays two frames of the plan, so that the second meets what the first left in flight, and checks
// the layout and the synchronization of every access.
#include "compiler/check/proofs.h"
#include "compiler/check/replay.h"
#include "compiler/check/scenarios.h"
#include "compiler/check/uses.h"

static void run_commands(tw_replay *play, const tw_commands *commands) {
    play->batch++;
    for (uint32_t i = 0; i < commands->count; i++) {
        const tw_command *command = &commands->items[i];
        if (command->kind == TW_COMMAND_BARRIER) {
            tw_replay_barrier(play, command);
            continue;
        }
        bool fills = command->kind == TW_COMMAND_FILL;
        tw_expect_layout(play, command->part,
                         fills ? VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL
                               : VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
        if (!tw_command_is_left_out(play->checker, command))
            tw_replay_access(play, command->part, TW_ACCESS_MEMORY, VK_PIPELINE_STAGE_TRANSFER_BIT,
                             fills ? VK_ACCESS_TRANSFER_WRITE_BIT : VK_ACCESS_TRANSFER_READ_BIT);
        play->batch++;
    }
}

static tw_access_kind kind_of(const tw_plan_use *use) {
    if (tw_is_attaching(use->kind))
        return TW_ACCESS_DRAWING;
    return use->kind == TW_USE_READ && use->attachment != TW_NONE ? TW_ACCESS_INPUT
                                                                  : TW_ACCESS_MEMORY;
}

// Visits a pass's reads, then its writes.
static void visit_accesses(tw_replay *play, const tw_plan_pass *pass,
                           void (*visit)(tw_replay *, tw_part_access)) {
    const tw_frame *frame = play->checker->plan->frame;
    for (int writes = 0; writes < 2; writes++) {
        for (uint32_t u = 0; u < pass->declared->uses.count; u++) {
            const tw_plan_use *use = &pass->uses.items[u];
            if (tw_inlined_value(pass, use) ||
                (writes && !tw_is_writing(pass->declared, use->kind)))
                continue;
            tw_scope scope =
                writes ? tw_scope_written(frame, pass, use) : tw_scope_read(frame, pass, use);
            if (scope.access)
                visit(play, (tw_part_access){use->part, {kind_of(use), scope, play->subpass}});
        }
    }
}

// A pass's accesses are checked against earlier ones, and not against each other.
static void run_pass(tw_replay *play, const tw_plan_pass *pass) {
    play->checker->pass = pass->declared;
    for (uint32_t u = 0; u < pass->declared->uses.count; u++) {
        const tw_plan_use *use = &pass->uses.items[u];
        if (tw_inlined_value(pass, use))
            continue;
        tw_expect_suitable_layout(play, use->part, use->layout, use->kind,
                                  use->clears || tw_is_writing(pass->declared, use->kind));
        if (!use->clears || !tw_is_attaching(use->kind))
            continue;
        tw_scope clear = tw_scope_written(play->checker->plan->frame, pass, use);
        tw_replay_access(play, use->part, TW_ACCESS_DRAWING, clear.stages, clear.access);
    }
    visit_accesses(play, pass, tw_replay_check);
    visit_accesses(play, pass, tw_replay_record);
}

// It comes before the step, and so outside any render pass.
static void clear_storage(tw_replay *play, const tw_plan_use *use) {
    const tw_scope fill = {VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};
    const tw_plan_resource *resource = tw_resource_of(play->checker, use->part);
    if (!(resource->usage & VK_IMAGE_USAGE_TRANSFER_DST_BIT))
        TW_FAULT(play->checker, TW_MESSAGE_PLAN_MALFORMED, "'%s' can't be cleared", resource->name);
    tw_expect_layout(play, use->part, VK_IMAGE_LAYOUT_GENERAL);
    tw_replay_access(play, use->part, TW_ACCESS_MEMORY, fill.stages, fill.access);
    for (uint32_t i = 0; i < tw_cells_in(use->part); i++)
        tw_apply_barrier(&tw_replayed_cell_at(play, use->part, i)->state, fill, use->after_clear);
}

static void run_storage_clears(tw_replay *play, const tw_step *step) {
    for (uint32_t p = 0; p < step->passes.count; p++) {
        const tw_plan_pass *pass = &step->passes.items[p];
        for (uint32_t u = 0; u < pass->uses.count && tw_pass_runs(play->checker, pass->declared);
             u++)
            if (pass->uses.items[u].clears && !tw_is_attaching(pass->uses.items[u].kind))
                clear_storage(play, &pass->uses.items[u]);
    }
}

static bool within(tw_scope inner, tw_scope outer) {
    return !(inner.stages & ~outer.stages) && !(inner.access & ~outer.access);
}

// A barrier inside a subpass needs a dependency of the subpass on itself that holds it.
static void use_inner_barrier(tw_replay *play, tw_inner_barrier barrier) {
    play->order.barrier = barrier;
    const tw_dependencies *into = &play->order.into[play->subpass];
    bool declared = !barrier.before.stages;
    for (uint32_t i = 0; i < into->count; i++)
        declared |= into->items[i].from == play->subpass &&
                    within(barrier.before, into->items[i].before) &&
                    within(barrier.after, into->items[i].after);
    if (!declared)
        TW_FAULT(play->checker, TW_MESSAGE_PLAN_HAZARD,
                 "subpass %u has a barrier, but no dependency on itself", play->subpass);
}

static void load_attachment(tw_replay *play, const tw_attachment *attachment,
                            VkImageLayout layout) {
    bool reads = tw_may_load(attachment),
         writes = attachment->load != TW_LOAD_LOAD || attachment->cleared_aspect;
    tw_expect_layout(play, attachment->part, layout);
    if (attachment->load == TW_LOAD_CLEAR || attachment->cleared_aspect)
        tw_expect_suitable_layout(play, attachment->part, layout, TW_USE_RESOLVE, true);
    if (tw_is_depth_part(play->checker, attachment->part))
        tw_replay_access(play, attachment->part, TW_ACCESS_LOAD,
                         VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT,
                         (reads ? VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT : 0) |
                             (writes ? VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT : 0));
    else
        tw_replay_access(play, attachment->part, TW_ACCESS_LOAD,
                         VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                         (reads ? VK_ACCESS_COLOR_ATTACHMENT_READ_BIT : 0) |
                             (writes ? VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT : 0));
}

static void store_attachment(tw_replay *play, const tw_attachment *attachment) {
    tw_expect_layout(play, attachment->part, attachment->last_layout);
    if (attachment->store == TW_STORE_NONE && play->support == TW_AS_PLANNED)
        return;
    if (tw_is_depth_part(play->checker, attachment->part))
        tw_replay_access(play, attachment->part, TW_ACCESS_STORE,
                         VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
                         VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT);
    else
        tw_replay_access(play, attachment->part, TW_ACCESS_STORE,
                         VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                         VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT);
}

static void change_layout(tw_replay *play, tw_part part, uint32_t from, VkImageLayout layout) {
    for (uint32_t i = 0; i < tw_cells_in(part); i++) {
        tw_replayed_cell *at = tw_replayed_cell_at(play, part, i);
        if (at->layout == layout)
            continue;
        if (!tw_subpass_waits_for_all(&at->state, &play->order, play->subpass))
            TW_FAULT(play->checker, TW_MESSAGE_PLAN_HAZARD,
                     "'%s' changes layout while an earlier subpass may use it",
                     tw_resource_of(play->checker, part)->name);
        tw_apply_subpass_transition(&at->state, from);
        at->layout = layout;
    }
}

// Depth, too, is resolved in the colour output stage, with colour accesses.
static void resolve(tw_replay *play, const tw_step *step, tw_reference source,
                    tw_reference target) {
    if (target.attachment == TW_NONE)
        return;
    tw_part to = step->attachments.items[target.attachment].part;
    tw_expect_suitable_layout(play, to, target.layout, TW_USE_RESOLVE, true);
    tw_replay_access(play, step->attachments.items[source.attachment].part, TW_ACCESS_DRAWING,
                     VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                     VK_ACCESS_COLOR_ATTACHMENT_READ_BIT);
    tw_replay_access(play, to, TW_ACCESS_DRAWING, VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                     VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT);
}

// `last_user` is the latest subpass so far to use each attachment.
static void run_subpass(tw_replay *play, const tw_step *step, const tw_span *spans,
                        uint32_t *last_user) {
    const tw_subpass *subpass = &step->subpasses.items[play->subpass];
    play->checker->pass = step->passes.items[subpass->first_pass].declared;
    use_inner_barrier(play, subpass->feedback);
    for (uint32_t a = 0; a < step->attachments.count; a++) {
        VkImageLayout layout = tw_layout_in_subpass(subpass, a);
        if (layout == VK_IMAGE_LAYOUT_UNDEFINED)
            continue;
        if (spans[a].first == play->subpass)
            load_attachment(play, &step->attachments.items[a], layout);
        else
            change_layout(play, step->attachments.items[a].part, last_user[a], layout);
        last_user[a] = play->subpass;
    }
    for (uint32_t p = 0; p < subpass->pass_count; p++)
        if (tw_pass_runs(play->checker, step->passes.items[subpass->first_pass + p].declared))
            run_pass(play, &step->passes.items[subpass->first_pass + p]);

    play->order.barrier = (tw_inner_barrier){0};
    for (uint32_t i = 0; i < subpass->color_count; i++)
        resolve(play, step, subpass->colors[i], subpass->resolves[i]);
    resolve(play, step, subpass->depth, subpass->depth_resolve);
    for (uint32_t a = 0; a < step->attachments.count; a++)
        if (spans[a].last == play->subpass)
            store_attachment(play, &step->attachments.items[a]);
}

static void order_subpasses(tw_replay *play, const tw_step *step) {
    tw_arena *arena = play->checker->arena;
    const tw_synchronization *synchronization = &step->synchronization[play->support];
    play->order = (tw_pass_order){.into = TW_NEW(arena, tw_dependencies, step->subpasses.count),
                                  .closing = synchronization->closing,
                                  .progress = TW_NEW(arena, tw_progress, step->subpasses.count)};
    for (uint32_t i = 0; i < synchronization->dependencies.count; i++) {
        tw_dependency dependency = synchronization->dependencies.items[i];
        *TW_PUSH(arena, &play->order.into[dependency.to]) = dependency;
    }
}

static void run_render_pass(tw_replay *play, const tw_step *step) {
    order_subpasses(play, step);
    const tw_span *spans = tw_attachment_spans(play->checker, step);
    uint32_t *last_user = TW_NEW(play->checker->arena, uint32_t, step->attachments.count);
    for (uint32_t a = 0; a < step->attachments.count; a++)
        tw_expect_layout(play, step->attachments.items[a].part,
                         step->attachments.items[a].first_layout);
    for (play->subpass = 0; play->subpass < step->subpasses.count; play->subpass++)
        run_subpass(play, step, spans, last_user);
    play->subpass = TW_NONE;

    for (uint32_t p = 0; p < step->passes.count; p++) {
        const tw_plan_pass *pass = &step->passes.items[p];
        TW_EACH (const tw_plan_use, use, pass->uses)
            for (uint32_t i = 0; !tw_inlined_value(pass, use) && i < tw_cells_in(use->part); i++)
                tw_leave_render_pass(&tw_replayed_cell_at(play, use->part, i)->state);
    }
}

static void run_fixup(tw_replay *play, const tw_fixup *fixup) {
    const tw_scope transfer = {VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};
    const VkImageLayout target = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    tw_command commands[] = {
        {TW_COMMAND_BARRIER, fixup->part, fixup->scope, transfer, .new_layout = target},
        {TW_COMMAND_FILL, fixup->part},
        {TW_COMMAND_BARRIER, fixup->part, transfer, fixup->scope, target, fixup->layout},
    };
    run_commands(play, &(tw_commands){commands, TW_COUNT(commands)});
}

// The runtime changes layouts in the render pass's place, in all of an attachment's own stages.
static void leave_out_render_pass(tw_replay *play, const tw_step *step) {
    for (uint32_t a = 0; a < step->attachments.count; a++) {
        const tw_attachment *attachment = &step->attachments.items[a];
        tw_scope scope = {VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                          VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
        if (tw_is_depth_part(play->checker, attachment->part)) {
            scope.stages |= VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT |
                            VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT;
            scope.access |= VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
        }
        tw_command barrier = {TW_COMMAND_BARRIER,       attachment->part,       scope, scope,
                              attachment->first_layout, attachment->last_layout};
        if (barrier.old_layout != barrier.new_layout)
            run_commands(play, &(tw_commands){&barrier, 1});
    }
}

static void run_step(tw_replay *play, const tw_step *step) {
    for (uint32_t i = 0; i < step->fixups.count; i++)
        if (tw_fixup_transfers(play->checker, step, &step->fixups.items[i]))
            run_fixup(play, &step->fixups.items[i]);
    run_storage_clears(play, step);
    if (!tw_step_is_recorded(play->checker, step))
        leave_out_render_pass(play, step);
    else if (step->kind == TW_PASS_RASTER)
        run_render_pass(play, step);
    else
        run_pass(play, &step->passes.items[0]);
}

static VkImageLayout layout_between_frames(const tw_plan_resource *resource) {
    if (resource->role == TW_ROLE_PRESENT || resource->role == TW_ROLE_IMPORTED)
        return TW_LAYOUT_OF_APPLICATION;
    return resource->role == TW_ROLE_TEMPORARY ? VK_IMAGE_LAYOUT_UNDEFINED
                                               : resource->resting_layout;
}

// The application may have done anything to what it imports.
static void start_resource(tw_replay *play, uint32_t index) {
    tw_part whole = tw_whole_part(play->checker, index);
    const tw_plan_resource *resource = tw_resource_of(play->checker, whole);
    tw_memory_access by_application = {
        TW_ACCESS_MEMORY,
        {VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_ACCESS_MEMORY_WRITE_BIT},
        TW_NONE};
    VkImageLayout layout = layout_between_frames(resource);
    for (uint32_t i = 0; i < tw_cells_in(whole); i++) {
        tw_replayed_cell *at = tw_replayed_cell_at(play, whole, i);
        at->layout = layout == TW_LAYOUT_OF_APPLICATION ? TW_LAYOUT_ON_ARRIVAL : layout;
        at->acquired = false;
        if (resource->role == TW_ROLE_PRESENT)
            at->state = (tw_cell_state){0};
        else if (resource->role == TW_ROLE_IMPORTED)
            tw_record_access(play->checker->arena, &at->state, by_application);
    }
}

static void check_release(tw_replay *play, tw_part whole) {
    const tw_plan_resource *resource = tw_resource_of(play->checker, whole);
    for (uint32_t i = 0; i < tw_cells_in(whole); i++)
        if (!tw_waits_for_all(&tw_replayed_cell_at(play, whole, i)->state, resource->release))
            TW_FAULT(play->checker, TW_MESSAGE_PLAN_HAZARD,
                     "the memory of '%s' is released before its last use ends", resource->name);
}

// Whether each read since the last write has been put ahead of later work of every kind.
static bool holds_back_every_stage(const tw_cell_state *state) {
    const VkPipelineStageFlags writers = VK_PIPELINE_STAGE_VERTEX_SHADER_BIT |
                                         VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT |
                                         VK_PIPELINE_STAGE_TRANSFER_BIT;
    for (uint32_t bit = 0; bit < TW_STAGE_BITS; bit++)
        if (state->read_stages >> bit & 1 && writers & ~state->read_precedes[bit])
            return false;
    return true;
}

// The application may read, at any stage, what the frame wrote for it, and write what it imports.
static void hand_over(tw_replay *play, tw_part whole) {
    bool imported = tw_resource_of(play->checker, whole)->role == TW_ROLE_IMPORTED;
    for (uint32_t i = 0; i < tw_cells_in(whole); i++) {
        tw_part one = {whole.resource, i / whole.layer_count, 1, i % whole.layer_count, 1};
        const tw_cell_state *state = &tw_replayed_cell_at(play, one, 0)->state;
        if (imported && !holds_back_every_stage(state))
            TW_FAULT(play->checker, TW_MESSAGE_PLAN_HAZARD,
                     "the application may write '%s' before the frame has read it",
                     tw_resource_of(play->checker, whole)->name);
        if (state->write.scope.access != VK_ACCESS_MEMORY_WRITE_BIT)
            tw_replay_access(play, one, TW_ACCESS_MEMORY, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                             VK_ACCESS_MEMORY_READ_BIT);
    }
}

static void finish_resource(tw_replay *play, uint32_t index) {
    tw_part whole = tw_whole_part(play->checker, index);
    const tw_plan_resource *resource = tw_resource_of(play->checker, whole);
    if (resource->role == TW_ROLE_TEMPORARY) {
        check_release(play, whole);
        return;
    }
    tw_expect_layout(play, whole, layout_between_frames(resource));
    if (resource->role == TW_ROLE_IMPORTED || resource->exported == TW_EXPORT_DEVICE)
        hand_over(play, whole);
}

static void swap_history(tw_replay *play, uint32_t index) {
    tw_part history = tw_whole_part(play->checker, index);
    tw_part previous =
        tw_whole_part(play->checker, tw_resource_of(play->checker, history)->partner);
    tw_expect_layout(play, history, tw_resource_of(play->checker, previous)->resting_layout);
    for (uint32_t i = 0; i < tw_cells_in(history); i++) {
        tw_replayed_cell swapped = *tw_replayed_cell_at(play, history, i);
        *tw_replayed_cell_at(play, history, i) = *tw_replayed_cell_at(play, previous, i);
        *tw_replayed_cell_at(play, previous, i) = swapped;
    }
}

static void play_frame(tw_replay *play) {
    const tw_plan *plan = play->checker->plan;
    for (uint32_t r = 0; r < plan->resources.count; r++)
        start_resource(play, r);
    for (uint32_t s = 0; s <= plan->steps.count; s++) {
        tw_checker_enter(play->checker, s);
        run_commands(play, tw_commands_before(plan, s, play->support));
        if (s < plan->steps.count)
            run_step(play, &plan->steps.items[s]);
    }
    for (uint32_t r = 0; r < plan->resources.count; r++)
        finish_resource(play, r);
    for (uint32_t r = 0; r < plan->resources.count; r++)
        if (plan->resources.items[r].role == TW_ROLE_HISTORY)
            swap_history(play, r);
}

void tw_check_hazards(tw_plan_checker *checker, tw_store_support support) {
    tw_replay play = {checker, support,
                      TW_NEW(checker->arena, tw_replayed_cell, checker->cell_count),
                      .subpass = TW_NONE};
    for (int frame = 0; frame < 2 && !checker->failed; frame++)
        play_frame(&play);
}
