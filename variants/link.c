#include "variants/link.h"

#include "variants/alternatives.h"
#include "variants/back_end.h"
#include "variants/bindings.h"
#include "variants/checks.h"
#include "variants/slots.h"

// Alpha-to-coverage reads the fourth component of location 0.
static bool holds_alpha(const tw_request *request, const tw_global *output) {
    return output->kind == TW_GLOBAL_OUTPUT && output->access & TW_ACCESS_USED &&
           output->scalar == TW_SCALAR_FLOAT && output->component + output->rows == 4 &&
           !tw_slot_of(request, TW_FRAGMENT, output);
}

bool tw_keeps_output(const tw_request *request, const tw_instance *instance,
                     const tw_global *output) {
    if (instance->keeps_alpha)
        return holds_alpha(request, output);
    return output->access & TW_ACCESS_USED &&
           (!request->interface || request->interface->outputs.count);
}

static bool keeps_varying(const tw_request *request, const tw_instance *instance,
                          const tw_global *output) {
    const tw_reflection *fragment = tw_instance_reflection(instance, TW_FRAGMENT);
    if (output->access & TW_ACCESS_CAPTURED)
        return true;
    // The application may pair a vertex stage with a fragment stage that we never see.
    if (!fragment)
        return !request->interface || request->interface->outputs.count;
    for (uint32_t i = 0; i < fragment->globals.count; i++) {
        const tw_global *input = &fragment->globals.items[i];
        if (tw_is_live(instance, TW_FRAGMENT, input, TW_GLOBAL_INPUT) &&
            tw_varyings_overlap(request, output, input))
            return true;
    }
    return false;
}

// The components of the input that a vertex output goes to, where they are fewer; else 0.
static uint32_t narrower_rows(const tw_request *request, const tw_instance *instance,
                              const tw_global *output) {
    const tw_reflection *fragment = tw_instance_reflection(instance, TW_FRAGMENT);
    if (!fragment || output->kind != TW_GLOBAL_OUTPUT || output->access & TW_ACCESS_CAPTURED)
        return 0;
    uint32_t rows = 0;
    for (uint32_t i = 0; i < fragment->globals.count; i++) {
        const tw_global *input = &fragment->globals.items[i];
        if (!tw_is_live(instance, TW_FRAGMENT, input, TW_GLOBAL_INPUT) ||
            !tw_varyings_overlap(request, output, input))
            continue;
        if (input->scalar == TW_SCALAR_NONE || input->component != output->component)
            return 0;
        rows = input->rows;
    }
    return rows < output->rows ? rows : 0;
}

static bool keeps(const tw_request *request, const tw_instance *instance, tw_stage stage,
                  const tw_global *global) {
    if (global->kind != TW_GLOBAL_OUTPUT)
        return true;
    return stage == TW_VERTEX ? keeps_varying(request, instance, global)
                              : tw_keeps_output(request, instance, global);
}

typedef TW_LIST(tw_edit) edit_list;

static void add_texel_rules(tw_arena *arena, const tw_request *request, tw_stage stage,
                            const tw_global *global, edit_list *edits) {
    const tw_pass_interface *interface = request->interface;
    if (!interface || !(global->access & TW_ACCESS_USED))
        return;
    if (global->kind == TW_GLOBAL_DESCRIPTOR && tw_is_in_pass_set(request, global) &&
        global->slot < interface->bindings.count) {
        tw_texel_rules rules = interface->bindings.items[global->slot].rules;
        if (tw_has_texel_rules(rules))
            *TW_PUSH(arena, edits) = (tw_edit){global->ordinal, global->slot, .rules = rules};
    }
    if (global->kind != TW_GLOBAL_OUTPUT || stage != TW_FRAGMENT)
        return;
    uint32_t first = tw_slot_of(request, stage, global);
    for (uint32_t i = 0; i < global->locations && first + i < interface->outputs.count; i++) {
        tw_texel_rules rules = {.written = interface->outputs.items[first + i].range};
        if (rules.written)
            *TW_PUSH(arena, edits) =
                (tw_edit){global->ordinal, first, 0, rules, i, global->component};
    }
}

