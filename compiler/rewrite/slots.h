// One image, the guest, may live in the attachment of another, its host, while that holds nothing
// that is wanted. Images are given by their indices among the work's resources.
#ifndef TW_COMPILER_REWRITE_SLOTS_H
#define TW_COMPILER_REWRITE_SLOTS_H

#include "compiler/model/work.h"

// Whether it could stay on the tile for all of its life, and so be some image's guest.
bool tw_may_be_guest(const tw_work *work, uint32_t image);

// Whether it has the swapchain's format at run time.
bool tw_follows_screen(const tw_work *work, uint32_t image);

// Has the host serve every use of the guest. False, with nothing changed, if some frame could then
// draw another picture. It doesn't need the dataflow.
bool tw_share_slot(tw_work *work, uint32_t guest, uint32_t host);

#endif
