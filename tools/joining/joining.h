// Compiles a description in pieces. The joiner that the runtime has tries them out here: it prices
// settings for the budget, and the plan checker proves what it makes.
#ifndef TW_TOOLS_JOINING_JOINING_H
#define TW_TOOLS_JOINING_JOINING_H

#include "tools/joining/view.h"

typedef struct tw_joined_program {
    tw_program *program;      // its plans are the pieces
    uint64_t default_traffic; // modelled, in bytes
    uint32_t proved_settings;
} tw_joined_program;

// `program` is NULL after an error.
tw_joined_program tw_compile_in_pieces(tw_arena *arena, tw_diagnostics *diagnostics,
                                       const tw_description *description,
                                       const tw_compile_options *options);

// The pieces that a pack would have, before any setting is proved. `program` is NULL after an
// error.
tw_pieces_view tw_view_for_pack(tw_arena *arena, tw_diagnostics *diagnostics,
                                const tw_description *description,
                                const tw_compile_options *options);

// A program with one plan: the setting's, with the steps that the joiner gives it and the
// compiler's reasons. `naive` gets its price under that schedule. NULL after an error.
const tw_program *tw_compile_joined_setting(tw_arena *arena, tw_diagnostics *diagnostics,
                                            const tw_description *description,
                                            const tw_compile_options *options,
                                            const uint32_t *setting, const tw_program **naive);

#endif
