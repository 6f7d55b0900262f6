// Gives every use its layout, and every render pass its subpasses.
#ifndef TW_PACK_JOIN_SUBPASSES_H
#define TW_PACK_JOIN_SUBPASSES_H

#include "pack/join/joiner.h"

void tw_join_build_subpasses(tw_joiner *joiner, tw_joined_step *step);

// VK_IMAGE_LAYOUT_UNDEFINED if the subpass doesn't name the attachment.
uint32_t tw_join_layout_in(const tw_joined_subpass *subpass, uint32_t attachment);

#endif
