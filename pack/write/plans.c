// Packs names, scales and plans. Owned ranges are filled in the order of their owner's fields.
#include "pack/write/enumerations.h"
#include "pack/write/gates.h"
#include "pack/write/members.h"
#include "pack/write/passes.h"
#include "pack/write/settings.h"

#include <string.h>

static tw_packed_inner_barrier pack_inner_barrier(tw_inner_barrier barrier) {
    return (tw_packed_inner_barrier){tw_pack_scope(barrier.before), tw_pack_scope(barrier.after)};
}

static tw_packed_reference pack_reference(tw_reference reference) {
    return (tw_packed_reference){reference.attachment, reference.layout};
}

static uint32_t at_least_one(uint32_t number) {
    return number ? number : 1;
}

static tw_packed_range put_formats(tw_tables *tables, const tw_plan_resource *resource) {
    uint32_t count = resource->format ? resource->other_formats.count + 1 : 0;
    tw_packed_format *formats = TW_NEW(tables->arena, tw_packed_format, count);
    for (uint32_t i = 0; i < count; i++) {
        const tw_format_info *format =
            i ? tw_format_find(resource->other_formats.items[i - 1]) : resource->format;
        uint32_t aspects = (format->channels ? VK_IMAGE_ASPECT_COLOR_BIT : 0) |
                           (format->depth_bits ? VK_IMAGE_ASPECT_DEPTH_BIT : 0) |
                           (format->stencil ? VK_IMAGE_ASPECT_STENCIL_BIT : 0);
        formats[i] = (tw_packed_format){format->format, aspects, format->bytes, format->encoding,
                                        tw_put_string(tables, format->name)};
    }
    return tw_put_shared(tables, TW_PACKED_FORMATS, formats, count);
}

static void put_resource(const tw_packing *state, uint32_t index) {
    const tw_plan_resource *resource = &state->plan->resources.items[index];
    const char *declared = state->plan->frame->resources.items[resource->declared].name;
    bool paired = resource->role == TW_ROLE_HISTORY || resource->role == TW_ROLE_PREVIOUS;
    bool used = resource->first_step <= resource->last_step && resource->first_step != TW_NONE;
    tw_packed_resource record = {
        .name = tw_index_by_id(state->resource_names, resource->name),
        .declared = tw_index_by_id(state->resource_names, declared),
        .role = resource->role,
        .exported = resource->exported,
        .partner = paired ? resource->partner : TW_PACKED_NONE,
        .resolved = resource->resolved,
        .object = resource->object,
        .buffer_bytes = tw_wide(resource->buffer_bytes),
        .formats = put_formats(state->tables, resource),
        .features = resource->features,
        .size = tw_pack_size(state, resource->format || resource->size.rule ? resource->size
                                                                            : (tw_size){0}),
        .type = resource->type,
        .samples = resource->samples,
        .mips = resource->mips,
        .least_mips = resource->least_mips,
        .layers = resource->layers,
        .usage = resource->usage,
        .transient = resource->transient,
        .by_uv = resource->by_uv,
        .must_filter =
            (resource->features & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT) != 0,
        .channels = resource->channels,
        .like_screen = resource->like_screen,
        .level = resource->level,
        .clear = tw_pack_clear(state, index, resource->clear),
        .clear_source = tw_clear_source(state, resource->clear),
        .first_step = used ? resource->first_step : 0,
        .last_step = used ? resource->last_step : 0,
        .resting_layout = resource->resting_layout,
        .release = tw_pack_scope(resource->release),
    };
    state->tables->features |= resource->least_mips ? TW_PACKED_GATED : 0;
    tw_put(state->tables, TW_PACKED_RESOURCES, &record);
}

static tw_packed_range put_commands(const tw_packing *state, tw_commands commands) {
    tw_packed_range range = tw_next_range(state->tables, TW_PACKED_COMMANDS, commands.count);
    for (uint32_t i = 0; i < commands.count; i++) {
        const tw_command *command = &commands.items[i];
        tw_packed_command record = {
            .kind = command->kind,
            .part = command->part,
            .before = tw_pack_scope(command->before),
            .after = tw_pack_scope(command->after),
            .old_layout = command->old_layout,
            .new_layout = command->new_layout,
            .acquires = command->acquires,
            .for_step = command->for_step,
            .value = tw_pack_clear(state, command->part.resource, command->value),
            .clear_source = tw_clear_source(state, command->value),
        };
        tw_put(state->tables, TW_PACKED_COMMANDS, &record);
    }
    return range;
}

