// Which variants one shard of a build finishes. A variant belongs to the shard that is dealt the
// job of its last stage, because its earlier stages are linked against that job's result.
#ifndef TW_VARIANTS_BUILDER_SHARDS_H
#define TW_VARIANTS_BUILDER_SHARDS_H

#include "variants/builder/request.h"

// After the jobs for `stages` are queued: marks the variants that are another shard's, and drops
// the jobs that only those want.
void tw_keep_own_share(tw_job_queue *jobs, tw_requests sets, VkShaderStageFlags stages);

#endif
