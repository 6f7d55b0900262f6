// The back end's queue: from unoptimised SPIR-V to finished modules, on all cores.
#ifndef TW_VARIANTS_BUILDER_JOBS_H
#define TW_VARIANTS_BUILDER_JOBS_H

#include "variants/builder/units.h"
#include "variants/spirv/rewrite.h"

// A distinct module.
typedef struct tw_compiled {
    tw_module module;
    uint32_t number; // in the build's list; TW_NONE until it is there
} tw_compiled;

// One run of the optimiser, for all units that parse and link alike.
typedef struct tw_back_end_job {
    const tw_parsed *parsed;
    const tw_shader *shader;
    const tw_edit *edits;
    uint32_t edit_count;
    tw_hash key;
    const tw_unroll *spared; // an entry of the shader's `unroll` whose loops stay loops, or NULL
    const tw_failure *failure;
    tw_compiled *compiled;
    const bool *live;     // by a global variable's ordinal: it is still in the module
    const bool *unrolled; // by entry of `unroll`: a loop was unrolled for it; or NULL
    uint32_t shard;       // that it was dealt to, or 0
    bool is_wanted;       // by this shard
} tw_back_end_job;

typedef struct tw_job_queue {
    tw_workers *workers;
    tw_table jobs;
    TW_LIST(tw_back_end_job *) waiting;
    uint32_t dealt; // to shards
    // Under the workers' lock:
    tw_table compiled;
    uint64_t module_bytes;
} tw_job_queue;

// The job that makes this code into a module with these edits, queued if it is new.
tw_back_end_job *tw_find_job(tw_job_queue *queue, const tw_unit *unit, const tw_shader *shader,
                             tw_edits edits);

// The same as another job, but that it leaves the loops of one entry of `unroll` as loops.
const tw_back_end_job *tw_find_rolled_job(tw_job_queue *queue, const tw_back_end_job *job,
                                          uint32_t entry);

// Gives each waiting job its module or its failure.
void tw_run_jobs(tw_job_queue *queue);

#endif
