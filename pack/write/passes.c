#include "pack/write/passes.h"

#include "compiler/model/member_uses.h"
#include "pack/write/gates.h"
#include "pack/write/states.h"

#include <string.h>

// An image that is drawn straight into another only at the full scale keeps its name meanwhile.
static bool is_guest(const tw_plan *plan, const tw_plan_use *use) {
    return use->guest_format ||
           (plan->full_scales && use->part.resource != TW_NONE &&
            plan->resources.items[use->part.resource].declared != use->declared->resource);
}

static void put_use(const tw_packing *state, const tw_plan_use *use) {
    tw_packed_name name =
        use->declared ? tw_put_name(state->tables, use->declared->name) : (tw_packed_name){0};
    tw_packed_use record = {
        .kind = use->kind,
        .id = name.id,
        .name = name.name,
        .part = use->part,
        .layout = use->layout,
        .binding = use->binding,
        .attachment = use->attachment,
        .clears = use->clears && use->attachment != TW_NONE,
        .cleared_aspect = use->cleared_aspect,
        .was_sampled =
            use->kind == TW_USE_READ && use->declared && use->declared->kind == TW_USE_SAMPLE,
        .after_clear = tw_pack_scope(use->after_clear),
        .clear = tw_pack_clear(state, use->part.resource, use->clear),
        .clear_source = tw_clear_source(state, use->clear),
    };
    if (use->declared && is_guest(state->plan, use)) {
        const char *guest = state->plan->frame->resources.items[use->declared->resource].name;
        record.guest = tw_index_by_id(state->resource_names, guest) + 1;
        record.guest_channels = use->guest_channels;
        state->tables->features |= TW_PACKED_GUESTS;
    }
    if (use->after_clear.stages || (use->declared && use->declared->cleared_aspect))
        state->tables->features |= TW_PACKED_MORE_CLEARS;
    state->tables->features |= tw_use_is_rate_map(use->kind) ? TW_PACKED_RATE_MAPS : 0;
    tw_put(state->tables, TW_PACKED_USES, &record);
}

static void put_binding(const tw_packing *state, const tw_plan_pass *pass, uint32_t index) {
    const tw_binding *binding = &pass->interface.bindings.items[index];
    uint32_t use = 0;
    while (use < pass->uses.count && pass->uses.items[use].binding != index)
        use++;
    tw_packed_binding record = {
        .kind = binding->kind,
        .use = use,
        .stages = binding->stages,
        .view_type = binding->view_type,
        .sampler = {binding->sampler.filter == TW_FILTER_LINEAR, binding->sampler.wrap,
                    binding->sampler.compare, binding->sampler.compare_op},
        .uv_slot = TW_PACKED_NONE,
        .reduction = binding->sampler.reduction,
    };
    uint32_t resource = pass->uses.items[use].part.resource;
    if (pass->facts && resource != TW_NONE && state->plan->resources.items[resource].size.rule)
        record.block_bytes = (uint32_t)pass->facts->bindings[index].reach;
    // A turn renumbers a pixel's samples, and moves them unless there are four.
    record.stays_upright =
        binding->rules.resolved_samples && binding->rules.resolved_samples != 4 &&
        state->plan->frame->resources.items[pass->uses.items[use].declared->resource].samples > 1;
    // A shader that reduces by itself must get single texels.
    if (record.reduction && binding->rules.interpolates)
        record.reduction = record.sampler.linear = 0;
    state->tables->features |= record.reduction ? TW_PACKED_FULL_STATE : 0;
    tw_put(state->tables, TW_PACKED_BINDINGS, &record);
}

static void put_sweep(const tw_packing *state, const tw_pass *pass, const tw_sweep *sweep) {
    tw_tables *tables = state->tables;
    tw_packed_choice *choices = TW_NEW(tables->arena, tw_packed_choice, sweep->keywords.count);
    for (uint32_t i = 0; i < sweep->keywords.count; i++)
        choices[i] = (tw_packed_choice){tw_packed_hash(sweep->keywords.items[i].name),
                                        tw_packed_hash_value(sweep->keywords.items[i].value)};
    tw_packed_sweep record = {.shader = TW_PACKED_NONE};
    if (sweep->shader != TW_NONE)
        record.shader = tw_index_by_id(state->shader_names,
                                       state->plan->frame->shaders.items[sweep->shader].name);
    record.choices = tw_put_shared(tables, TW_PACKED_CHOICES, choices, sweep->keywords.count);
    record.state = tw_put_state(tables, pass, sweep);
    tw_put(tables, TW_PACKED_SWEEPS, &record);
}

