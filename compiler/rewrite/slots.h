// One image, the guest, may live in the attachment of another, its host, while that holds nothing
// that is wanted. Images are given by their indices among the work's resources.
#ifndef TW_COMPILER_REWRITE_SLOTS_H
#define TW_COMPILER_REWRITE_SLOTS_H

#include "compiler/model/work.h"

// Whether it could stay on the tile for all of its life, and so be some image's guest.
bool tw_may_be_guest(const tw_work *work, uint32_t image);

// Whether it has the swapchain's format at run time.
bool tw_follows_screen(const tw_work *work, uint32_t image);

// Whether the host would hold the guest's values as its own format does. With `on_screen`, the host
// has the swapchain's format, and the plan counts on that being the planned one.
bool tw_format_serves(const tw_platform *platform, const tw_plan_resource *guest,
                      const tw_plan_resource *host, bool pinned, bool on_screen);

// Has the host serve every use of the guest. False, with nothing changed, if some frame could then
// draw another picture. It doesn't need the dataflow.
bool tw_share_slot(tw_work *work, uint32_t guest, uint32_t host);

#endif