static tw_packed_synchronization put_synchronization(const tw_packing *state,
                                                     const tw_synchronization *given) {
    tw_packed_range dependencies =
        tw_next_range(state->tables, TW_PACKED_DEPENDENCIES, given->dependencies.count);
    for (uint32_t i = 0; i < dependencies.count; i++) {
        const tw_dependency *each = &given->dependencies.items[i];
        tw_packed_dependency record = {each->from, each->to, tw_pack_scope(each->before),
                                       tw_pack_scope(each->after)};
        tw_put(state->tables, TW_PACKED_DEPENDENCIES, &record);
    }
    return (tw_packed_synchronization){put_commands(state, given->commands), dependencies};
}

static uint32_t first_user(const tw_step *step, uint32_t attachment) {
    for (uint32_t p = 0;; p++)
        for (uint32_t i = 0; i < step->passes.items[p].uses.count; i++)
            if (step->passes.items[p].uses.items[i].attachment == attachment)
                return p;
}

static void put_attachment(const tw_packing *state, const tw_step *step, uint32_t index) {
    const tw_attachment *attachment = &step->attachments.items[index];
    tw_packed_attachment record = {
        .part = attachment->part,
        .load = attachment->load,
        .store = attachment->store,
        .clear = tw_pack_clear(state, attachment->part.resource, attachment->clear),
        .first_layout = attachment->first_layout,
        .last_layout = attachment->last_layout,
        .resolve_target = attachment->resolve_target,
        .clear_source = attachment->load == TW_LOAD_CLEAR || attachment->cleared_aspect
                            ? tw_clear_source(state, attachment->clear)
                            : 0,
        .cleared_aspect = attachment->cleared_aspect,
    };
    if (attachment->within_area) {
        record.load = TW_PACKED_LOAD;
        record.area_load = attachment->load;
        record.replaced_by = tw_pass_records(step, first_user(step, index) + 1);
    }
    tw_put(state->tables, TW_PACKED_ATTACHMENTS, &record);
}

static void put_subpass(tw_tables *tables, const tw_step *step, uint32_t index) {
    const tw_subpass *subpass = &step->subpasses.items[index];
    const tw_packed_reference unused = {TW_PACKED_NONE, VK_IMAGE_LAYOUT_UNDEFINED};
    tw_packed_subpass record = {
        .first_pass = tw_pass_records(step, subpass->first_pass),
        .pass_count = tw_pass_records(step, subpass->first_pass + subpass->pass_count) -
                      tw_pass_records(step, subpass->first_pass),
        .color_count = subpass->color_count,
        .depth = pack_reference(subpass->depth),
        .depth_resolve = pack_reference(subpass->depth_resolve),
        .feedback = pack_inner_barrier(subpass->feedback),
    };
    for (uint32_t i = 0; i < TW_PACKED_MAX_COLORS; i++) {
        record.colors[i] = i < subpass->color_count ? pack_reference(subpass->colors[i]) : unused;
        record.resolves[i] =
            i < subpass->color_count ? pack_reference(subpass->resolves[i]) : unused;
    }
    for (uint32_t i = 0; i < 2; i++)
        if (step->synchronization[i].closing)
            record.closing[i] = pack_inner_barrier(step->synchronization[i].closing[index]);
    record.inputs = tw_next_range(tables, TW_PACKED_REFERENCES, subpass->inputs.count);
    for (uint32_t i = 0; i < subpass->inputs.count; i++) {
        tw_packed_reference input = pack_reference(subpass->inputs.items[i]);
        tw_put(tables, TW_PACKED_REFERENCES, &input);
    }
    record.preserved = tw_next_range(tables, TW_PACKED_REFERENCES, subpass->preserved.count);
    for (uint32_t i = 0; i < subpass->preserved.count; i++)
        tw_put(tables, TW_PACKED_REFERENCES, &(tw_packed_reference){subpass->preserved.items[i]});
    tw_put(tables, TW_PACKED_SUBPASSES, &record);
}

