#include "variants/builder/shards.h"

// Each round gives every shard one job, and starts at another shard than the last round might. A
// fixed start would give one shard all the variants that have some keyword.
static uint32_t shard_of(tw_job_queue *jobs, tw_back_end_job *job, uint32_t count) {
    if (!job->shard) {
        const uint32_t round = jobs->dealt / count;
        const uint32_t start = (uint32_t)(tw_hash_bytes(&round, sizeof round).low % count);
        job->shard = 1 + (start + jobs->dealt++ % count) % count;
    }
    return job->shard;
}

static void share_stage(tw_job_queue *jobs, const tw_request *request, tw_stage stage) {
    const tw_shard shard = jobs->workers->context->options->shard;
    const bool is_last = tw_next_stage(stage, request->stages) == TW_STAGE_COUNT;
    for (uint32_t i = 0; i < request->selection->variants.count; i++) {
        tw_instance *instance = &request->instances[i];
        if (is_last)
            instance->is_elsewhere =
                shard_of(jobs, instance->jobs[stage], shard.count) != shard.number;
        for (tw_instance *form = instance; form && !instance->is_elsewhere;
             form = form->other_alpha)
            form->jobs[stage]->is_wanted = true;
    }
}

void tw_keep_own_share(tw_job_queue *jobs, tw_requests sets, VkShaderStageFlags stages) {
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        for (uint32_t i = 0; i < sets.count; i++)
            if (sets.items[i]->stages & stages & tw_stages[stage].shader_bit)
                share_stage(jobs, sets.items[i], stage);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < jobs->waiting.count; i++)
        if (jobs->waiting.items[i]->is_wanted)
            jobs->waiting.items[kept++] = jobs->waiting.items[i];
    jobs->waiting.count = kept;
}
