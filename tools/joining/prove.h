// Tries one setting of a program in pieces: the compiler plans it with the joiner's steps, for its
// errors and warnings, and the plan checker proves the plan that the joiner made.
#ifndef TW_TOOLS_JOINING_PROVE_H
#define TW_TOOLS_JOINING_PROVE_H

#include "tools/joining/view.h"

// Gives the compiler's program, with the joined plan's traffic and memory. NULL after an error.
tw_program *tw_prove_setting(tw_arena *arena, const tw_pieces_view *view, const uint32_t *setting,
                             bool prices_rewrites);

// The same, keeping nothing but what the shader builder needs. An error is reported for the
// plainest setting that has it.
bool tw_setting_is_sound(const tw_pieces_view *view, const uint32_t *setting);

// Plans a frame of the description as the view's program would, but for its steps.
tw_program *tw_compile_like(tw_arena *arena, tw_diagnostics *diagnostics,
                            const tw_pieces_view *view, tw_compile_options options,
                            tw_as_joined joined);

#endif
