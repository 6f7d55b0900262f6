// A pack's tables by number, for code that treats them all alike.
#ifndef TW_PACK_TABLE_TYPES_H
#define TW_PACK_TABLE_TYPES_H

#include "pack/format.h"

typedef struct tw_packed_table_type {
    const char *name;
    uint32_t record_size;
} tw_packed_table_type;

extern const tw_packed_table_type tw_packed_table_types[TW_PACKED_TABLE_COUNT];

// A table of any type.
typedef struct tw_packed_rows {
    uint8_t *bytes;
    uint32_t count;
} tw_packed_rows;

#endif