static void put_fixup(const tw_packing *state, const tw_step *step, const tw_fixup *fixup) {
    tw_packed_fixup record = {
        .kind = fixup->kind == TW_FIXUP_FILL ? TW_PACKED_FIXUP_FILL : TW_PACKED_FIXUP_RESOLVE,
        .pass = tw_pass_records(step, fixup->pass),
        .part = fixup->part,
        .attachment = fixup->attachment,
        .value = tw_pack_clear(state, fixup->part.resource, fixup->value),
        .clear_source = tw_clear_source(state, fixup->value),
        .watchers = tw_put_watchers(state->tables, state->plan, fixup),
        .scope = tw_pack_scope(fixup->scope),
        .layout = fixup->layout,
    };
    tw_put(state->tables, TW_PACKED_FIXUPS, &record);
}

static void put_step(const tw_packing *state, const tw_step *step) {
    tw_tables *tables = state->tables;
    tw_packed_step record = {
        .kind = step->kind,
        .passes =
            tw_next_range(tables, TW_PACKED_PASSES, tw_pass_records(step, step->passes.count)),
        .attachments = tw_next_range(tables, TW_PACKED_ATTACHMENTS, step->attachments.count),
        .subpasses = tw_next_range(tables, TW_PACKED_SUBPASSES, step->subpasses.count),
        .samples = at_least_one(step->samples),
        .views = at_least_one(step->views),
        .tiling = step->tiling,
        .bins = {step->bins.count[0], step->bins.count[1]},
        .bin_extent = {step->bins.extent[0], step->bins.extent[1]},
        .loaded_bytes = tw_wide(step->traffic.loaded),
        .stored_bytes = tw_wide(step->traffic.stored),
        .resolved_bytes = tw_wide(step->traffic.resolved),
    };
    for (uint32_t i = 0; i < step->passes.count; i++)
        tw_put_pass(state, &step->passes.items[i]);
    for (uint32_t i = 0; i < step->attachments.count; i++)
        put_attachment(state, step, i);
    for (uint32_t i = 0; i < step->subpasses.count; i++)
        put_subpass(tables, step, i);
    for (uint32_t i = 0; i < 2; i++)
        record.synchronization[i] = put_synchronization(state, &step->synchronization[i]);
    record.fixups = tw_next_range(tables, TW_PACKED_FIXUPS, step->fixups.count);
    for (uint32_t i = 0; i < step->fixups.count; i++)
        put_fixup(state, step, &step->fixups.items[i]);
    tw_put(tables, TW_PACKED_STEPS, &record);
}

static void put_plan(const tw_packing *state, tw_packed_range needs, bool is_piece) {
    const tw_plan *plan = state->plan;
    tw_packed_plan record = {
        .setting = tw_put_string(state->tables, is_piece ? "" : plan->frame->setting),
        .resources = tw_next_range(state->tables, TW_PACKED_RESOURCES, plan->resources.count),
        .steps = tw_next_range(state->tables, TW_PACKED_STEPS, plan->steps.count),
        .traffic_bytes = tw_wide(plan->traffic_bytes),
        .memory_bytes = tw_wide(plan->memory_bytes),
        .needs = needs,
        .stand_in = plan->stand_in,
        .screen_formats = {plan->screen_formats[0], plan->screen_formats[1]},
        .full_scales = plan->full_scales,
        .widens_callbacks = plan->widens_callbacks,
    };
    state->tables->features |= plan->stand_in ? TW_PACKED_GUESTS : 0;
    // A piece has few of its frame's resources, and its uses clear only those.
    for (uint32_t i = 0; i < (is_piece ? plan->resources.count : plan->frame->resources.count);
         i++) {
        const tw_resource *declared =
            &plan->frame->resources.items[is_piece ? plan->resources.items[i].declared : i];
        uint32_t name = tw_index_by_id(state->resource_names, declared->name);
        state->clear_sources[name] = tw_put_clear_source(state->tables, name, declared);
    }
    for (uint32_t i = 0; i < plan->resources.count; i++)
        put_resource(state, i);
    for (uint32_t i = 0; i < plan->steps.count; i++)
        put_step(state, &plan->steps.items[i]);
    for (uint32_t i = 0; i < 2; i++)
        record.end[i] = put_commands(state, plan->end[i]);
    tw_put(state->tables, TW_PACKED_PLANS, &record);
}

