#include "tools/joining/lift.h"

#include "compiler/model/area.h"
#include "compiler/model/edit.h"
#include "compiler/model/member_uses.h"
#include "compiler/model/size.h"
#include "compiler/plan/queues.h"
#include "pack/write/values.h"
#include "support/names.h"

#include <math.h>
#include <string.h>

typedef struct lifter {
    tw_arena *arena;
    const tw_pieces_view *view;
    const tw_packed_found_plan *found;
    const tw_packed *tables;
    tw_frame *frame;
    tw_names passes, resources; // of the frame
    tw_draft draft;
    bool failed;
} lifter;

static const char *pass_name(const tw_packed *tables, uint32_t name) {
    return tw_packed_text(tables, tables->pass_names.items[name].name);
}

static const char *resource_name(const tw_packed *tables, uint32_t name) {
    return tw_packed_text(tables, tables->resource_names.items[name].name);
}

static tw_scope scope_of(tw_packed_scope scope) {
    return (tw_scope){scope.stages, scope.access};
}

static tw_inner_barrier barrier_of(tw_packed_inner_barrier barrier) {
    return (tw_inner_barrier){scope_of(barrier.before), scope_of(barrier.after)};
}

static tw_part part_of(tw_part part) {
    return (tw_part){part.resource, part.mip, part.mip_count, part.layer, part.layer_count};
}

static tw_reference reference_of(tw_packed_reference reference) {
    return (tw_reference){reference.attachment, (VkImageLayout)reference.layout};
}

static bool packs_to(const tw_format_info *format, tw_value value, tw_packed_clear bytes) {
    tw_packed_clear packed = tw_pack_value(format, value);
    return !memcmp(&packed, &bytes, sizeof bytes);
}

// The `clear` or the `fallback` of the frame that has these bytes; or a value that equals none.
static tw_value value_of(const lifter *l, const tw_plan_resource *resource, tw_packed_clear bytes,
                         uint32_t source) {
    const tw_resource *all = l->frame->resources.items;
    const tw_value unknown = {{NAN}};
    if (source) {
        uint32_t name = l->tables->clear_sources.items[source - 1].name;
        uint32_t owner = tw_names_find(&l->resources, resource_name(l->tables, name));
        return owner != TW_NONE && packs_to(resource->format, all[owner].clear, bytes)
                   ? all[owner].clear
                   : unknown;
    }
    // A copy's source may have been drawn into this resource.
    for (uint32_t i = 0; i < l->frame->resources.count; i++) {
        const tw_resource *each = &all[(resource->declared + i) % l->frame->resources.count];
        if (each->has_fallback && packs_to(resource->format, each->fallback, bytes))
            return each->fallback;
    }
    return unknown;
}

static tw_value value_for(const lifter *l, tw_part part, tw_packed_clear bytes, uint32_t source) {
    return value_of(l, &l->draft.plan.resources.items[part.resource], bytes, source);
}

static void lift_resource(lifter *l, uint32_t index) {
    const tw_packed_resource *record = &l->tables->resources.items[index];
    tw_plan_resource *resource = TW_PUSH(l->arena, &l->draft.plan.resources);
    *resource = *l->view->resources[l->found->resource_origins[index]];
    resource->name = resource_name(l->tables, record->name);
    resource->declared = tw_names_find(&l->resources, resource_name(l->tables, record->declared));
    l->failed |= resource->declared == TW_NONE;
    resource->bytes = resource->bytes / resource->samples * record->samples;
    resource->samples = record->samples;
    if (resource->format && resource->size.kind == TW_SIZE_RELATIVE)
        resource->size.scale = record->size.scale;
    resource->role = (tw_role)record->role;
    resource->exported = (tw_export)record->exported;
    resource->partner = record->partner;
    resource->usage = record->usage;
    resource->transient = record->transient;
    resource->first_step = record->first_step;
    resource->last_step = record->last_step;
    resource->resting_layout = (VkImageLayout)record->resting_layout;
    resource->release = scope_of(record->release);
    if (!l->failed)
        resource->clear = value_of(l, resource, record->clear, record->clear_source);
}

