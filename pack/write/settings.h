// Packs the options, what leads from their settings to plans, and the traits of pieces.
#ifndef TW_PACK_WRITE_SETTINGS_H
#define TW_PACK_WRITE_SETTINGS_H

#include "pack/write/tables.h"

// Both lists of names are in the order of their tables.
void tw_put_settings(tw_tables *tables, const tw_program *program, tw_strings pass_names,
                     tw_strings resource_names);

// The names of what the joiner may add to a plan.
void tw_list_joined_names(tw_arena *arena, const tw_program *program, tw_strings *passes,
                          tw_strings *resources);

#endif
