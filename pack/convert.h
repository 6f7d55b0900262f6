// What released packs say in another way is converted when they are opened.
#ifndef TW_PACK_CONVERT_H
#define TW_PACK_CONVERT_H

#include "pack/reader.h"
#include "pack/table_types.h"

// Before the tables are checked.
void tw_packed_convert_fields(const tw_packed_rows *tables, uint32_t features);

// After they are: turns `settings`, if the pack has any, into a selector. False without memory.
bool tw_packed_convert_settings(tw_packed *pack);

#endif