static void put_draw(const tw_packing *state, const tw_pass *pass, tw_packed_pass *record) {
    tw_tables *tables = state->tables;
    const tw_draw *draw = &pass->draw;
    tw_packed_name *layers = TW_NEW(tables->arena, tw_packed_name, draw->layers.count);
    for (uint32_t i = 0; i < draw->layers.count; i++)
        layers[i] = tw_put_name(tables, draw->layers.items[i]);
    record->layers = tw_put_shared(tables, TW_PACKED_LAYERS, layers, draw->layers.count);
    record->sort = draw->sort;
    record->sweeps = tw_next_range(tables, TW_PACKED_SWEEPS, draw->sweeps.count);
    for (uint32_t i = 0; i < draw->sweeps.count; i++)
        put_sweep(state, pass, &draw->sweeps.items[i]);
}

static void pack_dispatch(const tw_packing *state, const tw_plan_pass *pass,
                          tw_packed_pass *record) {
    const tw_dispatch *dispatch = &pass->declared->dispatch;
    if (dispatch->indirect) {
        record->dispatch = TW_PACKED_DISPATCH_INDIRECT;
    } else if (dispatch->resource != TW_NONE) {
        record->dispatch = TW_PACKED_DISPATCH_COVER;
        record->cover = tw_pack_size(state, pass->dispatch_size);
        record->cover_mip = pass->dispatch_mip == TW_NONE ? 0 : pass->dispatch_mip;
    } else {
        memcpy(record->groups, dispatch->groups, sizeof record->groups);
    }
}

// The range is shared, since the runtime finds passes of one form by comparing these records.
static void put_pass_program(tw_tables *tables, const tw_pass_program *program) {
    uint32_t count = program->alternatives.count;
    tw_packed_alternative *alternatives = TW_NEW(tables->arena, tw_packed_alternative, count);
    for (uint32_t i = 0; i < count; i++) {
        alternatives[i].program = program->alternatives.items[i].set;
        for (uint32_t color = 0; color < TW_PACKED_MAX_COLORS; color++)
            alternatives[i].formats[color] = program->alternatives.items[i].formats[color];
    }
    tw_packed_pass_program record = {
        program->set, tw_put_shared(tables, TW_PACKED_ALTERNATIVES, alternatives, count)};
    tw_put(tables, TW_PACKED_PASS_PROGRAMS, &record);
}

// `written` is the same pass, or a member of it.
static tw_packed_pass pack_pass(const tw_packing *state, const tw_plan_pass *pass,
                                const tw_plan_pass *written) {
    tw_tables *tables = state->tables;
    const tw_pass *declared = written->declared;
    tw_indices programs = state->build ? state->programs_of_pass[written->index] : (tw_indices){0};
    tw_packed_pass record = {
        .name = tw_index_by_id(state->pass_names, declared->name),
        .action = declared->action,
        .skippable = declared->skippable,
        .async = declared->async,
        .covers = written->covers,
        .uses = tw_next_range(tables, TW_PACKED_USES, pass->uses.count),
        .bindings = tw_next_range(tables, TW_PACKED_BINDINGS, pass->interface.bindings.count),
        .programs = tw_next_range(tables, TW_PACKED_PASS_PROGRAMS, programs.count),
        .state = tw_put_state(tables, pass->declared, NULL),
        .has_area = declared->has_area,
        .takes_area = written->takes_area,
        .secondary = declared->secondary,
        .member_uses = tw_next_range(tables, TW_PACKED_MEMBER_USES, 0),
        .cover = tw_pack_size(state, (tw_size){0}),
    };
    memcpy(record.area, declared->area, sizeof record.area);
    memcpy(record.area_fractions, declared->area_fractions, sizeof record.area_fractions);
    tables->features |= record.area_fractions[2] > 0 ? TW_PACKED_AREA_FRACTIONS : 0;
    for (uint32_t i = 0; i < record.uses.count; i++)
        put_use(state, &pass->uses.items[i]);
    for (uint32_t i = 0; i < record.bindings.count; i++)
        put_binding(state, pass, i);
    for (uint32_t i = 0; i < programs.count; i++)
        put_pass_program(tables, &state->build->pass_programs.items[programs.items[i]]);
    if (declared->view)
        record.view = tw_put_name(tables, declared->view);
    if (declared->action == TW_ACTION_DRAW)
        put_draw(state, declared, &record);
    if (declared->action == TW_ACTION_COMPUTE)
        pack_dispatch(state, pass, &record);
    tw_put_gates(tables, state->plan, declared, &state->skip_groups, state->repeat_names, &record);
    return record;
}