static void queue_stage(tw_builder *builder, tw_arena *scratch, const tw_request *request,
                        tw_instance *instance, tw_stage stage) {
    const tw_reflection *reflection = tw_instance_reflection(instance, stage);
    edit_list edits = {0};
    for (uint32_t i = 0; i < reflection->globals.count; i++) {
        const tw_global *global = &reflection->globals.items[i];
        if (global->kind == TW_GLOBAL_CONSTANT || global->ordinal == TW_NONE)
            continue;
        // Cutting an output makes it private, where 16 bits need a capability that the module may
        // lack. Only the optimiser removes such a variable.
        bool is_whole = builder->options.debug && global->bits == 16;
        uint32_t rows =
            stage == TW_VERTEX && !is_whole ? narrower_rows(request, instance, global) : 0;
        if (stage == TW_FRAGMENT && instance->keeps_alpha && holds_alpha(request, global) &&
            global->bits == 32 && global->rows == 4)
            rows = TW_ALPHA_ONLY;
        if (!is_whole && !keeps(request, instance, stage, global))
            *TW_PUSH(scratch, &edits) = (tw_edit){global->ordinal, TW_NONE};
        else if (global->automatic || rows)
            *TW_PUSH(scratch, &edits) =
                (tw_edit){global->ordinal, tw_slot_of(request, stage, global), rows};
        add_texel_rules(scratch, request, stage, global, &edits);
    }
    instance->jobs[stage] = tw_find_job(builder, instance->units[stage], request->selection->shader,
                                        edits.items, edits.count);
}

static void queue_stages(tw_builder *builder, tw_stage stage) {
    for (uint32_t r = 0; r < builder->sets.count; r++) {
        const tw_request *request = builder->sets.items[r];
        tw_arena scratch = {0};
        for (uint32_t i = 0; request->inputs[stage] && i < request->selection->variants.count; i++)
            for (tw_instance *form = &request->instances[i]; form; form = form->twin)
                queue_stage(builder, &scratch, request, form, stage);
        tw_arena_free(&scratch);
    }
}

// Only a pipeline says whether it has alpha-to-coverage, so a pass without colour gets both forms.
static void add_twins(tw_builder *builder, const tw_request *request) {
    if (!request->interface || request->interface->outputs.count || !request->inputs[TW_VERTEX] ||
        !request->inputs[TW_FRAGMENT] || request->selection->pass->action == TW_ACTION_FULLSCREEN)
        return;
    for (uint32_t variant = 0; variant < request->selection->variants.count; variant++) {
        tw_instance *instance = &request->instances[variant], twin = *instance;
        const tw_reflection *fragment = tw_instance_reflection(instance, TW_FRAGMENT);
        for (uint32_t i = 0; i < fragment->globals.count; i++)
            twin.keeps_alpha |= holds_alpha(request, &fragment->globals.items[i]);
        if (twin.keeps_alpha)
            instance->twin = tw_copy(&builder->arena, &twin, sizeof twin);
    }
}

// An alpha that needs what this pass doesn't give it is meant for other passes. Where there is
// one, and samples for it to cover, its form is the one that engines and `extract` get.
static void settle_twins(tw_builder *builder, const tw_request *request) {
    for (uint32_t variant = 0; variant < request->selection->variants.count; variant++) {
        tw_instance *instance = &request->instances[variant], *twin = instance->twin;
        if (!twin)
            continue;
        instance->twin = NULL;
        if (tw_check_varyings(builder, request, twin) ||
            tw_check_subpass_inputs(builder, request, twin))
            continue;
        if (request->interface->samples > 1) {
            tw_instance lean = *instance;
            *instance = *twin;
            *twin = lean;
        }
        instance->twin = twin;
    }
}

static const tw_failure *check_jobs(tw_builder *builder, const tw_request *request,
                                    const tw_instance *instance) {
    (void)builder;
    (void)request;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        if (instance->jobs[stage] && instance->jobs[stage]->failure)
            return instance->jobs[stage]->failure;
    return NULL;
}

bool tw_link(tw_builder *builder) {
    for (uint32_t i = 0; i < builder->sets.count; i++)
        add_twins(builder, builder->sets.items[i]);
    queue_stages(builder, TW_FRAGMENT);
    queue_stages(builder, TW_COMPUTE);
    tw_run_back_end(builder);
    if (!tw_check_sets(builder, check_jobs))
        return false;
    for (uint32_t i = 0; i < builder->sets.count; i++)
        settle_twins(builder, builder->sets.items[i]);
    if (!tw_check_sets(builder, tw_check_varyings) ||
        !tw_check_sets(builder, tw_check_subpass_inputs))
        return false;
    queue_stages(builder, TW_VERTEX);
    tw_run_back_end(builder);
    return tw_check_sets(builder, check_jobs);
}
