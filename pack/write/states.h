// Packs what a pass gives its pipelines.
#ifndef TW_PACK_WRITE_STATES_H
#define TW_PACK_WRITE_STATES_H

#include "pack/write/tables.h"

// Gives the index in `states` of the sweep's, or without a sweep of the pass's own.
uint32_t tw_put_state(tw_tables *tables, const tw_pass *pass, const tw_sweep *sweep);

#endif
