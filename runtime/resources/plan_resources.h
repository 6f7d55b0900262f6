// A plan's resources on a device, before any image is made.
#ifndef TW_RUNTIME_RESOURCES_PLAN_RESOURCES_H
#define TW_RUNTIME_RESOURCES_PLAN_RESOURCES_H

#include "runtime/state/build.h"

// Fills in the plan's resources, and all that the plan notes about them.
tw_result tw_rt_prepare_resources(const tw_rt_build *build, tw_rt_plan *plan);

// What all plans need of an import, or of the present image.
VkFlags tw_rt_import_usage(const tw_rt_build *build, uint32_t name);

// Sets `is_used`.
void tw_rt_find_used_resources(const tw_rt_build *build, const tw_rt_plan *plan);

#endif