static void put_member_use(const tw_packing *state, const tw_plan_pass *fused, uint32_t member,
                           uint32_t index) {
    const tw_plan_pass *own = &fused->fusion->passes[member];
    const tw_plan_use *use = &own->uses.items[index];
    const tw_packed_name name = tw_put_name(state->tables, use->declared->name);
    const char *resource = state->plan->written->resources.items[use->declared->resource].name;
    tw_packed_member_use record = {use->declared->kind,
                                   name.id,
                                   name.name,
                                   tw_use_for_member(fused, member, index),
                                   tw_index_by_id(state->resource_names, resource),
                                   .mip = use->part.mip,
                                   .layer = use->part.layer};
    const tw_format_info *format =
        use->kind == TW_USE_COLOR ? own->interface.outputs.items[index].format
        : use->binding != TW_NONE ? own->interface.bindings.items[use->binding].format
                                  : NULL;
    record.format = format ? format->format : 0;
    if (use->kind == TW_USE_COLOR || use->kind == TW_USE_STORAGE_WRITE) {
        record.clear = tw_pack_value(format, use->clear);
        record.clear_source = tw_clear_source(state, use->clear);
        record.clear_row =
            fused->fusion->recipe.members.items[member].first_row + TW_ROWS_BEFORE_CLEARS +
            (use->kind == TW_USE_COLOR ? index : tw_outputs_before(&own->interface, use->binding));
    }
    tw_put(state->tables, TW_PACKED_MEMBER_USES, &record);
}

static void put_member(const tw_packing *state, const tw_plan_pass *fused, uint32_t member) {
    const tw_plan_pass *own = &fused->fusion->passes[member];
    const bool is_carrier = own == tw_carrier_of(fused);
    const tw_plan_pass rider = {own->declared, .dispatch_size = fused->dispatch_size,
                                .dispatch_mip = fused->dispatch_mip};
    tw_packed_pass record = pack_pass(state, is_carrier ? fused : &rider, own);
    for (uint32_t m = 0; m < fused->fusion->recipe.members.count; m++)
        if (fused->fusion->recipe.members.items[m].is_captured && (is_carrier || m == member))
            record.capture = m + 1;
    record.fusion = is_carrier ? TW_PACKED_CARRIER : TW_PACKED_RIDER;
    record.first_row = fused->fusion->recipe.members.items[member].first_row;
    record.member_uses.count = own->uses.count;
    for (uint32_t i = 0; i < own->uses.count; i++)
        put_member_use(state, fused, member, i);
    state->tables->features |= TW_PACKED_FUSED;
    tw_put(state->tables, TW_PACKED_PASSES, &record);
}

void tw_put_pass(const tw_packing *state, const tw_plan_pass *pass) {
    if (!pass->fusion) {
        const tw_packed_pass record = pack_pass(state, pass, pass);
        tw_put(state->tables, TW_PACKED_PASSES, &record);
        return;
    }
    for (uint32_t m = 0; m < pass->fusion->recipe.members.count; m++)
        if (m != pass->fusion->recipe.carrier)
            put_member(state, pass, m);
    put_member(state, pass, pass->fusion->recipe.carrier);
}
