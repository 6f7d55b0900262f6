// Filling in a tw_resource_info.
#ifndef TW_RUNTIME_RESOURCES_DESCRIBE_H
#define TW_RUNTIME_RESOURCES_DESCRIBE_H

#include "runtime/state/graph.h"

// Writes `info` into the application's struct.
tw_result tw_rt_write_resource_info(const tw_graph *graph, tw_resource_info *theirs,
                                    const tw_resource_info *info);

// Among the plan's resources, or none. Of a multisampled export, it is the resolved image.
uint32_t tw_rt_find_resource(const tw_rt_plan *plan, uint32_t name);

tw_resource_info tw_rt_describe_use(const tw_graph *graph, const tw_packed_pass *pass,
                                    const tw_packed_use *use);

#endif
