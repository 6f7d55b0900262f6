// A shader that follows a null address would fault, so its blocks get real ones.
#ifndef TW_TOOLS_RUN_ADDRESSES_H
#define TW_TOOLS_RUN_ADDRESSES_H

#include "pack/reader.h"

#include <tilewright/tilewright.h>

// Fills in the first `size` bytes of a block. A member that is named like a buffer that the pass
// reaches by address gets that address, and any other 64-bit unsigned member gets `spare`.
void tw_fill_addresses(const tw_packed *pack, tw_packed_structure block,
                       const tw_pass_context *context, VkDeviceAddress spare, void *bytes,
                       size_t size);

#endif
