// Finds each way in which a pass is written, and the hints that follow from them all.
#ifndef TW_COMPILER_PIECES_WRITTEN_H
#define TW_COMPILER_PIECES_WRITTEN_H

#include "compiler/pieces/pieces.h"

// Also finds where each may feed a result. False after an error.
bool tw_find_written_passes(tw_pieces *pieces, bool scans);

#endif