static tw_strings put_names(tw_tables *tables, tw_packed_table table, tw_strings names) {
    tw_strings sorted = tw_sort_by_id(tables, names);
    for (uint32_t i = 0; i < sorted.count; i++) {
        tw_packed_name record = tw_put_name(tables, sorted.items[i]);
        tw_put(tables, table, &record);
    }
    return sorted;
}

typedef TW_LIST(const tw_frame *) frames;

// The description's, and those of the plans.
static frames list_frames(tw_arena *arena, const tw_program *program) {
    frames all = {0};
    tw_table listed = {0};
    TW_EACH (const tw_frame, frame, program->description->frames)
        *TW_PUSH(arena, &all) = frame;
    for (uint32_t i = 0; i < program->plan_count; i++) {
        const tw_frame *frame = program->plans[i].frame;
        if (tw_table_add(arena, &listed, tw_hash_bytes(&frame, sizeof frame), frame))
            *TW_PUSH(arena, &all) = frame;
    }
    return all;
}

static void put_pass_and_resource_names(tw_packing *state, const tw_program *program, frames all) {
    tw_arena *arena = state->tables->arena;
    tw_strings passes = {0}, resources = {0};
    for (uint32_t f = 0; f < all.count; f++) {
        const tw_frame *frame = all.items[f];
        TW_EACH (const tw_pass, pass, frame->passes)
            *TW_PUSH(arena, &passes) = pass->name;
        TW_EACH (const tw_skip_group, group, frame->skip_groups)
            for (uint32_t i = 0; i < group->names.count; i++)
                *TW_PUSH(arena, &passes) = group->names.items[i];
        TW_EACH (const tw_disabled_pass, pass, frame->disabled)
            *TW_PUSH(arena, &passes) = pass->name;
        TW_EACH (const tw_resource, resource, frame->resources)
            *TW_PUSH(arena, &resources) = resource->name;
    }
    for (uint32_t i = 0; i < program->plan_count; i++)
        TW_EACH (const tw_plan_resource, resource, program->plans[i].resources)
            *TW_PUSH(arena, &resources) = resource->name;
    tw_list_joined_names(arena, program, &passes, &resources);
    state->pass_names = put_names(state->tables, TW_PACKED_PASS_NAMES, passes);
    state->resource_names = put_names(state->tables, TW_PACKED_RESOURCE_NAMES, resources);
}

static void put_scales(tw_tables *tables, const tw_program *program) {
    const tw_frame *frame = &program->description->frames.items[0];
    tw_strings names = {0};
    for (uint32_t i = 0; i < frame->scales.count; i++) {
        tw_packed_name name = tw_put_name(tables, frame->scales.items[i].name);
        tw_packed_scale record = {
            name.id, name.name, {program->scales[i].numerator, program->scales[i].denominator}};
        tw_put(tables, TW_PACKED_SCALES, &record);
        *TW_PUSH(tables->arena, &names) = frame->scales.items[i].name;
    }
    tw_sort_by_id(tables, names);
}

void tw_put_plans(tw_tables *tables, const tw_program *program, const tw_built_passes *requests,
                  const tw_packed_range *needs) {
    tw_packing state = {.tables = tables, .build = requests ? requests->build : NULL};
    if (requests)
        state.shader_names = tw_shader_order(tables, requests->build);
    const frames all = list_frames(tables->arena, program);
    put_scales(tables, program);
    put_pass_and_resource_names(&state, program, all);
    tw_put_settings(tables, program, state.pass_names, state.resource_names);
    state.repeat_names = tw_put_repeats(tables, all.items, all.count);
    state.skip_groups = tw_put_skip_groups(tables, all.items, all.count, state.pass_names);
    state.clear_sources = TW_NEW(tables->arena, uint32_t, state.resource_names.count);
    // What no setting uses has no piece, yet its `clear` may be set.
    for (uint32_t f = 0; program->pieces && f < program->description->frames.count; f++)
        TW_EACH (const tw_resource, resource, program->description->frames.items[f].resources)
            tw_put_clear_source(tables, tw_index_by_id(state.resource_names, resource->name),
                                resource);
    for (uint32_t i = 0; i < program->plan_count; i++) {
        state.plan = &program->plans[i];
        state.programs_of_pass = requests ? requests->programs_of_pass[i] : NULL;
        put_plan(&state, needs ? needs[i] : (tw_packed_range){0}, program->pieces);
    }
}
