#include "variants/link.h"

#include "variants/back_end.h"
#include "variants/checks.h"
#include "variants/slots.h"

bool tw_keeps_output(const tw_request *request, const tw_global *output) {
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
                              : tw_keeps_output(request, global);
}

static void queue_stage(tw_builder *builder, const tw_request *request, tw_stage stage) {
    tw_arena scratch = {0};
    TW_LIST(tw_edit) edits = {0};
    for (uint32_t variant = 0; variant < request->selection->variants.count; variant++) {
        tw_instance *instance = &request->instances[variant];
        const tw_reflection *reflection = tw_instance_reflection(instance, stage);
        edits.count = 0;
        for (uint32_t i = 0; i < reflection->globals.count; i++) {
            const tw_global *global = &reflection->globals.items[i];
            if (global->kind == TW_GLOBAL_CONSTANT || global->ordinal == TW_NONE)
                continue;
            // Cutting an output makes it private, where 16 bits need a capability that the module
            // may lack. Only the optimiser removes such a variable.
            bool is_whole = builder->options.debug && global->bits == 16;
            uint32_t rows =
                stage == TW_VERTEX && !is_whole ? narrower_rows(request, instance, global) : 0;
            if (!is_whole && !keeps(request, instance, stage, global))
                *TW_PUSH(&scratch, &edits) = (tw_edit){global->ordinal, TW_NONE};
            else if (global->automatic || rows)
                *TW_PUSH(&scratch, &edits) =
                    (tw_edit){global->ordinal, tw_slot_of(request, stage, global), rows};
        }
        instance->jobs[stage] = tw_find_job(builder, instance->units[stage],
                                            request->selection->shader, edits.items, edits.count);
    }
    tw_arena_free(&scratch);
}

static void queue_stages(tw_builder *builder, tw_stage stage) {
    for (uint32_t i = 0; i < builder->sets.count; i++)
        if (builder->sets.items[i]->inputs[stage])
            queue_stage(builder, builder->sets.items[i], stage);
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
    queue_stages(builder, TW_FRAGMENT);
    queue_stages(builder, TW_COMPUTE);
    tw_run_back_end(builder);
    if (!tw_check_requests(builder, builder->sets, check_jobs) ||
        !tw_check_requests(builder, builder->sets, tw_check_varyings))
        return false;
    queue_stages(builder, TW_VERTEX);
    tw_run_back_end(builder);
    return tw_check_requests(builder, builder->sets, check_jobs) &&
           tw_check_requests(builder, builder->sets, tw_check_limits);
}
