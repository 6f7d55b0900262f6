#include "variants/builder/linking.h"

#include "variants/builder/checks.h"
#include "variants/builder/shards.h"
#include "variants/link/edits.h"

static void queue_stage(tw_job_queue *jobs, const tw_request *request, tw_stage stage) {
    tw_arena scratch = {0};
    for (uint32_t i = 0; i < request->selection->variants.count; i++)
        for (tw_instance *form = &request->instances[i]; form && !form->is_elsewhere;
             form = form->other_alpha) {
            tw_linkage linkage = tw_linkage_of(request, form);
            tw_edits edits =
                tw_link_stage(&scratch, &linkage, stage, request->inputs[stage]->debug);
            form->jobs[stage] =
                tw_find_job(jobs, form->units[stage], request->selection->shader, edits);
        }
    tw_arena_free(&scratch);
}

// Only a pipeline says whether it has alpha-to-coverage, so a pass without colour gets both forms.
static void add_alpha_forms(tw_arena *arena, const tw_request *request) {
    if (!request->interface || request->interface->outputs.count || !request->inputs[TW_FRAGMENT] ||
        tw_previous_stage(TW_FRAGMENT, request->stages) == TW_STAGE_COUNT ||
        request->selection->pass->action == TW_ACTION_FULLSCREEN)
        return;
    for (uint32_t variant = 0; variant < request->selection->variants.count; variant++) {
        tw_instance *instance = &request->instances[variant];
        tw_linkage linkage = tw_linkage_of(request, instance);
        if (!tw_writes_alpha(&linkage))
            continue;
        instance->other_alpha = tw_copy(arena, instance, sizeof *instance);
        instance->other_alpha->keeps_alpha = true;
    }
}

// An alpha that needs what this pass doesn't give it is meant for other passes. Where there is
// one, and samples for it to cover, its form is the one that engines and `extract` get.
static void settle_alpha_forms(tw_checker *checker, const tw_request *request) {
    for (uint32_t variant = 0; variant < request->selection->variants.count; variant++) {
        tw_instance *instance = &request->instances[variant], *other = instance->other_alpha;
        if (!other || instance->is_elsewhere)
            continue;
        instance->other_alpha = NULL;
        if (tw_find_varying_fault(checker, request, other) ||
            tw_find_subpass_input_fault(checker, request, other))
            continue;
        if (request->interface->samples > 1) {
            tw_instance without_alpha = *instance;
            *instance = *other;
            *other = without_alpha;
        }
        instance->other_alpha = other;
    }
}

// Finishes these stages in one run of the back end, and checks what they still read.
static bool link_stages(tw_job_queue *jobs, tw_checker *checker, tw_requests *sets,
                        VkShaderStageFlags stages) {
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        for (uint32_t i = 0; i < sets->count; i++)
            if (sets->items[i]->stages & stages & tw_stages[stage].shader_bit)
                queue_stage(jobs, sets->items[i], stage);
    if (checker->context->options->shard.count)
        tw_keep_own_share(jobs, *sets, stages);
    tw_run_jobs(jobs);
    if (!tw_check_sets(checker, sets, tw_find_job_failure))
        return false;
    bool has_fragment = stages & tw_stages[TW_FRAGMENT].shader_bit;
    for (uint32_t i = 0; has_fragment && i < sets->count; i++)
        settle_alpha_forms(checker, sets->items[i]);
    return tw_check_sets(checker, sets, tw_find_varying_fault) &&
           (!has_fragment || tw_check_sets(checker, sets, tw_find_subpass_input_fault));
}

// The last of these stages in each kind of pipeline.
static VkShaderStageFlags last_stages(VkShaderStageFlags stages) {
    VkShaderStageFlags last = 0;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        if (tw_next_stage(stage, stages) == TW_STAGE_COUNT)
            last |= stages & tw_stages[stage].shader_bit;
    return last;
}

bool tw_link_sets(tw_job_queue *jobs, tw_checker *checker, tw_requests *sets) {
    VkShaderStageFlags waiting = 0;
    for (uint32_t i = 0; i < sets->count; i++) {
        add_alpha_forms(checker->context->arena, sets->items[i]);
        waiting |= sets->items[i]->stages;
    }
    while (waiting) {
        VkShaderStageFlags stages = last_stages(waiting);
        if (!link_stages(jobs, checker, sets, stages))
            return false;
        waiting &= ~stages;
    }
    return true;
}
