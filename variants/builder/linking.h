// Drives the linker and the back end over every variant, from the last stage to the first.
#ifndef TW_VARIANTS_BUILDER_LINKING_H
#define TW_VARIANTS_BUILDER_LINKING_H

#include "variants/builder/failures.h"

// Gives every stage of every variant of the sets its finished job. False after an error.
bool tw_link_sets(tw_job_queue *jobs, tw_checker *checker, tw_requests *sets);

#endif