static tw_commands lift_commands(const lifter *l, tw_packed_range range) {
    tw_commands commands = {0};
    for (uint32_t i = 0; i < range.count; i++) {
        const tw_packed_command *record = TW_PACKED_AT(l->tables, commands, range) + i;
        tw_command *command = TW_PUSH(l->arena, &commands);
        *command = (tw_command){(tw_command_kind)record->kind,
                                part_of(record->part),
                                scope_of(record->before),
                                scope_of(record->after),
                                (VkImageLayout)record->old_layout,
                                (VkImageLayout)record->new_layout,
                                record->acquires,
                                .for_step = record->for_step};
        if (record->kind == TW_PACKED_FILL)
            command->value = value_for(l, record->part, record->value, record->clear_source);
    }
    return commands;
}

// Adds the copy of this name to the frame, as the compiler would have.
static void add_snapshot(lifter *l, const char *name) {
    for (uint32_t p = 0; p < l->draft.plan.written->passes.count; p++) {
        const tw_pass *reader = &l->draft.plan.written->passes.items[p];
        for (uint32_t u = 0;
             !strncmp(name, reader->name, strlen(reader->name)) && u < reader->uses.count; u++) {
            tw_use use = reader->uses.items[u];
            if (tw_use_is_written(use.kind) ||
                strcmp(name, tw_snapshot_name(l->arena, reader, &use)) != 0)
                continue;
            tw_pass copy = {name,
                            reader->at,
                            TW_PASS_COPY,
                            TW_ACTION_COPY,
                            .skippable = reader->skippable,
                            .gates = reader->gates};
            use.stages = 0;
            for (use.kind = TW_USE_COPY_FROM; use.kind <= TW_USE_COPY_TO; use.kind++)
                *TW_PUSH(l->arena, &copy.uses) = use;
            tw_names_set(l->arena, &l->passes, name, l->frame->passes.count);
            *TW_PUSH(l->arena, &l->frame->passes) = copy;
            return;
        }
    }
}

// The place among a step's passes of the one that has this record, or comes after it.
static uint32_t place_of(const lifter *l, uint32_t step, uint32_t record) {
    const tw_packed_pass *records =
        TW_PACKED_AT(l->tables, passes, l->tables->steps.items[step].passes);
    uint32_t place = 0;
    for (uint32_t i = 0; i < record; i++)
        place += records[i].fusion != TW_PACKED_RIDER;
    return place;
}

// A piece's passes are those of the setting in which it was found.
static uint32_t index_here(lifter *l, const tw_pass *pass) {
    const uint32_t index = tw_names_find(&l->passes, pass->name);
    l->failed |= index >= l->draft.plan.written->passes.count ||
                 l->frame->passes.items[index].uses.count != pass->uses.count;
    return index;
}

static void lift_member(lifter *l, tw_plan_pass *member, const tw_packed_pass *record) {
    member->index = index_here(l, member->declared);
    if (l->failed)
        return;
    member->declared = &l->draft.plan.written->passes.items[member->index];
    member->takes_area = record->takes_area;
    member->uses.items =
        tw_copy(l->arena, member->uses.items, member->uses.count * sizeof *member->uses.items);
    for (uint32_t u = 0; u < member->uses.count; u++) {
        tw_plan_use *use = &member->uses.items[u];
        use->declared = &member->declared->uses.items[u];
        if (use->clear.owner)
            use->clear.owner = l->frame->resources.items[use->declared->resource].clear.owner;
    }
}

// Puts the fused pass into the frame, in its last member's place.
static void declare_fusion(const lifter *l, const tw_plan_pass *pass) {
    const tw_pass *found = pass->declared;
    tw_pass *fused = &l->frame->passes.items[pass->index];
    fused->covers = found->covers;
    fused->covers_stated = found->covers_stated;
    fused->has_area = found->has_area;
    memcpy(fused->area, found->area, sizeof fused->area);
    memcpy(fused->area_fractions, found->area_fractions, sizeof fused->area_fractions);
    memcpy(fused->state.colors, found->state.colors, sizeof fused->state.colors);
    fused->uses = found->uses;
    fused->uses.items = TW_NEW(l->arena, tw_use, found->uses.count);
    for (uint32_t m = pass->fusion->recipe.members.count; m--;) {
        for (uint32_t u = 0; u < pass->fusion->passes[m].uses.count; u++) {
            const uint32_t heir = tw_use_for_member(pass, m, u);
            if (heir == TW_NONE)
                continue;
            fused->uses.items[heir] = *pass->fusion->passes[m].uses.items[u].declared;
            fused->uses.items[heir].identifier = found->uses.items[heir].identifier;
        }
    }
}

