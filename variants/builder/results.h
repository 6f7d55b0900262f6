// From finished jobs to what tw_builder_build returns.
#ifndef TW_VARIANTS_BUILDER_RESULTS_H
#define TW_VARIANTS_BUILDER_RESULTS_H

#include "variants/builder/failures.h"
#include "variants/select/group.h"

// Fills in a build that has only the workers' statistics, but for its files and pass programs.
// False after an error.
bool tw_collect_results(tw_checker *checker, tw_requests sets, tw_shader_groups groups,
                        tw_build *build);

#endif
