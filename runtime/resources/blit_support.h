// Which images can be blitted to which: by vkCmdBlitImage, or by a draw (a shader blit).
#ifndef TW_RUNTIME_RESOURCES_BLIT_SUPPORT_H
#define TW_RUNTIME_RESOURCES_BLIT_SUPPORT_H

#include "runtime/state/plan.h"

bool tw_rt_can_blit(const tw_rt_resource *from, const tw_rt_resource *to);

// Provided that the source has sampled usage and the target attachment usage.
bool tw_rt_can_shader_blit(const tw_rt_resource *from, const tw_rt_resource *to);

#endif