static void lift_fusion(lifter *l, const tw_fused_form *form, const tw_packed_pass *carrier,
                        tw_plan_pass *pass) {
    tw_fusion *fusion = tw_copy(l->arena, pass->fusion, sizeof *fusion);
    const uint32_t count = fusion->recipe.members.count;
    fusion->passes = tw_copy(l->arena, fusion->passes, count * sizeof *fusion->passes);
    const tw_packed_pass *rider = carrier - (count - 1);
    for (uint32_t m = 0; m < count; m++)
        lift_member(l, &fusion->passes[m], m == fusion->recipe.carrier ? carrier : rider++);
    pass->fusion = fusion;
    pass->index = fusion->passes[count - 1].index;
    TW_EACH (const tw_rewrite, link, form->links) {
        tw_rewrite *here = TW_PUSH(l->arena, &l->draft.plan.rewrites);
        *here = (tw_rewrite){TW_FUSED, .subjects = link->subjects};
        TW_EACH (const uint32_t, index, link->passes)
            *TW_PUSH(l->arena, &here->passes) =
                index_here(l, &form->work->written->passes.items[*index]);
    }
    if (!l->failed)
        declare_fusion(l, pass);
}

static void lift_pass(lifter *l, tw_step *step, uint32_t index) {
    const tw_packed_pass *record = &l->tables->passes.items[index];
    uint32_t piece = l->found->pass_origins[index];
    if (record->fusion == TW_PACKED_RIDER)
        return;
    tw_plan_pass pass = {0};
    if (piece != TW_NONE)
        pass = *l->view->program->plans[piece].steps.items->passes.items;
    pass.index = tw_names_find(&l->passes, pass_name(l->tables, record->name));
    if (pass.fusion)
        lift_fusion(l, l->view->program->pieces[piece].fusion, record, &pass);
    l->failed |= pass.index == TW_NONE;
    if (l->failed)
        return;
    pass.declared = &l->frame->passes.items[pass.index];
    pass.covers = pass.fusion ? pass.covers : record->covers;
    pass.takes_area = !pass.fusion && record->takes_area;
    pass.uses.items = TW_NEW(l->arena, tw_plan_use, record->uses.count);
    pass.uses.count = pass.uses.capacity = record->uses.count;
    for (uint32_t i = 0; i < record->uses.count; i++) {
        const tw_packed_use *use = TW_PACKED_AT(l->tables, uses, record->uses) + i;
        pass.uses.items[i] = (tw_plan_use){
            i < pass.declared->uses.count ? &pass.declared->uses.items[i] : NULL,
            (tw_use_kind)use->kind,
            part_of(use->part),
            (VkImageLayout)use->layout,
            use->binding,
            use->attachment,
            use->clears || use->after_clear.stages,
            use->cleared_aspect,
            scope_of(use->after_clear),
            .guest_format = use->guest_format ? tw_format_find((VkFormat)use->guest_format) : NULL,
            .guest_channels = use->guest_channels};
        if (pass.uses.items[i].clears || use->attachment != TW_PACKED_NONE)
            pass.uses.items[i].clear = value_for(l, use->part, use->clear, use->clear_source);
    }
    *TW_PUSH(l->arena, &step->passes) = pass;
}

static tw_attachment lift_attachment(const lifter *l, const tw_packed_attachment *record) {
    tw_attachment attachment = {part_of(record->part),
                                (tw_load)(record->replaced_by ? record->area_load : record->load),
                                (tw_store)record->store,
                                .first_layout = (VkImageLayout)record->first_layout,
                                .last_layout = (VkImageLayout)record->last_layout,
                                .resolve_target = record->resolve_target,
                                .within_area = record->replaced_by,
                                .cleared_aspect = record->cleared_aspect};
    if (attachment.load == TW_LOAD_CLEAR || attachment.cleared_aspect)
        attachment.clear = value_for(l, record->part, record->clear, record->clear_source);
    return attachment;
}

