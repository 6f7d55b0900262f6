#include "pack/table_types.h"

#define TABLE_TYPE(number, name, record) {#name, sizeof(record)},
const tw_packed_table_type tw_packed_table_types[] = {TW_PACKED_TABLES(TABLE_TYPE)};
