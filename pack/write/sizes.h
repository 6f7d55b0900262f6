// Packing sizes.
#ifndef TW_PACK_WRITE_SIZES_H
#define TW_PACK_WRITE_SIZES_H

#include "pack/write/tables.h"

// Equal sizes give equal bytes. `resource_names` is in the order of the pack's.
tw_packed_size tw_put_size(tw_tables *tables, tw_strings resource_names, tw_size size);

#endif