static void lift_subpasses(const lifter *l, uint32_t index, tw_step *step) {
    const tw_packed_step *record = &l->tables->steps.items[index];
    for (uint32_t support = 0; support < 2; support++)
        step->synchronization[support].closing =
            TW_NEW(l->arena, tw_inner_barrier, record->subpasses.count);
    for (uint32_t s = 0; s < record->subpasses.count; s++) {
        const tw_packed_subpass *from = TW_PACKED_AT(l->tables, subpasses, record->subpasses) + s;
        tw_subpass *subpass = TW_PUSH(l->arena, &step->subpasses);
        const uint32_t first = place_of(l, index, from->first_pass);
        *subpass = (tw_subpass){first,
                                place_of(l, index, from->first_pass + from->pass_count) - first,
                                from->color_count,
                                .depth = reference_of(from->depth),
                                .depth_resolve = reference_of(from->depth_resolve),
                                .feedback = barrier_of(from->feedback)};
        for (uint32_t i = 0; i < TW_PACKED_MAX_COLORS; i++) {
            subpass->colors[i] = reference_of(from->colors[i]);
            subpass->resolves[i] = reference_of(from->resolves[i]);
        }
        for (uint32_t i = 0; i < from->inputs.count; i++)
            *TW_PUSH(l->arena, &subpass->inputs) =
                reference_of(TW_PACKED_AT(l->tables, references, from->inputs)[i]);
        for (uint32_t i = 0; i < from->preserved.count; i++)
            *TW_PUSH(l->arena, &subpass->preserved) =
                TW_PACKED_AT(l->tables, references, from->preserved)[i].attachment;
        for (uint32_t support = 0; support < 2; support++)
            step->synchronization[support].closing[s] = barrier_of(from->closing[support]);
    }
}

static tw_fixup lift_fixup(const lifter *l, uint32_t step, const tw_packed_fixup *record) {
    bool fills = record->kind == TW_PACKED_FIXUP_FILL;
    tw_fixup fixup = {fills ? TW_FIXUP_FILL : TW_FIXUP_RESOLVE,
                      place_of(l, step, record->pass),
                      .part = part_of(record->part),
                      .attachment = record->attachment,
                      .scope = scope_of(record->scope),
                      .layout = (VkImageLayout)record->layout};
    if (fills)
        fixup.value = value_for(l, record->part, record->value, record->clear_source);
    for (uint32_t i = 0; i < record->watchers.count; i++) {
        tw_packed_watcher watcher = TW_PACKED_AT(l->tables, watchers, record->watchers)[i];
        *TW_PUSH(l->arena, &fixup.watchers) =
            (tw_pass_place){watcher.step, place_of(l, watcher.step, watcher.pass)};
    }
    return fixup;
}

// A pack has none, since the runtime finds it in the same way.
static tw_rectangle render_area_of(const lifter *l, const tw_step *step) {
    tw_part part = step->attachments.items->part;
    const uint32_t *extent = l->draft.plan.resources.items[part.resource].extent;
    tw_size size = {TW_SIZE_PIXELS, .pixels = {extent[0], extent[1], 1}};
    tw_pass_node node = {.shape = {tw_mip_size(size, part.mip)}};
    TW_EACH (const tw_attachment, attachment, step->attachments)
        if (!attachment->within_area && tw_starts_whole(attachment))
            return tw_whole_rectangle(&node, l->draft.sizing);
    tw_rectangle area = {0};
    TW_EACH (const tw_plan_pass, pass, step->passes) {
        node.pass = pass->declared;
        area = tw_enclose(area, tw_drawn_rectangle(&node, l->draft.sizing));
    }
    return area;
}

