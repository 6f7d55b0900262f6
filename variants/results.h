// From finished jobs to what tw_builder_build returns.
#ifndef TW_VARIANTS_RESULTS_H
#define TW_VARIANTS_RESULTS_H

#include "variants/group.h"

// Fills in the build, but for its files. False after an error.
bool tw_collect_results(tw_builder *builder, tw_groups groups, tw_build *build);

// Adds what a request's modules use to its shader's layout and specialization constants. False
// after an error.
bool tw_merge_layout(tw_builder *builder, const tw_request *request, tw_built_shader *built);

// Fills in which stages each of the group's keywords changes, and the modules that it adds.
void tw_measure_keywords(const tw_build *build, tw_requests requests, tw_group *group);

// The requests for one group's shader.
tw_requests tw_requests_of(tw_builder *builder, const tw_group *group);

#endif
