// Says how clear values become the bytes of a VkClearValue.
#ifndef TW_PACK_WRITE_VALUES_H
#define TW_PACK_WRITE_VALUES_H

#include "pack/write/tables.h"

// `format` is NULL for a buffer.
tw_packed_clear tw_pack_value(const tw_format_info *format, tw_value value);

// For the values that the application gives. Gives a `clear_source` for the resource, whose name is
// in `resource_names`.
uint32_t tw_put_clear_source(tw_tables *tables, uint32_t name, const tw_resource *resource);

#endif
