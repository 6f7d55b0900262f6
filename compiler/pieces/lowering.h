// Lowers a frame as far as no pass depends on which others run: sizes, formats and what the shaders
// do.
#ifndef TW_COMPILER_PIECES_LOWERING_H
#define TW_COMPILER_PIECES_LOWERING_H

#include "compiler/pieces/pieces.h"

// The two halves. Each gives false after an error, which it reports for the plainest setting that
// has it. The first reads the frame if it is NULL.
bool tw_start_lowering(tw_pieces *pieces, tw_arena *arena, const uint32_t *setting,
                       const tw_frame *frame, tw_work *work);
bool tw_finish_lowering(tw_pieces *pieces, tw_work *work, bool scans);

// Both, and then the `own-pixel`s that are part of a form. The arena must last if the pieces' scans
// then say so.
bool tw_lower_setting(tw_pieces *pieces, tw_arena *arena, const uint32_t *setting, tw_work *work);

#endif