static void lift_step(lifter *l, uint32_t index) {
    const tw_packed *tables = l->tables;
    const tw_packed_step *record = &tables->steps.items[index];
    tw_step *step = TW_PUSH(l->arena, &l->draft.plan.steps);
    *step =
        (tw_step){(tw_pass_kind)record->kind, .samples = record->samples, .views = record->views};
    for (uint32_t i = 0; i < record->passes.count; i++)
        lift_pass(l, step, record->passes.first + i);
    for (uint32_t i = 0; i < record->attachments.count; i++)
        *TW_PUSH(l->arena, &step->attachments) =
            lift_attachment(l, TW_PACKED_AT(tables, attachments, record->attachments) + i);
    lift_subpasses(l, index, step);
    for (uint32_t i = 0; i < record->fixups.count; i++)
        *TW_PUSH(l->arena, &step->fixups) =
            lift_fixup(l, index, TW_PACKED_AT(tables, fixups, record->fixups) + i);
    for (uint32_t support = 0; support < 2; support++) {
        const tw_packed_synchronization *from = &record->synchronization[support];
        step->synchronization[support].commands = lift_commands(l, from->commands);
        for (uint32_t i = 0; i < from->dependencies.count; i++) {
            const tw_packed_dependency *each =
                TW_PACKED_AT(tables, dependencies, from->dependencies) + i;
            *TW_PUSH(l->arena, &step->synchronization[support].dependencies) = (tw_dependency){
                each->from, each->to, scope_of(each->before), scope_of(each->after)};
        }
    }
    if (step->attachments.count)
        step->render_area = render_area_of(l, step);
}

// A copy that is gone was either drawn in place or fed nothing, and then it is the same.
static void list_culled(lifter *l) {
    tw_plan *plan = &l->draft.plan;
    bool *runs = TW_NEW(l->arena, bool, l->frame->passes.count);
    TW_EACH (const tw_step, step, plan->steps)
        TW_EACH (const tw_plan_pass, pass, step->passes)
            for (uint32_t m = 0; m < tw_members_of(pass).count; m++)
                runs[tw_members_of(pass).items[m].index] = true;
    for (uint32_t i = 0; i < l->frame->passes.count; i++)
        if (!runs[i])
            *TW_PUSH(l->arena, &plan->culled) =
                (tw_culled_pass){i, l->frame->passes.items[i].kind == TW_PASS_COPY, ""};
}

tw_plan *tw_lift_plan(tw_arena *arena, const tw_pieces_view *view,
                      const tw_packed_found_plan *found, const tw_frame *frame) {
    const tw_program *program = view->program;
    const tw_packed *tables = &found->tables;
    const tw_work work = {arena, .platform = program->description->platform};
    const tw_sizing sizing = {{program->extent[0], program->extent[1]}, program->scales};
    lifter l = {arena, view, found, tables, TW_NEW(arena, tw_frame, 1)};
    *l.frame = tw_copy_frame(arena, frame);
    l.draft = (tw_draft){arena, &work, &sizing, program->schedule == TW_SCHEDULE_NAIVE,
                         .plan = {frame, l.frame,
                                  .screen_formats = {(VkFormat)found->plan->screen_formats[0],
                                                     (VkFormat)found->plan->screen_formats[1]},
                                  .full_scales = found->plan->full_scales,
                                  .widens_callbacks = found->plan->widens_callbacks,
                                  .traffic_bytes = tw_packed_number(found->plan->traffic_bytes)}};
    for (uint32_t i = 0; i < frame->passes.count; i++)
        tw_names_set(arena, &l.passes, frame->passes.items[i].name, i);
    for (uint32_t i = 0; i < frame->resources.count; i++)
        tw_names_set(arena, &l.resources, frame->resources.items[i].name, i);
    for (uint32_t i = 0; i < tables->passes.count; i++)
        if (found->pass_origins[i] == TW_NONE)
            add_snapshot(&l, pass_name(tables, tables->passes.items[i].name));
    for (uint32_t i = 0; i < tables->resources.count; i++)
        lift_resource(&l, i);
    for (uint32_t i = 0; i < tables->steps.count && !l.failed; i++)
        lift_step(&l, i);
    if (l.failed)
        return NULL;
    for (uint32_t support = 0; support < 2; support++)
        l.draft.plan.end[support] = lift_commands(&l, found->plan->end[support]);
    list_culled(&l);
    tw_place_memory(&l.draft);
    tw_plan_queues(&l.draft);
    tw_predict_bins(&l.draft);
    return tw_copy(arena, &l.draft.plan, sizeof(tw_plan));
}
